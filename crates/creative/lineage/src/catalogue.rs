//! Searches an archive by words, in English or Portuguese.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::archive::SHIPPED_PARTS;
use crate::language::{LocalisedText, words_of};
use crate::{
    Archive, ArchivedMechanic, Host, Lesson, MechanicSource, Origin, Ruleset, Slot, Tally,
};

/// The most entries that one search will parse while it looks for those that fit a game.
const MAX_TRIED: usize = 400;

pub(crate) static SHIPPED: LazyLock<Vec<ArchivedMechanic>> = LazyLock::new(|| {
    let archive = Archive::shipped();
    let entries = archive.all();
    entries
        .map(|it| ArchivedMechanic::from_entry(it, None))
        .collect()
});

/// The searchable archive.
#[derive(Default)]
pub struct Catalogue {
    /// Oldest first.
    mechanics: Vec<ArchivedMechanic>,
    records: BTreeMap<String, Tally>,
}

#[derive(Clone, Debug, Deserialize, TS)]
#[ts(export, export_to = "studio/")]
pub struct SearchQuery {
    /// Each word must begin a word of a mechanic's name, hint, rules or game.
    pub words: String,
    pub source: Option<OriginKind>,
    /// The rules of a game, to find only mechanics that can act in it.
    pub game: Option<String>,
    /// A lineage's id, to search the archive as it stood when that began.
    pub lineage: Option<String>,
    pub skip: usize,
    pub count: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export_to = "studio/")]
pub enum OriginKind {
    Shipped,
    Invented,
    Merged,
}

#[derive(Debug, Serialize, TS)]
#[ts(export, export_to = "studio/")]
pub struct SearchResult {
    /// How many mechanics match the words, whether or not they fit the game.
    pub total: usize,
    /// The `skip` of the next page, if there is one.
    pub next: Option<usize>,
    pub mechanics: Vec<MechanicCard>,
}

#[derive(Debug, Serialize, TS)]
#[ts(export_to = "studio/")]
pub struct MechanicCard {
    pub name: String,
    pub title: LocalisedText,
    pub hint: LocalisedText,
    /// Its rules, or its code if it is free-form.
    pub text: String,
    pub free_form: bool,
    /// The host that its rules are written for.
    pub host: Option<Host>,
    /// Null for a prize or an invention.
    pub part: Option<Slot>,
    pub source: OriginKind,
    pub origin: Option<Origin>,
    /// How the drafts that drew on this mechanic have fared, in all the store's lineages.
    pub record: Tally,
}

fn source(mechanic: &ArchivedMechanic) -> OriginKind {
    match &mechanic.origin {
        None => OriginKind::Shipped,
        Some(origin) if origin.merged_from.is_some() => OriginKind::Merged,
        Some(_) => OriginKind::Invented,
    }
}

impl Catalogue {
    /// `mechanics` are the invented and merged ones. The shipped ones are always searched too.
    pub fn new(mechanics: Vec<ArchivedMechanic>, lessons: &[Lesson]) -> Self {
        let records = Tally::of(lessons);
        Self { mechanics, records }
    }

    /// Mechanics whose names match come first, and among equals the newest. `seen` is how many of
    /// the stored mechanics the query's lineage can see.
    pub fn search(&self, query: &SearchQuery, seen: Option<usize>) -> SearchResult {
        let stem = |word: &String| match word.strip_suffix('s') {
            Some(singular) if singular.len() > 2 => format!(" {singular}"),
            _ => format!(" {word}"),
        };
        let stems: Vec<_> = words_of(&query.words).iter().take(32).map(stem).collect();
        let named = |it: &ArchivedMechanic| {
            let name = it.words.split('|').next().unwrap_or_default();
            stems.iter().filter(|stem| name.contains(*stem)).count()
        };
        let mechanics = self.mechanics.iter().take(seen.unwrap_or(usize::MAX));
        let mut matches: Vec<_> = (mechanics.rev().chain(SHIPPED.iter()))
            .filter(|it| query.source.is_none_or(|wanted| wanted == source(it)))
            .filter(|it| stems.iter().all(|stem| it.words.contains(stem)))
            .collect();
        matches.sort_by_cached_key(|it| std::cmp::Reverse(named(it)));

        let game = query.game.as_deref().and_then(|it| Ruleset::read(it).ok());
        let most = game.as_ref().map_or(usize::MAX, |_| MAX_TRIED);
        let (mut mechanics, mut next) = (Vec::new(), query.skip);
        for mechanic in matches.iter().skip(query.skip).take(most) {
            if mechanics.len() == query.count {
                break;
            }
            next += 1;
            let fits = |game| {
                mechanic
                    .entry()
                    .is_some_and(|entry| match SHIPPED_PARTS.find(entry.name()) {
                        Some(part) if mechanic.origin.is_none() => part.suits(game),
                        _ => entry.fits(game),
                    })
            };
            if game.as_ref().is_none_or(fits) {
                mechanics.push(self.card(mechanic));
            }
        }
        SearchResult {
            total: matches.len(),
            next: (next < matches.len()).then_some(next),
            mechanics,
        }
    }

    fn card(&self, mechanic: &ArchivedMechanic) -> MechanicCard {
        let (name, title, hint) = mechanic.definition.description();
        let (MechanicSource::Rules(text) | MechanicSource::Code { code: text, .. }) =
            &mechanic.definition;
        let free_form = matches!(mechanic.definition, MechanicSource::Code { .. });
        MechanicCard {
            record: self.records.get(&name).copied().unwrap_or_default(),
            part: (SHIPPED_PARTS.find(&name).map(|it| it.slot))
                .filter(|_| mechanic.origin.is_none()),
            name,
            title,
            hint,
            text: text.clone(),
            free_form,
            host: (!free_form).then(|| Host::of(text)),
            source: source(mechanic),
            origin: mechanic.origin.clone(),
        }
    }
}
