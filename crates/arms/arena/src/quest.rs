//! A world's quest, as much of it as a battle needs and its players may know.

use rng::Digest;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{EnemyKind, Mission};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(export, export_to = "arena/")]
pub struct Quest {
    /// The world's name.
    pub world: String,
    /// The quest's id in that world.
    pub id: String,
    pub name: String,
    /// What is to be done, and for what reward.
    pub stakes: String,
    /// Sets the horde's health and bite.
    pub level: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub foe: Option<Foe>,
    /// Without one, the battle is won by lasting three minutes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub mission: Option<Mission>,
}

/// The quest's monster. Its toy is common in the horde from the start.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(export_to = "arena/")]
pub struct Foe {
    /// Empty if the players do not know it.
    pub name: String,
    pub toy: EnemyKind,
    /// Whether it is a giant. In a quest with no mission, one comes with each surge.
    pub chief: bool,
    /// The code of a toy's recipe, to draw in place of `toy`. It changes no rule.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub look: Option<String>,
}

impl Quest {
    /// A digest that is mixed into the battle's seed, so inputs that won one quest fail in another.
    pub(crate) fn fingerprint(&self) -> String {
        let mut terms = self.clone();
        terms.foe.iter_mut().for_each(|foe| foe.look = None);
        let text = serde_json::to_vec(&terms).expect("a quest has only text keys");
        Digest::default().bytes(&text).hex()
    }
}
