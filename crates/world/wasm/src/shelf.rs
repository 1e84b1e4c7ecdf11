//! Worlds on their way into and out of the library: one, or a backup of many.

use rng::Digest;
use serde::Serialize;
use ts_rs::TS;
use wasm_bindgen::prelude::*;
use world::library::{Library, Spine};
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
    kingdoms: usize,
    cities: usize,
    npcs: usize,
    /// Of its stored bytes. Two worlds with one digest are the same.
    digest: String,
}

#[wasm_bindgen(getter_with_clone)]
pub struct Stored {
    pub bytes: Vec<u8>,
    pub summary: String,
}

pub fn stored(editor: &Editor) -> Stored {
    summarised(editor.world(), editor.stored())
}

fn summarised(world: &World, bytes: Vec<u8>) -> Stored {
    let summary = json(&Summary {
        name: world.metadata.name.clone(),
        forged_at: world.metadata.forged_at.clone(),
        turn: world.turn(),
        kingdoms: world.kingdoms.len(),
        cities: world.cities.len(),
        npcs: world.npcs.len(),
        digest: Digest::default().bytes(&bytes).hex(),
    });
    Stored { bytes, summary }
}

pub fn open(text: &str) -> Result<Editor, Problem> {
    Ok(Editor::open(World::from_json(text)?, &lore())?)
}

/// The worlds of one file, still unopened.
#[wasm_bindgen]
#[derive(Default)]
pub struct Crate {
    worlds: Vec<(Spine, String)>,
    is_library: bool,
    active: Option<String>,
}

#[wasm_bindgen]
impl Crate {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn read(file: &[u8]) -> Result<Self, Problem> {
        let text = files::decode(file);
        Ok(match Library::from_json(&text)? {
            Some(Library { active, worlds }) => Self {
                worlds: worlds
                    .into_iter()
                    .map(|(spine, text)| (spine, text.into()))
                    .collect(),
                is_library: true,
                active,
            },
            None => Self {
                worlds: vec![(Spine::default(), text)],
                ..Self::default()
            },
        })
    }

    pub fn is_library(&self) -> bool {
        self.is_library
    }

    pub fn active(&self) -> Option<String> {
        self.active.clone()
    }

    pub fn spines(&self) -> String {
        json(&self.worlds.iter().map(|world| &world.0).collect::<Vec<_>>())
    }

    /// A world as it came, whether or not it opens.
    pub fn raw(&self, index: usize) -> Vec<u8> {
        self.worlds[index].1.clone().into_bytes()
    }

    /// A world that a library stored keeps its very bytes, even in an earlier format, since other
    /// libraries know that state by their digest. Any other is stored as the engine writes it.
    pub fn unpack(&self, index: usize) -> Result<Stored, Problem> {
        let (spine, text) = &self.worlds[index];
        let world = World::from_json(text)?;
        let is_as_stored = !spine.id.is_empty() && world.map.is_some() && !text.contains('\n');
        let editor = Editor::open(world, &lore())?;
        Ok(if is_as_stored {
            summarised(editor.world(), self.raw(index))
        } else {
            stored(&editor)
        })
    }

    pub fn pack(&mut self, spine: &str, bytes: &[u8]) -> Result<(), Problem> {
        let text = String::from_utf8_lossy(bytes).into();
        self.worlds.push((serde_json::from_str(spine)?, text));
        Ok(())
    }

    /// The backup's text, followed by the name of each world that had to be left out.
    pub fn backup(&self, active: Option<String>, exported_at: &str) -> Vec<String> {
        let worlds = self
            .worlds
            .iter()
            .map(|(spine, text)| (spine.clone(), text.as_str()));
        let library = Library {
            active,
            worlds: worlds.collect(),
        };
        let (text, mut left_out) = library.to_json(exported_at);
        left_out.insert(0, text);
        left_out
    }
}
