//! The world as CSV, in the form that the importer reads back.

use world::model::Language;
use world::{Lore, View};

use super::cells::CellWriter;
use crate::columns::{COLUMNS, Column, Kind, List, escape_formula};
use crate::memory::Memory;
use crate::paths::file_name;
use crate::{File, WORDS};

/// A file for each list that has any records.
pub fn sheets(view: &View, lore: &Lore) -> Vec<File> {
    let (writer, language) = (CellWriter::new(view, lore), view.world().language());
    let sheet = |list: &'static List| {
        let headers = columns(&writer, list).map(|it| it.name[language as usize].clone());
        let headers = headers.chain(["Id".into()]).collect();
        File {
            path: format!("{}.csv", file_name(lore.word(language, list.key.key()))),
            bytes: written(
                [headers].into_iter().chain(rows_of(view, &writer, list)),
                language,
            ),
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
    let (writer, language) = (CellWriter::new(view, lore), view.world().language());
    let mut headers = vec![WORDS.word(language, "list").to_owned()];
    let mut rows = Vec::new();
    for list in COLUMNS
        .list
        .iter()
        .filter(|list| view.world().count(list.key) > 0)
    {
        let names = columns(&writer, list).map(|it| it.name[language as usize].as_str());
        let place = |name: &str| {
            let known = headers.iter().position(|header| header == name);
            known.unwrap_or_else(|| {
                headers.push(name.into());
                headers.len() - 1
            })
        };
        let places: Vec<usize> = names.chain(["Id"]).map(place).collect();
        for cells in rows_of(view, &writer, list) {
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

/// Writes CSV that Excel opens with a double click in that language: with a BOM, and in Brazil with
/// semicolons.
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
        let cells = row.iter().map(|cell| escape_formula(cell));
        sheet
            .write_record(cells)
            .expect("the rows are of one length");
    }
    sheet.into_inner().expect("memory takes every write")
}

fn columns(writer: &CellWriter, list: &'static List) -> impl Iterator<Item = &'static Column> {
    writer.columns(list).filter(|it| it.is != Kind::Picture)
}

/// The rows of one list. The last cell of each is its Id.
fn rows_of(
    view: &View,
    writer: &CellWriter,
    list: &'static List,
) -> impl Iterator<Item = Vec<String>> {
    (0..view.world().count(list.key)).map(move |row| {
        let (mut values, mut cells) = (writer.values(list, row), Vec::new());
        values.retain(|(column, _)| column.is != Kind::Picture);
        let mut memory = Memory::default();
        for (column, value) in &values {
            let cell = writer.cell(column, value);
            memory.add_cell(column, &cell);
            cells.push(cell);
        }
        cells.push(writer.token((list.key, row), &values, memory).to_string());
        cells
    })
}
