//! Runs the static check and then the browser check, and holds their results.

use std::sync::Arc;
use std::time::Instant;

use crate::code::Code;
use crate::{Browser, Finding, Page, Player, Playtest, Report, StaticReport, static_check};

#[derive(Clone, Debug)]
pub struct Verdict {
    /// The result of the static check.
    pub text: StaticReport,
    pub browser: Option<Report>,
    /// If a browser was given but failed, the reason.
    pub unchecked: Option<String>,
    /// The players that the page carried, and then those that it was given.
    pub players: Vec<Player>,
    page: Page,
    code: Arc<Code>,
}

/// Runs the static check on a page and then, if a browser is given, the blind player.
pub fn examine(page: &Page, browser: Option<&mut Browser>) -> Verdict {
    check(page, browser, &Playtest::QUICK)
}

/// As [`examine`], and then plays on: with the players, among them the last that the page carries,
/// and by searching.
pub fn playtest(page: &Page, browser: Option<&mut Browser>, playtest: &Playtest) -> Verdict {
    let (page, mut players) = Player::taken_from(page);
    let earlier = players.len().saturating_sub(1);
    players.extend_from_slice(playtest.players);
    let playtest = Playtest {
        players: &players[earlier..],
        ..*playtest
    };
    let verdict = check(&page, browser, &playtest);
    Verdict { players, ..verdict }
}

fn check(page: &Page, browser: Option<&mut Browser>, playtest: &Playtest) -> Verdict {
    let began = Instant::now();
    let code = Code::read(page);
    let findings = static_check::check(page, &code);
    let ms = began.elapsed().as_micros() as f64 / 1000.0;
    let text = StaticReport { ms, findings };
    let played = browser
        .filter(|_| !text.findings.iter().any(Finding::is_missing_library))
        .map(|it| it.check(page, &code, text.ok(), playtest))
        .transpose();
    Verdict {
        text,
        unchecked: played.as_ref().err().map(ToString::to_string),
        browser: played.ok().flatten(),
        players: Vec::new(),
        page: page.clone(),
        code: Arc::new(code),
    }
}

impl Verdict {
    pub fn ok(&self) -> bool {
        self.faults().next().is_none()
    }

    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        let played = self.browser.iter().flat_map(|it| &it.findings);
        self.text.findings.iter().chain(played)
    }

    pub fn faults(&self) -> impl Iterator<Item = &Finding> {
        self.findings().filter(|it| it.is_fault())
    }

    pub fn page(&self) -> &Page {
        &self.page
    }

    pub fn code(&self) -> &Code {
        &self.code
    }
}
