//! Worlds and edits for the other tests to start from.

use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;
use world::model::Collection;
use world::{Audience, Counts, Edit, Editor, Language, Lore, Recipe, RecordId, Reveal, World};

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

/// A default world in English, and one in Portuguese.
pub fn in_both_languages(seed: u64) -> [World; 2] {
    [Language::English, Language::Portuguese]
        .map(|it| world::forge(&Recipe::new(seed, it), lore()).unwrap())
}

pub fn english(seed: u64) -> World {
    world::forge(&Recipe::new(seed, Language::English), lore()).unwrap()
}

/// A world in English that has no articles.
pub fn godless(seed: u64) -> World {
    let mut recipe = Recipe::new(seed, Language::English);
    recipe.idea.premise.without = vec!["gods".into()];
    world::forge(&recipe, lore()).unwrap()
}

#[track_caller]
pub fn edited(world: &World, edits: impl IntoIterator<Item = Edit>) -> World {
    let mut editor = editor(world.clone());
    for edit in edits {
        editor.apply(lore(), edit).unwrap();
    }
    editor.world().clone()
}

pub fn hide(list: Collection, id: impl ToString) -> Edit {
    update(
        list,
        id,
        serde_json::json!({ "mestre": { "oculto": true } }),
    )
}

pub fn hide_field(list: Collection, id: impl ToString, key: &str) -> Edit {
    update(
        list,
        id,
        serde_json::json!({ "mestre": { "campos_ocultos": [key] } }),
    )
}

pub fn rename(list: Collection, id: impl ToString, name: &str) -> Edit {
    update(list, id, serde_json::json!({ "nome": name }))
}

pub fn delete(list: Collection, id: impl ToString) -> Edit {
    Edit::Delete {
        list,
        id: id.to_string(),
    }
}

pub fn reveal(list: Collection, id: impl ToString) -> Edit {
    let id = id.to_string();
    Edit::Reveal {
        what: Reveal::Records(vec![RecordId { list, id }]),
    }
}

pub const REVEAL_ALL: Edit = Edit::Reveal { what: Reveal::All };

/// A table note, which players see.
pub fn note(text: &str) -> Edit {
    add(
        Collection::Notes,
        serde_json::json!({ "titulo": "A session", "texto": text }),
    )
}

/// A character in the first city.
pub fn person(id: &str, name: &str) -> Edit {
    let fields = serde_json::json!({ "nome": name, "cidade_id": "cidade-001" });
    let put = world::Put {
        list: Collection::Npcs,
        id: id.into(),
        fields: serde_json::from_value(fields).unwrap(),
    };
    Edit::Put {
        records: vec![put],
        party: None,
    }
}

pub fn seen(world: &World) -> World {
    world.view(Audience::Players).world().clone()
}

/// All that the players' view holds, but for the map.
pub fn seen_text(world: &World) -> String {
    let mut seen = seen(world);
    seen.map = None;
    json(&seen).to_string()
}

/// Every record's fields without its marks: the world as it reads.
pub fn prose(world: &World) -> Value {
    let mut file = json(world);
    let lists = Collection::ALL.iter().map(|list| {
        let mut records = file[list.key()].take();
        for record in records.as_array_mut().into_iter().flatten() {
            record.as_object_mut().unwrap().remove("mestre");
        }
        records
    });
    lists.collect()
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

/// Like `assert_eq`, and names only the first place where two large values differ.
#[track_caller]
pub fn assert_same(found: &Value, expected: &Value, place: &str) {
    match (found, expected) {
        (Value::Array(found), Value::Array(expected)) if found.len() == expected.len() => {
            for (at, (found, expected)) in found.iter().zip(expected).enumerate() {
                assert_same(found, expected, &format!("{place}[{at}]"));
            }
        }
        (Value::Object(fields), Value::Object(others)) if found != expected => {
            for key in fields.keys().chain(others.keys()) {
                assert_same(&found[key], &expected[key], &format!("{place}.{key}"));
            }
            panic!("{place}: {found} is not {expected}");
        }
        _ => assert!(found == expected, "{place}: {found} is not {expected}"),
    }
}
