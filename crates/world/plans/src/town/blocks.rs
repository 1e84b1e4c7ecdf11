//! What stands in each ward: rows of houses about a yard, a park, or fields.

use rng::maths::heading;
use rng::{Dice, Vec2};
use world::model::Biome;

use super::streets::{pairs, runs_along};
use super::surroundings::Defence;
use super::{PAGE, Town, VILLAGE};
use crate::geometry::*;
use crate::land::glyph_of;

/// Cuts a convex block across its grain until no part is larger than `most`, `gap` apart.
fn divide(block: Line, most: f32, gap: f32, dice: &mut Dice) -> Vec<Line> {
    if area(&block) <= most {
        return vec![block];
    }
    let along = heading(dice.within(-0.12..0.12)).rotate(grain(&block));
    let at = mean(&block) + along * area(&block).sqrt() * dice.within(-0.12..0.12);
    let halves = [along, -along].map(|side| clipped(&block, at + side * gap / 2.0, side));
    halves
        .into_iter()
        .flat_map(|it| divide(it, most, gap, dice))
        .filter(|it| it.len() > 2)
        .collect()
}

impl Town<'_> {
    /// A ward without its streets.
    fn block(&self, ward: usize) -> Line {
        let (streets, house) = (&self.streets, self.size.house);
        let (mut block, own) = (streets.outline(ward), &streets.wards[ward]);
        for edge @ (a, b) in pairs(&own.corners) {
            let half_street = match () {
                _ if self.around.defence != Defence::None && runs_along(&streets.ring, edge) => {
                    house * 0.5 + 5.0
                }
                _ if streets.is_road(edge) => house * 0.36 + 2.6,
                _ if own.is_inner => house * 0.2 + 0.9,
                _ => 1.6,
            };
            let inwards = (streets.corners[b] - streets.corners[a])
                .normalize_or_zero()
                .perp();
            block = clipped(&block, streets.corners[a] + inwards * half_street, inwards);
        }
        block
    }

    pub(super) fn build(&mut self, dice: &mut Dice) {
        let (size, people) = (self.size, self.around.population);
        let blocks: Vec<Vec<Line>> = (0..self.streets.wards.len())
            .map(|it| self.water.dry_parts(self.block(it), size.house * 0.55))
            .collect();
        let market = mean(&self.streets.outline(self.streets.market));
        let mut spare: Vec<usize> = (0..blocks.len()).collect();
        spare.retain(|&it| {
            self.streets.wards[it].is_inner && it != self.streets.market && blocks[it].len() == 1
        });
        let mut take = |cost: &mut dyn FnMut(Vec2, f32) -> f32| {
            let room = |ward: usize| depth(&blocks[ward][0], mean(&blocks[ward][0]));
            let fits = spare
                .iter()
                .copied()
                .filter(|&it| room(it) > size.house * 1.2);
            let ward = least(fits, |&it| {
                cost(mean(&blocks[it][0]), room(it))
                    + 500.0 * f32::from(room(it) < size.house * 1.8)
            })?;
            spare.retain(|&it| it != ward);
            Some(ward)
        };
        let has_castle = self.around.defence == Defence::Castle;
        let castle = has_castle
            .then(|| take(&mut |at, room| -room * 22.0 - at.distance(market)))
            .flatten();
        let temple = (people >= 400)
            .then(|| take(&mut |at, room| at.distance(market) - room * 2.0))
            .flatten();
        let parks: Vec<usize> = (0..(people / 7_000).min(4))
            .filter_map(|_| take(&mut |_, _| dice.unit()))
            .collect();

        let graveyard = self.graveyard_ward(&blocks);

        for (ward, parts) in blocks.into_iter().enumerate() {
            for block in parts {
                let (centre, is_inner) = (mean(&block), self.streets.wards[ward].is_inner);
                match Some(ward) {
                    _ if ward == self.streets.market => self.market(block, dice),
                    own if own == castle => self.castle(block),
                    own if own == temple => self.temple(block, dice),
                    own if own == graveyard => self.graveyard(block, dice),
                    _ if parks.contains(&ward) => self.park(block, 9, dice),
                    _ if is_inner => self.quarter(block, dice),
                    _ if (centre - PAGE / 2.0).abs().cmplt(PAGE / 2.0 + 45.0).all() => {
                        self.country(block, dice)
                    }
                    _ => {}
                }
            }
        }
    }

    /// Tells whether a side of a block, by its middle, is on a road or on one of `lines`.
    fn frontage(&self, mut lines: Vec<Line>) -> impl Fn(Vec2) -> bool + use<> {
        lines.extend(self.streets.road_lines());
        let reach = self.size.house * 0.4 + 4.0;
        move |at| lines.iter().any(|it| distance(it, at) < reach)
    }

    fn quarter(&mut self, block: Line, dice: &mut Dice) {
        let (size, people) = (self.size, self.around.population);
        let out = mean(&block).distance(size.centre) / size.radius;
        if people < VILLAGE {
            let green = closed(&self.streets.outline(self.streets.market));
            let is_on_road = self.frontage(vec![green]);
            self.add("garden", block.clone());
            let yard = self.houses(block, Some(0.92), &is_on_road, dice);
            let yard = self.houses(yard, Some(0.15 + people as f32 / 2_000.0), &|_| true, dice);
            return self.plant("bush", &yard, 4, dice);
        }
        let is_dense = out < if people < 4_000 { 0.72 } else { 0.85 }
            || self.around.defence == Defence::Castle && people < 4_000
            || dice.chance(0.5);
        let most = size.house
            * size.house
            * if is_dense {
                dice.within(20.0..40.0)
            } else {
                60.0
            };
        for block in divide(block, most, size.house * 0.3 + 0.6, dice) {
            self.add(if is_dense { "yard" } else { "garden" }, block.clone());
            let share = if is_dense { None } else { Some(0.85) };
            let yard = self.houses(block, share, &|_| true, dice);
            self.plant("bush", &yard, if is_dense { 1 } else { 3 }, dice);
        }
    }

    /// Lines the sides of a block that are `wanted` with houses, and returns the yard behind them.
    /// With a `share`, they stand apart and take that share of the plots.
    fn houses(
        &mut self,
        block: Line,
        share: Option<f32>,
        wanted: &dyn Fn(Vec2) -> bool,
        dice: &mut Dice,
    ) -> Line {
        let house = self.size.house;
        let is_near_water = self.water.dryness(mean(&block)) < self.size.block * 1.2;
        let sides: Vec<(Vec2, Vec2)> = edges(&block)
            .filter(|it| it.0.distance(it.1) > house && wanted(it.0.midpoint(it.1)))
            .collect();
        let lengths: Vec<f32> = sides.iter().map(|it| -it.0.distance(it.1)).collect();
        let mut yard = block;
        for (a, b) in ranked(&lengths).into_iter().map(|it| sides[it]) {
            let along = (b - a).normalize();
            let (inwards, deepest) = (
                along.perp(),
                house * if share.is_some() { 1.6 } else { 1.4 },
            );
            let row = clipped(&yard, a + inwards * deepest, -inwards);
            yard = clipped(&yard, a + inwards * deepest, inwards);
            let front = chord(&row, a + inwards * 0.5, along).unwrap_or_default();
            let ends: Vec<f32> = front.iter().map(|it| (*it - a).dot(along)).collect();
            let [first, second] = ends[..] else { continue };
            let (mut from, end) = (first.min(second), first.max(second));
            while end - from > house * 0.6 {
                let mut to = from
                    + house
                        * if share.is_some() {
                            dice.within(1.4..2.1)
                        } else {
                            dice.within(0.75..1.55)
                        };
                if end - to < house * 0.7 && share.is_none() {
                    to = end;
                }
                let outline = match share {
                    Some(_) => {
                        let half = xy(
                            (to - from) * dice.within(0.28..0.4),
                            house * dice.within(0.33..0.58),
                        );
                        let centre = a
                            + along * from.midpoint(to)
                            + inwards * (half.y + house * dice.within(0.1..0.35));
                        turned_box(
                            centre,
                            heading(dice.within(-0.09..0.09)).rotate(along),
                            half,
                        )
                    }
                    None => {
                        let plot = clipped(
                            &clipped(&row, a + along * from, along),
                            a + along * to,
                            -along,
                        );
                        clipped(
                            &plot,
                            a + inwards * deepest * dice.within(0.62..1.0),
                            -inwards,
                        )
                    }
                };
                let stands = dice.chance(share.unwrap_or(0.97))
                    && area(&outline) > house * house * 0.42
                    && (share.is_none() || outline.iter().all(|&it| contains(&row, it)))
                    && (!is_near_water || outline.iter().all(|&it| self.water.dryness(it) > 1.5));
                if stands {
                    self.add("house", outline);
                }
                from = to;
            }
        }
        yard
    }

    /// Scatters up to `count` symbols in a plot, clear of its edges and of each other.
    pub(super) fn plant(&mut self, kind: &'static str, plot: &[Vec2], count: u32, dice: &mut Dice) {
        let ((low, high), mut taken) = (bounds(plot), Line::new());
        let gap = match kind {
            "bush" | "stall" | "grave" => self.size.house * 0.42,
            "hill" | "dune" => 13.0,
            _ => 5.5,
        };
        for _ in 0..count * 3 {
            let at = low + (high - low) * xy(dice.unit(), dice.unit());
            if taken.len() < count as usize
                && depth(plot, at) > gap
                && taken.iter().all(|it| it.distance(at) > gap * 2.1)
            {
                taken.push(at);
            }
        }
        taken.retain(|&it| self.water.dryness(it) > gap);
        taken.into_iter().for_each(|it| self.add(kind, vec![it]));
    }

    fn park(&mut self, block: Line, trees: u32, dice: &mut Dice) {
        self.plant("bush", &block, trees, dice);
        self.add("garden", block);
    }

    fn country(&mut self, block: Line, dice: &mut Dice) {
        let size = self.size;
        let out = mean(&block) - size.centre;
        let far = out.length() - size.radius;
        let biome = if far < 110.0 {
            self.around.biome
        } else {
            self.around.biome_towards(out)
        };
        let is_on_road = self.frontage(Vec::new());
        let share = if far < size.radius * 0.5 {
            0.95 - far / size.radius
        } else {
            0.05
        };
        let plot = match share > 0.1 || dice.chance(0.15) {
            true => self.houses(block, Some(share.max(0.3)), &is_on_road, dice),
            false => block,
        };
        let farmed = match biome {
            Biome::Grassland => 230.0,
            Biome::Savanna | Biome::Hills => 130.0,
            Biome::Forest | Biome::Jungle | Biome::Taiga => 75.0,
            _ if self.water.off_river(mean(&plot)) < 60.0 && biome != Biome::Tundra => 160.0,
            _ => -100.0,
        };
        if plot.len() > 2 && far < farmed * dice.within(0.6..1.3) && dice.chance(0.85) {
            for field in divide(plot, dice.within(1300.0..3600.0), 2.4, dice) {
                match dice.below(9) {
                    0 if area(&field) > 300.0 => self.park(field, 10, dice),
                    _ if area(&field) > 160.0 => self.add("field", field),
                    _ => {}
                }
            }
            return;
        }
        let kind = glyph_of(biome);
        let each = if matches!(kind, "tree" | "pine" | "canopy") {
            300.0
        } else {
            1700.0
        };
        self.plant(kind, &plot, (area(&plot) / each + dice.unit()) as u32, dice);
    }
}
