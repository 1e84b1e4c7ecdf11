//! The party's rules in the open world: heroes, shops and fights. These calls change nothing. They
//! return edits for the page to apply.

use party::{Encounter, SavedFights};
use wasm_bindgen::prelude::*;

use crate::campaign::Campaign;
use crate::problem::Problem;
use crate::{json, lore};

#[wasm_bindgen]
impl Campaign {
    pub fn roster(&self) -> String {
        json(&party::roster(self.world(), &lore()))
    }

    pub fn act(&self, action: &str) -> Result<String, Problem> {
        let action = serde_json::from_str(action)?;
        Ok(json(&party::act(self.world(), &lore(), &action)?))
    }

    pub fn market(&self, city: String) -> String {
        let city = self.world().cities.get(&city.into());
        json(&city.map(|city| party::market(self.world(), &lore(), city)))
    }

    pub fn encounter(&self, quest: String) -> String {
        let quest = self.world().quests.get(&quest.into());
        json(&Encounter::of(self.world(), quest))
    }

    pub fn odds(&self, encounter: &str) -> Result<String, Problem> {
        let encounter = serde_json::from_str(encounter)?;
        Ok(json(&party::estimate(self.world(), &encounter)?))
    }

    pub fn quest_odds(&self) -> String {
        json(&party::quest_odds(self.world()))
    }

    pub fn is_beaten(&self, quest: String) -> bool {
        let quest = self.world().quests.get(&quest.into());
        quest.is_some_and(|quest| self.world().party.has_beaten(quest))
    }

    /// `saved` is the text that the page has stored of the fights for this quest.
    pub fn fight(&self, quest: &str, saved: &str) -> String {
        json(&SavedFights::read(saved).resume(self.world(), quest, &lore()))
    }

    pub fn record_fight(&self, saved: &str, current: usize) -> Result<String, Problem> {
        let edit = SavedFights::read(saved).record(current, self.world(), &lore())?;
        Ok(json(&edit))
    }
}
