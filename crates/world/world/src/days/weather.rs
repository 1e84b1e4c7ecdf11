//! The weather of any day and place. Nothing is stored: it follows from the seed, the climate,
//! the season, and the droughts, floods and snows on record.

use rng::Dice;
use serde::Serialize;
use ts_rs::TS;

use crate::geography::Grid;
use crate::model::*;

/// Every so many days hold three spells, each of two to six days.
const DAYS_IN_THREE_SPELLS: u32 = 10;
/// One spell lies over a square of this width.
const SPELL_KM: f32 = 900.0;
/// The map gives the sea no rain, so it has this many centimetres in a year.
const RAIN_AT_SEA: f32 = 110.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export_to = "world/")]
pub enum Sky {
    Clear,
    Cloud,
    Wind,
    Fog,
    Rain,
    Storm,
    Snow,
    Blizzard,
    Heat,
    Dust,
}

impl Sky {
    pub(crate) fn key(self) -> &'static str {
        [
            "clear", "cloud", "wind", "fog", "rain", "storm", "snow", "blizzard", "heat", "dust",
        ][self as usize]
    }

    /// How much of a fair day's distance can be covered, in percent.
    pub fn pace(self, is_afloat: bool) -> u32 {
        let [by_land, by_sea] = match self {
            Self::Clear | Self::Cloud => [100, 100],
            Self::Wind => [100, 125],
            Self::Rain => [85, 100],
            Self::Fog => [75, 50],
            Self::Heat => [75, 50],
            Self::Snow => [60, 75],
            Self::Storm => [50, 25],
            Self::Dust => [40, 100],
            Self::Blizzard => [20, 20],
        };
        if is_afloat { by_sea } else { by_land }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[ts(export_to = "world/")]
pub struct Weather {
    pub sky: Sky,
    /// In the afternoon.
    pub celsius: i32,
}

/// The dice of the spell that `day` is in.
fn spell(zone: &Dice, day: u32) -> Dice {
    let mut dice = zone.nth((day / DAYS_IN_THREE_SPELLS).into());
    let second = dice.between(2..=4);
    let third = second + dice.between(2..=4);
    let day = day % DAYS_IN_THREE_SPELLS;
    dice.nth(u64::from(day >= second) + u64::from(day >= third))
}

impl World {
    /// Today's weather where the party is. The players' view has it too.
    pub fn weather(&self) -> Option<Weather> {
        let worked_out = || self.weather_on(self.day(), self.party_position()?.cell);
        self.almanac.weather.or_else(worked_out)
    }

    /// `None` in the players' view, and off the map.
    pub fn weather_on(&self, day: u32, cell: Cell) -> Option<Weather> {
        let map = self.map.as_deref()?;
        let grid = Some(Grid::of(map)).filter(|grid| grid.cells().contains(&cell))?;
        let dice = Dice::new(self.seed()?).stream("weather");
        let zone = (grid.point(cell) * map.km_per_cell as f32 / SPELL_KM).to_array();
        let zone = dice.nth(zone[0] as u64).nth(zone[1] as u64);
        let (mut spell, mut daily) = (spell(&zone, day), zone.stream("days").nth(day.into()));

        let (biome, mean) = (map.biome(cell), f32::from(map.temperature[cell]));
        let warmth = self.calendar().map_or(0.0, |it| it.warmth(day.into()));
        // Seasons are marked in cold lands and faint in hot ones, where summer brings the rain.
        let swing = (14.0 - 0.4 * mean).clamp(2.0, 14.0);
        let mut celsius = mean + 3.0 + swing * warmth;
        celsius += spell.within(-4.0..4.0) + daily.within(-1.5..1.5);
        let rain = match biome {
            Biome::Sea => RAIN_AT_SEA,
            _ => f32::from(map.rain[cell]).clamp(0.0, 240.0),
        };
        let monsoon = if mean >= 20.0 { 0.7 } else { -0.2 };
        let mut wet = ((0.02 + rain / 420.0) * (1.0 + monsoon * warmth)).min(0.75);
        let (damp, mut gust) = (spell.unit(), 0.6 * spell.unit() + 0.4 * daily.unit());
        match self.weather_event(day, map.seat(cell)) {
            "drought" => (wet, celsius) = (0.0, celsius + 3.0),
            "flood" | "rains" => wet = 0.85,
            "storm" => (wet, gust) = (0.85, gust + 0.3),
            "frost" => (wet, celsius) = (0.7, celsius.min(daily.within(-6.0..-1.0))),
            _ => {}
        }
        let is_low_and_wet = matches!(biome, Biome::Marsh | Biome::Lake | Biome::Sea);
        let sky = if damp < wet {
            celsius -= 2.0;
            match (celsius < 1.0, gust > 0.74) {
                (true, true) => Sky::Blizzard,
                (true, false) => Sky::Snow,
                (false, true) => Sky::Storm,
                (false, false) => Sky::Rain,
            }
        } else if gust > 0.74 {
            match biome {
                Biome::Desert => Sky::Dust,
                _ => Sky::Wind,
            }
        } else if celsius >= 32.0 {
            Sky::Heat
        } else if damp < wet + (0.7 * wet).min(0.35 * (1.0 - wet)) {
            match celsius < 18.0 && gust < if is_low_and_wet { 0.5 } else { 0.33 } {
                true => Sky::Fog,
                false => Sky::Cloud,
            }
        } else {
            Sky::Clear
        };
        Some(Weather {
            sky,
            celsius: celsius.round() as i32,
        })
    }

    /// The lore's key for the event that sets the weather around a city on `day`, or nothing.
    fn weather_event(&self, day: u32, city: Option<&CityId>) -> &str {
        let turn = day / DAYS_IN_A_TURN;
        let mut events = self.events.iter().rev().filter(|event| {
            (event.start..event.end).contains(&turn)
                && city.is_some()
                && event.city.as_ref() == city
        });
        let keys = ["drought", "flood", "rains", "storm", "frost"];
        let found = events.find(|event| keys.contains(&event.template.as_str()));
        found.map_or("", |event| &event.template)
    }

    /// "Rain, 12 °C". A table that counts in miles gets Fahrenheit too.
    pub fn describe_weather(&self, weather: Weather) -> String {
        let degrees = |count: i32| count.to_string().replace('-', "−");
        let (sky, celsius) = (self.say(weather.sky.key(), &[]), degrees(weather.celsius));
        match self.distance_unit() {
            DistanceUnit::Kilometres => format!("{sky}, {celsius} °C"),
            DistanceUnit::Miles => {
                let fahrenheit = degrees((weather.celsius as f32 * 1.8).round() as i32 + 32);
                format!("{sky}, {fahrenheit} °F ({celsius} °C)")
            }
        }
    }
}
