//! Finds a record's city when it names only a place or a person that is in one.

use world::model::Collection::{Cities, Npcs, Places};

use super::Importer;
use crate::import::mapping::Draft;
use crate::import::names::{HOMES, Known};

/// How many links are followed to find a city. A character may name a tavern, which names its city.
const MAX_LINK_STEPS: u32 = 2;
/// Only this many of a record's cells, folders and links are tried, since later links say little
/// about where it is.
const MAX_CLUES: usize = 12;

/// A note's folders, innermost first, and then its links outside anything secret.
pub fn mentions(draft: &Draft) -> impl Iterator<Item = String> {
    draft.note.iter().flat_map(|note| {
        let folders = note.path.rsplit('/').skip(1).map(str::to_owned);
        folders.chain(
            note.open_text
                .split("[[")
                .skip(1)
                .map(|it| format!("[[{it}")),
        )
    })
}

pub fn clues(draft: &Draft) -> Vec<String> {
    let cells = HOMES.iter().map(|key| draft.cell(key).to_owned());
    let given = cells.filter(|it| !it.is_empty());
    given.chain(mentions(draft)).take(MAX_CLUES).collect()
}

impl Importer<'_> {
    /// The city of the place, or else the character, that has this name.
    pub(super) fn city_around(&self, name: &str) -> Option<Known> {
        self.city_within(MAX_LINK_STEPS, name)
    }

    fn city_within(&self, steps: u32, name: &str) -> Option<Known> {
        let sole = |list| match self.names.find(Some(list), name)[..] {
            [known] => Some(known),
            _ => None,
        };
        let known = sole(Places).or_else(|| sole(Npcs)).filter(|_| steps > 0)?;
        let city = |name: &str| Some((*self.names.find(Some(Cities), name).first()?).clone());
        let clues = self.clues.get(&(known.list, known.id.clone()));
        let mut clues = clues.into_iter().flatten();
        (clues.clone().find_map(|it| city(it)))
            .or_else(|| city(self.record(known.list, &known.id)?[HOMES[0]].as_str()?))
            .or_else(|| clues.find_map(|it| self.city_within(steps - 1, it)))
    }
}
