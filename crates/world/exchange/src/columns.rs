//! The columns of each list, from `content/ferry/columns.toml`, and the escaping that keeps a cell
//! from running as a formula.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::Value;
use world::model::{Collection, fold};

pub const MASTER_NOTES: &str = "mestre.anotacoes";
pub const HIDDEN: &str = "mestre.oculto";
pub const REVEALED: &str = "mestre.revelado";
const REVEALED_FIELDS: &str = "mestre.campos_revelados";
pub const PLAYERS_TEXT: &str = "mestre.para_jogadores";
pub const OWN_FIELDS: &str = "campos";
pub const PARENT: &str = "dentro_de";
pub const PORTRAIT: &str = "mestre.retrato";

pub static COLUMNS: LazyLock<Columns> = LazyLock::new(|| {
    let mut all: Columns = toml::from_str(include_str!("../../../../content/ferry/columns.toml"))
        .unwrap_or_else(|error| panic!("the built-in columns: {error}"));
    for place in 0..all.list.len() {
        if let Some(like) = all.list[place].like.and_then(|key| all.of(key)) {
            let columns = like.columns.iter().filter(|it| it.key != "cidade_id");
            all.list[place].columns = columns.cloned().collect();
        }
    }
    for (place, list) in all.list.iter_mut().enumerate() {
        list.columns.extend(all.every.clone());
        list.index_headers();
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
    like: Option<Collection>,
    /// The list's columns. The first holds a record's name or title.
    #[serde(default)]
    pub columns: Vec<Column>,
    /// For each bare header, the place of its column and whether it is one of that column's own names.
    #[serde(skip)]
    headers: BTreeMap<String, (usize, bool)>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Column {
    /// The field's path in a record, with dots between its parts.
    pub key: String,
    pub name: [String; 2],
    #[serde(default)]
    also: String,
    #[serde(default)]
    pub is: Kind,
    /// The list that its cells name a record of.
    pub to: Option<Collection>,
    /// The lists that a reference may lead to.
    #[serde(default)]
    pub among: Vec<Collection>,
    #[serde(default)]
    pub secret: bool,
    /// Whether turns, fights or shops change the field.
    #[serde(default)]
    pub played: bool,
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
    /// Yes, no, or left open.
    Answer,
    Keys,
    Assets,
    /// The name of one record, or of several, from any of some lists.
    Reference,
    References,
    /// An article's own fields, one to a line.
    Fields,
    /// The name of a file beside the notes. A sheet is exported without it.
    Picture,
}

/// Letters and digits only, in lower case and without accents.
pub fn bare(text: &str) -> String {
    if text.is_ascii() {
        let mut bytes = text.to_ascii_lowercase().into_bytes();
        bytes.retain(u8::is_ascii_alphanumeric);
        return String::from_utf8(bytes).unwrap_or_default();
    }
    let mut folded = fold(text);
    folded.retain(char::is_alphanumeric);
    folded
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
    fn index_headers(&mut self) {
        for is_own in [true, false] {
            for (place, column) in self.columns.iter().enumerate() {
                let names: Vec<&str> = match is_own {
                    true => vec![&column.name[0], &column.name[1], &column.key],
                    false => column.also.split_terminator(',').collect(),
                };
                for name in names {
                    self.headers.entry(bare(name)).or_insert((place, is_own));
                }
            }
        }
    }

    /// The column that a header names. The flag is true if the header is one of the column's own
    /// names, and false for a synonym.
    pub fn column(&self, header: &str) -> Option<(&Column, bool)> {
        let &(place, is_own) = self.headers.get(&bare(header))?;
        Some((&self.columns[place], is_own))
    }

    /// The column that says which city a record is in, or which kingdom a city is, if it must have one.
    pub fn home(&self) -> Option<&Column> {
        let keys = ["cidade_id", "cidade_origem_id", "reino_id"];
        let mut homes = keys.into_iter().filter_map(|key| self.keyed(key));
        homes.next().filter(|_| self.key != Collection::Events)
    }

    pub fn keyed(&self, key: &str) -> Option<&Column> {
        self.columns.iter().find(|column| column.key == key)
    }
}

impl Column {
    pub fn value_in<'r>(&self, record: &'r Value) -> &'r Value {
        let step = |value: &'r Value, step: &str| match step.parse::<usize>() {
            Ok(index) => &value[index],
            Err(_) => &value[step],
        };
        self.key.split('.').fold(record, step)
    }

    /// Whether it says what players have learnt.
    pub fn is_reveal(&self) -> bool {
        [REVEALED, REVEALED_FIELDS].contains(&self.key.as_str())
    }

    /// Whether it is a field of the record itself, and holds only words.
    pub fn is_plain_text(&self) -> bool {
        self.is == Kind::Text && self.to.is_none() && !self.key.contains('.')
    }

    /// Whether its cells name records.
    pub fn is_link(&self) -> bool {
        self.to.is_some() || !self.among.is_empty()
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

fn could_run(text: &str) -> bool {
    let rest = text.trim_start_matches(|it: char| it == '\'' || it.is_whitespace());
    text.starts_with(['\t', '\r']) || rest.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula.
pub fn escape_formula(text: &str) -> String {
    format!("{}{text}", if could_run(text) { "'" } else { "" })
}

/// Undoes [`escape_formula`].
pub fn unescape_formula(cell: &str) -> &str {
    cell.strip_prefix('\'')
        .filter(|rest| could_run(rest))
        .unwrap_or(cell)
}
