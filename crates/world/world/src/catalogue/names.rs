//! Finds the names of records in any text.

use std::collections::BTreeMap;

use super::{Catalogue, Names};
use crate::lore::Lore;
use crate::model::*;
use crate::text::mentions::Wording;

impl Catalogue {
    /// Each name in `text`, as it is written there, and where it leads.
    pub fn names(&self, lore: &Lore, text: &str) -> BTreeMap<String, String> {
        let (writer, mut names) = (self.writer(lore), BTreeMap::new());
        self.names_in(text, &mut |name, (list, row)| {
            names.extend(
                writer
                    .link_row(list, row)
                    .anchor
                    .map(|anchor| (name.into(), anchor)),
            );
        });
        names
    }

    fn finder(&self) -> &Names {
        self.named.get_or_init(|| Names::of_names(&self.view.world))
    }

    /// The list and row of the first record with this name or title.
    pub fn named(&self, name: &str) -> Option<(Collection, usize)> {
        self.finder().get(name).copied()
    }

    /// Calls `found` with each name in `text`, as it is written there: the longest proper name that
    /// fits, unless it is everyday words in lower case, or any name or title in double brackets.
    pub fn names_in<'t>(&self, text: &'t str, found: &mut dyn FnMut(&'t str, (Collection, usize))) {
        for mention in self.finder().find(text, |record| record.0.has_names()) {
            if mention.wording != Wording::Everyday {
                found(&text[mention.name], *mention.target);
            }
        }
    }
}
