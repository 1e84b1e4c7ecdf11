//! Decides which list each sheet is, and which field each column of a table.

use world::Lore;
use world::model::{ArticleKind, Collection, Language};

use super::decisions::Decisions;
use super::draft::{Draft, Use};
use super::markdown::FILE_NAME;
use super::{ColumnMapping, NOTES, Preview, SKIP, Source, Table};
use crate::WORDS;
use crate::columns::{COLUMNS, Column, List, bare};
use crate::kinds::Sort;

const MAX_SAMPLE_LETTERS: usize = 60;

pub struct Mapper<'a, 'd> {
    pub decisions: &'a mut Decisions<'d>,
    pub lore: &'a Lore,
    pub language: Language,
    pub preview: &'a mut Preview,
    /// Among notes or a workbook's other sheets, a sheet that cannot be placed waits for a choice,
    /// and does not stop the import.
    pub may_leave_out: bool,
}

impl Mapper<'_, '_> {
    fn problem(&mut self, key: &str, values: &[&str]) {
        let problem = WORDS.phrase(self.language, key, values);
        if !self.preview.problems.contains(&problem) {
            self.preview.problems.push(problem);
        }
    }

    /// Gives a sheet its sort and the reason for it.
    fn decide(&mut self, table: &mut Table) {
        let (language, name) = (self.language, table.source.rsplit('/').next().unwrap_or(""));
        table.like = format!("sheet {} {}", bare(name), bare(&table.headers.concat()));
        let said = self
            .decisions
            .list(&[&table.source, &table.like, ""], &table.like);
        let said = said.or_else(|| self.decisions.remembered_list(&table.like));
        table.said = said.map(|it| it.0.into());
        let lists = likeliest(table);
        let has = |list: &List, key: &str| {
            let mut columns = table.headers.iter().filter_map(|it| list.column(it));
            columns.any(|it| it.0.key == key)
        };
        let (sort, why) = match (said, &lists[..]) {
            (Some((said, why)), _) => (Sort::named(said), why),
            // An event with no turn would be taken to be happening now.
            (_, [list])
                if list.key == Collection::Events
                    && !has(list, "turno_inicio")
                    && !has(list, "duracao_turnos") =>
            {
                (
                    Some(Sort::of(Collection::Articles, ArticleKind::History.token())),
                    "why_undated",
                )
            }
            (_, [list]) => {
                let hinted = table.hints.iter().find(|it| it.list.key == list.key);
                (
                    Some(hinted.cloned().unwrap_or(Sort::of(list.key, ""))),
                    "why_columns",
                )
            }
            _ => (None, ""),
        };
        table.why = WORDS.phrase(language, "because", &[WORDS.word(language, why)]);
        let is_titled = |sort: &Sort| {
            let is_chosen = table
                .headers
                .iter()
                .any(|it| self.decisions.is_chosen_header(it));
            is_chosen
                || has(sort.list, &sort.list.columns[0].key)
                || sort.list.key == Collection::Relations
        };
        if said.is_none() && self.may_leave_out && !sort.as_ref().is_some_and(is_titled) {
            table.why = WORDS.word(language, "no_evidence").into();
            (table.said, table.is_doubtful) = (Some(SKIP.into()), true);
        } else if let (None, [others @ .., last], None) = (said, &lists[..], &sort) {
            let name = |list: &List| self.lore.word(language, list.key.key()).to_lowercase();
            let others: Vec<String> = others.iter().map(|list| name(list)).collect();
            let either = WORDS.phrase(language, "or", &[&others.join(", "), &name(last)]);
            self.problem("which_list", &[&table.source, &either]);
            (table.why, table.is_doubtful) = (WORDS.word(language, "no_evidence").into(), true);
        }
        table.sort = sort;
    }

    pub fn drafts(&mut self, tables: Vec<Table>) -> Vec<Draft> {
        let (mut drafts, language) = (Vec::<Draft>::new(), self.language);
        for mut table in tables {
            let is_sheet = table.headers[0] != FILE_NAME;
            if is_sheet {
                self.decide(&mut table);
            }
            let skipped = table.said.as_deref() == Some(SKIP);
            if let Some(said) =
                (table.said.as_deref()).filter(|it| !skipped && Sort::named(it).is_none())
            {
                self.problem("no_such_kind", &[said, said]);
            }
            let sort = table.sort.as_ref().filter(|_| !skipped);
            let notes = table
                .rows
                .iter()
                .filter(|_| !is_sheet)
                .filter(|row| !row.cells[0].is_empty());
            let mut source = Source {
                name: table.source.clone(),
                like: table.like.clone(),
                title: table.title.clone(),
                list: sort.map(|it| it.list.key),
                kind: sort.map(|it| [it.value(), it.label(self.lore, language)]),
                why: table.why.clone(),
                doubtful: table.is_doubtful,
                skipped,
                rows: table.rows.len(),
                notes: notes
                    .map(|row| [row.place.clone(), row.cells[0].clone()])
                    .collect(),
                columns: Vec::new(),
                fields: Vec::new(),
            };
            if let Some(sort) = sort {
                let (uses, first) = (self.uses(&table, sort.list), drafts.len());
                let draft = |row| Draft::of_row(&table, row, sort, &uses, language);
                drafts.extend(table.rows.iter().map(draft));
                let is_ours = drafts[first..].iter().any(|it| it.token.is_some());
                source.columns = column_mappings(&table, &uses, is_ours);
                let named = |it: &Column| [it.key.clone(), it.name[language as usize].clone()];
                source.fields = sort.list.columns.iter().map(named).collect();
                for text in &table.passed_over {
                    let warning = WORDS.phrase(language, "passed_over", &[&table.title, text]);
                    self.preview.warnings.push(warning);
                }
            }
            self.preview.sources.push(source);
        }
        drafts
    }

    fn uses(&mut self, table: &Table, list: &'static List) -> Vec<Use> {
        let (mut uses, language) = (Vec::new(), self.language);
        for header in &table.headers {
            let said = self.decisions.column(&table.source, list.key, header);
            uses.push(match (said, list.column(said.unwrap_or(header))) {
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
                    let names = names.collect::<Vec<_>>().join(", ");
                    self.problem("no_such_field", &[&table.source, field, &names]);
                    Use::Notes
                }
                (None, _) if header == FILE_NAME => Use::Field(&list.columns[0], 0),
                (None, _) if bare(header) == "id" => Use::Id,
                // In a note, "location" says where its subject is, and is never its name.
                (None, Some((column, false)))
                    if table.headers[0] == FILE_NAME
                        && column.key == list.columns[0].key
                        && !["name", "nome", "title", "titulo"]
                            .contains(&bare(header).as_str()) =>
                {
                    list.home()
                        .filter(|_| ["location", "local"].contains(&bare(header).as_str()))
                        .map_or(Use::Notes, |home| Use::Field(home, 0))
                }
                (None, Some((column, is_own))) => Use::Field(column, is_own.into()),
                (None, None)
                    if table.headers[0] == FILE_NAME
                        && ["title", "titulo"].contains(&bare(header).as_str()) =>
                {
                    Use::Field(&list.columns[0], 0)
                }
                (None, None) => Use::Notes,
            });
        }
        // Notes word one property in several ways, and a row takes whichever it has.
        let is_sheet = table.headers[0] != FILE_NAME;
        for later in (0..uses.len()).filter(|_| is_sheet) {
            for earlier in 0..later {
                if let (Use::Field(a, first), Use::Field(b, second)) = (uses[earlier], uses[later])
                    && a.key == b.key
                {
                    let [one, other] = [earlier, later].map(|it| table.headers[it].as_str());
                    if first == second && first > 0 {
                        self.problem("twice", &[&table.source, one, other]);
                    }
                    let (kept, lost) = if first < second {
                        (later, earlier)
                    } else {
                        (earlier, later)
                    };
                    // Beside "Name", a place's "Location" is where it is.
                    let is_location =
                        ["location", "local"].contains(&bare(&table.headers[lost]).as_str());
                    let is_vacant = |home: &&Column| {
                        uses.iter()
                            .all(|it| !matches!(it, Use::Field(own, _) if own.key == home.key))
                    };
                    let home = list
                        .home()
                        .filter(|it| is_location && kept != lost && is_vacant(it));
                    uses[lost] = home.map_or(Use::Notes, |home| Use::Field(home, 0));
                }
            }
        }
        let title = &list.columns[0];
        let has_title =
            (uses.iter()).any(|it| matches!(it, Use::Field(column, _) if column.key == title.key));
        if !has_title && list.key != Collection::Relations {
            self.problem("no_title", &[&table.source, &title.name[language as usize]]);
        }
        uses
    }
}

/// The lists that recognise the most of a sheet's headers. A list that the sheet's name suggests
/// wins unless it is far behind.
fn likeliest(table: &Table) -> Vec<&'static List> {
    if let ([sort], true) = (&table.hints[..], table.source != table.title) {
        return vec![sort.list];
    }
    let is_hinted = |list: &List| table.hints.iter().any(|it| it.list.key == list.key);
    let score = |list: &List| {
        let known = table.headers.iter().filter_map(|it| list.column(it));
        let mut keys: Vec<&str> = known.map(|it| it.0.key.as_str()).collect();
        keys.sort_unstable();
        keys.dedup();
        2 * keys.len() + 5 * usize::from(is_hinted(list))
    };
    // These take whatever the other lists do, so only a name can suggest them.
    let is_spare = |list: &List| matches!(list.key, Collection::Articles | Collection::Wanderers);
    let lists = COLUMNS
        .list
        .iter()
        .filter(|list| is_hinted(list) || !is_spare(list));
    let best = lists.clone().map(score).max();
    lists.filter(|list| Some(score(list)) == best).collect()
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
