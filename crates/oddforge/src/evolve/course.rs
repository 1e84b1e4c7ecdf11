//! Works through what is wanted of one of the composer's lineages, storing each step as it is made.

use std::ops::ControlFlow;

use evolve::studio::{Doing, Folio, Refusal, State, package};
use evolve::{Host, Store, Version};

use super::runtime::Runtime;

pub struct Runner<'a> {
    pub store: &'a Store,
    /// The built player page.
    pub template: &'a str,
    /// Whether each page is tried in a browser.
    pub checks: bool,
    /// It is told the number of the version in hand. Break stops the run.
    pub watch: &'a dyn Fn(u32, Doing) -> ControlFlow<()>,
    pub made: &'a dyn Fn(&Version),
}

impl Runner<'_> {
    /// Until it is settled or barren, or waits for a choice.
    pub fn pursue(&self, folio: &mut Folio) -> Result<(), Refusal> {
        if folio.state() != State::Unfinished {
            return Ok(());
        }
        let (archive, mut runtime) = (self.store.archive(&folio.notebook.id)?, None);
        while folio.state() == State::Unfinished {
            let number = folio.count() + 1;
            let invention = folio.advance(archive.clone(), &|it| (self.watch)(number, it))?;
            let Some(version) = folio.notebook.versions.get_mut(number as usize - 1) else {
                return self.store.revise(folio, None, None);
            };
            let page = package::page(self.template, version)?;
            // A mod's page only shows a film of it, so to try that would say nothing of the mod.
            if self.checks && Host::of(&version.source) == Host::Arcade {
                // A version that is this far along is kept, and a stop takes effect after it.
                let _ = (self.watch)(number, Doing::Checking);
                let runtime = runtime.get_or_insert_with(Runtime::start);
                runtime.measure(&page, &mut version.judgement);
            }
            self.store.revise(folio, Some(&page), invention.as_ref())?;
            (self.made)(&folio.notebook.versions[number as usize - 1]);
        }
        Ok(())
    }
}
