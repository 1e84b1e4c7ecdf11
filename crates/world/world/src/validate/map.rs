//! The rules for the map, and for whatever has a place on it.

use std::collections::HashMap;

use super::{Check, FaultKind};
use crate::limits;
use crate::model::*;

impl Check<'_> {
    pub(super) fn map(&mut self, map: &Map) {
        if self.land(map, "mapa") {
            self.positions(map);
        }
        if let Some(covered) = &map.covered {
            self.land(&covered.map, "mapa.sob_imagem.mapa");
        }
    }

    /// Checks a map by itself. `place` is its path in the file. Returns false if its layers are
    /// invalid.
    fn land(&mut self, map: &Map, place: &str) -> bool {
        let cells = u64::from(map.columns) * u64::from(map.rows);
        let redraw = "Restore it, or remove \"mapa\" to have a new map drawn.";
        if map.columns.min(map.rows) < 16
            || cells > limits::CELLS
            || !(1..=1000).contains(&map.km_per_cell)
        {
            self.fault(place, format!("needs at least 16 rows and columns, at most {} cells, and 1 to 1000 km in a cell. {redraw}", limits::CELLS));
            return false;
        }
        let before = self.faults.len();
        let any = i64::from(i16::MIN)..=i64::from(i16::MAX);
        for (key, layer, range) in [
            ("altitude", &map.altitude, any.clone()),
            ("temperatura", &map.temperature, any.clone()),
            ("chuva", &map.rain, any),
            ("bioma", &map.biomes, 0..=Biome::ALL.len() as i64 - 1),
            ("provincia", &map.provinces, 0..=map.seats.len() as i64),
        ] {
            if layer.0.len() as u64 != cells {
                self.fault(
                    format!("{place}.{key}"),
                    format!("has {} numbers for {cells} cells. {redraw}", layer.0.len()),
                );
            } else if let Some(value) = layer
                .0
                .iter()
                .find(|&&value| !range.contains(&value.into()))
            {
                self.fault(
                    format!("{place}.{key}"),
                    format!("has {value}, outside 0 to {}. {redraw}", range.end()),
                );
            }
        }
        if self.faults.len() > before {
            return false;
        }
        let cells = cells as Cell;
        for (row, river) in map.rivers.iter().enumerate() {
            let climbs = || {
                river
                    .cells
                    .0
                    .windows(2)
                    .any(|step| map.altitude[step[1]] > map.altitude[step[0]])
            };
            if !is_path(&river.cells, cells) || climbs() {
                self.fault(
                    format!("{place}.rios[{row}].celulas"),
                    "is not a downhill path on the map.",
                );
            }
        }
        for (row, _) in map
            .regions
            .iter()
            .enumerate()
            .filter(|(_, region)| region.cell >= cells)
        {
            self.fault(format!("{place}.regioes[{row}].celula"), "is off the map.");
        }
        for (row, claim) in map.claims.iter().enumerate() {
            if claim.cells.0.iter().any(|&cell| cell >= cells) {
                self.fault(
                    format!("{place}.fronteiras[{row}].celulas"),
                    "is off the map.",
                );
            }
        }
        true
    }

    /// Checks where cities, lairs and routes lie. The map's layers must already be valid.
    pub(super) fn positions(&mut self, map: &Map) {
        let (world, cells) = (self.world, map.altitude.0.len() as Cell);
        let mut settled = HashMap::new();
        for (row, cell) in world
            .cities
            .iter()
            .enumerate()
            .filter_map(|(row, city)| Some((row, city.cell?)))
        {
            let first = *settled.entry(cell).or_insert(row);
            if cell >= cells || !map.biome(cell).is_land() {
                self.at(
                    Collection::Cities,
                    row,
                    "celula",
                    format!("is {cell}, which is not on land."),
                );
                self.set_last_kind(FaultKind::OffLand);
            } else if first != row {
                self.at(
                    Collection::Cities,
                    row,
                    "celula",
                    format!("is {cell}, where cidades[{first}] already stands."),
                );
                self.set_last_kind(FaultKind::Occupied);
            }
        }
        for (row, place) in world.places.iter().enumerate() {
            if place.cell.is_some_and(|cell| cell >= cells) {
                self.at(Collection::Places, row, "celula", "is off the map.");
            }
        }
        for (row, _) in world
            .routes
            .iter()
            .enumerate()
            .filter(|(_, route)| !is_path(&route.cells, cells))
        {
            self.at(
                Collection::Routes,
                row,
                "celulas",
                "is not a path on the map.",
            );
        }
    }
}

fn is_path(path: &Cells, cells: Cell) -> bool {
    path.0.len() > 1 && path.0.iter().all(|&cell| cell < cells)
}
