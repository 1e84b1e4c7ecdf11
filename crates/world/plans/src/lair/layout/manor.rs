//! Manors: a hall between wings, with the great chamber behind it or beyond one wing, and an upper
//! floor or a cellar. A fort has corner turrets.

use rng::{Dice, Vec2};

use super::building::{Cell, block, split, whole};
use super::{Layout, Setting};
use crate::geometry::*;

impl Layout {
    pub(super) fn manor(&mut self, setting: &Setting, dice: &mut Dice) -> Option<()> {
        // A mill's stones are at the end of the house, beside its race.
        let is_long = dice.chance(0.5) || setting.has("race");
        let (hall, porch) = *dice.pick(&[(7.0_f32, 7.0), (9.0, 5.0), (9.0, 5.0)])?;
        let depth = whole(dice, 5, 6) + f32::from(is_long);
        let (west, east) = (whole(dice, 5, 6), whole(dice, 5, 6));
        let mut cells: Vec<Cell> = vec![
            ("entry", block((hall - porch) / 2.0, depth, porch, 4.0)),
            ("hall", block(0.0, 0.0, hall, depth)),
        ];
        // A wing runs forward, back or both ways, for a plan like an L, a U or an H.
        let mut wing = |x: f32, across: f32, back: f32, forward: f32| {
            let wing = block(x, -back, across, back + depth + forward);
            let wall = xy(
                x,
                ((depth + forward - back) / 2.0)
                    .round()
                    .clamp(2.0, depth - 2.0),
            );
            match back + depth + forward > 8.0 {
                true => cells.extend(split(&wing, wall, Vec2::Y).map(|it| ("side", it))),
                false => cells.push(("side", wing)),
            }
        };
        let heart = if is_long {
            wing(-west, west, whole(dice, 1, 2), whole(dice, 1, 2));
            wing(hall, east, 0.0, *dice.pick(&[0.0, 0.0, 1.0, 4.0])?);
            let (back, length) = (whole(dice, 0, 4), whole(dice, 10, 11));
            block(-west, -back, -whole(dice, 7, 8), length)
        } else {
            wing(-west, west, whole(dice, 3, 4), whole(dice, 0, 1) * 3.0);
            wing(
                hall,
                east,
                whole(dice, 0, 1) * 2.0,
                *dice.pick(&[0.0, 0.0, 2.0, 4.0])?,
            );
            block(0.0, 0.0, hall, -(16.0 - hall).max(8.0))
        };
        cells.push(("heart", heart));
        let mut shell: Vec<Line> = cells.iter().map(|it| it.1.clone()).collect();
        if setting.has("turrets") {
            let corners = shell.concat();
            for way in rectangle(-Vec2::ONE, Vec2::ONE) {
                let corner = least(&corners, |it| -it.dot(way * xy(1.0, 0.6)))?;
                shell.push(regular(*corner, 1.3, 16));
            }
        }
        let is_small = cells.len() < 7;
        let ground = self.storey("ground", ("shell", &shell), cells, dice);
        self.way_in([ground.start], Vec2::Y, "front")?.hang("door");
        self.back_way(ground.clone(), xy(dice.within(-1.0..1.0), -0.6), dice)?;

        if dice.chance(if is_small { 0.75 } else { 0.55 }) {
            let mut rooms = vec![block(0.0, 0.0, hall, depth)];
            rooms.extend((is_small && dice.chance(0.5)).then(|| block(hall, 0.0, east, depth)));
            let cells = rooms.iter().map(|it| ("upper", it.clone())).collect();
            let upper = self.storey("upper", ("shell", &rooms), cells, dice);
            self.climb([&ground, &upper], ["stairs"; 2], "stairs", dice)?;
            if rooms.len() > 1 {
                self.climb([&ground, &upper], ["rubble", "hole"], "hole", dice)?;
            }
        }
        self.cellar(&ground, xy(hall, depth / 2.0), dice)
    }
}
