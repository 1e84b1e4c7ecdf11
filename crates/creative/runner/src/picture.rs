//! The screenshot of a free-form version, for its thumbnail.

use std::sync::{Mutex, PoisonError};

use html_check::{Browser, Page};
use lineage::Version;
use store::Store;

use crate::Runner;

/// A page of thumbnails asks for many at once, and each takes a browser.
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

impl Runner {
    /// A PNG file. A version that has none, as after an import, is played for one if there is a
    /// browser.
    pub fn picture(&self, store: &Store, lineage: &str, version: &Version) -> Option<Vec<u8>> {
        let stored = || store.picture(lineage, version);
        let taken = || {
            let png = agents::screenshot(
                &Page::new(&version.source),
                &mut Browser::when_needed().ok()?,
            )?;
            // If it cannot be kept, it is only taken again.
            let _ = store.write_picture(lineage, version, &png);
            Some(png)
        };
        match stored() {
            None if self.uses_browser && version.is_free_form() => {
                let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
                stored().or_else(taken)
            }
            png => png,
        }
    }
}
