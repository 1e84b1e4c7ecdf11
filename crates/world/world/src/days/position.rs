//! Where the party is.

use rng::Vec2;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::edit::EditError;
use crate::geography::Grid;
use crate::model::*;
use crate::players::learn;

/// A stored point counts in these parts of the map's width and height.
const PARTS: f32 = 1_000_000.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export, export_to = "world/")]
pub enum Destination {
    City(CityId),
    /// A lair, or the city that a place is in.
    Place(PlaceId),
    /// In fractions of the map's width and height, from its top left corner.
    Point([f32; 2]),
}

/// A spot on the map, and the city or the lair that is there.
#[derive(Clone, Debug, PartialEq)]
pub struct Position {
    pub city: Option<CityId>,
    pub lair: Option<PlaceId>,
    pub cell: Cell,
    /// In cells.
    pub(crate) point: Vec2,
}

impl Position {
    pub(crate) fn at(grid: Grid, point: Vec2) -> Self {
        Self {
            city: None,
            lair: None,
            cell: grid.cell_at(point),
            point,
        }
    }

    pub(crate) fn of_city(grid: Grid, city: &City) -> Option<Self> {
        Some(Self {
            city: Some(city.id.clone()),
            lair: None,
            cell: city.cell?,
            point: grid.city_position(city)?,
        })
    }

    fn of_lair(grid: Grid, lair: &Place) -> Option<Self> {
        Some(Self {
            city: None,
            lair: Some(lair.id.clone()),
            cell: lair.cell?,
            point: grid.point(lair.cell?),
        })
    }

    /// In fractions of the map's width and height.
    pub fn shares(&self, map: &Map) -> [f32; 2] {
        (self.point / Grid::of(map).size()).into()
    }
}

impl World {
    /// `None` only while the party has not been placed and its players know no city.
    pub fn party_position(&self) -> Option<Position> {
        let grid = Grid::of(self.map.as_deref()?);
        let Some(stored) = &self.almanac.party else {
            let is_charted = |&row: &usize| {
                self.is_known(Collection::Cities, row) && !self.cities[row].marks.hides("celula")
            };
            let row = (0..self.cities.len()).find(is_charted)?;
            return Position::of_city(grid, &self.cities[row]);
        };
        let city = || Position::of_city(grid, self.cities.get(stored.city.as_ref()?)?);
        let lair = || Position::of_lair(grid, self.places.get(stored.lair.as_ref()?)?);
        let shares = Vec2::from(stored.point.map(|it| (it as f32 / PARTS).min(1.0)));
        let point = || Position::at(grid, shares * grid.size());
        Some(city().or_else(lair).unwrap_or_else(point))
    }

    /// The city that the party is in, or else the nearest one.
    pub fn party_city(&self) -> Option<&City> {
        self.city_near(&self.party_position()?)
    }

    pub(crate) fn city_near(&self, position: &Position) -> Option<&City> {
        let grid = Grid::of(self.map.as_deref()?);
        let own = position.city.as_ref().and_then(|id| self.cities.get(id));
        let far = |city| {
            let far = grid.city_position(city)?.distance_squared(position.point);
            Some((far.to_bits(), city))
        };
        let nearest = || self.cities.iter().filter_map(far).min_by_key(|it| it.0);
        own.or_else(|| Some(nearest()?.1))
    }

    /// "Skarvik", or "the wilds, 24 km north of Skarvik".
    pub fn name_of(&self, position: &Position) -> String {
        let city = (position.city.as_ref()).and_then(|id| self.cities.get(id));
        let lair = (position.lair.as_ref()).and_then(|id| self.places.get(id));
        let name = city.map(|it| &it.name).or(lair.map(|it| &it.name));
        if let Some(name) = name.filter(|name| !name.is_empty()) {
            return name.clone();
        }
        let bearings = || {
            let (map, near) = (self.map.as_deref()?, self.city_near(position)?);
            let from = Grid::of(map).city_position(near)?;
            let far = self.distance(map.km_between(from, position.point).round() as u32);
            let side = self.direction(position.point - from);
            Some(self.say("bearings", &[&far, &side, &near.name])).filter(|_| !near.name.is_empty())
        };
        bearings().unwrap_or_else(|| self.say("the_wilds", &[]))
    }

    /// The point of the compass that `offset` is nearest to.
    pub(crate) fn direction(&self, offset: Vec2) -> String {
        const POINTS: [&str; 8] = ["e", "se", "s", "sw", "w", "nw", "n", "ne"];
        let eighths = (rng::maths::angle_of(offset) / std::f32::consts::FRAC_PI_4).round() as i32;
        self.say(POINTS[eighths.rem_euclid(8) as usize], &[])
    }

    pub fn locate(&self, destination: &Destination) -> Result<Position, EditError> {
        let no_map = EditError::Refused("the world has no map yet. Open it once to draw one.");
        let grid = Grid::of(self.map.as_deref().ok_or(no_map)?);
        let unknown = |list, id: &str| EditError::Unknown {
            list,
            id: id.into(),
        };
        match destination {
            Destination::City(id) => (self.cities.get(id))
                .and_then(|city| Position::of_city(grid, city))
                .ok_or_else(|| unknown(Collection::Cities, id.as_ref())),
            Destination::Place(id) => {
                let place = self.places.get(id);
                let place = place.ok_or_else(|| unknown(Collection::Places, id.as_ref()))?;
                let in_town = || self.locate(&Destination::City(place.city.clone()));
                Position::of_lair(grid, place).map_or_else(in_town, Ok)
            }
            Destination::Point(shares) if shares.iter().all(|it| (0.0..=1.0).contains(it)) => {
                Ok(Position::at(grid, Vec2::from(*shares) * grid.size()))
            }
            Destination::Point(_) => Err(EditError::Refused(
                "that point is off the map. Pick one inside its frame.",
            )),
        }
    }

    /// Puts the party somewhere. Its players then know of the place, unless it is marked hidden.
    pub(crate) fn arrive(&mut self, position: &Position) {
        self.place_party(position);
        if let Some(row) = (position.city.as_ref()).and_then(|id| self.cities.position(id)) {
            learn::record(self, Collection::Cities, row);
        }
        if let Some(row) = (position.lair.as_ref()).and_then(|id| self.places.position(id)) {
            learn::record(self, Collection::Places, row);
        }
    }

    pub(crate) fn place_party(&mut self, position: &Position) {
        self.almanac.party = self.map.as_deref().map(|map| Whereabouts {
            city: position.city.clone(),
            lair: position.lair.clone(),
            point: (position.shares(map)).map(|share| (share * PARTS).round() as u32),
        });
    }
}

impl Map {
    /// The straight distance between two points, which are in cells.
    pub(crate) fn km_between(&self, from: Vec2, to: Vec2) -> f32 {
        let km_per_cell = match self.extent.filter(|_| self.picture.is_some()) {
            Some([width, height]) => Vec2::new(width as f32, height as f32) / Grid::of(self).size(),
            None => Vec2::splat(self.km_per_cell as f32),
        };
        ((to - from) * km_per_cell).length()
    }
}

/// Leaves the party where it stood in `before`, if an edit has deleted its city or its lair.
pub fn keep_position(before: &World, world: &mut World) {
    if world.cities.len() >= before.cities.len() && world.places.len() >= before.places.len() {
        return;
    }
    let Some(mut position) = before.party_position() else {
        return;
    };
    let city = position.city.take_if(|id| world.cities.get(id).is_none());
    let lair = position.lair.take_if(|id| world.places.get(id).is_none());
    if city.is_some() || lair.is_some() {
        world.place_party(&position);
    }
}
