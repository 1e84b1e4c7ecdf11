//! Chooses which ways are secret and which are locked, so that no key lies behind a lock, and
//! the monster can come and go.

use rng::Dice;
use world::model::{Barrier, Figure, SitePlan, Way};

use super::{SQUARE, den, lines_of, reach, way_to_den};
use crate::geometry::*;

#[derive(Default)]
pub struct Locks {
    /// The index of the way that a key opens.
    pub keyed: Option<usize>,
    pub puzzled: Option<usize>,
    pub open_rooms: Vec<u32>,
    /// Those of them that come before the den, so that what is found there is not found too late.
    pub early_rooms: Vec<u32>,
}

/// The rooms that can be reached from the front door with nothing opened or found.
fn open_rooms(plan: &SitePlan) -> Vec<u32> {
    reach(plan, is_open)
}

/// Those of the [`open_rooms`] that can be walked to without going into the room `last`.
pub fn rooms_before(plan: &SitePlan, last: u32) -> Vec<u32> {
    reach(plan, |index, way| {
        is_walked(index, way) && ![way.from, way.to].contains(&last)
    })
}

fn is_open(index: usize, way: &Way) -> bool {
    way.barrier == Barrier::None && (index == 0 || way.from != 0)
}

/// Whether anyone could use it, a beast or a child too: it is open, and is no hole or hoist.
pub fn is_walked(index: usize, way: &Way) -> bool {
    let mut ends = way.near.iter().chain(&way.far);
    is_open(index, way) && !ends.any(|it| matches!(it.kind(), "hole" | "winch"))
}

fn can_walk_to_den(plan: &SitePlan) -> bool {
    reach(plan, is_walked).contains(&(den(plan) as u32 + 1))
}

/// Whether it is a plain way between two rooms, no wider than a door can be.
fn can_be_shut(way: &Way) -> bool {
    let mouths = lines_of(&way.figures, &["mouth"]);
    let is_narrow = |mouth: &&[rng::Vec2]| mouth[0].distance(mouth[1]) < 2.4 * SQUARE;
    way.from != 0
        && way.barrier == Barrier::None
        && !mouths.is_empty()
        && mouths.iter().all(is_narrow)
}

/// Whether it is a building's double doors, which no one would hide.
fn is_grand(way: &Way) -> bool {
    let is_wide = |door: &&[rng::Vec2]| door[0].distance(door[1]) > 1.6 * SQUARE;
    lines_of(&way.figures, &["door"]).iter().any(is_wide)
}

/// Hangs `kind` in the first `count` mouths of a way, in place of any door that it had.
fn shut(way: &mut Way, kind: &str, count: usize) {
    let mouths = lines_of(&way.figures, &["mouth"]).into_iter().take(count);
    let door = Figure::new(kind, mouths.map(<[_]>::to_vec));
    way.figures.retain(|it| it.kind() != "door");
    way.figures.push(door);
}

pub fn add(plan: &mut SitePlan, dice: &mut Dice) -> Locks {
    let mut order: Vec<usize> = (0..plan.ways.len()).collect();
    dice.shuffle(&mut order);
    let rooms = open_rooms(plan).len();
    let inner = plan
        .ways
        .iter()
        .filter(|it| it.from != 0 && it.barrier == Barrier::None);
    // A short cut is hidden only if that leaves a loop, or if there is no other secret.
    if inner.count() > rooms || rooms == plan.rooms.len() {
        for &index in &order {
            let way = &plan.ways[index];
            if can_be_shut(way)
                && !is_grand(way)
                && lines_of(&way.figures, &["rails", "stream"]).is_empty()
            {
                plan.ways[index].barrier = Barrier::Secret;
                if open_rooms(plan).len() == rooms && can_walk_to_den(plan) {
                    break;
                }
                plan.ways[index].barrier = Barrier::None;
            }
        }
    }
    for way in plan
        .ways
        .iter_mut()
        .filter(|it| it.barrier == Barrier::Secret)
    {
        shut(way, "door", 2);
    }

    let mut locked: Vec<usize> = Vec::new();
    for _ in 0..1 + u32::from(dice.chance(0.6)) {
        let (before, usual_way) = (open_rooms(plan).len(), way_to_den(plan).len());
        let mut fits = Vec::new();
        for &index in &order {
            if !can_be_shut(&plan.ways[index]) {
                continue;
            }
            plan.ways[index].barrier = Barrier::Locked;
            let open = open_rooms(plan);
            let mut doors = locked.iter().chain([&index]).map(|&it| &plan.ways[it]);
            // The second is opened by a puzzle, which is too much work for a short cut.
            let is_worth_it = locked.is_empty() || open.len() < before;
            let is_fair = open.len() >= 4 && doors.all(|it| open.contains(&it.from));
            if is_worth_it && is_fair && can_walk_to_den(plan) {
                let is_short_cut = way_to_den(plan).len() > usual_way;
                // The key is best spent on a short cut, which leaves a dead end to the puzzle.
                let worth = f32::from(open.len() < before) + 2.0 * f32::from(is_short_cut);
                fits.push((index, worth));
            }
            plan.ways[index].barrier = Barrier::None;
        }
        if let Some((index, _)) = least(fits, |it| -it.1) {
            let way = &mut plan.ways[index];
            let is_rough = !lines_of(&way.figures, &["cave"]).is_empty();
            shut(
                way,
                if is_rough && locked.is_empty() {
                    "grate"
                } else {
                    "door"
                },
                1,
            );
            way.barrier = Barrier::Locked;
            locked.push(index);
        }
    }
    Locks {
        keyed: locked.first().copied(),
        puzzled: locked.get(1).copied(),
        open_rooms: open_rooms(plan),
        early_rooms: rooms_before(plan, den(plan) as u32 + 1),
    }
}
