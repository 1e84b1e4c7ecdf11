//! What the game master decides about the map: its shape and climate, its borders, and its pins.

use super::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[ts(export, export_to = "world/")]
pub enum LandShape {
    #[serde(rename = "continente")]
    Continent,
    #[serde(rename = "arquipelago")]
    Archipelago,
    #[serde(rename = "mar-interior")]
    InlandSea,
    #[serde(rename = "peninsula")]
    Peninsula,
    #[serde(rename = "duas-margens")]
    TwoShores,
}

impl LandShape {
    pub const ALL: [Self; 5] = [
        Self::Continent,
        Self::Archipelago,
        Self::InlandSea,
        Self::Peninsula,
        Self::TwoShores,
    ];

    /// Its Portuguese and its English name, as a flag takes them.
    pub fn names(self) -> [&'static str; 2] {
        match self {
            Self::Continent => ["continente", "continent"],
            Self::Archipelago => ["arquipelago", "archipelago"],
            Self::InlandSea => ["mar-interior", "inland-sea"],
            Self::Peninsula => ["peninsula", "peninsula"],
            Self::TwoShores => ["duas-margens", "two-shores"],
        }
    }

    /// Whether the kingdoms face each other across water.
    pub(crate) fn is_maritime(self) -> bool {
        !matches!(self, Self::Continent | Self::Peninsula)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[ts(export, export_to = "world/")]
pub enum ClimateKind {
    #[serde(rename = "frio")]
    Cold,
    #[serde(rename = "temperado")]
    Temperate,
    #[serde(rename = "arido")]
    Arid,
    #[serde(rename = "tropical")]
    Tropical,
}

impl ClimateKind {
    pub const ALL: [Self; 4] = [Self::Cold, Self::Temperate, Self::Arid, Self::Tropical];

    /// Its Portuguese and its English name, as a flag takes them.
    pub fn names(self) -> [&'static str; 2] {
        match self {
            Self::Cold => ["frio", "cold"],
            Self::Temperate => ["temperado", "temperate"],
            Self::Arid => ["arido", "arid"],
            Self::Tropical => ["tropical", "tropical"],
        }
    }
}

/// Land that the game master painted for a kingdom. It goes with one of that kingdom's cities.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[ts(export_to = "world/")]
pub struct Claim {
    #[serde(rename = "cidade_id")]
    pub city: CityId,
    #[serde(rename = "celulas")]
    pub cells: Cells,
}

/// Where the game master has pinned a record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[ts(export_to = "world/")]
pub struct MapPin {
    /// In millionths of the map's width and height, from its top left corner.
    #[serde(rename = "ponto")]
    pub point: [u32; 2],
    /// Whether players who know the record see its pin.
    #[serde(rename = "revelado", default, skip_serializing_if = "is_default")]
    pub revealed: bool,
}

impl MapPin {
    const PARTS: f32 = 1_000_000.0;

    pub(crate) fn point_at(shares: [f32; 2]) -> [u32; 2] {
        shares.map(|share| (share * Self::PARTS).round() as u32)
    }

    /// In fractions of the map's width and height.
    pub fn shares(self) -> [f32; 2] {
        self.point.map(|it| (it as f32 / Self::PARTS).min(1.0))
    }
}

impl World {
    /// The list and row of each record that has a pin, with that pin.
    pub fn pinned(&self) -> impl Iterator<Item = (Collection, usize, MapPin)> {
        Collection::ALL.iter().flat_map(move |&list| {
            let pin = move |row| Some((list, row, self.record(list, row).marks().pin?));
            (0..self.count(list)).filter_map(pin)
        })
    }
}
