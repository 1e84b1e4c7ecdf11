//! Paints land for a kingdom.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{EditError, Remark, RemarkKind};
use crate::edit::reconcile::reconcile;
use crate::edit::records::find;
use crate::geography::sculpting::Footprint;
use crate::geography::{Grid, roads};
use crate::model::*;

/// A capital that is painted over keeps the land within this many cells.
const CAPITAL_GROUNDS: f32 = 2.2;

/// The border moves by what was painted and no more. A city under the stroke goes over with its
/// land, unless it is a capital.
pub(super) fn paint(
    world: &mut World,
    before: &Map,
    kingdom: &KingdomId,
    footprint: &Footprint,
) -> Result<Vec<Remark>, EditError> {
    let row = find(world, Collection::Kingdoms, kingdom.as_ref())?;
    if world.kingdoms[row].cities.is_empty() {
        return Err(EditError::Refused(
            "a kingdom holds land through its cities. Give it a city first.",
        ));
    }
    let grid = Grid::of(before);
    let holder = |cell| Some(&world.cities.get(before.seat(cell)?)?.kingdom);
    let painted = footprint.iter().map(|it| it.0);
    let mut painted: Vec<Cell> =
        (painted.filter(|&it| holder(it).is_some_and(|it| it != kingdom))).collect();

    let mut remarks = Vec::new();
    // The kingdom that each cell is to have.
    let mut wanted: Vec<(Cell, KingdomId)> = Vec::new();
    for row in 0..world.cities.len() {
        let city = &world.cities[row];
        let Some(seat) = city
            .cell
            .filter(|it| footprint.iter().any(|under| under.0 == *it))
        else {
            continue;
        };
        if city.kingdom == *kingdom {
            continue;
        }
        let realm = world.kingdoms.get(&city.kingdom);
        if realm.is_some_and(|it| it.capital.as_ref().is_none_or(|id| *id == city.id)) {
            painted.retain(|&it| grid.point(it).distance(grid.point(seat)) > CAPITAL_GROUNDS);
            remarks.push(RemarkKind::Unconquered.about(&city.name));
            continue;
        }
        let province = grid.cells().filter(|&it| before.seat(it) == Some(&city.id));
        wanted.extend(province.map(|cell| (cell, city.kingdom.clone())));
        remarks.push(RemarkKind::Annexed.about(&city.name));
        world.cities[row].kingdom = kingdom.clone();
    }
    if painted.is_empty() {
        return Err(EditError::Unchanged);
    }
    reconcile(world);
    wanted.extend(painted.into_iter().map(|cell| (cell, kingdom.clone())));

    let mut owners = BTreeMap::new();
    for claim in &before.claims {
        let row = world.cities.position(&claim.city);
        owners.extend(claim.cells.0.iter().filter_map(|&cell| Some((cell, row?))));
    }
    for (cell, kingdom) in wanted {
        owners.extend(nearest_city(world, grid, &kingdom, cell).map(|row| (cell, row)));
    }
    let mut cells = vec![Vec::new(); world.cities.len()];
    owners
        .into_iter()
        .for_each(|(cell, row)| cells[row].push(cell));
    let claim = |(city, cells): (&City, Vec<Cell>)| Claim {
        city: city.id.clone(),
        cells: Cells(cells),
    };
    let claims = world.cities.iter().zip(cells).filter(|it| !it.1.is_empty());
    world.map = Some(Arc::new(Map {
        claims: claims.map(claim).collect(),
        ..before.clone()
    }));
    roads::redraw_provinces(world);
    Ok(remarks)
}

fn nearest_city(world: &World, grid: Grid, kingdom: &KingdomId, cell: Cell) -> Option<usize> {
    let far = |id| {
        let row = world.cities.position(id)?;
        let gap = grid
            .point(world.cities[row].cell?)
            .distance(grid.point(cell));
        Some((gap.to_bits(), row))
    };
    let cities = world.kingdoms.get(kingdom)?.cities.iter();
    Some(cities.filter_map(far).min()?.1)
}
