//! What the map's screen reads of the open world.

use wasm_bindgen::prelude::*;
use world::atlas;

use crate::campaign::Campaign;
use crate::problem::Problem;
use crate::{json, lore};

#[wasm_bindgen]
impl Campaign {
    pub fn chart(&mut self) -> String {
        json(&atlas::chart(self.catalogue().view(), &lore()).unwrap_or_default())
    }

    pub fn site(&mut self, x: f32, y: f32) -> String {
        json(&atlas::site(self.catalogue().view().world(), x, y))
    }

    pub fn trail(&mut self, from: String, to: String) -> String {
        let view = self.catalogue().view();
        json(&atlas::trail(view, &from.into(), &to.into()))
    }

    /// The ground around a stroke that has just been made.
    pub fn patch(&mut self, stroke: &str) -> Result<String, Problem> {
        let (stroke, world) = (
            serde_json::from_str(stroke)?,
            self.catalogue().view().world(),
        );
        Ok(json(&atlas::patch(world, &lore(), &stroke)))
    }

    /// What could be named at a point, or with none all that has a name.
    pub fn features(&mut self, at: &str) -> Result<String, Problem> {
        let at: Option<[f32; 2]> = serde_json::from_str(at)?;
        let map = self.catalogue().view().world().map.as_deref();
        let features = map.map(|map| at.map_or_else(|| map.features(), |at| map.features_at(at)));
        Ok(json(&features.unwrap_or_default()))
    }
}
