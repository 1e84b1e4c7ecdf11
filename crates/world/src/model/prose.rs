//! The free text of each record, for replacing names wherever they are mentioned.

use aho_corasick::{AhoCorasick, MatchKind};

use super::*;

/// Replaces whole names, the longest first.
pub(crate) struct Renaming<'a> {
    names: AhoCorasick,
    with: &'a str,
}

impl<'a> Renaming<'a> {
    pub fn new<'n>(names: impl IntoIterator<Item = &'n str>, with: &'a str) -> Self {
        let names = names
            .into_iter()
            .map(str::trim)
            .filter(|name| !name.is_empty());
        let names = AhoCorasick::builder()
            .match_kind(MatchKind::LeftmostLongest)
            .ascii_case_insensitive(true)
            .build(names);
        Self {
            names: names.expect("a world's names fit in a search"),
            with,
        }
    }

    pub fn apply<T: Record + Prose>(&self, table: &mut Table<T>, to: impl Fn(&T) -> bool) {
        for row in 0..table.len() {
            if to(&table[row]) && table[row].mentions(self) {
                table[row].rename(self);
            }
        }
    }

    fn found<'t>(&'t self, text: &'t str) -> impl Iterator<Item = std::ops::Range<usize>> + 't {
        self.names
            .find_iter(text)
            .map(|found| found.range())
            .filter(|name| {
                !text[..name.start].ends_with(char::is_alphanumeric)
                    && !text[name.end..].starts_with(char::is_alphanumeric)
            })
    }
}

pub(crate) trait Prose {
    fn mentions(&self, renaming: &Renaming) -> bool;
    fn rename(&mut self, renaming: &Renaming);
}

impl Prose for String {
    fn mentions(&self, renaming: &Renaming) -> bool {
        renaming.found(self).next().is_some()
    }

    fn rename(&mut self, renaming: &Renaming) {
        for name in renaming.found(self).collect::<Vec<_>>().into_iter().rev() {
            self.replace_range(name, renaming.with);
        }
    }
}

macro_rules! prose {
    ($($type:ty: $($field:ident)* $([$($many:ident)*])?;)*) => {$(
        #[allow(unused_variables, reason = "a route has no text")]
        impl Prose for $type {
            fn mentions(&self, renaming: &Renaming) -> bool {
                false $(|| self.$field.mentions(renaming))*
                    $($(|| self.$many.iter().any(|item| item.mentions(renaming)))*)?
            }

            fn rename(&mut self, renaming: &Renaming) {
                $(self.$field.rename(renaming);)*
                $($(self.$many.iter_mut().for_each(|item| item.rename(renaming));)*)?
            }
        }
    )*};
}

prose! {
    Kingdom: name government biome culture resource conflict custom;
    City: name description;
    Npc: name trade temper want look manner secret;
    Monster: name habitat danger description weakness;
    Quest: title objective threat reward motive complication [choices neglect];
    Outcome: choice result;
    Relation: description;
    Event: title description impact;
    Note: title text;
    Place: name description;
    Faction: name description secret;
    Rumour: text truth;
    Route: ;
    River: name;
    Region: name;
    Map: [rivers regions];
}
