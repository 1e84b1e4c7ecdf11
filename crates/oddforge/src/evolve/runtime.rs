//! One browser for a whole command, or the reason why there is none.

use evolve::Judgement;
use html_check::{Browser, BrowserError, Page, Report, Verdict};

pub struct Runtime(Result<Browser, BrowserError>);

impl Runtime {
    pub fn start() -> Self {
        Self(Browser::launch())
    }

    pub fn browser(&mut self) -> Option<&mut Browser> {
        self.0.as_mut().ok()
    }

    /// With no working browser, the verdict's `unchecked` says why.
    pub fn examine(&mut self, page: &Page) -> Verdict {
        let mut verdict = html_check::examine(page, self.browser());
        if let Err(fault) = &self.0 {
            verdict.unchecked = Some(fault.to_string());
        }
        verdict
    }

    /// Sets a rule game's `runtime` signal. With no working browser it stays null.
    pub fn measure(&mut self, html: &str, judgement: &mut Judgement) {
        let verdict = self.examine(&Page::new(html));
        let unmeasured = verdict
            .unchecked
            .iter()
            .map(|why| format!("Runtime was not measured: {why}."));
        let notes = verdict.faults().map(ToString::to_string).chain(unmeasured);
        judgement.set_runtime(
            verdict.browser.as_ref().map(Report::runtime),
            notes.collect(),
        );
    }
}
