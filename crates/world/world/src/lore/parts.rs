//! Parts: named lists of words and clauses, from which texts draw.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use foldhash::HashMap;
use serde::Deserialize;
use serde::de::value::SeqAccessDeserializer;
use serde::de::{Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::conditions::Needs;
use super::syntax::{Piece, Text};
use crate::model::Language;

/// How deep parts may lie inside each other.
const MAX_DEPTH: usize = 16;
/// The most pieces that one text may grow to, through its parts.
const MAX_PIECES: usize = 2_000;

/// One entry of a part. Its facets are texts that agree, such as a relic and the clue that it
/// leaves.
#[derive(Clone, Default)]
pub struct Entry {
    pub facets: Vec<(String, Text)>,
    pub needs: Needs,
    /// The flags that it raises for the rest of its record.
    pub sets: Vec<String>,
}

impl Entry {
    pub fn facet(&self, name: &str) -> Option<&Text> {
        let facet = self.facets.iter().find(|it| it.0 == name);
        facet.map(|it| &it.1)
    }
}

impl<'de> Deserialize<'de> for Entry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(EntryVisitor)
    }
}

struct EntryVisitor;

impl<'de> Visitor<'de> for EntryVisitor {
    type Value = Entry;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("[\"in Portuguese\", \"in English\"], or a table of such texts")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Entry, A::Error> {
        let mut items = Vec::<String>::deserialize(SeqAccessDeserializer::new(items))?;
        let needs = if items.len() == 3 { items.pop() } else { None };
        Ok(Entry {
            needs: Needs::try_from(needs.unwrap_or_default()).map_err(A::Error::custom)?,
            facets: vec![(
                "text".into(),
                Text::try_from(items).map_err(A::Error::custom)?,
            )],
            sets: Vec::new(),
        })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<Entry, A::Error> {
        let mut entry = Entry::default();
        while let Some(key) = table.next_key::<String>()? {
            match &*key {
                "needs" => entry.needs = table.next_value()?,
                "sets" => {
                    let flags: String = table.next_value()?;
                    let flags = flags.split_whitespace();
                    entry.sets = flags.map(|it| it.trim_start_matches('#').into()).collect();
                }
                _ => entry.facets.push((key, table.next_value()?)),
            }
        }
        // Facets are drawn in this order, which must not depend on the TOML library's features.
        entry.facets.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(entry)
    }
}

/// The `[parts]` tables of some lore files.
#[derive(Clone, Default, Deserialize)]
pub struct Parts(BTreeMap<String, Arc<Vec<Entry>>>);

/// The most pieces that each facet of each part can grow to.
type Sizes<'a> = HashMap<(&'a str, &'a str), usize>;

impl Parts {
    /// A list that has the name of an earlier one extends it.
    pub(super) fn append(&mut self, more: Self) {
        for (name, entries) in more.0 {
            let known = Arc::make_mut(self.0.entry(name).or_default());
            known.extend(Arc::unwrap_or_clone(entries));
        }
    }

    /// Says what is wrong with a road encounter, whose part only journeys use.
    pub(super) fn check_encounters(&self) -> Result<(), String> {
        const SECRETS: &str = "lair monster npc other event quest tie scheme lead";
        for (part, entries) in self.0.iter().filter(|it| it.0.starts_with("road_meet_")) {
            for entry in entries.iter() {
                let facet = |name| {
                    (entry.facet(name))
                        .ok_or_else(|| format!("an entry of the part \"{part}\" has no `{name}`."))
                };
                facet("title").and(facet("truth")).and(facet("choices"))?;
                let aloud = facet("aloud")?;
                if let Some(secret) = SECRETS.split(' ').find(|it| aloud.names(it)) {
                    return Err(format!(
                        "an entry of the part \"{part}\" has {{${secret}}} in `aloud`, where players would hear it. Keep it for `truth`."
                    ));
                }
            }
        }
        Ok(())
    }

    pub(super) fn entries(&self, part: &str) -> &[Entry] {
        self.0.get(part).map_or(&[], |it| it.as_slice())
    }

    pub(super) fn texts(&self) -> impl Iterator<Item = &Text> {
        let entries = self.0.values().flat_map(|it| it.iter());
        entries.flat_map(|it| &it.facets).map(|it| &it.1)
    }

    /// Says what is wrong, if `text` uses a part or a facet that does not exist.
    pub fn check(&self, text: &Text) -> Result<(), String> {
        self.check_all([text])
    }

    pub(super) fn check_all<'a>(
        &'a self,
        texts: impl IntoIterator<Item = &'a Text>,
    ) -> Result<(), String> {
        let is_numbered = |name: &&String| name.ends_with(|it: char| it.is_ascii_digit());
        if let Some(name) = self.0.keys().find(is_numbered) {
            return Err(format!(
                "the name of the part \"{name}\" ends in a digit. Rename it."
            ));
        }
        let mut sizes = Sizes::default();
        let mut varying = texts.into_iter().filter(|it| it.varies);
        varying.try_for_each(|text| self.text_size(text, 0, &mut sizes).map(drop))
    }

    fn text_size<'a>(
        &'a self,
        text: &'a Text,
        depth: usize,
        sizes: &mut Sizes<'a>,
    ) -> Result<usize, String> {
        let portuguese = self.size(text.pieces(Language::Portuguese), depth, sizes)?;
        Ok(portuguese.max(self.size(text.pieces(Language::English), depth, sizes)?))
    }

    fn size<'a>(
        &'a self,
        pieces: &'a [Piece],
        depth: usize,
        sizes: &mut Sizes<'a>,
    ) -> Result<usize, String> {
        let mut size = 0;
        for piece in pieces {
            size += 1 + match piece {
                Piece::Part(it) => self.part_size((&*it.part, &*it.facet), depth + 1, sizes)?,
                Piece::Choice(choice) => {
                    let mut alternatives = choice.alternatives.iter();
                    alternatives.try_fold(0, |most: usize, it| {
                        self.size(it, depth, sizes).map(|size| most.max(size))
                    })?
                }
                _ => 0,
            };
            if size > MAX_PIECES {
                return Err(format!(
                    "a text grows to over {MAX_PIECES} pieces through its parts. Use fewer."
                ));
            }
        }
        Ok(size)
    }

    fn part_size<'a>(
        &'a self,
        (part, facet): (&'a str, &'a str),
        depth: usize,
        sizes: &mut Sizes<'a>,
    ) -> Result<usize, String> {
        if let Some(&size) = sizes.get(&(part, facet)) {
            return Ok(size);
        }
        if self.entries(part).is_empty() {
            return Err(format!(
                "no part is called \"{part}\". Add it under [parts], or correct the name."
            ));
        }
        if depth > MAX_DEPTH {
            return Err(format!(
                "the part \"{part}\" contains itself, or lies over {MAX_DEPTH} parts deep."
            ));
        }
        let mut most = 0;
        for entry in self.entries(part) {
            let text = entry.facet(facet);
            let text =
                text.ok_or_else(|| format!("an entry of the part \"{part}\" has no `{facet}`."))?;
            most = most.max(self.text_size(text, depth, sizes)?);
        }
        sizes.insert((part, facet), most);
        Ok(most)
    }
}
