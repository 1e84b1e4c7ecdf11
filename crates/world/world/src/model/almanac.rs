//! What a world keeps of its days: the calendar, the day of the week, and where the party is.

use super::*;

/// A turn is a week.
pub const DAYS_IN_A_TURN: u32 = 7;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct Almanac {
    /// A world without one is given one when it is next opened.
    #[serde(rename = "calendario", default, skip_serializing_if = "is_default")]
    pub calendar: Option<Arc<Calendar>>,
    /// How many days of the present turn have passed, from 0 to 6.
    #[serde(rename = "dia", default, skip_serializing_if = "is_default")]
    pub day: u32,
    /// How distances are shown. They are always stored in kilometres.
    #[serde(rename = "unidade", default, skip_serializing_if = "is_default")]
    pub unit: DistanceUnit,
    /// Left out, the party is in the first city that its players know.
    #[serde(rename = "grupo", default, skip_serializing_if = "is_default")]
    pub party: Option<Whereabouts>,
    /// Fingerprints of the lines that the latest journeys told, oldest first, so that the next tells others.
    #[serde(rename = "contadas", default, skip_serializing_if = "is_default")]
    pub told: String,
    /// Set in the players' view only, which has no seed to work today's weather out from.
    #[serde(skip)]
    pub weather: Option<crate::days::Weather>,
    #[serde(flatten)]
    pub extra: Extra,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[ts(export, export_to = "world/")]
pub enum DistanceUnit {
    #[default]
    #[serde(rename = "km")]
    Kilometres,
    #[serde(rename = "mi")]
    Miles,
}

/// The party is at its city or its lair while that is on the map, and otherwise at its point.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct Whereabouts {
    #[serde(rename = "cidade_id", default, skip_serializing_if = "is_default")]
    pub city: Option<CityId>,
    #[serde(rename = "lugar_id", default, skip_serializing_if = "is_default")]
    pub lair: Option<PlaceId>,
    /// In millionths of the map's width and height.
    #[serde(rename = "ponto")]
    pub point: [u32; 2],
}

/// Every year has the same days.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[ts(export, export_to = "world/")]
pub struct Calendar {
    /// What follows the number of a year, such as "after the Flood".
    pub era: String,
    /// The date on which turn 0 began.
    #[serde(rename = "inicio")]
    pub start: Date,
    #[serde(rename = "meses")]
    pub months: Vec<Month>,
    /// Each lasts until the next begins. With none, the weather is always that of spring.
    #[serde(rename = "estacoes")]
    pub seasons: Vec<Season>,
    #[serde(rename = "luas")]
    pub moons: Vec<Moon>,
    #[serde(rename = "festas")]
    pub feasts: Vec<Feast>,
    #[serde(flatten)]
    #[ts(skip)]
    pub extra: Extra,
}

/// Months and days count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[ts(export, export_to = "world/")]
pub struct Date {
    #[serde(rename = "ano")]
    pub year: i32,
    #[serde(rename = "mes")]
    pub month: u32,
    #[serde(rename = "dia")]
    pub day: u32,
}

impl Default for Date {
    fn default() -> Self {
        Self {
            year: 1,
            month: 1,
            day: 1,
        }
    }
}

/// A month of one day is a holiday between months, and its date has no number.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[ts(export_to = "world/")]
pub struct Month {
    #[serde(rename = "nome")]
    pub name: String,
    #[serde(rename = "dias")]
    pub days: u32,
    /// What people call it, such as "the month of mud".
    #[serde(rename = "apelido")]
    pub byname: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[ts(export_to = "world/")]
pub struct Season {
    #[serde(rename = "nome")]
    pub name: String,
    /// It begins with this month, counted from 1.
    #[serde(rename = "mes")]
    pub month: u32,
    /// The weather that it brings.
    #[serde(rename = "clima")]
    pub kind: SeasonKind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[ts(export_to = "world/")]
pub enum SeasonKind {
    #[default]
    #[serde(rename = "primavera", alias = "spring")]
    Spring,
    #[serde(rename = "verão", alias = "verao", alias = "summer")]
    Summer,
    #[serde(rename = "outono", alias = "autumn", alias = "fall")]
    Autumn,
    #[serde(rename = "inverno", alias = "winter")]
    Winter,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[ts(export_to = "world/")]
pub struct Moon {
    #[serde(rename = "nome")]
    pub name: String,
    /// Days from one new moon to the next.
    #[serde(rename = "dias")]
    pub days: u32,
    /// Days since it was new, when turn 0 began.
    #[serde(rename = "idade")]
    pub age: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[ts(export_to = "world/")]
pub struct Feast {
    #[serde(rename = "nome")]
    pub name: String,
    #[serde(rename = "mes")]
    pub month: u32,
    #[serde(rename = "dia")]
    pub day: u32,
    /// How it is kept.
    #[serde(rename = "costume")]
    pub custom: String,
    /// The one kingdom that keeps it. Null, everybody does.
    #[serde(rename = "reino_id")]
    pub kingdom: Option<KingdomId>,
}

impl Calendar {
    /// Visits every text that the game master can type.
    pub(crate) fn texts_mut(&mut self, found: &mut dyn FnMut(&mut String)) {
        found(&mut self.era);
        for month in &mut self.months {
            found(&mut month.name);
            found(&mut month.byname);
        }
        for season in &mut self.seasons {
            found(&mut season.name);
        }
        for moon in &mut self.moons {
            found(&mut moon.name);
        }
        for feast in &mut self.feasts {
            found(&mut feast.name);
            found(&mut feast.custom);
        }
    }
}
