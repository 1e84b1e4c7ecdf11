//! Names the formats that an import does not read, and says what to do instead.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;
use world::model::Language;

use super::listed;
use crate::WORDS;
use crate::paths::{ending, is_note, is_text, map_path};

const ENDINGS: [(&str, &str); 10] = [
    ("format_json", "json db"),
    ("format_azgaar", "map"),
    ("format_pdf", "pdf"),
    ("format_document", "docx doc odt rtf pages gdoc"),
    ("format_sheet", "xls xlsb ods numbers gsheet"),
    ("format_html", "html htm"),
    ("format_archive", "rar 7z tar gz tgz"),
    ("format_notebook", "one onepkg enex"),
    ("format_canvas", "canvas base"),
    ("format_picture", "gif svg avif bmp heic tif tiff jfif"),
];

/// The format that a text's contents give away, whatever its file is called.
fn by_contents(text: &str) -> Option<&'static str> {
    let text = text.trim_start();
    let start = text[..text.floor_char_boundary(200)].to_lowercase();
    let is_json =
        || text.starts_with(['[', '{']) && serde_json::from_str::<IgnoredAny>(text).is_ok();
    Some(match start.as_str() {
        _ if start.contains("|file can be loaded in azgaar") => "format_azgaar",
        _ if start.starts_with("%pdf") => "format_pdf",
        _ if start.starts_with("{\\rtf") => "format_document",
        _ if start.starts_with("<!doctype html") || start.starts_with("<html") => "format_html",
        _ if !is_json() => return None,
        _ if text.contains("\"burgs\"") => "format_azgaar",
        _ if text.contains("\"reinos\"") => "format_world",
        _ => "format_json",
    })
}

/// The key of the advice for a file, or `None` if its `text` can be read as a sheet or a note.
pub fn advice(path: &str, text: Option<&str>) -> Option<&'static str> {
    let ending = ending(path);
    let by_ending = ENDINGS
        .iter()
        .find(|it| it.1.split(' ').any(|it| it == ending));
    let by_contents = text.filter(|_| !is_note(path)).and_then(by_contents);
    by_contents.or(by_ending.map(|it| it.0)).or(match text {
        Some(text) if !text.contains('\0') => None,
        Some(_) if is_text(path) => Some("format_damaged"),
        None if ending == "txt" => Some("format_text"),
        _ => Some("format_unknown"),
    })
}

/// One line for each format among `others`. The map in our own vault is none of the user's files.
pub fn not_read(others: &[(String, &'static str)], language: Language) -> Vec<String> {
    let our_maps = [Language::Portuguese, Language::English].map(map_path);
    let mut paths = BTreeMap::<_, Vec<String>>::new();
    for (path, key) in others {
        if !our_maps.iter().any(|map| path.ends_with(map)) {
            paths.entry(key).or_default().push(path.clone());
        }
    }
    let line = |(key, paths): (&&str, Vec<String>)| {
        WORDS.phrase(
            language,
            "not_read",
            &[&listed(&paths), WORDS.word(language, key)],
        )
    };
    paths.into_iter().map(line).collect()
}
