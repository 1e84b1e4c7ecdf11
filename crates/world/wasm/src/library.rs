//! Worlds on their way into and out of the library: one, or a backup of many.

use on_demand::on_demand;
use rng::Digest;
use serde::Serialize;
use ts_rs::TS;
use wasm_bindgen::prelude::*;
use world::library::{Library, LibraryEntry};
use world::{Editor, World};

use crate::problem::Problem;
use crate::{json, lore};

/// What the library shows of a world without opening it.
#[derive(Serialize, TS)]
#[ts(export, export_to = "world/")]
struct Summary {
    name: String,
    forged_at: String,
    turn: u32,
    /// Today. A summary that was stored before worlds had calendars lacks it.
    #[ts(as = "Option<String>", optional)]
    date: String,
    kingdoms: usize,
    cities: usize,
    npcs: usize,
    /// The digest of its stored bytes. Two worlds with equal digests are the same.
    digest: String,
}

/// A world's bytes for the library, and its [`Summary`] as JSON.
#[wasm_bindgen(getter_with_clone)]
#[derive(Clone)]
pub struct Stored {
    pub bytes: Vec<u8>,
    pub summary: String,
}

pub fn stored(editor: &Editor) -> Stored {
    with_summary(editor.world(), editor.stored())
}

fn with_summary(world: &World, bytes: Vec<u8>) -> Stored {
    let summary = json(&Summary {
        name: world.metadata.name.clone(),
        forged_at: world.metadata.forged_at.clone(),
        turn: world.turn(),
        date: world.date_of_day(world.day().into()),
        kingdoms: world.kingdoms.len(),
        cities: world.cities.len(),
        npcs: world.npcs.len(),
        digest: Digest::default().bytes(&bytes).hex(),
    });
    Stored { bytes, summary }
}

/// The worlds of one file or backup, as text that is not parsed yet.
#[wasm_bindgen]
#[derive(Default)]
pub struct WorldBundle {
    worlds: Vec<(LibraryEntry, String)>,
    is_library: bool,
    active: Option<String>,
}

#[on_demand]
#[wasm_bindgen]
impl WorldBundle {
    pub fn read(file: &[u8]) -> Result<WorldBundle, Problem> {
        let text = files::decode(&exchange::azgaar::unpacked(file)?);
        let library = match Library::from_json(&text) {
            // A `.map` save is not JSON. The page forges a world from it, as from an export.
            Err(world::ReadError::Azgaar) => None,
            other => other?,
        };
        Ok(match library {
            Some(Library { active, worlds }) => Self {
                worlds: worlds
                    .into_iter()
                    .map(|(entry, text)| (entry, text.into()))
                    .collect(),
                is_library: true,
                active,
            },
            None => Self {
                worlds: vec![(LibraryEntry::default(), text)],
                ..Self::default()
            },
        })
    }
}

#[wasm_bindgen]
impl WorldBundle {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn is_library(&self) -> bool {
        self.is_library
    }

    pub fn active(&self) -> Option<String> {
        self.active.clone()
    }

    pub fn entries(&self) -> String {
        json(&self.worlds.iter().map(|world| &world.0).collect::<Vec<_>>())
    }

    /// A world as it came, whether or not it opens.
    pub fn raw(&self, index: usize) -> Vec<u8> {
        self.worlds[index].1.clone().into_bytes()
    }

    /// Opens one world, and returns the bytes to store. A world from a library keeps its exact
    /// bytes, even in an earlier format, since other libraries know that state by their digest. Any
    /// other world is stored as the engine writes it.
    pub fn unpack(&self, index: usize) -> Result<Stored, Problem> {
        let (entry, text) = &self.worlds[index];
        let world = World::from_json(text)?;
        let is_as_stored = !entry.id.is_empty() && world.map.is_some() && !text.contains('\n');
        let editor = Editor::open(world, &lore())?;
        Ok(if is_as_stored {
            with_summary(editor.world(), self.raw(index))
        } else {
            stored(&editor)
        })
    }

    pub fn pack(&mut self, entry: &str, bytes: &[u8]) -> Result<(), Problem> {
        let text = String::from_utf8_lossy(bytes).into();
        self.worlds.push((serde_json::from_str(entry)?, text));
        Ok(())
    }

    /// The backup's text, followed by the name of each world that had to be left out.
    pub fn backup(&self, active: Option<String>, exported_at: &str) -> Vec<String> {
        let worlds = self
            .worlds
            .iter()
            .map(|(entry, text)| (entry.clone(), text.as_str()));
        let library = Library {
            active,
            worlds: worlds.collect(),
        };
        let (text, mut left_out) = library.to_json(exported_at);
        left_out.insert(0, text);
        left_out
    }
}
