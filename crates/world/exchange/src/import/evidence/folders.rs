//! What the names of folders, and of the notes about them, say.

use super::{ENOUGH, Evidence, NARROWING, SURE};
use crate::kinds::{KINDS, Meaning, Sense, is_among, spaced, words};

/// A folder's name without the numbers that order it.
fn folder_words(folder: &str) -> Vec<String> {
    let mut words = words(&spaced(folder));
    let is_order =
        |word: &&String| word.len() == 1 || word.starts_with(|it: char| it.is_ascii_digit());
    words.drain(..words.iter().take_while(is_order).count());
    words
}

/// What a folder's name says that it holds. "Waterdeep NPCs" does, but not "Brookby City" or "Party 1".
pub fn folder_meaning(folder: &str) -> Option<Meaning> {
    let mut words = folder_words(folder);
    let whole = KINDS.word(&words.concat());
    words.retain(|word| word == "de" || !is_among(&KINDS.qualifiers, word));
    let meaning = whole.or_else(|| KINDS.word(&words.concat())).or_else(|| {
        let first = words
            .split(|word| ["and", "e"].contains(&word.as_str()))
            .next()?;
        KINDS.head(first).filter(|it| it.is_plural)
    });
    meaning.filter(|it| it.sense != Sense::Noun || it.is_plural)
}

pub fn is_template_folder(folder: &str) -> bool {
    let words = folder_words(folder);
    [words.first(), words.last()]
        .into_iter()
        .flatten()
        .any(|it| is_among(&KINDS.templates, it))
}

/// Whether a note's name is that of a list of things, or of a page about its folder.
pub fn is_index(name: &str) -> bool {
    let mut words = folder_words(name);
    let is_about = ([words.first(), words.last()].into_iter().flatten())
        .any(|it| ["index", "indice", "moc"].contains(&it.as_str()));
    let is_named_so = KINDS.indexes.has(&words.concat());
    let whole = KINDS.word(&words.concat());
    words.retain(|word| !is_among(&KINDS.qualifiers, word) && !KINDS.indexes.has(word));
    let meaning = whole.or_else(|| KINDS.word(&words.concat()));
    is_about
        || is_named_so
        || meaning
            .is_some_and(|it| it.sense != Sense::Noun && (it.is_plural || it.sense == Sense::Vague))
}

/// The folders that say what they hold, the nearest first, each with its place in `folders`.
fn named(folders: &[&str]) -> impl Iterator<Item = (usize, Meaning)> {
    (folders.iter().enumerate().rev()).filter_map(|(place, folder)| {
        // The outermost may be the campaign's name, such as "The Lost Cities".
        let is_whole = || {
            let whole = KINDS.word(&folder_words(folder).concat());
            whole.is_some_and(|it| it.sense != Sense::Noun)
        };
        let meaning = folder_meaning(folder).filter(|_| place > 0 || is_whole());
        Some((place, meaning?))
    })
}

impl Evidence {
    /// Adds the nearest folder that says what it holds. `is_record` tells whether a note stands for
    /// the folder with this place in `folders`.
    pub(super) fn folders(&mut self, folders: &[&str], is_record: &dyn Fn(usize) -> bool) {
        let mut named = named(folders);
        let Some((mut place, mut meaning)) = named.next() else {
            return;
        };
        let is_all = |known, at: usize| words(folders[at]).iter().all(|it| is_among(known, it));
        let is_side = |at: usize| is_all(&KINDS.sides, at);
        let mut most = SURE;
        if let Some((outer, above)) = named.next() {
            let is_beside = || (outer + 1..place).all(|at| is_all(&KINDS.qualifiers, at));
            let sorts_people = meaning.is_a_place() || meaning.is_one_of(&["faction", "faith"]);
            if is_side(place) && above.is_one_of(&["person", "faction"]) && is_beside() {
                // "Factions/Allies" holds factions, and "NPCs/Enemies" people.
                (place, meaning) = (outer, above);
            } else if above.is_npc() && sorts_people {
                // "NPCs/Guilds" may hold the guilds, or their members.
                self.add(above, ENOUGH, "why_folder", folders[outer]);
                most = ENOUGH;
            }
        }
        let (kind, folder) = (&KINDS.kind[meaning.kind], folders[place]);
        let mut between =
            (place + 1..folders.len()).filter(|&at| !is_all(&KINDS.qualifiers, at) && !is_side(at));
        let somewhere = Meaning::vague("place");
        let (meaning, weight) = match between.clone().next() {
            None if kind.key == "other" => (meaning, ENOUGH),
            // People file towns and ruins under "Regions" too.
            None if kind.key == "region" => {
                self.add(somewhere, NARROWING, "why_folder", folder);
                (meaning, NARROWING)
            }
            None => (meaning, SURE),
            // What is filed under a town or a person is seldom another of the same.
            Some(_) if meaning.kind == somewhere.kind => (somewhere, ENOUGH),
            Some(_) if meaning.is_a_place() => (somewhere, NARROWING),
            Some(_) if between.any(is_record) => return,
            Some(_) if kind.holds_others => (meaning, NARROWING),
            Some(_) => (meaning, ENOUGH),
        };
        self.add(meaning, weight.min(most), "why_folder", folder);
    }
}
