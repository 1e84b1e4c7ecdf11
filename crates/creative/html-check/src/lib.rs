//! Checks any HTML5 game in two layers. The static check reads its markup and syntax trees. The
//! browser check plays it in headless Chromium, with no network, seeded randomness and a simulated
//! clock. [`examine`] runs both.

mod address;
mod browser;
pub mod code;
mod finding;
mod libraries;
mod page;
mod static_check;
mod verdict;

pub use browser::{Browser, BrowserError, PlayChecks, Recording, Replay, Report, Screenshot};
pub use finding::{Check, Finding, Severity};
pub use libraries::Libraries;
pub use page::{Page, PageError};
pub use static_check::StaticReport;
pub use verdict::{Verdict, examine};
