//! Both layers of the check, in order.

use std::sync::Arc;
use std::time::Instant;

use crate::code::Code;
use crate::{Browser, Finding, Page, Reading, Report, text};

#[derive(Clone, Debug)]
pub struct Verdict {
    pub text: Reading,
    pub browser: Option<Report>,
    /// Why a browser that was given could not be used.
    pub unchecked: Option<String>,
    page: Page,
    code: Arc<Code>,
}

/// Reads the page and then, given a browser, plays it.
pub fn examine(page: &Page, browser: Option<&mut Browser>) -> Verdict {
    let began = Instant::now();
    let code = Code::read(page);
    let findings = text::check(page, &code);
    let ms = began.elapsed().as_micros() as f64 / 1000.0;
    let text = Reading { ms, findings };
    let played = browser
        .map(|it| it.check(page, &code, text.ok()))
        .transpose();
    Verdict {
        text,
        unchecked: played.as_ref().err().map(ToString::to_string),
        browser: played.ok().flatten(),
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
