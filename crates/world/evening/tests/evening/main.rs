//! An evening of play, from preparing it to ticking it off.

mod adventures;
mod afterwards;
mod packs;
mod table;

use evening::{EveningOrder, Pack, SectionKind, Topic};
use serde_json::Value;
use world::model::Collection;
use world::{Edit, Editor, Language, Lore, Recipe, World};

fn lore() -> &'static Lore {
    Lore::built_in()
}

/// Odd seeds are in Portuguese.
fn forged(seed: u64) -> Editor {
    let language = [Language::English, Language::Portuguese][seed as usize % 2];
    let world = world::forge(&Recipe::new(seed, language), lore()).unwrap();
    Editor::open(world, lore()).unwrap()
}

fn at_level(level: u32) -> EveningOrder {
    EveningOrder {
        level: Some(level),
        ..EveningOrder::default()
    }
}

fn prepare(editor: &mut Editor, order: &EveningOrder) -> Pack {
    let edit = evening::prepare(&editor.next_world(), lore(), order).unwrap();
    editor.apply(lore(), edit).unwrap();
    pack(editor.world())
}

fn pack(world: &World) -> Pack {
    evening::pack(world, lore()).unwrap().unwrap()
}

fn topics(pack: &Pack, kind: SectionKind) -> &[Topic] {
    let section = pack.sections.iter().find(|it| it.kind == kind);
    section.map_or(&[], |it| &it.topics)
}

fn update(editor: &mut Editor, list: Collection, id: &impl ToString, fields: Value) {
    let (id, fields) = (id.to_string(), fields.as_object().unwrap().clone());
    editor
        .apply(lore(), Edit::Update { list, id, fields })
        .unwrap();
}
