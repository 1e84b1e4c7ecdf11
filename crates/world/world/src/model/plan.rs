//! The plans of lairs and cities that were kept. The crate `plans` makes and draws them.
//!
//! A plan's texts are templates, such as `{npc npc-0001} was here`, and are written when they are
//! read. They and its ids may refer to records that have since been deleted.

use super::*;

/// The inside of a lair, or the streets of a city.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct SitePlan {
    /// The id of its city if its `tipo` is "cidade", and otherwise of its place.
    pub id: String,
    #[serde(rename = "tipo")]
    pub kind: PlanKind,
    /// How often it or one of its rooms was rerolled.
    #[serde(rename = "sorteios", default, skip_serializing_if = "is_default")]
    pub rerolls: u32,
    /// The level of the party that its dangers and treasure suit.
    #[serde(rename = "nivel", default, skip_serializing_if = "is_default")]
    pub level: u32,
    /// The monster that lived here when its rooms were last filled.
    #[serde(rename = "monstro_id", default, skip_serializing_if = "is_default")]
    pub tenant: Option<MonsterId>,
    /// The centimetres in a unit of its figures.
    #[serde(rename = "escala")]
    pub scale: u32,
    /// What is said of the whole site.
    #[serde(rename = "notas", default, skip_serializing_if = "is_default")]
    pub notes: Vec<Part>,
    /// Numbered from 1.
    #[serde(rename = "salas")]
    pub rooms: Vec<Room>,
    #[serde(rename = "passagens", default, skip_serializing_if = "is_default")]
    pub ways: Vec<Way>,
    /// What anyone can see from outside.
    #[serde(rename = "figuras")]
    pub figures: Vec<Figure>,
    /// The roads that leave a city.
    #[serde(rename = "saidas", default, skip_serializing_if = "is_default")]
    pub exits: Vec<Exit>,
    #[serde(flatten)]
    pub extra: Extra,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[ts(export_to = "world/")]
pub enum PlanKind {
    #[serde(rename = "mina")]
    Mine,
    #[serde(rename = "cripta")]
    Crypt,
    #[default]
    #[serde(rename = "caverna")]
    Cave,
    #[serde(rename = "torre")]
    Tower,
    #[serde(rename = "templo")]
    Temple,
    #[serde(rename = "solar")]
    Manor,
    #[serde(rename = "naufragio")]
    Wreck,
    #[serde(rename = "cidade")]
    Town,
}

/// A room of a lair, or a keyed building of a city.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Room {
    #[serde(rename = "nome", default, skip_serializing_if = "is_default")]
    pub name: String,
    /// The line to read aloud.
    #[serde(rename = "leitura", default, skip_serializing_if = "is_default")]
    pub aloud: String,
    /// The name of its floor, where there are several.
    #[serde(rename = "andar", default, skip_serializing_if = "is_default")]
    pub floor: String,
    /// Key of the kind of room.
    #[serde(rename = "modelo", default, skip_serializing_if = "is_default")]
    pub template: String,
    /// In a city, the place that stands here.
    #[serde(rename = "lugar_id", default, skip_serializing_if = "is_default")]
    pub place: Option<PlaceId>,
    #[serde(rename = "revelada", default, skip_serializing_if = "is_default")]
    pub revealed: bool,
    /// The game master has rewritten its name or its line.
    #[serde(rename = "editada", default, skip_serializing_if = "is_default")]
    pub typed: bool,
    /// Never shown to players.
    #[serde(rename = "partes", default, skip_serializing_if = "is_default")]
    pub parts: Vec<Part>,
    #[serde(rename = "figuras")]
    pub figures: Vec<Figure>,
    #[serde(flatten)]
    pub extra: Extra,
}

/// One thing that the game master should know of a room or a site.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Part {
    #[serde(rename = "tipo")]
    pub kind: PartKind,
    #[serde(rename = "texto")]
    pub text: String,
    /// The game master wrote it, so only they may change it.
    #[serde(rename = "editada", default, skip_serializing_if = "is_default")]
    pub typed: bool,
    #[serde(rename = "dificuldade", default, skip_serializing_if = "is_default")]
    pub difficulty: Option<Difficulty>,
    #[serde(rename = "dano", default, skip_serializing_if = "is_default")]
    pub harm: Option<Harm>,
    /// The occupants' record. People and vermin have none.
    #[serde(rename = "monstro_id", default, skip_serializing_if = "is_default")]
    pub monster: Option<MonsterId>,
    /// What occupants without a record are called.
    #[serde(rename = "nome", default, skip_serializing_if = "is_default")]
    pub name: String,
    /// How many occupants there are.
    #[serde(rename = "quantos", default, skip_serializing_if = "is_default")]
    pub count: u32,
    /// The level of occupants without a record.
    #[serde(rename = "nivel", default, skip_serializing_if = "is_default")]
    pub level: u32,
    #[serde(rename = "moedas", default, skip_serializing_if = "is_default")]
    pub coins: u32,
    /// The way that a key or a puzzle opens, counted from 1.
    #[serde(rename = "abre", default, skip_serializing_if = "is_default")]
    pub opens: u32,
    /// Key of the entry that it was written from, or of the clue that it is.
    #[serde(rename = "modelo", default, skip_serializing_if = "is_default")]
    pub template: String,
    /// Its mark on the game master's map.
    #[serde(rename = "figuras", default, skip_serializing_if = "is_default")]
    pub figures: Vec<Figure>,
    #[serde(flatten)]
    pub extra: Extra,
}

/// In the order in which a room tells them.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS,
)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[ts(export_to = "world/")]
pub enum PartKind {
    /// The whole of what happened here.
    #[serde(rename = "passado")]
    Past,
    /// The lair's monster, or what is left of it.
    #[serde(rename = "morador")]
    Tenant,
    #[serde(rename = "ocupantes")]
    Occupants,
    #[serde(rename = "pessoa")]
    Person,
    #[serde(rename = "armadilha")]
    Trap,
    #[serde(rename = "enigma")]
    Puzzle,
    #[default]
    #[serde(rename = "detalhe")]
    Feature,
    /// What a room shows of the past.
    #[serde(rename = "vestigio")]
    Trace,
    #[serde(rename = "dica")]
    Hint,
    #[serde(rename = "pista")]
    Clue,
    #[serde(rename = "chave")]
    Key,
    #[serde(rename = "tesouro")]
    Treasure,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[ts(export_to = "world/")]
pub enum Difficulty {
    #[serde(rename = "facil")]
    Easy,
    #[serde(rename = "medio")]
    Medium,
    #[serde(rename = "dificil")]
    Hard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[ts(export_to = "world/")]
pub enum Harm {
    #[serde(rename = "leve")]
    Light,
    #[serde(rename = "grave")]
    Serious,
    #[serde(rename = "mortal")]
    Deadly,
}

/// A door, a passage or a stair between two rooms.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Way {
    /// A room's number, or 0 for the outside.
    #[serde(rename = "de")]
    pub from: u32,
    #[serde(rename = "para")]
    pub to: u32,
    #[serde(rename = "barreira", default, skip_serializing_if = "is_default")]
    pub barrier: Barrier,
    /// Players have found it, though it is secret.
    #[serde(rename = "descoberta", default, skip_serializing_if = "is_default")]
    pub found: bool,
    /// Never shown to players.
    #[serde(rename = "texto", default, skip_serializing_if = "is_default")]
    pub text: String,
    /// Of forcing it, finding it or climbing it.
    #[serde(rename = "dificuldade", default, skip_serializing_if = "is_default")]
    pub difficulty: Option<Difficulty>,
    /// What is seen from either end.
    #[serde(rename = "figuras", default, skip_serializing_if = "is_default")]
    pub figures: Vec<Figure>,
    /// What is seen only in the room `de`, such as the foot of a stair.
    #[serde(rename = "figuras_de", default, skip_serializing_if = "is_default")]
    pub near: Vec<Figure>,
    #[serde(rename = "figuras_para", default, skip_serializing_if = "is_default")]
    pub far: Vec<Figure>,
    #[serde(flatten)]
    pub extra: Extra,
}

impl Way {
    /// In the players' copy, the number of every room that they have not seen.
    pub const UNSEEN: u32 = u32::MAX;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[ts(export_to = "world/")]
pub enum Barrier {
    #[default]
    #[serde(rename = "nenhuma")]
    None,
    /// Its key or its puzzle is in a room.
    #[serde(rename = "trancada")]
    Locked,
    #[serde(rename = "secreta")]
    Secret,
}

/// Where a road or a sea lane leaves a city's plan.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Exit {
    /// The city that it leads to.
    #[serde(rename = "cidade_id")]
    pub city: CityId,
    #[serde(rename = "figuras")]
    pub figures: Vec<Figure>,
}

impl SitePlan {
    pub fn list(&self) -> Collection {
        match self.kind {
            PlanKind::Town => Collection::Cities,
            _ => Collection::Places,
        }
    }

    /// The room with this number.
    pub fn room(&self, number: u32) -> Option<&Room> {
        self.rooms.get(number.checked_sub(1)? as usize)
    }
}

impl World {
    /// The plan that is kept of a record.
    pub fn plan(&self, list: Collection, id: &str) -> Option<&SitePlan> {
        let mut plans = self.plans.iter().map(Arc::as_ref);
        plans.find(|it| it.list() == list && it.id == id)
    }

    /// Keeps `plan` in place of any other of its record. It is not validated.
    pub fn keep_plan(&mut self, plan: SitePlan) {
        let plans = Arc::make_mut(&mut self.plans);
        match plans
            .iter_mut()
            .find(|it| it.list() == plan.list() && it.id == plan.id)
        {
            Some(kept) => *kept = plan.into(),
            None => plans.push(plan.into()),
        }
    }

    pub(crate) fn forget_plans(&mut self, gone: Gone) {
        if self.plans.iter().any(|it| gone(it.list(), &it.id)) {
            Arc::make_mut(&mut self.plans).retain(|it| !gone(it.list(), &it.id));
        }
    }
}
