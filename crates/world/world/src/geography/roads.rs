//! Provinces, roads and sea lanes. All follow from the terrain and from where the cities stand.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::grid::Reach;
use super::open_ground;
use super::sites::Terrain;
use crate::model::*;

/// Effort is counted so that a cell of open grassland costs 10, and a day's march covers 30 km.
pub const EFFORT_KM_PER_DAY: u32 = 300;
pub const SAILING: u32 = 4;
/// A sea lane of more cells than this is kept only where there is no other way.
const MAX_LANE_CELLS: usize = 75;
const EMBARKING: u32 = 60;
/// Among seafarers, two ports are joined by sea if that saves this much effort: five days.
const WORTH_SAILING: u32 = 250;

/// A way between two cities, given by their rows.
struct Way {
    ends: (u32, u32),
    kind: RouteKind,
    effort: u32,
    cells: Vec<Cell>,
}

/// Redraws provinces and routes. A pair of cities that stays joined keeps its route's record.
pub fn redraw_routes(world: &mut World) {
    let Some(map) = world.map.clone() else { return };
    let terrain = Terrain::of(&map);
    let seats: Vec<(u32, Cell)> = (0..)
        .zip(world.cities.iter())
        .filter_map(|(row, city)| Some((row, city.cell?)))
        .collect();
    let ways = ways(&terrain, &seats, world.cities.len());

    let row = |id: &CityId| world.cities.position(id).map(|row| row as u32);
    let key = |route: &Route| {
        let (a, b) = (row(&route.a)?, row(&route.b)?);
        Some((a.min(b), a.max(b)))
    };
    let former = world.routes.clone();
    let mut wanted: BTreeMap<_, _> = ways.into_iter().map(|way| (way.ends, way)).collect();
    world
        .routes
        .retain(|route| key(route).is_some_and(|ends| wanted.contains_key(&ends)));
    let lay = |route: &mut Route, way: Way| {
        route.a = world.cities[way.ends.0 as usize].id.clone();
        route.b = world.cities[way.ends.1 as usize].id.clone();
        route.kind = way.kind;
        route.km = (way.cells.len() as u32 - 1) * map.km_per_cell;
        route.days = (way.effort * map.km_per_cell)
            .div_ceil(EFFORT_KM_PER_DAY)
            .max(1);
        route.cells = Cells(way.cells);
    };
    for row in 0..world.routes.len() {
        if let Some(way) = key(&world.routes[row]).and_then(|ends| wanted.remove(&ends)) {
            lay(&mut world.routes[row], way);
        }
    }
    for way in wanted.into_values() {
        let mut route = Route::default();
        lay(&mut route, way);
        world.routes.add(route);
    }
    keep_notes(world, &map, &former);
    open_ground::measure_routes(world);
    redraw_provinces(world);
}

/// Adds what the game master wrote on a route that is gone to the notes of both its cities. A route
/// that waits under a picture keeps its own.
fn keep_notes(world: &mut World, map: &Map, former: &Table<Route>) {
    for route in former.iter() {
        let texts = [&*route.marks.notes, &*route.marks.players_text];
        let text = texts.join("\n\n");
        let mut covered = map.covered.iter().flat_map(|it| &it.routes);
        if text.trim().is_empty()
            || world.routes.get(&route.id).is_some()
            || covered.any(|it| it.id == route.id && it.marks == route.marks)
        {
            continue;
        }
        let ends = [&route.a, &route.b];
        let [a, b] = ends.map(|id| world.cities.get(id).map_or("", |it| &*it.name));
        let note = format!("**{a} – {b}:** {}", text.trim());
        for id in ends {
            if let Some(city) = world.cities.get_mut(id) {
                let gap = if city.marks.notes.is_empty() {
                    ""
                } else {
                    "\n\n"
                };
                city.marks.notes.extend([gap, &*note]);
            }
        }
    }
}

/// Gives each cell to the city that reaches it most easily, so borders settle on ridges and rivers.
pub fn redraw_provinces(world: &mut World) {
    let Some(map) = &mut world.map else { return };
    let terrain = Terrain::of(map);
    let seats = (1..)
        .zip(world.cities.iter())
        .filter_map(|(row, city)| Some((row, city.cell?)));
    // Where kingdoms face each other across water, none holds a part of another's shore.
    let is_maritime = map.shape.is_some_and(LandShape::is_maritime);
    let reached = terrain.grid.spread(seats, |from, to| {
        let crossing = terrain.has_river(to) && !terrain.has_river(from);
        Some(match map.biome(to) {
            Biome::Sea if is_maritime => 600,
            Biome::Sea => 45,
            Biome::Lake => 30,
            Biome::Mountains => 70,
            _ => {
                march(map, from, to)
                    + if crossing { 70 } else { 0 }
                    + u32::from(terrain.has_river(to)) * 25
            }
        })
    });
    let owner = |(cell, reach): (Cell, Option<Reach>)| match reach {
        Some(reach) if map.biome(cell) != Biome::Sea => reach.source as i16,
        _ => 0,
    };
    let mut provinces = Layer(
        (0..)
            .zip(&reached)
            .map(|(cell, it)| owner((cell, *it)))
            .collect(),
    );
    if is_maritime {
        // An island with no city goes whole to the city that is nearest to any of it.
        let cost = |&cell: &Cell| reached[cell as usize].map_or(0, |it| it.cost);
        for island in terrain.grid.patches(|cell| map.biome(cell) != Biome::Sea) {
            if let Some(landing) = island
                .iter()
                .copied()
                .min_by_key(cost)
                .filter(|it| cost(it) > 0)
            {
                let owner = provinces[landing];
                island
                    .iter()
                    .for_each(|&cell| provinces.0[cell as usize] = owner);
            }
        }
    }
    let map = Arc::make_mut(map);
    map.provinces = provinces;
    map.seats = world.cities.iter().map(|city| city.id.clone()).collect();
    honour_claims(map, &world.cities);
}

/// Gives painted land to its city, unless a city stands on it or that kingdom holds it anyway.
fn honour_claims(map: &mut Map, cities: &Table<City>) {
    let row_of = |claim: &Claim| cities.position(&claim.city);
    (map.claims).retain(|claim| row_of(claim).is_some_and(|row| cities[row].cell.is_some()));
    for (claim, row) in map.claims.iter().filter_map(|it| Some((it, row_of(it)?))) {
        for &cell in &claim.cells.0 {
            let holder = (map.provinces[cell] as usize)
                .checked_sub(1)
                .map(|it| &cities[it]);
            if holder.is_some_and(|it| it.cell != Some(cell) && it.kingdom != cities[row].kingdom) {
                map.provinces.0[cell as usize] = row as i16 + 1;
            }
        }
    }
}

/// The effort of one step by road.
pub fn march(map: &Map, from: Cell, to: Cell) -> u32 {
    let ground = |cell| match map.biome(cell) {
        Biome::Sea | Biome::Lake | Biome::Grassland | Biome::Savanna => 10,
        Biome::Forest | Biome::Taiga | Biome::Tundra => 13,
        Biome::Desert | Biome::Hills => 15,
        Biome::Jungle | Biome::Marsh => 20,
        Biome::Mountains => 34,
    };
    let climb = map.altitude[from].max(0).abs_diff(map.altitude[to].max(0));
    (ground(from) + ground(to)) / 2 + u32::from(climb) / 40
}

fn ways(terrain: &Terrain, seats: &[(u32, Cell)], cities: usize) -> Vec<Way> {
    let map = terrain.map;
    let is_sea = |cell| map.biome(cell) == Biome::Sea;
    let by_land = |from, to| map.biome(to).is_land().then(|| march(map, from, to));
    // Ships keep a little way off the shore.
    let by_sea = |from, to| {
        let shoal = terrain.grid.neighbours(to).any(|cell| !is_sea(cell));
        // Uneven costs break the ties that would make a lane follow the lattice.
        let swell = terrain
            .grid
            .point(from)
            .distance_squared(terrain.grid.point(to));
        (is_sea(to) && (is_sea(from) || shoal))
            .then_some((SAILING as f32 * swell) as u32 + 1 + u32::from(shoal) * 2)
    };
    let by_either = |from, to| {
        let (afloat, lands) = (!map.biome(from).is_land(), map.biome(to).is_land());
        let change = if afloat == lands { EMBARKING } else { 0 };
        Some(change + if lands { march(map, from, to) } else { SAILING })
    };
    let ports: Vec<_> = seats
        .iter()
        .copied()
        .filter(|seat| terrain.touches(seat.1, Biome::Sea))
        .collect();

    let mut network = Network {
        joined: vec![Vec::new(); cities],
        group: (0..cities as u32).collect(),
        ways: Vec::new(),
    };
    let lanes = meetings(terrain, &ports, RouteKind::Sea, by_sea);
    let mut by_ship = BTreeMap::new();
    let is_maritime = map.shape.is_some_and(LandShape::is_maritime);
    if is_maritime {
        by_ship.extend(lanes.iter().map(|it| (it.ends, it.effort + WORTH_SAILING)));
    }
    for way in meetings(terrain, seats, RouteKind::Road, by_land) {
        if by_ship
            .get(&way.ends)
            .is_none_or(|&effort| effort > way.effort)
        {
            network.add_if_quicker(way, 130);
        }
    }
    for way in lanes {
        if way.cells.len() <= MAX_LANE_CELLS || network.root(way.ends.0) != network.root(way.ends.1)
        {
            network.add_if_quicker(way, if is_maritime { 112 } else { 150 });
        }
    }
    if seats
        .iter()
        .any(|seat| network.root(seat.0) != network.root(seats[0].0))
    {
        for way in meetings(terrain, seats, RouteKind::Mixed, by_either) {
            if network.root(way.ends.0) != network.root(way.ends.1) {
                network.add(way);
            }
        }
    }
    network.ways
}

/// The easiest way between each two cities whose territories touch, easiest first.
fn meetings(
    terrain: &Terrain,
    seats: &[(u32, Cell)],
    kind: RouteKind,
    step: impl Fn(Cell, Cell) -> Option<u32>,
) -> Vec<Way> {
    let grid = terrain.grid;
    let reached = grid.spread(seats.iter().copied(), &step);
    let mut best = BTreeMap::new();
    for (cell, here) in (0..)
        .zip(&reached)
        .filter_map(|(cell, reach)| Some((cell, (*reach)?)))
    {
        for next in grid.neighbours(cell) {
            if let Some(there) = reached[next as usize].filter(|there| here.source < there.source)
                && let Some(cost) = step(cell, next).or_else(|| step(next, cell))
            {
                let meeting = (here.cost + cost + there.cost, cell, next);
                let known = best.entry((here.source, there.source)).or_insert(meeting);
                *known = meeting.min(*known);
            }
        }
    }
    let home = |start: Cell| {
        let back = |&cell: &Cell| {
            reached[cell as usize]
                .map(|r| r.from)
                .filter(|&from| from != cell)
        };
        std::iter::successors(Some(start), back)
    };
    let way = |(ends, (effort, near, far))| {
        let mut cells: Vec<Cell> = home(near).collect();
        cells.reverse();
        cells.extend(home(far));
        Way {
            ends,
            kind: kind.clone(),
            effort,
            cells,
        }
    };
    let mut ways: Vec<Way> = best.into_iter().map(way).collect();
    ways.sort_by_key(|way| way.effort);
    ways
}

struct Network {
    /// For each city, its neighbours and the effort of reaching them.
    joined: Vec<Vec<(u32, u32)>>,
    /// A union-find forest of the cities that can reach each other.
    group: Vec<u32>,
    ways: Vec<Way>,
}

impl Network {
    fn root(&mut self, mut city: u32) -> u32 {
        while self.group[city as usize] != city {
            let above = self.group[self.group[city as usize] as usize];
            self.group[city as usize] = above;
            city = above;
        }
        city
    }

    fn add(&mut self, way: Way) {
        let (a, b) = way.ends;
        self.joined[a as usize].push((b, way.effort));
        self.joined[b as usize].push((a, way.effort));
        let root = self.root(a);
        self.group[root as usize] = self.root(b);
        self.ways.push(way);
    }

    /// Adds `way`, unless going through a third city takes less than `percent` of its effort.
    fn add_if_quicker(&mut self, way: Way, percent: u32) {
        let (a, b) = way.ends;
        let served = self.joined[a as usize].iter().any(|&(via, first)| {
            let short = |&(end, second): &(u32, u32)| {
                end == b && (first + second) * 100 < way.effort * percent
            };
            via == b || self.joined[via as usize].iter().any(short)
        });
        if !served {
            self.add(way);
        }
    }
}
