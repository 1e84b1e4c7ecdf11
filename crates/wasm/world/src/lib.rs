//! The WorldForge page's bindings. Values cross as JSON text, and seeds as strings.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use wasm_bindgen::prelude::*;
use world::almanac::{Almanac, Entry};
use world::model::Collection;
use world::{Audience, Counts, Editor, Language, Lore, Recipe, World, atlas};

/// What to forge.
#[derive(Deserialize, TS)]
#[ts(export, export_to = "world/")]
struct Order {
    seed: String,
    counts: Counts,
    language: Language,
    forged_at: String,
}

/// What the page shows around any list.
#[derive(Serialize, TS)]
#[ts(export, export_to = "world/")]
struct Overview {
    name: String,
    seed: String,
    turn: u32,
    language: Language,
    lists: Vec<Shelf>,
    map: String,
}

#[derive(Serialize, TS)]
#[ts(export_to = "world/")]
struct Shelf {
    list: Collection,
    label: String,
    count: usize,
}

/// Parses the lore ahead of need, while the page is still waiting for its user.
#[wasm_bindgen]
pub fn prepare() {
    Lore::built_in();
}

/// The counts of a default world.
#[wasm_bindgen]
pub fn usual_counts() -> Result<String, JsError> {
    Ok(serde_json::to_string(&Counts::default())?)
}

/// One open world.
#[wasm_bindgen]
pub struct Campaign(Editor);

#[wasm_bindgen]
impl Campaign {
    pub fn forge(order: &str) -> Result<Self, JsError> {
        let Order {
            seed,
            counts,
            language,
            forged_at,
        } = serde_json::from_str(order)?;
        let wanted = |_| {
            JsError::new(&format!(
                "the seed must be a whole number from 0 to {}.",
                u64::MAX
            ))
        };
        let recipe = Recipe {
            seed: seed.trim().parse().map_err(wanted)?,
            counts,
            language,
            forged_at,
        };
        Self::of(world::forge(&recipe, Lore::built_in())?)
    }

    pub fn open(file: &[u8]) -> Result<Self, JsError> {
        Self::of(World::from_json(&files::decode(file))?)
    }

    pub fn edit(&mut self, edit: &str) -> Result<String, JsError> {
        let applied = self
            .0
            .apply(Lore::built_in(), serde_json::from_str(edit)?)?;
        Ok(serde_json::to_string(&applied)?)
    }

    pub fn save(&self) -> Result<String, JsError> {
        Ok(self.0.world().to_json()?)
    }

    pub fn overview(&self) -> Result<String, JsError> {
        let (world, lore) = (self.0.world(), Lore::built_in());
        let shelf = |&list: &Collection| Shelf {
            list,
            label: lore.word(world.language(), list.key()).into(),
            count: world.count(list),
        };
        Ok(serde_json::to_string(&Overview {
            name: world.metadata.name.clone(),
            seed: world.seed().unwrap_or_default().to_string(),
            turn: world.turn(),
            language: world.language(),
            lists: Collection::ALL.iter().map(shelf).collect(),
            map: atlas::svg(&world.view(Audience::GameMaster), lore, true).unwrap_or_default(),
        })?)
    }

    /// Up to `most` entries of the list with this key.
    pub fn search(&self, list: &str, query: &str, most: usize) -> Result<String, JsError> {
        let list = serde_json::from_value(list.into())?;
        let entries: Vec<Entry> = self.read(Audience::GameMaster, |almanac| {
            almanac.search(list, query).take(most).collect()
        });
        Ok(serde_json::to_string(&entries)?)
    }

    /// The entry that a link leads to, or null.
    pub fn entry(&self, anchor: &str) -> Result<String, JsError> {
        Ok(serde_json::to_string(
            &self.read(Audience::GameMaster, |almanac| almanac.at(anchor)),
        )?)
    }

    pub fn gazetteer(&self, for_players: bool) -> String {
        let audience = if for_players {
            Audience::Players
        } else {
            Audience::GameMaster
        };
        self.read(audience, |almanac| almanac.gazetteer())
    }
}

impl Campaign {
    fn of(world: World) -> Result<Self, JsError> {
        Ok(Self(Editor::open(world, Lore::built_in())?))
    }

    fn read<T>(&self, audience: Audience, read: impl FnOnce(&Almanac) -> T) -> T {
        read(&Almanac::new(
            &self.0.world().view(audience),
            Lore::built_in(),
        ))
    }
}
