//! Turns Notion's "Markdown & CSV" export into a plain vault. Its names end in ids, and a database is
//! both a sheet and a folder with a page for each row.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet, VecDeque};
use std::rc::Rc;

use percent_encoding::percent_decode_str;
use serde_json::json;

use super::decisions::Decisions;
use super::input::TextFile;
use super::spreadsheet::{layout, lines};
use crate::columns::{among, bare};
use crate::paths::{ending, file_name, is_note, is_picture};

const ID_DIGITS: usize = 32;

/// The name of a page or a folder, less the id that Notion put after it.
pub fn without_id(name: &str) -> &str {
    let is_id = |id: &str| id.len() == ID_DIGITS && id.bytes().all(|it| it.is_ascii_hexdigit());
    let split = name.trim_end_matches("_all").rsplit_once(' ');
    split.filter(|it| is_id(it.1)).map_or(name, |it| it.0)
}

/// A path with no ids in it.
pub fn path_without_ids(path: &str) -> String {
    path.split('/')
        .map(without_id)
        .collect::<Vec<_>>()
        .join("/")
}

fn stem(path: &str) -> &str {
    path.rsplit_once('.').map_or(path, |it| it.0)
}

pub fn has_id(path: &str) -> bool {
    without_id(stem(path)) != stem(path)
}

/// A property's value with its relations as links. Notion has written them as `Name (path.md)`, as
/// `Name (https://www.notion.so/…)` and as a path alone.
fn with_links(value: &str) -> String {
    let (mut links, mut words) = (Vec::new(), Vec::new());
    for word in value.split(' ') {
        let address = word.trim_end_matches(',');
        let address = (address
            .strip_prefix('(')
            .and_then(|it| it.strip_suffix(')')))
        .unwrap_or(address);
        let path = percent_decode_str(address).decode_utf8_lossy();
        if address.contains("notion.so/") && !words.is_empty() {
            links.push(format!("[[{}]]", std::mem::take(&mut words).join(" ")));
        } else if is_note(address) && has_id(&path) {
            words.clear();
            links.push(format!("[[{path}]]"));
        } else if is_picture(address) && !address.contains("://") && words.is_empty() {
            links.push(format!("![[{path}]]"));
        } else {
            words.push(word);
        }
    }
    match words.is_empty() {
        true => links.join(", "),
        false => value.into(),
    }
}

/// A page opens with its title, an empty line, and a line for each property.
fn page_with_links(text: &str) -> String {
    let mut blocks: Vec<String> = text.splitn(3, "\n\n").map(Into::into).collect();
    if let Some(properties) = blocks.get_mut(1) {
        let linked = |line: &str| match line.split_once(": ") {
            Some((key, value)) => format!("{key}: {}", with_links(value)),
            None => line.into(),
        };
        *properties = properties
            .split('\n')
            .map(linked)
            .collect::<Vec<_>>()
            .join("\n");
    }
    blocks.join("\n\n")
}

/// Whether a database has commas, a header on top and its titles first. One that has been through a
/// spreadsheet may not, and is read as any other sheet.
fn is_as_exported(text: &str, decisions: &Decisions) -> bool {
    let header = lines(text, b',').next().unwrap_or_default().1;
    let name = header.iter().position(|it| among("name, nome", &bare(it)));
    layout(text, decisions) == (b',', 0) && name.unwrap_or(0) == 0
}

/// `texts`, with each database's rows as the front matter of their pages.
pub fn as_vault<'t>(texts: &'t [TextFile], decisions: &Decisions) -> Cow<'t, [TextFile]> {
    if !texts.iter().any(|it| has_id(&it.path)) {
        return texts.into();
    }
    let is_database = |it: &&TextFile| {
        has_id(&it.path) && ending(&it.path) == "csv" && is_as_exported(&it.text, decisions)
    };
    let (databases, others): (Vec<_>, Vec<_>) = texts.iter().partition(is_database);
    let mut files: Vec<TextFile> = others.into_iter().cloned().collect();
    let mut pages = HashMap::<_, VecDeque<usize>>::new();
    for (number, page) in files.iter_mut().enumerate().filter(|it| has_id(&it.1.path)) {
        page.text = page_with_links(&page.text);
        let folder = page.path.rsplit_once('/').map_or("", |it| it.0);
        let title = page
            .text
            .lines()
            .next()
            .unwrap_or("")
            .trim_start_matches('#')
            .trim();
        let key = (path_without_ids(folder), title.to_owned());
        pages.entry(key).or_default().push_back(number);
    }
    // Beside the sheet of one view there may be one of every row.
    let whole: HashSet<&str> = (databases
        .iter()
        .filter_map(|it| stem(&it.path).strip_suffix("_all")))
    .collect();
    let mut databases = Vec::from_iter(
        databases
            .iter()
            .filter(|it| !whole.contains(stem(&it.path))),
    );
    let folders: HashSet<String> = pages.keys().map(|it| it.0.clone()).collect();
    let is_whole = |it: &TextFile| stem(&it.path).ends_with("_all");
    databases.sort_by_key(|it| {
        (
            !is_whole(it),
            !folders.contains(&path_without_ids(stem(&it.path))),
        )
    });
    // The columns of the first database that had a row with each title.
    let mut known = HashMap::<String, Rc<[String]>>::new();
    for database in databases {
        let folder = path_without_ids(stem(&database.path));
        let mut rows = lines(&database.text, b',').map(|it| it.1);
        let headers: Rc<[String]> = rows.next().unwrap_or_default().into();
        for (number, mut row) in rows.enumerate() {
            if row[0].is_empty() {
                // Notion gives such a row's page this title.
                row[0] = "Untitled".into();
            }
            // A page that shows another's database is exported with a copy of the rows that it shows.
            let first = known.entry(row[0].clone()).or_insert(headers.clone());
            let is_a_copy = !is_whole(database)
                && !Rc::ptr_eq(first, &headers)
                && headers.iter().all(|it| first.contains(it));
            if is_a_copy && !pages.contains_key(&(folder.clone(), row[0].clone())) {
                continue;
            }
            let found = pages.get_mut(&(folder.clone(), row[0].clone()));
            let page = found.and_then(VecDeque::pop_front).unwrap_or_else(|| {
                files.push(TextFile {
                    path: format!("{folder}/{} {number:0ID_DIGITS$x}.md", file_name(&row[0])),
                    text: format!("# {}\n", row[0]),
                });
                files.len() - 1
            });
            let (text, mut head) = (&mut files[page].text, String::new());
            for (header, cell) in headers.iter().zip(&row).skip(1) {
                let is_on_page = text.contains(&format!("\n{header}: "));
                if !cell.is_empty() && !is_on_page {
                    head += &format!("{}: {}\n", json!(header), json!(with_links(cell)));
                }
            }
            if !head.is_empty() {
                text.insert_str(0, &format!("---\n{head}---\n"));
            }
        }
    }
    files.into()
}
