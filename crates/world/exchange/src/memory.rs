//! The fingerprints in an exported row or note: one of each cell as it was written, and one of each
//! value as the world then had it. With them an import can tell an edit in the file from play in
//! the world.

use std::collections::BTreeSet;
use std::fmt;

use rng::Digest;
use serde_json::Value;
use world::World;
use world::model::{Collection, Picture, fold};

use crate::cells::{answer, keys, names, number};
use crate::columns::{Column, Kind, PORTRAIT, bare};
use crate::normalise::tidy;
use crate::note::links::{name_in, plain};

/// The first digit of a token's memory. A memory of another version is not read.
const VERSION: char = '1';
/// Hexadecimal digits in a fingerprint. An edit is missed about once in ten million.
const DIGITS: usize = 7;
const STAMP_DIGITS: usize = 6;
/// What Windows-1252 has beyond Latin-1.
const WINDOWS_EXTRAS: &str = "€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fingerprint(pub u32);

fn is_in_windows_1252(letter: char) -> bool {
    letter <= '\u{FF}' || WINDOWS_EXTRAS.contains(letter)
}

impl Fingerprint {
    pub fn of(what: &str, bytes: impl AsRef<[u8]>) -> Self {
        let mut digest = Digest::default();
        digest.bytes(what.as_bytes()).bytes(&[0]);
        let hex = digest.bytes(bytes.as_ref()).hex();
        Self(u32::from_str_radix(&hex[..DIGITS], 16).unwrap_or_default())
    }

    /// The fingerprint of a cell. For most columns it equals that of the value which the cell
    /// stands for.
    pub fn of_cell(column: &Column, cell: &str) -> Self {
        let cell = &tidy(cell);
        let read = match column.is {
            _ if cell.is_empty() => None,
            _ if column.to.is_some() => Some(fold(name_in(cell))),
            Kind::Reference | Kind::References => {
                let names = names(column, cell).into_iter().map(|it| fold(name_in(it)));
                Some(names.collect::<Vec<_>>().join("\n"))
            }
            Kind::Word => Some(fold(cell)),
            Kind::Number => number(column, cell).map(|number| number.to_string()),
            Kind::Flag if answer(cell) == Some(false) => Some(String::new()),
            Kind::Flag | Kind::Answer => answer(cell).map(|answer| answer.to_string()),
            Kind::Keys => Some(keys(cell).collect::<Vec<_>>().join(" ")),
            _ => None,
        };
        Self::of(&column.key, read.as_ref().unwrap_or(cell))
    }

    pub fn of_value(column: &Column, value: &Value) -> Self {
        let text = match value {
            Value::Null => String::new(),
            Value::String(text) => tidy(text),
            Value::Array(keys) if column.is == Kind::Keys => {
                let keys: Vec<&str> = keys.iter().filter_map(Value::as_str).collect();
                keys.join(" ")
            }
            other => other.to_string(),
        };
        Self::of(&column.key, text)
    }

    /// The same as [`Self::of_value`] gives for a portrait that was made from this file.
    pub fn of_picture(bytes: &[u8]) -> Self {
        match Picture::from_file(bytes) {
            Ok(picture) => Self::of(PORTRAIT, picture.address()),
            Err(_) => Self::of(PORTRAIT, bytes),
        }
    }

    /// The fingerprint of a cell without the letters that Windows-1252 lacks, which saving in it
    /// turns into question marks.
    fn of_narrowed(column: &Column, cell: &str) -> Self {
        let kept = |letter: &char| *letter != '?' && is_in_windows_1252(*letter);
        let narrowed: String = cell.chars().filter(kept).collect();
        Self::of(&format!("{}?", column.key), tidy(&narrowed))
    }

    /// The fingerprint of text that fills no field. Only its words count, since editors reflow
    /// lists and tables.
    pub fn of_remark(text: &str) -> Self {
        Self::of("remark", bare(&plain(text)))
    }

    /// An exported event has this fingerprint if players knew of it. That depends on links which no
    /// export carries.
    pub fn of_known_event() -> Self {
        Self::of("known", "")
    }

    pub fn of_file_name(name: &str) -> Self {
        Self::of("file", fold(name))
    }
}

#[derive(Clone, Default)]
pub struct Memory(BTreeSet<Fingerprint>);

impl Memory {
    /// A damaged text gives fewer fingerprints, so more is taken to have changed on both sides.
    pub fn parse(hex: &str) -> Self {
        let prints = hex.as_bytes().chunks_exact(DIGITS);
        let prints = prints.filter_map(|it| u32::from_str_radix(str::from_utf8(it).ok()?, 16).ok());
        Self(prints.map(Fingerprint).collect())
    }

    pub fn has(&self, print: Fingerprint) -> bool {
        self.0.contains(&print)
    }

    pub fn add(&mut self, print: Fingerprint) {
        self.0.insert(print);
    }

    /// Adds all that `other` has and `except` lacks.
    pub fn add_all(&mut self, other: &Self, except: &Self) {
        self.0.extend(other.0.difference(&except.0));
    }

    pub fn has_cell(&self, column: &Column, cell: &str) -> bool {
        self.has(Fingerprint::of_cell(column, cell))
            || cell.contains('?') && self.has(Fingerprint::of_narrowed(column, cell))
    }

    pub fn has_value(&self, column: &Column, value: &Value) -> bool {
        self.has(Fingerprint::of_value(column, value))
    }

    pub fn add_cell(&mut self, column: &Column, cell: &str) {
        self.add(Fingerprint::of_cell(column, cell));
        if !cell.is_ascii() && !cell.chars().all(is_in_windows_1252) {
            self.add(Fingerprint::of_narrowed(column, cell));
        }
    }
}

impl fmt::Display for Memory {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (self.0.iter()).try_for_each(|print| write!(f, "{:0DIGITS$x}", print.0))
    }
}

/// The Id cell of an exported row, or the `worldforge` property of a note: `id@stamp~memory`.
#[derive(Clone, Default)]
pub struct Token {
    /// The record's id. In a players' export it is the record's position in its list, since an id
    /// may hold a secret name.
    pub id: String,
    /// Identifies the world that was exported. Players get none, since it is made from the seed.
    pub stamp: Option<String>,
    /// The row's fingerprints. The first release wrote none.
    pub memory: Option<Memory>,
}

/// Tells this world's exports from another's, whose rows must never overwrite a record by its id.
pub fn stamp(world: &World) -> String {
    let mut digest = Digest::default();
    digest.count(world.seed().unwrap_or(0));
    digest.bytes(world.metadata.forged_at.as_bytes());
    digest.hex()[..STAMP_DIGITS].into()
}

impl Token {
    /// `None` if the cell is not from one of our exports of `list`.
    pub fn parse(cell: &str, list: Collection) -> Option<Self> {
        let is_hex = |text: &str| text.bytes().all(|it| it.is_ascii_hexdigit());
        let (head, memory) = (cell.rsplit_once('~'))
            .filter(|(_, memory)| is_hex(memory))
            .unwrap_or((cell, ""));
        let stamped = head
            .rsplit_once('@')
            .filter(|(_, stamp)| stamp.len() == STAMP_DIGITS && is_hex(stamp));
        let place = (head.strip_prefix(list.key())).and_then(|rest| rest.strip_prefix('-'));
        if stamped.is_none() && place.is_none_or(|place| place.parse::<u32>().is_err()) {
            return None;
        }
        Some(Self {
            id: stamped.map_or(head, |it| it.0).into(),
            stamp: stamped.map(|it| it.1.into()),
            memory: memory.strip_prefix(VERSION).map(Memory::parse),
        })
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.id)?;
        if let Some(stamp) = &self.stamp {
            write!(f, "@{stamp}")?;
        }
        (self.memory.iter()).try_for_each(|memory| write!(f, "~{VERSION}{memory}"))
    }
}
