//! A world as it is stored. The Portuguese keys of the file are named in this module only.

mod almanac;
pub(crate) mod any;
mod article;
mod bulletin;
mod change;
mod deleted;
mod evening;
mod figure;
mod land;
mod links;
mod map;
mod marks;
mod party;
mod people;
mod picture;
mod plan;
mod premise;
mod prose;
mod realm;
mod roll;
mod scheme;
mod stances;
mod story;
mod table;
mod tokens;
mod trend;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use self::almanac::*;
pub use self::any::{RecordId, anchor};
pub use self::article::*;
pub use self::premise::*;
pub(crate) use self::{bulletin::*, deleted::*, prose::*, trend::*};
pub use self::{change::*, links::*, map::*, people::*, realm::*, story::*, table::*, tokens::*};
pub use self::{evening::*, figure::*, land::*, plan::*};
pub use self::{marks::*, party::*, picture::*, roll::*, scheme::*};

/// The version of the file format. A file without one is a WorldForge 1.2 world.
pub(crate) const FORMAT: u32 = 3;
pub(crate) const GENERATOR: &str = "2.0.0";

/// Fields that we do not know, kept as they came.
pub type Extra = serde_json::Map<String, serde_json::Value>;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A WorldForge world. Cloning is cheap: clones share every record that neither has changed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[ts(export, export_to = "world/")]
pub struct World {
    /// Version of this format. Absent in WorldForge 1.2 files.
    #[serde(rename = "versao_formato", default)]
    pub format: u32,
    #[serde(default)]
    pub metadata: Metadata,
    #[serde(rename = "estado_mundo", default)]
    pub(crate) clock: Clock,
    /// The same number as `estado_mundo.turno`. Either may be left out.
    #[serde(rename = "turno_atual", default)]
    pub(crate) turn: Option<u32>,
    #[serde(rename = "reinos")]
    #[ts(as = "Vec<Kingdom>")]
    pub kingdoms: Table<Kingdom>,
    #[serde(rename = "cidades")]
    #[ts(as = "Vec<City>")]
    pub cities: Table<City>,
    #[serde(default)]
    #[ts(as = "Vec<Npc>")]
    pub npcs: Table<Npc>,
    #[serde(rename = "monstros", default)]
    #[ts(as = "Vec<Monster>")]
    pub monsters: Table<Monster>,
    #[serde(rename = "missoes", default)]
    #[ts(as = "Vec<Quest>")]
    pub quests: Table<Quest>,
    #[serde(rename = "relacoes", default)]
    #[ts(as = "Vec<Relation>")]
    pub relations: Table<Relation>,
    #[serde(rename = "eventos", default)]
    #[ts(as = "Vec<Event>")]
    pub events: Table<Event>,
    #[serde(rename = "notas_campanha", default)]
    #[ts(as = "Vec<Note>")]
    pub notes: Table<Note>,
    #[serde(rename = "lugares", default)]
    #[ts(as = "Vec<Place>")]
    pub places: Table<Place>,
    #[serde(rename = "faccoes", default)]
    #[ts(as = "Vec<Faction>")]
    pub factions: Table<Faction>,
    #[serde(rename = "rumores", default)]
    #[ts(as = "Vec<Rumour>")]
    pub rumours: Table<Rumour>,
    #[serde(rename = "rotas", default)]
    #[ts(as = "Vec<Route>")]
    pub routes: Table<Route>,
    #[serde(rename = "herois", default, skip_serializing_if = "Table::is_empty")]
    #[ts(as = "Vec<Hero>")]
    pub heroes: Table<Hero>,
    #[serde(rename = "tramas", default, skip_serializing_if = "Table::is_empty")]
    #[ts(as = "Vec<Scheme>")]
    pub schemes: Table<Scheme>,
    #[serde(rename = "verbetes", default, skip_serializing_if = "Table::is_empty")]
    #[ts(as = "Vec<Article>")]
    pub articles: Table<Article>,
    #[serde(rename = "errantes", default, skip_serializing_if = "Table::is_empty")]
    #[ts(as = "Vec<Wanderer>")]
    pub wanderers: Table<Wanderer>,
    #[serde(rename = "grupo", default, skip_serializing_if = "is_default")]
    pub party: Party,
    /// The calendar, the day of the turn, and where the party is.
    #[serde(rename = "almanaque", default, skip_serializing_if = "is_default")]
    #[ts(skip)]
    pub(crate) almanac: Almanac,
    #[serde(rename = "premissa", default, skip_serializing_if = "is_default")]
    #[ts(skip)]
    pub premise: Premise,
    /// How each city stood in the latest turns.
    #[serde(rename = "tendencias", default, skip_serializing_if = "is_default")]
    pub(crate) pasts: Arc<Vec<Past>>,
    /// What the latest turns or ending changed.
    #[serde(rename = "novidades", default, skip_serializing_if = "is_default")]
    #[ts(skip)]
    pub(crate) bulletin: Option<Arc<Bulletin>>,
    /// The records that were deleted. Their ids are never given out again.
    #[serde(rename = "apagados", default, skip_serializing_if = "is_default")]
    #[ts(skip)]
    pub(crate) deleted: Arc<Vec<Deleted>>,
    /// What earlier imports said of each record, so that importing it again changes nothing.
    #[serde(rename = "importacoes", default, skip_serializing_if = "is_default")]
    #[ts(skip)]
    pub imports: Arc<BTreeMap<String, String>>,
    /// The game master's lore files that have written in this world.
    #[serde(rename = "conteudo", default, skip_serializing_if = "is_default")]
    #[ts(skip)]
    pub(crate) lore: Arc<Vec<LoreFile>>,
    /// The plans of the lairs and cities that were opened or prepared.
    #[serde(rename = "plantas", default, skip_serializing_if = "is_default")]
    #[ts(skip)]
    pub(crate) plans: Arc<Vec<Arc<SitePlan>>>,
    /// The evening of play that was last prepared.
    #[serde(rename = "sessao", default, skip_serializing_if = "is_default")]
    #[ts(skip)]
    pub evening: Option<Evening>,
    #[serde(rename = "mapa", default)]
    pub map: Option<Arc<Map>>,
    #[serde(flatten)]
    #[ts(skip)]
    pub extra: Extra,
}

impl World {
    pub fn turn(&self) -> u32 {
        self.clock.turn.or(self.turn).unwrap_or(0)
    }

    pub fn count(&self, list: Collection) -> usize {
        with_table!(list, [&self], |table| table.len())
    }

    pub(crate) fn set_turn(&mut self, turn: u32) {
        self.clock.turn = Some(turn);
        self.turn = Some(turn);
    }

    /// The seed that turns and edits draw from, if the world has one yet.
    pub fn seed(&self) -> Option<u64> {
        let forged = self.metadata.seed.as_ref();
        let forged = forged.and_then(|n| n.as_u64().or(n.as_i64().map(i64::cast_unsigned)));
        forged.or(self.metadata.adopted_seed)
    }

    /// WorldForge 1.2 wrote Portuguese only.
    pub fn language(&self) -> Language {
        self.metadata.language.unwrap_or(Language::Portuguese)
    }

    pub fn dice(&self) -> rng::Dice {
        rng::Dice::new(self.seed().unwrap_or(0))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[ts(export_to = "world/")]
pub struct Metadata {
    #[serde(rename = "nome")]
    pub name: String,
    #[serde(rename = "versao_gerador")]
    pub generator: String,
    /// The seed that forged this world. Null only in worlds from WorldForge 1.2.
    #[ts(type = "number | null")]
    pub seed: Option<serde_json::Number>,
    /// The seed for the map and turns of a world whose `seed` is null.
    #[serde(rename = "seed_simulacao", default, skip_serializing_if = "is_default")]
    pub adopted_seed: Option<u64>,
    #[serde(rename = "gerado_em_utc")]
    pub forged_at: String,
    #[serde(rename = "idioma")]
    pub language: Option<Language>,
    #[serde(flatten)]
    #[ts(skip)]
    pub extra: Extra,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[ts(export_to = "world/")]
pub(crate) struct Clock {
    /// A turn is a week.
    #[serde(rename = "turno")]
    pub turn: Option<u32>,
    #[serde(flatten)]
    #[ts(skip)]
    pub extra: Extra,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct LoreFile {
    #[serde(rename = "nome")]
    pub name: String,
    #[serde(rename = "texto")]
    pub text: String,
}
