//! The party's rules, over an excerpt of the world.

use party::{Encounter, Kept};
use wasm_bindgen::prelude::*;
use world::World;

use crate::{Problem, json, lore};

#[wasm_bindgen]
pub struct Table(World);

#[wasm_bindgen]
impl Table {
    #[wasm_bindgen(constructor)]
    pub fn new(excerpt: &str) -> Result<Self, Problem> {
        World::from_excerpt(excerpt).map(Self).map_err(Problem::of)
    }

    pub fn roster(&self) -> String {
        json(&party::roster(&self.0, &lore()))
    }

    pub fn act(&self, deed: &str) -> Result<String, Problem> {
        Ok(json(&party::act(
            &self.0,
            &lore(),
            &serde_json::from_str(deed)?,
        )?))
    }

    pub fn market(&self, city: String) -> String {
        let city = self.0.cities.get(&city.into());
        json(&city.map(|city| party::market(&self.0, &lore(), city)))
    }

    pub fn encounter(&self, quest: String) -> String {
        json(&Encounter::of(&self.0, self.0.quests.get(&quest.into())))
    }

    pub fn odds(&self, encounter: &str) -> Result<String, Problem> {
        Ok(json(&party::estimate(
            &self.0,
            &serde_json::from_str(encounter)?,
        )?))
    }

    pub fn prospects(&self) -> String {
        json(&party::prospects(&self.0))
    }

    pub fn is_beaten(&self, quest: String) -> String {
        let quest = self.0.quests.get(&quest.into());
        json(&quest.is_some_and(|quest| self.0.party.has_beaten(quest)))
    }

    /// `kept` is what the page has stored of the fights for this quest.
    pub fn fight(&self, quest: &str, kept: &str) -> String {
        json(&Kept::read(kept).resume(&self.0, quest, &lore()))
    }

    pub fn record_fight(&self, kept: &str, current: usize) -> Result<String, Problem> {
        Ok(json(&Kept::read(kept).record(current, &self.0, &lore())?))
    }
}
