//! Land, water and climate, and the ways across them.

mod climate;
pub mod features;
mod grid;
mod islands;
pub mod open_ground;
pub mod regions;
mod relief;
pub mod rerouting;
pub mod roads;
pub mod sculpting;
pub mod settling;
mod shapes;
pub mod sites;
pub mod tracing;
pub mod travel;
mod water;

use fastnoise_lite::{FastNoiseLite, FractalType};
use rng::{Dice, Vec2};

pub use self::grid::{Grid, Reach};
use crate::model::{ClimateKind, Layer, Map};
use crate::{Counts, Idea};

const KM_PER_CELL: u32 = 6;
const MIN_CELLS: u32 = 10_000;
const CELLS_PER_CITY: u32 = 80;

/// A map with room for the cities of `counts`, not yet named or settled.
pub fn generate(idea: &Idea, counts: Counts, dice: Dice) -> Map {
    let grid = Grid::holding(MIN_CELLS.max(counts.kingdoms * counts.cities * CELLS_PER_CITY));
    let ground = relief::generate(grid, idea.land, counts.kingdoms, dice.stream("relief"));
    Map {
        shape: idea.land,
        ..add_water_and_climate(grid, &ground, idea.climate, dice)
    }
}

/// Builds a map from `ground`, which is heights in metres, by adding water and climate.
fn add_water_and_climate(grid: Grid, ground: &[f32], kind: Option<ClimateKind>, dice: Dice) -> Map {
    let drainage = water::drain(grid, ground, dice.stream("water"));
    let climate = climate::generate_climate(grid, &drainage.surface, kind, dice.stream("climate"));
    let flow = drainage.flow(&climate.rain);
    let layer = |values: &[f32]| Layer(values.iter().map(|value| value.floor() as i16).collect());
    Map {
        columns: grid.columns,
        rows: grid.rows,
        km_per_cell: KM_PER_CELL,
        altitude: layer(&drainage.surface),
        temperature: layer(&climate.temperature),
        rain: layer(&climate.rain),
        biomes: climate.biomes(&drainage),
        provinces: Layer(vec![0; grid.len()]),
        rivers: drainage.rivers(&flow),
        climate: kind,
        ..Map::default()
    }
}

/// Fractal noise in about `-1..1`, whose largest features are `wavelength` cells across.
pub fn noise(dice: &mut Dice, wavelength: f32, octaves: i32) -> impl Fn(Vec2) -> f32 + use<> {
    let mut noise = FastNoiseLite::with_seed(dice.next_u32().cast_signed() >> 1);
    noise.set_frequency(Some(1.0 / wavelength));
    noise.set_fractal_type(Some(FractalType::FBm));
    noise.set_fractal_octaves(Some(octaves));
    move |point| noise.get_noise_2d(point.x, point.y)
}

/// Each chosen value's rank among the chosen ones, scaled to `0..1`. The others get 0.
fn ranks(values: &[f32], chosen: impl Fn(usize) -> bool) -> Vec<f32> {
    let cells = (0..values.len()).filter(|&cell| chosen(cell));
    // Adding zero makes both zeros positive, since `min` and `max` may return either.
    let mut order: Vec<_> = cells
        .map(|cell| (values[cell] + 0.0, cell as u32))
        .collect();
    order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    let mut ranks = vec![0.0; values.len()];
    for (place, &(_, cell)) in order.iter().enumerate() {
        ranks[cell as usize] = place as f32 / order.len() as f32;
    }
    ranks
}

fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// How far along the line from `from` to `to` its nearest point to `point` lies, from 0 to 1.
fn share_along(from: Vec2, to: Vec2, point: Vec2) -> f32 {
    ((point - from).dot(to - from) / from.distance_squared(to).max(1e-9)).clamp(0.0, 1.0)
}
