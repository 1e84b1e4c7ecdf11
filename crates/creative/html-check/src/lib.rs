//! Checks any HTML5 game in two layers. The static one reads its markup and syntax trees. The other
//! plays it in headless Chromium, with no network, seeded randomness and a clock that we turn.

mod address;
mod browser;
pub mod code;
mod finding;
mod page;
mod text;
mod verdict;

pub use browser::{Browser, BrowserError, Play, Recording, Replay, Report, Screenshot};
pub use finding::{Check, Finding, Severity};
pub use page::{Page, PageError};
pub use text::Reading;
pub use verdict::{Verdict, examine};
