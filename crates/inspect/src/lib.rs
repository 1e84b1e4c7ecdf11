//! Checks in headless Chromium that a one-file canvas game loads, paints, reacts to input and
//! raises no error. The page gets no network, seeded randomness and a clock that we turn.

mod chromium;
mod visit;

use std::time::Duration;

use serde::Serialize;

use crate::chromium::Chromium;
use crate::visit::{Hands, Visit};

/// The browser itself failed, so nothing was learnt about the game.
#[derive(Debug, thiserror::Error)]
pub enum BrowserError {
    #[error("no Chromium or Chrome was found. Install one, or set ODDFORGE_CHROMIUM to its path")]
    Missing,
    #[error("the browser check is not available on Windows")]
    Unsupported,
    #[error("the browser did not answer in time")]
    Silent,
    #[error("the browser failed ({0}). Set ODDFORGE_CHROMIUM to one that works")]
    Failed(String),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Report {
    /// It loaded and ran without hanging.
    pub loads: bool,
    /// A canvas shows more than one colour.
    pub paints: bool,
    /// Keys and clicks gave other pictures than the same run without them.
    pub reacts: bool,
    /// Uncaught exceptions, `console.error` calls and failed requests.
    pub errors: Vec<String>,
}

impl Report {
    /// The share of the four checks that passed.
    pub fn share(&self) -> f32 {
        let clean = self.loads && self.errors.is_empty();
        let checks = [self.loads, self.paints, self.reacts, clean];
        checks.into_iter().map(f32::from).sum::<f32>() / checks.len() as f32
    }

    /// One line for each fault.
    pub fn findings(&self) -> Vec<String> {
        if !self.loads {
            return vec!["The page hung, and was stopped.".into()];
        }
        let faults = [
            (self.paints, "No canvas shows a picture."),
            (self.reacts, "Keys and clicks change nothing."),
        ];
        let faults = faults
            .into_iter()
            .filter(|(passed, _)| !passed)
            .map(|(_, line)| line.into());
        faults
            .chain(self.errors.iter().map(|error| format!("Error: {error}")))
            .collect()
    }
}

/// One browser, to be reused for every game of a run. It ends with this value or this process.
pub struct Browser(Chromium);

impl Browser {
    /// Starts `ODDFORGE_CHROMIUM`, or else a Chromium or Chrome that is installed.
    pub fn launch() -> Result<Self, BrowserError> {
        Chromium::start().map(Self)
    }

    /// How long a page may take over one step before it counts as hung. It starts at 30 s.
    pub fn with_patience(mut self, patience: Duration) -> Self {
        self.0.patience = patience;
        self
    }

    pub fn check(&mut self, html: &str) -> Result<Report, BrowserError> {
        let page = self.0.shelve(html)?;
        let Some(played) = Visit::make(&mut self.0, &page, Hands::Playing)? else {
            return Ok(Report::default());
        };
        let Some(idle) = Visit::make(&mut self.0, &page, Hands::Off)? else {
            return Ok(Report::default());
        };
        let mut errors = [played.errors, idle.errors].concat();
        errors.sort();
        errors.dedup();
        Ok(Report {
            loads: true,
            paints: played.looks.iter().any(|look| look.painted),
            reacts: played.looks != idle.looks,
            errors,
        })
    }
}
