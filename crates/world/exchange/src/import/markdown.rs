//! A folder of Markdown notes, such as an Obsidian vault, as tables: one for each kind of note in
//! each folder, in which properties are columns.

use std::collections::HashMap;

use world::Lore;
use world::model::{Collection, Language, fold};

use super::decisions::Decisions;
use super::evidence::{self, Namesake};
use super::foreign_notes::ForeignNote;
use super::note_file::{Note, Text};
use super::notion::path_without_ids;
use super::own_notes::{OwnNotes, added_to_front_page};
use super::{FOLDER, Row, SKIP, Table};
use crate::WORDS;
use crate::columns::bare;
use crate::kinds::{KINDS, Sort, words};
use crate::normalise::{name_key, normalise};
use crate::note::front_matter::Properties;
use crate::paths::below_top;

/// In a table of notes, the header of the titles that their files and headings give them.
pub const FILE_NAME: &str = "(.md)";
/// A preview gives this many of the commonest reasons for a table.
const REASONS_SHOWN: usize = 3;

/// For the key of each name that a sheet or the world has, where it has it.
pub type Namesakes = HashMap<String, Namesake>;

#[derive(Default)]
struct Tables {
    tables: Vec<Table>,
    /// For each source and its sort: its table, and the column of each folded header.
    known: HashMap<(String, String), (usize, HashMap<String, usize>)>,
    /// For each table, how many of its notes had each reason, and each rival kind.
    reasons: Vec<Vec<(String, usize)>>,
    rivals: Vec<Vec<usize>>,
}

impl Tables {
    /// Adds a note to the table that is like `table`, and returns its number.
    fn add(
        &mut self,
        table: Table,
        place: &str,
        title: &str,
        (properties, note): (Properties, Note),
    ) -> usize {
        let key = (table.source.clone(), table.said.clone().unwrap_or_default());
        let is_doubtful = table.is_doubtful;
        let (number, headers) = self.known.entry(key).or_insert_with(|| {
            self.tables.push(table);
            self.reasons.push(Vec::new());
            self.rivals.push(Vec::new());
            (self.tables.len() - 1, HashMap::new())
        });
        let (table, mut cells) = (&mut self.tables[*number], vec![title.to_owned()]);
        for (key, value) in properties {
            let column = *headers.entry(fold(&key)).or_insert_with(|| {
                table.headers.push(key);
                table.headers.len() - 1
            });
            cells.resize(cells.len().max(column + 1), String::new());
            let gap = if cells[column].is_empty() { "" } else { ", " };
            cells[column].extend([gap, &value]);
        }
        table.is_doubtful |= is_doubtful;
        table.rows.push(Row {
            place: place.into(),
            cells,
            note: Some(note),
        });
        *number
    }

    fn count(&mut self, table: usize, reason: String) {
        let reasons = &mut self.reasons[table];
        match reasons.iter().position(|it| it.0 == reason) {
            Some(known) => reasons[known].1 += 1,
            None if reasons.len() < 50 => reasons.push((reason, 1)),
            None => {}
        }
    }

    fn with_reasons(mut self, lore: &Lore, language: Language) -> Vec<Table> {
        for ((table, reasons), rivals) in self
            .tables
            .iter_mut()
            .zip(&mut self.reasons)
            .zip(self.rivals)
        {
            reasons.sort_by_key(|it| std::cmp::Reverse(it.1));
            let commonest: Vec<&str> = reasons
                .iter()
                .take(REASONS_SHOWN)
                .map(|it| &*it.0)
                .collect();
            table.why = match commonest.is_empty() {
                true => WORDS.word(language, "no_evidence").into(),
                false => WORDS.phrase(language, "because", &[&commonest.join(", ")]),
            };
            let rivals = rivals.into_iter().filter(|&it| it != KINDS.keyed("other"));
            let rivals: Vec<String> = rivals
                .map(|it| Sort::of_kind(it).label(lore, language))
                .collect();
            if !rivals.is_empty() {
                table.why += " ";
                table.why += &WORDS.phrase(language, "could_be", &[&rivals.join("; ")]);
            }
        }
        self.tables
    }
}

fn table_of(folder: &str, sort: &Sort) -> Table {
    let (folder, title) = match folder {
        "" => (".", "Markdown".into()),
        folder => (folder, path_without_ids(folder)),
    };
    Table {
        source: format!("{folder} · {}", sort.value()),
        title,
        sort: Some(sort.clone()),
        headers: vec![FILE_NAME.into()],
        ..Table::default()
    }
}

/// The table for somebody else's note, as its evidence and the game master's corrections have it.
/// Also gives the key of the words for such a correction.
fn decide(note: &ForeignNote, decisions: &mut Decisions) -> (Table, Option<&'static str>) {
    let kind = note.verdict.kind.filter(|&it| it != KINDS.keyed("other"));
    let own_kind = || Sort::of(Collection::Articles, &note.own_kind());
    let mut table = table_of(
        &note.folders.join("/"),
        &kind.map_or_else(own_kind, Sort::of_kind),
    );
    let decided = match kind {
        _ if note.is_template => SKIP,
        Some(kind) => &KINDS.kind[kind].key,
        None if note.verdict.is_doubtful => "doubtful",
        None => "article",
    };
    table.source += &format!(" · {decided}");
    table.is_doubtful = note.verdict.is_doubtful;
    // A type that we do not know makes notes alike wherever they are.
    let unknown_type = note
        .type_word()
        .filter(|it| KINDS.head(&words(it)).is_none() && kind.is_none());
    table.like = match unknown_type {
        Some(word) => format!("type {} · {decided}", bare(word)),
        None => format!(
            "folder {} · {decided}",
            bare(note.folders.last().unwrap_or(&""))
        ),
    };

    let path = note.text.path;
    let one = format!("note {}", below_top(path));
    let folders = note
        .folders
        .iter()
        .rev()
        .filter(|_| decided != "article" || note.verdict.kind.is_some());
    let folders: Vec<String> = folders.map(|it| format!("{FOLDER}{}", fold(it))).collect();
    let mut keys = vec![table.source.as_str(), &table.like];
    keys.extend(
        folders
            .iter()
            .take(if note.is_template { 1 } else { usize::MAX })
            .map(String::as_str),
    );
    keys.extend((!note.is_template).then_some(""));
    let alone = decisions
        .list(&[path], &one)
        .or_else(|| decisions.remembered_list(&one));
    let together = decisions.list(&keys, &table.like);
    let said = alone
        .or(together)
        .or_else(|| decisions.remembered_list(&table.like));
    if alone.is_some() {
        (table.source, table.like, table.title) =
            (path.into(), path.into(), path_without_ids(note.text.stem));
    }
    table.said = (said.map(|it| it.0).or(note.is_template.then_some(SKIP))).map(Into::into);
    table.sort = said.and_then(|it| Sort::named(it.0)).or(table.sort);
    table.is_doubtful &= said.is_none();
    (table, said.map(|it| it.1))
}

pub fn read(
    notes: &[(&str, &str)],
    namesakes: &Namesakes,
    decisions: &mut Decisions,
    lore: &Lore,
    language: Language,
) -> Vec<Table> {
    // Our own notes are read in normalised form, since an editor may have changed their accents or
    // spaces. Other people's are read as they are.
    let normalised: Vec<_> = notes
        .iter()
        .map(|it| (normalise(it.0), normalise(it.1)))
        .collect();
    let added: Vec<_> = (normalised.iter().map(|it| added_to_front_page(&it.1))).collect();
    let (mut texts, mut originals) = (Vec::new(), Vec::new());
    for (((path, whole), original), added) in normalised.iter().zip(notes).zip(&added) {
        if added.as_ref().is_none_or(|added| !added.is_empty()) {
            texts.push(Text::new(path, added.as_deref().unwrap_or(whole)));
            originals.push((original.1, added.is_some()));
        }
    }
    let own = OwnNotes::among(&texts, added.iter().any(Option::is_some), lore);

    let (mut tables, mut foreign, mut front_pages) = (Tables::default(), Vec::new(), Vec::new());
    for (text, (whole, is_front_page)) in texts.into_iter().zip(originals) {
        match own.read(&text, language) {
            Some((list, properties, note)) => {
                let mut table = table_of(text.folder, &Sort::of(list.key, ""));
                table.like = table.source.clone();
                let chosen = [table.source.as_str(), ""].into_iter();
                table.said = chosen
                    .filter_map(|it| decisions.choices.lists.get(it))
                    .next()
                    .cloned();
                table.sort = table.said.as_deref().and_then(Sort::named).or(table.sort);
                // Our own note gives its title as a property, which is read first.
                let table = tables.add(table, text.path, "", (properties, note));
                tables.count(table, WORDS.word(language, "why_export").into());
            }
            None if is_front_page => {
                front_pages.push(text.path);
                foreign.push(text);
            }
            None if whole == text.whole => foreign.push(text),
            None => foreign.push(Text::new(text.path, whole)),
        }
    }
    let notes: Vec<ForeignNote> = foreign.iter().map(ForeignNote::new).collect();
    let namesake = |note: &ForeignNote| {
        let present = namesakes.get(&name_key(&note.title));
        decisions.namesake(note.text.path, present.copied())
    };
    let verdicts = evidence::decide(&notes, &Vec::from_iter(notes.iter().map(namesake)));
    for (mut note, verdict) in notes.into_iter().zip(verdicts) {
        note.verdict = verdict;
        if front_pages.contains(&note.text.path) {
            note.verdict.kind = Some(KINDS.keyed("session"));
        }
        let (table, correction) = decide(&note, decisions);
        let list = table
            .sort
            .as_ref()
            .map_or_else(|| Sort::of(Collection::Articles, "").list, |it| it.list);
        let (path, title, verdict) = (
            note.text.path,
            note.title_in(list.key).to_owned(),
            std::mem::take(&mut note.verdict),
        );
        let table = tables.add(table, path, &title, note.read(list, language));
        let reasons = correction.map_or(verdict.reasons, |key| vec![(key, String::new())]);
        for (key, word) in reasons.iter().take(REASONS_SHOWN) {
            tables.count(table, WORDS.phrase(language, key, &[word]));
        }
        let rivals = &mut tables.rivals[table];
        let rival = verdict
            .rival
            .filter(|it| correction.is_none() && !rivals.contains(it));
        rivals.extend(rival);
    }
    tables.with_reasons(lore, language)
}
