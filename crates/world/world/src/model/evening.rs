//! The evening of play that was last prepared. The crate `evening` writes its pack.

use super::*;

/// What was asked for. The pack is written from this and the world as it is, so it follows edits.
/// Its ids may refer to records that have since been deleted. Never shown to players.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
#[ts(export, export_to = "world/")]
pub struct Evening {
    /// The city in which it opens.
    #[serde(rename = "cidade_id")]
    pub city: CityId,
    /// The heroes' level.
    #[serde(rename = "nivel")]
    pub level: u32,
    /// How many heroes there are.
    #[serde(rename = "herois")]
    pub heroes: u32,
    /// Its hooks, the mapped one first. Empty once it has been played.
    #[serde(rename = "missao_ids")]
    pub quests: Vec<QuestId>,
    /// Its numbers are WorldForge's own, and not those for fifth edition.
    #[serde(rename = "regras_proprias")]
    pub own_rules: bool,
    /// Each number gives another opening scene and journey.
    #[serde(rename = "variante")]
    pub variant: u32,
    /// The world's latest event when this evening was prepared.
    #[serde(rename = "preparada_apos", skip_serializing_if = "is_default")]
    #[ts(skip)]
    pub prepared_after: Option<EventId>,
    /// The same for the last evening that was played. The recap tells all the party's deeds since.
    #[serde(rename = "resumo_apos", skip_serializing_if = "is_default")]
    #[ts(skip)]
    pub recap_after: Option<EventId>,
    #[serde(flatten)]
    #[ts(skip)]
    pub extra: Extra,
}

impl World {
    /// Whether the party has ever been put anywhere, or has travelled.
    pub fn is_party_placed(&self) -> bool {
        self.almanac.party.is_some()
    }
}
