//! A city's coast and rivers, as curves that lie the way they do on the world's map.

use std::f32::consts::{FRAC_PI_2, TAU};

use rng::maths::{angle_of, heading};
use rng::{Dice, Vec2};
use world::atlas::{refined, relaxed};

use super::Size;
use super::surroundings::Surroundings;
use crate::geometry::*;

/// Beyond any corner of the page.
const FAR: f32 = 760.0;

/// A long line, from which distances are measured many thousands of times.
#[derive(Default)]
pub struct Curve {
    pub points: Line,
    /// The middle and the reach of each stretch, so that those far away can be skipped.
    stretches: Vec<(Vec2, f32)>,
}

impl Curve {
    const STRETCH: usize = 10;

    fn new(points: Line) -> Self {
        let mut curve = Self {
            points,
            stretches: Vec::new(),
        };
        for index in 0..curve.points.len().div_ceil(Self::STRETCH) {
            let (low, high) = bounds(curve.stretch(index));
            curve
                .stretches
                .push((low.midpoint(high), low.distance(high) / 2.0));
        }
        curve
    }

    fn stretch(&self, index: usize) -> &[Vec2] {
        let start = index * Self::STRETCH;
        &self.points[start..self.points.len().min(start + Self::STRETCH + 1)]
    }

    fn distance(&self, point: Vec2) -> f32 {
        let nearest =
            |index: &usize| self.stretches[*index].0.distance(point) - self.stretches[*index].1;
        let first = least(0..self.stretches.len(), nearest).unwrap_or(0);
        let mut gap = distance(self.stretch(first), point);
        for index in (0..self.stretches.len()).filter(|&it| it != first) {
            if nearest(&index) < gap {
                gap = gap.min(distance(self.stretch(index), point));
            }
        }
        gap
    }
}

pub struct River {
    pub line: Curve,
    pub half_width: f32,
}

pub struct Water {
    /// The outline of the land, closed. It is empty if there is no coast.
    pub shore: Curve,
    pub rivers: Vec<River>,
}

impl Water {
    pub fn of(around: &Surroundings, size: Size, dice: &mut Dice) -> Self {
        let mut water = Self {
            shore: Curve::new(shore(around, size, dice)),
            rivers: Vec::new(),
        };
        for course in &around.rivers {
            let half_width = (5.0 + (course.flow as f32).sqrt() * 0.55).min(15.0)
                * if water.rivers.is_empty() { 1.0 } else { 0.7 };
            // It passes to one side of the market, and on the inside of its own bend.
            let side = (course.from + course.to)
                .normalize_or((course.to - course.from).perp().normalize_or(Vec2::Y));
            let via = size.centre + side * (size.radius * 0.16).max(size.block * 0.55);
            let mut points = [(course.from, FAR), (course.from, size.radius), (side, 0.0), (course.to, size.radius), (course.to, FAR)]
                .map(|(way, far)| if far < FAR { via.lerp(size.centre, far / FAR) } else { size.centre } + way * far)
                .to_vec();
            if let Some(chief) = water.rivers.first() {
                points.truncate(2);
                points.push(nearest(&chief.line.points, points[1].lerp(via, 0.8)).0);
            }
            let mut line = divided(&points, 26.0);
            for _ in 0..9 {
                line = relaxed(&line, false);
            }
            let (wave, straight) = (ripple(dice), line.clone());
            for at in 1..line.len() - 1 {
                let across = (straight[at + 1] - straight[at - 1])
                    .normalize_or_zero()
                    .perp();
                let sway = (line[at].distance(via) * 0.09 + 19.0)
                    .min(38.0)
                    .min((line.len() - 1 - at) as f32 * 8.0);
                line[at] += across * sway * wave(at as f32 * 0.15);
            }
            let line = refined(&relaxed(&line, false), false, 0.0);
            let ashore = runs(&line, |it| water.inland(it) > -half_width - 14.0);
            let mut line = least(ashore, |it| distance(it, via));
            for line in line.iter_mut() {
                for _ in 0..2 {
                    water.open_mouth(line, half_width);
                    line.reverse();
                }
            }
            water
                .rivers
                .extend(line.map(Curve::new).map(|line| River { line, half_width }));
        }
        water
    }

    /// If a river ends in the sea, turns it straight there as soon as it is near, so that it does not
    /// run along the shore.
    fn open_mouth(&self, line: &mut Line, half_width: f32) -> Option<()> {
        line.last().filter(|&&it| self.inland(it) < 0.0)?;
        let turn = line
            .iter()
            .rposition(|&it| self.inland(it) > half_width + 45.0)?;
        let (from, onwards) = (
            line[turn],
            (line[turn + 1] - line[turn]).normalize_or_zero(),
        );
        let bend = from + onwards * 22.0;
        let mouth = nearest(&self.shore.points, bend).0;
        let end = mouth + (mouth - bend).normalize_or(onwards) * (half_width + 8.0);
        line.truncate(turn + 1);
        let shares = (1..=8).map(|it| it as f32 / 8.0);
        line.extend(shares.map(|it| from.lerp(bend, it).lerp(bend.lerp(end, it), it)));
        Some(())
    }

    /// How far a point is from the sea or the lake. Negative in it.
    pub fn inland(&self, point: Vec2) -> f32 {
        match &self.shore.points[..] {
            [] => FAR,
            land if contains(land, point) => self.shore.distance(point),
            _ => -self.shore.distance(point),
        }
    }

    /// How far a point is from a river. Negative in one.
    pub fn off_river(&self, point: Vec2) -> f32 {
        let gaps = self
            .rivers
            .iter()
            .map(|it| it.line.distance(point) - it.half_width);
        gaps.fold(FAR, f32::min)
    }

    pub fn dryness(&self, point: Vec2) -> f32 {
        self.inland(point).min(self.off_river(point))
    }

    /// The parts of a convex block that are at least `margin` from the water.
    pub fn dry_parts(&self, block: Line, margin: f32) -> Vec<Line> {
        let mut parts = vec![block];
        for river in &self.rivers {
            let banks = |part: Line| {
                if part.len() < 3
                    || river.line.distance(part[0]) > 200.0
                    || divided(&closed(&part), 9.0)
                        .iter()
                        .all(|&it| river.line.distance(it) > river.half_width + margin)
                {
                    return vec![part];
                }
                let (foot, along) = nearest(&river.line.points, mean(&part));
                let bank =
                    |out: Vec2| clipped(&part, foot + out * (river.half_width + margin), out);
                vec![bank(along.perp()), bank(-along.perp())]
            };
            parts = parts.into_iter().flat_map(banks).collect();
        }
        for part in &mut parts {
            if part.iter().any(|&it| self.inland(it) < margin) {
                let (foot, along) = nearest(&self.shore.points, mean(part));
                *part = clipped(part, foot + along.perp() * margin, along.perp());
            }
        }
        parts.retain(|it| it.len() > 2 && self.dryness(mean(it)) > 0.0);
        parts
    }
}

/// A bay where one neighbouring cell is water, a straight coast where two are, and a headland
/// where more are.
fn shore(around: &Surroundings, size: Size, dice: &mut Dice) -> Line {
    let wet = around.around.iter().filter(|it| !it.1.is_land()).count();
    if wet == 0 {
        return Vec::new();
    }
    let land = around
        .around
        .iter()
        .filter(|it| it.1.is_land())
        .map(|it| it.0);
    let land: Line = land.collect();
    let apart = |a: Vec2, b: Vec2| angle_of(xy(a.dot(b), a.perp_dot(b))).abs();
    let from_land = |way: Vec2| land.iter().map(|&it| apart(it, way)).fold(2.0, f32::min);
    let widest = (0..60)
        .map(|it| from_land(heading(it as f32 * TAU / 60.0)))
        .fold(0.5, f32::max);
    // A bay is measured from further inland, which makes its head broad and round.
    let seawards = mean(
        &around
            .around
            .iter()
            .filter(|it| !it.1.is_land())
            .map(|it| it.0)
            .collect::<Line>(),
    );
    let back = if wet == 1 {
        size.radius.max(220.0)
    } else {
        0.0
    };
    let near = back + (size.radius * (0.3 + 0.07 * wet as f32)).max(size.block * 1.05);
    let (wave, mut points) = (ripple(dice), Vec::new());
    for angle in (0..72).map(|it| it as f32 * TAU / 72.0) {
        let way = heading(angle);

        let water = around.around.iter().filter(|it| !it.1.is_land());
        let from_water = water.map(|it| apart(it.0, way)).fold(2.0, f32::min);
        let share = ((from_land(way) - 0.16) / (widest - 0.16))
            .max(1.0 - from_water / 0.6)
            .clamp(0.0, 1.0);
        let reach = match from_water < 1.0 {
            true => {
                near * (1.0 + 0.2 * (1.0 - back / near * 0.7) * wave(angle * 3.0))
                    / heading(share * FRAC_PI_2).y.max(0.01)
            }
            false => FAR,
        };
        points.push(
            size.centre - seawards * back + way * if reach < FAR { reach } else { FAR + back },
        );
    }
    let mut line = divided(&closed(&points), 48.0);
    line.pop();
    for point in &mut line {
        *point += any_heading(dice)
            * ((point.distance(size.centre) - size.radius * 0.5) * 0.13).clamp(0.0, 24.0);
    }
    let mut line = refined(&relaxed(&line, true), true, 0.16);
    // Far from the page, one point in six will do.
    let mut count = 0;
    line.retain(|it| {
        count += 1;
        it.distance(size.centre) < FAR - 50.0 || count % 6 == 0
    });
    closed(&line)
}
