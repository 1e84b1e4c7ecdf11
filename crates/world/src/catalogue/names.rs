//! Finds the names of records in any text.

use std::collections::BTreeMap;

use super::{Catalogue, Names};
use crate::lore::Lore;
use crate::model::*;

/// A longer name is found only in `[[double brackets]]`.
const MOST_WORDS: usize = 8;
/// In the order in which they lay claim to a name that two records share.
const TITLED: [Collection; 10] = [
    Collection::Heroes,
    Collection::Npcs,
    Collection::Cities,
    Collection::Kingdoms,
    Collection::Places,
    Collection::Factions,
    Collection::Monsters,
    Collection::Quests,
    Collection::Notes,
    Collection::Events,
];

impl Catalogue {
    /// Each name in `text`, as it is written there, and where it leads.
    pub fn names(&self, lore: &Lore, text: &str) -> BTreeMap<String, String> {
        let (almanac, mut names) = (self.almanac(lore), BTreeMap::new());
        self.names_in(text, &mut |name, (list, row)| {
            names.extend(
                almanac
                    .link_row(list, row)
                    .anchor
                    .map(|anchor| (name.into(), anchor)),
            );
        });
        names
    }

    /// The list and row of the first record with this name or title.
    pub fn named(&self, name: &str) -> Option<(Collection, usize)> {
        let named = self.named.get_or_init(|| {
            let mut named = Names::default();
            for list in TITLED {
                for (row, record) in self.folded[list as usize].iter().enumerate() {
                    named
                        .entry(record.label.as_str().into())
                        .or_insert((list, row));
                }
            }
            named
        });
        named
            .get(fold(name).as_str())
            .copied()
            .filter(|_| !name.trim().is_empty())
    }

    /// Calls `found` with each name in `text`, as it is written there: a proper name that begins
    /// with a capital, the longest that fits, or any name or title in double brackets.
    pub fn names_in<'t>(&self, text: &'t str, found: &mut dyn FnMut(&'t str, (Collection, usize))) {
        for name in bracketed(text).map(|name| &text[name]) {
            self.named(name)
                .into_iter()
                .for_each(|record| found(name, record));
        }
        let words: Vec<_> = text
            .split(|letter: char| !letter.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .map(|word| {
                let start = word.as_ptr().addr() - text.as_ptr().addr();
                start..start + word.len()
            })
            .collect();
        let mut next = 0;
        while let Some(first) = words.get(next) {
            let lengths = (1..=MOST_WORDS.min(words.len() - next)).rev();
            let mut names = lengths
                .filter(|_| !text[first.start..].starts_with(char::is_lowercase))
                .filter_map(|length| {
                    let name = &text[first.start..words[next + length - 1].end];
                    let record = self.named(name).filter(|record| record.0.has_names())?;
                    Some((length, name, record))
                });
            let longest = names.next();
            longest
                .iter()
                .for_each(|&(_, name, record)| found(name, record));
            next += longest.map_or(1, |name| name.0);
        }
    }
}
