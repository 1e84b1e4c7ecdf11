//! Puts the game master's own picture in place of the drawn map.

use std::sync::Arc;

use super::EditError;
use crate::geography::{Grid, roads};
use crate::limits::PICTURE_KM;
use crate::model::*;

const FEWEST_CELLS: u32 = 12_000;
const CELLS_PER_CITY: u32 = 40;

/// Nothing is known of the pictured land, so it is all one plain. Cities and lairs keep their
/// places in proportion, to be dragged to where the picture has them.
pub fn lay(
    world: &mut World,
    picture: Picture,
    pixels: [u32; 2],
    km: u32,
) -> Result<(), EditError> {
    let shape = pixels[0] as f32 / pixels[1].max(1) as f32;
    if !(1.0 / 3.0..=3.0).contains(&shape) {
        return Err(EditError::Refused(
            "a map's picture can be up to three times as long as it is wide. Crop it.",
        ));
    }
    if !PICTURE_KM.contains(&km) {
        return Err(EditError::Refused(
            "a map's picture can be 50 to 50,000 km wide. Give a width in that range.",
        ));
    }
    let cells = FEWEST_CELLS.max(world.cities.len() as u32 * CELLS_PER_CITY);
    let wanted = Grid::shaped(cells, shape).columns;
    let km_per_cell = ((km + wanted / 2) / wanted).clamp(1, 1000);
    let grid = Grid::across(km / km_per_cell, shape);
    let old = world.map.as_deref().map_or(grid, Grid::of);
    let moved = |point| point / old.size() * grid.size();

    let mut taken = vec![false; grid.len()];
    for row in 0..world.cities.len() {
        let city = &mut world.cities[row];
        let Some(point) = crate::atlas::position(old, city).map(moved) else {
            continue;
        };
        let cell = grid.nearest(point, f32::MAX, |cell| !taken[cell as usize]);
        let cell = cell.ok_or(EditError::Refused(
            "so many cities do not fit on a map so small. Give a greater width.",
        ))?;
        taken[cell as usize] = true;
        (city.cell, city.point) = (Some(cell), Some(crate::atlas::stored(point)));
    }
    for row in 0..world.places.len() {
        if let Some(cell) = world.places[row].cell {
            world.places[row].cell = Some(grid.cell_at(moved(old.point(cell))));
        }
    }
    let level = |value: i16| Layer(vec![value; grid.len()]);
    world.map = Some(Arc::new(Map {
        columns: grid.columns,
        rows: grid.rows,
        km_per_cell,
        altitude: level(100),
        temperature: level(14),
        rain: level(100),
        biomes: level(Biome::Grassland as i16),
        provinces: level(0),
        picture: Some(picture),
        ..Map::default()
    }));
    roads::survey(world);
    Ok(())
}
