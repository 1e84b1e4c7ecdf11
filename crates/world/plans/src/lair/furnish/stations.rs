//! Where the creature and the props of a finale stand in a room.

use rng::Vec2;
use world::model::{Figure, SitePlan, Way};

use super::{Space, half_size};
use crate::geometry::*;
use crate::lair::{SQUARE, lines_of};

/// The letters in the order in which they are placed: at the far wall, a step before it, beside
/// that, at a side wall, and by the way in.
pub const STATIONS: [&str; 5] = ["Y", "X", "Z", "W", "V"];
/// What is at the far wall keeps this far from every way out, so that it is cornered.
const FROM_EXITS: f32 = 3.0 * SQUARE;

/// How much floor a symbol takes, as a radius.
pub fn radius_of(symbol: &str) -> f32 {
    half_size(symbol).max_element()
}

/// A point for each of the [`STATIONS`] of the room `number`, as it is entered from the room `from`.
/// Only those that have a radius take up floor.
pub fn stations(plan: &SitePlan, [from, number]: [u32; 2], radii: [Option<f32>; 5]) -> [Vec2; 5] {
    let mut space = Space::of(plan, number);
    let figures = &plan.rooms[number as usize - 1].figures;
    let hollows = lines_of(figures, &["pool", "pit", "chasm", "spring"]);
    let is_sunk = |at: Vec2| hollows.iter().any(|it| contains(it, at));
    let (points, centre) = (space.points(), space.centre);
    let sunk = points.iter().filter(|&&at| is_sunk(at));
    space.taken.extend(sunk.map(|&at| (at, 7.0)));

    let ways = plan.ways.iter();
    let ways = ways.filter(|it| [it.from, it.to].contains(&number));
    let exits = Vec::from_iter(ways.filter_map(|it| Some((it, space.end_of(it, number)?))));
    let entry = exits
        .iter()
        .find(|(it, _)| [it.from, it.to].contains(&from));
    let entry = entry.map_or(centre - space.axis * SQUARE, |it| it.1);
    space.labels.extend(exits.iter().map(|it| it.1));
    let axis = (centre - entry).normalize_or(space.axis);
    let edge = |way: Vec2| {
        let steps = (1..30).map(|it| centre + way * 10.0 * it as f32);
        let inside = steps.take_while(|&it| contains(&space.outline, it));
        inside.last().unwrap_or(centre)
    };
    let (far, side) = (edge(axis), edge(-axis.perp()));

    // What stands `by` something else is on the same side of any chasm.
    let mut place = |rank: usize, near: Vec2, by: Vec2| {
        let radius = radii[rank].unwrap_or(0.0);
        let is_cut_off =
            |it: Vec2| !is_sunk(by) && (1..8).any(|step| is_sunk(by.lerp(it, step as f32 / 8.0)));
        let cost = |&it: &Vec2| {
            let is_on_label = (space.labels.iter()).any(|own| own.distance(it) < 11.0 + radius);
            let exposure = exits.iter().map(|exit| FROM_EXITS - exit.1.distance(it));
            let exposure = exposure.fold(0.0, f32::max) * f32::from(rank == 0);
            it.distance(near) - 20.0 * (space.clearance(it) - radius).min(1.0)
                + 4.0 * exposure
                + 400.0 * f32::from(is_on_label)
                + 120.0 * f32::from(is_cut_off(it))
        };
        let at = least(points.iter().copied(), cost).unwrap_or(centre);
        space.taken.extend(radii[rank].map(|it| (at, it + 5.0)));
        at
    };
    let back = place(0, far, far);
    let forward = (entry - back).normalize_or(-axis);
    let creature = place(1, back + forward * 1.5 * SQUARE, back);
    let beside = place(2, creature + forward.perp() * 1.5 * SQUARE, creature);
    let (side, door) = (place(3, side, side), place(4, entry, entry));
    [back, creature, beside, side, door]
}

impl Space {
    /// The doorway or the stair by which `way` leaves this room, whose number is `number`.
    fn end_of(&self, way: &Way, number: u32) -> Option<Vec2> {
        let own = if way.from == number {
            &way.near
        } else {
            &way.far
        };
        let mouths = lines_of(&way.figures, &["mouth"]).into_iter().map(mean);
        let stairs = own.iter().flat_map(Figure::lines).map(|it| it[0]);
        least(mouths.chain(stairs), |&it| -depth(&self.outline, it))
    }
}

#[cfg(test)]
mod tests {
    use rng::Vec2;
    use world::model::Room;

    use super::*;

    /// A bare room of 8 by 6 squares, with a doorway in the middle of its west and east walls.
    fn passage_room() -> SitePlan {
        let doorway = |from, to, x| Way {
            from,
            to,
            figures: vec![Figure::new("mouth", [vec![xy(x, 50.0), xy(x, 70.0)]])],
            ..Way::default()
        };
        let floor = Figure::new("floor", [rectangle(Vec2::ZERO, xy(160.0, 120.0))]);
        let room = Room {
            figures: vec![floor],
            ..Room::default()
        };
        SitePlan {
            rooms: vec![room, Room::default()],
            ways: vec![doorway(2, 1, 160.0), doorway(0, 1, 0.0)],
            ..SitePlan::default()
        }
    }

    #[test]
    fn props_keep_clear_of_each_other_and_of_the_walls() {
        let radii = [23.0, 22.0, 13.0, 8.0, 8.0];
        let points = stations(&passage_room(), [0, 1], radii.map(Some));
        for (rank, (at, radius)) in points.into_iter().zip(radii).enumerate() {
            let from_walls = at.min(xy(160.0, 120.0) - at).min_element();
            assert!(from_walls >= radius, "{rank} is in a wall: {points:?}");
            for other in 0..rank {
                let gap = at.distance(points[other]) - radius - radii[other];
                assert!(gap >= 0.0, "{rank} is on {other}: {points:?}");
            }
        }
    }

    #[test]
    fn what_is_cornered_is_far_from_the_way_in_and_not_by_the_back_door() {
        for (from, way_in, back_door) in [(0, 0.0, 160.0), (2, 160.0, 0.0)] {
            let [back, creature, .., by_door] =
                stations(&passage_room(), [from, 1], [Some(8.0); 5]);
            let gap = |at: Vec2, x: f32| at.distance(xy(x, 60.0));
            assert!(gap(back, back_door) >= 2.5 * SQUARE, "{back}");
            assert!(gap(back, way_in) > gap(creature, way_in), "{creature}");
            assert!(gap(by_door, way_in) <= 2.0 * SQUARE, "{by_door}");
        }
    }
}
