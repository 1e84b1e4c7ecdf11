//! A mechanic as an archive keeps it: what it is, where it came from, and the words that find it.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use arcade::WORDS;
use rules::{Document, ROLES};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::language::{LocalisedText, words_of};
use crate::{Cause, Comparison, Entry, Host, Refusal, Version};

/// A game with a kind for every role, in which any fragment can be checked.
static ANY_GAME: LazyLock<Document> = LazyLock::new(|| {
    let kinds = ROLES.map(|role| format!("kind any_{role} is {role}\n"));
    let source = format!("rules 1 for arcade\n{}end", kinds.concat());
    rules::parse(&source, &WORDS).expect("each role makes a kind")
});

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ArchivedMechanic {
    #[serde(rename = "substance")]
    pub definition: MechanicSource,
    /// `None` for a shipped mechanic.
    pub origin: Option<Origin>,
    /// Equal for two mechanics that differ only in names and constants. It is left empty where the
    /// mechanic is loaded only to be searched.
    #[serde(default)]
    pub structure: String,
    /// Search words, each with a space before it. Words from the name come first, then `|`, then
    /// all others.
    pub words: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MechanicSource {
    /// A rules file with one mechanic.
    Rules(String),
    /// JavaScript from a free-form game.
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
    /// The id of the version that introduced the mechanic, in the store where it was invented.
    pub version: String,
    /// How much better a bot did in that version for knowing of the mechanic.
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

impl MechanicSource {
    /// The mechanic's name, title and hint.
    pub(crate) fn description(&self) -> (String, LocalisedText, LocalisedText) {
        match self {
            Self::Rules(source) => match Entry::read(source) {
                Some(entry) => description(&entry),
                None => Default::default(),
            },
            Self::Code { name, rule, .. } => (
                name.clone(),
                LocalisedText::as_written(&rules::title_of(name)),
                LocalisedText::as_written(rule),
            ),
        }
    }
}

fn description(entry: &Entry) -> (String, LocalisedText, LocalisedText) {
    let hint = LocalisedText::by(|book| entry.hint(book));
    (
        entry.name().into(),
        LocalisedText::title(entry.name()),
        hint,
    )
}

fn search_words(title: &LocalisedText, rest: &[&str]) -> String {
    let spaced = |texts: &[&str]| -> String {
        let words: BTreeSet<_> = texts.iter().flat_map(|it| words_of(it)).collect();
        words.iter().flat_map(|word| [" ", word]).collect()
    };
    format!("{}|{}", spaced(&[&title.en, &title.pt]), spaced(rest))
}

impl ArchivedMechanic {
    pub fn from_entry(entry: &Entry, origin: Option<Origin>) -> Self {
        let source = rules::print(&entry.fragment, entry.host().words());
        let (_, title, hint) = description(entry);
        let body = source.split_once('\n').map_or("", |it| it.1);
        let home = match entry.host() {
            Host::Arcade => "",
            Host::Arena => "ODD ARMS arena mod",
        };
        let game = origin.as_ref().map_or("", |it| &it.game);
        Self {
            words: search_words(&title, &[&hint.en, &hint.pt, body, game, home]),
            structure: entry.structure(),
            definition: MechanicSource::Rules(source),
            origin,
        }
    }

    /// Type-checks a mechanic that came from a file or a model, and indexes it.
    pub fn checked(definition: MechanicSource, origin: Option<Origin>) -> Result<Self, Refusal> {
        match &definition {
            MechanicSource::Rules(source) => {
                let host = Host::of(source);
                let fragment = rules::parse(source, host.words())?;
                let mut game = match host {
                    Host::Arcade => ANY_GAME.clone(),
                    Host::Arena => Document::default(),
                };
                game.adopt(fragment.clone(), host.words());
                rules::check(&game, host.words())?;
                let alone = Cause::Rules.because("it must hold exactly one mechanic.");
                Ok(Self::from_entry(
                    &Entry::of(host, fragment).ok_or(alone)?,
                    origin,
                ))
            }
            MechanicSource::Code { fingerprint, .. } => {
                let (_, title, hint) = definition.description();
                let game = origin.as_ref().map_or("", |it| &it.game);
                Ok(Self {
                    words: search_words(&title, &[&hint.en, game]),
                    structure: fingerprint.to_string(),
                    definition,
                    origin,
                })
            }
        }
    }

    /// `None` for a mechanic from a free-form game.
    pub fn entry(&self) -> Option<Entry> {
        let MechanicSource::Rules(source) = &self.definition else {
            return None;
        };
        Entry::read(source)
    }
}
