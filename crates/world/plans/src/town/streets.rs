//! A city's wards, as the cells of a Voronoi diagram, and the wall and roads along their edges.

use std::f32::consts::PI;

use rng::maths::{angle_of, heading};
use rng::{Dice, Vec2};

use super::gateways::{extend_streets, open_gateways, ring};
use super::water::Water;
use super::{PAGE, Size};
use crate::geometry::*;

/// The wards reach this far beyond the page, so that roads run off it.
const OVERHANG: f32 = 70.0;
const FIELD_SIZE: f32 = 84.0;
const GOLDEN_ANGLE: f32 = 2.399_963;

pub struct Ward {
    /// Indexes of its corners, clockwise.
    pub corners: Vec<usize>,
    pub is_inner: bool,
}

pub struct Streets {
    pub corners: Line,
    pub wards: Vec<Ward>,
    /// The index of the ward that is the market square.
    pub market: usize,
    /// The corners around the inner wards.
    pub ring: Vec<usize>,
    /// Each runs from afar to the market, or to an earlier road.
    pub roads: Vec<Vec<usize>>,
    /// For each corner, the next ones and what it costs a road to go there.
    links: Vec<Vec<(usize, f32)>>,
}

pub fn pairs(corners: &[usize]) -> impl Iterator<Item = (usize, usize)> + '_ {
    (0..corners.len()).map(|at| (corners[at], corners[(at + 1) % corners.len()]))
}

/// Whether two corners follow each other in `line`.
pub fn runs_along(line: &[usize], (a, b): (usize, usize)) -> bool {
    line.windows(2).any(|it| it == [a, b] || it == [b, a])
}

fn seeds(size: Size, dice: &mut Dice) -> Line {
    let (mut seeds, mut reach, mut angle) =
        (vec![size.centre], size.block * 0.6, dice.within(0.0..7.0));
    while reach < PAGE.length() * 0.5 + OVERHANG * 2.0 {
        let outwards = ((reach - size.radius * 1.1) / 90.0).clamp(0.0, 1.0);
        let spacing = size.block + (FIELD_SIZE - size.block).max(0.0) * outwards;
        (reach, angle) = (
            (reach * reach + spacing * spacing / PI).sqrt(),
            angle + GOLDEN_ANGLE,
        );
        let seed = size.centre
            + heading(angle) * reach
            + any_heading(dice) * spacing * dice.within(0.0..0.33);
        if (seed - PAGE / 2.0)
            .abs()
            .cmplt(PAGE / 2.0 + OVERHANG - 5.0)
            .all()
        {
            seeds.push(seed);
        }
    }
    seeds
}

impl Streets {
    pub fn new(size: Size, water: &Water, is_walled: bool, dice: &mut Dice) -> Self {
        let (seeds, wave) = (seeds(size, dice), ripple(dice));
        let (mut corners, mut wards): (Line, Vec<Ward>) = (Vec::new(), Vec::new());
        for &seed in &seeds {
            let mut cell = rectangle(Vec2::splat(-OVERHANG), PAGE + OVERHANG);
            for &other in seeds
                .iter()
                .filter(|&&it| it != seed && it.distance_squared(seed) < 260.0 * 260.0)
            {
                let middle = seed.midpoint(other);
                if cell.iter().any(|it| (*it - middle).dot(seed - other) < 0.0) {
                    cell = clipped(&cell, middle, seed - other);
                }
            }
            // Corners that are close become one, which makes crossroads.
            let index = |point: Vec2| {
                let known = corners
                    .iter()
                    .position(|it| it.distance_squared(point) < size.block * size.block * 0.07);
                known.unwrap_or_else(|| {
                    corners.push(point);
                    corners.len() - 1
                })
            };
            let mut own: Vec<usize> = cell.into_iter().map(index).collect();
            own.dedup();
            own.truncate(own.len() - usize::from(own.len() > 1 && own.first() == own.last()));
            let out = seed - size.centre;
            let is_inner = out.length() < size.radius * (0.97 + 0.13 * wave(angle_of(out)));
            wards.extend((own.len() > 2).then_some(Ward {
                corners: own,
                is_inner,
            }));
        }
        if is_walled {
            open_gateways(&mut wards, &mut corners);
            extend_streets(&mut wards, &corners, size.centre);
        }
        let mut streets = Self {
            ring: ring(&wards),
            links: vec![Vec::new(); corners.len()],
            corners,
            wards,
            market: 0,
            roads: Vec::new(),
        };
        let wetness = |&ward: &usize| {
            let outline = streets.outline(ward);
            let is_wet = outline.iter().any(|&it| water.dryness(it) < 4.0)
                || water.dryness(mean(&outline)) < size.block * 0.45;
            let is_edge = streets.wards[ward]
                .corners
                .iter()
                .any(|it| streets.ring.contains(it));
            mean(&outline).distance(size.centre)
                + 400.0 * f32::from(is_wet)
                + 60.0 * f32::from(is_edge)
        };
        streets.market = least(0..streets.wards.len().min(24), wetness).unwrap_or(0);
        if is_walled {
            streets.smooth(&streets.ring.clone(), 2);
        }
        streets.link(water, is_walled, size);
        streets
    }

    pub fn points(&self, corners: &[usize]) -> Line {
        corners.iter().map(|&it| self.corners[it]).collect()
    }

    pub fn road_lines(&self) -> Vec<Line> {
        self.roads.iter().map(|it| self.points(it)).collect()
    }

    pub fn outline(&self, ward: usize) -> Line {
        self.points(&self.wards[ward].corners)
    }

    /// Eases the bends of a line by moving its corners, and the wards with them.
    fn smooth(&mut self, line: &[usize], passes: u32) {
        for _ in 0..passes {
            let eased = world::atlas::relaxed(&self.points(line), false);
            for (&corner, point) in line.iter().zip(eased) {
                self.corners[corner] = point;
            }
        }
    }

    fn link(&mut self, water: &Water, is_walled: bool, size: Size) {
        let inland: Vec<f32> = self.corners.iter().map(|&it| water.inland(it)).collect();
        let off_river: Vec<f32> = self.corners.iter().map(|&it| water.off_river(it)).collect();
        for (a, b) in self.wards.iter().flat_map(|it| pairs(&it.corners)) {
            let (from, to) = (self.corners[a], self.corners[b]);
            let length = from.distance(to);
            let samples = || (0..6).map(|it| from.lerp(to, it as f32 / 5.0));
            let is_at_sea =
                inland[a].min(inland[b]) < length && samples().any(|it| water.inland(it) < 5.0);
            if is_at_sea || self.links[a].iter().any(|it| it.0 == b) {
                continue;
            }
            let mut cost = length;
            if off_river[a].min(off_river[b]) < length {
                cost +=
                    length * 1.6 * samples().filter(|&it| water.off_river(it) < 7.0).count() as f32;
                cost += size.block
                    * 5.0
                    * [a, b].iter().filter(|&&it| off_river[it] < 3.0).count() as f32;
            }
            if is_walled {
                cost += size.block
                    * 0.3
                    * [a, b].iter().filter(|it| self.ring.contains(it)).count() as f32;
                cost += size.block * 20.0 * f32::from(runs_along(&self.ring, (a, b)));
            }
            self.links[a].push((b, cost));
            self.links[b].push((a, cost));
        }
    }

    /// Lays a road from the market to the reachable corner that is nearest to `far`. Returns all of
    /// it, from there, with any stretch that it shares. A road runs off the page. A lane goes less
    /// far out of its way, and does not end at the wall.
    pub fn add_road(&mut self, far: Vec2, size: Size, is_lane: bool) -> Vec<usize> {
        let count = self.corners.len();
        let (mut costs, mut from) = (vec![f32::MAX; count], vec![None; count]);
        let mut open = self.wards[self.market].corners.clone();
        open.iter().for_each(|&it| costs[it] = 0.0);
        while let Some(place) = least(0..open.len(), |&it| costs[open[it]]) {
            let at = open.swap_remove(place);
            for &(next, cost) in &self.links[at] {
                let astray = distance(&[size.centre, far], self.corners[next]) / (size.block * 1.8);
                let is_laid = self.roads.iter().any(|it| runs_along(it, (at, next)));
                let cost = costs[at] + cost * (1.0 + astray) * if is_laid { 0.8 } else { 1.0 };
                if cost < costs[next] {
                    open.extend((costs[next] == f32::MAX).then_some(next));
                    (costs[next], from[next]) = (cost, Some(at));
                }
            }
        }
        let reached = (0..count).filter(|&it| costs[it] < f32::MAX);
        let end = least(reached, |&it| {
            let at = self.corners[it];
            let is_short = match is_lane {
                true => self.ring.contains(&it),
                false => (at - PAGE / 2.0).abs().cmplt(PAGE / 2.0 + 10.0).all(),
            };
            at.distance(far) + 400.0 * f32::from(is_short) + 0.3 * costs[it] * f32::from(is_lane)
        });
        let whole: Vec<usize> = std::iter::successors(end, |&it| from[it]).collect();
        let joins = whole
            .iter()
            .position(|it| self.roads.iter().any(|road| road.contains(it)));
        let road = whole[..joins.map_or(whole.len(), |it| it + 1)].to_vec();
        if road.len() > 1 {
            self.roads.push(road);
        }
        whole
    }

    pub fn smooth_roads(&mut self) {
        for road in self.roads.clone() {
            self.smooth(&road, 2);
        }
    }

    pub fn is_road(&self, edge: (usize, usize)) -> bool {
        self.roads.iter().any(|it| runs_along(it, edge))
    }
}
