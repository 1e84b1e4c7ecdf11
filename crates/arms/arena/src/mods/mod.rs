//! Mods: rules files that add mechanics to the arena.

pub(crate) mod vocabulary;

use std::sync::Arc;

use rules::syntax::Change;
use rules::{Document, Program, RuleError, Usage};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

pub use self::vocabulary::VOCABULARY;

/// A checked mod. It is stored as its source text, and is cheap to clone.
#[derive(Clone, Debug)]
pub struct Mod {
    source: Arc<str>,
    document: Arc<Document>,
    pub(crate) program: Arc<Program>,
    /// For each meter, what a unit of it is worth to a bot.
    pub(crate) meter_worths: Arc<[f32]>,
}

impl Mod {
    pub fn parse(source: &str) -> Result<Self, RuleError> {
        let document = rules::parse(source, &VOCABULARY)?;
        let is_harm = |rule: &Usage| {
            (rule.changes.iter()).any(|it| it.0 == Change::Take && it.1.name == "health")
        };
        Ok(Self {
            program: Arc::new(rules::check(&document, &VOCABULARY)?),
            meter_worths: rules::meter_worths(&document, &VOCABULARY, is_harm).into(),
            document: Arc::new(document),
            source: source.into(),
        })
    }

    pub fn document(&self) -> &Document {
        &self.document
    }
}

impl PartialEq for Mod {
    fn eq(&self, other: &Self) -> bool {
        self.source == other.source
    }
}

impl Serialize for Mod {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&self.source)
    }
}

impl<'de> Deserialize<'de> for Mod {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let refuse = |error| de::Error::custom(format_args!("the mod has a fault at {error}"));
        Self::parse(&String::deserialize(from)?).map_err(refuse)
    }
}
