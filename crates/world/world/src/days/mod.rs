//! The world day by day: its calendar, its weather, and where the party stands.

mod calendar;
mod checks;
mod invent;
mod position;
mod today;
mod weather;
mod year;

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use self::calendar::Phase;
pub(crate) use self::checks::faults;
pub(crate) use self::invent::add_calendar;
pub(crate) use self::position::keep_position;
pub use self::position::{Destination, Position};
pub use self::today::Today;
pub use self::weather::{Sky, Weather};
pub use self::year::{CalendarPreset, Year};
use crate::edit::EditError;
use crate::file::Invalid;
use crate::lore::Lore;
use crate::model::*;

const KM_PER_MILE: f64 = 1.609_344;

static WORDS: LazyLock<Lore> =
    LazyLock::new(|| Lore::of_words(include_str!("../../../../../content/days/words.toml")));

/// A change to the almanac that takes no time in the world.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export, export_to = "world/")]
pub enum AlmanacChange {
    /// Replaces the calendar. With `today`, its start is moved so that this is today's date.
    Calendar {
        calendar: Calendar,
        today: Option<Date>,
    },
    Unit(DistanceUnit),
    /// Puts the party somewhere without a journey.
    Party(Destination),
}

pub(crate) fn change(world: &mut World, change: AlmanacChange) -> Result<(), EditError> {
    match change {
        AlmanacChange::Calendar {
            mut calendar,
            today,
        } => {
            calendar.start = today.unwrap_or(calendar.start);
            let faults = checks::calendar_faults(&calendar);
            if !faults.is_empty() {
                return Err(Invalid(faults).into());
            }
            if today.is_some() {
                calendar.start = calendar.date(-i64::from(world.day()));
            }
            world.almanac.calendar = Some(Arc::new(calendar));
        }
        AlmanacChange::Unit(unit) => world.almanac.unit = unit,
        AlmanacChange::Party(at) => {
            let position = world.locate(&at)?;
            world.arrive(&position);
        }
    }
    Ok(())
}

/// Lets `days` pass, and plays a turn for each week that ends.
pub(crate) fn wait(world: &mut World, lore: &Lore, days: u32) -> Result<(), EditError> {
    let days = days.saturating_add(world.almanac.day);
    world.almanac.day = days % DAYS_IN_A_TURN;
    if days >= DAYS_IN_A_TURN {
        crate::advance(world, lore, days / DAYS_IN_A_TURN)?;
    }
    Ok(())
}

/// Gives `seen`, the players' copy of `whole`, what they know of the days.
pub(crate) fn show_to_players(whole: &World, seen: &mut World) {
    let calendar = whole.calendar().map(|calendar| Calendar {
        feasts: (calendar.feasts.iter())
            .filter(|feast| seen.is_kept(feast))
            .cloned()
            .collect(),
        extra: Extra::new(),
        ..calendar.clone()
    });
    seen.almanac = Almanac {
        calendar: calendar.map(Arc::new),
        day: whole.almanac.day,
        unit: whole.almanac.unit,
        weather: whole.weather(),
        ..Almanac::default()
    };
    if let Some(mut position) = whole.party_position() {
        (position.city).take_if(|id| seen.cities.get(id).is_none_or(|it| it.cell.is_none()));
        (position.lair).take_if(|id| seen.places.get(id).is_none_or(|it| it.cell.is_none()));
        seen.place_party(&position);
    }
}

impl DistanceUnit {
    /// How many kilometres one of these is.
    pub fn km(self) -> f64 {
        match self {
            Self::Kilometres => 1.0,
            Self::Miles => KM_PER_MILE,
        }
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Kilometres => "km",
            Self::Miles => "mi",
        }
    }

    /// `km` in whole ones of this unit.
    pub fn count(self, km: u32) -> u32 {
        (f64::from(km) / self.km()).round() as u32
    }
}

impl World {
    pub fn distance_unit(&self) -> DistanceUnit {
        self.almanac.unit
    }

    /// A distance as the game master wants it shown: "1,200 km" or "746 mi".
    pub fn distance(&self, km: u32) -> String {
        let unit = self.distance_unit();
        let separator = Lore::built_in().word(self.language(), "thousands");
        let count = crate::markup::grouped(unit.count(km).into(), separator);
        format!("{count} {}", unit.symbol())
    }

    /// The phrase of content/days/words.toml with this key, in the world's language.
    pub(crate) fn say(&self, key: &str, values: &[&str]) -> String {
        WORDS.phrase(self.language(), key, values)
    }

    /// "1 day" or "3 days".
    pub(crate) fn say_days(&self, days: u32) -> String {
        self.say(if days == 1 { "day" } else { "days" }, &[&days.to_string()])
    }
}
