//! Towers: round, square or eight-sided floors on a winding stair, or one tower lying on its side.

use rng::maths::heading;
use rng::{Dice, Vec2};

use super::building::{Cell, block, split, whole};
use super::{Layout, Setting, prop};
use crate::geometry::*;

/// Cuts a floor into two rooms, or three that all touch. The entry is to the south.
fn partition(floor: &[Vec2], slots: &[&'static str], dice: &mut Dice) -> Vec<Cell> {
    let ways = [-Vec2::Y, Vec2::X, Vec2::Y, -Vec2::X];
    let across = ways[if slots[0] == "entry" {
        0
    } else {
        dice.below(4) as usize
    }];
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

/// A tree's ridges of bark, and its roots or its boughs. None is to the north or south, where the
/// ways in are.
fn limbs(radius: f32, are_roots: bool, dice: &mut Dice) -> Vec<Line> {
    let mut limbs = Vec::new();
    for angle in [-1.0, -0.5, 0.0, 0.5, 1.0, 2.15, 2.65, 3.15, 3.65, 4.15] {
        let out = heading(angle + dice.within(-0.12..0.12));
        limbs.push(blob(out * (radius - 0.5), dice.within(1.3..1.8), 0.5, dice));
        let length = dice.within(1.6..3.0) * if are_roots { 1.5 } else { 0.8 };
        let (curl, phase) = (dice.within(0.5..1.1), dice.within(0.0..6.0));
        let point = |step: u32| {
            let share = step as f32 / 7.0;
            let aside = curl * share * heading(share * 4.0 + phase).y;
            out * (radius + length * share) + out.perp() * aside
        };
        if dice.chance(if are_roots { 0.7 } else { 0.3 }) {
            let line: Line = (0..8).map(point).collect();
            limbs.push(ribbon(&line, |at| {
                0.012 * ((7 - at) * (7 - at)) as f32 + 0.02
            }));
        }
    }
    limbs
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
        let (mut floors, is_tree) = (Vec::new(), setting.has("tree"));
        for (name, slots) in storeys {
            let own = if name == "top" { radius - 0.6 } else { radius };
            let floor = outline(own);
            let mut shell = vec![inset(&floor, -0.25)];
            if name == "ground" && !setting.has("round") {
                let corners = regular(Vec2::ZERO, radius, sides.min(8)).into_iter();
                shell.extend(corners.map(|it| turned_box(it, it.normalize(), xy(0.75, 0.15))));
            }
            if is_tree {
                shell.extend(limbs(own, name == "ground", dice));
            }
            let cells = partition(&floor, slots, dice);
            let fabric = if is_tree { "hull" } else { "shell" };
            floors.push(self.storey(name, (fabric, &shell), cells, dice));
        }
        if is_tree {
            let crown = ("wood", blob(Vec2::ZERO, 9.2, 1.0, dice));
            self.chambers.last_mut()?.shapes.push(crown);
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

    /// What were its floors now stand as walls, and its roof is a cone on the ground. It broke as it
    /// fell, so no storey is quite in line with the last.
    pub(super) fn fallen_tower(&mut self, dice: &mut Dice) -> Option<()> {
        let (mut cells, mut shell, mut at): (Vec<Cell>, _, _) =
            (Vec::new(), Vec::new(), Vec2::ZERO);
        let mut cracks = Line::new();
        for storey in 0..dice.between(3..=4) {
            let (height, slot) = (whole(dice, 5, 6), if storey < 2 { "side" } else { "upper" });
            let room = block(at.x, at.y, height, 9.0);
            shell.push(inset(&room, -0.2));
            let wall = at + Vec2::Y * whole(dice, 4, 5);
            match storey {
                0 => cells.push(("entry", room)),
                _ => cells.extend(split(&room, wall, Vec2::Y).map(|it| (slot, it))),
            }
            let slip = *dice.pick(&[-1.0, 1.0, 1.0, 2.0])?;
            at += xy(height, slip);
            cracks.extend([
                at + xy(0.6, -1.4 - slip.max(0.0)),
                at + xy(-0.6, 10.4 - slip.min(0.0)),
            ]);
        }
        let top = [(0.0, 0.0), (4.0, 0.0), (13.0, 4.5), (4.0, 9.0), (0.0, 9.0)];
        let top: Line = top.map(|it| at + xy(it.0, it.1)).into();
        // The eaves overhang.
        shell.extend([
            inset(&top, -0.2),
            vec![at + xy(3.6, -1.2), at + xy(14.5, 4.5), at + xy(3.6, 10.2)],
        ]);
        cells.push(("heart", top));
        let rooms = self.storey("fallen", ("shell", &shell), cells, dice);
        self.way_in([0], -Vec2::X, "front")?;
        self.way_in(rooms.skip(3), Vec2::Y, "breach")?;
        // It was torn from a ring of footings.
        let stump = xy(-7.0, 4.5);
        self.grounds.push(("terrace", regular(stump, 3.6, 20)));
        for stone in regular(stump, 3.6, 22) {
            let kind = if dice.chance(0.75) { "stone" } else { "rubble" };
            self.grounds.push(prop(kind, stone, (stone - stump) / 2.4));
        }
        for at in cracks
            .into_iter()
            .chain([xy(-1.6, 1.5), xy(-2.4, 2.6), xy(-1.8, 7.4)])
        {
            self.grounds
                .push(prop("rubble", at, any_heading(dice) * 1.3));
        }
        Some(())
    }
}
