//! One stroke of a brush, and all that follows from it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{EditError, Remark, RemarkKind, borders, on_map};
use crate::forge::{NameGenerator, region_names};
use crate::geography::sculpting::{self, Footprint};
use crate::geography::{Grid, regions, rerouting, roads};
use crate::limits::at_most;
use crate::lore::Lore;
use crate::model::*;

pub const MAX_BRUSH_CELLS: u32 = 20;
const MAX_POINTS: u64 = 5_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(export_to = "world/")]
pub struct Stroke {
    pub brush: Brush,
    /// The line that the brush follows. One point is a dab.
    pub points: Vec<[f32; 2]>,
    /// In cells.
    pub radius: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export_to = "world/")]
pub enum Brush {
    /// Water becomes land. Inland, lowland becomes hills, and hills mountains.
    Raise,
    /// Land goes under water. A stroke that is mostly on high ground only wears it down.
    Sink,
    Forest,
    Desert,
    Grassland,
    /// Gives the land to this kingdom.
    Border(KingdomId),
}

pub(super) fn paint(
    world: &mut World,
    lore: &Lore,
    before: &Map,
    stroke: &Stroke,
) -> Result<Vec<Remark>, EditError> {
    at_most("points in a stroke", stroke.points.len() as u64, MAX_POINTS)?;
    at_most(
        "cells of brush",
        stroke.radius.into(),
        MAX_BRUSH_CELLS.into(),
    )?;
    let line = stroke.points.iter().map(|&shares| on_map(before, shares));
    let line = line.collect::<Result<Vec<_>, _>>()?;
    let (radius, dice) = (stroke.radius.max(1) as f32, world.dice().stream("brush"));
    let footprint = sculpting::footprint(Grid::of(before), &line, radius, dice.stream("edge"));

    let (mut map, mut remarks) = (before.clone(), Vec::new());
    match &stroke.brush {
        Brush::Border(kingdom) => return borders::paint(world, before, kingdom, &footprint),
        Brush::Raise => {
            let cities: Vec<Cell> = world.cities.iter().filter_map(|it| it.cell).collect();
            sculpting::raise(&mut map, &footprint, &cities);
        }
        Brush::Sink if sculpting::would_drown(before, &footprint) => {
            let cells = unsettled(world, before, &footprint, &mut remarks);
            sculpting::drown(&mut map, &cells);
        }
        Brush::Sink => sculpting::wear_down(&mut map, &footprint),
        Brush::Forest => sculpting::cover(&mut map, &footprint, forest, [130, i16::MAX]),
        Brush::Desert => sculpting::cover(&mut map, &footprint, |_| Biome::Desert, [0, 25]),
        Brush::Grassland => sculpting::cover(&mut map, &footprint, |_| Biome::Grassland, [50, 120]),
    }
    if (&map.altitude, &map.biomes) == (&before.altitude, &before.biomes) {
        return Err(EditError::Unchanged);
    }

    let mut gone = regions::follow(before, &mut map);
    if map.altitude != before.altitude {
        gone.extend(rerouting::reroute(before, &mut map));
        remarks.extend(close_dry_ports(world, before, &map));
    }
    remarks.extend(gone.iter().map(|name| RemarkKind::Gone.about(name)));
    let unnamed = map.regions.iter().find(|it| it.name.is_empty());
    let unnamed = unnamed.map(|it| dice.stream("names").nth(it.cell.into()));
    world.map = Some(Arc::new(map));
    roads::redraw_routes(world);
    if let Some(dice) = unnamed {
        let lore = lore.for_world(world);
        let mut name_generator = NameGenerator::new(&lore, world);
        region_names::name_unnamed(world, &lore, &mut name_generator, 0, dice);
    }
    Ok(remarks)
}

fn forest(celsius: i16) -> Biome {
    match celsius {
        ..9 => Biome::Taiga,
        21.. => Biome::Jungle,
        _ => Biome::Forest,
    }
}

/// The cells of a stroke, less the ground of each city and lair, and of the party's camp.
fn unsettled(world: &World, map: &Map, under: &Footprint, remarks: &mut Vec<Remark>) -> Vec<Cell> {
    let grid = Grid::of(map);
    let mut drowns = vec![false; grid.len()];
    (under.iter()).for_each(|&(cell, _)| drowns[cell as usize] = map.biome(cell).is_land());
    let cities = world.cities.iter().map(|it| (it.cell, &*it.name));
    let lairs = world.places.iter().map(|it| (it.cell, &*it.name));
    let party = (world.party_position().map(|it| it.cell), "");
    let is_under = |&cell: &Cell| drowns[cell as usize];
    let threatened = cities.chain(lairs).chain([party]);
    let threatened: Vec<_> =
        (threatened.filter_map(|it| Some((it.0.filter(is_under)?, it.1)))).collect();
    for (cell, name) in threatened {
        // The land to its west stays too, so that the islet shows and still has a harbour.
        let around = grid.around(cell);
        for kept in around[2..5].iter().flatten().chain([&cell]) {
            drowns[*kept as usize] = false;
        }
        remarks.extend((!name.is_empty()).then(|| RemarkKind::Spared.about(name)));
    }
    let cells = under.iter().map(|it| it.0);
    cells.filter(|&cell| drowns[cell as usize]).collect()
}

/// Reports each city that has lost its shore. One that was a port becomes a city.
fn close_dry_ports(world: &mut World, before: &Map, map: &Map) -> Vec<Remark> {
    let grid = Grid::of(map);
    let is_ashore = |map: &Map, cell| grid.neighbours(cell).any(|it| !map.biome(it).is_land());
    let mut remarks = Vec::new();
    for row in 0..world.cities.len() {
        let city = &world.cities[row];
        if (city.cell).is_some_and(|cell| is_ashore(before, cell) && !is_ashore(map, cell)) {
            remarks.push(RemarkKind::Landlocked.about(&city.name));
            if city.kind == CityKind::Port {
                world.cities[row].kind = CityKind::City;
            }
        }
    }
    remarks
}
