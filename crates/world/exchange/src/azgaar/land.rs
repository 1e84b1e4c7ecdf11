//! Reads the land of an Azgaar export from its cells, or guesses it where the export has none.

use rng::Vec2;
use serde_json::Value;
use world::model::Biome;
use world::outline::{Land, Sample, Stream, Town};

use super::Export;
use super::values::*;

/// Azgaar's heights run from 0 to 100.
const SEA_LEVEL: f32 = 20.0;
/// The sea that is kept around the land, as a share of its size.
const MARGIN: f32 = 0.07;

/// The corners of the part of the sheet that has land on it.
pub fn extent(land: Option<&Land>, towns: &[Town], sheet: Vec2) -> [Vec2; 2] {
    let mut points: Vec<Vec2> = towns.iter().map(|town| town.at).collect();
    if let Some(Land::Surveyed { samples, .. }) = land {
        points.extend(
            samples
                .iter()
                .filter(|it| it.biome.is_land())
                .map(|it| it.at),
        );
    }
    let low = points.iter().fold(Vec2::MAX, |low, &at| low.min(at));
    let high = points.iter().fold(Vec2::MIN, |high, &at| high.max(at));
    let margin = ((high - low).max_element() * MARGIN).max(sheet.max_element() / 40.0);
    [
        (low - margin).max(low.min(Vec2::ZERO)),
        (high + margin).min(sheet),
    ]
}

impl Export<'_> {
    pub(super) fn surveyed(&self) -> Option<Land> {
        let cells = &self.pack["cells"];
        let place = |cell: &Value| point(&cell["p"][0], &cell["p"][1]);
        let sample = |cell: &Value| {
            let height = number(&cell["h"])?;
            let weather = &self.root["grid"]["cells"][index(&cell["g"])];
            let is_lake = self.pack["features"][index(&cell["f"])]["type"] == "lake";
            let (biome, metres) = match height {
                ..SEA_LEVEL if is_lake => (Biome::Lake, 4.0),
                ..SEA_LEVEL => (Biome::Sea, -100.0),
                ..50.0 => (biome(cell), 4.0 + (height - SEA_LEVEL) * 19.8),
                ..70.0 => (biome(cell), 600.0 + (height - 50.0) * 30.0),
                _ => (biome(cell), 1200.0 + (height.min(100.0) - 70.0) * 70.0),
            };
            Some(Sample {
                at: place(cell)?,
                metres,
                biome,
                celsius: number(&weather["temp"]).unwrap_or(14.0) as i16,
                rain: (number(&weather["prec"]).unwrap_or(10.0) * 10.0) as i16,
            })
        };
        let stream = |river: &Value| Stream {
            name: text(&river["name"]),
            flow: index(&river["discharge"]) as u32,
            course: (items(&river["cells"]).iter())
                .filter_map(|cell| place(&cells[number(cell).filter(|&it| it >= 0.0)? as usize]))
                .collect(),
        };
        let samples: Vec<Sample> = items(cells).iter().filter_map(sample).collect();
        let streams = live(&self.pack["rivers"]).map(stream).collect();
        (!samples.is_empty()).then_some(Land::Surveyed { samples, streams })
    }

    /// Burgs and roads are on land and sea routes are not, and the file gives the islands' area.
    pub(super) fn guessed(&self, towns: &[Town], sheet: Vec2) -> Land {
        let (mut dry, mut wet) = (towns.iter().map(|it| it.at).collect::<Vec<_>>(), Vec::new());
        let step = sheet.max_element().max(1.0) / 300.0;
        for route in live(&self.pack["routes"]) {
            let points = items(&route["points"]).iter();
            let points: Vec<Vec2> = points.filter_map(|at| point(&at[0], &at[1])).collect();
            let along = points.windows(2).flat_map(|leg| {
                let steps = (leg[0].distance(leg[1]) / step).clamp(1.0, 50.0) as u32;
                (0..steps).map(move |at| leg[0].lerp(leg[1], at as f32 / steps as f32))
            });
            match route["group"] == "searoutes" {
                true => wet.extend(along),
                false => dry.extend(along),
            }
        }
        let islands = live(&self.pack["features"]).filter(|it| it["type"] == "island");
        let area: f32 = islands
            .filter_map(|it| number(&it["area"]))
            .map(f32::abs)
            .sum();
        let share = Some(area / sheet.element_product()).filter(|&it| it > 0.0);
        Land::Guessed {
            dry,
            wet,
            share: share.unwrap_or(0.55).min(1.0),
        }
    }
}

/// A biome of the mapmaker's own is taken as grassland.
fn biome(cell: &Value) -> Biome {
    match index(&cell["biome"]) {
        1 | 2 => Biome::Desert,
        3 => Biome::Savanna,
        5 | 7 => Biome::Jungle,
        6 | 8 => Biome::Forest,
        9 => Biome::Taiga,
        10 | 11 => Biome::Tundra,
        12 => Biome::Marsh,
        _ => Biome::Grassland,
    }
}
