//! Towers: round, square or eight-sided floors on a winding stair, or one tower lying on its side.

use rng::{Dice, Vec2};

use super::building::{Cell, block, split, whole};
use super::{Layout, Setting, prop};
use crate::geometry::*;

/// Cuts a floor into two rooms, or three that all touch.
fn partition(floor: &[Vec2], slots: &[&'static str], dice: &mut Dice) -> Vec<Cell> {
    let across = *dice
        .pick(&[Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y])
        .unwrap_or(&Vec2::X);
    let wall = -across * whole(dice, u32::from(slots.len() > 2), 1);
    let [first, rest] = split(floor, wall, across);
    let rooms = match slots.len() {
        1 => vec![floor.to_vec()],
        2 => vec![first, rest],
        _ => [first]
            .into_iter()
            .chain(split(&rest, Vec2::ZERO, across.perp()))
            .collect(),
    };
    slots.iter().copied().zip(rooms).collect()
}

impl Layout {
    pub(super) fn tower(&mut self, setting: &Setting, dice: &mut Dice) -> Option<()> {
        let sides = *dice.pick(&[28, 28, 8, 4])?;
        let sides = if setting.has("round") { 28 } else { sides };
        let radius = if sides == 4 { 5.0 } else { 5.6 };
        let outline = |radius: f32| regular(Vec2::ZERO, radius, sides);
        let mut storeys: Vec<(&str, &[&str])> = vec![
            (
                "ground",
                &["entry", "side", "side"][..2 + usize::from(dice.chance(0.3))],
            ),
            (
                "first",
                &["side", "upper", "upper"][..2 + usize::from(dice.chance(0.3))],
            ),
        ];
        if dice.chance(0.45) {
            storeys.push(("second", &["upper"; 2][..dice.between(1..=2) as usize]));
        }
        storeys.push(("top", &["heart"]));
        let mut floors = Vec::new();
        for (name, slots) in storeys {
            let floor = outline(if name == "top" { radius - 0.6 } else { radius });
            let mut shell = vec![inset(&floor, -0.25)];
            if name == "ground" && !setting.has("round") {
                let corners = regular(Vec2::ZERO, radius, sides.min(8)).into_iter();
                shell.extend(corners.map(|it| turned_box(it, it.normalize(), xy(0.75, 0.15))));
            }
            let cells = partition(&floor, slots, dice);
            floors.push(self.storey(name, ("shell", &shell), cells, dice));
        }
        self.way_in([0], Vec2::Y, "front")?.hang("door");
        self.way_in(floors[1].clone(), -Vec2::Y, "window")?;
        for pair in floors.windows(2) {
            self.climb([&pair[0], &pair[1]], ["spiral"; 2], "stairs", dice)?;
        }
        let from = dice.below(floors.len() as u32 - 1) as usize;
        let (kinds, word) =
            *dice.pick(&[(["rubble", "hole"], "hole"), (["winch", "hatch"], "hoist")])?;
        self.climb([&floors[from], &floors[from + 1]], kinds, word, dice)?;
        self.cellar(&floors[0], Vec2::ZERO, dice)
    }

    /// What were its floors now stand as walls, and its roof is a cone on the ground.
    pub(super) fn fallen_tower(&mut self, dice: &mut Dice) -> Option<()> {
        let (mut cells, mut x): (Vec<Cell>, f32) = (Vec::new(), 0.0);
        for storey in 0..dice.between(3..=4) {
            let (height, slot) = (whole(dice, 5, 6), if storey < 2 { "side" } else { "upper" });
            let room = block(x, 0.0, height, 9.0);
            match storey {
                0 => cells.push(("entry", room)),
                _ => cells
                    .extend(split(&room, xy(0.0, whole(dice, 4, 5)), Vec2::Y).map(|it| (slot, it))),
            }
            x += height;
        }
        let top = vec![
            xy(x, -1.0),
            xy(x + 5.0, -1.0),
            xy(x + 11.0, 4.5),
            xy(x + 5.0, 10.0),
            xy(x, 10.0),
        ];
        let shell = [inset(&block(0.0, 0.0, x, 9.0), -0.2), inset(&top, -0.2)];
        cells.push(("heart", top));
        let rooms = self.storey("fallen", ("shell", &shell), cells, dice);
        self.way_in([0], -Vec2::X, "front")?;
        self.way_in(rooms.skip(3), Vec2::Y, "breach")?;
        for _ in 0..7 {
            let at = xy(
                dice.within(-3.5..-1.2),
                4.5 + dice.within(1.5..5.0) * any_heading(dice).x.signum(),
            );
            self.grounds.push(prop("rubble", at, any_heading(dice)));
        }
        Some(())
    }
}
