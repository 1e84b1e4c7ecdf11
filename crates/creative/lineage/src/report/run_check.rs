//! What the validator's replay of a recorded run reached, as the studio shows it.

use serde::Serialize;
use ts_rs::TS;

use super::PageFinding;

#[derive(Debug, Default, Serialize, TS)]
#[ts(export, export_to = "studio/")]
pub struct RunReport {
    /// False if there was no browser to replay it in.
    pub played: bool,
    /// The best score, or else level, that could be read from the screen.
    pub score: Option<f64>,
    /// The share of the game's code that ran.
    pub code_share: Option<f32>,
    pub faults: Vec<PageFinding>,
}
