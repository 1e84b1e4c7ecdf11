//! The calendar and journeys of the open world. These calls change nothing.

use wasm_bindgen::prelude::*;
use world::journey;

use crate::campaign::Campaign;
use crate::problem::Problem;
use crate::{json, lore};

#[wasm_bindgen]
impl Campaign {
    pub fn date_of_turn(&mut self, turn: u32) -> String {
        self.catalogue().view().world().date_of_turn(turn)
    }

    pub fn year(&mut self, year: i32) -> String {
        json(&self.catalogue().view().world().year(year))
    }

    /// The world's calendar for the game master to edit or, given a preset, another to start from.
    pub fn calendar(&self, preset: &str) -> Result<String, Problem> {
        Ok(match serde_json::from_str(preset)? {
            Some(preset) => json(&self.world().calendar_preset(&lore(), preset)),
            None => json(&self.world().calendar()),
        })
    }

    pub fn journey(&self, order: &str) -> Result<String, Problem> {
        let order = serde_json::from_str(order)?;
        Ok(json(&journey::preview(self.world(), &lore(), &order)?))
    }
}
