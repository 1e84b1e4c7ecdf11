//! What the world's map says of a city: where its water, rivers and roads lie, and how it is built.

use rng::Vec2;
use world::model::*;
use world::{Grid, World};

use crate::content::table;
use crate::geometry::*;

/// A road's direction is that of the cell this many steps along it.
const ROAD_STEPS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Defence {
    None,
    Palisade,
    Walls,
    Castle,
}

/// Every direction is a unit vector from the city.
pub struct Surroundings {
    pub population: u32,
    pub defence: Defence,
    pub is_port: bool,
    pub biome: Biome,
    /// The way to each neighbouring cell, and its biome.
    pub around: Vec<(Vec2, Biome)>,
    /// The chief river first, and then one that joins it here.
    pub rivers: Vec<Course>,
    pub roads: Vec<(Vec2, CityId)>,
    pub sea_lanes: Vec<(Vec2, CityId)>,
}

pub struct Course {
    pub from: Vec2,
    pub to: Vec2,
    pub flow: u32,
}

impl Surroundings {
    pub fn of(world: &World, city: &City) -> Self {
        let population = city.normal_population.max(city.population);
        let is_said = |what: &str| {
            table("fabric")
                .iter()
                .any(|it| it.has(what) && it.is_named_in(&city.description))
        };
        let mut own = Self {
            population,
            defence: match city.kind {
                CityKind::Capital | CityKind::Fortress => Defence::Castle,
                _ if population >= 5_000 || is_said("walls") => Defence::Walls,
                _ if population >= 2_500 => Defence::Palisade,
                _ => Defence::None,
            },
            is_port: city.kind == CityKind::Port,
            biome: Biome::Grassland,
            around: Vec::new(),
            rivers: Vec::new(),
            roads: Vec::new(),
            sea_lanes: Vec::new(),
        };
        if let Some((map, cell)) = world.map.as_deref().zip(city.cell) {
            own.read_map(world, map, city, cell);
        }
        // A port on the game master's own picture has no sea in the map's cells.
        if own.is_port && own.around.iter().all(|it| it.1.is_land()) {
            let inland: Vec2 = own.roads.iter().map(|it| it.0).sum();
            let seawards = least(&mut own.around, |it| it.0.dot(inland));
            seawards.into_iter().for_each(|it| it.1 = Biome::Sea);
        }
        own
    }

    fn read_map(&mut self, world: &World, map: &Map, city: &City, cell: Cell) {
        let grid = Grid::of(map);
        let towards = |other: Cell| (grid.point(other) - grid.point(cell)).normalize_or(Vec2::X);
        self.biome = map.biome(cell);
        self.around = grid
            .neighbours(cell)
            .map(|it| (towards(it), map.biome(it)))
            .collect();
        for river in &map.rivers {
            let cells = &river.cells.0;
            let Some(at) = cells.iter().position(|&it| it == cell) else {
                continue;
            };
            let from = at.checked_sub(1).map(|it| towards(cells[it]));
            let to = cells.get(at + 1).map(|&it| towards(it));
            let Some(along) = to.or(from.map(|it| -it)) else {
                continue;
            };
            let course = Course {
                from: from.unwrap_or(-along),
                to: along,
                flow: river.flow,
            };
            self.rivers
                .insert(if to.is_some() { 0 } else { self.rivers.len() }, course);
        }
        self.rivers.truncate(2);
        for route in world
            .routes
            .iter()
            .filter(|it| it.a == city.id || it.b == city.id)
        {
            let mut cells = route.cells.0.clone();
            if cells.first() != Some(&cell) {
                cells.reverse();
            }
            let other = if route.a == city.id {
                &route.b
            } else {
                &route.a
            };
            let Some(&first) = cells.get(1) else { continue };
            let is_road = map.biome(first).is_land();
            let alike = cells[1..]
                .iter()
                .take(ROAD_STEPS)
                .take_while(|&&it| map.biome(it).is_land() == is_road);
            let way = towards(*alike.last().unwrap_or(&first));
            // A road that bends round a bay must still leave by the land.
            let is_barred = is_road
                && self
                    .around
                    .iter()
                    .any(|it| !it.1.is_land() && it.0.dot(way) > 0.55);
            let way = (if is_barred { towards(first) } else { way }, other.clone());
            if is_road {
                &mut self.roads
            } else {
                &mut self.sea_lanes
            }
            .push(way);
        }
    }

    /// The biome of the land that lies towards `way`.
    pub fn biome_towards(&self, way: Vec2) -> Biome {
        let land = self.around.iter().filter(|it| it.1.is_land());
        least(land, |it| -it.0.dot(way)).map_or(self.biome, |it| it.1)
    }
}
