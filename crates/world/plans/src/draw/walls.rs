//! The walls of a lair, which are the outline of all its floors together, and the rock behind them.

use std::collections::BTreeSet;

use rng::Vec2;
use rng::maths::heading;
use world::atlas::scatter;
use world::model::SitePlan;

use crate::geometry::*;
use crate::lair::{FLOORS, lines_of};

/// The size of a patch of hatching, and the gap between its strokes.
const PATCH: f32 = 12.0;
const STROKE_GAP: f32 = 3.3;

pub struct Wall {
    pub line: Line,
    pub is_underground: bool,
}

pub fn walls(plan: &SitePlan) -> Vec<Wall> {
    let rooms = plan.rooms.iter().map(|it| (&it.figures, false));
    let mut floors = Vec::new();
    for (figures, is_passage) in rooms.chain(plan.ways.iter().map(|it| (&it.figures, true))) {
        for kind in FLOORS {
            let lines = lines_of(figures, &[kind]).into_iter();
            floors.extend(
                lines.map(|it| (it, bounds(it), is_passage, matches!(kind, "cave" | "vault"))),
            );
        }
    }
    let mut walls = Vec::new();
    for (index, &(floor, (low, high), is_passage, is_underground)) in floors.iter().enumerate() {
        let overlaps = |it: &(Vec2, Vec2)| it.0.cmple(high).all() && low.cmple(it.1).all();
        let others = floors
            .iter()
            .enumerate()
            .filter(|it| it.0 != index && overlaps(&it.1.1));
        let others: Vec<&[Vec2]> = others.map(|it| it.1.0).collect();
        let mut lines: Vec<Line> = Vec::new();
        for (at, edge) in edges(floor).enumerate() {
            // A passage is a ribbon, and has no wall across either end.
            if is_passage && (at + 1 == floor.len() / 2 || at + 1 == floor.len()) {
                continue;
            }
            let mut cuts = vec![0.0, 1.0];
            cuts.extend(
                others
                    .iter()
                    .flat_map(|it| edges(it))
                    .filter_map(|it| crossing(edge, it)),
            );
            let point = |it: usize| {
                if it == 1 {
                    edge.1
                } else {
                    edge.0.lerp(edge.1, cuts[it])
                }
            };
            for pair in ranked(&cuts).windows(2) {
                let (a, b) = (point(pair[0]), point(pair[1]));
                if a == b || others.iter().any(|it| contains(it, a.midpoint(b))) {
                    continue;
                }
                match lines.last_mut().filter(|it| it.last() == Some(&a)) {
                    Some(line) => line.push(b),
                    None => lines.push(vec![a, b]),
                }
            }
        }
        walls.extend(lines.into_iter().map(|line| Wall {
            line,
            is_underground,
        }));
    }
    walls
}

/// The patches of rock along the walls, and the strokes that fill each at its own slant. They depend
/// only on where they are, so players see the same ones.
pub fn hatching(walls: &[Wall]) -> (Vec<Line>, Vec<Line>) {
    let roll = |cell: Vec2, salt| scatter(cell + 1000.0, salt);
    let seed = |cell: Vec2| (cell + xy(roll(cell, 1), roll(cell, 2)) * 0.76 + 0.12) * PATCH;
    let around =
        |cell: Vec2| (0..9).map(move |it| cell + xy((it % 3 - 1) as f32, (it / 3 - 1) as f32));
    let mut cells = BTreeSet::new();
    for wall in walls.iter().filter(|it| it.is_underground) {
        for point in divided(&wall.line, 4.0) {
            let near =
                around((point / PATCH).floor()).filter(|&it| seed(it).distance(point) < 12.5);
            cells.extend(near.map(|it| (it.y as i32, it.x as i32)));
        }
    }
    let (mut patches, mut strokes) = (Vec::new(), Vec::new());
    for cell in cells.into_iter().map(|(y, x)| xy(x as f32, y as f32)) {
        let own = seed(cell);
        let mut patch = rectangle(own - PATCH, own + PATCH);
        for other in around(cell).filter(|&it| it != cell).map(seed) {
            patch = clipped(&patch, own.midpoint(other), own - other);
        }
        let along = heading(roll(cell, 3) * std::f32::consts::PI);
        let offsets = (-3..=3).map(|it| own + along.perp() * it as f32 * STROKE_GAP);
        strokes.extend(offsets.filter_map(|it| chord(&patch, it, along)));
        patches.push(patch);
    }
    (patches, strokes)
}
