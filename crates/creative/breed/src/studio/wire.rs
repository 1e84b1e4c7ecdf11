//! What the studio's page and its back end say to each other, besides lineages.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Outset, Refusal};
use crate::Stage;
use crate::authorship::Format;

#[derive(Debug, Deserialize, TS)]
#[ts(export, export_to = "studio/")]
pub struct Start {
    #[serde(flatten)]
    pub outset: Outset,
    /// What a model is to write it in. Without this, the composer grows it.
    pub written_in: Option<Format>,
}

/// A run that is under way, or that ended in a fault.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export, export_to = "studio/")]
pub struct Progress {
    pub lineage: String,
    /// Of the version in hand.
    pub number: u32,
    pub doing: Doing,
    /// A model's setbacks with this version, oldest first.
    pub news: Vec<String>,
    pub stopping: bool,
    pub fault: Option<Refusal>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "at", rename_all = "snake_case")]
#[ts(export_to = "studio/")]
pub enum Doing {
    Planning,
    /// Bots are playing a game that was given.
    Playing,
    Composing {
        stage: Stage,
    },
    Asking {
        agent: String,
        bytes: usize,
    },
    Validating,
    Measuring,
    /// Its page is being tried in a browser.
    Checking,
}

/// The validator's report on an uploaded page.
#[derive(Debug, Serialize, TS)]
#[ts(export, export_to = "studio/")]
pub struct Inspection {
    /// Whether a browser played it, or it was only read.
    pub played: bool,
    pub findings: Vec<Remark>,
    /// The name and the data address of each screenshot.
    pub pictures: Vec<(String, String)>,
}

#[derive(Debug, Serialize, TS)]
#[ts(export_to = "studio/")]
pub struct Remark {
    pub is_fault: bool,
    pub line: Option<u32>,
    pub message: String,
    pub hint: String,
}
