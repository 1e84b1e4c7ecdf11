//! The game master's records that no turn would bring up: gods, items, factions and places with no
//! city, and people with no home.

use std::cmp::Reverse;

use foldhash::HashMap;

use crate::lore::Lore;
use crate::model::*;

/// A longer name is a title or a sentence, which nobody would say in passing.
const MAX_NAME_WORDS: usize = 6;
/// The lore has at least this many threads of each sort, so none is told twice.
const MAX_OF_A_SORT: usize = 4;
/// Only this many cities are searched for the one that has most to do with a record.
const MAX_CITIES_SEARCHED: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub enum Sort {
    God,
    Faction,
    Wanderer,
    Item,
    Site,
}

const SORTS: [Sort; 5] = [
    Sort::God,
    Sort::Faction,
    Sort::Wanderer,
    Sort::Item,
    Sort::Site,
];

#[derive(Clone, Copy)]
pub struct Own {
    pub sort: Sort,
    pub list: Collection,
    pub row: usize,
}

/// The folded name of each `[[link]]` in a text.
fn linked(text: &str) -> impl Iterator<Item = String> {
    let links = text.split("[[").skip(1);
    links.filter_map(|it| it.split([']', '|', '#', '\\']).next().map(fold))
}

/// The first `count` of them. The sorts take turns, and each begins with those that the game
/// master's notes link to most.
pub fn foremost(world: &World, count: usize) -> Vec<Own> {
    let mut links = HashMap::<String, u32>::default();
    for &list in Collection::ALL {
        for row in 0..world.count(list) {
            let marks = world.record(list, row).marks();
            for name in linked(&marks.notes).chain(linked(&marks.players_text)) {
                *links.entry(name).or_default() += 1;
            }
        }
    }
    let mut all = Vec::new();
    for list in [
        Collection::Factions,
        Collection::Articles,
        Collection::Wanderers,
    ] {
        for row in 0..world.count(list) {
            let record = world.record(list, row);
            let (marks, name) = (record.marks(), record.label());
            let is_a_name = (1..=MAX_NAME_WORDS).contains(&name.split_whitespace().count())
                && !name.contains([':', '?', '/', '{', '(']);
            let is_own = !marks.generated && marks.is_public() && !world.is_hidden(list, row);
            if let Some(sort) = sort_of(world, list, row).filter(|_| is_own && is_a_name) {
                all.push((links.get(&fold(name)).copied(), Own { sort, list, row }));
            }
        }
    }
    all.sort_by_key(|it| Reverse(it.0));
    let mut ranked = Vec::new();
    for sort in SORTS {
        let own = all.iter().map(|it| it.1).filter(|it| it.sort == sort);
        ranked.extend(own.take(MAX_OF_A_SORT).enumerate());
    }
    let turn = |rank| ranked.iter().filter(move |it| it.0 == rank).map(|it| it.1);
    (0..MAX_OF_A_SORT).flat_map(turn).take(count).collect()
}

fn sort_of(world: &World, list: Collection, row: usize) -> Option<Sort> {
    match list {
        Collection::Factions => Some(Sort::Faction),
        Collection::Wanderers => (world.wanderers[row].died.is_none()).then_some(Sort::Wanderer),
        _ => match world.articles[row].kind {
            ArticleKind::God => Some(Sort::God),
            ArticleKind::Faction => Some(Sort::Faction),
            ArticleKind::Item => Some(Sort::Item),
            ArticleKind::Place | ArticleKind::Region => Some(Sort::Site),
            _ => None,
        },
    }
}

impl Own {
    pub fn name<'w>(&self, world: &'w World) -> &'w str {
        world.record(self.list, self.row).label()
    }

    /// Whether a rumour from row `first` on names it.
    pub fn is_told_of(&self, world: &World, first: usize) -> bool {
        let name = self.name(world);
        let name = name.strip_prefix("The ").unwrap_or(name);
        let mut rumours = world.rumours.iter().skip(first);
        rumours.any(|it| it.text.contains(name) || it.truth.contains(name))
    }

    /// Its name as a sentence has it: with an article, or after a noun that lends it one.
    pub fn in_sentence(&self, world: &World, lore: &Lore) -> String {
        let (name, language) = (self.name(world), world.language());
        let noun = match self.sort {
            Sort::God | Sort::Wanderer => return name.into(),
            Sort::Faction => "unknown_faction",
            Sort::Item => "unknown_item",
            Sort::Site => "unknown_place",
        };
        let given = match self.list {
            Collection::Factions => &world.factions[self.row].article,
            _ => &world.articles[self.row].article,
        };
        // "Gullwater" and "Erno's Lens", but "the Jungles of Balzar".
        let is_bare =
            name.contains(['\'', '’']) || self.sort == Sort::Site && !name.contains(" of ");
        // "O Círculo" must stay whole to be found again, which "do Círculo" would not be.
        let has_article = ["O ", "A ", "Os ", "As "]
            .iter()
            .any(|it| name.starts_with(it));
        match (name.strip_prefix("The "), language) {
            (Some(name), Language::English) => format!("the {name}"),
            (_, Language::English) if has_article => name.into(),
            _ if !given.is_empty() && !has_article => format!("{given} {name}"),
            (_, Language::English) if is_bare => name.into(),
            (_, Language::English) => format!("the {name}"),
            _ => format!("{} {name}", lore.word(language, noun)),
        }
    }

    /// Of `cities`, the one that it is in, or else one whose notes link to it or that its own do.
    pub fn nearest(&self, world: &World, cities: &[usize]) -> Option<usize> {
        let (record, name) = (world.record(self.list, self.row), fold(self.name(world)));
        let mut seat = None;
        record.links("", &mut |_, list, id| {
            seat = seat.or(world.cities.find(id).filter(|_| list == Collection::Cities));
        });
        let named: Vec<String> = linked(&record.marks().notes).collect();
        let mut searched = cities.iter().copied().take(MAX_CITIES_SEARCHED);
        seat.filter(|it| cities.contains(it)).or_else(|| {
            searched.find(|&row| {
                let city = &world.cities[row];
                named.contains(&fold(&city.name)) || linked(&city.marks.notes).any(|it| it == name)
            })
        })
    }
}
