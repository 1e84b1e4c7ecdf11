//! Temperature, rain carried by the wind, and the biomes that they make.

use rng::Dice;

use super::relief::{HILLS_FROM, MOUNTAINS_FROM};
use super::water::Drainage;
use super::{Grid, noise, ranks};
use crate::model::{Biome, ClimateKind, Layer};

/// How many °C the air cools for each metre of height.
pub const LAPSE_RATE: f32 = 0.005;

pub struct Climate {
    pub temperature: Vec<f32>,
    /// Centimetres in a year.
    pub rain: Vec<f32>,
}

pub fn generate_climate(
    grid: Grid,
    surface: &[f32],
    kind: Option<ClimateKind>,
    mut dice: Dice,
) -> Climate {
    let middle = dice.within(10.0..21.0);
    let span = dice.within(18.0..26.0) * if dice.chance(0.7) { 1.0 } else { -1.0 };
    let (middle, span) = match kind {
        None => (middle, span),
        Some(ClimateKind::Cold) => (4.5, span * 0.4),
        Some(ClimateKind::Temperate) => (13.0, span * 0.35),
        Some(ClimateKind::Arid) => (24.0, span * 0.3),
        Some(ClimateKind::Tropical) => (27.0, span * 0.15),
    };
    let westerly = dice.chance(0.5);
    let currents = noise(&mut dice, 30.0, 2);
    let weather = noise(&mut dice, 36.0, 3);

    let warmth = |cell| {
        let point = grid.point(cell);
        middle + span * (point.y / grid.size().y - 0.5) + 2.5 * currents(point)
            - surface[cell as usize].max(0.0) * LAPSE_RATE
    };

    // Air takes up water over the sea and drops it on high ground, leaving a shadow behind.
    let mut air = vec![1.0; grid.rows as usize];
    let mut damp = vec![0.0; grid.len()];
    for step in 0..grid.columns {
        let column = if westerly {
            step
        } else {
            grid.columns - 1 - step
        };
        let upwind = air.clone();
        for row in 0..grid.rows {
            let cell = row * grid.columns + column;
            let mixed = [row.saturating_sub(1), row, (row + 1).min(grid.rows - 1)];
            let held: f32 = mixed.iter().map(|&row| upwind[row as usize]).sum::<f32>() / 3.0;
            let height = surface[cell as usize];
            air[row as usize] = match height {
                ..0.0 => held + (1.0 - held) * 0.15,
                _ => held * (0.995 - height / 22_000.0) + 0.004,
            };
            damp[cell as usize] = held + 0.62 * weather(grid.point(cell));
        }
    }
    let rain = ranks(&damp, |cell| surface[cell] >= 0.0);
    let centimetres = |rank: f32| match kind {
        None => 10.0 + 200.0 * rank,
        Some(ClimateKind::Cold | ClimateKind::Temperate) => 50.0 + 145.0 * rank,
        Some(ClimateKind::Arid) => 8.0 + 130.0 * rank * rank * rank,
        Some(ClimateKind::Tropical) => 85.0 + 130.0 * rank,
    };
    Climate {
        temperature: grid.cells().map(warmth).collect(),
        rain: rain.into_iter().map(centimetres).collect(),
    }
}

impl Climate {
    pub fn biomes(&self, drainage: &Drainage) -> Layer {
        let biome = |cell: usize| match drainage.surface[cell] {
            ..0.0 => Biome::Sea,
            _ if drainage.lake[cell] => Biome::Lake,
            metres => biome_of_land(metres, self.temperature[cell], self.rain[cell]),
        };
        Layer(
            (0..self.rain.len())
                .map(|cell| biome(cell) as i16)
                .collect(),
        )
    }
}

pub fn biome_of_land(metres: f32, celsius: f32, rain: f32) -> Biome {
    match (metres, celsius, rain) {
        (MOUNTAINS_FROM.., ..) => Biome::Mountains,
        (HILLS_FROM.., ..) => Biome::Hills,
        (_, ..2.0, _) => Biome::Tundra,
        (..110.0, 5.0.., 180.0..) => Biome::Marsh,
        (_, ..9.0, 100.0..) => Biome::Taiga,
        (_, 21.0.., 130.0..) => Biome::Jungle,
        (_, _, 125.0..) => Biome::Forest,
        (_, 14.0.., ..42.0) => Biome::Desert,
        (_, 19.0.., _) => Biome::Savanna,
        _ => Biome::Grassland,
    }
}
