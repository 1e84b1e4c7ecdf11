//! Works through a lineage's pending work, and saves each step as it is made.

use agents::{Connection, Exchange, ModelAuthor, ModelSettings, Resources, WaitingPrompt};
use composer::Composer;
use html_check::Browser;
use lineage::progress::{Activity, Event, Watch};
use lineage::run::{self, Author, Step};
use lineage::{
    Archive, Cause, Commission, Host, Lineage, ModelAccess, Refusal, Status, Version, page,
};
use store::Store;

use crate::page_checker::PageChecker;
use crate::recorded::note_runs;

/// What this machine offers a run.
#[derive(Clone)]
pub struct Runner {
    /// Gives the built page that a host's games are written into.
    pub template: fn(Host) -> Result<String, Refusal>,
    /// Whether pages are tried in Chromium.
    pub uses_browser: bool,
    pub model: Option<ModelSettings>,
    /// Tells the user of something that does not stop the run.
    pub warn: fn(&str),
}

/// A model's lineage, made again from its stored replies.
pub struct Replayed {
    pub versions: Vec<Version>,
    /// How it differs from the stored lineage, if it does.
    pub mismatch: Option<String>,
}

impl Runner {
    pub fn model_access(&self) -> ModelAccess {
        match self.model {
            Some(_) => ModelAccess::Ready,
            None => ModelAccess::NotConfigured,
        }
    }

    /// The runner that goes on with a lineage. One whose replies are pasted stays so, whatever model
    /// this runner has.
    pub fn continuing(&self, lineage: &Lineage) -> Self {
        lineage
            .pasted_model()
            .map_or(self.clone(), |it| self.pasting(it))
    }

    /// `name` is the whole of `paste:NAME`.
    pub(crate) fn pasting(&self, name: &str) -> Self {
        Self {
            model: Some(ModelSettings::Paste(name.into())),
            ..self.clone()
        }
    }

    /// The one file that plays a version, or for a mod opens it in ODD ARMS.
    pub fn page(&self, version: &Version) -> Result<String, Refusal> {
        Ok(page::write(
            &(self.template)(Host::of(&version.source))?,
            version,
        )?)
    }

    /// Advances a stored lineage until it is settled or barren, or waits for a choice. A run that
    /// stops for a pasted reply ends as a cancelled one does, and leaves a [`WaitingPrompt`].
    ///
    /// If a model cannot make a version and has none to fall back on, the lineage is saved as
    /// barren, and the error gives the reason.
    pub fn run(&self, store: &Store, lineage: &mut Lineage, watch: Watch) -> Result<(), Refusal> {
        if lineage.status() != Status::Unfinished {
            return Ok(());
        }
        lineage.state.check()?;
        let id = lineage.state.id.clone();
        let archive = store.archive(&id)?;
        let Some(mut commission) = lineage.commission.clone() else {
            return self.advance_and_save(
                store,
                lineage,
                &archive,
                &mut Composer::new(&archive),
                watch,
            );
        };

        self.model_access().require()?;
        let settings = self.model.as_ref().expect("a model was just required");
        // Most pasted replies lead to no play, so a browser that has worked before starts only for that.
        let mut browser = self.open_browser(self.uses_browser, commission.browser);
        commission.browser = browser.is_some();
        // It is counted once, so that other lineages cannot change a prompt that has been answered.
        if lineage.state.versions.is_empty() && lineage.exchanges.is_empty() {
            commission.store_uses = store.entry_uses()?;
        }
        note_runs(store, lineage, &mut commission);
        if lineage.commission.as_ref() != Some(&commission) {
            lineage.commission = Some(commission.clone());
            store.save(lineage)?;
        }
        let save_exchange = |exchange: &Exchange| Ok(store.add_exchange(&id, exchange)?);
        let connection = Connection::live(settings, store.exchanges(&id)?, &save_exchange)?;
        let measurements = store.measurements(&id, format!("browser {} ", commission.browser));
        let template = (self.template)(Host::Arcade)?;
        let resources = Resources {
            template: &template,
            browser: browser.as_mut(),
        };
        let mut author = ModelAuthor::new(
            &commission,
            &archive,
            &store.discoveries(&id)?,
            connection,
            resources,
            Some(&measurements),
        );
        self.advance_and_save(store, lineage, &archive, &mut author, watch)
    }

    /// Stores the reply to a lineage's waiting prompt, and gives the runner that goes on from it: one
    /// with the same model and browser as the run that asked. `prompt` is the id of the prompt that
    /// the reply is meant for, if the caller knows it.
    pub fn take_reply(
        &self,
        store: &Store,
        lineage: &Lineage,
        prompt: Option<u32>,
        reply: &str,
    ) -> Result<Self, Refusal> {
        let id = &lineage.state.id;
        let waiting = WaitingPrompt::of(lineage).ok_or_else(|| {
            Cause::BadOrder.because(format!(
                "no prompt of {id} waits for a reply. If it is unfinished, resume it with --model \
                 paste:NAME for the next one."
            ))
        })?;
        if prompt.is_some_and(|it| it != waiting.id) {
            let advice = "that reply is for an earlier prompt. Copy the one that waits now.";
            return Err(Cause::Busy.because(advice));
        }
        let exchange = waiting.with_reply(reply)?;
        store.add_exchange(id, &exchange)?;
        store.remove_prompt(id);
        let had_browser = lineage.commission.as_ref().is_some_and(|it| it.browser);
        Ok(Self {
            uses_browser: self.uses_browser && had_browser,
            ..self.pasting(&exchange.model)
        })
    }

    fn advance_and_save(
        &self,
        store: &Store,
        lineage: &mut Lineage,
        archive: &Archive,
        author: &mut dyn Author,
        watch: Watch,
    ) -> Result<(), Refusal> {
        let template = (self.template)(lineage.host())?;
        // The agents check their own pages. A mod's page only shows a film, so checking it would say
        // nothing about the mod.
        let checks_pages =
            self.uses_browser && lineage.commission.is_none() && lineage.host() == Host::Arcade;
        let mut checker = None;
        while let Some(step) = run::advance(lineage, archive, author, watch)? {
            let Step::Added(attachments) = step else {
                store.save(lineage)?;
                if let Step::Barren(Some(reason)) = step {
                    return Err(Cause::Failed.because(reason));
                }
                continue;
            };
            // A version that is this far along is always saved. If `watch` breaks here, the next
            // step's first report cancels the run.
            let (number, index) = (lineage.version_count(), lineage.state.versions.len() - 1);
            let version = &mut lineage.state.versions[index];
            let page = page::write(&template, version)?;
            if checks_pages {
                let _ = watch(number, Event::Began(Activity::Checking));
                checker
                    .get_or_insert_with(PageChecker::start)
                    .measure_runtime(&page, &mut version.judgement);
            }
            store.save_version(lineage, &page, &attachments)?;
            let _ = watch(
                number,
                Event::Made {
                    version: &lineage.state.versions[index],
                    wanted: lineage.pending.wanted,
                },
            );
        }
        Ok(())
    }

    /// Makes a model's lineage again from its stored replies, measuring every game afresh. Nothing
    /// is sent or saved. Chromium is used if the lineage's latest run had it. A lineage that
    /// predates today's prompts is refused.
    pub fn replay(
        &self,
        store: &Store,
        stored: &Lineage,
        watch: Watch,
    ) -> Result<Replayed, Refusal> {
        let id = &stored.state.id;
        let commission = stored.commission.as_ref().ok_or_else(|| {
            Cause::BadOrder.because(format!(
                "no model wrote {id}, so it has no replies to replay."
            ))
        })?;
        let wanted = stored.version_count() + u32::from(commission.failed);
        let mut lineage = Lineage::for_model(
            &stored.title,
            Commission {
                generations: wanted,
                choosing: false,
                failed: false,
                ..commission.clone()
            },
        );
        lineage.rename(id);
        lineage.state.effort = stored.state.effort;

        let (archive, template) = (store.archive(id)?, (self.template)(Host::Arcade)?);
        let mut browser = self.open_browser(commission.browser, false);
        let resources = Resources {
            template: &template,
            browser: browser.as_mut(),
        };
        let connection = Connection::replay(store.exchanges(id)?);
        let mut author = ModelAuthor::new(
            commission,
            &archive,
            &store.discoveries(id)?,
            connection,
            resources,
            None,
        );
        let fault = loop {
            match run::advance(&mut lineage, &archive, &mut author, watch) {
                Ok(None) => break None,
                Ok(Some(Step::Barren(reason))) => {
                    let run_failed_here =
                        commission.failed && lineage.version_count() == stored.version_count();
                    break reason.filter(|_| !run_failed_here);
                }
                Ok(Some(_)) => {
                    if let Some(version) = lineage.state.versions.last() {
                        let _ = watch(version.number, Event::Made { version, wanted });
                    }
                }
                Err(refusal) if refusal.cause == Cause::BadOrder => return Err(refusal),
                Err(refusal) => break Some(refusal.message),
            }
        };
        let versions = lineage.state.versions;
        Ok(Replayed {
            mismatch: first_difference(&versions, &stored.state.versions).or(fault),
            versions,
        })
    }

    fn open_browser(&self, is_wanted: bool, can_wait: bool) -> Option<Browser> {
        let warn =
            |cause: &_| (self.warn)(&format!("Pages will not be tried in a browser: {cause}."));
        let open = if can_wait {
            Browser::when_needed
        } else {
            Browser::launch
        };
        is_wanted.then(open)?.inspect_err(warn).ok()
    }
}

fn first_difference(replayed: &[Version], stored: &[Version]) -> Option<String> {
    let differs = |(new, old): &(&Version, &Version)| {
        (&new.source, new.judgement.score) != (&old.source, old.judgement.score)
    };
    let (new, old) = replayed.iter().zip(stored).find(differs)?;
    let part = if new.source == old.source {
        "scores"
    } else {
        "source"
    };
    Some(format!(
        "the replay's {} differs from the stored one in its {part}. Replay it as it was run, \
         with or without a browser, and with the same release of Oddforge.",
        new.id
    ))
}
