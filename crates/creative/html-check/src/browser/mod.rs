//! Headless Chromium, in which a game is played with real input events on a clock that we turn.

mod check;
mod chromium;
mod faults;
mod gesture;
mod host;
mod look;
mod player;
mod process;
mod recording;
mod session;
mod visit;

use std::time::Duration;

pub use check::{Play, Report, Screenshot};
pub use recording::{Recording, Replay};

use crate::Page;
use crate::code::Code;
use chromium::Chromium;
use host::Host;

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

/// One browser, to be reused for every game of a run. It ends with this value or this process.
pub struct Browser {
    /// `None` after a failure, until it is next needed.
    chromium: Option<Chromium>,
    patience: Duration,
}

impl Browser {
    /// Starts `ODDFORGE_CHROMIUM`, or else a Chromium or Chrome that is installed.
    pub fn launch() -> Result<Self, BrowserError> {
        Ok(Self {
            chromium: Some(Chromium::start()?),
            patience: Duration::from_secs(5),
        })
    }

    /// The processor time that a page may spend on one step before it counts as hung. It starts at
    /// 5 s, and loading may take three times as much.
    pub fn with_patience(mut self, patience: Duration) -> Self {
        self.patience = patience;
        self
    }

    pub(crate) fn check(
        &mut self,
        page: &Page,
        code: &Code,
        is_sound: bool,
    ) -> Result<Report, BrowserError> {
        self.hosting(page, |chromium, patience| {
            check::check(chromium, code, is_sound, patience)
        })
    }

    /// Plays the page for about a minute of its own time. `code` is the page's.
    pub fn record(&mut self, page: &Page, code: &Code) -> Result<Recording, BrowserError> {
        self.hosting(page, |chromium, patience| {
            Recording::make(chromium, code, patience)
        })
    }

    /// Gives `page` the recorded input, up to `most` gestures of it, until it looks different.
    pub fn replay(
        &mut self,
        page: &Page,
        recording: &Recording,
        most: usize,
    ) -> Result<Replay, BrowserError> {
        self.hosting(page, |chromium, patience| {
            recording.replay(chromium, most, patience)
        })
    }

    fn hosting<T>(
        &mut self,
        page: &Page,
        work: impl FnOnce(&mut Chromium, Duration) -> Result<T, BrowserError>,
    ) -> Result<T, BrowserError> {
        let mut chromium = self.chromium.take().map_or_else(Chromium::start, Ok)?;
        chromium.host = Host::new(page);
        let result = work(&mut chromium, self.patience)?;
        self.chromium = Some(chromium);
        Ok(result)
    }
}
