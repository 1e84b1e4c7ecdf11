//! Quests of the open world that are fought in the ODD ARMS arena.

use arena::{Replay, link};
use on_demand::on_demand;
use quest_battle::Rejection;
use wasm_bindgen::prelude::*;

use crate::campaign::Campaign;
use crate::json;
use crate::problem::Problem;

/// Packs a replay's file into the token of a link.
#[on_demand]
#[wasm_bindgen]
pub fn pack_replay(file: &[u8]) -> Result<String, Problem> {
    let replay = Replay::from_json(&files::decode(file)).map_err(Rejection::from)?;
    Ok(link::pack(&replay.to_json()))
}

#[on_demand]
#[wasm_bindgen]
impl Campaign {
    /// What follows the `#` in the arena's address for a quest.
    pub fn arena_fragment(&self, quest: &str) -> Result<String, Problem> {
        Ok(quest_battle::fragment(self.world(), quest)?)
    }

    /// The verdict on a replay, and the edit that records it with this choice of ending.
    pub fn judge(
        &self,
        token: &str,
        quest: Option<String>,
        choice: u32,
    ) -> Result<String, Problem> {
        let replay = quest_battle::read(token)?;
        let verdict = quest_battle::judge(self.world(), quest.as_deref(), &replay)?;
        Ok(json(&(&verdict, verdict.edit(choice))))
    }
}
