//! Checks any HTML5 game in two layers. The static check reads its markup and syntax trees. The
//! browser check plays it in headless Chromium, with no network, seeded randomness and a simulated
//! clock. [`examine`] runs both with a blind player. [`playtest`] adds a search for input that gets
//! further, and any [`Player`]s.

mod address;
mod browser;
pub mod code;
mod coverage;
mod finding;
mod keys;
mod libraries;
mod page;
mod player;
mod readouts;
mod report;
mod run;
mod static_check;
mod verdict;
mod words;

pub use browser::{
    Browser, BrowserError, Episode, Playtest, Recorded, Replayed, SEARCH_FRAMES, Tally,
};
pub use coverage::{Counts, Coverage};
pub use finding::{Check, Finding, Severity};
pub use keys::named_keys;
pub use libraries::Libraries;
pub use page::{Page, PageError};
pub use player::{Player, PlayerError};
pub use readouts::{Scoreboard, Turn};
pub use report::{PlayChecks, PlayedRun, Reach, Report, Screenshot};
pub use run::{FRAMES_PER_SECOND, Input, Run, RunError, TimedInput};
pub use static_check::StaticReport;
pub use verdict::{Verdict, examine, playtest};
