//! Turns drafts into records: which are new and which the world has, and where their links lead.

mod fields;
mod whereabouts;

use std::collections::{HashMap, HashSet};

use serde_json::Value;
use world::model::*;
use world::{Lore, Put};

use super::cells::Cells;
use super::mapping::Draft;
use super::names::{HOMES, Known, Names, name_in};
use super::{Choices, Link, Preview};
use crate::columns::{COLUMNS, stamp};
use crate::{File, WORDS};

/// How many homeless records a warning names.
const NAMED: usize = 8;

/// A draft that has been given its id.
struct Placed {
    draft: Draft,
    id: String,
    /// The record as the world has it, if it does.
    before: Option<Value>,
    /// It carries this world's id, so an empty cell means an empty field.
    is_whole: bool,
    implied: bool,
}

struct Importer<'a> {
    world: &'a World,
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
}

pub fn puts(
    world: &World,
    lore: &Lore,
    files: &[File],
    drafts: Vec<Draft>,
    choices: &Choices,
    language: Language,
    preview: &mut Preview,
) -> Vec<Put> {
    let pictures = files.iter().filter(|file| super::is_picture(&file.path));
    let pair = |tie: &Relation| {
        (
            sorted([&tie.a, &tie.b].map(ToString::to_string)),
            tie.id.to_string(),
        )
    };
    let mut importer = Importer {
        world,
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
    };
    let (ties, drafts): (Vec<_>, Vec<_>) = drafts
        .into_iter()
        .partition(|it| it.list.key == Collection::Relations);
    // Rows with this world's ids claim their records before any row is matched by name.
    let (stamp, mut drafts) = (stamp(world), drafts);
    drafts.sort_by_key(|draft| !draft.reference.ends_with(&stamp));
    for draft in drafts.into_iter().chain(ties) {
        importer.place(draft, &stamp);
    }
    if let Some(city) = choices.city.as_ref().filter(|city| !city.is_empty()) {
        match importer.names.find(Some(Collection::Cities), city).first() {
            Some(&known) => drop(importer.homes.insert(Collection::Cities, known.clone())),
            None => importer.problem("no_such_city", &[city]),
        }
    }
    let mut puts = Vec::new();
    while !importer.waiting.is_empty() {
        for placed in std::mem::take(&mut importer.waiting) {
            puts.extend(importer.put(placed));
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
    puts.sort_by_key(|put| put.list as usize);
    puts
}

fn sorted(mut pair: [String; 2]) -> [String; 2] {
    pair.sort();
    pair
}

fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

impl Importer<'_> {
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

    fn unused_id(&mut self, list: Collection) -> String {
        let world = self.world;
        let ids = self
            .ids
            .entry(list)
            .or_insert_with(|| Box::new(world.unused_ids(list)));
        ids.next().unwrap_or_default()
    }

    /// Up to two of the world's records with a draft's name that are not elsewhere or of another time.
    fn namesakes(&self, draft: &Draft) -> Vec<String> {
        let (list, start) = (
            draft.list.key,
            draft.cell("turno_inicio").parse::<u32>().ok(),
        );
        let home = HOMES
            .iter()
            .map(|key| draft.cell(key))
            .find(|cell| !cell.is_empty());
        let agrees = |id: &&String| {
            let begun = |row: usize| self.world.events[row].start;
            let is_then = start.is_none() || self.world.row_of(list, id).map(begun) == start;
            is_then && !self.claimed.contains(&(list, (*id).clone()))
        };
        // "Location" may name a tavern, and the record is then in that tavern's city.
        let is_city = |cell: &&str| !self.names.find(Some(Collection::Cities), cell).is_empty();
        let around = (home.filter(|it| !is_city(it))).and_then(|it| self.city_around(it));
        let home = (around.as_ref().map(|it| it.title.as_str())).or(home.map(name_in));
        let ids = self.names.present(list, draft.title(), home);
        ids.iter().filter(agrees).take(2).cloned().collect()
    }

    fn place(&mut self, draft: Draft, stamp: &str) {
        let list = draft.list.key;
        let own = draft
            .reference
            .strip_suffix(stamp)
            .filter(|id| self.world.row_of(list, id).is_some());
        let (own, is_tie) = (own.map(str::to_owned), list == Collection::Relations);
        let id = match &own {
            Some(id) => {
                // Its record may have been deleted since, and the id given to another.
                let row = self.world.row_of(list, id);
                let now = row.map_or("", |row| self.world.record(list, row).label());
                if !is_tie && ![now, ""].contains(&draft.title()) && list != Collection::Rumours {
                    self.warn("renamed", &[&draft.place, now, draft.title()]);
                }
                id.clone()
            }
            None if is_tie => {
                let end = |key| {
                    Some(
                        self.names
                            .find(Some(Collection::Npcs), draft.cell(key))
                            .first()?
                            .id
                            .clone(),
                    )
                };
                let Some((a, b)) = end("npc_a_id")
                    .zip(end("npc_b_id"))
                    .filter(|it| it.0 != it.1)
                else {
                    return self.warn("unpaired", &[&draft.place]);
                };
                let pair = sorted([a, b]);
                let id = self
                    .pairs
                    .get(&pair)
                    .cloned()
                    .unwrap_or_else(|| self.unused_id(list));
                // A sheet may give one relation from both of its ends.
                if self.claimed.contains(&(list, id.clone())) {
                    return;
                }
                self.pairs.insert(pair, id.clone());
                id
            }
            None if draft.title().is_empty() => return self.warn("untitled", &[&draft.place]),
            None => match &self.namesakes(&draft)[..] {
                [] => self.unused_id(list),
                [id] => id.clone(),
                _ => return self.problem("which_record", &[&draft.place, draft.title()]),
            },
        };
        if !self.claimed.insert((list, id.clone())) {
            return self.problem("same_record", &[&draft.place]);
        }
        let reference = draft
            .reference
            .rsplit_once('@')
            .map_or(&*draft.reference, |it| it.0);
        let known = Known {
            list,
            title: draft.title().into(),
            reference: if reference.is_empty() {
                id.clone()
            } else {
                reference.into()
            },
            id: id.clone(),
        };
        // A link may give any tail of a note's path.
        let others = draft.note.iter().flat_map(|note| {
            let tails = note
                .path
                .match_indices('/')
                .map(|(at, _)| &note.path[at + 1..]);
            tails
                .chain([note.path.as_str()])
                .chain(note.aliases.iter().map(String::as_str))
        });
        self.names.expect(known, others);
        self.clues
            .insert((list, id.clone()), whereabouts::clues(&draft));
        let before = self.record(list, &id);
        self.waiting.push(Placed {
            draft,
            id,
            before,
            is_whole: own.is_some(),
            implied: false,
        });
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
        self.names.expect(known.clone(), std::iter::empty());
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
            cells,
            asides: Vec::new(),
            note: None,
        };
        self.waiting.push(Placed {
            draft,
            id,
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
