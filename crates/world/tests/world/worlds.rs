//! Worlds and edits for the other tests to start from.

use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;
use world::model::Collection;
use world::{Counts, Edit, Editor, Language, Lore, Recipe, World};

pub const OLD_WORLD: &str = include_str!("../fixtures/world-1.2.json");

pub fn lore() -> &'static Lore {
    Lore::built_in()
}

pub fn usual(seed: u64) -> World {
    sized(seed, Counts::default())
}

pub fn sized(seed: u64, counts: Counts) -> World {
    world::forge(
        &Recipe {
            counts,
            ..Recipe::new(seed, Language::Portuguese)
        },
        lore(),
    )
    .unwrap()
}

pub fn after(mut world: World, turns: u32) -> World {
    world::advance(&mut world, lore(), turns).unwrap();
    world
}

pub fn json(world: &World) -> Value {
    serde_json::to_value(world).unwrap()
}

pub fn read(value: &Value) -> World {
    World::from_json(&value.to_string()).unwrap()
}

pub fn editor(world: World) -> Editor {
    Editor::open(world, lore()).unwrap()
}

pub fn add(list: Collection, fields: Value) -> Edit {
    Edit::Add {
        list,
        fields: serde_json::from_value(fields).unwrap(),
    }
}

pub fn update(list: Collection, id: impl ToString, fields: Value) -> Edit {
    Edit::Update {
        list,
        id: id.to_string(),
        fields: serde_json::from_value(fields).unwrap(),
    }
}

/// A seeded run of a property test.
pub fn cases(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        max_shrink_iters: 40,
        ..Config::default()
    }
}
