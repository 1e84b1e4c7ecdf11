//! Decides which record each row is: by the id that an export gave it, by what the world remembers
//! of an earlier import, or else by its name.

use std::collections::HashMap;

use world::model::Collection::{self, Npcs, Relations};
use world::model::{Reference, fold};

use super::{Importer, MatchedRow, Past, housing};
use crate::WORDS;
use crate::import::Conflict;
use crate::import::draft::Draft;
use crate::import::ledger::{self, Base, Pending};
use crate::import::names::Known;
use crate::memory::{Memory, Token};
use crate::normalise::name_key;
use crate::note::links::name_in;

const ENDS: [&str; 2] = ["npc_a_id", "npc_b_id"];

/// A draft, with what is known of it from before.
pub struct Row {
    draft: Draft,
    /// The key of the row's entry in the ledger.
    key: String,
    /// The record that it was, which may have been deleted since.
    record: Option<Reference>,
    past: Past,
    /// Whether no other row of the import has its name.
    is_unique: bool,
}

pub fn sorted(mut pair: [String; 2]) -> [String; 2] {
    pair.sort();
    pair
}

impl Importer<'_> {
    fn is_this_worlds(&self, draft: &Draft) -> bool {
        (draft.token.as_ref()).is_some_and(|it| it.stamp.as_ref() == Some(&self.stamp))
    }

    /// The row's key in the ledger, which stays the same while its other cells are edited.
    fn key(&self, draft: &Draft) -> String {
        let list = draft.list.key;
        match &draft.token {
            Some(token)
                if self.is_this_worlds(draft) || draft.is_unstamped() && token.memory.is_some() =>
            {
                ledger::key(list, &["export", &token.to_string()])
            }
            Some(Token {
                id,
                stamp: Some(stamp),
                ..
            }) => ledger::key(list, &["other world", id, stamp]),
            _ => {
                let name = |key: &str| fold(name_in(draft.cell(key)));
                let [first, second] = match list {
                    Relations => sorted(ENDS.map(name)),
                    _ => [name_key(draft.title()), String::new()],
                };
                ledger::key(list, &["row", &first, &second, draft.cell("turno_inicio")])
            }
        }
    }

    fn rows(&self, drafts: Vec<Draft>) -> Vec<Row> {
        let keys: Vec<String> = drafts.iter().map(|draft| self.key(draft)).collect();
        let (mut counts, mut numbers) = (HashMap::new(), HashMap::new());
        for key in &keys {
            *counts.entry(key).or_insert(0) += 1;
        }
        let row = |(draft, key): (Draft, &String)| {
            let is_this_worlds = self.is_this_worlds(&draft);
            let is_unique = counts[key] == 1;
            let key = if !is_unique && !is_this_worlds {
                // Namesakes are told apart by their homes and folders, or else by their order.
                let folder = draft
                    .note
                    .as_ref()
                    .and_then(|it| it.path.rsplit('/').nth(1));
                let home = draft
                    .home()
                    .map_or(String::new(), |it| name_key(name_in(it)));
                let folder = format!("{}/{home}", folder.unwrap_or(""));
                let number = numbers.entry((key.clone(), folder.clone())).or_insert(0);
                *number += 1;
                ledger::key(draft.list.key, &[key, &folder, &number.to_string()])
            } else {
                key.clone()
            };
            let token = (draft.token.as_ref()).filter(|_| is_this_worlds || draft.is_unstamped());
            let (record, past) = match (ledger::entry(self.world, &key), token) {
                (Some(entry), _) => (Some(entry.record), Past::Known(entry.base)),
                (None, Some(token)) => {
                    let known = |latest| {
                        let earlier = Memory::default();
                        Past::Known(Base { latest, earlier })
                    };
                    let past = token.memory.clone().map_or(Past::FirstRelease, known);
                    let record =
                        || ledger::current(self.world, Reference::new(draft.list.key, &token.id));
                    (is_this_worlds.then(record), past)
                }
                (None, None) => (None, Past::NeverImported),
            };
            Row {
                draft,
                key,
                record,
                past,
                is_unique,
            }
        };
        drafts.into_iter().zip(&keys).map(row).collect()
    }

    pub(super) fn match_rows(&mut self, drafts: Vec<Draft>) {
        let mut rows = self.rows(drafts);
        if rows
            .iter()
            .any(|row| matches!(row.past, Past::FirstRelease))
        {
            self.warn("first_release", &[]);
        }
        // Rows that know their records claim them before any row is matched by name.
        rows.sort_by_key(|row| (row.record.is_none(), !self.is_this_worlds(&row.draft)));
        let (ties, others): (Vec<_>, Vec<_>) =
            (rows.into_iter()).partition(|row| row.draft.list.key == Relations);
        for rows in [others, ties] {
            let missing: Vec<Row> = rows
                .into_iter()
                .filter_map(|row| self.match_row(row))
                .collect();
            let is_recognised = self.waiting.iter().any(|it| it.draft.is_unstamped());
            for row in missing {
                self.match_missing(row, is_recognised);
            }
        }
    }

    /// Matches a row with its record. Returns the row if its record may have been deleted from the
    /// world.
    fn match_row(&mut self, row: Row) -> Option<Row> {
        let (draft, list) = (&row.draft, row.draft.list.key);
        if let Some(record) = row.record.clone() {
            let (list, id) = (record.parts().0, record.parts().1.to_owned());
            if self.world.row_of(list, &id).is_none() {
                return Some(row);
            }
            if !self.claimed.insert((list, id.clone())) && self.is_this_worlds(draft) {
                self.problem("same_record", &[&draft.place]);
            } else {
                self.admit(row, list, id);
            }
            return None;
        }
        let mut found = match list {
            Relations => {
                Vec::from_iter(self.pair(draft).and_then(|it| self.pairs.get(&it).cloned()))
            }
            _ => self.namesakes(draft, true),
        };
        // The only one of its name, here and in the world, has moved house.
        if found.is_empty() && row.is_unique && draft.token.is_none() && list != Relations {
            found = self.namesakes(draft, false);
            found.retain(|_| self.names.present(list, draft.title(), None).len() == 1);
        }
        // Rows that are alike are the world's namesakes in order.
        if !row.is_unique && draft.token.is_none() {
            found.truncate(1);
        }
        // Such an export may be this world's, in which the record has since moved, or been renamed.
        if draft.is_unstamped() && !self.world.cities.is_empty() {
            if found.is_empty() && list != Relations {
                found = self.namesakes(draft, false);
            }
            if found.len() != 1 {
                return Some(row);
            }
        }
        match &found[..] {
            _ if list != Relations && draft.title().is_empty() => {
                self.warn("untitled", &[&draft.place])
            }
            [] => match (draft.token.is_none().then(|| self.kept_elsewhere(draft))).flatten() {
                Some((list, id)) => {
                    self.claimed.insert((list, id.clone()));
                    self.admit(row, list, id);
                }
                None => self.add(row),
            },
            // A sheet may give one relation from both of its ends.
            [id] if !self.claimed.insert((list, id.clone())) => {}
            [id] => self.admit(row, list, id.clone()),
            _ => self.problem("which_record", &[&draft.place, draft.title()]),
        }
        None
    }

    /// A record that was deleted stays deleted, unless the game master takes the file's side.
    /// `is_recognised` says that other rows without a stamp have been found in this world.
    fn match_missing(&mut self, row: Row, is_recognised: bool) {
        let draft = &row.draft;
        let is_from_here = self.is_this_worlds(draft) || draft.is_unstamped() && is_recognised;
        if is_from_here && matches!(&row.past, Past::Known(base) if draft.is_all_in(&base.latest)) {
            self.preview.unchanged += 1;
            return;
        }
        let word = |key| WORDS.word(self.language, key).to_owned();
        let is_taken = self.report_conflict(Conflict {
            key: format!("{}/{:.8}", draft.list.key.key(), row.key),
            list: draft.list.key,
            title: draft.title().into(),
            field: word("whole_record"),
            world: word("not_in_world"),
            file: word("add_it"),
            taken: false,
        });
        if is_taken {
            self.add(row);
        }
    }

    /// The ids of a relation's two characters, in order.
    fn pair(&self, draft: &Draft) -> Option<[String; 2]> {
        let [a, b] = ENDS.map(|key| {
            self.meant(Npcs, draft.cell(key), draft.path())
                .into_iter()
                .next()
        });
        Some(sorted([a?.id, b?.id])).filter(|[a, b]| a != b)
    }

    /// Up to two unclaimed records of the world with a draft's name. An event must start on the
    /// same turn and, if `by_home`, the record must be in the same city or kingdom.
    fn namesakes(&self, draft: &Draft, by_home: bool) -> Vec<String> {
        let (list, start) = (
            draft.list.key,
            draft.cell("turno_inicio").parse::<u32>().ok(),
        );
        let home = draft
            .home()
            .filter(|_| by_home)
            .map(|it| self.unlinked(it, draft.path()));
        let agrees = |id: &&String| {
            let begun = |row: usize| self.world.events[row].start;
            let is_then = start.is_none() || self.world.row_of(list, id).map(begun) == start;
            is_then && !self.claimed.contains(&(list, (*id).clone()))
        };
        let ids = self.names.present(list, draft.title(), home.as_deref());
        ids.iter().filter(agrees).take(2).cloned().collect()
    }

    fn add(&mut self, row: Row) {
        let list = self
            .spare_sort(&row.draft)
            .map_or(row.draft.list.key, |it| it.list.key);
        let pair = (list == Relations).then(|| self.pair(&row.draft));
        if pair == Some(None) {
            return self.warn("unpaired", &[&row.draft.place]);
        }
        let id = self.unused_id(list);
        self.pairs.extend(pair.flatten().map(|it| (it, id.clone())));
        self.claimed.insert((list, id.clone()));
        self.admit(row, list, id);
    }

    fn admit(&mut self, row: Row, list: Collection, id: String) {
        let Row {
            mut draft,
            key,
            past,
            ..
        } = row;
        let (id, moved_from) = self.house(&mut draft, list, id);
        let (list, is_own_export) = (draft.list.key, self.is_this_worlds(&draft));
        let path_key = housing::path_key(&draft);
        self.pending
            .extend(path_key.map(|key| Pending::new(key, list, &id)));
        let reference = (draft.token.as_ref()).map_or(&draft.reference, |token| &token.id);
        // Until it is renamed, which is done last, a record goes by the name that the world has.
        let title = self.title(list, &id).unwrap_or(draft.title());
        let known = Known {
            list,
            title: title.into(),
            reference: if reference.is_empty() { &id } else { reference }.clone(),
            id: id.clone(),
        };
        for note in draft.note.iter() {
            for path in note.other_paths.iter().chain([&note.path]) {
                self.names.expect_at(path, &known);
            }
        }
        let aliases = draft.note.iter().flat_map(|note| &note.aliases);
        (self.names).expect(known, aliases.map(String::as_str).chain([draft.title()]));
        let memory = (draft.token.as_ref()).and_then(|token| token.memory.as_ref());
        for &(column, ref cell) in &draft.cells {
            if let (Some(to), Some(memory), true) = (column.to, memory, is_own_export)
                && memory.has_cell(column, cell)
            {
                let name = (to, fold(name_in(cell)));
                let exported_link = || (column, memory.clone());
                self.exported_links
                    .entry(name)
                    .or_insert_with(exported_link);
            }
        }
        self.waiting.push(MatchedRow {
            before: match moved_from {
                Some(from) => Some(self.world.fields_in(from, list).into()),
                None => self.record(list, &id),
            },
            moved_from,
            draft,
            id,
            key,
            past,
            is_own_export,
            implied: false,
        });
    }

    /// The records of `list` that a cell may mean: those that have its name, or else the one that
    /// had it when the file was exported or last imported.
    pub(super) fn meant(&self, list: Collection, cell: &str, from: &str) -> Vec<Known> {
        let found = self.names.find(&[list], cell, from);
        if !found.is_empty() || cell.is_empty() {
            return found.into_iter().cloned().collect();
        }
        let (world, name) = (self.world, name_in(cell));
        let exported = || {
            let (column, memory) = self.exported_links.get(&(list, fold(name)))?;
            let mut ids = (0..world.count(list)).map(|row| world.record(list, row).id());
            let was_held = |id: &&str| memory.has_value(column, &(*id).into());
            ids.find(was_held).map(str::to_owned)
        };
        let imported = || {
            Some(
                ledger::entry(world, &ledger::name_key(list, name))?
                    .record
                    .parts()
                    .1
                    .to_owned(),
            )
        };
        let known = exported().or_else(imported).and_then(|id| {
            Some(Known {
                list,
                title: self.title(list, &id)?.into(),
                reference: id.clone(),
                id,
            })
        });
        Vec::from_iter(known)
    }
}
