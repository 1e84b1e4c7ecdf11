//! The bare shape of a lair, in squares of the grid: its rooms, and what joins them.

mod building;
mod crypt;
mod grounds;
mod manor;
mod temple;
mod thread;
mod tower;
mod tunnels;
mod wreck;

use rng::{Dice, Vec2};
use world::model::{Barrier, Figure, PlanKind, Room, SitePlan, Way};

pub use self::grounds::Setting;
use super::{SQUARE, den, reach, way_to_den};
use crate::geometry::*;

const OUTSIDE: usize = usize::MAX;
/// At the least, from the front door. A story that ends there must not end at its start.
const ROOMS_BEFORE_HEART: usize = 2;
/// The squares left between two floors on the sheet.
const FLOOR_GAP: Vec2 = xy(1.5, 3.0);

/// A figure of one line, not yet placed on the sheet.
type Shape = (&'static str, Line);

/// Furniture, or anything else that is drawn from a symbol.
fn prop(kind: &'static str, at: Vec2, facing: Vec2) -> Shape {
    (kind, vec![at, at + facing])
}

struct Chamber {
    /// What sort of room it can be, such as "entry", "side" or "heart". A "vault" is secret.
    slot: &'static str,
    floor: usize,
    /// In a building, the room with half of each of its walls.
    cell: Line,
    /// Its outline comes first.
    shapes: Vec<Shape>,
}

#[derive(Default)]
struct Link {
    ends: [usize; 2],
    /// The key of what is said of it, if anything is.
    word: &'static str,
    shapes: Vec<Shape>,
    at_ends: [Vec<Shape>; 2],
}

#[derive(Default)]
struct Layout {
    /// The keys of the floors' names. The first is at ground level.
    floors: Vec<&'static str>,
    chambers: Vec<Chamber>,
    /// The first that leads outside is the front door.
    links: Vec<Link>,
    grounds: Vec<Shape>,
    /// Each is 1, or -1 to turn the finished layout over.
    mirror: Vec2,
}

/// A plan with empty rooms. Each room's `template` is its slot and its `floor` a word's key, and
/// each way's `text` is the key of what to say of it.
pub fn lay_out(kind: PlanKind, setting: &Setting, dice: &Dice) -> SitePlan {
    let attempt = |number| {
        let dice = &mut dice.nth(number);
        let mut sign = || if dice.chance(0.5) { 1.0 } else { -1.0 };
        let mut layout = Layout {
            mirror: xy(sign(), sign()),
            ..Layout::default()
        };
        match kind {
            PlanKind::Cave | PlanKind::Town => layout.tunnels(false, dice),
            PlanKind::Mine => layout.tunnels(true, dice),
            PlanKind::Crypt => layout.crypt(dice),
            PlanKind::Tower if setting.has("fallen") => layout.fallen_tower(dice),
            PlanKind::Tower => layout.tower(setting, dice),
            PlanKind::Temple => layout.temple(setting, dice),
            PlanKind::Manor => layout.manor(setting, dice),
            PlanKind::Wreck => layout.wreck(dice),
        }?;
        if kind != PlanKind::Wreck && !setting.has("stepped") && !setting.has("tree") {
            layout.add_windows();
        }
        layout.add_grounds(setting, dice)?;
        Some(layout.into_plan(kind)).filter(is_sound)
    };
    (0..).find_map(attempt).expect("most attempts succeed")
}

/// Whether it has 5 to 12 rooms, all joined, with a loop, two ways in, and its heart well inside.
fn is_sound(plan: &SitePlan) -> bool {
    let inner = plan.ways.iter().filter(|it| it.from != 0).count();
    let joined = reach(plan, |index, way| index == 0 || way.from != 0);
    let heart = den(plan) as u32 + 1;
    (5..=12).contains(&plan.rooms.len())
        && way_to_den(plan).len() > ROOMS_BEFORE_HEART
        && plan.ways.iter().all(|it| (it.from, it.to) != (0, heart))
        && joined.len() == plan.rooms.len()
        && inner >= plan.rooms.len()
        && plan.ways.len() - inner >= 2
}

impl Layout {
    fn add(&mut self, slot: &'static str, kind: &'static str, outline: Line) -> usize {
        self.chambers.push(Chamber {
            slot,
            floor: self.floors.len().saturating_sub(1),
            cell: outline.clone(),
            shapes: vec![(kind, outline)],
        });
        self.chambers.len() - 1
    }

    fn outline(&self, chamber: usize) -> &[Vec2] {
        &self.chambers[chamber].shapes[0].1
    }

    fn centre(&self, chamber: usize) -> Vec2 {
        middle(self.outline(chamber))
    }

    fn slot(&self, chamber: usize) -> &'static str {
        self.chambers.get(chamber).map_or("", |it| it.slot)
    }

    fn are_linked(&self, a: usize, b: usize) -> bool {
        self.links
            .iter()
            .any(|it| it.ends == [a, b] || it.ends == [b, a])
    }

    /// The chambers that `start` leads to, depth first, and on each floor before the next.
    fn joined(&self, start: usize) -> Vec<usize> {
        let (mut seen, mut open) = (Vec::new(), vec![start]);
        while let Some(next) = open.pop() {
            if next == OUTSIDE || seen.contains(&next) {
                continue;
            }
            seen.push(next);
            for link in self.links.iter().rev().filter(|it| it.ends.contains(&next)) {
                let other = link.ends[usize::from(link.ends[0] == next)];
                match link.at_ends[1].is_empty() {
                    true => open.push(other),
                    false => open.insert(0, other),
                }
            }
        }
        seen
    }

    /// Joins two chambers by `band`, a ribbon that runs from inside one to inside the other. Its
    /// mouths are where it leaves them.
    fn passage(&mut self, ends: [usize; 2], kind: &'static str, band: Line) -> &mut Link {
        let rung = |at: usize| vec![band[at], band[band.len() - 1 - at]];
        let rungs: Vec<Line> = (0..band.len() / 2).map(rung).collect();
        let mouth = |end: usize| {
            let is_clear = |rung: &&Line| {
                let points = [rung[0], rung[1], mean(rung)];
                points
                    .iter()
                    .all(|&it| depth(self.outline(ends[end]), it) < 0.02)
            };
            match end {
                _ if ends[end] == OUTSIDE => None,
                0 => rungs.iter().find(is_clear),
                _ => rungs.iter().rfind(is_clear),
            }
        };
        let mut mouths: Vec<&Line> = [0, 1].into_iter().filter_map(mouth).collect();
        mouths.dedup_by(|a, b| mean(a).distance(mean(b)) < 0.6);
        let mut link = Link {
            ends,
            shapes: mouths.into_iter().map(|it| ("mouth", it.clone())).collect(),
            ..Link::default()
        };
        if ends[0] == OUTSIDE {
            let (start, next) = (mean(&rungs[0]), mean(&rungs[rungs.len() / 2]));
            let inwards = (next - start).normalize_or_zero();
            link.at_ends[0].push(prop("arrow", start - inwards * 0.9, inwards));
        }
        link.shapes.insert(0, (kind, band));
        self.links.push(link);
        self.links.last_mut().expect("it was just added")
    }

    /// Where each floor goes on the sheet, and where its name does. Secret rooms take no space.
    fn arrange(&self) -> Vec<(Vec2, Vec2)> {
        let extent = |floor: usize| {
            let is_here = |chamber: usize| {
                (self.chambers.get(chamber))
                    .is_some_and(|it| it.floor == floor && it.slot != "vault")
            };
            let rooms = (0..self.chambers.len()).filter(|&it| is_here(it));
            let doors = self
                .links
                .iter()
                .filter(|it| it.ends[0] == OUTSIDE && is_here(it.ends[1]));
            let shapes = (rooms.flat_map(|it| &self.chambers[it].shapes))
                .chain(doors.flat_map(|it| &it.at_ends[0]))
                .chain(self.grounds.iter().filter(|_| floor == 0));
            let points: Line = shapes
                .flat_map(|it| &it.1)
                .map(|&it| it * self.mirror)
                .collect();
            let (low, high) = bounds(&points);
            (low - 0.7, high + 0.7)
        };
        let extents: Vec<_> = (0..self.floors.len().max(1)).map(extent).collect();
        // The floors after the first `apart` go in rows, to the right of those.
        let shelve = |(width, apart): (f32, usize)| {
            let sizes = extents.iter().map(|it| it.1 - it.0);
            let first = sizes.clone().take(apart).sum::<Vec2>();
            let left = first.x + FLOOR_GAP.x * apart as f32;
            let (mut at, mut end, mut corners) =
                (xy(left, 0.0), Vec2::ZERO, vec![Vec2::ZERO; apart]);
            for size in sizes.skip(apart) {
                if at.x > left && at.x + size.x > width {
                    at = xy(left, end.y + FLOOR_GAP.y);
                }
                corners.push(at);
                end = end.max(at + size);
                at.x += size.x + FLOOR_GAP.x;
            }
            let drop = Vec2::Y * (first.y - end.y).max(0.0) / 2.0;
            corners.iter_mut().skip(apart).for_each(|it| *it += drop);
            (corners, end.max(first))
        };
        let tries = (0..32).map(|it| shelve((20.0 + (it / 2) as f32 * 4.0, it % 2)));
        let corners = least(tries, |it| it.1.x.max(it.1.y * 1.6) + it.1.y * 0.3)
            .unwrap_or_default()
            .0;
        let place = |(corner, &(low, high)): (Vec2, &(Vec2, Vec2))| {
            let shift = (corner - low).round();
            (shift, xy(low.midpoint(high).x, high.y + 1.1) + shift)
        };
        corners.into_iter().zip(&extents).map(place).collect()
    }

    fn into_plan(mut self, kind: PlanKind) -> SitePlan {
        let places = self.arrange();
        let front = self
            .links
            .iter()
            .position(|it| it.ends[0] == OUTSIDE)
            .unwrap_or(0);
        self.links[..=front].rotate_right(1);
        let mut order = self.joined(self.links[0].ends[1]);
        // Rooms are numbered floor by floor, and a secret one last.
        let rank = |(step, &it): (usize, &usize)| {
            let floor = if self.slot(it) == "vault" {
                9
            } else {
                self.chambers[it].floor
            };
            (floor * 20 + step) as f32
        };
        let ranks: Vec<f32> = order.iter().enumerate().map(rank).collect();
        order = ranked(&ranks).into_iter().map(|it| order[it]).collect();
        let strays: Vec<_> = (0..self.chambers.len())
            .filter(|it| !order.contains(it))
            .collect();
        order.extend(strays);
        let figures = |shapes: &[Shape], floor: usize| -> Vec<Figure> {
            let place = |point: &Vec2| (*point * self.mirror + places[floor].0) * SQUARE;
            let figure = |same: &[Shape]| {
                Figure::new(
                    same[0].0,
                    same.iter().map(|it| it.1.iter().map(place).collect()),
                )
            };
            shapes.chunk_by(|a, b| a.0 == b.0).map(figure).collect()
        };
        let room = |&index: &usize| {
            let chamber = &self.chambers[index];
            let mut room = Room {
                template: chamber.slot.into(),
                figures: figures(&chamber.shapes, chamber.floor),
                ..Room::default()
            };
            if self.floors.len() > 1 {
                room.floor = self.floors[chamber.floor].into();
                let caption = vec![places[chamber.floor].1 * SQUARE];
                room.figures.push(Figure::new("caption", [caption]));
            }
            room
        };
        let way = |link: &Link| {
            let numbers = link.ends.map(|end| {
                order
                    .iter()
                    .position(|&it| it == end)
                    .map_or(0, |it| it + 1)
            });
            let floor = |end: usize| {
                self.chambers
                    .get(link.ends[end])
                    .unwrap_or(&self.chambers[link.ends[1]])
                    .floor
            };
            let (near, far) = if numbers[0] < numbers[1] {
                (0, 1)
            } else {
                (1, 0)
            };
            let mut shapes = link.shapes.clone();
            if near == 1 {
                // A ribbon starts in the nearer room, and the first mouth is there too.
                for (_, band) in shapes.iter_mut().take(1) {
                    let half = band.len() / 2;
                    band.rotate_left(half);
                }
                if shapes.get(2).is_some_and(|it| it.0 == "mouth") {
                    shapes.swap(1, 2);
                }
            }
            let is_secret = link.ends.iter().any(|&it| self.slot(it) == "vault");
            Way {
                from: numbers[near] as u32,
                to: numbers[far] as u32,
                barrier: if is_secret {
                    Barrier::Secret
                } else {
                    Barrier::None
                },
                text: link.word.into(),
                figures: figures(&shapes, floor(1)),
                near: figures(&link.at_ends[near], floor(near)),
                far: figures(&link.at_ends[far], floor(far)),
                ..Way::default()
            }
        };
        SitePlan {
            kind,
            rooms: order.iter().map(room).collect(),
            ways: self.links.iter().map(way).collect(),
            figures: figures(&self.grounds, 0),
            ..SitePlan::default()
        }
    }
}

impl Link {
    /// Hangs a door or a grate in its first mouth.
    fn hang(&mut self, kind: &'static str) -> &mut Self {
        let mouth = self.shapes.iter().find(|it| it.0 == "mouth");
        self.shapes.extend(mouth.map(|it| (kind, it.1.clone())));
        self
    }
}
