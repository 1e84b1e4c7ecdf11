//! Journeys: the way to anywhere on the map, and the log of each day on it.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::days::{Destination, Weather};
use crate::edit::EditError;
use crate::lore::Lore;
use crate::model::*;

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

/// Every city and lair, the nearest to the party first.
pub fn distances(_world: &World) -> Vec<Distance> {
    Vec::new()
}

/// The log that making this journey would give. The world is not changed.
pub fn preview(world: &World, lore: &Lore, order: &JourneyOrder) -> Result<Log, EditError> {
    make(&mut world.clone(), lore, order).map(|made| made.0)
}

/// Moves the party and the clock. Returns the log, and the id of the note that keeps it.
pub(crate) fn make(
    world: &mut World,
    _lore: &Lore,
    order: &JourneyOrder,
) -> Result<(Log, Option<String>), EditError> {
    let position = world.locate(&order.to)?;
    world.place_party(&position);
    Ok((Log::default(), None))
}
