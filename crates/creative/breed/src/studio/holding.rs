//! A mechanic as an archive keeps it: what it is, where it came from, and the words that find it.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use arcade::WORDS;
use rules::{Document, ROLES};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::{Cause, Refusal, Said};
use crate::{Comparison, Entry, Host, Version, words_of};

/// A game with a kind for every role, in which any fragment can be checked.
static ANY_GAME: LazyLock<Document> = LazyLock::new(|| {
    let kinds = ROLES.map(|role| format!("kind any_{role} is {role}\n"));
    let source = format!("rules 1 for arcade\n{}end", kinds.concat());
    rules::parse(&source, &WORDS).expect("each role makes a kind")
});

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Holding {
    pub substance: Substance,
    /// Absent from one that is shipped.
    pub origin: Option<Origin>,
    /// Equal for two that differ only in names and constants. A search has no need of it.
    #[serde(default)]
    pub structure: String,
    /// Each after a space: those of its name, then a bar, then the rest.
    pub words: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Substance {
    /// A rules file with one mechanic.
    Rules(String),
    /// From a free-form game.
    Code {
        name: String,
        rule: String,
        code: String,
        fingerprint: Value,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(export_to = "studio/")]
pub struct Origin {
    pub game: String,
    /// The id of the version that brought it, in the store where it was invented.
    pub version: String,
    /// How much better a bot did there for knowing of it.
    pub proof: Option<Comparison>,
    /// The file that it was merged from, if it was invented elsewhere.
    pub merged_from: Option<String>,
}

impl Origin {
    pub fn of(game: &str, version: &Version, mechanic: &str) -> Self {
        let mut evidence = version.judgement.evidence.iter();
        let own = evidence.find(|it| it.mechanic == mechanic);
        Self {
            game: game.into(),
            version: version.id.clone(),
            proof: own.and_then(|it| it.aware_against_blind),
            merged_from: None,
        }
    }
}

impl Substance {
    /// Its name, title and hint.
    pub(super) fn told(&self) -> (String, Said, Said) {
        match self {
            Self::Rules(source) => match Entry::read(source) {
                Some(entry) => told(&entry),
                None => Default::default(),
            },
            Self::Code { name, rule, .. } => (
                name.clone(),
                Said::as_written(&rules::title_of(name)),
                Said::as_written(rule),
            ),
        }
    }
}

fn told(entry: &Entry) -> (String, Said, Said) {
    let hint = Said::by(|book| entry.hint(book));
    (entry.name().into(), Said::title(entry.name()), hint)
}

fn index(title: &Said, rest: &[&str]) -> String {
    let spaced = |texts: &[&str]| -> String {
        let words: BTreeSet<_> = texts.iter().flat_map(|it| words_of(it)).collect();
        words.iter().flat_map(|word| [" ", word]).collect()
    };
    format!("{}|{}", spaced(&[&title.en, &title.pt]), spaced(rest))
}

impl Holding {
    pub fn of_entry(entry: &Entry, origin: Option<Origin>) -> Self {
        let source = rules::print(&entry.fragment, entry.host().words());
        let (_, title, hint) = told(entry);
        let body = source.split_once('\n').map_or("", |it| it.1);
        let home = match entry.host() {
            Host::Arcade => "",
            Host::Arena => "ODD ARMS arena mod",
        };
        let game = origin.as_ref().map_or("", |it| &it.game);
        Self {
            words: index(&title, &[&hint.en, &hint.pt, body, game, home]),
            structure: entry.structure(),
            substance: Substance::Rules(source),
            origin,
        }
    }

    /// Checks a mechanic from outside.
    pub fn of(substance: Substance, origin: Option<Origin>) -> Result<Self, Refusal> {
        match &substance {
            Substance::Rules(source) => {
                let host = Host::of(source);
                let fragment = rules::parse(source, host.words())?;
                let mut game = match host {
                    Host::Arcade => ANY_GAME.clone(),
                    Host::Arena => Document::default(),
                };
                game.adopt(fragment.clone(), host.words());
                rules::check(&game, host.words())?;
                let alone = Cause::Rules.because("it must hold exactly one mechanic.");
                Ok(Self::of_entry(
                    &Entry::of(host, fragment).ok_or(alone)?,
                    origin,
                ))
            }
            Substance::Code { fingerprint, .. } => {
                let (_, title, hint) = substance.told();
                let game = origin.as_ref().map_or("", |it| &it.game);
                Ok(Self {
                    words: index(&title, &[&hint.en, game]),
                    structure: fingerprint.to_string(),
                    substance,
                    origin,
                })
            }
        }
    }

    /// `None` for one from a free-form game.
    pub fn entry(&self) -> Option<Entry> {
        let Substance::Rules(source) = &self.substance else {
            return None;
        };
        Entry::read(source)
    }
}
