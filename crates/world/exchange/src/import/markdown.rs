//! A folder of Markdown notes, such as an Obsidian vault: properties become columns.

use std::collections::HashMap;

use world::Lore;
use world::model::{Collection, Language, fold};

use super::note_file::{Note, Text, aliases};
use super::own_notes::{OwnNotes, added_to_front_page};
use super::{Row, Table, hinted};
use crate::columns::{COLUMNS, HIDDEN, Kind, List, among, bare};
use crate::normalise::normalise;
use crate::note::front_matter::Properties;
use crate::note::links::shown;
use crate::note::{ALIAS_KEYS, DISPLAY_KEYS};
use crate::secrecy;

const KIND_KEYS: &str = "type, tipo, kind, category, categoria, notetype, tags, tag";
/// In a table of notes, the header of their files' names.
pub const FILE_NAME: &str = "(.md)";

/// A line such as `Age:: 52`, `**Age:** 52` or `- Age: 52`.
fn inline_field(line: &str) -> Option<(&str, &str)> {
    let (key, value) = line.trim().trim_start_matches("- ").split_once(':')?;
    let is_bold = key.starts_with("**") && !key.ends_with("**");
    let value = value.trim_start_matches(':');
    let value = if is_bold {
        value.strip_prefix("**")?
    } else {
        value
    };
    Some((key.trim_matches('*').trim(), value.trim()))
        .filter(|it| !it.1.is_empty() && key.len() < 40)
}

/// The list that a note belongs to. A property that names its kind wins over its folders, which are
/// tried from the innermost out.
fn list_of(folder: &str, properties: &Properties) -> Option<&'static List> {
    let kinds = KIND_KEYS
        .split(", ")
        .flat_map(|key| properties.iter().filter(move |it| bare(&it.0) == key));
    let mut words = kinds.flat_map(|kind| kind.1.split([',', '/', ' ']));
    let said = words.find_map(|word| COLUMNS.called(word));
    // The outermost may be the campaign's name, such as "The Lost City", so only all of it counts.
    let (outermost, inner) = folder.split_once('/').unwrap_or((folder, ""));
    said.or_else(|| inner.rsplit('/').find_map(|part| hinted(part).pop()))
        .or_else(|| COLUMNS.called(outermost.trim_matches(|it: char| !it.is_alphabetic())))
}

fn add_line(text: &mut String, line: &str) {
    if !(line.trim().is_empty() && text.ends_with("\n\n")) {
        *text += line.trim_end();
        *text += "\n";
    }
}

/// A note that our export did not write: its list, its properties and the rest.
fn foreign(text: &Text, language: Language) -> Option<(&'static List, Properties, Note)> {
    let mut properties = text.parts.properties.clone();
    let list = list_of(text.folder, &properties).or(COLUMNS.of(Collection::Notes))?;
    let is_table_note = list.key == Collection::Notes;
    let is_secret_field = |key: &str| {
        let column = list.column(key).filter(|(column, _)| column.secret);
        column.is_some_and(|(column, is_own)| is_own || column.is == Kind::Text)
    };
    let mut note = Note {
        path: text.stem.into(),
        aliases: aliases(&text.parts),
        remarks: text.parts.comments.clone(),
        ..Note::default()
    };
    let mut is_hidden = secrecy::is_hiding_folder(text.folder)
        || secrecy::has_hiding_tag(text.parts.body)
        || properties.iter().any(|it| secrecy::hides(&it.0, &it.1));
    for (key, value) in &mut properties {
        if list.column(key).is_some_and(|(column, _)| !column.secret) {
            let (open, secret) = secrecy::split(value);
            if !secret.is_empty() {
                note.remarks.push(format!("**{key}:** {value}"));
                *value = open;
            }
        }
    }

    let body = text.parts.body.trim();
    let (first, rest) = body.split_once('\n').unwrap_or((body, ""));
    let is_title = (first.strip_prefix("# ")).is_some_and(|it| fold(it) == fold(text.name));
    let is_field = |key: &str| !is_table_note && is_secret_field(key);
    let mut for_the_master = String::new();
    for line in secrecy::lines(if is_title { rest } else { body }, &is_field) {
        let is_new = |key: &str| properties.iter().all(|it| bare(&it.0) != bare(key));
        let field = inline_field(&line.open);
        // "GM only: …" makes a secret of its own paragraph, and not of the whole note.
        is_hidden |= inline_field(line.whole).is_some_and(|(key, value)| {
            let is_label = secrecy::is_mark(key) && !secrecy::is_only_a_mark(key, value);
            !is_label && secrecy::hides(key, value)
        });
        let field =
            field.filter(|it| !is_table_note && list.column(it.0).is_some() && is_new(it.0));
        let is_taken = if let Some((key, value)) = field {
            properties.push((key.into(), value.into()));
            true
        } else if let Some(picture) = shown(&line.open).filter(|_| note.picture.is_none()) {
            note.picture = Some(picture);
            true
        } else {
            if line.secret.is_empty() || !line.open.trim().is_empty() {
                add_line(&mut note.open_text, &line.open);
            }
            false
        };
        if !is_taken && !is_table_note {
            add_line(&mut for_the_master, line.whole);
        } else if !is_taken || !line.secret.is_empty() {
            add_line(&mut for_the_master, &line.secret);
        }
    }
    note.open_text = note.open_text.trim().into();
    note.remarks.push(for_the_master.trim().into());

    let says_nothing = |(key, value): &(String, String)| {
        let name = bare(key);
        let is_kind = among(KIND_KEYS, &name) && COLUMNS.called(value).is_some();
        let column = list.column(key).map(|it| it.0.key.as_str());
        value.is_empty()
            || is_kind && column.is_none()
            || among(DISPLAY_KEYS, &name)
            || among(ALIAS_KEYS, &name)
            || column != Some(HIDDEN) && secrecy::is_only_a_mark(key, value)
            || column == Some(HIDDEN) && is_hidden
    };
    properties.retain(|property| !says_nothing(property));
    if is_hidden {
        let name = &list.keyed(HIDDEN)?.name[language as usize];
        properties.push((name.clone(), true.to_string()));
    }
    Some((list, properties, note))
}

pub fn read(notes: &[(&str, &str)], lore: &Lore, language: Language) -> Vec<Table> {
    // Our own notes are read in normalised form, since an editor may have changed their accents or
    // spaces. Other people's are read as they are.
    let normalised = notes.iter().map(|it| (normalise(it.0), normalise(it.1)));
    let normalised: Vec<_> = normalised.collect();
    let added: Vec<_> = (normalised.iter().map(|it| added_to_front_page(&it.1))).collect();
    let (mut texts, mut originals) = (Vec::new(), Vec::new());
    for (((path, whole), original), added) in normalised.iter().zip(notes).zip(&added) {
        let text = Text::new(path, added.as_deref().unwrap_or(whole));
        let mut folders = text.folder.split('/');
        let is_template = folders.any(|part| among("templates, modelos", &bare(part)));
        if !is_template && added.as_ref().is_none_or(|added| !added.is_empty()) {
            texts.push(text);
            originals.push((original.0, added.as_deref().unwrap_or(original.1)));
        }
    }
    let own = OwnNotes::among(&texts, added.iter().any(Option::is_some), lore);

    let (mut tables, mut known) = (Vec::<Table>::new(), HashMap::new());
    for (normalised, (path, whole)) in texts.iter().zip(originals) {
        let text = &Text::new(path, whole);
        let Some((list, properties, note)) = own
            .read(normalised, language)
            .or_else(|| foreign(text, language))
        else {
            continue;
        };
        let (folder, title) = match text.folder {
            "" => (".", "Markdown"),
            folder => (folder, folder),
        };
        let source = format!("{folder} · {}", list.key.key());
        let (table, headers) = known.entry(source.clone()).or_insert_with(|| {
            tables.push(Table {
                source,
                title: title.into(),
                hints: vec![list],
                headers: vec![FILE_NAME.into()],
                rows: Vec::new(),
            });
            (tables.len() - 1, HashMap::new())
        });
        // Our own note gives its title as a property, which is read first.
        let name = if note.token.is_some() { "" } else { text.name };
        let (table, mut cells) = (&mut tables[*table], vec![name.to_owned()]);
        for (key, value) in properties {
            let column = *headers.entry(fold(&key)).or_insert_with(|| {
                table.headers.push(key);
                table.headers.len() - 1
            });
            cells.resize(cells.len().max(column + 1), String::new());
            cells[column] = value;
        }
        table.rows.push(Row {
            place: text.path.into(),
            cells,
            note: Some(note),
        });
    }
    tables
}
