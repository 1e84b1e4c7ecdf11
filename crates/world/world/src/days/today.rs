//! Today, in words for a page or a terminal.

use serde::Serialize;
use ts_rs::TS;

use super::{Destination, Phase, Weather};
use crate::model::*;

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export, export_to = "world/")]
pub struct Today {
    pub turn: u32,
    pub date: Date,
    /// "14 Skarmun 412".
    pub date_text: String,
    /// "14 Skarmun 412 · Turn 3".
    pub dateline: String,
    /// The season's name, and what people call the month.
    pub season: String,
    pub weather: Option<Weather>,
    /// "Rain, 12 °C".
    pub weather_text: String,
    /// "The Miller, waxing".
    pub moons: Vec<String>,
    /// The next feast where the party is: "Lamp Night, in 4 days".
    pub feast: String,
    /// Where the party is.
    pub party: Option<Destination>,
    /// "Skarvik", or "24 km north of Skarvik". Empty if the party is nowhere yet.
    pub place: String,
    pub unit: DistanceUnit,
    /// How many kilometres one `unit` is.
    pub km_per_unit: f64,
}

impl World {
    /// The same for the game master and for the players, but for names that these do not know.
    pub fn today(&self) -> Today {
        let (day, position) = (i64::from(self.day()), self.party_position());
        let blank = Calendar::default();
        let calendar = self.calendar().unwrap_or(&blank);
        let date = calendar.date(day);
        let season = calendar.season(date.month).map(|it| it.name.as_str());
        let byname = calendar.month(date.month).map(|it| it.byname.as_str());
        let season = season.into_iter().chain(byname).filter(|it| !it.is_empty());
        let moon = |moon: &Moon| {
            let phase = match moon.phase(day) {
                Phase::New => "moon_new",
                Phase::Waxing => "moon_waxing",
                Phase::Full => "moon_full",
                Phase::Waning => "moon_waning",
            };
            self.say(phase, &[&moon.name])
        };
        let feasts = self.coming_feasts(self.party_city().map(|city| &city.kingdom));
        let feast = feasts.first().map(|&(days, feast)| match days {
            0 => self.say("feast_today", &[&feast.name]),
            _ => self.say("feast_in", &[&feast.name, &self.say_days(days)]),
        });
        let party = (position.as_ref().zip(self.map.as_deref())).map(|(at, map)| {
            (at.city.clone().map(Destination::City))
                .or(at.lair.clone().map(Destination::Place))
                .unwrap_or(Destination::Point(at.shares(map)))
        });
        let weather = self.weather();
        Today {
            turn: self.turn(),
            date,
            date_text: self.date_of_day(day),
            dateline: self.dateline(),
            season: season.collect::<Vec<_>>().join(", "),
            weather,
            weather_text: (weather.map(|it| self.describe_weather(it))).unwrap_or_default(),
            moons: calendar.moons.iter().map(moon).collect(),
            feast: feast.unwrap_or_default(),
            party,
            place: position.map(|it| self.name_of(&it)).unwrap_or_default(),
            unit: self.distance_unit(),
            km_per_unit: self.distance_unit().km(),
        }
    }
}
