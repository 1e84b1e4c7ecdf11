//! The party's rules, over an excerpt of the world.

use party::{Encounter, Fight, Plan};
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

    /// Plays a fight from its start. Gives its report and, once it is over, the edit that records it.
    pub fn fight(&self, encounter: &str, plans: &str, to_the_end: bool) -> Result<String, Problem> {
        let (encounter, lore) = (serde_json::from_str(encounter)?, lore());
        let mut fight = Fight::new(&self.0, &encounter)?;
        for plan in serde_json::from_str::<Vec<Plan>>(plans)? {
            fight.play(&plan);
        }
        if to_the_end {
            fight.finish();
        }
        Ok(json(&(fight.report(&lore), fight.record(&lore).ok())))
    }
}
