//! Furnishes a room by a recipe, such as "head:altar wall:shelf*3 pool".

use std::f32::consts::TAU;

use rng::maths::heading;
use rng::{Dice, Vec2};
use world::model::{Barrier, Figure, SitePlan};

use super::{Space, half_size};
use crate::geometry::*;
use crate::lair::{FLOORS, SQUARE, lines_of};

/// What stays when a room is furnished again.
const FABRIC: [&str; 7] = [
    "shell", "hull", "wood", "window", "caption", "mast", "spring",
];
const HOLLOWS: [&str; 5] = ["pool", "pit", "chasm", "flood", "mud"];
/// What would block a secret door, where a shelf or a hearth would hide it.
const BULKY: [&str; 7] = ["bed", "tomb", "cage", "cannon", "desk", "winch", "cart"];
/// A room of this many squares is grand: its chief feature is larger, and it is dressed.
const GRAND: f32 = 52.0;

impl Space {
    /// Where a symbol could stand with its back to a wall, each wall's places in a row.
    fn along_walls(&self, kind: &str, dice: &mut Dice) -> Vec<(Vec2, Vec2)> {
        let (half, count) = (half_size(kind), self.outline.len());
        let (start, mut spots) = (dice.below(count as u32) as usize, Vec::new());
        for at in start..start + count {
            let [before, a, b, after] =
                [count - 1, 0, 1, 2].map(|it| self.outline[(at + it) % count]);
            let inwards = if self.is_rough { after - before } else { b - a }
                .normalize_or_zero()
                .perp();
            let is_long = a.distance(b) > half.x * 2.0 + 4.0;
            let out = inwards * (half.y + if is_long { 1.5 } else { 4.0 });
            let points = if is_long {
                divided(&[a, b], 4.0)
            } else {
                vec![a.midpoint(b)]
            };
            spots.extend(points.into_iter().map(|it| (it + out, inwards)));
        }
        spots
    }

    /// Stands each of `count` symbols by a wall, as far as can be from the others.
    fn spread(&mut self, kind: &str, count: usize, dice: &mut Dice) -> bool {
        let (mut spots, mut placed) = (self.along_walls(kind, dice), Line::new());
        for _ in 0..count {
            spots.retain(|it| self.fits(kind, it.0, it.1));
            let gap = |at: Vec2| {
                placed
                    .iter()
                    .map(|it| it.distance(at))
                    .fold(999.0, f32::min)
            };
            let Some(&(at, facing)) =
                least(&spots, |it| -gap(it.0) - it.0.distance(self.centre) * 0.1)
            else {
                break;
            };
            self.put(kind, at, facing);
            placed.push(at);
        }
        !placed.is_empty()
    }

    fn head(&self) -> Vec2 {
        let ray = (self.centre, self.centre + self.axis * 600.0);
        let walls = edges(&self.outline).filter_map(|it| crossing(ray, it));
        ray.0.lerp(ray.1, least(walls, |&it| it).unwrap_or(0.0))
    }

    /// Follows one order of a recipe, such as "wall:shelf*3". False if nothing could be placed.
    fn follow(&mut self, order: &str, scale: f32, dice: &mut Dice) -> bool {
        let (how, what) = order.split_once(':').unwrap_or((order, ""));
        let (kind, count) = what.split_once('*').unwrap_or((what, "1"));
        let (count, half, axis) = (
            count.parse().unwrap_or(1),
            half_size(kind) * scale,
            self.axis,
        );
        let (low, high) = bounds(&self.outline);
        let long = match (self.is_rough, high.x - low.x >= high.y - low.y) {
            (true, _) => axis,
            (_, true) => Vec2::X,
            (_, false) => Vec2::Y,
        };
        let inner = depth(&self.outline, self.centre);
        let nearest_to = |points: Line, near: Vec2| {
            let gaps: Vec<f32> = points.iter().map(|it| it.distance(near)).collect();
            ranked(&gaps).into_iter().map(move |it| points[it])
        };
        let spots: Vec<(Vec2, Vec2)> = match how {
            _ if HOLLOWS.contains(&how) => return self.hollow(how, dice),
            "wall" if ["statue", "pillar"].contains(&kind) => {
                return self.spread(kind, count, dice);
            }
            "wall" if kind == "cannon" => {
                let sides = self
                    .along_walls(kind, dice)
                    .into_iter()
                    .filter(|it| it.1.y.abs() > 0.9);
                sides.map(|it| (it.0, -it.1)).collect()
            }
            "wall" => self.along_walls(kind, dice),
            "head" => {
                let gap = match kind {
                    "tomb" | "altar" | "desk" => 18.0,
                    _ if self.is_rough => 12.0,
                    _ => 5.0,
                };
                let head = self.head() - axis * (half.y + gap);
                let others = nearest_to(self.points(), head);
                [head]
                    .into_iter()
                    .chain(others)
                    .map(|it| (it, -axis))
                    .collect()
            }
            "mid" => {
                let facing = if half.x > half.y { long.perp() } else { long };
                let others = nearest_to(self.points(), self.centre);
                [self.centre]
                    .into_iter()
                    .chain(others)
                    .map(|it| (it, facing))
                    .collect()
            }
            "rows" => {
                let out = if half.x > half.y {
                    inner * 0.42
                } else {
                    inner * 0.66
                }
                .max(half.max_element() + 6.0);
                let (step, facing) = if half.x > half.y {
                    (22.0, long)
                } else {
                    (40.0, long.perp())
                };
                let pair = |at: u32| {
                    let along = (at.div_ceil(2) as f32
                        * if at.is_multiple_of(2) { 1.0 } else { -1.0 }
                        + 0.5)
                        * step;
                    [1.0, -1.0].map(|side| {
                        let facing = if half.x > half.y {
                            facing
                        } else {
                            -facing * side
                        };
                        (
                            self.centre + long * along + long.perp() * out * side,
                            facing,
                        )
                    })
                };
                let is_whole =
                    |pair: &[(Vec2, Vec2); 2]| pair.iter().all(|it| self.fits(kind, it.0, it.1));
                (0..12).map(pair).filter(is_whole).flatten().collect()
            }
            "corner" => {
                let corners = rectangle(low + 30.0, high - 30.0).into_iter();
                let corners: Line = corners.filter(|&it| self.clearance(it) > 9.0).collect();
                // Half a set of pillars would look like a mistake.
                return corners.len() < 4
                    || corners.into_iter().all(|it| self.put(kind, it, Vec2::Y));
            }
            "edge" => {
                let line = divided(&closed(&inset(&self.outline, 22.0)), 42.0);
                line.into_iter().map(|it| (it, Vec2::Y)).collect()
            }
            "ring" => {
                let around = (0..count).map(|at| heading((at as f32 + 0.5) * TAU / count as f32));
                around
                    .map(|it| (self.centre + it * (inner * 0.72).max(24.0), -it))
                    .collect()
            }
            _ => {
                let mut points = self.points();
                dice.shuffle(&mut points);
                if how == "heap" {
                    let corner = self
                        .along_walls(kind, dice)
                        .first()
                        .map_or(self.centre, |it| it.0);
                    points = nearest_to(points, corner).collect();
                }
                let sizes = if how == "heap" { 0.85..1.0 } else { 0.75..1.15 };
                let spot = |at: Vec2| match half.x > half.y {
                    true => (at, long.perp()),
                    false => (
                        at + any_heading(dice) * 2.0,
                        any_heading(dice) * dice.within(sizes.clone()),
                    ),
                };
                points.into_iter().take(60).map(spot).collect()
            }
        };
        spots
            .into_iter()
            .filter(|it| self.put(kind, it.0, it.1 * scale))
            .take(count)
            .count()
            > 0
    }

    /// Adds water, a pit, or a chasm with a bridge.
    fn hollow(&mut self, kind: &str, dice: &mut Dice) -> bool {
        if kind == "flood" || kind == "mud" {
            let kind = if kind == "mud" { kind } else { "pool" };
            self.figures.push(Figure::new(kind, [self.outline.clone()]));
            return true;
        }
        let inner = depth(&self.outline, self.centre);
        let at = self.free_point(self.centre, inner * if kind == "pit" { 0.42 } else { 0.62 });
        let radius = self
            .clearance(at)
            .min(inner * if kind == "pit" { 0.42 } else { 0.66 })
            .max(12.0);
        let mut shape = blob(at, radius * 1.1, 7.0, dice);
        if kind == "chasm" {
            let reach = |way: Vec2| {
                (1..20)
                    .take_while(|&it| self.clearance(at + way * it as f32 * 6.0) > 0.0)
                    .count() as f32
                    * 6.0
            };
            let ways = (0..8).map(|it| heading(it as f32 * TAU / 16.0));
            // It lies across the way through the room.
            let through = match self.doors[..] {
                [first, .., last] => (last - first).normalize_or(self.axis),
                _ => self.axis,
            };
            let cost = |&it: &Vec2| 50.0 * it.dot(through).abs() - reach(it).min(reach(-it));
            let along = least(ways, cost).unwrap_or(Vec2::X);
            let line = divided(
                &[
                    at - along * (reach(-along) + 4.0),
                    at + along * (reach(along) + 5.0),
                ],
                8.0,
            );
            let swell = |it: usize| heading(it as f32 / (line.len() - 1) as f32 * TAU / 2.0).y;
            shape = ribbon(&line, |it| 1.0 + swell(it) * dice.within(10.0..17.0));
            self.take("planks", at, along.perp());
            self.figures.push(Figure::new(
                "planks",
                [vec![at, at + along.perp() * SQUARE]],
            ));
        }
        self.take_area(&shape);
        self.figures.push(Figure::new(kind, [shape]));
        true
    }
}

/// Clears a room and furnishes it by `recipe`, whose first order is what its words speak of most.
pub fn furnish(plan: &mut SitePlan, number: u32, recipe: &str, dice: &mut Dice) {
    // A gap left for a secret door would give it away, so the whole room is tried again.
    for _ in 0..6 {
        arrange(plan, number, recipe, dice);
        let secret = plan.ways.iter().filter(|it| it.barrier == Barrier::Secret);
        let doors: Line = secret
            .flat_map(|it| lines_of(&it.figures, &["mouth"]))
            .map(mean)
            .collect();
        let bulky = lines_of(&plan.rooms[number as usize - 1].figures, &BULKY);
        if bulky
            .iter()
            .all(|it| doors.iter().all(|door| door.distance(it[0]) > 26.0))
        {
            return;
        }
    }
}

fn arrange(plan: &mut SitePlan, number: u32, recipe: &str, dice: &mut Dice) {
    let figures = &mut plan.rooms[number as usize - 1].figures;
    figures.retain(|it| FLOORS.contains(&it.kind()) || FABRIC.contains(&it.kind()));
    let mut space = Space::of(plan, number);
    let is_grand = area(&space.outline) > GRAND * SQUARE * SQUARE;
    let is_paved = !lines_of(
        &plan.rooms[number as usize - 1].figures,
        &["floor", "vault"],
    )
    .is_empty();
    let clutter = match (space.is_rough, is_grand) {
        (true, true) => "wall:rock*2 about:crack*2 about:grit*9",
        (true, false) => "wall:rock about:grit*5",
        (false, true) if is_paved && !recipe.contains("pillar") => {
            "corner:pillar*4 about:crack*3 about:grit*4"
        }
        (false, _) if is_paved => "about:crack about:grit*2",
        (false, true) => "wall:barrel*2 wall:crate about:grit*4",
        (false, _) => "about:grit*2",
    };
    let orders = recipe
        .split(' ')
        .filter(|it| it.contains(':') || HOLLOWS.contains(it));
    for (rank, order) in orders.chain(clutter.split(' ')).enumerate() {
        // The number goes first in a cramped room, and otherwise after its chief feature.
        let is_late = order.starts_with("mid") && area(&space.outline) > 16.0 * SQUARE * SQUARE
            || !order.contains(':');
        let has_number = space.figures.iter().any(|it| it.kind() == "number");
        if !has_number && (rank > 0 || !is_late) {
            let at = space.free_point(space.centre, 12.0);
            space.taken.push((at, 11.0));
            space.figures.push(Figure::new("number", [vec![at]]));
        }
        let is_chief =
            is_grand && rank == 0 && (order.starts_with("mid") || order.starts_with("head"));
        let is_placed =
            is_chief && space.follow(order, 1.6, dice) || space.follow(order, 1.0, dice);
        if !is_placed {
            let what = order.split_once(':').map_or("", |it| it.1);
            let how = if order.starts_with("rows") {
                "wall"
            } else {
                "about"
            };
            // What the room's words speak of is drawn small sooner than not at all.
            let order = format!("{how}:{what}");
            if !space.follow(&order, 1.0, dice) {
                space.follow(&order, 0.65, dice);
            }
        }
    }
    let figures = &mut plan.rooms[number as usize - 1].figures;
    for same in space.figures.chunk_by(|a, b| a.kind() == b.kind()) {
        figures.push(Figure::new(
            same[0].kind(),
            same.iter().flat_map(|it| it.lines().to_vec()),
        ));
    }
}
