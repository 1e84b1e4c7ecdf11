//! Makes a city's street plan from what the world's map says of it.

mod blocks;
mod bridges;
mod gateways;
mod landmarks;
mod outskirts;
mod places;
mod streets;
mod surroundings;
mod water;
mod works;

use rng::{Dice, Vec2};
use world::World;
use world::model::{Biome, Figure, PlanKind, SitePlan};

pub use self::places::{building, key_places};
use self::streets::Streets;
use self::surroundings::{Defence, Surroundings};
use self::water::Water;
use crate::geometry::*;
use crate::land::ground_of;

/// Every city is drawn at the scale that fits it on a page of this size.
pub const PAGE: Vec2 = xy(960.0, 740.0);
/// The kinds of figure that mark where a district's name goes.
pub const DISTRICTS: [&str; 8] = [
    "docks", "stores", "oldtown", "tanners", "smiths", "weavers", "shambles", "gentry",
];

/// With fewer people than this, houses stand apart along the roads, and there are no streets.
const VILLAGE: u32 = 1_000;

/// A city's measures, in units of the drawing.
#[derive(Clone, Copy)]
struct Size {
    centre: Vec2,
    radius: f32,
    /// The width of a ward.
    block: f32,
    house: f32,
}

/// The depth of a house, on a plan with this many centimetres in a unit.
pub fn house_size(scale: u32) -> f32 {
    (106.0 / (scale.max(1) as f32).sqrt()).clamp(6.8, 15.0)
}

struct Town<'t> {
    around: &'t Surroundings,
    size: Size,
    water: Water,
    streets: Streets,
    /// The lines of each kind of figure.
    lines: Vec<(&'static str, Vec<Line>)>,
}

pub fn generate(world: &World, row: usize, rerolls: u32) -> SitePlan {
    let city = &world.cities[row];
    let dice = &mut world
        .dice()
        .stream("plans")
        .stream(city.id.as_ref())
        .nth(rerolls.into());
    let around = Surroundings::of(world, city);
    // A larger city is drawn both larger and at a smaller scale.
    let growth = (around.population.clamp(150, 60_000) as f32 / 500.0)
        .sqrt()
        .sqrt();
    let scale = (38.0 * growth * growth.sqrt()) as u32;
    let house = house_size(scale);
    let sea: Line = around
        .around
        .iter()
        .filter(|it| !it.1.is_land())
        .map(|it| it.0)
        .collect();
    let radius = (126.0 + 56.0 * growth).min(285.0) * if sea.is_empty() { 1.0 } else { 1.12 };
    let size = Size {
        centre: PAGE / 2.0 + mean(&sea).normalize_or_zero() * radius * 0.13,
        radius,
        block: (house * 6.8).min(radius * 0.48),
        house,
    };
    let water = Water::of(&around, size, dice);
    let streets = Streets::new(size, &water, around.defence != Defence::None, dice);
    let mut town = Town {
        around: &around,
        size,
        water,
        streets,
        lines: Vec::new(),
    };
    let exits = town.lay_roads(dice);
    town.raise_wall();
    town.build_bridges();
    town.build_quays(dice);
    town.build(dice);
    town.add_mill(dice);
    town.add_land();
    town.name_districts(dice);
    let mut plan = SitePlan {
        id: city.id.to_string(),
        kind: PlanKind::Town,
        rerolls,
        scale,
        figures: town
            .lines
            .into_iter()
            .map(|(kind, lines)| Figure::new(kind, lines))
            .collect(),
        exits,
        ..SitePlan::default()
    };
    key_places(world, row, &mut plan);
    plan
}

impl Town<'_> {
    fn add(&mut self, kind: &'static str, line: Line) {
        match self.lines.iter_mut().find(|it| it.0 == kind) {
            Some(known) => known.1.push(line),
            None => self.lines.push((kind, vec![line])),
        }
    }

    /// The outline of the town itself, along its wall if it has one.
    fn limits(&self) -> Line {
        self.streets.points(&self.streets.ring)
    }

    fn add_land(&mut self) {
        self.add(ground_of(self.around.biome), rectangle(Vec2::ZERO, PAGE));
        let kind = if self.around.population < VILLAGE {
            "bounds"
        } else {
            "paving"
        };
        self.add(kind, self.limits());
        let is_sea = self.around.around.iter().any(|it| it.1 == Biome::Sea);
        self.add(
            if is_sea { "shore" } else { "lakeshore" },
            self.water.shore.points.clone(),
        );
        for index in 0..self.water.rivers.len() {
            let river = &self.water.rivers[index];
            self.add("river", ribbon(&river.line.points, |_| river.half_width));
        }
    }

    fn name_districts(&mut self, dice: &mut Dice) {
        let inner = (0..self.streets.wards.len()).filter(|&it| self.streets.wards[it].is_inner);
        let mut spots: Line = inner.map(|it| mean(&self.streets.outline(it))).collect();
        let landmarks = self
            .lines
            .iter()
            .filter(|it| ["market", "castle", "temple"].contains(&it.0));
        let landmarks: Line = landmarks.map(|it| mean(&it.1[0])).collect();
        spots.retain(|&it| {
            self.water.dryness(it) > 14.0 && landmarks.iter().all(|mark| mark.distance(it) > 62.0)
        });
        let mut names = DISTRICTS.to_vec();
        dice.shuffle(&mut names[2..]);
        let count = (self.around.population as f32).sqrt() as usize / 30;
        for name in names
            .into_iter()
            .skip(usize::from(self.water.shore.points.is_empty()))
            .take(count)
        {
            let cost = |at: &&Vec2| match name {
                "docks" => self.water.inland(**at),
                "tanners" => self.water.dryness(**at) - at.distance(self.size.centre),
                "oldtown" => at.distance(self.size.centre),
                _ => dice.unit(),
            };
            let Some(&at) = least(&spots, cost) else {
                return;
            };
            spots.retain(|it| it.distance(at) > 105.0);
            self.add(name, vec![at]);
        }
    }
}
