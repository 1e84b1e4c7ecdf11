//! The game that the tests break, and the browsers that they share.

use std::fs;
use std::sync::Mutex;
use std::time::Duration;

use html_check::{Browser, Check, Finding, Page, Run, Verdict};
use tempfile::TempDir;

pub const CATCHER: &str = include_str!("../games/catcher.html");

/// Browsers that no test is using. Starting one costs more than checking a small game.
static IDLE_BROWSERS: Mutex<Vec<Browser>> = Mutex::new(Vec::new());

/// Every test that calls this, or [`play`], is marked as needing Chromium.
pub fn with_browser<T>(work: impl FnOnce(&mut Browser) -> T) -> T {
    let idle = IDLE_BROWSERS.lock().unwrap().pop();
    let mut browser = idle.unwrap_or_else(|| {
        let browser = Browser::launch().unwrap_or_else(|error| panic!("{error}"));
        browser.with_step_limit(Duration::from_secs(2))
    });
    let result = work(&mut browser);
    IDLE_BROWSERS.lock().unwrap().push(browser);
    result
}

/// Runs both checks.
pub fn play(page: &Page) -> Verdict {
    let verdict = with_browser(|browser| html_check::examine(page, Some(browser)));
    assert_eq!(verdict.unchecked, None);
    verdict
}

/// What a page gives to `console.error`, or throws, in half a second with no input.
pub fn said(page: &Page) -> Vec<String> {
    let mut run = Run::new(0);
    run.frames = 30;
    let faults = with_browser(|it| it.replay(page, &run)).unwrap().faults;
    let errors = faults.iter().filter(|it| it.check == Check::Error);
    errors
        .map(|it| it.message.replace("console.error: ", ""))
        .collect()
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
