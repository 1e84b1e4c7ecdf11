//! What all buildings share: storeys of rooms with walls between them, doors, stairs and windows.

use std::ops::Range;

use rng::{Dice, Vec2};

use super::crypt::vault;
use super::{Layout, Link, OUTSIDE, prop};
use crate::geometry::*;

const HALF_WALL: f32 = 0.1;
const HALF_DOOR: f32 = 0.42;

/// A slot, and the room with half of each of its walls.
pub type Cell = (&'static str, Line);

/// The two parts of a convex polygon: behind `point`, and from there towards `normal`.
pub fn split(polygon: &[Vec2], point: Vec2, normal: Vec2) -> [Line; 2] {
    [-normal, normal].map(|side| clipped(polygon, point, side))
}

/// A rectangle by its corner and its size.
pub fn block(x: f32, y: f32, width: f32, height: f32) -> Line {
    let (a, b) = (xy(x, y), xy(x + width, y + height));
    rectangle(a.min(b), a.max(b))
}

pub fn whole(dice: &mut Dice, low: u32, high: u32) -> f32 {
    dice.between(low..=high) as f32
}

/// The stretch of wall that two cells share, running clockwise about the first.
fn shared_wall(one: &[Vec2], other: &[Vec2]) -> Option<(Vec2, Vec2)> {
    edges(one).find_map(|(a, b)| {
        let along = (b - a).normalize_or_zero();
        let is_on = |point: Vec2| along.perp_dot(point - a).abs() < 0.01;
        let (c, d) = edges(other).find(|&(c, d)| is_on(c) && is_on(d) && c != d)?;
        let (start, end) = (
            (d - a).dot(along).max(0.0),
            (c - a).dot(along).min(a.distance(b)),
        );
        (end - start > 1.7).then(|| (a + along * start, a + along * end))
    })
}

/// The point of a wall at `share` of its length, moved to the middle of a square if the wall is
/// long and follows the grid.
fn on_grid((a, b): (Vec2, Vec2), share: f32) -> Vec2 {
    let (along, point) = ((b - a).normalize_or_zero().abs(), a.lerp(b, share));
    let snapped = point + (point.floor() + 0.5 - point) * along;
    let is_within = snapped.distance(a).min(snapped.distance(b)) > 0.7;
    match along.max_element() > 0.9999 && is_within {
        true => snapped,
        false => a.midpoint(b),
    }
}

impl Layout {
    /// Adds a floor whose outer walls follow `shell`, and doors between its `cells`.
    pub(super) fn storey(
        &mut self,
        name: &'static str,
        (shell_kind, shell): (&'static str, &[Line]),
        cells: Vec<Cell>,
        dice: &mut Dice,
    ) -> Range<usize> {
        let shell = shell.iter().map(|it| (shell_kind, it.clone()));
        let is_ground = self.floors.is_empty();
        self.grounds.extend(shell.clone().filter(|_| is_ground));
        self.floors.push(name);
        let first = self.chambers.len();
        for (slot, cell) in cells {
            let kind = match (shell_kind, slot) {
                ("hull", _) | (_, "upper") => "deck",
                (_, "yard") => "yard",
                _ => "floor",
            };
            let chamber = self.add(slot, kind, inset(&cell, HALF_WALL));
            self.chambers[chamber].cell = cell;
            self.chambers[chamber]
                .shapes
                .extend(shell.clone().filter(|_| !is_ground));
        }
        let rooms = first..self.chambers.len();
        let mut walls = Vec::new();
        for [a, b] in rooms.clone().flat_map(|a| (first..a).map(move |b| [b, a])) {
            let wall = shared_wall(&self.chambers[a].cell, &self.chambers[b].cell);
            walls.extend(wall.map(|it| ([a, b], it)));
        }
        // A room opens on a hall sooner than on another room.
        let is_hub = |room| matches!(self.slot(room), "entry" | "hall" | "heart" | "yard");
        let hubs = |ends: [usize; 2]| f32::from(is_hub(ends[0])) + f32::from(is_hub(ends[1]));
        let costs: Vec<f32> = walls.iter().map(|it| dice.unit() - hubs(it.0)).collect();
        for (ends, wall) in ranked(&costs).into_iter().map(|it| walls[it]) {
            let is_joined = self.joined(ends[0]).contains(&ends[1]);
            if is_joined && dice.chance(0.4) {
                continue;
            }
            let is_grand = ends
                .iter()
                .all(|&it| matches!(self.slot(it), "entry" | "hall" | "heart"));
            let at = on_grid(
                wall,
                if is_grand {
                    0.5
                } else {
                    dice.within(0.25..0.75)
                },
            );
            let across = -(wall.1 - wall.0).normalize().perp();
            let is_wide = is_grand && shell_kind != "hull" && wall.0.distance(wall.1) > 4.5;
            // The den has double doors, or it would be seen from the porch.
            let is_arch = is_wide && self.slot(ends[0]) != "heart" && self.slot(ends[1]) != "heart";
            let half = match (is_arch, is_wide) {
                (true, _) => 1.4,
                (_, true) => HALF_DOOR * 2.0,
                _ => HALF_DOOR,
            };
            let line = [at - across * 0.3, at, at + across * 0.3];
            let band = ribbon(&line, |_| half);
            let link = self.passage(ends, "floor", band);
            if !is_arch {
                link.hang("door");
            }
        }
        rooms
    }

    /// Each stretch of a chamber's wall that has open air beyond it, with the way out.
    fn outer_walls(&self, chamber: usize) -> Vec<((Vec2, Vec2), Vec2)> {
        let own = &self.chambers[chamber];
        let is_open = |point: Vec2| {
            (self.chambers.iter()).all(|it| it.floor != own.floor || depth(&it.cell, point) < -0.7)
        };
        let walls = edges(&own.cell).map(|(a, b)| ((a, b), -(b - a).normalize_or_zero().perp()));
        let is_outer = |&((a, b), out): &((Vec2, Vec2), Vec2)| {
            a.distance(b) > 0.9
                && [0.2, 0.5, 0.8]
                    .iter()
                    .all(|&it| is_open(a.lerp(b, it) + out))
        };
        walls.filter(is_outer).collect()
    }

    /// Opens the outer wall of one of `rooms` that faces most nearly `towards`.
    pub(super) fn way_in(
        &mut self,
        rooms: impl IntoIterator<Item = usize>,
        towards: Vec2,
        word: &'static str,
    ) -> Option<&mut Link> {
        let walls = rooms
            .into_iter()
            .flat_map(|room| self.outer_walls(room).into_iter().map(move |it| (room, it)));
        let shortest = if word == "breach" { 2.8 } else { 0.0 };
        let free = walls.filter(|&(room, (wall, _))| {
            wall.0.distance(wall.1) > shortest && self.elbow_room(room, on_grid(wall, 0.5)) > 1.9
        });
        let (room, (wall, out)) = least(free, |it| -it.1.1.dot(towards))?;
        let at = on_grid(wall, 0.5);
        let half = if word == "breach" { 0.8 } else { HALF_DOOR };
        let band = ribbon(&[at + out * 0.5, at + out * 0.1, at - out * 0.5], |_| half);
        let link = self.passage([OUTSIDE, room], "floor", band);
        link.word = word;
        if word == "breach" {
            link.at_ends[0].push(prop("rubble", at + out * 1.1 + out.perp() * 1.2, out));
        }
        Some(link)
    }

    /// Adds a back door towards `towards`, or a breach, to one of the lesser `rooms`.
    pub(super) fn back_way(
        &mut self,
        rooms: Range<usize>,
        towards: Vec2,
        dice: &mut Dice,
    ) -> Option<()> {
        let rooms: Vec<usize> = rooms
            .filter(|&it| matches!(self.slot(it), "side" | "chapel" | "yard"))
            .collect();
        match dice.chance(0.5) {
            true => _ = self.way_in(rooms, towards, "back")?.hang("door"),
            false => _ = self.way_in(rooms, towards, "breach")?,
        }
        Some(())
    }

    /// How far `point` is from the nearest door or stair of a chamber.
    fn elbow_room(&self, chamber: usize, point: Vec2) -> f32 {
        let mut least = f32::MAX;
        for link in &self.links {
            for end in (0..2).filter(|&end| link.ends[end] == chamber) {
                let mouths = link
                    .shapes
                    .iter()
                    .filter(|it| it.0 == "mouth")
                    .map(|it| distance(&it.1, point) + 0.3);
                let stairs = link.at_ends[end]
                    .iter()
                    .map(|it| it.1[0].distance(point) - 0.4);
                least = mouths.chain(stairs).fold(least, f32::min);
            }
        }
        least
    }

    /// Joins two floors at a point that lies in a room of each. `kinds` is its symbol on each.
    pub(super) fn climb(
        &mut self,
        floors: [&Range<usize>; 2],
        kinds: [&'static str; 2],
        word: &'static str,
        dice: &mut Dice,
    ) -> Option<()> {
        let corners: Line = floors[1]
            .clone()
            .flat_map(|it| self.outline(it).to_vec())
            .collect();
        let (low, high) = bounds(&corners);
        let mut spots = Vec::new();
        for _ in 0..90 {
            let at = ((low + (high - low) * xy(dice.unit(), dice.unit())) * 2.0).round() / 2.0;
            let room = |floor: &Range<usize>| {
                let fits = |&it: &usize| {
                    depth(self.outline(it), at) > 0.85 && self.elbow_room(it, at) > 1.8
                };
                floor.clone().find(fits)
            };
            if let [Some(a), Some(b)] = floors.map(room) {
                spots.extend((!self.are_linked(a, b)).then_some(([a, b], at)));
            }
        }
        // A stair hugs a wall, and leaves the middle of the room free.
        let cost = |&(ends, at): &([usize; 2], Vec2)| {
            let cost = |room| depth(self.outline(room), at) - 0.2 * self.centre(room).distance(at);
            cost(ends[0]) + cost(ends[1])
        };
        let (ends, at) = least(spots, cost)?;
        self.links.push(Link {
            ends,
            word,
            at_ends: kinds.map(|kind| vec![prop(kind, at, Vec2::Y)]),
            ..Link::default()
        });
        Some(())
    }

    /// Perhaps digs a cellar under `above` about `at`, and a secret room off it: the fewer rooms
    /// there are, the likelier. It must be the last floor, so that the secret room is at the edge
    /// of the sheet.
    pub(super) fn cellar(&mut self, above: &Range<usize>, at: Vec2, dice: &mut Dice) -> Option<()> {
        if !dice.chance(((8.0 - self.chambers.len() as f32) * 0.3).max(0.15)) {
            return Some(());
        }
        self.floors.push("cellar");
        let (at, half) = (
            at.floor() + 0.5,
            xy(whole(dice, 3, 4), whole(dice, 2, 3)) + 0.5,
        );
        let cellar = self.add("cellar", "vault", vault(at, half, dice));
        self.climb(
            [above, &(cellar..cellar + 1)],
            ["stairs"; 2],
            "stairs",
            dice,
        )?;
        if dice.chance(0.7) {
            let at = at + Vec2::X * self.mirror.x * (half.x + 4.0);
            let vault = self.add("vault", "vault", vault(at, xy(2.5, 2.0), dice));
            self.corridor([cellar, vault], true);
        }
        Some(())
    }

    pub(super) fn add_windows(&mut self) {
        for room in 0..self.chambers.len() {
            if !matches!(self.chambers[room].shapes[0].0, "floor" | "deck") {
                continue;
            }
            let mut windows: Line = Vec::new();
            for ((a, b), out) in self.outer_walls(room) {
                let count = (a.distance(b) / 3.0).floor().max(1.0);
                for at in (0..count as u32).map(|it| a.lerp(b, (it as f32 + 0.5) / count)) {
                    if self.elbow_room(room, at) > 1.2
                        && windows.iter().all(|it| it.distance(at) > 2.8)
                    {
                        windows.push(at);
                        self.chambers[room].shapes.push(prop("window", at, out));
                    }
                }
            }
        }
    }
}
