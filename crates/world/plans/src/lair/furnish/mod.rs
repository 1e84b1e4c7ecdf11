//! The free floor of a room: what is clear of its doors, its stairs, its number and its furniture.

mod recipes;
pub mod stations;

use std::f32::consts::TAU;

use rng::Vec2;
use rng::maths::heading;
use world::model::{Barrier, Figure, SitePlan};

pub use self::recipes::furnish;
use super::{FLOORS, SQUARE, lines_of};
use crate::geometry::*;

/// Half the width and depth of a symbol, in units.
fn half_size(kind: &str) -> Vec2 {
    match kind {
        "table" | "altar" | "desk" => xy(18.0, 10.0),
        "bench" | "shelf" | "rack" => xy(18.0, 5.0),
        "hearth" => xy(17.0, 8.0),
        "tomb" | "bed" | "cannon" | "cart" | "slab" => xy(9.0, 16.0),
        "boat" | "planks" => xy(11.0, 24.0),
        "circle" | "rug" | "wheel" | "barricade" => xy(23.0, 23.0),
        "well" | "winch" | "cage" | "bell" | "nest" | "round" | "web" | "tree" => xy(13.0, 13.0),
        _ => xy(8.0, 8.0),
    }
}

/// A room's floor, and the discs on it that are taken. It knows nothing of secret doors, so the
/// furniture cannot give one away.
pub struct Space {
    outline: Line,
    centre: Vec2,
    /// From its first door to the wall opposite.
    axis: Vec2,
    is_rough: bool,
    doors: Line,
    /// Its number and its marks, which nothing may touch even where there is no room.
    labels: Line,
    taken: Vec<(Vec2, f32)>,
    figures: Vec<Figure>,
}

impl Space {
    /// The room as it is furnished now.
    pub fn of(plan: &SitePlan, number: u32) -> Self {
        let room = &plan.rooms[number as usize - 1];
        let outline = lines_of(&room.figures, &FLOORS)
            .first()
            .map(|it| it.to_vec());
        let outline = clockwise(outline.unwrap_or_default());
        let mut space = Self {
            centre: middle(&outline),
            outline,
            axis: Vec2::Y,
            is_rough: !lines_of(&room.figures, &["cave"]).is_empty(),
            doors: Vec::new(),
            labels: Vec::new(),
            taken: Vec::new(),
            figures: Vec::new(),
        };
        let ways = plan.ways.iter().filter(|it| it.barrier != Barrier::Secret);
        for way in ways.filter(|it| it.from == number || it.to == number) {
            let mouths = lines_of(&way.figures, &["mouth"]);
            if let Some(mouth) = least(mouths, |it| -depth(&space.outline, mean(it))) {
                let reach = mouth[0].distance(mouth[mouth.len() - 1]) / 2.0;
                space
                    .taken
                    .push((mean(mouth), reach + if space.is_rough { 16.0 } else { 9.0 }));
                space.doors.push(mean(mouth));
            }
            for figure in if way.from == number {
                &way.near
            } else {
                &way.far
            } {
                space
                    .taken
                    .extend(figure.lines().iter().map(|it| (it[0], 25.0)));
            }
            for line in lines_of(&way.figures, &["rails", "stream"]) {
                let points = divided(line, 10.0)
                    .into_iter()
                    .filter(|&it| contains(&space.outline, it));
                space.taken.extend(points.map(|it| (it, 7.0)));
            }
        }
        let ahead = space.centre
            - space
                .doors
                .first()
                .copied()
                .unwrap_or(space.centre + Vec2::Y);
        let walls = [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].map(|it| it.rotate(space.square_to()));
        space.axis = least(walls, |it| -it.dot(ahead)).unwrap_or(Vec2::Y);
        let marks = room.parts.iter().flat_map(|it| &it.figures);
        for figure in room
            .figures
            .iter()
            .chain(marks)
            .filter(|it| it.kind() != "caption")
        {
            for line in figure.lines() {
                space
                    .labels
                    .extend(matches!(figure.kind(), "number" | "trap").then_some(line[0]));
                match line[..] {
                    [at] => space.taken.push((at, 12.0)),
                    [at, ahead] if figure.kind() != "window" => {
                        space.take(figure.kind(), at, (ahead - at) / SQUARE)
                    }
                    _ if matches!(figure.kind(), "pit" | "chasm" | "spring" | "pool") => {
                        space.take_area(line)
                    }
                    _ => {}
                }
            }
        }
        space
    }

    /// The direction that furniture is squared to: the grid's, unless it is a hewn room at an angle.
    fn square_to(&self) -> Vec2 {
        let leaning = |&axis: &Vec2| {
            let along = edges(&self.outline).map(|(a, b)| (b - a).rotate(axis).abs());
            along.map(|it| it.min_element()).sum::<f32>()
        };
        let axes = [Vec2::X, heading(TAU / 8.0)];
        least(
            axes.into_iter().take(1 + usize::from(self.is_rough)),
            leaning,
        )
        .unwrap_or(Vec2::X)
    }

    fn take(&mut self, kind: &str, at: Vec2, facing: Vec2) {
        let half = half_size(kind);
        let long = if half.x > half.y {
            facing.perp()
        } else {
            facing
        };
        let reach = half.max_element() - half.min_element();
        let discs = [-1.0, 0.0, 1.0]
            .map(|it| (at + long * reach * it, half.min_element() * facing.length()));
        self.taken.extend(discs);
    }

    fn take_area(&mut self, area: &[Vec2]) {
        let centre = mean(area);
        let points = divided(&closed(area), 10.0).into_iter();
        self.taken
            .extend(points.flat_map(|it| [(it, 3.0), (it.midpoint(centre), 5.0)]));
        self.taken.push((centre, depth(area, centre).max(0.0)));
    }

    /// How far `point` is from the walls and from all that is taken.
    fn clearance(&self, point: Vec2) -> f32 {
        let gaps = self.taken.iter().map(|it| it.0.distance(point) - it.1);
        gaps.fold(depth(&self.outline, point), f32::min)
    }

    /// Whether a symbol can stand there. The length of `facing` is its scale.
    fn fits(&self, kind: &str, at: Vec2, facing: Vec2) -> bool {
        let (half, ahead) = (
            half_size(kind) * facing.length(),
            facing.normalize_or(Vec2::Y),
        );
        let is_clear = |&(centre, radius): &(Vec2, f32)| {
            let apart = xy(ahead.perp_dot(centre - at), ahead.dot(centre - at)).abs();
            (apart - half).max(Vec2::ZERO).length() >= radius + 1.0
        };
        let corners = turned_box(at, ahead.perp(), half - 1.0);
        self.taken.iter().all(is_clear) && corners.iter().all(|&it| contains(&self.outline, it))
    }

    /// Places a symbol if it fits.
    fn put(&mut self, kind: &str, at: Vec2, facing: Vec2) -> bool {
        let fits = self.fits(kind, at, facing);
        if fits {
            self.take(kind, at, facing);
            self.figures
                .push(Figure::new(kind, [vec![at, at + facing * SQUARE]]));
        }
        fits
    }

    /// Points all over the floor, half a square apart.
    fn points(&self) -> Line {
        let (low, high) = bounds(&self.outline);
        let (low, steps) = (
            (low / 10.0).ceil(),
            ((high - low) / 10.0).min(Vec2::splat(60.0)),
        );
        let row = |y: u32| (0..steps.x as u32).map(move |x| (low + xy(x as f32, y as f32)) * 10.0);
        (0..steps.y as u32)
            .flat_map(row)
            .filter(|&it| contains(&self.outline, it))
            .collect()
    }

    /// The point nearest to `near` that has `room` about it, or failing that the most room.
    fn free_point(&self, near: Vec2, room: f32) -> Vec2 {
        let crowding = |at: Vec2| {
            self.labels
                .iter()
                .map(|it| (22.0 - it.distance(at)).max(0.0))
                .sum::<f32>()
        };
        // The marks of doors lie on the walls, and those of secret ones could be anywhere there.
        let room_at =
            |it: Vec2| self.clearance(it).min(room) + 2.0 * depth(&self.outline, it).min(20.0);
        let cost = |&it: &Vec2| it.distance(near) - 20.0 * room_at(it) + 400.0 * crowding(it);
        least(self.points(), cost).unwrap_or(self.centre)
    }

    /// A mark for the game master's map: a trap's lies just inside a door.
    pub fn mark(&self, kind: &str) -> Figure {
        let door = self.doors.last().filter(|_| kind == "trap");
        let at = self.free_point(door.copied().unwrap_or(self.centre), 9.0);
        Figure::new(kind, [vec![at, at + Vec2::Y * SQUARE]])
    }
}
