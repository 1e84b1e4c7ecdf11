//! The map for a page to explore: where its records are, and what lies under a point.

use rng::Vec2;
use serde::Serialize;
use ts_rs::TS;

use super::{CELL, MARGIN, stored, svg};
use crate::View;
use crate::geography::Grid;
use crate::geography::travel::{Journey, travel};
use crate::lore::Lore;
use crate::model::anchor;
use crate::model::*;

#[derive(Default, Serialize, TS)]
#[ts(export, export_to = "world/")]
pub struct Chart {
    pub svg: String,
    /// The corner and the size of the map inside its frame, and the width of a cell.
    pub sheet: [[f32; 2]; 2],
    pub cell: f32,
    pub pins: Vec<Pin>,
    /// Where the party is.
    pub party: Option<[f32; 2]>,
}

/// A record on the map. Points are in the units of the drawing.
#[derive(Serialize, TS)]
#[ts(export_to = "world/")]
pub struct Pin {
    /// The `href` that this record has in the drawing.
    pub anchor: String,
    pub list: Collection,
    pub id: String,
    pub name: String,
    pub at: Option<[f32; 2]>,
    /// Whether it is a city or a lair, which a journey can name as its end.
    pub is_site: bool,
}

#[derive(Serialize, TS)]
#[ts(export, export_to = "world/")]
pub struct Site {
    pub cell: Cell,
    pub is_land: bool,
    pub kingdom: Option<KingdomId>,
    /// On a picture, the `ponto` that a city placed here would have.
    pub point: Option<[u32; 2]>,
    /// The point in fractions of the map's width and height.
    pub shares: [f32; 2],
}

#[derive(Serialize, TS)]
#[ts(export, export_to = "world/")]
pub struct Trail {
    pub journey: Journey,
    /// Its length, in the world's unit.
    pub distance: String,
    /// One line for each leg.
    pub legs: Vec<Vec<[f32; 2]>>,
}

/// The point of the drawing at these fractions of the map's width and height.
pub fn point_at(map: &Map, shares: [f32; 2]) -> [f32; 2] {
    (Vec2::from(shares) * Grid::of(map).size() * CELL + MARGIN).into()
}

pub fn chart(view: &View, lore: &Lore) -> Option<Chart> {
    fn pin<T: Record>(row: usize, record: &T, at: Option<Vec2>) -> Pin {
        Pin {
            anchor: anchor(T::COLLECTION, row),
            list: T::COLLECTION,
            id: record.id().as_ref().into(),
            name: record.label().into(),
            at: at.map(|at| (at * CELL + MARGIN).into()),
            is_site: T::COLLECTION != Collection::Kingdoms,
        }
    }
    let world = &view.world;
    let map = world.map.as_deref()?;
    let grid = Grid::of(map);
    let seat = |kingdom: &Kingdom| grid.city_position(world.cities.get(kingdom.capital.as_ref()?)?);
    let kingdoms = world
        .kingdoms
        .iter()
        .enumerate()
        .map(|(row, realm)| pin(row, realm, seat(realm)));
    let cities = world
        .cities
        .iter()
        .enumerate()
        .map(|(row, city)| pin(row, city, grid.city_position(city)));
    let lairs = world
        .places
        .iter()
        .enumerate()
        .filter(|(_, place)| place.cell.is_some());
    let lairs = lairs.map(|(row, lair)| pin(row, lair, lair.cell.map(|cell| grid.point(cell))));
    let pinned = world.pinned().map(|(list, row, own)| {
        let record = world.record(list, row);
        Pin {
            anchor: anchor(list, row),
            list,
            id: record.id().into(),
            name: record.label().into(),
            at: Some(point_at(map, own.shares())),
            is_site: false,
        }
    });
    Some(Chart {
        sheet: [MARGIN, grid.size() * CELL].map(Into::into),
        cell: CELL,
        svg: svg(view, lore, true)?,
        pins: pinned.chain(kingdoms).chain(cities).chain(lairs).collect(),
        party: (world.party_position()).map(|at| (at.point * CELL + MARGIN).into()),
    })
}

pub fn site(world: &World, x: f32, y: f32) -> Option<Site> {
    let map = world.map.as_deref()?;
    let point = (Vec2::new(x, y) - MARGIN) / CELL;
    let cell = Grid::of(map).cell_at(point);
    let seat = map.seat(cell).and_then(|id| world.cities.get(id));
    Some(Site {
        cell,
        is_land: map.biome(cell).is_land(),
        kingdom: seat.map(|city| city.kingdom.clone()),
        point: map.picture.as_ref().map(|_| stored(point)),
        shares: ((point / Grid::of(map).size()).clamp(Vec2::ZERO, Vec2::ONE)).into(),
    })
}

/// The quickest way between two cities, among those that the audience knows.
pub fn trail(view: &View, from: &CityId, to: &CityId) -> Option<Trail> {
    let world = &view.world;
    let (map, journey) = (world.map.as_deref()?, travel(world, from, to)?);
    let grid = Grid::of(map);
    let pin = |id: &CityId| Some(grid.city_position(world.cities.get(id)?)? * CELL);
    let line = |ends: &[CityId]| {
        if map.picture.is_some() {
            return Some(vec![pin(&ends[0])?, pin(&ends[1])?]);
        }
        let joins = |route: &&Route| ends.contains(&route.a) && ends.contains(&route.b);
        Some(super::terrain::way(grid, world.routes.iter().find(joins)?))
    };
    let leg = |ends: &[CityId]| {
        let points = line(ends)?.into_iter();
        Some(points.map(|point| (point + MARGIN).into()).collect())
    };
    let legs = journey.stops.windows(2).filter_map(leg).collect();
    Some(Trail {
        distance: world.distance(journey.km),
        journey,
        legs,
    })
}
