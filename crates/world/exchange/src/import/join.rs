//! Makes one draft of the rows and notes that are about the same person or town.

use std::collections::HashMap;

use world::model::Collection::*;
use world::model::Language;

use super::draft::Draft;
use super::{Preview, listed};
use crate::WORDS;
use crate::columns::HIDDEN;
use crate::memory::Fingerprint;
use crate::normalise::name_key;
use crate::note::links::name_in;

/// A draft is compared with at most this many of its namesakes.
const MAX_COMPARED: usize = 20;

/// Two rows of a sheet, or two notes of a folder, are two records whatever their names.
fn is_same(a: &Draft, b: &Draft, namesakes: usize) -> bool {
    let home = |it: &Draft| it.home().map(|it| name_key(name_in(it)));
    let is_elsewhere = home(a).zip(home(b)).is_some_and(|(a, b)| a != b);
    let is_row_and_note = a.note.is_some() != b.note.is_some();
    let is_somebody = matches!(
        a.list.key,
        Npcs | Heroes | Cities | Kingdoms | Factions | Monsters
    );
    a.source != b.source
        && (is_row_and_note || is_somebody)
        && (!is_elsewhere || is_row_and_note && namesakes == 2)
}

/// Adds `other` to `draft`. Returns the cells on which the two disagree, with their headers.
fn absorb(draft: &mut Draft, other: Draft, language: Language) -> Vec<(String, String)> {
    let mut differing = Vec::new();
    for (column, cell) in other.cells.into_iter().filter(|it| !it.1.is_empty()) {
        let own = draft.cell(&column.key);
        let is_alike = Fingerprint::of_cell(column, own) == Fingerprint::of_cell(column, &cell)
            || name_key(own) == name_key(&cell);
        if own.is_empty() || column.key == HIDDEN && crate::cells::answer(&cell) != Some(false) {
            draft.set(column, &cell);
        } else if !is_alike {
            differing.push((column.name[language as usize].clone(), cell));
        }
    }
    draft.found_home = draft.found_home.take().or(other.found_home);
    for extra in other.extra_cells.into_iter().chain(differing.clone()) {
        if !draft.extra_cells.contains(&extra) {
            draft.extra_cells.push(extra);
        }
    }
    match (&mut draft.note, other.note) {
        (Some(own), Some(note)) => {
            own.other_paths.push(note.path);
            own.aliases.extend(note.aliases);
            own.passages.extend(note.passages);
            own.picture = own.picture.take().or(note.picture);
        }
        (own @ None, note) => *own = note,
        (Some(_), None) => {}
    }
    differing
}

pub fn join(drafts: Vec<Draft>, language: Language, preview: &mut Preview) -> Vec<Draft> {
    let key = |draft: &Draft| {
        let is_named = draft.list.key.has_names() || draft.list.key == Quests;
        (draft.token.is_none() && is_named && !draft.title().is_empty())
            .then(|| (draft.list.key, name_key(draft.title())))
    };
    let mut namesakes = HashMap::<_, (usize, Vec<usize>)>::new();
    for key in drafts.iter().filter_map(key) {
        namesakes.entry(key).or_default().0 += 1;
    }
    let (mut joined, mut names) = (Vec::<Draft>::new(), Vec::new());
    // Each source gives a record at most one draft.
    let mut given = std::collections::HashSet::new();
    for draft in drafts {
        let Some((count, earlier)) = key(&draft).and_then(|key| namesakes.get_mut(&key)) else {
            joined.push(draft);
            continue;
        };
        let mut same = earlier
            .iter()
            .take(MAX_COMPARED)
            .filter(|&&it| is_same(&joined[it], &draft, *count));
        let Some(&same) = same.find(|&&it| given.insert((it, draft.source.clone()))) else {
            earlier.push(joined.len());
            joined.push(draft);
            continue;
        };
        names.push(draft.title().to_owned());
        for (header, cell) in absorb(&mut joined[same], draft, language) {
            let values = [joined[same].title(), name_in(&cell), &header];
            preview
                .warnings
                .push(WORDS.phrase(language, "disagree", &values));
        }
    }
    if !names.is_empty() {
        preview
            .warnings
            .push(WORDS.phrase(language, "joined", &[&listed(&names)]));
    }
    joined
}
