//! A folder of Markdown notes, such as an Obsidian vault: properties become columns.

use std::collections::HashMap;

use world::model::{Collection, fold};

use super::{Row, Table, hinted, is_picture};
use crate::columns::{COLUMNS, List, among, bare};

const KIND_KEYS: &str = "type, tipo, kind, category, categoria, notetype, tags, tag";
const ALIAS_KEYS: &str = "aliases, alias";
/// They tell Obsidian how to show a note, and say nothing of the campaign.
const DISPLAY_KEYS: &str = "cssclass, cssclasses, publish, permalink, obsidianuimode";
/// In a table of notes, the header of their files' names.
pub const FILE_NAME: &str = "(.md)";

#[derive(Clone, Default)]
pub struct Note {
    /// Without its ending.
    pub path: String,
    pub aliases: Vec<String>,
    pub body: String,
    /// The first picture that it shows.
    pub picture: Option<String>,
}

type Properties = Vec<(String, String)>;

fn unquoted(value: &str) -> String {
    let value = value.trim();
    let single = value
        .strip_prefix('\'')
        .and_then(|it| it.strip_suffix('\''));
    let double = || serde_json::from_str::<String>(value).ok();
    single
        .map(|it| it.replace("''", "'"))
        .or_else(double)
        .unwrap_or_else(|| value.into())
}

/// Reads flat YAML as people type it: `[[links]]` and colons without quotes are taken as text,
/// where a strict reader would refuse the note. Lists are joined by commas.
fn front_matter(text: &str) -> (Properties, &str) {
    let rest = text.trim_start().strip_prefix("---");
    let rest = rest.filter(|rest| rest.trim_start_matches([' ', '\t']).starts_with('\n'));
    let Some((head, body)) = rest.and_then(|rest| rest.split_once("\n---")) else {
        return (Vec::new(), text);
    };
    let mut properties = Properties::new();
    for line in head
        .lines()
        .filter(|it| !it.trim().is_empty() && !it.starts_with('#'))
    {
        let pair = line
            .split_once(':')
            .filter(|_| !line.starts_with([' ', '\t', '-']));
        match (pair, properties.last_mut()) {
            (Some((key, value)), _) => {
                let value = value.trim();
                let listed = value.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
                let value = match listed.filter(|it| !it.starts_with('[')) {
                    Some(items) => items
                        .split(',')
                        .map(unquoted)
                        .collect::<Vec<_>>()
                        .join(", "),
                    None if ["|", "|-", ">", ">-", "null", "~"].contains(&value) => String::new(),
                    None => unquoted(value),
                };
                properties.push((unquoted(key), value));
            }
            (None, Some((_, value))) => {
                let item = line.trim().strip_prefix("- ");
                *value += match (value.is_empty(), item) {
                    (true, _) => "",
                    (_, Some(_)) => ", ",
                    _ => "\n",
                };
                *value += &unquoted(item.unwrap_or(line));
            }
            // It was only a rule above some text.
            (None, None) => return (Vec::new(), text),
        }
    }
    (properties, body.trim_start_matches('-'))
}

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

/// The file that a line shows, as `![[name|size]]` or `![words](name)`, if it does nothing else.
fn shown(line: &str) -> Option<String> {
    let line = line.trim().strip_prefix('!')?;
    let wiki = line
        .strip_prefix("[[")
        .and_then(|it| it.strip_suffix("]]")?.split('|').next());
    let name = wiki.or_else(|| line.strip_suffix(')')?.split_once("](").map(|it| it.1))?;
    (is_picture(name) && !name.contains("://")).then(|| name.replace("%20", " "))
}

/// A property's word for the note's kind wins over its folders, the innermost first.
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

pub fn read(notes: &[(&str, String)]) -> Vec<Table> {
    let (mut tables, mut known) = (Vec::<Table>::new(), HashMap::new());
    for (path, text) in notes {
        let stem = path.rsplit_once('.').map_or(*path, |it| it.0);
        let (folder, name) = stem.rsplit_once('/').unwrap_or(("", stem));
        if folder
            .split('/')
            .any(|part| among("templates, modelos", &bare(part)))
        {
            continue;
        }
        let (mut properties, body) = front_matter(text);
        let table_notes = COLUMNS.of(Collection::Notes);
        let Some(list) = list_of(folder, &properties).or(table_notes) else {
            continue;
        };
        let mut note = Note {
            path: stem.into(),
            ..Note::default()
        };
        for line in body.trim().lines() {
            let is_title = line
                .strip_prefix("# ")
                .is_some_and(|it| fold(it) == fold(name));
            let is_new = |key: &str| properties.iter().all(|it| bare(&it.0) != bare(key));
            let field = inline_field(line).filter(|_| list.key != Collection::Notes);
            if let Some((key, value)) =
                field.filter(|it| list.column(it.0).is_some() && is_new(it.0))
            {
                properties.push((key.into(), value.into()));
            } else if let Some(picture) = shown(line).filter(|_| note.picture.is_none()) {
                note.picture = Some(picture);
            } else if !(is_title && note.body.trim().is_empty()
                || line.is_empty() && note.body.ends_with("\n\n"))
            {
                note.body += line.trim_end();
                note.body += "\n";
            }
        }
        note.body = note.body.trim().into();
        for (_, aliases) in properties.extract_if(.., |it| among(ALIAS_KEYS, &bare(&it.0))) {
            note.aliases
                .extend(aliases.split(',').map(|it| it.trim().to_owned()));
        }
        let only_sorts = |(key, value): &(String, String)| {
            let is_kind = among(KIND_KEYS, &bare(key)) && COLUMNS.called(value).is_some();
            is_kind && list.column(key).is_none() || among(DISPLAY_KEYS, &bare(key))
        };
        properties.retain(|property| !property.1.is_empty() && !only_sorts(property));

        let source = format!(
            "{} · {}",
            if folder.is_empty() { "." } else { folder },
            list.key.key()
        );
        let table = *known.entry(source.clone()).or_insert_with(|| {
            let headers = vec![FILE_NAME.into()];
            tables.push(Table {
                source,
                title: if folder.is_empty() {
                    "Markdown"
                } else {
                    folder
                }
                .into(),
                hints: vec![list],
                headers,
                rows: Vec::new(),
            });
            tables.len() - 1
        });
        let (table, mut cells) = (&mut tables[table], vec![name.to_owned()]);
        for (key, value) in properties {
            let column = table.headers.iter().position(|it| fold(it) == fold(&key));
            let column = column.unwrap_or(table.headers.len());
            table
                .headers
                .extend((column == table.headers.len()).then_some(key));
            cells.resize(cells.len().max(column + 1), String::new());
            cells[column] = value;
        }
        table.rows.push(Row {
            place: (*path).into(),
            cells,
            note: Some(note),
        });
    }
    tables
}
