//! Characters, their relations, factions and monsters.

use super::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[ts(export_to = "world/")]
pub struct Npc {
    pub id: NpcId,
    #[serde(rename = "nome")]
    pub name: String,
    #[serde(rename = "idade")]
    pub age: u32,
    #[serde(rename = "papel")]
    pub trade: String,
    #[serde(rename = "traco")]
    pub temper: String,
    #[serde(rename = "cidade_id")]
    pub city: CityId,
    #[serde(rename = "reino_id")]
    pub kingdom: KingdomId,
    #[serde(rename = "objetivo_pessoal")]
    pub want: String,
    /// Grammatical gender, for the sentences that mention this character.
    #[serde(rename = "genero", default, skip_serializing_if = "is_default")]
    pub gender: Gender,
    #[serde(rename = "aparencia", default, skip_serializing_if = "is_default")]
    pub look: String,
    #[serde(rename = "maneira", default, skip_serializing_if = "is_default")]
    pub manner: String,
    /// A secret, which is revealed only by itself.
    #[serde(rename = "segredo", default, skip_serializing_if = "is_default")]
    pub secret: String,
    /// The turn of this character's death.
    #[serde(rename = "morte_turno", default, skip_serializing_if = "is_default")]
    pub died: Option<u32>,
    /// The turn on which this character was jailed. Turns give a prisoner no part.
    #[serde(rename = "prisao_turno", default, skip_serializing_if = "is_default")]
    pub jailed: Option<u32>,
    /// The turn on which a newcomer arrived.
    #[serde(rename = "chegada_turno", default, skip_serializing_if = "is_default")]
    pub arrived: Option<u32>,
    /// Key of the lore's trade.
    #[serde(rename = "modelo", default, skip_serializing_if = "is_default")]
    pub template: String,
    #[serde(rename = "linhagem", default, skip_serializing_if = "is_default")]
    pub ancestry: String,
    #[serde(rename = "pronomes", default, skip_serializing_if = "is_default")]
    pub pronouns: String,
    /// Factions, or articles. Players have to learn them.
    #[serde(rename = "membro_de", default, skip_serializing_if = "is_default")]
    pub factions: Vec<Reference>,
    #[serde(rename = "mestre", default, skip_serializing_if = "is_default")]
    pub marks: Marks,
    #[serde(flatten)]
    #[ts(skip)]
    pub extra: Extra,
}

impl Npc {
    /// Whether this character is alive and out of jail.
    pub fn is_at_large(&self) -> bool {
        self.died.is_none() && self.jailed.is_none()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[ts(export_to = "world/")]
pub struct Relation {
    pub id: RelationId,
    #[serde(rename = "npc_a_id")]
    pub a: NpcId,
    #[serde(rename = "npc_b_id")]
    pub b: NpcId,
    #[serde(rename = "tipo")]
    pub kind: RelationKind,
    #[serde(rename = "descricao")]
    pub description: String,
    /// From 1 to 5.
    #[serde(rename = "intensidade")]
    pub intensity: i32,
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
pub struct Faction {
    pub id: FactionId,
    #[serde(rename = "nome")]
    pub name: String,
    #[serde(rename = "artigo", default, skip_serializing_if = "is_default")]
    pub article: String,
    /// Its seat.
    #[serde(rename = "cidade_id")]
    pub city: CityId,
    #[serde(rename = "lider_id", default, skip_serializing_if = "is_default")]
    pub leader: Option<NpcId>,
    #[serde(rename = "descricao")]
    pub description: String,
    /// A secret, which is revealed only by itself.
    #[serde(rename = "segredo", default, skip_serializing_if = "is_default")]
    pub secret: String,
    /// What it is working towards. Players have to learn it.
    #[serde(rename = "objetivo", default, skip_serializing_if = "is_default")]
    pub aim: String,
    /// Players have to learn them.
    #[serde(rename = "aliado_ids", default, skip_serializing_if = "is_default")]
    pub allies: Vec<FactionId>,
    /// Players have to learn them.
    #[serde(rename = "inimigo_ids", default, skip_serializing_if = "is_default")]
    pub enemies: Vec<FactionId>,
    /// What it thinks of the party, from -100 to 100.
    #[serde(rename = "reputacao", default, skip_serializing_if = "is_default")]
    pub reputation: i32,
    /// Key of the lore's aim, which gives its moves.
    #[serde(
        rename = "modelo_objetivo",
        default,
        skip_serializing_if = "is_default"
    )]
    pub aim_key: String,
    /// How many of those moves it has made.
    #[serde(rename = "progresso", default, skip_serializing_if = "is_default")]
    pub progress: u32,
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
pub struct Monster {
    pub id: MonsterId,
    #[serde(rename = "nome")]
    pub name: String,
    #[serde(rename = "nivel")]
    pub level: u32,
    pub habitat: String,
    #[serde(rename = "perigo")]
    pub danger: String,
    #[serde(rename = "artigo", default, skip_serializing_if = "is_default")]
    pub article: String,
    #[serde(rename = "natureza", default, skip_serializing_if = "is_default")]
    pub nature: Nature,
    #[serde(rename = "descricao", default, skip_serializing_if = "is_default")]
    pub description: String,
    /// A secret, which is revealed only by itself.
    #[serde(rename = "fraqueza", default, skip_serializing_if = "is_default")]
    pub weakness: String,
    #[serde(rename = "estatisticas", default, skip_serializing_if = "is_default")]
    pub statistics: Option<Statistics>,
    #[serde(rename = "mestre", default, skip_serializing_if = "is_default")]
    pub marks: Marks,
    #[serde(flatten)]
    #[ts(skip)]
    pub extra: Extra,
}

/// System-neutral numbers: an attack hits when a d20 plus `ataque` reaches `defesa`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[ts(export_to = "world/")]
pub struct Statistics {
    #[serde(rename = "vida")]
    pub health: u32,
    #[serde(rename = "defesa")]
    pub defence: u32,
    #[serde(rename = "ataque")]
    pub attack: u32,
    /// Dice, such as "2d6+1".
    #[serde(rename = "dano")]
    pub damage: String,
    /// Metres in a round.
    #[serde(rename = "deslocamento")]
    pub speed: u32,
    #[serde(flatten)]
    #[ts(skip)]
    pub extra: Extra,
}
