//! The stored map: layers over a grid of hexagonal cells, with its rivers and named regions.

use std::fmt::Write;
use std::ops::Index;

use super::*;

/// `row * colunas + column`.
pub type Cell = u32;

/// Odd rows are shifted half a cell to the east.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[ts(export_to = "world/")]
pub struct Map {
    #[serde(rename = "colunas")]
    pub columns: u32,
    #[serde(rename = "linhas")]
    pub rows: u32,
    #[serde(rename = "km_por_celula")]
    pub km_per_cell: u32,
    /// Metres. The sea is below zero; a lake has the height of its surface.
    pub altitude: Layer,
    /// Yearly mean in °C.
    #[serde(rename = "temperatura")]
    pub temperature: Layer,
    /// Centimetres in a year.
    #[serde(rename = "chuva")]
    pub rain: Layer,
    /// 0 sea, 1 lake, 2 tundra, 3 taiga, 4 forest, 5 jungle, 6 grassland, 7 savanna, 8 desert, 9 marsh, 10 hills, 11 mountains.
    #[serde(rename = "bioma")]
    pub biomes: Layer,
    /// The city that holds each cell, as a position in `provincia_ids` counted from 1, or 0.
    #[serde(rename = "provincia")]
    pub provinces: Layer,
    #[serde(rename = "provincia_ids")]
    pub seats: Vec<CityId>,
    #[serde(rename = "rios")]
    pub rivers: Vec<River>,
    #[serde(rename = "regioes")]
    pub regions: Vec<Region>,
    /// The shape of land that the game master asked for, if any.
    #[serde(rename = "forma", default, skip_serializing_if = "is_default")]
    pub shape: Option<LandShape>,
    /// The climate that the game master asked for, if any.
    #[serde(rename = "clima", default, skip_serializing_if = "is_default")]
    pub climate: Option<ClimateKind>,
    /// Painted borders, which overrule those that follow from the land.
    #[serde(rename = "fronteiras", default, skip_serializing_if = "is_default")]
    pub claims: Vec<Claim>,
    /// The game master's own map, shown in place of the drawn one.
    #[serde(rename = "imagem", default, skip_serializing_if = "is_default")]
    pub picture: Option<Picture>,
    /// The width and height of the pictured land, in km.
    #[serde(rename = "extensao_km", default, skip_serializing_if = "is_default")]
    pub extent: Option<[u32; 2]>,
    /// The drawn map that the picture lies over. Never shown to players.
    #[serde(rename = "sob_imagem", default, skip_serializing_if = "is_default")]
    pub covered: Option<Arc<Covered>>,
    #[serde(flatten)]
    #[ts(skip)]
    pub extra: Extra,
}

/// A drawn map and what stood on it, kept for when the picture over it is taken off. Its ids may
/// be those of records that have since been deleted.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[ts(export_to = "world/")]
pub struct Covered {
    #[serde(rename = "mapa")]
    pub map: Arc<Map>,
    #[serde(rename = "cidades")]
    pub cities: Vec<Spot>,
    #[serde(rename = "lugares")]
    pub lairs: Vec<Spot>,
    #[serde(rename = "rotas")]
    pub routes: Vec<Route>,
    #[serde(flatten)]
    #[ts(skip)]
    pub extra: Extra,
}

/// Where a city or a lair stood.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[ts(export_to = "world/")]
pub struct Spot {
    pub id: String,
    #[serde(rename = "celula")]
    pub cell: Cell,
}

impl Map {
    pub fn biome(&self, cell: Cell) -> Biome {
        Biome::ALL[self.biomes[cell] as usize]
    }

    /// The city whose land `cell` is.
    pub fn seat(&self, cell: Cell) -> Option<&CityId> {
        self.seats
            .get((self.provinces[cell] as usize).checked_sub(1)?)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[ts(export_to = "world/")]
pub struct River {
    #[serde(rename = "nome", default, skip_serializing_if = "is_default")]
    pub name: String,
    /// Whether the game master gave the name. The map then always finds room for it.
    #[serde(rename = "nome_do_mestre", default, skip_serializing_if = "is_default")]
    pub is_own_name: bool,
    /// Cells of average rain that drain through its mouth.
    #[serde(rename = "vazao")]
    pub flow: u32,
    /// From its source to the sea, or to the river that it joins.
    #[serde(rename = "celulas")]
    pub cells: Cells,
    #[serde(flatten)]
    #[ts(skip)]
    pub extra: Extra,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[ts(export_to = "world/")]
pub struct Region {
    #[serde(rename = "nome")]
    pub name: String,
    /// Whether the game master gave the name. The map then always finds room for it.
    #[serde(rename = "nome_do_mestre", default, skip_serializing_if = "is_default")]
    pub is_own_name: bool,
    #[serde(rename = "tipo")]
    pub kind: RegionKind,
    /// Its heart.
    #[serde(rename = "celula")]
    pub cell: Cell,
    /// In cells.
    #[serde(rename = "tamanho")]
    pub size: u32,
    #[serde(flatten)]
    #[ts(skip)]
    pub extra: Extra,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Biome {
    Sea,
    Lake,
    Tundra,
    Taiga,
    Forest,
    Jungle,
    Grassland,
    Savanna,
    Desert,
    Marsh,
    Hills,
    Mountains,
}

impl Biome {
    pub(crate) const ALL: [Self; 12] = [
        Self::Sea,
        Self::Lake,
        Self::Tundra,
        Self::Taiga,
        Self::Forest,
        Self::Jungle,
        Self::Grassland,
        Self::Savanna,
        Self::Desert,
        Self::Marsh,
        Self::Hills,
        Self::Mountains,
    ];

    pub fn is_land(self) -> bool {
        !matches!(self, Self::Sea | Self::Lake)
    }
}

/// One number for each cell, in order, separated by spaces and cut into lines.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
#[ts(export_to = "world/", type = "Array<string>")]
pub struct Layer(pub(crate) Vec<i16>);

impl Index<Cell> for Layer {
    type Output = i16;

    fn index(&self, cell: Cell) -> &i16 {
        &self.0[cell as usize]
    }
}

impl From<Layer> for Vec<String> {
    fn from(layer: Layer) -> Self {
        layer.0.chunks(500).map(spaced).collect()
    }
}

impl TryFrom<Vec<String>> for Layer {
    type Error = String;

    fn try_from(lines: Vec<String>) -> Result<Self, String> {
        lines
            .iter()
            .flat_map(|line| numbers(line))
            .collect::<Result<_, _>>()
            .map(Self)
    }
}

/// A path, as cells separated by spaces.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(try_from = "String", into = "String")]
#[ts(export_to = "world/", type = "string")]
pub struct Cells(pub Vec<Cell>);

impl From<Cells> for String {
    fn from(cells: Cells) -> Self {
        spaced(&cells.0)
    }
}

impl TryFrom<String> for Cells {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        numbers(&text).collect::<Result<_, _>>().map(Self)
    }
}

pub(super) fn spaced<T: std::fmt::Display>(numbers: &[T]) -> String {
    let mut text = String::new();
    for number in numbers {
        let _ = write!(text, "{number} ");
    }
    text.pop();
    text
}

fn numbers<T: std::str::FromStr>(text: &str) -> impl Iterator<Item = Result<T, String>> {
    let parse = |word: &str| {
        word.parse()
            .map_err(|_| format!("{word:.20} is not a map number"))
    };
    text.split_whitespace().map(parse)
}
