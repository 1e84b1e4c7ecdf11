//! The game that the tests break, and the browser that they share.

use std::fs;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::Duration;

use html_check::{Browser, BrowserError, Check, Finding, Page, Verdict};
use tempfile::TempDir;

pub const CATCHER: &str = include_str!("../games/catcher.html");

static BROWSER: LazyLock<Option<Mutex<Browser>>> = LazyLock::new(|| match Browser::launch() {
    Err(why @ (BrowserError::Missing | BrowserError::Unsupported)) => {
        eprintln!("skipped: {why}");
        None
    }
    browser => Some(Mutex::new(
        browser.unwrap().with_patience(Duration::from_secs(2)),
    )),
});

/// `None` where there is no browser.
pub fn play(page: &Page) -> Option<Verdict> {
    let mut browser = BROWSER
        .as_ref()?
        .lock()
        .unwrap_or_else(PoisonError::into_inner);
    let verdict = html_check::examine(page, Some(&mut browser));
    assert_eq!(verdict.unchecked, None);
    Some(verdict)
}

#[track_caller]
pub fn edited(from: &str, to: &str) -> Page {
    assert!(CATCHER.contains(from), "{from}");
    Page::new(&CATCHER.replace(from, to))
}

/// The line of the catcher on which `text` first stands.
pub fn line_of(text: &str) -> Option<u32> {
    Some(1 + CATCHER.lines().position(|it| it.contains(text)).unwrap() as u32)
}

pub fn faults<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> Vec<(Check, Option<u32>)> {
    let faults = findings.into_iter().filter(|it| it.is_fault());
    faults.map(|it| (it.check, it.line)).collect()
}

/// Writes the files under `game/` in a new folder, and reads `game/index.html`.
pub fn folder(files: &[(&str, &str)]) -> (TempDir, Page) {
    let root = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = root.path().join("game").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let page = Page::read(&root.path().join("game")).unwrap();
    (root, page)
}
