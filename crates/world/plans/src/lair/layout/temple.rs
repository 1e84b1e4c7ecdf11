//! Temples: a nave with an apse, chapels and a cloister, or else a rotunda between four arms.

use std::f32::consts::PI;

use rng::maths::heading;
use rng::{Dice, Vec2};

use super::building::{Cell, block, whole};
use super::{Layout, Setting};
use crate::geometry::*;

/// A room that stands on the wall through `foot`, reaches `length` from it and ends in a half round.
fn apse(foot: Vec2, outwards: Vec2, half_width: f32, length: f32) -> Line {
    let arc =
        (0..=8).map(|at| xy(length, 0.0) + heading((at as f32 / 8.0 - 0.5) * PI) * half_width);
    let outline = [xy(0.0, half_width), xy(0.0, -half_width)]
        .into_iter()
        .chain(arc);
    outline.map(|it| foot + outwards.rotate(it)).collect()
}

impl Layout {
    pub(super) fn temple(&mut self, setting: &Setting, dice: &mut Dice) -> Option<()> {
        let is_round = setting.has("stepped") || !setting.has("cloister") && dice.chance(0.4);
        let cells = match is_round {
            true => rotunda(setting.has("stepped"), dice),
            false => basilica(setting.has("cloister") || dice.chance(0.35), dice),
        };
        let shell: Vec<Line> = cells.iter().map(|it| it.1.clone()).collect();
        if setting.has("stepped") {
            let (low, high) = bounds(&shell.concat());
            let steps = [2.4, 1.7, 1.0].map(|out| ("terrace", rectangle(low - out, high + out)));
            self.grounds.extend(steps);
        }
        let ground = self.storey("ground", ("shell", &shell), cells, dice);
        self.way_in([0], -Vec2::X, "front")?.hang("door");
        let towards = xy(0.6, dice.within(-1.0..1.0));
        self.back_way(ground.clone(), towards, dice)?;
        self.cellar(&ground, self.centre(2), dice)
    }
}

fn basilica(has_cloister: bool, dice: &mut Dice) -> Vec<Cell> {
    let (length, width) = (whole(dice, 12, 15), whole(dice, 3, 4) * 2.0 + 1.0);
    let (axis, arm) = (width / 2.0, length - 5.0);
    let mut cells = vec![
        ("entry", block(-4.0, axis - 2.5, 4.0, 5.0)),
        ("hall", block(0.0, 0.0, length, width)),
        (
            "heart",
            apse(xy(length, axis), Vec2::X, axis, whole(dice, 5, 6)),
        ),
        ("side", block(length, width, 4.0, 4.0)),
    ];
    let transept = |y: f32, outwards| ("chapel", apse(xy(arm + 2.5, y), outwards, 2.5, 4.0));
    if has_cloister {
        let deep = whole(dice, 7, 8);
        cells.extend([
            ("yard", block(arm - 7.0, width, 7.0, deep)),
            ("side", block(arm, width, 5.0, deep)),
        ]);
    } else {
        cells.extend([transept(0.0, -Vec2::Y), transept(width, Vec2::Y)]);
    }
    // It may have one room more: a bell tower, an aisle, or another side to its cloister.
    cells.extend(match (dice.below(5), has_cloister) {
        (0, _) => Some(("side", block(-4.0, axis - 2.5, 4.0, -4.0))),
        (1, false) => Some(("side", block(0.0, width, arm, 4.0))),
        (1, true) => Some(("side", block(arm - 12.0, width + 1.0, 5.0, 6.0))),
        (2, true) => Some(transept(0.0, -Vec2::Y)),
        _ => None,
    });
    cells
}

fn rotunda(is_square: bool, dice: &mut Dice) -> Vec<Cell> {
    let (half, arm) = (whole(dice, 4, 5) + 0.5, whole(dice, 5, 6));
    let centre = Vec2::splat(0.5);
    let mut cells = Vec::new();
    let end = |outwards: Vec2, across: f32, arm: f32| match is_square {
        true => turned_box(
            centre + outwards * (half + arm / 2.0),
            outwards,
            xy(arm / 2.0, across),
        ),
        false => apse(centre + outwards * half, outwards, across, arm - 2.0),
    };
    let porch = turned_box(centre - Vec2::X * (half + 2.0), Vec2::X, xy(2.0, 2.5));
    cells.push(("entry", porch));
    let side = half - 2.5;
    let mut hall = rectangle(centre - half, centre + half);
    for corner in rectangle(-Vec2::ONE, Vec2::ONE) {
        hall = clipped(&hall, centre + corner * xy(half, half - side), -corner);
    }
    cells.push(("hall", hall));
    cells.push(("heart", end(Vec2::X, 3.5, 8.0)));
    let (sign, is_paired) = (if dice.chance(0.6) { 1.0 } else { -1.0 }, dice.chance(0.7));
    for outwards in [Vec2::Y, -Vec2::Y] {
        cells.push(("chapel", end(outwards, 2.5, arm)));
        // These fill the corners between the arms, so that each opens on two of them.
        if is_paired || outwards.y > 0.0 {
            let inner = if sign > 0.0 { 3.5 } else { 2.5 };
            let corners = [
                xy(2.5, half),
                xy(half, 2.5),
                xy(half, inner),
                xy(half + 3.0, inner),
                xy(half + 3.0, half + 3.0),
                xy(2.5, half + 3.0),
            ];
            let mut corners: Line = corners.map(|it| centre + it * xy(sign, outwards.y)).into();
            corners.dedup();
            cells.push(("side", clockwise(corners)));
        }
    }
    cells
}
