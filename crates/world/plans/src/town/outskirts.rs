//! What every town has just outside it: a graveyard and a mill.

use rng::{Dice, Vec2};

use super::streets::pairs;
use super::{PAGE, Town};
use crate::geometry::*;
use crate::land::GLYPHS;

fn is_well_on_page(point: Vec2) -> bool {
    (point - PAGE / 2.0).abs().cmplt(PAGE / 2.0 - 60.0).all()
}

impl Town<'_> {
    /// The nearest ward outside the town that is dry and roomy, and on a road if any such is.
    pub(super) fn graveyard_ward(&self, blocks: &[Vec<Line>]) -> Option<usize> {
        let wards = self.streets.wards.iter().zip(blocks).enumerate();
        let fits = wards.filter(|(_, (ward, parts))| match &parts[..] {
            [block] if !ward.is_inner && is_well_on_page(mean(block)) => {
                depth(block, mean(block)) > self.size.house * 1.6
            }
            _ => false,
        });
        let best = least(fits, |(_, (ward, parts))| {
            let is_on_road = pairs(&ward.corners).any(|it| self.streets.is_road(it));
            mean(&parts[0]).distance(self.size.centre) - 150.0 * f32::from(is_on_road)
        });
        best.map(|it| it.0)
    }

    /// Rows of graves within a low wall, on the side of `block` that is nearest a road.
    pub(super) fn graveyard(&mut self, block: Line, dice: &mut Dice) {
        let house = self.size.house;
        let roads = self.streets.road_lines();
        let remoteness = |&(a, b): &(Vec2, Vec2)| {
            let gaps = roads.iter().map(|it| distance(it, a.midpoint(b)));
            gaps.fold(999.0, f32::min) - a.distance(b) * 0.3
        };
        let Some((a, b)) = least(edges(&block), remoteness) else {
            return;
        };
        let (front, along) = (a.midpoint(b), (b - a).normalize_or(Vec2::X));
        let (inwards, half) = (along.perp(), house * 1.3 + 12.0);
        let mut plot = clipped(&block, front + inwards * half * 1.5, -inwards);
        for side in [along, -along] {
            plot = clipped(&plot, front - side * half, side);
        }
        for step in 0..48 {
            let offset = xy((step % 8) as f32 - 3.5, (step / 8) as f32 * 1.3 + 0.9);
            let at = front + along.rotate(offset) * (house * 0.35 + 3.0);
            if depth(&plot, at) > house * 0.35 && dice.chance(0.85) {
                self.add("grave", vec![at, at + inwards * (house * 0.4 + 2.5)]);
            }
        }
        self.add("graveyard", plot);
        let rest = clipped(&block, front + inwards * (half * 1.5 + 2.0), inwards);
        self.plant("bush", &rest, 5, dice);
    }

    /// A water mill on the river's bank, or else a windmill beside a road.
    pub(super) fn add_mill(&mut self, dice: &mut Dice) -> Option<()> {
        let (house, limits) = (self.size.house, self.limits());
        let river = self.water.rivers.first();
        let roads = self.streets.road_lines();
        let graveyard = self.lines.iter().find(|it| it.0 == "graveyard");
        let graveyard = graveyard.map_or(Vec2::ZERO, |it| mean(&it.1[0]));
        let off_road = |at: Vec2| {
            roads
                .iter()
                .map(|it| distance(it, at))
                .fold(999.0, f32::min)
        };
        // Each site is the mill's middle, and the way from there to the water or the road.
        let site = |lines: &[Line], aside: f32| {
            let steps = lines.iter().flat_map(|it| it.windows(2));
            let sites = steps.flat_map(|it| {
                let across = (it[1] - it[0]).normalize_or(Vec2::X).perp();
                [across, -across].map(|out| (it[0] + out * aside, -out))
            });
            let fits = sites.filter(|&(at, _)| {
                is_well_on_page(at)
                    && at.distance(graveyard) > 75.0
                    && depth(&limits, at) < -house * 3.0
                    && off_road(at) > house * 1.5
                    && self.water.dryness(at) > house * 0.6
                    && self.water.inland(at) > house * 2.0
            });
            least(fits, |it| off_road(it.0) + it.0.distance(self.size.centre))
        };
        let wet = river.and_then(|it| {
            site(
                std::slice::from_ref(&it.line.points),
                it.half_width + house * 0.8,
            )
        });
        let (at, front) = wet.or_else(|| site(&roads, house * 2.0))?;
        for (kind, lines) in &mut self.lines {
            if GLYPHS.contains(kind) || ["bush", "house"].contains(kind) {
                lines.retain(|it| mean(it).distance(at) > house * 1.6 + 9.0);
            }
        }
        if wet.is_some() {
            let wheel = at + front * house * 1.05;
            self.add("house", turned_box(at, front, xy(0.7, 0.9) * house));
            self.add("millwheel", vec![wheel, wheel - front.perp() * house * 0.5]);
        } else {
            self.add("house", regular(at, house * 0.55, 8));
            self.add("sails", vec![at, at + any_heading(dice) * (house + 6.0)]);
        }
        self.add("mill", vec![at]);
        Some(())
    }
}
