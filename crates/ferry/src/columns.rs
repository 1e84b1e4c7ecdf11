//! The columns of each list, from `content/ferry/columns.toml`, and cells that never run as formulas.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;
use world::World;
use world::model::{Collection, fold};

pub static COLUMNS: LazyLock<Columns> = LazyLock::new(|| {
    let mut all: Columns = toml::from_str(include_str!("../../../content/ferry/columns.toml"))
        .unwrap_or_else(|error| panic!("the ferry's columns: {error}"));
    for (place, list) in all.list.iter_mut().enumerate() {
        list.columns.extend(all.every.clone());
        let words = list.called.split(',').chain([list.key.key()]);
        all.places.extend(words.map(|word| (bare(word), place)));
    }
    all
});

#[derive(Deserialize)]
pub struct Columns {
    every: Vec<Column>,
    pub list: Vec<List>,
    pub words: BTreeMap<String, String>,
    /// For each bare word for a list, its place in `list`.
    #[serde(skip)]
    places: BTreeMap<String, usize>,
}

#[derive(Deserialize)]
pub struct List {
    pub key: Collection,
    called: String,
    /// The first is its title.
    pub columns: Vec<Column>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Column {
    /// Its path in a record, with dots.
    pub key: String,
    pub name: [String; 2],
    #[serde(default)]
    also: String,
    #[serde(default)]
    pub is: Kind,
    /// The list that its cells name a record of.
    pub to: Option<Collection>,
    #[serde(default)]
    pub secret: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    #[default]
    Text,
    Number,
    /// One of the file's fixed words.
    Word,
    Flag,
    Keys,
    Assets,
    /// The name of a file beside the notes. It is never exported.
    Picture,
}

/// Letters and digits only, in lower case and without accents.
pub fn bare(text: &str) -> String {
    fold(text)
        .chars()
        .filter(|it| it.is_alphanumeric())
        .collect()
}

/// Whether `word`, already bare, is among some that are separated by commas.
pub fn among(words: &str, word: &str) -> bool {
    !word.is_empty() && words.split(',').any(|known| bare(known) == word)
}

impl Columns {
    pub fn of(&self, key: Collection) -> Option<&List> {
        self.list.iter().find(|list| list.key == key)
    }

    /// The list that a folder, a tag or a cell names.
    pub fn called(&self, word: &str) -> Option<&List> {
        Some(&self.list[*self.places.get(&bare(word))?])
    }
}

impl List {
    /// The column that a header names, and whether by one of its own names and not by another.
    pub fn column(&self, header: &str) -> Option<(&Column, bool)> {
        let header = bare(header);
        let is_own = |it: &&Column| {
            it.name
                .iter()
                .chain([&it.key])
                .any(|name| bare(name) == header)
        };
        let own = self.columns.iter().find(is_own).map(|it| (it, true));
        own.or_else(|| {
            Some((
                self.columns.iter().find(|it| among(&it.also, &header))?,
                false,
            ))
        })
    }
}

impl Column {
    pub fn pointer(&self) -> String {
        format!("/{}", self.key.replace('.', "/"))
    }

    /// The field of the record that holds it.
    pub fn field(&self) -> &str {
        self.key.split('.').next().unwrap_or("")
    }

    /// A quest gives its monster by name, where every other link is an id.
    pub fn links_by_name(&self) -> bool {
        self.key == "ameaca"
    }
}

/// Ends each id in an export, so that a row from another world never overwrites a record here.
pub fn stamp(world: &World) -> String {
    let mut digest = dice::Digest::default();
    digest.count(world.seed().unwrap_or(0));
    digest.bytes(world.metadata.forged_at.as_bytes());
    format!("@{:.6}", digest.hex())
}

fn could_run(text: &str) -> bool {
    let rest = text.trim_start_matches(|it: char| it == '\'' || it.is_whitespace());
    text.starts_with(['\t', '\r']) || rest.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// A spreadsheet takes what follows an apostrophe as text.
pub fn disarmed(text: &str) -> String {
    format!("{}{text}", if could_run(text) { "'" } else { "" })
}

/// Undoes [`disarmed`].
pub fn restored(cell: &str) -> &str {
    cell.strip_prefix('\'')
        .filter(|rest| could_run(rest))
        .unwrap_or(cell)
}
