//! Searches an archive by words, in English or Portuguese.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Holding, Origin, Said, Substance, Tally};
use crate::{Archive, Host, Lesson, Ruleset, words_of};

/// No search reads more entries than this to fill one page with those that fit a game.
const MOST_TRIED: usize = 400;

pub(super) static SHIPPED: LazyLock<Vec<Holding>> = LazyLock::new(|| {
    let archive = Archive::shipped();
    let entries = archive.all();
    entries.map(|it| Holding::of_entry(it, None)).collect()
});

pub struct Catalogue {
    /// Oldest first.
    holdings: Vec<Holding>,
    records: BTreeMap<String, Tally>,
}

#[derive(Clone, Debug, Deserialize, TS)]
#[ts(export, export_to = "studio/")]
pub struct Query {
    /// Each must begin a word of a mechanic's name, hint, rules or game.
    pub words: String,
    pub source: Option<Source>,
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
pub enum Source {
    Shipped,
    Invented,
    Merged,
}

#[derive(Debug, Serialize, TS)]
#[ts(export, export_to = "studio/")]
pub struct Found {
    /// How many have the words, whether or not they fit the game.
    pub total: usize,
    /// What to skip for the next page, if there is one.
    pub next: Option<usize>,
    pub mechanics: Vec<Card>,
}

#[derive(Debug, Serialize, TS)]
#[ts(export_to = "studio/")]
pub struct Card {
    pub name: String,
    pub title: Said,
    pub hint: Said,
    /// Its rules, or its code if it is free-form.
    pub text: String,
    pub free_form: bool,
    /// Whose words its rules are in.
    pub host: Option<Host>,
    pub source: Source,
    pub origin: Option<Origin>,
    /// How drafts that drew on its name have fared, in all the lineages here.
    pub record: Tally,
}

fn source(holding: &Holding) -> Source {
    match &holding.origin {
        None => Source::Shipped,
        Some(origin) if origin.merged_from.is_some() => Source::Merged,
        Some(_) => Source::Invented,
    }
}

impl Catalogue {
    /// The shipped mechanics are always in it.
    pub fn new(holdings: Vec<Holding>, lessons: &[Lesson]) -> Self {
        let records = Tally::of(lessons);
        Self { holdings, records }
    }

    /// Those whose names match come first, and among equals the newest. `seen` is how many of the
    /// holdings the query's lineage can see.
    pub fn search(&self, query: &Query, seen: Option<usize>) -> Found {
        let stem = |word: &String| match word.strip_suffix('s') {
            Some(singular) if singular.len() > 2 => format!(" {singular}"),
            _ => format!(" {word}"),
        };
        let stems: Vec<_> = words_of(&query.words).iter().take(32).map(stem).collect();
        let named = |it: &Holding| {
            let name = it.words.split('|').next().unwrap_or_default();
            stems.iter().filter(|stem| name.contains(*stem)).count()
        };
        let holdings = self.holdings.iter().take(seen.unwrap_or(usize::MAX));
        let mut matches: Vec<_> = (holdings.rev().chain(SHIPPED.iter()))
            .filter(|it| query.source.is_none_or(|wanted| wanted == source(it)))
            .filter(|it| stems.iter().all(|stem| it.words.contains(stem)))
            .collect();
        matches.sort_by_cached_key(|it| std::cmp::Reverse(named(it)));

        let game = query.game.as_deref().and_then(|it| Ruleset::read(it).ok());
        let most = game.as_ref().map_or(usize::MAX, |_| MOST_TRIED);
        let (mut mechanics, mut next) = (Vec::new(), query.skip);
        for holding in matches.iter().skip(query.skip).take(most) {
            if mechanics.len() == query.count {
                break;
            }
            next += 1;
            if (game.as_ref()).is_none_or(|game| holding.entry().is_some_and(|it| it.fits(game))) {
                mechanics.push(self.card(holding));
            }
        }
        Found {
            total: matches.len(),
            next: (next < matches.len()).then_some(next),
            mechanics,
        }
    }

    fn card(&self, holding: &Holding) -> Card {
        let (name, title, hint) = holding.substance.told();
        let (Substance::Rules(text) | Substance::Code { code: text, .. }) = &holding.substance;
        let free_form = matches!(holding.substance, Substance::Code { .. });
        Card {
            record: self.records.get(&name).copied().unwrap_or_default(),
            name,
            title,
            hint,
            text: text.clone(),
            free_form,
            host: (!free_form).then(|| Host::of(text)),
            source: source(holding),
            origin: holding.origin.clone(),
        }
    }
}
