//! Makes a lair's plan: its shape, its locks and secret doors, its furniture, and what is in it.

mod barriers;
mod furnish;
mod layout;
mod site;
mod stock;
mod tenant;
mod writer;

use rng::Vec2;
use world::model::{Barrier, Figure, Language, PlanKind, SitePlan, Way};
use world::{Lore, World};

use self::barriers::is_walked;
pub use self::barriers::rooms_before;
pub use self::furnish::stations;
use self::site::Site;
pub use self::stock::{level_of_occupants, purse, reroll_room};
pub use self::tenant::{den, follow_tenant, tenants};
use self::writer::with_writer;
use crate::content::say;
use crate::geometry::{area, least};

/// The side of a square of the grid, in units of the drawing.
pub const SQUARE: f32 = 20.0;
const CENTIMETRES_PER_UNIT: u32 = 8;
pub const MAX_LEVEL: u32 = 20;

/// `kind` overrules what the lair's name suggests.
pub fn generate(
    world: &World,
    lore: &Lore,
    row: usize,
    kind: Option<PlanKind>,
    rerolls: u32,
) -> SitePlan {
    let (place, site) = (&world.places[row], Site::of(world, row, kind));
    let dice = site::dice(world, row, rerolls);
    let mut plan = SitePlan {
        id: place.id.to_string(),
        rerolls,
        level: site::level(world, place),
        scale: CENTIMETRES_PER_UNIT,
        ..layout::lay_out(site.kind, &site.setting, &dice.stream("layout"))
    };
    let locks = barriers::add(&mut plan, &mut dice.stream("barriers"));
    with_writer(world, lore, row, &site, rerolls, &mut |writer| {
        stock::fill(&mut plan, &locks, writer);
    });
    follow_tenant(world, lore, row, &mut plan);
    plan
}

/// The numbers of the rooms that can be reached from outside by the ways that are `open`, nearest
/// first. `open` is given each way's index too.
pub fn reach(plan: &SitePlan, open: impl Fn(usize, &Way) -> bool) -> Vec<u32> {
    let (mut rooms, mut done) = (vec![0], 0);
    while let Some(&at) = rooms.get(done) {
        for (index, way) in plan.ways.iter().enumerate() {
            let next = if way.from == at { way.to } else { way.from };
            if [way.from, way.to].contains(&at) && !rooms.contains(&next) && open(index, way) {
                rooms.push(next);
            }
        }
        done += 1;
    }
    rooms.split_off(1)
}

/// The rooms on the shortest way from the front door to the room `number`, which is the last. It
/// passes no lock, secret door, hole or hoist.
fn way_to(plan: &SitePlan, number: u32) -> Vec<u32> {
    let nearest = reach(plan, is_walked);
    let before = |&room: &u32| {
        let is_beside = |&other: &u32| {
            let mut ways = (plan.ways.iter().enumerate()).filter(|it| is_walked(it.0, it.1));
            ways.any(|(_, it)| [[room, other], [other, room]].contains(&[it.from, it.to]))
        };
        let nearer = nearest.iter().copied();
        nearer.take_while(|&it| it != room).find(is_beside)
    };
    let mut rooms: Vec<u32> = std::iter::successors(Some(number), before).collect();
    rooms.reverse();
    rooms
}

/// The rooms from the front door to the one where the monster lives, which is the last.
pub fn way_to_den(plan: &SitePlan) -> Vec<u32> {
    way_to(plan, den(plan) as u32 + 1)
}

/// As [`way_to_den`], for a story that needs earth underfoot. If the den is upstairs, it leads to
/// the largest room that is not, of those that are at least the third from the door.
pub fn way_to_earth(plan: &SitePlan, language: Language) -> Vec<u32> {
    let upstairs = ["first", "second", "top", "upper"].map(|it| say(language, it, &[]));
    let is_low = |way: &Vec<u32>| {
        let room = way.last().and_then(|&it| plan.room(it));
        room.is_some_and(|it| !upstairs.contains(&it.floor))
    };
    let usual = way_to_den(plan);
    let rooms = reach(plan, is_walked);
    let ways = rooms.into_iter().map(|it| way_to(plan, it));
    let ways = ways.filter(|it| !is_low(&usual) && is_low(it) && it.len() >= 3);
    let smallness = |way: &Vec<u32>| {
        let room = &plan.rooms[way[way.len() - 1] as usize - 1];
        -area(&lines_of(&room.figures, &FLOORS).concat())
    };
    least(ways, smallness).unwrap_or(usual.clone())
}

/// Whether players would see the way if they stood beside it.
pub fn is_known(way: &Way) -> bool {
    way.barrier != Barrier::Secret || way.found
}

/// The lines of each of `figures` that is of one of `kinds`.
pub fn lines_of<'f>(figures: &'f [Figure], kinds: &[&str]) -> Vec<&'f [Vec2]> {
    let figures = figures.iter().filter(|it| kinds.contains(&it.kind()));
    figures.flat_map(Figure::lines).map(Vec::as_slice).collect()
}

/// The kinds of figure that are the floor of a room or a passage.
pub const FLOORS: [&str; 5] = ["floor", "deck", "yard", "vault", "cave"];

/// A room's slot, which its `template` ends in.
fn slot(room: &world::model::Room) -> &str {
    room.template.rsplit('.').next().unwrap_or("")
}
