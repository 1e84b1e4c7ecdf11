//! Sheets as spreadsheets save them: any separator, a title above the header, empty rows.

use std::cmp::Reverse;

use world::Refusal;
use world::model::{Collection, Language};

use super::decisions::Decisions;
use super::evidence::folder_meaning;
use super::{Row, Table};
use crate::WORDS;
use crate::columns::{COLUMNS, List, among, bare, unescape_formula};
use crate::kinds::{KINDS, Sort, words};
use crate::normalise::tidy;
use crate::paths::is_workbook;

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// The header must be among this many first rows that are not empty.
pub const MAX_ROWS_TO_HEADER: usize = 12;
const LIST_HEADERS: &str = "lista, list, kind, type, tipo, categoria, category";

/// A row that is not empty, with the line on which it starts.
pub type Line = (u64, Vec<String>);

pub fn lines(text: &str, separator: u8) -> impl Iterator<Item = Line> {
    let mut reader = csv::ReaderBuilder::new();
    reader
        .delimiter(separator)
        .has_headers(false)
        .flexible(true);
    let records = reader.from_reader(text.as_bytes()).into_records().flatten();
    records.filter_map(|record| {
        let cells: Vec<String> = record
            .iter()
            .map(|cell| unescape_formula(cell.trim()).trim().into())
            .collect();
        // The reader counts the empty lines before a row as part of it.
        let start = record.position()?;
        let skipped = text.as_bytes()[start.byte() as usize..]
            .iter()
            .take_while(|&&it| it == b'\n');
        let line = start.line() + skipped.count() as u64;
        cells
            .iter()
            .any(|cell| !cell.is_empty())
            .then_some((line, cells))
    })
}

/// The place of the header among a sheet's first rows, and how well it fits, the best being least.
fn header(first: &[Line], decisions: &Decisions) -> Option<(impl Ord + use<>, usize)> {
    let score = |(_, cells): &Line| {
        let filled = cells.iter().filter(|cell| !cell.is_empty());
        let known = |list: &List| {
            let is_known =
                |it: &&String| list.column(it).is_some() || decisions.is_chosen_header(it);
            filled.clone().take(60).filter(is_known).count()
        };
        (
            COLUMNS.list.iter().map(known).max().unwrap_or(0),
            filled.count(),
        )
    };
    let scores: Vec<(usize, usize)> = first.iter().map(score).collect();
    let rank = |above: usize| {
        let (known, filled) = scores[above];
        // A title is narrower than the header. A row as wide is the header, with words we do not know.
        let is_title = |it: &(usize, usize)| it.1 < filled || known > it.0 + 1;
        let width = first[above].1.len();
        let alike = first[above..]
            .iter()
            .filter(|it| width > 1 && it.1.len() == width);
        let fit = (known, filled.min(2), alike.count());
        (scores[..above].iter().all(is_title))
            .then_some(((Reverse(fit), above, Reverse(filled)), above))
    };
    (0..first.len()).filter_map(rank).min()
}

/// The sorts that the words of a sheet's name or title suggest.
fn hinted(text: &str) -> Vec<Sort> {
    let words = words(text);
    let lists = words.iter().filter_map(|word| COLUMNS.called(word));
    let lists: Vec<Sort> = lists.map(|list| Sort::of(list.key, "")).collect();
    let stem = text
        .rsplit_once('.')
        .map_or(text, |it| it.0)
        .trim_end_matches(" (hidden)")
        .trim_end_matches(|it: char| it.is_ascii_digit() || it == ' ');
    match folder_meaning(stem).map(|it| it.kind) {
        Some(kind) if kind == KINDS.keyed("hero") => vec![Sort::of_kind(kind)],
        _ if !lists.is_empty() => lists,
        Some(kind) if kind == KINDS.keyed("other") => vec![Sort::of(Collection::Articles, stem)],
        kind => Vec::from_iter(kind.map(Sort::of_kind)),
    }
}

/// The separator that gives the best header, and how many rows are above that header.
pub fn layout(text: &str, decisions: &Decisions) -> (u8, usize) {
    let headers = SEPARATORS.into_iter().filter_map(|separator| {
        let first: Vec<Line> = lines(text, separator).take(MAX_ROWS_TO_HEADER).collect();
        Some((header(&first, decisions)?, separator))
    });
    let best = headers.min_by(|a, b| a.0.cmp(&b.0));
    best.map_or((b',', 0), |((_, above), separator)| (separator, above))
}

pub fn read(
    path: &str,
    text: &str,
    decisions: &Decisions,
    language: Language,
) -> Result<Vec<Table>, Refusal> {
    let (separator, _) = layout(text, decisions);
    let rows: Vec<Line> = lines(text, separator).collect();
    // An open quotation mark swallows every row after it, and would swallow one more.
    let longer = format!("{text}\nend\n");
    if let Some(last) = rows
        .last()
        .filter(|_| lines(&longer, separator).count() == rows.len())
    {
        let place = WORDS.phrase(language, "line", &[path, &last.0.to_string()]);
        return Err(WORDS.refusal("open_quote", &[&place]));
    }
    tables(path, rows, decisions, language)
}

/// One table, or one for each list where a column says which list each row is from.
pub fn tables(
    path: &str,
    mut rows: Vec<Line>,
    decisions: &Decisions,
    language: Language,
) -> Result<Vec<Table>, Refusal> {
    let place = |line: u64| WORDS.phrase(language, "line", &[path, &line.to_string()]);
    let no_rows = || WORDS.refusal("no_rows", &[path]);
    let first = &rows[..rows.len().min(MAX_ROWS_TO_HEADER)];
    let (_, above) = header(first, decisions).ok_or_else(no_rows)?;
    let text_of = |row: Line| row.1.join(" ").trim().to_owned();
    let mut passed_over: Vec<String> = rows.drain(..above).map(text_of).collect();
    let preamble = passed_over.join(" ");
    let mut headers = rows.remove(0).1;
    rows.retain(|row| row.1 != headers);
    // A row of totals, or the fence of a table that was pasted from a chat, is no record.
    let last = rows.pop_if(|row| {
        let label = row.1.iter().find(|it| it.contains(char::is_alphabetic));
        row.1[0] == "```" || label.is_some_and(|it| among("total, totais, totals", &bare(it)))
    });
    passed_over.extend(last.map(text_of));
    passed_over.extend(take_group_headings(&mut rows).map(text_of));
    passed_over.retain(|it| !it.starts_with("```") && !it.starts_with("sep="));
    let overflows = |row: &&Line| row.1.iter().skip(headers.len()).any(|it| !it.is_empty());
    if let Some(row) = rows.iter().find(overflows) {
        return Err(WORDS.refusal("extra_cells", &[&place(row.0)]));
    }
    if rows.is_empty() {
        return Err(no_rows());
    }
    for (number, header) in (1..).zip(&mut headers).filter(|it| it.1.is_empty()) {
        *header = format!("#{number}");
    }

    let list_in = |column: usize, row: &Line| COLUMNS.called(row.1.get(column)?);
    let sorts = |&column: &usize| {
        // "Type" may as well hold "tavern" or "village", which are kinds within one list.
        let keys = || {
            rows.iter()
                .map(|row| list_in(column, row).map(|list| list.key))
        };
        let is_plain = among("lista, list", &bare(&headers[column]));
        among(LIST_HEADERS, &bare(&headers[column]))
            && keys().all(|key| key.is_some())
            && (is_plain || keys().any(|key| Some(key) != keys().next()))
    };
    let sorter = (0..headers.len()).find(sorts);
    let mut parts = path.rsplit('/');
    let (name, above) = (parts.next().unwrap_or(path), parts.next());
    let workbook = above.filter(|it| is_workbook(it)).unwrap_or("");
    let mut tables: Vec<Table> = Vec::new();
    for mut row in rows {
        let list = sorter.and_then(|column| list_in(column, &row));
        let source = list.map_or(path.into(), |list| format!("{path} · {}", list.key.key()));
        if tables.iter().all(|table| table.source != source) {
            let listed = Vec::from_iter(list.map(|list| Sort::of(list.key, "")));
            let mut hints = [listed, hinted(name), hinted(&preamble), hinted(workbook)].into_iter();
            tables.push(Table {
                source: source.clone(),
                title: path.into(),
                hints: hints.find(|it| !it.is_empty()).unwrap_or_default(),
                headers: headers.clone(),
                passed_over: std::mem::take(&mut passed_over),
                ..Table::default()
            });
        }
        sorter.into_iter().for_each(|column| row.1[column].clear());
        if let Some(table) = tables.iter_mut().find(|table| table.source == source) {
            table.rows.push(Row {
                place: place(row.0),
                cells: row.1,
                note: None,
            });
        }
    }
    if sorter.is_some() {
        tables.iter_mut().for_each(forget_empty_columns);
    }
    Ok(tables)
}

/// Takes out the rows such as "THE NORTH" that head a group of others: alone in their row and in
/// capitals, where the rest of their column is not.
fn take_group_headings(rows: &mut Vec<Line>) -> impl Iterator<Item = Line> {
    let filled = |row: &Line| row.1.iter().filter(|it| !it.is_empty()).count();
    let is_loud = |cell: &String| {
        cell.matches(char::is_uppercase).count() > 3 && !cell.contains(char::is_lowercase)
    };
    let mut is_quiet = Vec::new();
    for row in rows.iter().filter(|it| filled(it) > 2) {
        is_quiet.resize(is_quiet.len().max(row.1.len()), true);
        for (column, cell) in row.1.iter().enumerate() {
            is_quiet[column] &= !is_loud(cell);
        }
    }
    rows.extract_if(.., move |row| {
        filled(row) == 1 && row.1.iter().zip(&is_quiet).any(|it| *it.1 && is_loud(it.0))
    })
}

/// In a sheet of several lists, clears the headers of a table's empty columns, which belong to the
/// other lists. A column that our export writes for this list stays, since it may have been emptied
/// on purpose.
fn forget_empty_columns(table: &mut Table) {
    for (column, header) in table.headers.iter_mut().enumerate() {
        let name = tidy(header);
        let is_own = |sort: &Sort| sort.list.columns.iter().any(|it| it.name.contains(&name));
        let is_empty = |row: &Row| row.cells.get(column).is_none_or(String::is_empty);
        if table.rows.iter().all(is_empty) && !table.hints.iter().any(is_own) {
            header.clear();
        }
    }
}
