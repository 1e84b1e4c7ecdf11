//! Manors: a great hall between wings, an upper floor and a cellar. A fort has corner turrets.

use rng::{Dice, Vec2};

use super::building::{Cell, block, split, whole};
use super::{Layout, Setting};
use crate::geometry::*;

impl Layout {
    pub(super) fn manor(&mut self, setting: &Setting, dice: &mut Dice) -> Option<()> {
        let (west, hall, east) = (
            whole(dice, 5, 6),
            whole(dice, 4, 5) * 2.0 + 1.0,
            whole(dice, 5, 7),
        );
        let (depth, width) = (whole(dice, 7, 8), west + hall + east);
        let porch = whole(dice, 2, 3) * 2.0 + 1.0;
        let entry = block(west + (hall - porch) / 2.0, depth, porch, whole(dice, 3, 4));
        let mut shell = vec![block(0.0, 0.0, width, depth), entry.clone()];
        let mut cells: Vec<Cell> = vec![("entry", entry), ("heart", block(west, 0.0, hall, depth))];
        let mut wings = Vec::new();
        for (x, across) in [(0.0, west), (west + hall, east)] {
            // A wing runs forward, back, both ways or neither, for a plan like an L, a U or an H.
            let back = whole(dice, 0, 1) * whole(dice, 3, 4);
            let forward = whole(dice, 0, 2).min(1.0) * whole(dice, 3, 6);
            let length = back + depth + forward;
            let wing = block(x, -back, across, length);
            let count = (length / 4.6).round().clamp(2.0, 3.0);
            for part in (0..count as u32).map(|it| it as f32) {
                let [from, to] = [part, part + 1.0].map(|it| (length * it / count).round());
                cells.push(("side", block(x, from - back, across, to - from)));
            }
            shell.push(wing.clone());
            wings.push(wing);
        }
        if setting.has("turrets") {
            for (wing, corners) in wings.iter().zip([[0, 3], [1, 2]]) {
                shell.extend(corners.map(|it| regular(wing[it], 1.3, 16)));
            }
        }
        let spare = 10 - cells.len().min(10);
        let ground = self.storey("ground", ("shell", &shell), cells, dice);
        let front = self.way_in([ground.start], Vec2::Y, "front")?;
        front.hang("door");
        match dice.chance(0.5) {
            true => {
                _ = self
                    .way_in(ground.clone().skip(2), -Vec2::Y, "back")?
                    .hang("door")
            }
            false => _ = self.way_in(ground.clone().skip(2), any_heading(dice), "breach")?,
        }

        let (from, to) = if dice.chance(0.5) {
            (0.0, west + hall)
        } else {
            (west, width)
        };
        let attic = block(from, 0.0, to - from, depth);
        let wall = xy(from.midpoint(to).round() + whole(dice, 0, 2) - 1.0, 4.0);
        let mut rooms = split(&attic, wall, Vec2::X).to_vec();
        if spare > 2 {
            let halves = split(&rooms.remove(dice.below(2) as usize), wall, Vec2::Y);
            rooms.extend(halves);
        }
        let cells = rooms.into_iter().map(|it| ("upper", it)).collect();
        let upper = self.storey("upper", ("shell", &[attic]), cells, dice);
        self.climb([&ground, &upper], ["stairs"; 2], "stairs", dice)?;
        if dice.chance(0.6) {
            self.climb([&ground, &upper], ["rubble", "hole"], "hole", dice)?;
        }
        self.cellar(&ground, middle(&wings[1]), dice)
    }
}
