//! CSV as spreadsheets save it: any separator, a title above the header, empty rows.

use world::Refusal;
use world::model::Language;

use super::{Row, Table, hinted};
use crate::WORDS;
use crate::columns::{COLUMNS, List, among, bare, unescape_formula};
use crate::normalise::tidy;

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// The header must be among this many first rows that are not empty.
const MAX_ROWS_TO_HEADER: usize = 12;
const LIST_HEADERS: &str = "lista, list, kind, type, tipo, categoria, category";

/// A row that is not empty, with the line on which it starts.
type Line = (u64, Vec<String>);

fn lines(text: &str, separator: u8) -> impl Iterator<Item = Line> {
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

/// How much a row looks like a header: by the cells that name a column, or else by its width.
fn header_score(cells: &[String]) -> (usize, usize) {
    let filled = cells.iter().filter(|cell| !cell.is_empty());
    let known = |list: &List| {
        filled
            .clone()
            .take(60)
            .filter(|it| list.column(it).is_some())
            .count()
    };
    (
        COLUMNS.list.iter().map(known).max().unwrap_or(0),
        filled.count(),
    )
}

/// One table, or one for each list where a column says which list each row is from.
pub fn read(path: &str, text: &str, language: Language) -> Result<Vec<Table>, Refusal> {
    let place = |line: u64| WORDS.phrase(language, "line", &[path, &line.to_string()]);
    let headers = SEPARATORS.into_iter().flat_map(|separator| {
        let first = lines(text, separator).take(MAX_ROWS_TO_HEADER).enumerate();
        first.map(move |(above, line)| (header_score(&line.1), above, separator))
    });
    // Of equal rows the first wins, and a wider one only where no column is known.
    let rank = |&((known, width), above, _): &((usize, usize), usize, u8)| {
        (
            std::cmp::Reverse((known, if known == 0 { width } else { width.min(2) })),
            above,
            std::cmp::Reverse(width),
        )
    };
    let no_rows = || WORDS.refusal("no_rows", &[path]);
    let (_, above, separator) = headers.min_by_key(rank).ok_or_else(no_rows)?;
    let mut rows: Vec<Line> = lines(text, separator).collect();
    // An open quotation mark swallows every row after it, and would swallow one more.
    let longer = format!("{text}\nend\n");
    if lines(&longer, separator).count() == rows.len() {
        return Err(WORDS.refusal("open_quote", &[&place(rows[rows.len() - 1].0)]));
    }
    let preamble: Vec<String> = rows.drain(..above).flat_map(|row| row.1).collect();
    let mut headers = rows.remove(0).1;
    rows.retain(|row| row.1 != headers);
    // A row of totals, or the fence of a table that was pasted from a chat, is no record.
    rows.pop_if(|row| {
        let label = row.1.iter().find(|it| it.contains(char::is_alphabetic));
        row.1[0] == "```" || label.is_some_and(|it| among("total, totais, totals", &bare(it)))
    });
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
    let name = path.rsplit('/').next().unwrap_or(path);
    let mut tables: Vec<Table> = Vec::new();
    for mut row in rows {
        let list = sorter.and_then(|column| list_in(column, &row));
        let source = list.map_or(path.into(), |list| format!("{path} · {}", list.key.key()));
        if tables.iter().all(|table| table.source != source) {
            let mut hints = Vec::from_iter(list);
            for text in [name, &preamble.join(" ")] {
                hints = if hints.is_empty() {
                    hinted(text)
                } else {
                    hints
                };
            }
            let (source, headers) = (source.clone(), headers.clone());
            tables.push(Table {
                source,
                title: path.into(),
                hints,
                headers,
                rows: Vec::new(),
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

/// In a sheet of several lists, clears the headers of a table's empty columns, which belong to the
/// other lists. A column that our export writes for this list stays, since it may have been emptied
/// on purpose.
fn forget_empty_columns(table: &mut Table) {
    for (column, header) in table.headers.iter_mut().enumerate() {
        let name = tidy(header);
        let is_own = |list: &&List| list.columns.iter().any(|it| it.name.contains(&name));
        let is_empty = |row: &Row| row.cells.get(column).is_none_or(String::is_empty);
        if table.rows.iter().all(is_empty) && !table.hints.iter().any(is_own) {
            header.clear();
        }
    }
}
