//! Turns drafts into records: which are new and which the world has, and where their links lead.

mod display;
mod fields;
mod housing;
mod identity;
mod merge;
mod pictures;
mod starts;
mod texts;

use std::collections::{BTreeMap, HashMap, HashSet};

use serde_json::Value;
use world::model::*;
use world::{ListMove, Lore, Put};

use self::pictures::Pictures;
use super::draft::Draft;
use super::homes::is_name;
use super::ledger::{self, Base, Pending};
use super::names::{Known, Names};
use super::{Choices, Link, PictureFile, Preview, listed};
use crate::WORDS;
use crate::cells::Cells;
use crate::columns::{COLUMNS, Column, bare};
use crate::kinds::KINDS;
use crate::memory::{Memory, stamp};

/// What a row said before it was edited.
enum Past {
    /// The row is known from the export that wrote it, or from the import that last read it.
    Known(Base),
    /// The row is from an export of the first release, which has no fingerprints.
    FirstRelease,
    /// The row is from another program, and has not been imported before.
    NeverImported,
}

/// A draft that has been given its id.
struct MatchedRow {
    draft: Draft,
    id: String,
    /// The key of the row's entry in the ledger.
    key: String,
    past: Past,
    /// The record as the world has it, if it does.
    before: Option<Value>,
    /// Whether the row is from this world's own export, where an empty cell means an empty field.
    is_own_export: bool,
    implied: bool,
    /// The list and row that its record leaves.
    moved_from: Option<(Collection, usize)>,
}

struct Importer<'a> {
    world: &'a World,
    lore: &'a Lore,
    stamp: String,
    /// Whether any turn, fight or quest has been played in the world.
    is_played: bool,
    /// The keys of the conflicts in which the file wins.
    taken: HashSet<&'a str>,
    language: Language,
    preview: &'a mut Preview,
    cells: Cells,
    names: Names,
    pictures: Pictures<'a>,
    ids: HashMap<Collection, Box<dyn Iterator<Item = String> + 'a>>,
    claimed: HashSet<(Collection, String)>,
    /// Each relation, by its two characters in order.
    pairs: HashMap<[String; 2], String>,
    /// The rows that are still to be merged.
    waiting: Vec<MatchedRow>,
    /// The id of the city that the game master chose for records that name none.
    chosen_city: Option<String>,
    /// For the key of each warning that is about many records, their names.
    named_in: BTreeMap<&'static str, Vec<String>>,
    /// The ids of the kingdoms that a new city has become the capital of.
    capitals: HashSet<String>,
    /// What each place and article of the import is in.
    parents: HashMap<Reference, Reference>,
    moves: Vec<ListMove>,
    mentioned: HashSet<String>,
    /// For each name in an unedited link of this world's export: the link's column and its row's
    /// memory. They tell which record had that name then.
    exported_links: HashMap<(Collection, String), (&'static Column, Memory)>,
    /// The ledger's keys of the names that `pending` has.
    remembered: HashSet<String>,
    pending: Vec<Pending>,
    puts: Vec<Put>,
    /// Renames go after every other put, so that a new name reaches all the text that those write.
    renames: Vec<Put>,
}

/// The records to write, and what to remember of the rows.
pub fn puts(
    world: &World,
    lore: &Lore,
    pictures: &[PictureFile],
    drafts: Vec<Draft>,
    choices: &Choices,
    language: Language,
    preview: &mut Preview,
) -> (Vec<Put>, Vec<ListMove>, Vec<Pending>) {
    let pair = |tie: &Relation| {
        (
            identity::sorted([&tie.a, &tie.b].map(ToString::to_string)),
            tie.id.to_string(),
        )
    };
    let mut importer = Importer {
        world,
        lore,
        stamp: stamp(world),
        is_played: world.turn() > 0
            || world.party != Party::default()
            || (world.quests.iter()).any(|quest| quest.state != QuestState::Available),
        taken: choices.take_file.iter().map(String::as_str).collect(),
        language,
        preview,
        cells: Cells::new(lore),
        names: Names::of(world),
        pictures: Pictures::new(pictures),
        ids: HashMap::new(),
        claimed: HashSet::new(),
        pairs: world.relations.iter().map(pair).collect(),
        waiting: Vec::new(),
        chosen_city: choices.city.clone().filter(|city| !city.is_empty()),
        named_in: BTreeMap::new(),
        capitals: HashSet::new(),
        parents: HashMap::new(),
        moves: Vec::new(),
        mentioned: HashSet::new(),
        exported_links: HashMap::new(),
        remembered: HashSet::new(),
        pending: Vec::new(),
        puts: Vec::new(),
        renames: Vec::new(),
    };
    importer.match_rows(drafts);
    if let Some(city) = importer.chosen_city.take() {
        let found = importer.names.find(&[Collection::Cities], &city, "");
        importer.chosen_city = found.first().map(|it| it.id.clone());
        if importer.chosen_city.is_none() {
            importer.problem("no_such_city", &[&city]);
        }
    }
    while !importer.waiting.is_empty() {
        for matched in std::mem::take(&mut importer.waiting) {
            importer.merge(matched);
        }
    }
    let [wanted, unused] = importer.pictures.wanted_and_unused();
    importer.preview.wanted_pictures = wanted;
    importer.named_in.insert("unused_pictures", unused);
    for (key, names) in std::mem::take(&mut importer.named_in) {
        let free_lands = WORDS.word(world.language(), "free_lands");
        match key {
            _ if names.is_empty() => {}
            "no_kingdom" => importer.warn(key, &[free_lands, &listed(&names)]),
            _ => importer.warn(key, &[&listed(&names)]),
        }
    }
    importer.puts.sort_by_key(|put| put.list as usize);
    importer.puts.append(&mut importer.renames);
    (importer.puts, importer.moves, importer.pending)
}

impl<'a> Importer<'a> {
    fn warn(&mut self, key: &str, values: &[&str]) {
        self.preview
            .warnings
            .push(WORDS.phrase(self.language, key, values));
    }

    fn name_in_warning(&mut self, key: &'static str, name: String) {
        self.named_in.entry(key).or_default().push(name);
    }

    fn problem(&mut self, key: &str, values: &[&str]) {
        self.preview
            .problems
            .push(WORDS.phrase(self.language, key, values));
    }

    fn mention(&mut self, name: &str, list: Option<Collection>) {
        if self.mentioned.insert(fold(name)) {
            self.preview.links.push(Link {
                name: name.into(),
                list,
            });
        }
    }

    fn record(&self, list: Collection, id: &str) -> Option<Value> {
        serde_json::from_str(
            &self
                .world
                .record(list, self.world.row_of(list, id)?)
                .to_json(),
        )
        .ok()
    }

    /// The name or title that the world has for a record.
    fn title(&self, list: Collection, id: &str) -> Option<&'a str> {
        Some(
            self.world
                .record(list, self.world.row_of(list, id)?)
                .label(),
        )
    }

    /// Later imports that use this name find the record by it, whatever it is called by then.
    fn remember_name(&mut self, list: Collection, name: &str, id: &str) {
        let key = ledger::name_key(list, name);
        if self.remembered.insert(key.clone()) {
            self.pending.push(Pending::new(key, list, id));
        }
    }

    fn unused_id(&mut self, list: Collection) -> String {
        let world = self.world;
        let ids = self
            .ids
            .entry(list)
            .or_insert_with(|| Box::new(world.unused_ids(list)));
        ids.next().unwrap_or_default()
    }

    /// Adds a record that a row names, but that is neither in the world nor in the import.
    fn add_implied(&mut self, list: Collection, name: &str, by: &Draft) -> Option<Known> {
        let (columns, id) = (COLUMNS.of(list)?, self.unused_id(list));
        let known = Known {
            list,
            id: id.clone(),
            title: name.into(),
            reference: id.clone(),
        };
        self.names.expect(known.clone(), std::iter::once(name));
        let mut cells = vec![(&columns.columns[0], name.to_owned())];
        // A character's row may say which kingdom its city is in, and a quest's how strong its monster is.
        let said = by
            .extra_cells
            .iter()
            .filter(|it| {
                KINDS
                    .word(&bare(&it.0))
                    .is_some_and(|it| it.kind == KINDS.keyed("kingdom"))
            })
            .filter_map(|(header, cell)| Some((columns.column(header)?.0, cell.clone())));
        cells.extend(
            said.filter(|cell| cell.0.key == "reino_id" && is_name(&cell.1))
                .take(1),
        );
        let level = columns
            .column("nivel")
            .map(|it| (it.0, by.cell("nivel_recomendado").to_owned()));
        cells.extend(level);
        let draft = Draft {
            cells,
            ..Draft::new(columns, &by.place)
        };
        self.waiting.push(MatchedRow {
            draft,
            id,
            key: String::new(),
            past: Past::NeverImported,
            before: None,
            is_own_export: false,
            implied: true,
            moved_from: None,
        });
        Some(known)
    }
}
