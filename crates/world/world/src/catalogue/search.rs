//! Finds records by their words and properties, a screenful at a time.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Catalogue, facets};
use crate::entries::{Entry, FactKind, OWNER_FIELDS};
use crate::lore::Lore;
use crate::model::*;

/// The most letters of text that a row of a list shows.
const MAX_SNIPPET_LETTERS: usize = 200;

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(default)]
#[ts(export, export_to = "world/")]
pub struct Query {
    pub lists: Vec<Collection>,
    /// The search words. Each must be in the record, or in the name of a record that it belongs to.
    /// Case and accents are ignored.
    pub words: String,
    /// The wanted value of some [`Facet`](super::Facet)s. An empty value matches every record.
    pub filters: BTreeMap<String, String>,
    /// Also finds the records that would be in `lists` if they had a city.
    pub without_city: bool,
    pub sort: Sort,
    pub skip: usize,
    pub take: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export_to = "world/")]
pub enum Sort {
    /// Records whose name matches come first. Otherwise, the order of the world.
    #[default]
    Best,
    Name,
    /// The latest first.
    Turn,
}

#[derive(Debug, Serialize, TS)]
#[ts(export, export_to = "world/")]
pub struct Listing {
    pub total: usize,
    pub skip: usize,
    pub rows: Vec<Row>,
}

#[derive(Debug, Serialize, TS)]
#[ts(export_to = "world/")]
pub struct Row {
    pub list: Collection,
    pub id: String,
    pub title: String,
    pub tags: Vec<String>,
    pub snippet: String,
    pub turn: Option<u32>,
    pub locked: bool,
    pub hidden: bool,
    /// Whether players do not know the record. It is always false in their own view.
    pub unknown: bool,
    /// Whether the record is dead, ruined, ended or closed.
    pub over: bool,
}

impl Catalogue {
    pub fn search(&self, lore: &Lore, query: &Query) -> Listing {
        let (world, writer) = (&self.view.world, self.writer(lore).without_members());
        let found = self.find(lore, query);
        let row = |&(list, row): &(Collection, usize)| {
            let (record, mut entry) = (world.record(list, row), writer.entry(list, row));
            let has_two_ends = matches!(list, Collection::Relations | Collection::Routes);
            let home = entry
                .facts
                .iter()
                .find(|fact| fact.kind == FactKind::Index && !has_two_ends);
            entry
                .tags
                .extend(home.map(|fact| fact.lines[0][0].text.clone()));
            Row {
                list,
                id: record.id().into(),
                snippet: snippet(&entry, record.marks()),
                title: entry.title,
                tags: entry.tags,
                turn: turn(world, list, row),
                locked: record.marks().locked,
                hidden: self.is_for_game_master() && world.is_hidden(list, row),
                unknown: self.is_for_game_master() && !world.is_known(list, row),
                over: is_over(world, list, row),
            }
        };
        Listing {
            total: found.len(),
            skip: query.skip,
            rows: found
                .iter()
                .skip(query.skip)
                .take(query.take)
                .map(row)
                .collect(),
        }
    }

    /// Of all that `query` finds, the records that could be revealed.
    pub fn unknown(&self, lore: &Lore, query: &Query) -> Vec<RecordId> {
        let world = &self.view.world;
        let found = self
            .find(lore, query)
            .into_iter()
            .filter(|_| self.is_for_game_master());
        let unknown =
            found.filter(|&(list, row)| !world.is_known(list, row) && !world.is_hidden(list, row));
        let id = |(list, row)| RecordId {
            list,
            id: world.record(list, row).id().into(),
        };
        unknown.map(id).collect()
    }

    pub(super) fn find(&self, lore: &Lore, query: &Query) -> Vec<(Collection, usize)> {
        let (world, writer) = (&self.view.world, self.writer(lore));
        let phrase = fold(&query.words);
        let words: Vec<&str> = phrase.split_whitespace().collect();
        let filters: Vec<_> = query
            .filters
            .iter()
            .filter(|filter| !filter.1.is_empty())
            .collect();
        let passes = |list, row| {
            filters.iter().all(|&(key, value)| {
                let mut has = false;
                facets::with_marks(&self.view, list, row, &mut |own_key, own| {
                    has |= own_key == key && own == value
                });
                has
            })
        };
        let says = |list: Collection, row: usize, word: &str| {
            let mut says = self.folded[list as usize][row].text.contains(word);
            world.record(list, row).links("", &mut |field, owners, id| {
                says = says
                    || OWNER_FIELDS.contains(&field)
                        && world.row_of(owners, id).is_some_and(|owner| {
                            self.folded[owners as usize][owner].label.contains(word)
                        });
            });
            says
        };
        let rows = |&list: &Collection| {
            writer
                .reading_order(list)
                .into_iter()
                .map(move |row| (list, row))
        };
        let mut found: Vec<_> = query.lists.iter().flat_map(rows).collect();
        if query.without_city {
            found.extend((query.lists.iter()).flat_map(|&list| world.without_city(list)));
        }
        found.retain(|&(list, row)| {
            passes(list, row) && words.iter().all(|word| says(list, row, word))
        });

        let label =
            |&(list, row): &(Collection, usize)| self.folded[list as usize][row].label.as_str();
        match query.sort {
            Sort::Best if words.is_empty() => {}
            Sort::Best => found.sort_by_cached_key(|found| {
                let label = label(found);
                let is_name = !matches!(found.0, Collection::Relations | Collection::Rumours);
                let ranks = [
                    label == phrase,
                    label.starts_with(&phrase),
                    words.iter().all(|word| label.contains(word)),
                ];
                Reverse(ranks.map(|rank| rank && is_name))
            }),
            Sort::Name => found.sort_by_key(label),
            Sort::Turn => found.sort_by_key(|&(list, row)| {
                Reverse((turn(world, list, row), list == Collection::Notes, row))
            }),
        }
        found
    }
}

fn snippet(entry: &Entry, marks: &Marks) -> String {
    let fact = entry.facts.iter().find(|fact| fact.kind == FactKind::Plain);
    let mut written = marks.players_text.lines().chain(marks.notes.lines());
    if entry.text.is_empty()
        && !marks.generated
        && let Some(line) = written.find(|line| line.starts_with(char::is_alphabetic))
    {
        return line.chars().take(MAX_SNIPPET_LETTERS).collect();
    }
    let line = fact
        .iter()
        .flat_map(|fact| &fact.lines[0])
        .map(|span| span.text.as_str());
    match entry.text.is_empty() {
        true => line
            .flat_map(str::chars)
            .take(MAX_SNIPPET_LETTERS)
            .collect(),
        false => entry.text.chars().take(MAX_SNIPPET_LETTERS).collect(),
    }
}

fn turn(world: &World, list: Collection, row: usize) -> Option<u32> {
    match list {
        Collection::Events => Some(world.events[row].start),
        Collection::Rumours => Some(world.rumours[row].turn),
        Collection::Notes => Some(world.notes[row].turn),
        _ => None,
    }
}

fn is_over(world: &World, list: Collection, row: usize) -> bool {
    match list {
        Collection::Cities => world.cities[row].ruined,
        Collection::Npcs => world.npcs[row].died.is_some(),
        Collection::Wanderers => world.wanderers[row].died.is_some(),
        Collection::Heroes => world.heroes[row].absent,
        Collection::Quests => !world.quests[row].is_open(),
        Collection::Events => world.events[row].state == EventState::Ended,
        Collection::Routes => world.routes[row].closed_by.is_some(),
        Collection::Rumours => world.rumours[row].stale.is_some(),
        Collection::Schemes => world.schemes[row].is_over(),
        _ => false,
    }
}
