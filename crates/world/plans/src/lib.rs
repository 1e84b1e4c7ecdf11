//! WorldForge's places with an inside: the rooms of lairs, and the streets of cities.
//!
//! Nothing here changes a world. [`sheet`] reads one, and [`change`] returns the edit to apply.

mod change;
mod content;
mod draw;
mod geometry;
mod key;
mod lair;
mod land;
mod tabletop;
mod town;

use serde::Deserialize;
use ts_rs::TS;
use world::model::{Collection, SitePlan};
use world::{Audience, Lore, RecordId, Refusal, View, World};

pub use self::change::{PartText, PlanChange, change};
use self::content::WORDS;
pub use self::draw::sketch;
pub use self::key::{KeyedPart, KeyedRoom, KeyedWay, PlanSheet};
pub use self::lair::{rooms_before, way_to_den, way_to_earth};
pub use self::tabletop::Tabletop;

/// Whom a plan is drawn for, and how. The default is the game master's copy, in colour.
#[derive(Clone, Copy, Debug, Default, Deserialize, TS)]
#[serde(default)]
#[ts(export, export_to = "plans/")]
pub struct PlanOptions {
    pub for_players: bool,
    /// Players get every room that they could walk into, as if each had been revealed.
    pub all_rooms: bool,
    pub black_and_white: bool,
    /// The map and its marks alone, with no title, frame, legend or index, for a page that has its own.
    pub without_frame: bool,
}

/// The plan of a lair or a city. It is the one that the world keeps, brought up to date with who
/// lives there and which places stand there, or else a fresh one from the seed.
pub fn plan(world: &World, lore: &Lore, record: &RecordId) -> Result<SitePlan, Refusal> {
    let row = row_of(world, record)?;
    let Some(mut plan) = world.plan(record.list, &record.id).cloned() else {
        return Ok(match record.list {
            Collection::Cities => town::generate(world, row, 0),
            _ => lair::generate(world, lore, row, None, 0),
        });
    };
    match record.list {
        Collection::Cities => town::key_places(world, row, &mut plan),
        _ => lair::follow_tenant(world, lore, row, &mut plan),
    }
    Ok(plan)
}

/// The drawing and the key of a record's [`plan`].
pub fn sheet(
    world: &World,
    lore: &Lore,
    record: &RecordId,
    options: PlanOptions,
) -> Result<PlanSheet, Refusal> {
    let (view, plan) = seen(world, lore, record, options)?;
    let mut sheet = key::sheet(&view, lore, &plan);
    sheet.is_kept = world.plan(record.list, &record.id).is_some();
    sheet.svg = draw::page(&view, &plan, &sheet, options);
    Ok(sheet)
}

/// A record's [`plan`] for a virtual tabletop.
pub fn tabletop(
    world: &World,
    lore: &Lore,
    record: &RecordId,
    options: PlanOptions,
) -> Result<Tabletop, Refusal> {
    let (view, plan) = seen(world, lore, record, options)?;
    Ok(Tabletop::of(&view, &plan, options.black_and_white))
}

fn row_of(world: &World, record: &RecordId) -> Result<usize, Refusal> {
    let row = world.row_of(record.list, &record.id);
    let row = row.ok_or_else(|| WORDS.refusal("no_record", &[&record.id]))?;
    let is_kept = world.plan(record.list, &record.id).is_some();
    match record.list {
        Collection::Cities => Ok(row),
        Collection::Places if is_kept || world.places[row].is_lair() => Ok(row),
        _ => Err(WORDS.refusal("no_inside", &[world.record(record.list, row).label()])),
    }
}

/// The world and the plan as one audience may read them. The players' plan is taken from their
/// view, so nothing that is drawn or written from it can hold a secret.
fn seen(
    world: &World,
    lore: &Lore,
    record: &RecordId,
    options: PlanOptions,
) -> Result<(View, SitePlan), Refusal> {
    let mut plan = plan(world, lore, record)?;
    if !options.for_players {
        return Ok((world.view(Audience::GameMaster), plan));
    }
    if options.all_rooms {
        for number in lair::reach(&plan, |_, way| lair::is_known(way)) {
            plan.rooms[number as usize - 1].revealed = true;
        }
    }
    let (mut world, row) = (world.clone(), row_of(world, record)?);
    world.keep_plan(plan);
    // Players can stand at the door of a lair whose name they have not learnt.
    if record.list == Collection::Places && !world.is_known(record.list, row) {
        world.places[row].marks.revealed = Some(true);
        world.places[row].marks.hidden_fields = ["nome", "descricao"].map(String::from).into();
    }
    let view = world.view(Audience::Players);
    let plan = view.world().plan(record.list, &record.id).cloned();
    let hidden = || WORDS.refusal("hidden", &[world.record(record.list, row).label()]);
    Ok((view, plan.ok_or_else(hidden)?))
}
