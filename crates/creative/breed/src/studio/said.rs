//! A game's words in both of the studio's languages.

use rules::Phrasebook;
use serde::Serialize;
use ts_rs::TS;

use crate::page::PORTUGUESE;

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
#[ts(export_to = "studio/")]
pub struct Said {
    pub en: String,
    pub pt: String,
}

impl Said {
    pub fn by(say: impl Fn(&Phrasebook) -> String) -> Self {
        Self {
            en: say(&Phrasebook::default()),
            pt: say(&PORTUGUESE),
        }
    }

    pub fn title(name: &str) -> Self {
        Self::by(|book| book.title(name))
    }

    /// A model's or a user's own words, which no phrasebook knows.
    pub fn as_written(text: &str) -> Self {
        Self::by(|_| text.into())
    }
}
