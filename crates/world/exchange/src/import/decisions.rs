//! The game master's corrections: those of this import, and those that the world remembers.

use std::collections::{BTreeMap, HashSet};

use world::World;
use world::model::{Collection, fold};

use super::evidence::Namesake;
use super::{Choices, ledger};
use crate::columns::COLUMNS;
use crate::paths::below_top;

pub struct Decisions<'a> {
    world: &'a World,
    pub choices: &'a Choices,
    /// What the world is to remember.
    pub remembered: BTreeMap<String, String>,
    /// The keys of [`Choices::lists`] that something has matched.
    pub used: HashSet<&'a str>,
}

/// A choice, and the key of the words that say when it was made.
pub type Said<'a> = (&'a str, &'static str);

fn key(parts: &[&str]) -> String {
    ledger::key(Collection::Articles, &[&["choice"], parts].concat())
}

impl<'a> Decisions<'a> {
    pub fn new(world: &'a World, choices: &'a Choices) -> Self {
        Self {
            world,
            choices,
            remembered: BTreeMap::new(),
            used: HashSet::new(),
        }
    }

    /// The list chosen under the first of `keys` that has one, which is then remembered for all
    /// that are `like` this.
    pub fn list(&mut self, keys: &[&str], like: &str) -> Option<Said<'a>> {
        let lists = &self.choices.lists;
        let (used, said) = keys.iter().find_map(|&key| lists.get_key_value(key))?;
        self.used.insert(used);
        self.remembered.insert(key(&[like]), said.clone());
        Some((said, "why_chosen"))
    }

    pub fn remembered_list(&self, like: &str) -> Option<Said<'a>> {
        Some((self.world.imports.get(&key(&[like]))?, "why_remembered"))
    }

    /// The namesake that counts as evidence for the note at `path`. Of the world's records, only one
    /// that was there when the note first came in does. Any other may be that import's own work,
    /// and would have the same note read as something else the next time.
    pub fn namesake(&mut self, path: &str, present: Option<Namesake>) -> Option<Namesake> {
        let key = key(&["namesake", below_top(path)]);
        let is_a_row = present.is_some_and(|it| it.1 == "why_row");
        if let Some(list) = self.world.imports.get(&key).filter(|_| !is_a_row) {
            return COLUMNS.called(list).map(|it| (it.key, "why_world"));
        }
        let list = present.map_or("", |it| it.0.key());
        self.remembered.insert(key, list.into());
        present
    }

    /// The field chosen for a header of this source, or of any source of this list.
    pub fn column(&mut self, source: &str, list: Collection, header: &str) -> Option<&'a str> {
        let (header, columns) = (fold(header), &self.choices.columns);
        let chosen = [source, list.key(), ""]
            .into_iter()
            .filter_map(|it| columns.get(it));
        let key = key(&[list.key(), &header]);
        match chosen.flatten().find(|it| fold(it.0) == header) {
            Some((_, field)) => {
                self.remembered.insert(key, field.clone());
                Some(field)
            }
            None => self.world.imports.get(&key).map(String::as_str),
        }
    }

    pub fn is_chosen_header(&self, header: &str) -> bool {
        let mut headers = self.choices.columns.values().flat_map(BTreeMap::keys);
        headers.any(|it| fold(it) == fold(header))
    }
}
