//! Checks pages with one Chromium, or remembers why it could not start.

use html_check::{Browser, BrowserError, Page, Playtest, Report, Verdict};
use lineage::{Cause, Judgement, Refusal, page};

const PAGE_LIMIT_MB: usize = 16;

/// A page that was sent to the server. It has no folder, so nothing that it names is read from the
/// disk.
pub fn uploaded_page(html: &str) -> Result<Page, Refusal> {
    if html.len() > PAGE_LIMIT_MB << 20 {
        let advice = format!("it is over {PAGE_LIMIT_MB} MB. Check that it is the right file.");
        return Err(Cause::UnknownFile.because(advice));
    }
    Ok(Page::new(html))
}

/// A free-form game for a frame that has no origin and no network, with its libraries inside.
pub fn sandboxed(html: &str) -> Result<String, Refusal> {
    match Page::new(html).with_libraries_inside() {
        Ok(html) => Ok(page::sandboxed(&html)),
        Err(finding) => Err(Cause::Failed.because(finding.message.replacen("judged", "played", 1))),
    }
}

pub struct PageChecker(Result<Browser, BrowserError>);

impl PageChecker {
    /// Launches Chromium. If that fails, pages are read but not played.
    pub fn start() -> Self {
        Self(Browser::launch())
    }

    pub(crate) fn browser(&mut self) -> Option<&mut Browser> {
        self.0.as_mut().ok()
    }

    /// The whole check, with the usual effort.
    pub fn examine(&mut self, page: &Page) -> Verdict {
        self.playtest(page, &Playtest::FULL)
    }

    /// One of our own rule games is not searched, since the bots have played it.
    pub fn playtest(&mut self, page: &Page, playtest: &Playtest) -> Verdict {
        let frames = if page.html().contains(page::OPENING) {
            0
        } else {
            playtest.frames
        };
        self.check(|browser| {
            html_check::playtest(
                page,
                browser,
                &Playtest {
                    frames,
                    ..*playtest
                },
            )
        })
    }

    /// With no working browser, the verdict's `unchecked` says why.
    pub(crate) fn check(&mut self, check: impl FnOnce(Option<&mut Browser>) -> Verdict) -> Verdict {
        let mut verdict = check(self.browser());
        if let Err(fault) = &self.0 {
            verdict.unchecked = Some(fault.to_string());
        }
        verdict
    }

    /// Sets a rule game's `runtime` signal. With no working browser it stays null.
    pub fn measure_runtime(&mut self, html: &str, judgement: &mut Judgement) {
        let verdict = self.playtest(&Page::new(html), &Playtest::QUICK);
        let unmeasured = verdict
            .unchecked
            .iter()
            .map(|why| format!("Runtime was not measured: {why}."));
        let missed = verdict.browser.iter().filter(|it| it.missed_way_in);
        let missed = missed.map(|_| "The page did not answer the blind player.".into());
        let notes = verdict
            .faults()
            .map(ToString::to_string)
            .chain(missed)
            .chain(unmeasured);
        judgement.set_runtime(
            verdict.browser.as_ref().map(Report::runtime),
            notes.collect(),
        );
    }
}
