//! Journeys: the way to anywhere on the map, and the log of each day on it.

mod encounters;
pub(crate) mod landmarks;
mod march;
mod notes;
mod sights;
mod surroundings;
mod teller;
mod way;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use self::landmarks::Landmarks;
use self::march::{March, closure};
use self::surroundings::Surroundings;
use self::teller::Teller;
pub use self::way::distances;
use self::way::{Step, fair_days};
use crate::Audience;
use crate::atlas::point_at;
use crate::days::{self, Destination, Position, Weather};
use crate::edit::EditError;
use crate::geography::Grid;
use crate::lore::Lore;
use crate::model::*;

/// One log has at most this many days. The party stops there, and can go on with another.
const MAX_DAYS: u32 = 120;

/// Where the party is to go, and how.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(export, export_to = "world/")]
pub struct JourneyOrder {
    pub to: Destination,
    /// The party stops after this many days, wherever it is.
    pub days: Option<u32>,
    /// Takes a closed road, slowly, where that is the shortest way.
    pub closed_roads: bool,
    /// Each number gives other sights and encounters, on the same way and in the same weather.
    pub variant: u32,
}

impl JourneyOrder {
    pub fn to(to: Destination) -> Self {
        Self {
            to,
            days: None,
            closed_roads: false,
            variant: 0,
        }
    }
}

/// How far a city or a lair is from the party, in fair weather.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Distance {
    pub record: RecordId,
    pub km: u32,
    pub days: u32,
}

/// A journey, day by day.
#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
#[ts(export, export_to = "world/")]
pub struct Log {
    /// "Skarvik → Tanene".
    pub title: String,
    /// "5 days · 120 km · until 19 Skarmun 412".
    pub summary: String,
    /// For the game master: what the weather costs, and why the way is not shorter.
    pub notes: Vec<String>,
    pub km: u32,
    /// False if the party stops short of where it was going.
    pub arrives: bool,
    /// Whether a closed road would be a shorter way.
    pub has_closed_shortcut: bool,
    /// The whole way, in the units of the map's drawing.
    pub line: Vec<[f32; 2]>,
    /// Empty if the party is there already.
    pub days: Vec<Day>,
}

/// Players may hear `aloud`, then the encounter's `aloud`, then `evening`. These name only what
/// they know, and the place that they are going to.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export_to = "world/")]
pub struct Day {
    /// "Day 2 · 15 Skarmun 412".
    pub heading: String,
    /// The land, the weather and the distance: "Forest · Rain, 12 °C · 24 km".
    pub conditions: String,
    pub weather: Weather,
    pub km: u32,
    /// Whether most of it is spent on the water.
    #[serde(skip)]
    pub is_afloat: bool,
    /// Where the day ends, in the units of the map's drawing.
    pub camp: [f32; 2],
    pub aloud: String,
    pub encounter: Option<RoadEncounter>,
    pub evening: String,
    /// For the game master alone.
    pub notes: Vec<String>,
}

/// A situation with something to decide. All but `aloud` is for the game master alone.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export_to = "world/")]
pub struct RoadEncounter {
    pub title: String,
    pub aloud: String,
    /// What is really going on.
    pub truth: String,
    /// What the party might do, each with what comes of it.
    pub choices: Vec<String>,
    /// What the game master needs of the records in it: a monster's weakness, a person's want.
    pub facts: Vec<String>,
    pub monster: Option<MonsterId>,
    pub npc: Option<NpcId>,
}

/// The log that making this journey would give. The world is not changed.
pub fn preview(world: &World, lore: &Lore, order: &JourneyOrder) -> Result<Log, EditError> {
    walk(&mut world.clone(), &lore.for_world(world), order)
}

/// Moves the party and the clock. Returns the id of the note that keeps the log.
pub(crate) fn make(
    world: &mut World,
    lore: &Lore,
    order: &JourneyOrder,
) -> Result<Option<String>, EditError> {
    let turn = world.turn();
    let log = walk(world, lore, order)?;
    if log.days.is_empty() {
        return Ok(None);
    }
    let row = world.notes.add(notes::note(world, &log, turn));
    Ok(Some(world.notes[row].id.to_string()))
}

/// The way that `order` takes, and the shorter one that a closed road would give, if there is one.
fn ways(
    world: &World,
    map: &Map,
    [from, to]: [&Position; 2],
    order: &JourneyOrder,
) -> (Vec<Step>, Option<Vec<Step>>) {
    let open = way::find(world, map, from, to);
    let closed = (0..world.routes.len()).filter(|&row| world.routes[row].closed_by.is_some());
    let mut reopened = world.clone();
    closed.for_each(|row| reopened.routes[row].closed_by = None);
    if reopened.routes.is(&world.routes) {
        return (open, None);
    }
    let shortest = Some(way::find(&reopened, map, from, to)).filter(|steps| {
        fair_days(steps) < fair_days(&open) && steps.iter().any(|it| closure(world, it).is_some())
    });
    match &shortest {
        Some(steps) if order.closed_roads => (steps.clone(), shortest),
        _ => (open, shortest),
    }
}

fn walk(world: &mut World, lore: &Lore, order: &JourneyOrder) -> Result<Log, EditError> {
    let to = world.locate(&order.to)?;
    let (Some(map), Some(from)) = (world.map.clone(), world.party_position()) else {
        return Err(EditError::Refused(
            "the party is not on the map yet. Put it somewhere first.",
        ));
    };
    let (grid, landmarks) = (Grid::of(&map), Landmarks::of(&map));
    let drawn = |point: rng::Vec2| point_at(&map, (point / grid.size()).into());
    let (steps, shortcut) = ways(world, &map, [&from, &to], order);
    let points = [from.point].into_iter().chain(steps.iter().map(|it| it.to));
    let mut log = Log {
        notes: notes::on_closures(world, &steps, shortcut.as_deref()),
        arrives: steps.is_empty(),
        has_closed_shortcut: shortcut.is_some(),
        line: points.map(drawn).collect(),
        ..Log::default()
    };

    // Whatever is read aloud is taken from the players' view, so it can hold no secret.
    let mut seen = world.view(Audience::Players);
    let origin = seen.world.name_of(&from);
    let parts = lore.with_own_parts(&teller::PARTS);
    let mut teller = Teller::new(world, lore, &parts, order.variant);
    let mut march = March::new(&steps, from.clone());
    let (mut km, mut here) = (0.0, from);
    for number in 1..=order.days.unwrap_or(MAX_DAYS).min(MAX_DAYS) {
        let Some(mut stretch) = march.day(world, grid) else {
            break;
        };
        log.arrives = stretch.ahead.is_empty();
        if log.arrives {
            stretch.to = to.clone();
        }
        here = stretch.to.clone();
        world.arrive(&here);
        if log.arrives {
            seen = world.view(Audience::Players);
        }
        seen.world.almanac.day = world.almanac.day;
        // The days' rounded distances add up to the whole.
        km += stretch.km;
        let today = km.round() as u32 - log.km;
        log.km += today;

        let around = Surroundings::new(world, &seen.world, &map, &landmarks, &stretch, &log.days);
        let date = world.date_of_day(world.day().into());
        let mut day = Day {
            heading: world.say("day_heading", &[&number.to_string(), &date]),
            conditions: around.conditions(today),
            weather: stretch.weather,
            km: today,
            is_afloat: around.is_afloat,
            camp: drawn(here.point),
            aloud: sights::daytime(&around, &mut teller),
            encounter: encounters::encounter(&around, &mut teller),
            evening: sights::evening(&around, &mut teller),
            notes: notes::on_day(&around, &mut teller),
        };
        let events = world.events.len();
        days::wait(world, lore, 1)?;
        if world.almanac.day == 0 {
            day.notes.push(notes::on_turn(world, events));
            seen = world.view(Audience::Players);
        }
        log.days.push(day);
    }
    teller.finish(world);
    log.title = format!("{origin} → {}", seen.world.name_of(&here));
    notes::sum_up(&mut log, world, &steps, march.ahead());
    Ok(log)
}
