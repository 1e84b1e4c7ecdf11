//! Worlds and imports for the other tests to start from.

use exchange::File;
use exchange::import::{Conflict, Input, Preview, Update, preview};
use serde_json::{Value, json};
use unicode_normalization::UnicodeNormalization;
use world::model::Collection;
use world::{Edit, Editor, Language, Lore, Recipe, Refusal, World};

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

pub fn edited(world: &World, edit: Edit) -> World {
    let mut editor = Editor::open(world.clone(), lore()).unwrap();
    editor.apply(lore(), edit).unwrap();
    editor.world().clone()
}

pub fn updated(world: &World, list: Collection, id: &impl ToString, fields: Value) -> World {
    let (id, fields) = (id.to_string(), serde_json::from_value(fields).unwrap());
    edited(world, Edit::Update { list, id, fields })
}

pub fn deleted(world: &World, list: Collection, id: &impl ToString) -> World {
    let id = id.to_string();
    edited(world, Edit::Delete { list, id })
}

/// Replaces the first `from` in the file whose path ends with `path`.
#[track_caller]
pub fn retype(files: &mut [File], path: &str, from: &str, to: &str) {
    let file = files.iter_mut().find(|it| it.path.ends_with(path)).unwrap();
    assert!(text(file).contains(from), "no {from} in {}", text(file));
    file.bytes = text(file).replacen(from, to, 1).into();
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

pub fn input(files: &[File]) -> Input {
    Input::from_files(files.into())
}

/// Each text file as an editor might save it, with decomposed accents and no-break spaces.
pub fn with_other_accents_and_spaces(files: &[File]) -> Vec<File> {
    let resaved = |text: &str| text.replace(' ', "\u{A0}").nfd().collect::<String>();
    let resave = |it: &File| match it.path.ends_with(".png") {
        true => it.clone(),
        false => file(&resaved(&it.path), resaved(&text(it))),
    };
    files.iter().map(resave).collect()
}

pub fn looked_at(world: &World, files: &[File], choices: Value) -> Result<Preview, Refusal> {
    let choices = serde_json::from_value(choices).unwrap();
    preview(world, lore(), &input(files), &choices, Language::English)
}

#[track_caller]
pub fn previewed(world: &World, files: &[File]) -> Preview {
    looked_at(world, files, json!({})).unwrap()
}

pub fn names(world: &World, list: Collection) -> Vec<&str> {
    (0..world.count(list))
        .map(|row| world.record(list, row).label())
        .collect()
}

/// Each as `title: field: was → now`.
pub fn updates(preview: &Preview) -> Vec<String> {
    let updates = preview.changes.iter().flat_map(|change| {
        let told = |it: &Update| format!("{}: {}: {} → {}", change.title, it.field, it.was, it.now);
        change.updates.iter().map(told).collect::<Vec<_>>()
    });
    updates.collect()
}

/// Each as `title: field: the world's | the file's`.
pub fn conflicts(preview: &Preview) -> Vec<String> {
    let told = |it: &Conflict| format!("{}: {}: {} | {}", it.title, it.field, it.world, it.file);
    preview.conflicts.iter().map(told).collect()
}

/// Gives the conflicts that are left.
#[track_caller]
pub fn assert_changes_nothing(world: &World, files: &[File]) -> Vec<String> {
    let preview = previewed(world, files);
    assert!(
        preview.problems.is_empty() && preview.changes.is_empty() && preview.edit.is_none(),
        "{:?}",
        (&preview.problems, &preview.changes)
    );
    conflicts(&preview)
}

/// Also checks that a second import changes nothing, and that one undo takes it all back.
#[track_caller]
pub fn imported(world: &World, files: &[File]) -> World {
    imported_taking(world, files, &[])
}

#[track_caller]
pub fn imported_taking(world: &World, files: &[File], take_file: &[&str]) -> World {
    corrected(world, files, json!({ "take_file": take_file }))
}

#[track_caller]
pub fn brought(files: &[File]) -> World {
    imported(&blank(Language::English), files)
}

/// The second import is made without the choices, which the world must remember.
#[track_caller]
pub fn corrected(world: &World, files: &[File], choices: Value) -> World {
    let preview = looked_at(world, files, choices).unwrap();
    assert_eq!(preview.problems, [""; 0]);
    let mut editor = Editor::open(world.clone(), lore()).unwrap();
    editor.apply(lore(), preview.edit.unwrap()).unwrap();
    let after = editor.world().clone();
    assert!(editor.undo() && editor.world() == world);
    assert_changes_nothing(&after, files);
    after
}
