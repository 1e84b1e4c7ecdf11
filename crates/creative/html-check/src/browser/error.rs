//! Why the browser could not be used.

use std::io;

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

impl From<io::Error> for BrowserError {
    fn from(error: io::Error) -> Self {
        Self::Failed(error.to_string())
    }
}
