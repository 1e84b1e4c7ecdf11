//! Turns drafts into records: which are new and which the world has, and where their links lead.

mod fields;
mod identity;
mod merge;
mod shown;
mod whereabouts;

use std::collections::{HashMap, HashSet};

use serde_json::Value;
use world::model::*;
use world::{Lore, Put};

use super::ledger::{self, Base, Pending};
use super::mapping::Draft;
use super::names::{Known, Names};
use super::{Choices, Link, Preview};
use crate::cells::Cells;
use crate::columns::{COLUMNS, Column};
use crate::memory::{Memory, stamp};
use crate::{File, WORDS};

/// How many homeless records a warning names.
const NAMED: usize = 8;

/// What a row said before it was edited.
enum Past {
    /// From the export that wrote it, or from the import that last read it.
    Known(Base),
    /// It is from an export of the first release, which remembers nothing.
    Forgotten,
    /// It is from elsewhere, and has not been imported before.
    Unseen,
}

/// A draft that has been given its id.
struct Placed {
    draft: Draft,
    id: String,
    /// Of its entry in the ledger.
    key: String,
    past: Past,
    /// The record as the world has it, if it does.
    before: Option<Value>,
    /// It carries this world's id, so an empty cell means an empty field.
    is_whole: bool,
    implied: bool,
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
    pictures: HashMap<String, &'a File>,
    ids: HashMap<Collection, Box<dyn Iterator<Item = String> + 'a>>,
    claimed: HashSet<(Collection, String)>,
    /// Each relation, by its two characters in order.
    pairs: HashMap<[String; 2], String>,
    /// Those still to be written.
    waiting: Vec<Placed>,
    /// Where records go that name no kingdom, or no city.
    homes: HashMap<Collection, Known>,
    homeless: Vec<String>,
    /// For each record coming in, the names that may say where it is, the likeliest first.
    clues: HashMap<(Collection, String), Vec<String>>,
    mentioned: HashSet<String>,
    /// For a name in an unedited link of this world's export: its column, and its row's memory.
    witnesses: HashMap<(Collection, String), (&'static Column, Memory)>,
    /// The ledger's keys of the names that `pending` has.
    remembered: HashSet<String>,
    pending: Vec<Pending>,
    puts: Vec<Put>,
    /// They go after every other put, so that a new name reaches all that those write.
    renames: Vec<Put>,
}

/// The records to write, and what to remember of the rows.
pub fn puts(
    world: &World,
    lore: &Lore,
    files: &[File],
    drafts: Vec<Draft>,
    choices: &Choices,
    language: Language,
    preview: &mut Preview,
) -> (Vec<Put>, Vec<Pending>) {
    let pictures = files.iter().filter(|file| super::is_picture(&file.path));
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
        pictures: pictures.map(|it| (fold(base_name(&it.path)), it)).collect(),
        ids: HashMap::new(),
        claimed: HashSet::new(),
        pairs: world.relations.iter().map(pair).collect(),
        waiting: Vec::new(),
        homes: HashMap::new(),
        homeless: Vec::new(),
        clues: HashMap::new(),
        mentioned: HashSet::new(),
        witnesses: HashMap::new(),
        remembered: HashSet::new(),
        pending: Vec::new(),
        puts: Vec::new(),
        renames: Vec::new(),
    };
    importer.place_all(drafts);
    if let Some(city) = choices.city.as_ref().filter(|city| !city.is_empty()) {
        match importer.names.find(Some(Collection::Cities), city).first() {
            Some(&known) => drop(importer.homes.insert(Collection::Cities, known.clone())),
            None => importer.problem("no_such_city", &[city]),
        }
    }
    while !importer.waiting.is_empty() {
        for placed in std::mem::take(&mut importer.waiting) {
            importer.merge(placed);
        }
    }
    if let (Some(home), names @ [_, ..]) = (
        importer.homes.get(&Collection::Cities),
        &importer.homeless[..],
    ) {
        let more = if names.len() > NAMED { "…" } else { "" };
        let names = names[..names.len().min(NAMED)].join(", ") + more;
        let warning = WORDS.phrase(language, "homeless", &[&home.title, &names]);
        importer.preview.warnings.push(warning);
    }
    importer.puts.sort_by_key(|put| put.list as usize);
    importer.puts.append(&mut importer.renames);
    (importer.puts, importer.pending)
}

fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

impl<'a> Importer<'a> {
    fn warn(&mut self, key: &str, values: &[&str]) {
        self.preview
            .warnings
            .push(WORDS.phrase(self.language, key, values));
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

    /// Adds a record that a row names and that nobody has.
    fn imply(&mut self, list: Collection, name: &str, by: &Draft) -> Option<Known> {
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
            .asides
            .iter()
            .filter_map(|(header, cell)| Some((columns.column(header)?.0, cell.clone())));
        cells.extend(said.filter(|cell| cell.0.key == "reino_id").take(1));
        let level = columns
            .column("nivel")
            .map(|it| (it.0, by.cell("nivel_recomendado").to_owned()));
        cells.extend(level);
        let draft = Draft {
            list: columns,
            place: by.place.clone(),
            reference: String::new(),
            token: None,
            cells,
            asides: Vec::new(),
            note: None,
        };
        self.waiting.push(Placed {
            draft,
            id,
            key: String::new(),
            past: Past::Unseen,
            before: None,
            is_whole: false,
            implied: true,
        });
        Some(known)
    }

    /// The first kingdom or city of the world or of the import, or else a new one.
    fn usual_home(&mut self, list: Collection, by: &Draft) -> Option<Known> {
        if !self.homes.contains_key(&list) {
            let first = match self.world.count(list) {
                0 => self.world.unused_ids(list).next()?,
                _ => self.world.record(list, 0).id().into(),
            };
            let name: String = match (list, self.world.metadata.name.trim()) {
                (Collection::Kingdoms, name) if !name.is_empty() => name.into(),
                _ => WORDS.word(self.world.language(), "unnamed_city").into(),
            };
            let known = self.names.with_id(list, &first).cloned();
            let home = known.or_else(|| self.imply(list, &name, by))?;
            self.homes.insert(list, home);
        }
        self.homes.get(&list).cloned()
    }
}
