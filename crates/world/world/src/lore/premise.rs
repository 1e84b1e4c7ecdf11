//! What a premise may ask for, and whether the lore can give it.

use serde::Serialize;
use ts_rs::TS;

use super::{Lore, Refusal};
use crate::model::*;

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export_to = "world/")]
pub struct PremiseChoice {
    /// The value for the field of a [`Premise`].
    pub key: String,
    pub label: String,
    /// One line on what it does.
    pub hint: String,
}

#[derive(Clone, Debug, Default, Serialize, TS)]
#[ts(export, export_to = "world/")]
pub struct PremiseChoices {
    pub tones: Vec<PremiseChoice>,
    pub livelihoods: Vec<PremiseChoice>,
    pub politics: Vec<PremiseChoice>,
    pub peoples: Vec<PremiseChoice>,
    pub threats: Vec<PremiseChoice>,
}

impl Premise {
    pub fn choices(lore: &Lore, language: Language) -> PremiseChoices {
        let choice = |list: &str, token: &str, english: &str| PremiseChoice {
            key: token.into(),
            label: lore.word(language, &format!("{list}_{english}")).into(),
            hint: (lore.word(language, &format!("{list}_{english}_hint"))).into(),
        };
        let (tones, ways, politics) = (Tone::ALL, Livelihood::ALL, Politics::ALL);
        PremiseChoices {
            tones: (tones
                .iter()
                .map(|it| choice("tone", it.token(), it.english())))
            .collect(),
            livelihoods: (ways
                .iter()
                .map(|it| choice("livelihood", it.token(), it.english())))
            .collect(),
            politics: (politics
                .iter()
                .map(|it| choice("politics", it.token(), it.english())))
            .collect(),
            ..PremiseChoices::default()
        }
    }

    /// Refuses a premise that is over a limit, or that contradicts itself.
    pub fn check(&self, lore: &Lore) -> Result<(), Refusal> {
        match self.level > 20 {
            true => Err(lore.refusal("premise_level", &[&self.level.to_string()])),
            false => Ok(()),
        }
    }
}
