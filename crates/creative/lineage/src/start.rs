//! What a designer asks for in starting a lineage.

use serde::Deserialize;
use ts_rs::TS;

use crate::authorship::Format;
use crate::language::words_of;
use crate::lineage::checked_generations;
use crate::prompt::PromptReading;
use crate::{Cause, Commission, Lineage, LineageState, Pace, PendingWork, Refusal};

const MAX_PROMPT_LETTERS: usize = 20_000;

#[derive(Clone, Debug, Deserialize, TS)]
#[ts(export, export_to = "studio/")]
pub struct NewLineage {
    pub prompt: String,
    /// The game to start from. Without one, the prompt picks a base game.
    pub source: Option<String>,
    /// The seed, in decimal.
    pub seed: String,
    /// How many versions to make, counting version 1.
    pub generations: u32,
    pub pace: Pace,
    pub choosing: bool,
}

/// The studio's request for a new lineage.
#[derive(Debug, Deserialize, TS)]
#[ts(export, export_to = "studio/")]
pub struct StartRequest {
    #[serde(flatten)]
    pub lineage: NewLineage,
    /// The format in which a model is to write it. Without this, the composer grows it.
    pub written_in: Option<Format>,
    /// Whether the designer carries that model's prompts to a chat window, and pastes its replies.
    #[serde(default)]
    pub pasted: bool,
}

/// A title as the start of a lineage's id. It is safe as a folder's name.
pub fn id_stem(title: &str) -> String {
    let mut stem = words_of(title).join("-");
    stem.retain(|letter| letter.is_ascii_alphanumeric() || letter == '-');
    stem.truncate(32);
    match stem.trim_matches('-') {
        "" => "game".into(),
        stem => stem.into(),
    }
}

impl NewLineage {
    /// Checks the request against the limits, and gives its seed.
    pub fn checked_seed(&self) -> Result<u64, Refusal> {
        checked_generations(self.generations)?;
        if self.prompt.chars().count() > MAX_PROMPT_LETTERS {
            let advice = format!("the prompt is over {MAX_PROMPT_LETTERS} letters. Shorten it.");
            return Err(Cause::BadOrder.because(advice));
        }
        let advice = "the seed is not a whole number. Give one, such as 7.";
        (self.seed.trim().parse()).map_err(|_| Cause::BadOrder.because(advice))
    }

    /// A lineage for the composer, with no id and no version yet, and what the prompt's words did.
    pub fn for_composer(&self) -> Result<(Lineage, PromptReading), Refusal> {
        let seed = self.checked_seed()?;
        let reading = crate::prompt::interpret(&self.prompt, self.source.as_deref())?;
        let lineage = Lineage {
            title: reading.design.document.title.clone(),
            prompt: self.prompt.clone(),
            state: LineageState {
                wishes: reading.wishes.clone(),
                ..LineageState::new("", seed, self.pace)
            },
            pending: PendingWork {
                wanted: self.generations,
                source: Some(match &self.source {
                    Some(typed) => reading.design.print_over(typed),
                    None => reading.design.print(),
                }),
                choosing: self.choosing,
                ..PendingWork::default()
            },
            commission: None,
            exchanges: Vec::new(),
            revision: 0,
        };
        Ok((lineage, reading))
    }
}

impl Lineage {
    /// A lineage for a model to write, with no id and no version yet.
    pub fn for_model(title: &str, commission: Commission) -> Self {
        Self {
            title: title.into(),
            prompt: commission.idea.clone(),
            state: LineageState::new("", commission.seed, Pace::Full),
            pending: PendingWork::of_commission(&commission, "", 0),
            commission: Some(commission),
            exchanges: Vec::new(),
            revision: 0,
        }
    }
}
