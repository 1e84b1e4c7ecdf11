//! Why something was not done: a cause that a page can translate, and a full message in English.

use rules::RuleError;
use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Debug, Serialize, TS, thiserror::Error)]
#[error("{message}")]
#[ts(export, export_to = "studio/")]
pub struct Refusal {
    pub cause: Cause,
    pub message: String,
    /// The line and column of a fault in rules, both from 1.
    pub place: Option<(u32, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export_to = "studio/")]
pub enum Cause {
    Rules,
    NoSuchGame,
    NoSuchMechanic,
    Missing,
    Unchanged,
    /// A seed, a count or a choice that is out of range.
    BadOrder,
    UnknownFile,
    DamagedFile,
    NewerFile,
    ComposerOnly,
    NeedsModel,
    /// Another run is at work on the lineage, or has changed it.
    Busy,
    Cancelled,
    /// The store, a model's service or Oddforge itself failed.
    Failed,
}

impl Cause {
    pub fn because(self, message: impl ToString) -> Refusal {
        Refusal {
            cause: self,
            message: message.to_string(),
            place: None,
        }
    }
}

impl Refusal {
    /// What the user is told when Oddforge has panicked.
    pub fn own_fault() -> Self {
        Cause::Failed
            .because("Oddforge met a fault of its own. Please report what its terminal says.")
    }

    /// How a run ends when its caller has stopped it.
    pub fn cancelled() -> Self {
        Cause::Cancelled.because("the run was stopped. It can be resumed.")
    }
}

impl From<RuleError> for Refusal {
    fn from(fault: RuleError) -> Self {
        Self {
            place: (fault.at.line > 0).then_some((fault.at.line, fault.at.column)),
            ..Cause::Rules.because(fault)
        }
    }
}
