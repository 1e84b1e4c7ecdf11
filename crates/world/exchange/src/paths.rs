//! The names of the files that exports write and imports read.

use world::model::Language;

use crate::WORDS;

/// The most bytes in a file's name. With its folder, a suffix and an extension, it fits any file
/// system.
const MAX_NAME_BYTES: usize = 110;
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "conin$", "conout$"];

/// One part of a path that Obsidian can link and that Windows, macOS and Linux can all hold.
pub fn file_name(title: &str) -> String {
    let is_barred = |it: char| it.is_control() || "#|^:%[]\\/*?\"<>".contains(it);
    let words = title.replace(is_barred, " ");
    let words = words.split_whitespace().collect::<Vec<_>>().join(" ");
    let name = words[..words.floor_char_boundary(MAX_NAME_BYTES)].trim_matches(['.', ' ']);
    let stem = name.split('.').next().unwrap_or("").trim().to_lowercase();
    let is_port = stem.chars().count() == 4
        && (stem.starts_with("com") || stem.starts_with("lpt"))
        && stem.ends_with(char::is_numeric);
    match name.is_empty() || is_port || DEVICES.contains(&stem.as_str()) {
        true => format!("_{name}"),
        false => name.into(),
    }
}

pub fn map_path(language: Language) -> String {
    let [folder, name] = ["attachments", "map"].map(|key| WORDS.word(language, key));
    format!("{folder}/{name}.svg")
}

/// A path without its outermost folder, whose name changes with each copy or zip of a vault.
pub fn below_top(path: &str) -> &str {
    path.split_once('/').map_or(path, |it| it.1)
}

/// The extension of a file's name, in lower case.
pub fn ending(path: &str) -> String {
    path.rsplit_once('.').map_or("", |it| it.1).to_lowercase()
}

/// Whether an import reads this file of a folder as text.
pub fn is_text(path: &str) -> bool {
    ["csv", "tsv", "md", "markdown"].contains(&ending(path).as_str())
}

pub fn is_note(path: &str) -> bool {
    ["md", "markdown"].contains(&ending(path).as_str())
}

pub fn is_workbook(path: &str) -> bool {
    ["xlsx", "xlsm"].contains(&ending(path).as_str())
}

/// Whether an import needs this file's contents before its first preview.
pub fn is_read(path: &str) -> bool {
    is_text(path) || is_workbook(path) || ending(path) == "zip"
}

/// Whether a program keeps the file for itself, like `.obsidian/app.json` or Excel's `~$a.xlsx`.
pub fn is_hidden(path: &str) -> bool {
    let is_own = |part: &str| {
        part.starts_with('.')
            || part.starts_with("~$")
            || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&part)
    };
    path.split('/').any(is_own)
}

/// Whether an import may use this file as a portrait.
pub fn is_picture(path: &str) -> bool {
    ["png", "jpg", "jpeg", "webp"].contains(&ending(path).as_str())
}
