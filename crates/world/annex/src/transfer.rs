//! Imports and exports, over a copy of the whole world.

use exchange::{File, export};
use wasm_bindgen::prelude::*;
use world::{Audience, Recipe, World};

use crate::{Problem, SPOKEN, json, lore};

fn audience(for_players: bool) -> Audience {
    match for_players {
        true => Audience::Players,
        false => Audience::GameMaster,
    }
}

/// A world made of one of Azgaar's exports, and then each line of what to tell about it.
#[wasm_bindgen]
pub fn people_map(file: &[u8], forged_at: String, spare_seed: u32) -> Result<Vec<String>, Problem> {
    let map = exchange::azgaar::read(&files::decode(file), SPOKEN.get())?;
    let recipe = Recipe {
        seed: map.seed.unwrap_or(spare_seed.into()),
        counts: map.counts,
        language: SPOKEN.get(),
        forged_at,
    };
    let world = world::outline::forge_on(&map.outline, &recipe, &lore()).map_err(Problem::of)?;
    Ok([json(&world)].into_iter().chain(map.told).collect())
}

#[wasm_bindgen]
pub struct Ferry {
    pub(crate) world: World,
    files: Vec<File>,
}

#[wasm_bindgen]
impl Ferry {
    #[wasm_bindgen(constructor)]
    pub fn new(stored: &[u8]) -> Result<Self, Problem> {
        let world = World::from_excerpt(&String::from_utf8_lossy(stored)).map_err(Problem::of)?;
        Ok(Self {
            world,
            files: Vec::new(),
        })
    }

    /// Adds a file to those that `preview` reads.
    pub fn load(&mut self, path: String, bytes: Vec<u8>) {
        self.files.push(File { path, bytes });
    }

    pub fn preview(&self, choices: &str) -> Result<String, Problem> {
        let choices = serde_json::from_str(choices)?;
        Ok(json(&exchange::import::preview(
            &self.world,
            &lore(),
            &self.files,
            &choices,
            SPOKEN.get(),
        )?))
    }

    pub fn export(&self, format: &str, for_players: bool) -> Vec<u8> {
        let (view, lore) = (self.world.view(audience(for_players)), lore());
        match format {
            "obsidian" => export::zip(&export::vault(&view, &lore)),
            "foundry" => export::journal(&view, &lore).into(),
            "csv" => export::zip(&export::sheets(&view, &lore)),
            _ => export::gazetteer(&view, &lore).into(),
        }
    }

    pub fn brief(
        &self,
        list: &str,
        id: &str,
        with_secrets: bool,
        wish: &str,
    ) -> Result<String, Problem> {
        let record = (serde_json::from_str(&json(&list))?, id);
        Ok(json(&exchange::brief(
            &self.world,
            &lore(),
            record,
            audience(!with_secrets),
            wish,
        )?))
    }
}
