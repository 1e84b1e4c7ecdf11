//! Decides what each note of a vault is, from its own evidence and from what the others say of it.

use std::collections::{HashMap, HashSet};

use world::model::Collection;

use super::folders::is_index;
use super::{Evidence, NARROWING, Verdict, folder_meaning};
use crate::columns::bare;
use crate::import::foreign_notes::ForeignNote;
use crate::kinds::{KINDS, Meaning, Sense, is_among, words};
use crate::note::links::{links, target};
use crate::note::vault_paths::VaultPaths;

/// The list of a row or a record that has a note's name, and the key of the words that say which.
pub type Namesake = (Collection, &'static str);

/// What the vault's folders hold. Each is given by its path.
#[derive(Default)]
struct Layout<'n> {
    /// The folders that a note of the same name is about, as the folder above and a bare name.
    records: HashSet<(&'n [&'n str], String)>,
    /// Those that have a tavern, a shop or a district, given in the same way.
    towns: HashSet<(&'n [&'n str], String)>,
    beside_npcs: HashSet<&'n [&'n str]>,
    /// Those that have a note in or below them, besides one that stands for them.
    filled: HashSet<&'n [&'n str]>,
}

impl<'n> Layout<'n> {
    fn of(notes: &'n [ForeignNote]) -> Self {
        let (mut layout, mut seen) = (Self::default(), HashSet::new());
        let has = |name: &str, known| words(name).iter().any(|it| is_among(known, it));
        for note in notes {
            let folders = &note.folders[..];
            if !note.is_front_page() {
                layout.records.insert((folders, bare(note.name)));
            }
            (layout.filled).extend((1..=folders.len()).map(|depth| &folders[..depth]));
            let mut add_town = |at: usize| layout.towns.insert((&folders[..at], bare(folders[at])));
            if !folders.is_empty() && has(note.name, &KINDS.streets) {
                add_town(folders.len() - 1);
            }
            if !seen.insert(folders) {
                continue;
            }
            if folders.len() > 1 && has(folders[folders.len() - 1], &KINDS.streets) {
                add_town(folders.len() - 2);
            }
            let holds_npcs = |it: &&str| folder_meaning(it).is_some_and(Meaning::is_npc);
            let npcs = folders.iter().position(holds_npcs);
            layout.beside_npcs.extend(npcs.map(|at| &folders[..at]));
        }
        layout
    }

    fn evidence(&self, note: &ForeignNote) -> Evidence {
        let (mut evidence, folders) = (Evidence::default(), &note.folders[..]);
        evidence.folders(folders, &|at| {
            self.records.contains(&(&folders[..at], bare(folders[at])))
        });
        // Beside a folder of NPCs, "Characters" are the players'.
        if let Some((folder, above)) = folders.split_last()
            && ["characters", "personagens"]
                .contains(&bare(folder).trim_start_matches(char::is_numeric))
            && self.beside_npcs.contains(above)
        {
            evidence.add(Meaning::vague("hero"), NARROWING, "why_folder", folder);
        }
        // A district has taverns too, but says what it is.
        if self.towns.contains(&(folders, bare(note.name)))
            && KINDS.head(&words(note.name)).is_none()
        {
            evidence.add(Meaning::vague("city"), NARROWING, "why_streets", "");
        }
        evidence
    }

    /// Whether a folder's `index.md` introduces the notes beside it, and is not about one thing.
    fn introduces(&self, note: &ForeignNote, kind: Option<usize>) -> bool {
        let own = [&note.folders[..], &[note.name]].concat();
        let has_parts = |kind: usize| {
            let kind = &KINDS.kind[kind];
            kind.holds_others || kind.key == "place"
        };
        note.is_front_page()
            && (KINDS
                .word(&bare(note.name))
                .is_some_and(|it| it.sense != Sense::Noun)
                || self.filled.contains(&own[..]) && !kind.is_some_and(has_parts))
    }
}

/// The verdict on each of `notes`. `namesakes` has an item for each.
pub fn decide(notes: &[ForeignNote], namesakes: &[Option<Namesake>]) -> Vec<Verdict> {
    let layout = Layout::of(notes);
    let own_evidence = |(note, namesake): (&ForeignNote, &Option<Namesake>)| {
        let mut evidence = layout.evidence(note);
        evidence.properties(&note.text.parts.properties, &note.outline);
        evidence.name(&note.title);
        evidence.prose(&note.outline, &note.title);
        if let &Some((list, why)) = namesake
            && let Some(kind) = KINDS.kind.iter().find(|it| it.list == list)
        {
            let weight = if why == "why_row" { 8 } else { 4 };
            evidence.add(Meaning::vague(&kind.key), weight, why, "");
        }
        evidence
    };
    let mut evidence: Vec<Evidence> = notes.iter().zip(namesakes).map(own_evidence).collect();
    add_links(notes, &mut evidence);
    let verdict = |(note, evidence): (&ForeignNote, Evidence)| match evidence.verdict() {
        _ if note.is_template => article("why_template"),
        found if is_index(note.name) || layout.introduces(note, found.kind) => article("why_index"),
        found => found,
    };
    let mut verdicts: Vec<Verdict> = notes.iter().zip(evidence).map(verdict).collect();
    keep_one_note_for_each_person(notes, &mut verdicts);
    verdicts
}

fn article(why: &'static str) -> Verdict {
    Verdict {
        reasons: vec![(why, String::new())],
        ..Verdict::default()
    }
}

/// Adds to each note's evidence the keys and headings under which the others name it.
fn add_links(notes: &[ForeignNote], evidence: &mut [Evidence]) {
    let mut paths = VaultPaths::default();
    for (number, note) in notes.iter().enumerate() {
        paths.add(note.text.stem, number);
    }
    for note in notes.iter().filter(|it| !it.is_template) {
        let mut add = |link: &str, label: &str| {
            if let Some(&linked) = paths.find(target(link).0, note.text.stem) {
                evidence[linked].linked_under(label);
            }
        };
        for (key, value) in &note.text.parts.properties {
            links(value).for_each(|link| add(link, key));
            // "city: Ford" needs no brackets.
            if !value.contains("[[") && KINDS.polity(&bare(key)).is_some() {
                add(value, key);
            }
        }
        for (link, label) in &note.outline.links {
            label.iter().for_each(|label| add(link, label));
        }
    }
}

/// "Tam - Backstory", beside "Tam", is an article about Tam and no second hero.
fn keep_one_note_for_each_person(notes: &[ForeignNote], verdicts: &mut [Verdict]) {
    let mut people = HashMap::<String, Vec<(bool, usize)>>::new();
    for (number, note) in notes.iter().enumerate() {
        let kind = verdicts[number].kind.map(|it| KINDS.kind[it].key.as_str());
        if matches!(kind, Some("person" | "hero")) {
            let subject = note.subject();
            let rest = [words(&note.title[subject.len()..]), words(note.name)].concat();
            let is_aspect = rest.iter().any(|it| is_among(&KINDS.aspects, it));
            let notes = people.entry(bare(subject)).or_default();
            notes.push((is_aspect, number));
        }
    }
    for mut notes in people.into_values() {
        notes.sort_unstable();
        for &(_, number) in notes[1..].iter().filter(|it| it.0) {
            verdicts[number] = article("why_aspect");
        }
    }
}
