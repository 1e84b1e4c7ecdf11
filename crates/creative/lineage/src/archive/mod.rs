//! The archive: the mechanics that a lineage can draw on, and that its novelty is measured against.

mod fit;
mod part;
mod sketch;
pub mod template;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use include_dir::{Dir, include_dir};
use rules::{Document, Graph, Phrasebook};

use crate::Host;
use crate::language::{PORTUGUESE, is_same_word, words_of};
pub(crate) use part::SHIPPED as SHIPPED_PARTS;
pub use part::{Feat, Part, Parts, Slot, meets_needs};
pub use sketch::{Room, Sketch};

static MECHANICS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../../content/mechanics");

/// One mechanic with the kinds and meters that it needs.
#[derive(Clone, Debug)]
pub struct Entry {
    pub fragment: Document,
    graph: Graph,
    host: Host,
    /// For a part of a twist: its slot, and what it needs of a game.
    part: Option<(Slot, String)>,
}

impl Entry {
    /// An entry for 2D games. `None` unless the fragment holds exactly one mechanic.
    pub fn new(fragment: Document) -> Option<Self> {
        Self::of(Host::Arcade, fragment)
    }

    pub(crate) fn of(host: Host, fragment: Document) -> Option<Self> {
        (fragment.mechanics.len() == 1).then(|| Self {
            graph: Graph::of(&fragment, host.words(), |_| true),
            fragment,
            host,
            part: None,
        })
    }

    /// Reads a rules file that holds one mechanic, for any host.
    pub fn read(source: &str) -> Option<Self> {
        let host = Host::of(source);
        Self::of(host, rules::parse(source, host.words()).ok()?)
    }

    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    pub fn host(&self) -> Host {
        self.host
    }

    /// `None` for a prize or an invention.
    pub fn slot(&self) -> Option<Slot> {
        self.part.as_ref().map(|it| it.0)
    }

    pub(crate) fn hint(&self, book: &Phrasebook) -> String {
        let fragment = &self.fragment;
        book.describe(fragment, &fragment.mechanics[0], self.host.words())
    }

    pub fn name(&self) -> &str {
        &self.fragment.mechanics[0].name.text
    }

    /// A text that is equal for two entries that differ only in names, looks, constants and order.
    pub fn structure(&self) -> String {
        let host = (self.host != Host::Arcade).then_some(self.host.words().host);
        let lines: Vec<_> = host.into_iter().chain(self.graph.edges()).collect();
        lines.join("\n")
    }

    /// Whether a prompt's word is in the entry's name, or in the name of one of its kinds or
    /// meters, in English or Portuguese. A mod declares no kinds, so its hint is searched too.
    pub fn answers_to(&self, word: &str) -> bool {
        let kinds = self.fragment.kinds.iter().map(|it| it.name.text.as_str());
        let meters = self.fragment.meters.iter().map(|it| it.name.text.as_str());
        let names = kinds.chain(meters).chain([self.name()]);
        let names = names.map(|it| format!("{it} {}", PORTUGUESE.title(it)));
        let hints = (self.host == Host::Arena)
            .then(|| [self.hint(&Phrasebook::default()), self.hint(&PORTUGUESE)]);
        let mut own = (names.chain(hints.into_iter().flatten())).flat_map(|it| words_of(&it));
        own.any(|it| is_same_word(&it, word))
    }
}

#[derive(Clone, Debug)]
pub struct Archive {
    entries: BTreeMap<Host, Vec<Entry>>,
    structures: BTreeSet<(Host, Graph)>,
    parts: Cow<'static, Parts>,
    /// The names of the entries that were added to the shipped ones.
    invented: Vec<String>,
}

impl Archive {
    pub fn shipped() -> Self {
        Self::of(Cow::Borrowed(&*SHIPPED_PARTS))
    }

    /// The shipped prizes with other parts, for trying those out.
    pub fn with_parts(parts: Parts) -> Self {
        Self::of(Cow::Owned(parts))
    }

    fn of(parts: Cow<'static, Parts>) -> Self {
        let folders = [&MECHANICS].into_iter().chain(MECHANICS.dirs());
        let mut files: Vec<_> = folders.flat_map(Dir::files).collect();
        files.sort_by_key(|file| file.path());
        let prizes = files
            .into_iter()
            .map(|it| it.contents_utf8().and_then(Entry::read));
        let (mut entries, mut structures) = (BTreeMap::<_, Vec<_>>::new(), BTreeSet::new());
        for entry in prizes.chain(parts.all.iter().map(Part::entry)).flatten() {
            structures.insert((entry.host, entry.graph.clone()));
            entries.entry(entry.host).or_default().push(entry);
        }
        Self {
            entries,
            structures,
            parts,
            invented: Vec::new(),
        }
    }

    pub fn parts(&self) -> &Parts {
        &self.parts
    }

    /// The names of the mechanics that lineages have added.
    pub fn invented(&self) -> &[String] {
        &self.invented
    }

    /// The entries of every host.
    pub fn all(&self) -> impl Iterator<Item = &Entry> {
        self.entries.values().flatten()
    }

    /// The entries for 2D games.
    pub fn entries(&self) -> &[Entry] {
        self.entries_for(Host::Arcade)
    }

    /// The entries for one host. Another host's entries use words that mean nothing in this one.
    pub fn entries_for(&self, host: Host) -> &[Entry] {
        self.entries.get(&host).map_or(&[], Vec::as_slice)
    }

    /// Whether the archive holds an entry of the same structure.
    pub fn has(&self, entry: &Entry) -> bool {
        self.structures.contains(&(entry.host, entry.graph.clone()))
    }

    /// Adds an entry unless its structure is there already.
    pub fn add(&mut self, entry: Entry) {
        if self.structures.insert((entry.host, entry.graph.clone())) {
            self.invented.push(entry.name().into());
            self.entries.entry(entry.host).or_default().push(entry);
        }
    }
}
