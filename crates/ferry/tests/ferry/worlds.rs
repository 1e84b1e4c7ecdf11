//! Worlds and imports for the other tests to start from.

use ferry::File;
use ferry::import::{Choices, Preview, preview};
use serde_json::Value;
use world::{Editor, Language, Lore, Recipe, World};

/// The smallest thing that passes for a PNG.
pub const PICTURE: &[u8] = b"\x89PNG\r\n\x1a\n";

pub fn lore() -> &'static Lore {
    Lore::built_in()
}

pub fn played(seed: u64, language: Language) -> World {
    let mut world = world::forge(&Recipe::new(seed, language), lore()).unwrap();
    world::advance(&mut world, lore(), 12).unwrap();
    world
}

pub fn blank(language: Language) -> World {
    world::blank(&Recipe::new(99, language), lore()).unwrap()
}

pub fn changed(world: &World, change: impl FnOnce(&mut Value)) -> World {
    let mut file = serde_json::to_value(world).unwrap();
    change(&mut file);
    let world = World::from_json(&file.to_string()).unwrap();
    world.check().unwrap();
    world
}

pub fn file(path: &str, bytes: impl AsRef<[u8]>) -> File {
    File {
        path: path.into(),
        bytes: bytes.as_ref().into(),
    }
}

pub fn text(file: &File) -> String {
    String::from_utf8_lossy(&file.bytes).into()
}

pub fn previewed(world: &World, files: &[File]) -> Preview {
    preview(world, lore(), files, &Choices::default(), Language::English).unwrap()
}

/// Also checks that one undo takes it all back.
#[track_caller]
pub fn imported(world: &World, files: &[File]) -> World {
    let preview = previewed(world, files);
    assert_eq!(preview.problems, [""; 0]);
    let mut editor = Editor::open(world.clone(), lore()).unwrap();
    editor.apply(lore(), preview.edit.unwrap()).unwrap();
    let after = editor.world().clone();
    assert!(editor.undo() && editor.world() == world);
    after
}
