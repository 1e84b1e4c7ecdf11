//! Imports into the open world, exports from it, and new worlds from Azgaar's maps.

use exchange::import::{self, Input};
use exchange::{File, archive, export, paths};
use on_demand::on_demand;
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

/// Forges a world on one of Azgaar's maps. `text` is already decoded, and so is UTF-8.
#[on_demand]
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
        idea: world::Idea::default(),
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
#[on_demand]
#[wasm_bindgen]
pub fn picture_fingerprint(file: &[u8]) -> u32 {
    import::picture_fingerprint(file)
}

/// Whether an import needs the contents of the file at `path` before its first preview.
#[on_demand]
#[wasm_bindgen]
pub fn is_read_at_once(path: &str) -> bool {
    paths::is_read(path) && !paths::is_hidden(path)
}

/// The files of one import, before their zips are unpacked.
#[wasm_bindgen]
#[derive(Default)]
pub struct PickedFiles(Vec<File>);

#[wasm_bindgen]
impl PickedFiles {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, path: String, bytes: Vec<u8>) {
        self.0.push(File { path, bytes });
    }
}

#[on_demand]
#[wasm_bindgen]
impl PickedFiles {
    pub fn open(&mut self) -> Result<ImportFiles, Problem> {
        let mut input = Input::from_files(archive::unpack(std::mem::take(&mut self.0))?);
        // The page shrinks a picture before an import sees it.
        let zipped = input
            .pictures
            .iter_mut()
            .map(|it| std::mem::take(&mut it.bytes));
        let zipped = zipped.collect();
        Ok(ImportFiles { input, zipped })
    }
}

#[wasm_bindgen]
pub struct ImportFiles {
    input: Input,
    /// The contents of each picture that came from a zip.
    zipped: Vec<Vec<u8>>,
}

#[wasm_bindgen]
impl ImportFiles {
    fn picture(&self, path: &str) -> Option<usize> {
        self.input.pictures.iter().position(|it| it.path == path)
    }

    pub fn zipped_picture(&self, path: &str) -> Vec<u8> {
        self.picture(path)
            .map_or(Vec::new(), |at| self.zipped[at].clone())
    }

    /// `bytes` are a shrunk copy of the picture whose fingerprint is `original`, or empty if it
    /// could not be read.
    pub fn set_picture(&mut self, path: &str, bytes: Vec<u8>, original: u32) {
        if let Some(at) = self.picture(path) {
            let picture = &mut self.input.pictures[at];
            (picture.bytes, picture.original) = (bytes, Some(original));
        }
    }
}

#[on_demand]
#[wasm_bindgen]
impl Campaign {
    pub fn preview(&self, files: &ImportFiles, choices: &str) -> Result<String, Problem> {
        let (choices, language) = (serde_json::from_str(choices)?, message_language());
        let preview = import::preview(self.world(), &lore(), &files.input, &choices, language)?;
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
