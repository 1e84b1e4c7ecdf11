//! Decides which list each table is, and which field each of its columns.

use world::Lore;
use world::model::{Collection, Language, fold};

use super::markdown::FILE_NAME;
use super::note_file::Note;
use super::{Choices, ColumnMapping, NOTES, Preview, SKIP, Source, Table};
use crate::columns::{COLUMNS, Column, HIDDEN, List, bare};
use crate::memory::{Fingerprint, Memory, Token};
use crate::{WORDS, secrecy};

const MAX_SAMPLE_LETTERS: usize = 60;

/// One row, sorted into fields.
pub struct Draft {
    pub list: &'static List,
    pub place: String,
    /// What its Id column says.
    pub reference: String,
    /// The row's token, if one of our exports wrote the row.
    pub token: Option<Token>,
    pub cells: Vec<(&'static Column, String)>,
    /// Headers and cells that fit no field.
    pub extra_cells: Vec<(String, String)>,
    pub note: Option<Note>,
}

impl Draft {
    pub fn cell(&self, key: &str) -> &str {
        let cell = self.cells.iter().find(|cell| cell.0.key == key);
        cell.map_or("", |cell| &cell.1)
    }

    pub fn title(&self) -> &str {
        self.cell(&self.list.columns[0].key)
    }

    fn set(&mut self, column: &'static Column, cell: &str) {
        self.cells.retain(|cell| cell.0.key != column.key);
        self.cells.push((column, cell.into()));
    }

    /// Moves what a typed cell marks as secret out of the fields that players may come to see.
    fn move_secrets_to_extra_cells(&mut self, language: Language) {
        for (column, cell) in &mut self.cells {
            let is_title = column.key == self.list.columns[0].key;
            let is_typed = self.token.as_ref().is_none_or(|token| {
                (token.memory.as_ref()).is_some_and(|memory| !memory.has_cell(column, cell))
            });
            if column.is_plain_text() && !column.secret && !is_title && is_typed {
                let (open, secret) = secrecy::split(cell);
                if !secret.is_empty() {
                    let header = column.name[language as usize].clone();
                    self.extra_cells
                        .push((header, std::mem::replace(cell, open)));
                }
            }
        }
    }

    /// Whether it is from an export that does not say of which world: one for players, or a vault
    /// of the first release.
    pub fn is_unstamped(&self) -> bool {
        self.token.as_ref().is_some_and(|it| it.stamp.is_none())
    }

    /// Whether it is from an export for the game master, and so can say what players know of it.
    pub fn keeps_reveals(&self) -> bool {
        let token = self.token.as_ref().filter(|token| token.stamp.is_some());
        token
            .and_then(|token| token.memory.as_ref())
            .is_some_and(|memory| {
                self.list.key != Collection::Events || memory.has(Fingerprint::of_known_event())
            })
    }

    /// Whether `memory` has every cell and remark of this row, so that nothing in it was edited.
    pub fn is_all_in(&self, memory: &Memory) -> bool {
        let mut cells = self.cells.iter().filter(|cell| !cell.1.is_empty());
        let mut remarks = self.note.iter().flat_map(|note| &note.remarks);
        cells.all(|(column, cell)| memory.has_cell(column, cell))
            && remarks.all(|remark| memory.has(Fingerprint::of_remark(remark)))
            && self.extra_cells.is_empty()
    }

    /// Whether our export wrote this remark. The first release's are known only by their look.
    pub fn was_exported_with(&self, remark: &str) -> bool {
        match self.token.as_ref().map(|token| &token.memory) {
            Some(Some(memory)) => memory.has(Fingerprint::of_remark(remark)),
            Some(None) if self.note.is_some() => {
                remark.starts_with(['*', '|']) || remark.starts_with("> [!warning]")
            }
            _ => false,
        }
    }
}

#[derive(Clone, Copy)]
enum Use {
    /// A field, and how sure the match is: 2 if the game master chose it, 1 if the header is its
    /// own name, and 0 for a synonym.
    Field(&'static Column, u8),
    Id,
    Notes,
    Skip,
}

pub fn drafts(
    tables: &[Table],
    choices: &Choices,
    lore: &Lore,
    language: Language,
    preview: &mut Preview,
) -> Vec<Draft> {
    let mut problem =
        |key, values: &[&str]| preview.problems.push(WORDS.phrase(language, key, values));
    for header in choices.columns.get("").into_iter().flat_map(|it| it.keys()) {
        if !tables
            .iter()
            .flat_map(|it| &it.headers)
            .any(|it| fold(it) == fold(header))
        {
            problem("no_such_column", &[header]);
        }
    }
    let mut drafts = Vec::<Draft>::new();
    for table in tables {
        let said = [table.source.as_str(), ""]
            .into_iter()
            .find_map(|it| choices.lists.get(it));
        let mut source = Source {
            name: table.source.clone(),
            title: table.title.clone(),
            list: None,
            skipped: said.is_some_and(|said| said == SKIP),
            rows: table.rows.len(),
            columns: Vec::new(),
            fields: Vec::new(),
        };
        let lists = match said.and_then(|said| COLUMNS.called(said)) {
            Some(list) => vec![list],
            None if said.is_some() => COLUMNS.list.iter().collect(),
            None => likeliest(table),
        };
        match lists[..] {
            _ if source.skipped => {}
            [list] => {
                let uses = uses(table, list, choices, language, &mut problem);
                source.list = Some(list.key);
                let first = drafts.len();
                drafts.extend(
                    table
                        .rows
                        .iter()
                        .map(|row| draft(table, row, list, &uses, language)),
                );
                let is_ours = drafts[first..].iter().any(|it| it.token.is_some());
                source.columns = column_mappings(table, &uses, is_ours);
                let named = |it: &Column| [it.key.clone(), it.name[language as usize].clone()];
                source.fields = list.columns.iter().map(named).collect();
            }
            [ref others @ .., last] => {
                let name = |list: &List| lore.word(language, list.key.key()).to_lowercase();
                let others: Vec<String> = others.iter().map(|list| name(list)).collect();
                let either = WORDS.phrase(language, "or", &[&others.join(", "), &name(last)]);
                problem("which_list", &[&table.source, &either]);
            }
            [] => {}
        }
        preview.sources.push(source);
    }
    drafts
}

/// The lists that recognise the most of a table's headers. A list that the table's name suggests
/// wins unless it is far behind.
fn likeliest(table: &Table) -> Vec<&'static List> {
    if let ([list], true) = (&table.hints[..], table.source != table.title) {
        return vec![list];
    }
    let score = |list: &List| {
        let known = table.headers.iter().filter_map(|it| list.column(it));
        let mut keys: Vec<&str> = known.map(|it| it.0.key.as_str()).collect();
        keys.sort_unstable();
        keys.dedup();
        2 * keys.len() + 5 * usize::from(table.hints.iter().any(|it| it.key == list.key))
    };
    let best = COLUMNS.list.iter().map(score).max();
    COLUMNS
        .list
        .iter()
        .filter(|list| Some(score(list)) == best)
        .collect()
}

fn uses(
    table: &Table,
    list: &'static List,
    choices: &Choices,
    language: Language,
    problem: &mut impl FnMut(&'static str, &[&str]),
) -> Vec<Use> {
    let said = |header: &str| {
        let all = [table.source.as_str(), ""]
            .into_iter()
            .filter_map(|it| choices.columns.get(it));
        all.flatten()
            .find(|it| fold(it.0) == fold(header))
            .map(|it| it.1.as_str())
    };
    let mut uses = Vec::new();
    for header in &table.headers {
        uses.push(
            match (said(header), list.column(said(header).unwrap_or(header))) {
                _ if header.is_empty() => Use::Skip,
                (Some(SKIP), _) => Use::Skip,
                (Some(NOTES), _) => Use::Notes,
                (Some("id"), _) => Use::Id,
                (Some(_), Some((column, _))) => Use::Field(column, 2),
                (Some(field), None) => {
                    let names = list
                        .columns
                        .iter()
                        .map(|it| it.name[language as usize].as_str());
                    problem(
                        "no_such_field",
                        &[&table.source, field, &names.collect::<Vec<_>>().join(", ")],
                    );
                    Use::Notes
                }
                (None, _) if header == FILE_NAME => Use::Field(&list.columns[0], 0),
                (None, _) if bare(header) == "id" => Use::Id,
                (None, Some((column, is_own))) => Use::Field(column, is_own.into()),
                (None, None) => Use::Notes,
            },
        );
    }
    // Notes word one property in several ways, and a row takes whichever it has.
    let is_sheet = table.headers[0] != FILE_NAME;
    for later in (0..uses.len()).filter(|_| is_sheet) {
        for earlier in 0..later {
            if let (Use::Field(a, first), Use::Field(b, second)) = (uses[earlier], uses[later])
                && a.key == b.key
            {
                if first == second && first > 0 {
                    problem(
                        "twice",
                        &[
                            &table.source,
                            &table.headers[earlier],
                            &table.headers[later],
                        ],
                    );
                }
                uses[if first < second { earlier } else { later }] = Use::Notes;
            }
        }
    }
    let title = &list.columns[0];
    let has_title = uses
        .iter()
        .any(|it| matches!(it, Use::Field(column, _) if column.key == title.key));
    if !has_title && list.key != Collection::Relations {
        problem("no_title", &[&table.source, &title.name[language as usize]]);
    }
    uses
}

/// How each column was read, for the preview. Columns that our own export wrote are left out.
fn column_mappings(table: &Table, uses: &[Use], is_ours: bool) -> Vec<ColumnMapping> {
    let column_mapping = |(column, (header, used)): (usize, (&String, &Use))| {
        let mut cells = table.rows.iter().filter_map(|row| row.cells.get(column));
        let sample = cells
            .find(|cell| !cell.is_empty())
            .and_then(|cell| cell.lines().next());
        let field = match used {
            Use::Field(column, _) => &column.key,
            Use::Id => "id",
            Use::Notes => NOTES,
            Use::Skip => SKIP,
        };
        let is_optional = header.starts_with('#') || table.headers[0] == FILE_NAME;
        let is_padding = header.is_empty() || is_optional && sample.is_none();
        let is_as_exported = is_ours && matches!(used, Use::Field(_, 1) | Use::Id);
        (!is_padding && !is_as_exported).then(|| ColumnMapping {
            header: header.clone(),
            field: field.into(),
            sample: sample
                .unwrap_or("")
                .chars()
                .take(MAX_SAMPLE_LETTERS)
                .collect(),
        })
    };
    table
        .headers
        .iter()
        .zip(uses)
        .enumerate()
        .filter_map(column_mapping)
        .collect()
}

fn draft(
    table: &Table,
    row: &super::Row,
    list: &'static List,
    uses: &[Use],
    language: Language,
) -> Draft {
    let mut draft = Draft {
        list,
        place: row.place.clone(),
        reference: String::new(),
        token: row.note.as_ref().and_then(|note| note.token.clone()),
        cells: Vec::new(),
        extra_cells: Vec::new(),
        note: row.note.clone(),
    };
    let cells = || uses.iter().zip(&table.headers).zip(&row.cells);
    if let Some((_, cell)) = cells().find(|it| matches!(it.0.0, Use::Id))
        && draft.token.is_none()
    {
        (draft.reference, draft.token) = (cell.clone(), Token::parse(cell, list.key));
    }
    let (is_sheet, is_foreign) = (row.note.is_none(), draft.token.is_none());
    let mut is_hidden = false;
    // The surest column fills a field first.
    let mut cells: Vec<_> = cells().collect();
    cells.sort_by_key(|it| !matches!(it.0.0, Use::Field(_, 1..)));
    for ((&used, header), cell) in cells {
        let may_hide = match used {
            Use::Field(..) => is_foreign,
            Use::Notes => is_foreign || !cell.is_empty(),
            Use::Id | Use::Skip => false,
        };
        is_hidden |= may_hide && is_sheet && secrecy::hides(header, cell);
        match used {
            Use::Field(..) if cell.is_empty() && !is_sheet && is_foreign => {}
            Use::Field(column, _)
                if may_hide && column.key != HIDDEN && secrecy::is_only_a_mark(header, cell) => {}
            Use::Field(column, _) if draft.cell(&column.key).is_empty() => draft.set(column, cell),
            Use::Id | Use::Skip => {}
            _ if cell.is_empty() || header == FILE_NAME => {}
            _ => draft.extra_cells.push((header.clone(), cell.clone())),
        }
    }
    if is_sheet {
        draft.move_secrets_to_extra_cells(language);
    }
    if is_foreign && is_sheet {
        let (folder, name) = table.title.rsplit_once('/').unwrap_or(("", &table.title));
        is_hidden |= secrecy::is_hiding_folder(folder) || secrecy::has_mark(name);
    }
    is_hidden |= is_foreign && secrecy::has_mark_in_brackets(draft.title());
    if let Some(column) = list.keyed(HIDDEN).filter(|_| is_hidden) {
        draft.set(column, "true");
    }
    draft
}
