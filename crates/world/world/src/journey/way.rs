//! The way from one spot to another: by the routes between two cities, and otherwise by whatever
//! mix of roads, open country and boats is quickest.

use foldhash::HashMap;
use rng::Vec2;

use super::Distance;
use crate::days::Position;
use crate::geography::open_ground::{KM_PER_DAY, between};
use crate::geography::roads::{EFFORT_KM_PER_DAY, SAILING, march};
use crate::geography::travel::{search, travel};
use crate::geography::{Grid, Reach};
use crate::model::*;

/// Open country takes this many times as long as a road over it.
const OFF_ROAD: f32 = 1.5;
/// The effort of a cell in whatever boat can be had. A cell of road over grassland costs 10.
const SMALL_BOAT: f32 = 12.0;
const DAYS_TO_FIND_A_BOAT: f32 = 1.0;
/// The party marches on for up to this part of a day, to sleep under a roof or to arrive.
pub const OVERTIME: f32 = 0.2;
/// The search counts in whole numbers, so many to a day.
const TICKS: f32 = 3_000.0;

/// From one cell to the next.
#[derive(Clone)]
pub struct Step {
    /// In cells.
    pub from: Vec2,
    pub to: Vec2,
    /// The cell that it leads to.
    pub cell: Cell,
    pub km: f32,
    /// In fair weather.
    pub days: f32,
    pub is_afloat: bool,
    pub route: Option<RouteId>,
    /// The city that it leads into.
    pub city: Option<CityId>,
}

/// How many days a way takes in fair weather.
pub fn fair_days(steps: &[Step]) -> u32 {
    whole_days(steps.iter().map(|step| step.days).sum())
}

fn whole_days(days: f32) -> u32 {
    ((days - OVERTIME).ceil() as u32).max(1)
}

fn is_afloat(map: &Map, from: Cell, to: Cell) -> bool {
    !map.biome(from).is_land() || !map.biome(to).is_land()
}

/// Empty if the two are one spot. It takes a closed route only where there is no other.
pub fn find(world: &World, map: &Map, from: &Position, to: &Position) -> Vec<Step> {
    let is_same_record = (&from.city, &from.lair) == (&to.city, &to.lair);
    if is_same_record && map.km_between(from.point, to.point) < 0.5 {
        return Vec::new();
    }
    let cities = from.city.as_ref().zip(to.city.as_ref());
    let by_routes = cities.and_then(|(from, to)| by_routes(world, map, from, to));
    let mut steps = by_routes.unwrap_or_else(|| {
        if map.picture.is_some() || from.cell == to.cell {
            return straight(map, from.point, to.point);
        }
        Country::of(world, map).cross(world, from, to)
    });
    if let Some(last) = steps.last_mut() {
        (last.to, last.cell, last.city) = (to.point, to.cell, to.city.clone());
    }
    steps
}

/// Takes as long as [`travel`] says, which is what the gazetteer's table prints.
fn by_routes(world: &World, map: &Map, from: &CityId, to: &CityId) -> Option<Vec<Step>> {
    let grid = Grid::of(map);
    let mut steps = Vec::new();
    for ends in travel(world, from, to)?.stops.windows(2) {
        let joins = |route: &&Route| ends.contains(&route.a) && ends.contains(&route.b);
        let route = world.routes.iter().find(joins);
        let mut leg = if map.picture.is_some() {
            let pin = |id: &CityId| grid.city_position(world.cities.get(id)?);
            let mut leg = straight(map, pin(&ends[0])?, pin(&ends[1])?);
            let km = leg.iter().map(|step| step.km).sum::<f32>().round() as u32;
            let days = km.div_ceil(KM_PER_DAY).max(1) as f32 / leg.len() as f32;
            for step in &mut leg {
                (step.days, step.route) = (days, route.map(|it| it.id.clone()));
            }
            leg
        } else {
            along(map, route?, route?.a != ends[0])
        };
        leg.last_mut()?.city = Some(ends[1].clone());
        steps.append(&mut leg);
    }
    Some(steps)
}

/// A route's days and kilometres, shared out among its cells.
fn along(map: &Map, route: &Route, is_backwards: bool) -> Vec<Step> {
    let (grid, mut cells) = (Grid::of(map), route.cells.0.clone());
    if is_backwards {
        cells.reverse();
    }
    let effort = |pair: &[Cell]| match is_afloat(map, pair[0], pair[1]) {
        true => SAILING as f32,
        false => march(map, pair[0], pair[1]) as f32,
    };
    let whole: f32 = cells.windows(2).map(effort).sum();
    let step = |pair: &[Cell]| Step {
        from: grid.point(pair[0]),
        to: grid.point(pair[1]),
        cell: pair[1],
        km: route.km as f32 / (cells.len() - 1) as f32,
        days: route.days.max(1) as f32 * effort(pair) / whole,
        is_afloat: is_afloat(map, pair[0], pair[1]),
        route: Some(route.id.clone()),
        city: None,
    };
    cells.windows(2).map(step).collect()
}

fn straight(map: &Map, from: Vec2, to: Vec2) -> Vec<Step> {
    let count = from.distance(to).ceil().max(1.0);
    let km = map.km_between(from, to) / count;
    let step = |number: u32| {
        let [from, to] = [number, number + 1].map(|it| from.lerp(to, it as f32 / count));
        let cell = Grid::of(map).cell_at(to);
        Step {
            from,
            to,
            cell,
            km,
            days: km / KM_PER_DAY as f32,
            is_afloat: !map.biome(cell).is_land(),
            route: None,
            city: None,
        }
    };
    (0..count as u32).map(step).collect()
}

/// A drawn map, with its open routes laid on it.
struct Country<'w> {
    map: &'w Map,
    has_road: Vec<bool>,
    /// For two cells in a row on a route, the lesser first: the days between them, and the route.
    roads: HashMap<[Cell; 2], (f32, &'w RouteId)>,
}

impl<'w> Country<'w> {
    fn of(world: &'w World, map: &'w Map) -> Self {
        let mut country = Self {
            map,
            has_road: vec![false; Grid::of(map).len()],
            roads: HashMap::default(),
        };
        for route in world.routes.iter().filter(|it| it.closed_by.is_none()) {
            for (pair, step) in route.cells.0.windows(2).zip(along(map, route, false)) {
                let cells = [pair[0].min(pair[1]), pair[0].max(pair[1])];
                // A short route's days are rounded up, and it is still no slower than the fields.
                let days = step.days.min(country.off_road(pair[0], pair[1]) * 0.9);
                let known = country.roads.entry(cells).or_insert((days, &route.id));
                if days < known.0 {
                    *known = (days, &route.id);
                }
                for cell in cells {
                    country.has_road[cell as usize] = true;
                }
            }
        }
        country
    }

    fn off_road(&self, from: Cell, to: Cell) -> f32 {
        let map = self.map;
        let days = |effort: f32| effort * map.km_per_cell as f32 / EFFORT_KM_PER_DAY as f32;
        match (map.biome(from).is_land(), map.biome(to).is_land()) {
            (true, true) => days(march(map, from, to) as f32 * OFF_ROAD),
            (true, false) => days(SMALL_BOAT) + DAYS_TO_FIND_A_BOAT,
            (false, _) => days(SMALL_BOAT),
        }
    }

    fn road(&self, from: Cell, to: Cell) -> Option<(f32, &'w RouteId)> {
        if !self.has_road[from as usize] || !self.has_road[to as usize] {
            return None;
        }
        self.roads.get(&[from.min(to), from.max(to)]).copied()
    }

    fn days(&self, from: Cell, to: Cell) -> f32 {
        (self.road(from, to)).map_or_else(|| self.off_road(from, to), |road| road.0)
    }

    /// Every cell can be reached, by boat if need be.
    fn spread(&self, from: Cell) -> Vec<Option<Reach>> {
        let ticks = |from, to| Some((self.days(from, to) * TICKS) as u32 + 1);
        Grid::of(self.map).spread([(0, from)], ticks)
    }

    fn cross(&self, world: &World, from: &Position, to: &Position) -> Vec<Step> {
        let (map, grid) = (self.map, Grid::of(self.map));
        let mut cells: Vec<Cell> = back(&self.spread(from.cell), to.cell).collect();
        cells.reverse();
        let cities: HashMap<Cell, &CityId> = (world.cities.iter())
            .filter_map(|city| Some((city.cell?, &city.id)))
            .collect();
        let step = |pair: &[Cell]| Step {
            from: match pair[0] == from.cell {
                true => from.point,
                false => grid.point(pair[0]),
            },
            to: grid.point(pair[1]),
            cell: pair[1],
            km: map.km_per_cell as f32,
            days: self.days(pair[0], pair[1]),
            is_afloat: is_afloat(map, pair[0], pair[1]),
            route: self.road(pair[0], pair[1]).map(|road| road.1.clone()),
            city: cities.get(&pair[1]).map(|&id| id.clone()),
        };
        cells.windows(2).map(step).collect()
    }
}

/// The cells from `cell` back to where the search began.
fn back(reached: &[Option<Reach>], cell: Cell) -> impl Iterator<Item = Cell> {
    std::iter::successors(Some(cell), |&cell| {
        Some(reached[cell as usize]?.from).filter(|&from| from != cell)
    })
}

/// Every city and lair, the nearest to the party first. It costs one search of the map.
pub fn distances(world: &World) -> Vec<Distance> {
    let (Some(map), Some(party)) = (world.map.as_deref(), world.party_position()) else {
        return Vec::new();
    };
    let grid = Grid::of(map);
    let is_drawn = map.picture.is_none();
    let reached = is_drawn.then(|| Country::of(world, map).spread(party.cell));
    let across = |cell: Cell, point: Vec2| match &reached {
        Some(reached) if cell != party.cell => {
            let ticks = reached[cell as usize].map_or(0, |it| it.cost);
            let km = back(reached, cell).skip(1).count() as u32 * map.km_per_cell;
            (km, whole_days(ticks as f32 / TICKS))
        }
        _ => {
            let km = map.km_between(party.point, point);
            (km.round() as u32, whole_days(km / KM_PER_DAY as f32))
        }
    };
    let home = (party.city.as_ref()).and_then(|id| world.cities.position(id));
    let by_routes = home
        .filter(|_| is_drawn)
        .map(|row| search(world, row, None));
    let distance = |list, id: &str, (km, days)| Distance {
        record: RecordId {
            list,
            id: id.into(),
        },
        km,
        days,
    };
    let cities = world.cities.iter().enumerate().filter_map(|(row, city)| {
        let length = match (home, by_routes.as_ref().and_then(|it| it[row])) {
            (Some(home), _) if home == row => (0, 0),
            (_, Some(way)) => (way.km, way.days),
            (Some(home), None) if !is_drawn => between(map, &world.cities[home], city)?,
            _ => across(city.cell?, grid.city_position(city)?),
        };
        Some(distance(Collection::Cities, city.id.as_ref(), length))
    });
    let lairs = world.places.iter().filter_map(|lair| {
        let length = match party.lair.as_ref() == Some(&lair.id) {
            true => (0, 0),
            false => across(lair.cell?, grid.point(lair.cell?)),
        };
        Some(distance(Collection::Places, lair.id.as_ref(), length))
    });
    let mut all: Vec<Distance> = cities.chain(lairs).collect();
    all.sort_by_key(|it| (it.days, it.km));
    all
}
