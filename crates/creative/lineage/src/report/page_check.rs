//! The validator's report on an uploaded page, as the studio shows it.

use serde::Serialize;
use ts_rs::TS;

#[derive(Debug, Serialize, TS)]
#[ts(export, export_to = "studio/")]
pub struct PageReport {
    /// Whether a browser played it, or it was only read.
    pub played: bool,
    pub findings: Vec<PageFinding>,
    /// The name and the data address of each screenshot.
    pub pictures: Vec<(String, String)>,
}

#[derive(Debug, Serialize, TS)]
#[ts(export_to = "studio/")]
pub struct PageFinding {
    pub is_fault: bool,
    pub line: Option<u32>,
    pub message: String,
    pub hint: String,
}
