//! The mechanics that a lineage can draw on, and against which it is novel.

use std::collections::BTreeSet;

use arcade::WORDS;
use include_dir::{Dir, include_dir};
use rules::{Document, Graph};

use crate::base::{is_same_word, words_of};
use crate::page::PORTUGUESE;

static MECHANICS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../content/mechanics");

/// One mechanic with the kinds and meters that it needs.
#[derive(Clone, Debug)]
pub struct Entry {
    pub fragment: Document,
    pub(crate) graph: Graph,
}

impl Entry {
    /// `None` unless the fragment holds exactly one mechanic.
    pub fn new(fragment: Document) -> Option<Self> {
        let graph = Graph::of(&fragment, &WORDS, |_| true);
        (fragment.mechanics.len() == 1).then_some(Self { fragment, graph })
    }

    pub fn name(&self) -> &str {
        &self.fragment.mechanics[0].name.text
    }

    /// The same for two entries that differ only in names, looks, constants and order.
    pub fn structure(&self) -> String {
        self.graph.edges().collect::<Vec<_>>().join("\n")
    }

    /// Whether a word of a prompt is in its name, or in those of its kinds and meters, in
    /// English or Portuguese.
    pub fn answers_to(&self, word: &str) -> bool {
        let kinds = self.fragment.kinds.iter().map(|it| it.name.text.as_str());
        let meters = self.fragment.meters.iter().map(|it| it.name.text.as_str());
        let names = kinds.chain(meters).chain([self.name()]);
        let mut own = names.flat_map(|it| words_of(&format!("{it} {}", PORTUGUESE.title(it))));
        own.any(|it| is_same_word(&it, word))
    }
}

#[derive(Clone, Debug)]
pub struct Archive {
    entries: Vec<Entry>,
    structures: BTreeSet<Graph>,
}

impl Archive {
    pub fn shipped() -> Self {
        let mut files: Vec<_> = MECHANICS.files().collect();
        files.sort_by_key(|file| file.path());
        let entries = files.iter().map(|file| {
            let fragment = file
                .contents_utf8()
                .and_then(|it| rules::parse(it, &WORDS).ok());
            fragment
                .and_then(Entry::new)
                .expect("the shipped mechanics are checked by tests")
        });
        let entries: Vec<_> = entries.collect();
        Self {
            structures: entries.iter().map(|it| it.graph.clone()).collect(),
            entries,
        }
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Whether an entry has this one's structure.
    pub fn has(&self, entry: &Entry) -> bool {
        self.structures.contains(&entry.graph)
    }

    /// Adds an entry unless its structure is there already.
    pub fn add(&mut self, entry: Entry) {
        if self.structures.insert(entry.graph.clone()) {
            self.entries.push(entry);
        }
    }
}
