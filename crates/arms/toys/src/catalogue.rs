//! Every slot with its toy and triangle budget, and the two sets made from them.

use serde_json::{Map, json};

use crate::mesh::{self, Grid, Piece};
use crate::native::{compressed_glb, simplify};
use crate::toy::Toy;
use crate::{enemies, heroes, props, weapons};

/// A place in the game that one model fills.
pub struct Slot {
    /// Such as `hero:cat`.
    pub id: &'static str,
    describe: fn() -> Toy,
    /// In the detailed set. It follows size on screen and how many are there at once.
    triangles: usize,
}

const fn slot(id: &'static str, describe: fn() -> Toy, triangles: usize) -> Slot {
    Slot {
        id,
        describe,
        triangles,
    }
}

const HERO: usize = 24_000;
const WEAPON: usize = 5_500;

pub const SLOTS: [Slot; 33] = [
    slot("hero:cat", heroes::cat::toy, HERO),
    slot("hero:frog", heroes::frog::toy, HERO),
    slot("hero:shroom", heroes::shroom::toy, HERO),
    slot("hero:capybara", heroes::capybara::toy, HERO),
    slot("hero:ramen", heroes::ramen::toy, HERO),
    slot("hero:penguin", heroes::penguin::toy, HERO),
    slot("hero:axolotl", heroes::axolotl::toy, HERO),
    slot("hero:avocado", heroes::avocado::toy, HERO),
    slot("hero:robot", heroes::robot::toy, HERO),
    slot("hero:snail", heroes::snail::toy, HERO),
    slot("weapon:sardine", weapons::sardine::toy, WEAPON),
    slot("weapon:cactus", weapons::cactus::toy, WEAPON),
    slot("weapon:plunger", weapons::plunger::toy, WEAPON),
    slot("weapon:banana", weapons::banana::toy, WEAPON),
    slot("weapon:pizza", weapons::pizza::toy, WEAPON),
    slot("weapon:croissant", weapons::croissant::toy, WEAPON),
    slot("weapon:boomerang", weapons::boomerang::toy, WEAPON),
    slot("weapon:donut-disc", weapons::donut_disc::toy, WEAPON),
    slot("weapon:duck", weapons::duck::toy, WEAPON),
    slot("weapon:toaster", weapons::toaster::toy, WEAPON),
    slot("weapon:teapot", weapons::teapot::toy, WEAPON),
    slot("weapon:bubble-gun", weapons::bubble_gun::toy, WEAPON),
    slot("enemy:red-chomper", enemies::red_chomper::toy, 2_350),
    slot("enemy:spring-rabbit", enemies::spring_rabbit::toy, 2_400),
    slot("enemy:crown-bear", enemies::crown_bear::toy, 3_050),
    slot("prop:bench", props::bench::toy, 9_000),
    slot("prop:mat-frame", props::mat_frame::toy, 9_000),
    slot("prop:lamp", props::lamp::toy, 13_000),
    slot("prop:train", props::train::toy, 16_000),
    slot("prop:spools", props::spools::toy, 22_000),
    slot("prop:boxes", props::boxes::toy, 18_000),
    slot("prop:tool-roll", props::tool_roll::toy, 12_000),
    slot("prop:tray", props::tray::toy, 16_000),
];

impl Slot {
    /// Such as `hero-cat.glb`.
    pub fn file_name(&self) -> String {
        format!("{}.glb", self.id.replace(':', "-"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Set {
    /// Each toy's main masses as bare primitives.
    Simple,
    /// Blended, detailed, painted and shaded.
    Sculpt,
}

impl Set {
    pub const ALL: [Set; 2] = [Set::Simple, Set::Sculpt];

    pub fn folder(self) -> &'static str {
        match self {
            Set::Simple => "simple",
            Set::Sculpt => "sculpt",
        }
    }

    /// The text of the set's `manifest.json`.
    pub fn manifest(self) -> String {
        let name = match self {
            Set::Simple => "Simple3D",
            Set::Sculpt => "Sculpt3D",
        };
        let files = SLOTS
            .iter()
            .map(|slot| (slot.id.into(), slot.file_name().into()));
        let slots: Map<_, _> = files.collect();
        let manifest = json!({"format": "oddforge-models", "version": 1, "name": name, "faces": "+z", "slots": slots});
        format!("{manifest:#}\n")
    }

    /// The slot's GLB. One build always gives the same bytes, on any number of threads.
    pub fn model(self, slot: &Slot) -> Vec<u8> {
        compressed_glb(&slot.id.replace(':', "-"), self.pieces(slot))
    }

    pub fn pieces(self, slot: &Slot) -> Vec<Piece> {
        let (toy, triangles) = ((slot.describe)(), slot.triangles);
        match self {
            Set::Simple => mesh::block_out(&toy.simplified(), &simplify),
            Set::Sculpt => mesh::sculpt(&toy, Grid::finest(triangles), triangles, &simplify),
        }
    }
}
