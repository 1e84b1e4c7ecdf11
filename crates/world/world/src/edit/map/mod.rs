//! The game master's changes to the map: brush strokes, names and pins.

mod borders;
mod strokes;

use std::sync::Arc;

use rng::Vec2;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use self::strokes::{Brush, MAX_BRUSH_CELLS, Stroke};
use super::EditError;
use super::records::find;
pub use crate::geography::features::{Feature, FeatureId};
use crate::geography::{Grid, regions};
use crate::limits::at_most;
use crate::lore::Lore;
use crate::model::*;
use crate::{atlas, text};

const MAX_NAME_LETTERS: u64 = 80;

/// Points are in fractions of the map's width and height, from its top left corner.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[ts(export, export_to = "world/")]
pub enum MapChange {
    /// Rivers, regions, routes and borders follow.
    Stroke(Stroke),
    /// Texts that mention the old name follow. An empty name takes the name off.
    Name { feature: FeatureId, name: String },
    /// Pins a record, or with no point takes its pin off. A city or a lair is moved there instead.
    Pin {
        record: RecordId,
        at: Option<[f32; 2]>,
    },
    /// Lets the players who know a record see its pin, or takes that back.
    RevealPin { record: RecordId, revealed: bool },
}

/// Something that a stroke did, or would not do, which the game master should be told.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export, export_to = "world/")]
pub struct Remark {
    pub kind: RemarkKind,
    pub name: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export_to = "world/")]
pub enum RemarkKind {
    /// A city or a lair would have drowned, and keeps its ground.
    Spared,
    /// A city no longer lies on the water. If it was a port, it is one no more.
    Landlocked,
    /// A city went over to the kingdom that was painted.
    Annexed,
    /// A capital was painted over, and stays in its kingdom.
    Unconquered,
    /// Nothing is left of a named river or region.
    Gone,
}

impl RemarkKind {
    fn about(self, name: &str) -> Remark {
        Remark {
            kind: self,
            name: name.into(),
        }
    }
}

impl MapChange {
    /// Whether it rewrites the texts that depend on it by itself.
    pub(super) fn rewrites_texts(&self) -> bool {
        matches!(self, Self::Name { .. })
    }
}

pub(super) fn apply(
    world: &mut World,
    lore: &Lore,
    change: MapChange,
) -> Result<Vec<Remark>, EditError> {
    let no_map = EditError::Refused("the world has no map yet. Open it once to draw one.");
    let map = world.map.clone().ok_or(no_map)?;
    match change {
        MapChange::Stroke(_) | MapChange::Name { .. } if map.picture.is_some() => {
            return Err(EditError::Pictured);
        }
        MapChange::Stroke(stroke) => return strokes::paint(world, lore, &map, &stroke),
        MapChange::Name { feature, name } => rename(world, lore, &map, feature, name.trim())?,
        MapChange::Pin { record, at } => pin(world, &map, &record, at)?,
        MapChange::RevealPin { record, revealed } => {
            let row = find(world, record.list, &record.id)?;
            let pin = world.record_mut(record.list, row).marks_mut().pin.as_mut();
            let unpinned = EditError::Refused("that record has no pin. Pin it first.");
            pin.ok_or(unpinned)?.revealed = revealed;
        }
    }
    Ok(Vec::new())
}

/// The point in cells.
fn on_map(map: &Map, shares: [f32; 2]) -> Result<Vec2, EditError> {
    match shares.iter().all(|it| (0.0..=1.0).contains(it)) {
        true => Ok(Vec2::from(shares) * Grid::of(map).size()),
        false => Err(EditError::Refused(
            "that point is off the map. Pick one inside its frame.",
        )),
    }
}

fn rename(
    world: &mut World,
    lore: &Lore,
    before: &Map,
    id: FeatureId,
    name: &str,
) -> Result<(), EditError> {
    at_most(
        "letters in a name",
        name.chars().count() as u64,
        MAX_NAME_LETTERS,
    )?;
    let missing = EditError::Refused("the map has no such river or region. Choose it again.");
    let old = before.feature(id).ok_or(missing)?;
    if old.name == name {
        return Err(EditError::Unchanged);
    }
    let mut map = before.clone();
    match &old.id {
        &FeatureId::River(row) => {
            let river = &mut map.rivers[row as usize];
            (river.name, river.is_own_name) = (name.into(), !name.is_empty());
        }
        &FeatureId::Region(row) if name.is_empty() => drop(map.regions.remove(row as usize)),
        &FeatureId::Region(row) => {
            let region = &mut map.regions[row as usize];
            (region.name, region.is_own_name) = (name.into(), true);
        }
        FeatureId::Unnamed(kind, cell) => {
            let extent = regions::extent(&map, kind, *cell);
            let heart = regions::middle(Grid::of(&map), &extent).unwrap_or(*cell);
            // A sea has no extent, and one that is named by hand is about as large as a gulf.
            let size = if extent.is_empty() { 80 } else { extent.len() };
            map.regions.push(Region {
                name: name.into(),
                is_own_name: true,
                ..regions::region(kind.clone(), heart, size)
            });
        }
    }
    world.map = Some(Arc::new(map));
    let is_river = matches!(old.id, FeatureId::River(_));
    text::landmarks::carry_name(world, lore, [&old.name, name], is_river);
    Ok(())
}

fn pin(
    world: &mut World,
    map: &Map,
    RecordId { list, id }: &RecordId,
    at: Option<[f32; 2]>,
) -> Result<(), EditError> {
    let row = find(world, *list, id)?;
    let point = at.map(|shares| on_map(map, shares)).transpose()?;
    let is_lair = *list == Collection::Places && world.places[row].cell.is_some();
    if *list != Collection::Cities && !is_lair {
        let pin = &mut world.record_mut(*list, row).marks_mut().pin;
        // Players knew where the record was, and not where it has gone.
        *pin = at.map(|shares| MapPin {
            point: MapPin::point_at(shares),
            revealed: false,
        });
        return Ok(());
    }
    let point = point.ok_or(EditError::Refused(
        "a city or a lair always stands somewhere. Move it, or hide it from players.",
    ))?;
    let cell = Some(Grid::of(map).cell_at(point));
    if is_lair {
        world.places[row].cell = cell;
    } else {
        let city = &mut world.cities[row];
        (city.cell, city.point) = (cell, map.picture.as_ref().map(|_| atlas::stored(point)));
    }
    Ok(())
}
