//! The free text of each record, for searching it and for replacing the names in it.

use aho_corasick::{AhoCorasick, MatchKind};

use super::*;

/// Replaces whole names, the longest first.
pub(crate) struct Renaming<'a> {
    names: AhoCorasick,
    with: &'a str,
}

impl<'a> Renaming<'a> {
    pub fn new<'n>(names: impl IntoIterator<Item = &'n str>, with: &'a str) -> Self {
        Self::of(names, with, true)
    }

    /// Only where the name has its own capitals.
    pub fn exact(name: &str, with: &'a str) -> Self {
        Self::of([name], with, false)
    }

    fn of<'n>(names: impl IntoIterator<Item = &'n str>, with: &'a str, any_case: bool) -> Self {
        let names = names
            .into_iter()
            .map(str::trim)
            .filter(|name| !name.is_empty());
        let names = AhoCorasick::builder()
            .match_kind(MatchKind::LeftmostLongest)
            .ascii_case_insensitive(any_case)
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

/// Where in `text` each name in `[[double brackets]]` is.
pub(crate) fn bracketed(text: &str) -> impl Iterator<Item = std::ops::Range<usize>> {
    let mut start = 0;
    text.split("[[").filter_map(move |piece| {
        let from = start;
        start += piece.len() + 2;
        let length = piece.find("]]").filter(|_| from > 0)?;
        Some(from..from + length)
    })
}

pub(crate) trait Prose {
    fn texts<'t>(&'t self, found: &mut dyn FnMut(&'t str));
    fn rename(&mut self, renaming: &Renaming);

    fn mentions(&self, renaming: &Renaming) -> bool {
        let mut mentions = false;
        self.texts(&mut |text| mentions = mentions || renaming.found(text).next().is_some());
        mentions
    }
}

impl Prose for String {
    fn texts<'t>(&'t self, found: &mut dyn FnMut(&'t str)) {
        found(self);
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
            fn texts<'t>(&'t self, found: &mut dyn FnMut(&'t str)) {
                $(self.$field.texts(found);)*
                $($(self.$many.iter().for_each(|item| item.texts(found));)*)?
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
    Hero: name calling description [powers items];
    Asset: name description;
    River: name;
    Region: name;
    Map: [rivers regions];
}
