//! Imports into the open world, exports from it, and new worlds from Azgaar's maps.

use exchange::export;
use exchange::import::{self, Input, PictureFile, TextFile};
use wasm_bindgen::prelude::*;
use world::{Editor, Recipe};

use crate::campaign::{Campaign, audience, parse_key};
use crate::library::{self, Stored};
use crate::problem::{Code, Problem};
use crate::{json, lore, message_language};

#[wasm_bindgen(getter_with_clone)]
pub struct AzgaarWorld {
    pub stored: Stored,
    /// What was found in the map, and what had to be guessed.
    pub report: Vec<String>,
}

/// Forges a world on one of Azgaar's exports. `text` is already decoded, and so is UTF-8.
#[wasm_bindgen]
pub fn forge_from_azgaar(
    text: &[u8],
    forged_at: String,
    spare_seed: u32,
) -> Result<AzgaarWorld, Problem> {
    let language = message_language();
    let map = exchange::azgaar::read(&String::from_utf8_lossy(text), language)?;
    let recipe = Recipe {
        seed: map.seed.unwrap_or(spare_seed.into()),
        counts: map.counts,
        language,
        forged_at,
    };
    let world = world::outline::forge_on(&map.outline, &recipe, &lore())
        .map_err(|error| Problem::new(Code::Other, [&error]))?;
    Ok(AzgaarWorld {
        stored: library::stored(&Editor::open(world, &lore())?),
        report: map.report,
    })
}

/// The page takes this before it shrinks a picture, so that an import can tell whether it changed.
#[wasm_bindgen]
pub fn picture_fingerprint(file: &[u8]) -> u32 {
    import::picture_fingerprint(file)
}

/// The files of one import.
#[wasm_bindgen]
#[derive(Default)]
pub struct ImportFiles(Input);

#[wasm_bindgen]
impl ImportFiles {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add_text(&mut self, path: String, text: String) {
        self.0.texts.push(TextFile { path, text });
    }

    /// `bytes` are a shrunk copy of the picture whose fingerprint is `original`.
    pub fn add_picture(&mut self, path: String, bytes: Vec<u8>, original: u32) {
        self.0.pictures.push(PictureFile {
            path,
            bytes,
            original: Some(original),
        });
    }
}

#[wasm_bindgen]
impl Campaign {
    pub fn preview(&self, files: &ImportFiles, choices: &str) -> Result<String, Problem> {
        let (choices, language) = (serde_json::from_str(choices)?, message_language());
        let preview = import::preview(self.world(), &lore(), &files.0, &choices, language)?;
        Ok(json(&preview))
    }

    pub fn export(&self, format: &str, for_players: bool) -> Vec<u8> {
        let (view, lore) = (self.world().view(audience(for_players)), lore());
        let zip = |files: Vec<exchange::File>| {
            files::zip(files.into_iter().map(|file| (file.path, file.bytes)))
        };
        match format {
            "obsidian" => zip(export::vault(&view, &lore)),
            "foundry" => export::journal(&view, &lore).into(),
            "csv" => zip(export::sheets(&view, &lore)),
            _ => export::gazetteer(&view, &lore).into(),
        }
    }

    /// The prompt that asks a language model for a draft about a record.
    pub fn draft_prompt(
        &self,
        list: &str,
        id: &str,
        with_secrets: bool,
        wish: &str,
    ) -> Result<String, Problem> {
        let (record, audience) = ((parse_key(list)?, id), audience(!with_secrets));
        let prompt = exchange::draft_prompt(self.world(), &lore(), record, audience, wish)?;
        Ok(json(&prompt))
    }
}
