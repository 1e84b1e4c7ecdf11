//! A view of a world, indexed for an app: search, filters, links between names, and the web of
//! relations. After an edit, only the records that changed are indexed again.

mod facets;
mod names;
mod relation_graph;
mod search;
mod sheet;

use std::cell::OnceCell;
use std::rc::Rc;

use foldhash::HashMap;

pub use self::facets::{Choice, Facet, vocabulary};
pub use self::relation_graph::{GraphEdge, GraphNode, RelationGraph};
pub use self::search::{Listing, Query, Row, Sort};
pub use self::sheet::{DoubtedRecord, EndingOption, GuardedField, Knowledge, Sheet};
use crate::entries::{EntryWriter, News, Threat, Trend};
use crate::lore::Lore;
use crate::model::*;
use crate::players::View;
use crate::text::mentions::NameFinder;

/// One record's words, in lower case without accents.
struct SearchText {
    /// Where the record is in memory. A catalogue keeps its records alive and unchanged, so a
    /// record at the same address in a later world is the same record.
    address: usize,
    label: String,
    text: String,
}

pub struct Catalogue {
    view: View,
    /// For each list, in its order.
    folded: Vec<Vec<Rc<SearchText>>>,
    /// The first record with each name. It is reused across edits that change no name.
    named: Rc<OnceCell<Names>>,
}

type Names = NameFinder<(Collection, usize)>;

impl Catalogue {
    pub fn new(view: View, lore: &Lore, earlier: Option<&Self>) -> Self {
        let index_list = |&list: &Collection| {
            let known = earlier.map_or(&[][..], |earlier| &earlier.folded[list as usize]);
            let moved: OnceCell<HashMap<usize, &Rc<SearchText>>> = OnceCell::new();
            let index = |row: usize| {
                let address = std::ptr::from_ref(view.world.record(list, row)).addr();
                let same = known
                    .get(row)
                    .filter(|known| known.address == address)
                    .or_else(|| {
                        let moved = moved.get_or_init(|| {
                            known.iter().map(|known| (known.address, known)).collect()
                        });
                        moved.get(&address).copied()
                    });
                same.cloned()
                    .unwrap_or_else(|| Rc::new(folded(&view.world, lore, list, row, address)))
            };
            (0..view.world.count(list)).map(index).collect()
        };
        let folded: Vec<Vec<Rc<SearchText>>> = Collection::ALL.iter().map(index_list).collect();
        let is_named_alike = |(now, old): (&Vec<Rc<SearchText>>, &Vec<Rc<SearchText>>)| {
            let is_alike =
                |(now, old)| Rc::<SearchText>::ptr_eq(now, old) || now.label == old.label;
            now.len() == old.len() && now.iter().zip(old).all(is_alike)
        };
        let alike = earlier.filter(|old| folded.iter().zip(&old.folded).all(is_named_alike));
        Self {
            named: alike.map(|old| old.named.clone()).unwrap_or_default(),
            folded,
            view,
        }
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    pub fn name(&self) -> &str {
        &self.view.world.metadata.name
    }

    pub fn count(&self, list: Collection) -> usize {
        self.view.world.count(list)
    }

    /// The name of a record, if the audience knows of it.
    pub fn label(&self, list: Collection, id: &str) -> Option<&str> {
        let world = &self.view.world;
        Some(world.record(list, world.row_of(list, id)?).label())
    }

    /// The trends of the whole world.
    pub fn trends(&self, lore: &Lore) -> Vec<Trend> {
        self.writer(lore).trends(|_| true)
    }

    /// What the latest turns or ending changed, with links for a page.
    pub fn news(&self, lore: &Lore) -> Option<News> {
        self.writer(lore).news()
    }

    /// What each unfinished scheme does next. Players get none.
    pub fn threats(&self, lore: &Lore) -> Vec<Threat> {
        self.writer(lore).threats()
    }

    fn is_for_game_master(&self) -> bool {
        self.view.audience == crate::Audience::GameMaster
    }

    fn writer<'a>(&'a self, lore: &'a Lore) -> EntryWriter<'a> {
        EntryWriter::for_app(&self.view, lore)
    }
}

fn folded(world: &World, lore: &Lore, list: Collection, row: usize, address: usize) -> SearchText {
    let record = world.record(list, row);
    let mut text = record.marks().notes.clone();
    let mut add = |words: &str| {
        text.push('\n');
        text.push_str(words);
    };
    record.texts(&mut add);
    add(&record.marks().players_text);
    facets::of(world, list, row, &mut |key, value| {
        if matches!(key, "tipo" | "estado" | "natureza") {
            add(lore.word(Language::Portuguese, value));
            add(lore.word(Language::English, value));
        }
    });
    SearchText {
        address,
        label: fold(record.label()),
        text: fold(&text),
    }
}
