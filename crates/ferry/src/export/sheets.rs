//! The world as CSV, in the form that the importer reads back.

use std::collections::HashMap;

use serde_json::Value;
use world::model::{Collection, Language, fold};
use world::{Audience, Lore, View};

use super::obsidian::file_name;
use crate::columns::{COLUMNS, Column, Kind, List, disarmed, stamp};
use crate::{File, WORDS};

/// A file for each list that has any records.
pub fn sheets(view: &View, lore: &Lore) -> Vec<File> {
    let (writer, language) = (Writer::new(view, lore), view.world().language());
    let sheet = |list: &List| {
        let headers = writer
            .columns(list)
            .map(|it| it.name[language as usize].clone());
        let headers = headers.chain(["Id".into()]).collect();
        File {
            path: format!("{}.csv", file_name(lore.word(language, list.key.key()))),
            bytes: written([headers].into_iter().chain(writer.rows(list)), language),
        }
    };
    let lists = COLUMNS.list.iter();
    lists
        .filter(|list| view.world().count(list.key) > 0)
        .map(sheet)
        .collect()
}

/// Every list in one sheet, whose first column says which each row is from.
pub fn one_sheet(view: &View, lore: &Lore) -> Vec<u8> {
    let (writer, language) = (Writer::new(view, lore), view.world().language());
    let mut headers = vec![WORDS.word(language, "list").to_owned()];
    let mut rows = Vec::new();
    for list in COLUMNS
        .list
        .iter()
        .filter(|list| view.world().count(list.key) > 0)
    {
        let names = writer
            .columns(list)
            .map(|it| it.name[language as usize].as_str());
        let place = |name: &str| {
            let known = headers.iter().position(|header| header == name);
            known.unwrap_or_else(|| {
                headers.push(name.into());
                headers.len() - 1
            })
        };
        let places: Vec<usize> = names.chain(["Id"]).map(place).collect();
        for cells in writer.rows(list) {
            let mut row = vec![String::new(); headers.len()];
            row[0] = lore.word(language, list.key.key()).into();
            places
                .iter()
                .zip(cells)
                .for_each(|(&at, cell)| row[at] = cell);
            rows.push(row);
        }
    }
    rows.iter_mut()
        .for_each(|row| row.resize(headers.len(), String::new()));
    written([headers].into_iter().chain(rows), language)
}

/// As Excel opens it with a double click in that language: with a BOM, and in Brazil with semicolons.
fn written(rows: impl Iterator<Item = Vec<String>>, language: Language) -> Vec<u8> {
    let mut sheet = csv::WriterBuilder::new()
        .delimiter(if language == Language::Portuguese {
            b';'
        } else {
            b','
        })
        .quote_style(csv::QuoteStyle::Always)
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from("\u{FEFF}"));
    for row in rows {
        let cells = row.iter().map(|cell| disarmed(cell));
        sheet
            .write_record(cells)
            .expect("the rows are of one length");
    }
    sheet.into_inner().expect("memory takes every write")
}

struct Writer<'a> {
    view: &'a View,
    lore: &'a Lore,
    /// How many records of a list have each name.
    namesakes: HashMap<(Collection, String), u32>,
}

impl<'a> Writer<'a> {
    fn new(view: &'a View, lore: &'a Lore) -> Self {
        let (world, mut namesakes) = (view.world(), HashMap::new());
        for &list in Collection::ALL.iter().filter(|list| list.has_names()) {
            for row in 0..world.count(list) {
                *namesakes
                    .entry((list, fold(world.record(list, row).label())))
                    .or_default() += 1;
            }
        }
        Self {
            view,
            lore,
            namesakes,
        }
    }

    fn is_for_players(&self) -> bool {
        self.view.audience() == Audience::Players
    }

    fn columns<'l>(&self, list: &'l List) -> impl Iterator<Item = &'l Column> + use<'l> {
        let for_players = self.is_for_players();
        let all = list.columns.iter();
        all.filter(move |it| it.is != Kind::Picture && !(it.secret && for_players))
    }

    /// An id may hold a name that players do not know, so they get a number.
    fn reference(&self, list: Collection, row: usize) -> String {
        match self.is_for_players() {
            true => world::almanac::anchor(list, row),
            false => self.view.world().record(list, row).id().into(),
        }
    }

    fn rows(&self, list: &List) -> impl Iterator<Item = Vec<String>> {
        let world = self.view.world();
        let stamp = if self.is_for_players() {
            String::new()
        } else {
            stamp(world)
        };
        (0..world.count(list.key)).map(move |row| {
            let record = world.record(list.key, row);
            let fields: Value = serde_json::from_str(&record.to_json()).unwrap_or_default();
            let cell = |column: &Column| {
                let is_known = !(self.is_for_players() && record.marks().hides(column.field()));
                let value = fields.pointer(&column.pointer()).filter(|_| is_known);
                value
                    .map(|value| self.cell(column, value))
                    .unwrap_or_default()
            };
            let id = self.reference(list.key, row) + &stamp;
            self.columns(list).map(cell).chain([id]).collect()
        })
    }

    fn cell(&self, column: &Column, value: &Value) -> String {
        let (world, language) = (self.view.world(), self.view.world().language());
        match (value, column.to.filter(|_| !column.links_by_name())) {
            (Value::String(id), Some(list)) => {
                world.row_of(list, id).map_or(String::new(), |row| {
                    let name = world.record(list, row).label();
                    match self.namesakes[&(list, fold(name))] > 1 || name.trim().is_empty() {
                        true => format!("{name} ({})", self.reference(list, row)),
                        false => name.into(),
                    }
                })
            }
            (Value::String(word), _) if column.is == Kind::Word => {
                self.lore.word(language, word).into()
            }
            (Value::String(text), _) => text.clone(),
            (Value::Bool(true), _) => WORDS.word(language, "yes").into(),
            (Value::Bool(false) | Value::Null, _) => String::new(),
            (Value::Array(keys), _) if column.is == Kind::Keys => keys
                .iter()
                .filter_map(Value::as_str)
                .collect::<Vec<_>>()
                .join(" "),
            (other, _) => other.to_string(),
        }
    }
}
