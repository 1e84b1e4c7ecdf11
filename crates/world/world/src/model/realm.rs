//! Kingdoms, cities, their places and the routes between them.

use super::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[ts(export_to = "world/")]
pub struct Kingdom {
    pub id: KingdomId,
    #[serde(rename = "nome")]
    pub name: String,
    #[serde(rename = "governo")]
    pub government: String,
    #[serde(rename = "bioma")]
    pub biome: String,
    #[serde(rename = "cultura")]
    pub culture: String,
    #[serde(rename = "recurso")]
    pub resource: String,
    #[serde(rename = "conflito")]
    pub conflict: String,
    #[serde(rename = "capital_id")]
    pub capital: Option<CityId>,
    #[serde(rename = "cidade_ids")]
    pub cities: Vec<CityId>,
    #[serde(rename = "governante_id", default, skip_serializing_if = "is_default")]
    pub ruler: Option<NpcId>,
    #[serde(rename = "costume", default, skip_serializing_if = "is_default")]
    pub custom: String,
    /// The article of its faith, or of its god.
    #[serde(rename = "fe_id", default, skip_serializing_if = "is_default")]
    pub faith: Option<Reference>,
    /// The article of the ancestry that most of its people are of.
    #[serde(rename = "povo_id", default, skip_serializing_if = "is_default")]
    pub people: Option<Reference>,
    #[serde(rename = "aliado_ids", default, skip_serializing_if = "is_default")]
    pub allies: Vec<KingdomId>,
    #[serde(rename = "rival_ids", default, skip_serializing_if = "is_default")]
    pub rivals: Vec<KingdomId>,
    /// The kingdoms that it is at war with.
    #[serde(rename = "inimigo_ids", default, skip_serializing_if = "is_default")]
    pub enemies: Vec<KingdomId>,
    /// Key of the lore's culture, which gives the sound of its names.
    #[serde(rename = "modelo_cultura", default, skip_serializing_if = "is_default")]
    pub tongue: String,
    /// Key of the lore's government, which gives its ruler's title.
    #[serde(rename = "modelo_governo", default, skip_serializing_if = "is_default")]
    pub regime: String,
    #[serde(rename = "mestre", default, skip_serializing_if = "is_default")]
    pub marks: Marks,
    #[serde(flatten)]
    #[ts(skip)]
    pub extra: Extra,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[ts(export_to = "world/")]
pub struct City {
    pub id: CityId,
    #[serde(rename = "nome")]
    pub name: String,
    #[serde(rename = "reino_id")]
    pub kingdom: KingdomId,
    #[serde(rename = "tipo")]
    pub kind: CityKind,
    #[serde(rename = "populacao")]
    pub population: u32,
    #[serde(rename = "descricao")]
    pub description: String,
    #[serde(rename = "npc_ids")]
    pub npcs: Vec<NpcId>,
    /// Where it stands. A city without a cell is given one when the world is next opened.
    #[serde(rename = "celula")]
    pub cell: Option<Cell>,
    /// Where its pin is on a picture, in hundredths of a cell. It counts only while it is near the cell.
    #[serde(rename = "ponto", default, skip_serializing_if = "is_default")]
    pub point: Option<[u32; 2]>,
    #[serde(rename = "situacao")]
    pub now: Gauges,
    /// What the city returns to when nothing is happening to it.
    #[serde(rename = "situacao_normal")]
    pub normal: Gauges,
    #[serde(rename = "populacao_normal")]
    pub normal_population: u32,
    /// The events that keep it from its normal state.
    #[serde(rename = "motivos", default, skip_serializing_if = "is_default")]
    pub reasons: Vec<Reason>,
    #[serde(rename = "arruinada", default, skip_serializing_if = "is_default")]
    pub ruined: bool,
    /// What it thinks of the party, from -100 to 100.
    #[serde(rename = "reputacao", default, skip_serializing_if = "is_default")]
    pub reputation: i32,
    /// The antagonist's victory that keeps it under their heel.
    #[serde(rename = "dominada_por", default, skip_serializing_if = "is_default")]
    pub held_by: Option<EventId>,
    #[serde(rename = "mestre", default, skip_serializing_if = "is_default")]
    pub marks: Marks,
    #[serde(flatten)]
    #[ts(skip)]
    pub extra: Extra,
}

/// How a city is doing. Prices are a percentage of the usual; the rest run from 0 to 100.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[ts(export_to = "world/")]
pub struct Gauges {
    #[serde(rename = "prosperidade")]
    pub prosperity: i32,
    #[serde(rename = "seguranca")]
    pub safety: i32,
    #[serde(rename = "agitacao")]
    pub unrest: i32,
    #[serde(rename = "alimento")]
    pub food: i32,
    #[serde(rename = "precos")]
    pub prices: i32,
    #[serde(flatten)]
    #[ts(skip)]
    pub extra: Extra,
}

impl Default for Gauges {
    fn default() -> Self {
        Self {
            prosperity: 50,
            safety: 55,
            unrest: 20,
            food: 60,
            prices: 100,
            extra: Extra::new(),
        }
    }
}

impl City {
    pub fn stat(&self, stat: Stat) -> i64 {
        self.now.with(self.population, stat)
    }

    pub fn normal_stat(&self, stat: Stat) -> i64 {
        self.normal.with(self.normal_population, stat)
    }

    pub(crate) fn set_stat(&mut self, stat: Stat, value: i64) {
        let value = value.clamp(*stat.range().start(), *stat.range().end());
        match stat {
            Stat::Population => self.population = value as u32,
            Stat::Prosperity => self.now.prosperity = value as i32,
            Stat::Safety => self.now.safety = value as i32,
            Stat::Unrest => self.now.unrest = value as i32,
            Stat::Food => self.now.food = value as i32,
            Stat::Prices => self.now.prices = value as i32,
        }
    }
}

impl Gauges {
    fn with(&self, population: u32, stat: Stat) -> i64 {
        match stat {
            Stat::Population => population.into(),
            Stat::Prosperity => self.prosperity.into(),
            Stat::Safety => self.safety.into(),
            Stat::Unrest => self.unrest.into(),
            Stat::Food => self.food.into(),
            Stat::Prices => self.prices.into(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[ts(export_to = "world/")]
pub struct Reason {
    #[serde(rename = "indicador")]
    pub stat: Stat,
    #[serde(rename = "evento_id")]
    pub event: EventId,
}

/// A spot in a city or, when it has a cell, a lair in the wilds around it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[ts(export_to = "world/")]
pub struct Place {
    pub id: PlaceId,
    #[serde(rename = "nome")]
    pub name: String,
    /// The definite article that goes before the name: "o", "a" or "the".
    #[serde(rename = "artigo", default, skip_serializing_if = "is_default")]
    pub article: String,
    #[serde(rename = "cidade_id")]
    pub city: CityId,
    #[serde(rename = "descricao")]
    pub description: String,
    #[serde(rename = "npc_id", default, skip_serializing_if = "is_default")]
    pub keeper: Option<NpcId>,
    /// It has no inside, as a well or a square has none.
    #[serde(rename = "ao_ar_livre", default, skip_serializing_if = "is_default")]
    pub outdoors: bool,
    #[serde(rename = "celula", default, skip_serializing_if = "is_default")]
    pub cell: Option<Cell>,
    #[serde(rename = "monstro_id", default, skip_serializing_if = "is_default")]
    pub monster: Option<MonsterId>,
    /// The place or article that it is in, such as a district or a castle.
    #[serde(rename = "dentro_de", default, skip_serializing_if = "is_default")]
    pub parent: Option<Reference>,
    #[serde(rename = "mestre", default, skip_serializing_if = "is_default")]
    pub marks: Marks,
    #[serde(flatten)]
    #[ts(skip)]
    pub extra: Extra,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[ts(export_to = "world/")]
pub struct Route {
    pub id: RouteId,
    #[serde(rename = "cidade_a_id")]
    pub a: CityId,
    #[serde(rename = "cidade_b_id")]
    pub b: CityId,
    #[serde(rename = "tipo")]
    pub kind: RouteKind,
    pub km: u32,
    #[serde(rename = "dias")]
    pub days: u32,
    #[serde(rename = "celulas")]
    pub cells: Cells,
    /// The event that keeps it closed.
    #[serde(rename = "fechada_por", default, skip_serializing_if = "is_default")]
    pub closed_by: Option<EventId>,
    #[serde(rename = "mestre", default, skip_serializing_if = "is_default")]
    pub marks: Marks,
    #[serde(flatten)]
    #[ts(skip)]
    pub extra: Extra,
}

impl Place {
    /// Whether it is out in the wilds, or has a monster. A lair may be empty.
    pub fn is_lair(&self) -> bool {
        self.cell.is_some() || self.monster.is_some()
    }
}

impl Route {
    pub(crate) fn far_end(&self, from: &CityId) -> &CityId {
        if self.a == *from { &self.b } else { &self.a }
    }
}
