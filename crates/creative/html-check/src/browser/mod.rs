//! Plays a game in headless Chromium, with real input events and a simulated clock.

mod check;
mod chromium;
mod error;
mod faults;
mod file_server;
mod gesture;
mod player;
mod process;
mod recording;
mod session;
mod snapshot;
mod tab;

use std::time::Duration;

pub use check::{PlayChecks, Report, Screenshot};
pub use error::BrowserError;
pub use recording::{Recording, Replay};

use crate::Page;
use crate::code::Code;
use chromium::Chromium;
use file_server::FileServer;

/// One browser, to be reused for every game of a run. It exits when this value is dropped or this
/// process ends.
pub struct Browser {
    /// `None` after a failure, until it is next needed.
    chromium: Option<Chromium>,
    step_limit: Duration,
}

impl Browser {
    /// Starts `ODDFORGE_CHROMIUM`, or else a Chromium or Chrome that is installed.
    pub fn launch() -> Result<Self, BrowserError> {
        Ok(Self {
            chromium: Some(Chromium::start()?),
            step_limit: Duration::from_secs(5),
        })
    }

    /// Sets the processor time that a page may spend on one step before it counts as hung. The
    /// default is 5 s, and loading may take three times as much.
    pub fn with_step_limit(mut self, step_limit: Duration) -> Self {
        self.step_limit = step_limit;
        self
    }

    pub(crate) fn check(
        &mut self,
        page: &Page,
        code: &Code,
        passed_static_check: bool,
    ) -> Result<Report, BrowserError> {
        self.serving(page, |chromium, step_limit| {
            check::check(chromium, code, passed_static_check, step_limit)
        })
    }

    /// Plays the page for about a minute of game time, and records the input and which code ran.
    /// `code` must have been read from `page`.
    pub fn record(&mut self, page: &Page, code: &Code) -> Result<Recording, BrowserError> {
        self.serving(page, |chromium, step_limit| {
            Recording::make(chromium, code, step_limit)
        })
    }

    /// Plays at most `most` gestures of a recording on `page`, and stops when the page looks
    /// different from the recording.
    pub fn replay(
        &mut self,
        page: &Page,
        recording: &Recording,
        most: usize,
    ) -> Result<Replay, BrowserError> {
        self.serving(page, |chromium, step_limit| {
            recording.replay(chromium, most, step_limit)
        })
    }

    fn serving<T>(
        &mut self,
        page: &Page,
        work: impl FnOnce(&mut Chromium, Duration) -> Result<T, BrowserError>,
    ) -> Result<T, BrowserError> {
        let mut chromium = self.chromium.take().map_or_else(Chromium::start, Ok)?;
        chromium.file_server = FileServer::new(page);
        let result = work(&mut chromium, self.step_limit)?;
        self.chromium = Some(chromium);
        Ok(result)
    }
}
