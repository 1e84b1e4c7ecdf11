//! Plays a game in headless Chromium, under a simulated clock.
//!
//! The blind check sends real input events, and looks at the pixels after each gesture. A replay
//! runs inside the page, with painting skipped, and is what the search and the players are built on.

mod blind_check;
mod blind_player;
mod blind_run;
mod chromium;
mod control;
mod error;
mod faults;
mod file_server;
mod gesture;
mod playtest;
mod process;
mod replay;
mod replayer;
mod search;
mod session;
mod snapshot;
mod tab;
mod weight;

use std::time::Duration;

pub use error::BrowserError;
pub use playtest::{Playtest, SEARCH_FRAMES};
pub use replay::{Episode, Recorded, Replayed, Tally};

use crate::code::Code;
use crate::{Page, Report, Run};
use chromium::Chromium;
use file_server::FileServer;
use replayer::{Purpose, Replayer};

const STEP_LIMIT: Duration = Duration::from_secs(5);

/// One browser, to be reused for every game of a run. It exits when this value is dropped or this
/// process ends.
pub struct Browser {
    /// `None` until it is needed, at first or after a failure.
    replayer: Option<Replayer>,
    step_limit: Duration,
}

impl Browser {
    /// Starts `ODDFORGE_CHROMIUM`, or else a Chromium or Chrome that is installed.
    pub fn launch() -> Result<Self, BrowserError> {
        Ok(Self {
            replayer: Some(Replayer::new(Chromium::start()?, STEP_LIMIT)),
            step_limit: STEP_LIMIT,
        })
    }

    /// As [`Browser::launch`], but it only finds the program, and starts it for the first game.
    pub fn when_needed() -> Result<Self, BrowserError> {
        process::program().map(|_| Self {
            replayer: None,
            step_limit: STEP_LIMIT,
        })
    }

    /// Sets the processor time that a page may spend on one step before it counts as hung. The
    /// default is 5 s, and loading may take three times as much.
    pub fn with_step_limit(mut self, step_limit: Duration) -> Self {
        self.step_limit = step_limit;
        self
    }

    /// The processor time that the browser has used, over all its processes.
    pub fn processor_time(&mut self) -> Result<Duration, BrowserError> {
        self.serving(&Page::new(""), |it| it.chromium.processor_time())
    }

    pub(crate) fn check(
        &mut self,
        page: &Page,
        code: &Code,
        passed_static_check: bool,
        playtest: &Playtest,
    ) -> Result<Report, BrowserError> {
        self.serving(page, |it| playtest.run(it, code, passed_static_check))
    }

    /// Plays a run's inputs on a page, and reads its texts.
    pub fn replay(&mut self, page: &Page, run: &Run) -> Result<Replayed, BrowserError> {
        self.serving(page, |it| it.replay(run, Purpose::Speed))
    }

    /// As [`Browser::replay`], and takes [pictures](Replayed::pictures) along the way.
    pub fn replay_pictured(&mut self, page: &Page, run: &Run) -> Result<Replayed, BrowserError> {
        self.serving(page, |it| it.replay(run, Purpose::Pictures))
    }

    /// Has a player's script play the page, and records its inputs.
    pub fn record(
        &mut self,
        page: &Page,
        script: &str,
        episode: &Episode,
    ) -> Result<Recorded, BrowserError> {
        self.serving(page, |it| it.record(script, episode))
    }

    fn serving<T>(
        &mut self,
        page: &Page,
        work: impl FnOnce(&mut Replayer) -> Result<T, BrowserError>,
    ) -> Result<T, BrowserError> {
        let restart = || Chromium::start().map(|it| Replayer::new(it, STEP_LIMIT));
        let mut replayer = self.replayer.take().map_or_else(restart, Ok)?;
        replayer.step_limit = self.step_limit;
        // The server keeps the libraries that it has read.
        if !replayer.chromium.file_server.serves(page) {
            replayer.chromium.file_server = FileServer::new(page);
        }
        replayer.chromium.file_server.refusals.clear();
        let result = work(&mut replayer)?;
        self.replayer = Some(replayer);
        Ok(result)
    }
}
