//! One open world: its edits, and what the page reads of it.

use std::collections::BTreeMap;

use serde::Serialize;
use serde::de::DeserializeOwned;
use ts_rs::TS;
use wasm_bindgen::prelude::*;
use world::catalogue::Catalogue;
use world::model::Collection;
use world::{Audience, Editor, Language, World, atlas};

use crate::forging::ForgeRequest;
use crate::library::{self, Stored};
use crate::problem::Problem;
use crate::{json, language, lore};

/// What the page shows around every screen.
#[derive(Serialize, TS)]
#[ts(export, export_to = "world/")]
struct Overview<'a> {
    name: &'a str,
    seed: Option<String>,
    turn: u32,
    today: world::days::Today,
    #[ts(type = "Record<string, number>")]
    counts: BTreeMap<&'static str, usize>,
    can_undo: bool,
    can_redo: bool,
}

#[wasm_bindgen]
pub struct Campaign {
    editor: Editor,
    audience: Audience,
    labels: Language,
    /// The latest catalogue. The next one reuses its index.
    catalogue: Option<Catalogue>,
    /// Whether the catalogue still matches the world and the audience.
    is_current: bool,
}

/// Parses a key of the file, such as "npcs".
pub fn parse_key<T: DeserializeOwned>(word: &str) -> Result<T, Problem> {
    Ok(serde_json::from_str(&json(&word))?)
}

pub fn audience(for_players: bool) -> Audience {
    match for_players {
        true => Audience::Players,
        false => Audience::GameMaster,
    }
}

#[wasm_bindgen]
impl Campaign {
    pub fn forge(request: &str) -> Result<Self, Problem> {
        let request: ForgeRequest = serde_json::from_str(request)?;
        Ok(Self::of(Editor::open(request.world()?, &lore())?))
    }

    /// Opens a world from the bytes that the library stores, which are always UTF-8.
    pub fn open(stored: &[u8]) -> Result<Self, Problem> {
        let world = World::from_json(&String::from_utf8_lossy(stored))?;
        Ok(Self::of(Editor::open(world, &lore())?))
    }

    /// Chooses who is reading, and the language of the labels.
    pub fn show(&mut self, for_players: bool, tag: &str) {
        (self.audience, self.labels) = (audience(for_players), language(tag));
        self.is_current = false;
    }

    pub fn edit(&mut self, edit: &str) -> Result<String, Problem> {
        let applied = self.editor.apply(&lore(), serde_json::from_str(edit)?)?;
        self.is_current = false;
        Ok(json(&applied))
    }

    pub fn undo(&mut self) -> bool {
        self.is_current = false;
        self.editor.undo()
    }

    pub fn redo(&mut self) -> bool {
        self.is_current = false;
        self.editor.redo()
    }

    pub fn dependents(&self, list: &str, id: &str) -> Result<String, Problem> {
        Ok(json(&self.editor.dependents(parse_key(list)?, id)?))
    }

    pub fn stored(&self) -> Stored {
        library::stored(&self.editor)
    }

    /// The world's file, as the command line writes it.
    pub fn save(&self) -> Result<String, Problem> {
        Ok(self.editor.world().to_json()?)
    }

    pub fn drawing(&self, for_players: bool) -> String {
        atlas::svg(
            &self.editor.world().view(audience(for_players)),
            &lore(),
            false,
        )
        .unwrap_or_default()
    }

    pub fn overview(&mut self) -> String {
        let (undo, redo) = self.editor.history();
        let catalogue = self.catalogue();
        let world = catalogue.view().world();
        let (seed, turn) = (world.seed(), world.turn());
        json(&Overview {
            name: catalogue.name(),
            seed: seed.map(|seed| seed.to_string()),
            turn,
            today: world.today(),
            counts: Collection::ALL
                .iter()
                .map(|&list| {
                    (
                        list.key(),
                        catalogue.count(list) + world.without_city(list).len(),
                    )
                })
                .collect(),
            can_undo: undo > 0,
            can_redo: redo > 0,
        })
    }

    pub fn search(&mut self, query: &str) -> Result<String, Problem> {
        Ok(json(
            &self
                .catalogue()
                .search(&lore(), &serde_json::from_str(query)?),
        ))
    }

    pub fn facets(&mut self, list: &str, kingdom: Option<String>) -> Result<String, Problem> {
        Ok(json(&self.catalogue().facets(
            &lore(),
            parse_key(list)?,
            kingdom.as_deref(),
        )))
    }

    pub fn sheet(&mut self, list: &str, id: &str) -> Result<String, Problem> {
        Ok(json(&self.catalogue().sheet(&lore(), parse_key(list)?, id)))
    }

    pub fn label(&mut self, list: &str, id: &str) -> Result<Option<String>, Problem> {
        Ok(self.catalogue().label(parse_key(list)?, id).map(Into::into))
    }

    pub fn names(&mut self, text: &str) -> String {
        json(&self.catalogue().names(&lore(), text))
    }

    pub fn relation_graph(&mut self, query: &str) -> Result<String, Problem> {
        Ok(json(
            &self
                .catalogue()
                .relation_graph(&lore(), &serde_json::from_str(query)?),
        ))
    }

    pub fn relations_around(&mut self, npc: String) -> String {
        json(&self.catalogue().relations_around(&npc.into()))
    }

    pub fn trends(&mut self) -> String {
        json(&self.catalogue().trends(&lore()))
    }

    /// What the latest turns or ending changed, or null.
    pub fn news(&mut self) -> String {
        json(&self.catalogue().news(&lore()))
    }

    /// The records that a search finds and that could be revealed.
    pub fn unknown(&mut self, query: &str) -> Result<String, Problem> {
        let query = serde_json::from_str(query)?;
        Ok(json(&self.catalogue().unknown(&lore(), &query)))
    }

    pub fn doubted(&mut self) -> String {
        json(&self.catalogue().doubted(&lore()))
    }
}

impl Campaign {
    fn of(editor: Editor) -> Self {
        Self {
            labels: editor.world().language(),
            editor,
            audience: Audience::GameMaster,
            catalogue: None,
            is_current: false,
        }
    }

    pub(crate) fn world(&self) -> &World {
        self.editor.world()
    }

    /// The world that the next edit will start from.
    pub(crate) fn next_world(&self) -> World {
        self.editor.next_world()
    }

    pub(crate) fn catalogue(&mut self) -> &Catalogue {
        let catalogue = match (self.catalogue.take(), self.is_current) {
            (Some(current), true) => current,
            (earlier, _) => {
                let view = self.editor.world().view(self.audience);
                Catalogue::new(view.labelled_in(self.labels), &lore(), earlier.as_ref())
            }
        };
        self.is_current = true;
        self.catalogue.insert(catalogue)
    }
}
