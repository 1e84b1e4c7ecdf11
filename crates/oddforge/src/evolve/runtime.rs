//! Measures the `runtime` signal, with one browser for a whole command.

use evolve::Judgement;
use inspect::{Browser, BrowserError};

pub struct Runtime(Result<Browser, BrowserError>);

impl Runtime {
    pub fn start() -> Self {
        Self(Browser::launch())
    }

    /// With no working browser the signal stays null, and a note says why.
    pub fn measure(&mut self, html: &str, judgement: &mut Judgement) {
        if let Ok(browser) = &mut self.0 {
            match browser.check(html) {
                Ok(report) => judgement.set_runtime(Some(report.share()), report.findings()),
                Err(fault) => self.0 = Err(fault),
            }
        }
        if let Err(fault) = &self.0 {
            judgement.set_runtime(None, vec![format!("Runtime was not measured: {fault}.")]);
        }
    }
}
