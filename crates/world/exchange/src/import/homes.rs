//! Finds the city that each record of somebody else's files is in, and the kingdom of each city.
//! Only a name under a header such as "Town" makes a new city. A record with no city keeps none.

use std::collections::HashMap;

use world::World;
use world::model::Collection::{self, *};
use world::model::{ArticleKind, Reference};

use super::draft::Draft;
use super::ledger;
use super::notion::without_id;
use crate::columns::PARENT;
use crate::kinds::{KINDS, is_joiner, words};
use crate::normalise::name_key;
use crate::note::links::{links, name_in, target};
use crate::note::vault_paths::VaultPaths;

/// How many links are followed to find a city. A quest may name a person, who names a tavern, which
/// names its city.
const MAX_STEPS: u32 = 3;
/// Only this many of a note's links are tried, since later ones say little about where it is.
const MAX_LINKS: usize = 12;
const MAX_NAME_WORDS: usize = 6;
/// The lists that a place can be in or beside, the likeliest first.
const SPOTS: [Collection; 5] = [Cities, Kingdoms, Places, Articles, Npcs];

#[derive(Clone, Copy, PartialEq)]
enum Spot {
    Draft(usize),
    Record(Collection, usize),
    /// A city or kingdom that only the home's cell of this draft names.
    Implied(usize),
}

struct Gazetteer<'a> {
    world: &'a World,
    drafts: &'a [Draft],
    by_name: HashMap<String, Vec<Spot>>,
    by_path: VaultPaths<usize>,
    /// For a draft, the cities or kingdoms whose notes list it.
    listed_by: HashMap<usize, Vec<usize>>,
}

/// Whether a value is a name, such as "Vila do Porto", and no phrase, such as "Buried behind the chapel".
pub fn is_name(text: &str) -> bool {
    let words: Vec<&str> = name_in(text).split_whitespace().collect();
    let is_small = |word: &&str| {
        is_joiner(word)
            || ["the", "upon", "by", "del", "la", "le"].contains(word)
            || word.starts_with("d'")
    };
    let is_proper = |word: &&str| !word.starts_with(char::is_lowercase) || is_small(word);
    (1..=MAX_NAME_WORDS).contains(&words.len())
        && !KINDS.is_placeholder(text)
        && !text.contains(['?', ';', '\n', ',', '/', '<', '{'])
        && (words.len() == 1 || words.iter().all(is_proper) && !is_joiner(&words[0].to_lowercase()))
}

impl<'a> Gazetteer<'a> {
    fn new(world: &'a World, drafts: &'a [Draft]) -> Self {
        let mut all = Self {
            world,
            drafts,
            by_name: HashMap::new(),
            by_path: VaultPaths::default(),
            listed_by: HashMap::new(),
        };
        for (number, draft) in drafts.iter().enumerate() {
            let note = draft.note.iter();
            for name in note
                .flat_map(|it| &it.aliases)
                .map(String::as_str)
                .chain([draft.title()])
            {
                all.add(name, Spot::Draft(number));
            }
            if let Some(note) = &draft.note {
                all.by_path.add(&note.path, number);
            }
        }
        for &list in Collection::ALL.iter().filter(|it| it.has_names()) {
            for row in 0..world.count(list) {
                all.add(world.record(list, row).label(), Spot::Record(list, row));
            }
        }
        for (number, draft) in drafts.iter().enumerate() {
            let cell = draft.home().filter(|it| draft.home_header.1 && is_name(it));
            if let Some(cell) = cell.filter(|it| all.spots(it, number).is_empty()) {
                all.add(name_in(cell), Spot::Implied(number));
            }
            if matches!(draft.list.key, Cities | Kingdoms) {
                all.note_listed(number);
            }
        }
        all
    }

    fn add(&mut self, name: &str, spot: Spot) {
        self.by_name.entry(name_key(name)).or_default().push(spot);
    }

    /// Notes what a city lists under a heading such as "NPCs", and a kingdom as its cities or capital.
    fn note_listed(&mut self, number: usize) {
        let draft = &self.drafts[number];
        let listed = draft.note.iter().flat_map(|note| &note.links);
        let is_list =
            |label: &String| super::evidence::folder_meaning(label).is_some_and(|it| it.is_plural);
        let listed = listed
            .filter(|it| it.1.as_ref().is_some_and(is_list))
            .map(|it| it.0.as_str());
        for link in listed.chain([draft.cell("capital_id")]) {
            for spot in self.whole(link, number).into_iter().take(1) {
                if let Spot::Draft(listed) = spot {
                    self.listed_by.entry(listed).or_default().push(number);
                }
            }
        }
    }

    fn list(&self, spot: Spot) -> Option<Collection> {
        match spot {
            Spot::Draft(number) => Some(self.drafts[number].list.key),
            Spot::Record(list, _) => Some(list),
            Spot::Implied(number) => self.drafts[number].list.home()?.to,
        }
    }

    fn name(&self, spot: Spot) -> &'a str {
        match spot {
            Spot::Draft(number) => self.drafts[number].title(),
            Spot::Record(list, row) => self.world.record(list, row).label(),
            Spot::Implied(number) => name_in(self.drafts[number].home().unwrap_or("")),
        }
    }

    /// What all of `text` names, in the draft with the number `from`.
    fn whole(&self, text: &str, from: usize) -> Vec<Spot> {
        let linked = text
            .starts_with("[[")
            .then(|| self.by_path.find(target(text).0, self.drafts[from].path()));
        let named = self
            .by_name
            .get(&name_key(name_in(text)))
            .filter(|_| !text.is_empty());
        let mut spots: Vec<Spot> = named
            .into_iter()
            .flatten()
            .take(MAX_LINKS)
            .copied()
            .collect();
        spots.sort_by_key(|&it| {
            SPOTS
                .iter()
                .position(|&list| Some(list) == self.list(it))
                .unwrap_or(SPOTS.len())
        });
        spots.splice(..0, linked.flatten().map(|&it| Spot::Draft(it)));
        spots.retain(|&it| it != Spot::Draft(from));
        spots
    }

    /// What `text` names as a whole, or else in its parts, as "The Docks, Ford" does.
    fn spots(&self, text: &str, from: usize) -> Vec<Spot> {
        let mut spots: Vec<Spot> = links(text).flat_map(|it| self.whole(it, from)).collect();
        if !text.contains("[[") {
            spots = self.whole(text, from);
        }
        if spots.is_empty() {
            let parts = text
                .split([',', '(', ')', '/', ';', '>', '–', '—'])
                .flat_map(|it| it.split(" - "));
            spots.extend(
                parts
                    .take(MAX_LINKS)
                    .flat_map(|it| self.whole(it.trim(), from)),
            );
        }
        spots
    }

    /// The record of `homes` that a spot is, or is in.
    fn home_of(&self, spot: Spot, homes: Collection, steps: u32) -> Option<&'a str> {
        if self.list(spot) == Some(homes) {
            return Some(self.name(spot));
        }
        let (world, steps) = (self.world, steps.checked_sub(1)?);
        match spot {
            Spot::Draft(number) if SPOTS.contains(&self.drafts[number].list.key) => {
                let given = self.given(number, homes, steps);
                given.or_else(|| self.guessed(number, homes, steps))
            }
            Spot::Record(list @ (Places | Npcs | Articles), row) => {
                let mut around = None;
                world.record(list, row).links("", &mut |field, list, id| {
                    let row = world
                        .row_of(list, id)
                        .filter(|_| ["cidade_id", PARENT].contains(&field));
                    around = around.or(row.map(|row| Spot::Record(list, row)));
                });
                self.home_of(around?, homes, steps)
            }
            _ => None,
        }
    }

    /// The home that a draft's cells name, or name something in.
    fn given(&self, number: usize, homes: Collection, steps: u32) -> Option<&'a str> {
        let draft = &self.drafts[number];
        let cells = [
            draft.home().unwrap_or(""),
            draft.cell(PARENT),
            draft.cell("lugar_id"),
        ];
        let spots: Vec<Spot> = cells.iter().flat_map(|it| self.spots(it, number)).collect();
        let at = |steps| spots.iter().find_map(|&it| self.home_of(it, homes, steps));
        at(0).or_else(|| at(steps))
    }

    /// The records that a note's folders are named after, the innermost first.
    fn folders(&self, number: usize) -> impl Iterator<Item = Spot> {
        let path = self.drafts[number].note.as_ref().map_or("", |it| &it.path);
        let folders = path.rsplit('/').skip(1);
        folders.flat_map(move |it| self.whole(without_id(it), number).into_iter().take(1))
    }

    /// The home that a note's folders name, that alone lists it, or that its text alone points to.
    fn guessed(&self, number: usize, homes: Collection, steps: u32) -> Option<&'a str> {
        let (draft, note) = (&self.drafts[number], self.drafts[number].note.as_ref());
        let sole = |mut names: Vec<&'a str>| {
            names.dedup();
            names.pop().filter(|_| names.is_empty())
        };
        let listed = || {
            let lists = self.listed_by.get(&number)?.iter();
            sole(
                lists
                    .filter_map(|&it| self.home_of(Spot::Draft(it), homes, 0))
                    .collect(),
            )
        };
        // A person's note links to many places. Only "a smith in [[Ford]]", at its start, is a home.
        let is_home = |link: &&String| {
            let opening = note.map_or("", |it| &it.opening);
            let before = opening
                .find(link.as_str())
                .and_then(|at| words(&opening[..at]).pop());
            let cues = ["in", "of", "at", "em", "de", "na", "no"];
            !matches!(draft.list.key, Npcs | Cities)
                || before.is_some_and(|it| cues.contains(&it.as_str()))
        };
        let linked = |steps| {
            let links = note?
                .links
                .iter()
                .take(MAX_LINKS)
                .map(|it| &it.0)
                .filter(is_home);
            let spots = links.filter_map(|it| self.whole(it, number).first().copied());
            sole(
                spots
                    .filter_map(|it| self.home_of(it, homes, steps))
                    .collect(),
            )
        };
        let is_around = |&spot: &Spot| self.list(spot) != Some(Npcs);
        (self
            .folders(number)
            .filter(is_around)
            .find_map(|it| self.home_of(it, homes, steps)))
        .or_else(listed)
        .or_else(|| linked(0).filter(|_| draft.list.key != Articles))
        .or_else(|| linked(steps).filter(|_| draft.list.key == Quests && steps == MAX_STEPS))
    }

    /// A link to the place, region or kingdom that a place or a region is in.
    fn parent(&self, number: usize) -> Option<String> {
        let draft = &self.drafts[number];
        let is_land = |draft: &Draft| {
            draft.list.key == Places
                || ArticleKind::from(draft.cell("tipo").to_owned()) == ArticleKind::Region
        };
        let holds = |&spot: &Spot| match spot {
            Spot::Draft(other) => {
                is_land(&self.drafts[other]) || self.drafts[other].list.key == Kingdoms
            }
            Spot::Record(Articles, row) => matches!(
                self.world.articles[row].kind,
                ArticleKind::Place | ArticleKind::Region
            ),
            _ => matches!(self.list(spot), Some(Places | Kingdoms)),
        };
        let mut named = self.spots(draft.home().unwrap_or(""), number).into_iter();
        let parent = named.next().or_else(|| self.folders(number).next());
        let name = match parent.filter(|it| is_land(draft) && holds(it))? {
            Spot::Draft(other) if self.drafts[other].note.is_some() => self.drafts[other].path(),
            spot => self.name(spot),
        };
        Some(format!("[[{name}]]"))
    }

    /// Whether the importer finds the home by the cell as it stands.
    fn is_plain(&self, cell: &str, number: usize, homes: Collection) -> bool {
        let marked = cell.strip_suffix(')').and_then(|it| it.rsplit_once('('));
        let is_id = |id| {
            self.world.row_of(homes, id).is_some()
                || self.drafts.iter().any(|it| it.reference == id)
        };
        let remembered = ledger::entry(self.world, &ledger::name_key(homes, name_in(cell)));
        let is_alive = |it: &Reference| self.world.row_of(it.parts().0, it.parts().1).is_some();
        self.whole(cell, number)
            .iter()
            .any(|&it| self.list(it) == Some(homes))
            || self.world.row_of(homes, cell).is_some()
            || marked.is_some_and(|it| it.1.contains(char::is_numeric) && is_id(it.1))
            || remembered.is_some_and(|it| is_alive(&it.record))
    }
}

/// Leaves each draft with a home that can be found by its name, or with none. Returns the values
/// that stood where a city was expected, but are nothing that is known.
pub fn find(world: &World, drafts: &mut [Draft]) -> Vec<String> {
    if drafts.iter().all(|it| it.token.is_some()) {
        return Vec::new();
    }
    let (all, mut found, mut strays) = (Gazetteer::new(world, drafts), Vec::new(), Vec::new());
    for (number, draft) in drafts.iter().enumerate().filter(|it| it.1.token.is_none()) {
        let (cell, homes) = (draft.home(), draft.list.home().and_then(|it| it.to));
        let homes = homes.filter(|&homes| cell.is_none_or(|it| !all.is_plain(it, number, homes)));
        let given = homes.and_then(|homes| all.given(number, homes, MAX_STEPS));
        // A record that says where it is is nowhere else, whatever its links.
        let guessed = match (homes, cell) {
            (Some(homes), None) if given.is_none() => all.guessed(number, homes, MAX_STEPS),
            (Some(homes), _) if given.is_none() => {
                all.folders(number).find_map(|it| all.home_of(it, homes, 0))
            }
            _ => None,
        };
        let stray = cell.filter(|it| homes == Some(Cities) && all.spots(it, number).is_empty());
        strays.extend(stray.map(|it| name_in(it).to_owned()));
        let names = [given, guessed].map(|it| it.map(str::to_owned));
        found.push((number, homes.is_some(), names, all.parent(number)));
    }
    for (number, is_sought, [given, guessed], parent) in found {
        let draft = &mut drafts[number];
        if let Some(column) = draft.list.home().filter(|_| is_sought) {
            let cell = draft.cell(&column.key).to_owned();
            if !cell.is_empty() {
                draft.extra_cells.push((draft.home_header.0.clone(), cell));
            }
            draft.set(column, given.as_deref().unwrap_or(""));
            draft.found_home = guessed;
        }
        parent.into_iter().for_each(|it| draft.fill(PARENT, &it));
    }
    strays.sort();
    strays.dedup();
    strays
}
