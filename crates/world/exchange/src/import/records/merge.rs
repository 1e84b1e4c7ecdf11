//! Merges one row into its record. A cell is applied if it was edited and the world has not changed
//! that value meanwhile. If both have, the world's stays unless the game master takes the file's.

use serde_json::{Value, json};
use world::Put;
use world::model::Collection::{self, Relations};
use world::model::{Extra, Reference};

use super::fields::{alike, is_empty, is_home};
use super::starts::new_record;
use super::{Importer, MatchedRow, Past};
use crate::WORDS;
use crate::columns::{Column, Kind};
use crate::import::ledger::Pending;
use crate::import::{ALL, Conflict, RecordChange, Update};
use crate::memory::{Fingerprint, Memory};

const MARKS: &str = "mestre";

#[derive(PartialEq)]
enum Verdict {
    Unedited,
    Edited,
    /// The file differs, and the world may have changed the value too.
    Contested,
}

/// A record being merged.
pub struct Merging {
    pub record: Value,
    pub updates: Vec<Update>,
    /// Headers and cells for its notes.
    pub extra_cells: Vec<(String, String)>,
    pub entry: Pending,
    /// Whether the row has anything that the ledger has not recorded.
    pub has_new_content: bool,
}

/// Sets the value at a path of keys and numbers, making what is missing on the way.
pub fn set(record: &mut Value, path: &str, value: Value) {
    let spot = path
        .split('.')
        .fold(record, |spot, step| match step.parse::<usize>() {
            Ok(index) => {
                let mut items = spot.as_array().cloned().unwrap_or_default();
                items.resize(items.len().max(index + 1), json!({}));
                *spot = items.into();
                &mut spot[index]
            }
            Err(_) => &mut spot[step],
        });
    *spot = value;
}

/// The fields of `record` that differ from `before`. Its marks are given one by one.
fn changed_fields(record: &Value, before: &Value) -> Extra {
    let mut fields = record.as_object().cloned().unwrap_or_default();
    fields.retain(|key, value| before[key] != *value);
    if let Some(Value::Object(marks)) = fields.get_mut(MARKS) {
        marks.retain(|key, value| before[MARKS][key] != *value);
    }
    fields
}

impl MatchedRow {
    /// What the row says of a column. An empty cell says something only in this world's own export.
    fn cell(&self, column: &Column) -> Option<&str> {
        let (draft, list) = (&self.draft, self.draft.list);
        let cell = draft.cells.iter().find(|cell| cell.0.key == column.key);
        let is_title = list.key != Relations && column.key == list.columns[0].key;
        let can_be_emptied = self.is_own_export && !is_title && !is_home(list.key, column);
        let cell = cell.map(|cell| cell.1.as_str());
        let cell = cell.filter(|cell| can_be_emptied || !cell.is_empty());
        let picture = (draft.note.as_ref()).filter(|_| column.is == Kind::Picture);
        let cell = cell.or_else(|| picture?.picture.as_deref())?;
        let is_old_event =
            list.key == Collection::Events && matches!(self.past, Past::FirstRelease);
        let Some(event) = self
            .before
            .as_ref()
            .filter(|_| is_old_event && draft.note.is_some())
        else {
            return Some(cell);
        };
        // The first release ran an event's impact into its description, and listed all that it involves.
        match column.key.as_str() {
            "descricao" => Some(
                event["impacto"]
                    .as_str()
                    .and_then(|it| cell.strip_suffix(it))
                    .unwrap_or(cell)
                    .trim_end(),
            ),
            "npc_envolvido_id" => None,
            _ => Some(cell),
        }
    }

    /// Whether the world still has the value that it had when the row was exported or last imported.
    fn is_in_step(&self, column: &Column, held: &Value) -> bool {
        match &self.past {
            // An exported sheet does not remember portraits, but adding the first one loses nothing.
            _ if column.is == Kind::Picture && held.is_null() && self.draft.note.is_none() => true,
            // Its former list had no such field.
            _ if self.moved_from.is_some() && held.is_null() => true,
            Past::Known(base) if self.before.is_some() => base.latest.has_value(column, held),
            _ => true,
        }
    }
}

impl Importer<'_> {
    pub(super) fn merge(&mut self, mut matched: MatchedRow) {
        let from = matched.draft.path().to_owned();
        matched
            .draft
            .gather_own_fields(|text| self.unlinked(text, &from));
        let (draft, list) = (&matched.draft, matched.draft.list.key);
        let mut merging = Merging {
            record: (matched.before.clone()).unwrap_or_else(|| new_record(draft)),
            updates: Vec::new(),
            extra_cells: draft.extra_cells.clone(),
            entry: Pending::new(matched.key.clone(), list, &matched.id),
            has_new_content: matched.before.is_none(),
        };
        if let Past::Known(base) = &matched.past {
            merging.entry.was = base.clone();
        }
        for column in &draft.list.columns {
            self.merge_column(&matched, column, &mut merging);
        }
        self.add_texts(&matched, &mut merging);
        if draft.token.is_none() && (matched.before.is_none() || matched.moved_from.is_some()) {
            self.complete(draft, &mut merging.record);
        }
        if let Some((former, _)) = matched.moved_from {
            let [was, now] =
                [former, list].map(|it| self.lore.word(self.language, it.key()).into());
            let field = WORDS.word(self.language, "list").into();
            merging.updates.insert(0, Update { field, was, now });
            merging.has_new_content = true;
        }
        let Merging {
            record,
            updates,
            entry,
            has_new_content,
            ..
        } = merging;
        if has_new_content && !matched.implied {
            self.pending.push(entry);
        }
        if matched.before.is_some() && updates.is_empty() {
            self.preview.unchanged += 1;
            return;
        }
        let title = self.title(list, &matched.id);
        self.preview.changes.push(RecordChange {
            list,
            title: title.unwrap_or(draft.title()).into(),
            home: (draft.home().filter(|_| matched.before.is_none()))
                .map(|it| self.unlinked(it, draft.path())),
            implied: matched.implied,
            hidden: record[MARKS]["oculto"] == true,
            updates,
        });
        let mut fields = changed_fields(&record, matched.before.as_ref().unwrap_or(&Value::Null));
        let put = |fields| Put {
            list,
            id: matched.id.clone(),
            fields,
        };
        let key = &draft.list.columns[0].key;
        if let Some(former) = title
            && let Some(name) = fields.shift_remove(key)
        {
            self.remember_name(list, former, &matched.id);
            self.renames
                .push(put(Extra::from_iter([(key.clone(), name)])));
        }
        if !fields.is_empty() {
            self.puts.push(put(fields));
        }
    }

    fn merge_column(
        &mut self,
        matched: &MatchedRow,
        column: &'static Column,
        merging: &mut Merging,
    ) {
        let (draft, list) = (&matched.draft, matched.draft.list.key);
        let held = column.value_in(&merging.record).clone();
        let (mut is_in_step, mut value) = (matched.is_in_step(column, &held), None);
        let is_title = list != Relations && column.key == draft.list.columns[0].key;
        if is_title && matched.is_own_export && draft.title().is_empty() && !is_empty(column, &held)
        {
            self.warn("name_emptied", &[&draft.place]);
        }
        if let Some(cell) = matched.cell(column) {
            let text_print = Fingerprint::of_cell(column, cell);
            let picture_print = self.picture_fingerprint(draft, column, cell);
            let print = picture_print.unwrap_or(text_print);
            let verdict = self.verdict(matched, column, (cell, picture_print), &held);
            let agrees = verdict == Verdict::Contested && self.agrees(draft, column, cell, &held);
            let is_taken = match verdict {
                Verdict::Contested if !agrees => {
                    self.report_cell_conflict(matched, column, cell, &held)
                }
                _ => verdict == Verdict::Edited,
            };
            let starts_unknown = matched.before.is_none() && !draft.keeps_reveals();
            if is_taken && !(starts_unknown && column.is_reveal()) {
                value = match cell {
                    "" => Some(Value::Null),
                    _ => self.value(draft, column, cell, &mut merging.extra_cells),
                };
                let own = Reference::new(list, &matched.id);
                value =
                    value.and_then(|it| self.fitted(own, draft.token.is_none(), column, it, &held));
            }
            let entry = &mut merging.entry;
            merging.has_new_content |=
                is_taken || verdict == Verdict::Contested && !entry.was.earlier.has(print);
            if is_taken || agrees || verdict == Verdict::Unedited {
                entry.accepted.add(print);
                // A later import may bring the row without its picture.
                entry.accepted.add(text_print);
                is_in_step |= is_taken || agrees;
            } else {
                entry.declined.add(print);
                is_in_step = false;
            }
        }
        if is_in_step {
            merging.entry.in_step.push(column);
        }
        if value.is_none() && held.is_null() && is_home(list, column) {
            value = self.home(draft, column);
        }
        if let Some(value) = value.filter(|value| !alike(column, value, &held)) {
            if matched.before.is_some() {
                let now = match matched.cell(column) {
                    Some(cell) if column.is_link() => self.shown_cell(list, column, cell),
                    _ => self.shown(column, &value),
                };
                merging.updates.push(self.update(column, &held, &now));
            }
            set(&mut merging.record, &column.key, value);
        }
    }

    fn verdict(
        &self,
        matched: &MatchedRow,
        column: &Column,
        (cell, picture_print): (&str, Option<Fingerprint>),
        held: &Value,
    ) -> Verdict {
        // A picture that is among the files is compared by its contents, whatever its name.
        let is_in = |memory: &Memory| match picture_print {
            Some(print) => memory.has(print),
            None => memory.has_cell(column, cell),
        };
        let is_contested = match &matched.past {
            _ if matched.before.is_none() => false,
            Past::Known(base) if is_in(&base.latest) => return Verdict::Unedited,
            // An older copy of a file is no edit of the newer.
            Past::Known(base) => is_in(&base.earlier) || !matched.is_in_step(column, held),
            Past::FirstRelease => true,
            Past::NeverImported => self.is_risky_to_replace(matched.draft.list.key, column, held),
        };
        match is_contested {
            true => Verdict::Contested,
            false => Verdict::Edited,
        }
    }

    /// Whether a file that the world has never met would undo play, or give something away, by
    /// replacing this value.
    fn is_risky_to_replace(&self, list: Collection, column: &Column, held: &Value) -> bool {
        let is_set = !is_empty(column, held) && *held != 0;
        let is_played = column.played && self.is_played && (is_set || list == Collection::Heroes);
        is_played || column.is_reveal() || column.field() == MARKS && is_set
    }

    fn report_cell_conflict(
        &mut self,
        matched: &MatchedRow,
        column: &Column,
        cell: &str,
        held: &Value,
    ) -> bool {
        let list = matched.draft.list.key;
        // What players get has gaps where the secrets were.
        if matched.draft.is_unstamped() && cell.contains("[…]") {
            return false;
        }
        let Update { field, was, now } =
            self.update(column, held, &self.shown_cell(list, column, cell));
        self.report_conflict(Conflict {
            key: format!("{}/{}/{}", list.key(), matched.id, column.key),
            list,
            title: self.title(list, &matched.id).unwrap_or_default().into(),
            field,
            world: was,
            file: now,
            taken: false,
        })
    }

    /// Lists a conflict, and says whether the game master has taken the file's side of it.
    pub(super) fn report_conflict(&mut self, conflict: Conflict) -> bool {
        let taken = self.taken.contains(ALL) || self.taken.contains(conflict.key.as_str());
        self.preview.conflicts.push(Conflict { taken, ..conflict });
        taken
    }
}
