//! One open world: its edits, and what the page reads of it.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use wasm_bindgen::prelude::*;
use world::catalogue::Catalogue;
use world::model::Collection;
use world::{Audience, Counts, Editor, Language, Recipe, atlas};

use crate::problem::{Code, Problem};
use crate::shelf::{self, Stored};
use crate::{json, language, lore};

/// What to forge.
#[derive(Deserialize, TS)]
#[ts(export, export_to = "world/")]
struct Order {
    seed: String,
    counts: Counts,
    language: Language,
    forged_at: String,
    /// Empty, to have one invented.
    #[serde(default)]
    name: String,
    /// Land only, with nobody on it.
    #[serde(default)]
    blank: bool,
}

/// What the page shows around every screen.
#[derive(Serialize, TS)]
#[ts(export, export_to = "world/")]
struct Overview<'a> {
    name: &'a str,
    seed: Option<String>,
    turn: u32,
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
    /// The latest one made, and whether it still shows the world.
    catalogue: Option<Catalogue>,
    is_current: bool,
}

fn key<T: DeserializeOwned>(word: &str) -> Result<T, Problem> {
    Ok(serde_json::from_str(&json(&word))?)
}

fn audience(for_players: bool) -> Audience {
    match for_players {
        true => Audience::Players,
        false => Audience::GameMaster,
    }
}

#[wasm_bindgen]
impl Campaign {
    pub fn forge(order: &str) -> Result<Self, Problem> {
        let order: Order = serde_json::from_str(order)?;
        let seed = order.seed.trim().parse();
        let recipe = Recipe {
            seed: seed.map_err(|_| Problem::new(Code::Seed, [&u64::MAX]))?,
            counts: order.counts,
            language: order.language,
            forged_at: order.forged_at,
        };
        let make = if order.blank {
            world::blank
        } else {
            world::forge
        };
        let mut world = make(&recipe, &lore())?;
        if !order.name.is_empty() {
            world.metadata.name = order.name;
        }
        Ok(Self::of(Editor::open(world, &lore())?))
    }

    pub fn open(file: &[u8]) -> Result<Self, Problem> {
        shelf::open(&files::decode(file)).map(Self::of)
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
        Ok(json(&self.editor.dependents(key(list)?, id)?))
    }

    pub fn stored(&self) -> Stored {
        shelf::stored(&self.editor)
    }

    /// The world's file, as the command line writes it.
    pub fn save(&self) -> Result<String, Problem> {
        Ok(self.editor.world().to_json()?)
    }

    /// The part of the world that the party's rules read.
    pub fn excerpt(&self, about: &str) -> String {
        self.editor.excerpt(about)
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
            counts: Collection::ALL
                .iter()
                .map(|&list| (list.key(), catalogue.count(list)))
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
            key(list)?,
            kingdom.as_deref(),
        )))
    }

    pub fn sheet(&mut self, list: &str, id: &str) -> Result<String, Problem> {
        Ok(json(&self.catalogue().sheet(&lore(), key(list)?, id)))
    }

    pub fn label(&mut self, list: &str, id: &str) -> Result<Option<String>, Problem> {
        Ok(self.catalogue().label(key(list)?, id).map(Into::into))
    }

    pub fn names(&mut self, text: &str) -> String {
        json(&self.catalogue().names(&lore(), text))
    }

    pub fn web(&mut self, query: &str) -> Result<String, Problem> {
        Ok(json(
            &self.catalogue().web(&lore(), &serde_json::from_str(query)?),
        ))
    }

    pub fn web_around(&mut self, npc: String) -> String {
        json(&self.catalogue().web_around(&npc.into()))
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

    pub fn chart(&mut self) -> String {
        json(&atlas::chart(self.catalogue().view(), &lore()).unwrap_or_default())
    }

    pub fn site(&mut self, x: f32, y: f32) -> String {
        json(&atlas::site(self.catalogue().view().world(), x, y))
    }

    pub fn trail(&mut self, from: String, to: String) -> String {
        json(&atlas::trail(
            self.catalogue().view(),
            &from.into(),
            &to.into(),
        ))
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

    fn catalogue(&mut self) -> &Catalogue {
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
