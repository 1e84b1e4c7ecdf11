//! The forge's form: its request for a new world, its choices and its previews.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use wasm_bindgen::prelude::*;
use world::model::Premise;
use world::{Counts, Idea, Language, Recipe, World};

use crate::problem::{Code, Problem};
use crate::{json, language, lore};

/// A world of up to this many cities has a map of the smallest size, and is forged at once.
const MAX_PREVIEWED_CITIES: u32 = 120;
const MAX_PREVIEWED_NPCS: u32 = 2_000;

/// The page's request for a new world.
#[derive(Deserialize, TS)]
#[ts(export, export_to = "world/")]
pub struct ForgeRequest {
    seed: String,
    counts: Counts,
    #[serde(default)]
    #[ts(optional, as = "Option<Idea>")]
    idea: Idea,
    language: Language,
    forged_at: String,
    /// The world's name. If it is empty, one is invented.
    #[serde(default)]
    name: String,
    /// Whether to forge only land, with no kingdoms or people.
    #[serde(default)]
    blank: bool,
}

#[derive(Serialize, TS)]
#[ts(export, export_to = "world/")]
struct ForgePreview {
    svg: String,
    /// `None` if the world is too large to forge for a preview, and the drawing is of a smaller one.
    glimpse: Option<world::Glimpse>,
}

impl ForgeRequest {
    fn recipe(&self) -> Result<Recipe, Problem> {
        let seed = self.seed.trim().parse();
        Ok(Recipe {
            seed: seed.map_err(|_| Problem::new(Code::Seed, [&u64::MAX]))?,
            counts: self.counts,
            idea: self.idea.clone(),
            language: self.language,
            forged_at: self.forged_at.clone(),
        })
    }

    pub fn world(self) -> Result<World, Problem> {
        let make = if self.blank {
            world::blank
        } else {
            world::forge
        };
        self.idea.premise.check(&lore())?;
        let mut world = make(&self.recipe()?, &lore())?;
        if !self.name.is_empty() {
            world.metadata.name = self.name;
        }
        Ok(world)
    }

    /// The request with counts that are quick to forge, and whether they are its own.
    fn for_preview(text: &str) -> Result<(Self, bool), Problem> {
        let mut request: Self = serde_json::from_str(text)?;
        let Counts { quests, events, .. } = request.counts;
        request.counts.check(0)?;
        let cities = request.counts.kingdoms * request.counts.cities;
        let is_small = cities <= MAX_PREVIEWED_CITIES
            && (cities * request.counts.npcs).max(quests.max(events) * 10) <= MAX_PREVIEWED_NPCS;
        if !is_small {
            request.counts = Counts::default();
        }
        Ok((request, is_small))
    }
}

/// What the form offers for a world's story.
#[wasm_bindgen]
pub fn premise_choices(tag: &str) -> String {
    json(&Premise::choices(&lore(), language(tag)))
}

/// A sketch of the world that a request would forge, and a few words on it.
#[wasm_bindgen]
pub fn forge_preview(request: &str) -> Result<String, Problem> {
    let (request, is_exact) = ForgeRequest::for_preview(request)?;
    let world = request.world()?;
    Ok(json(&ForgePreview {
        svg: world::atlas::sketch(&world, &lore()).unwrap_or_default(),
        glimpse: is_exact.then(|| world::Glimpse::of(&world)),
    }))
}

/// A small drawing of the land that a request would forge.
#[wasm_bindgen]
pub fn land_thumbnail(request: &str) -> Result<String, Problem> {
    let land = ForgeRequest::for_preview(request)?.0.recipe()?.land()?;
    Ok(world::atlas::thumbnail(&land, &lore()))
}
