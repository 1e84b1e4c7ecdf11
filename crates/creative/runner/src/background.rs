//! Runs lineages on threads of their own, so that a run outlives the request that started it.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use agents::ModelSettings;
use lineage::authorship::Format;
use lineage::progress::{Event, Progress};
use lineage::{Cause, Commission, Lineage, NewLineage, Order, Refusal, Ruleset, StartRequest, run};
use store::Store;

use crate::page_checker::uploaded_page;
use crate::run::Runner;

/// Each run already uses every core, so more at once would only make each one slower.
const MAX_RUNS: usize = 4;

/// The model of a lineage whose replies are pasted, unless the server was given another such name.
const CHAT: &str = "paste:chat";

/// Starts, steers and stops the runs of one store.
pub struct BackgroundRuns {
    folder: PathBuf,
    runner: Runner,
    table: Table,
}

/// The lineages that are claimed, and those whose last run ended in a fault, by id.
#[derive(Clone, Default)]
struct Table(Arc<Mutex<BTreeMap<String, Slot>>>);

enum Slot {
    /// An order or a deletion is being saved.
    Changing,
    Running(Progress),
    /// Shown until the lineage is next claimed.
    Failed(Progress),
}

/// The sole right, within this process, to change a lineage. It ends when it is dropped.
struct Claim {
    table: Table,
    id: String,
}

impl Table {
    fn lock(&self) -> MutexGuard<'_, BTreeMap<String, Slot>> {
        // The map is valid between any two statements, so a panic cannot have spoilt it.
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn claim(&self, id: &str) -> Result<Claim, Refusal> {
        let mut slots = self.lock();
        run::require_idle(matches!(
            slots.get(id),
            Some(Slot::Changing | Slot::Running(_))
        ))?;
        slots.insert(id.into(), Slot::Changing);
        Ok(Claim {
            table: self.clone(),
            id: id.into(),
        })
    }

    fn require_room(&self) -> Result<(), Refusal> {
        let running = self
            .lock()
            .values()
            .filter(|it| matches!(it, Slot::Running(_)))
            .count();
        match running < MAX_RUNS {
            true => Ok(()),
            false => Err(Cause::Busy.because(format!(
                "{MAX_RUNS} runs are under way. Stop one, or let one finish."
            ))),
        }
    }
}

impl Claim {
    fn watch(&self, number: u32, event: Event) -> ControlFlow<()> {
        match self.table.lock().get_mut(&self.id) {
            Some(Slot::Running(progress)) => progress.update(number, event),
            _ => ControlFlow::Break(()),
        }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        let mut slots = self.table.lock();
        if let Some(Slot::Running(progress)) = slots.remove(&self.id)
            && progress.fault.is_some()
        {
            slots.insert(self.id.clone(), Slot::Failed(progress));
        }
    }
}

impl BackgroundRuns {
    pub fn new(folder: PathBuf, runner: Runner) -> Self {
        Self {
            folder,
            runner,
            table: Table::default(),
        }
    }

    /// The runs that are under way, and those that ended in a fault.
    pub fn list(&self) -> Vec<Progress> {
        let slots = self.table.lock();
        let runs = slots.values().filter_map(|slot| match slot {
            Slot::Changing => None,
            // A fault is shown only once the claim has ended, so that an order can follow at once.
            Slot::Running(progress) => Some(Progress {
                fault: None,
                ..progress.clone()
            }),
            Slot::Failed(progress) => Some(progress.clone()),
        });
        runs.collect()
    }

    /// Stores a new lineage, starts its run, and gives its id.
    pub fn start(&self, request: &StartRequest) -> Result<String, Refusal> {
        self.table.require_room()?;
        let is_named = matches!(self.runner.model, Some(ModelSettings::Paste(_)));
        let runner = match request.pasted && !is_named {
            true => self.runner.pasting(CHAT),
            false => self.runner.clone(),
        };
        let mut lineage = match request.written_in {
            Some(format) => {
                runner.model_access().require()?;
                model_lineage(&request.lineage, format)?
            }
            None => request.lineage.for_composer()?.0,
        };
        let store = Store::create(&self.folder)?;
        store.add(&mut lineage)?;
        let id = lineage.state.id.clone();
        Self::spawn(runner, self.table.claim(&id)?, store, lineage);
        Ok(id)
    }

    /// Saves an order, and starts a run if the order calls for one.
    pub fn order(&self, id: &str, order: Order) -> Result<(), Refusal> {
        let (claim, store) = (self.table.claim(id)?, Store::open_for(&self.folder, id)?);
        let mut lineage = store.lineage(id)?;
        let runner = self.runner.continuing(&lineage);
        let needs_run =
            lineage.take_order(order, runner.model_access(), &|| Ok(store.archive(id)?))?;
        if needs_run {
            self.table.require_room()?;
        }
        store.save(&mut lineage)?;
        if needs_run {
            Self::spawn(runner, claim, store, lineage);
        }
        Ok(())
    }

    /// Saves the pasted reply to the prompt with the id `prompt`, and lets the run go on.
    pub fn reply(&self, id: &str, prompt: u32, reply: &str) -> Result<(), Refusal> {
        let (claim, store) = (self.table.claim(id)?, Store::open_for(&self.folder, id)?);
        self.table.require_room()?;
        let runner = self
            .runner
            .take_reply(&store, &store.lineage(id)?, Some(prompt), reply)?;
        let lineage = store.lineage(id)?;
        Self::spawn(runner, claim, store, lineage);
        Ok(())
    }

    /// Tells a run to stop at its next report. What it has saved is kept, and it can be resumed.
    pub fn cancel(&self, id: &str) {
        if let Some(Slot::Running(progress)) = self.table.lock().get_mut(id) {
            progress.stopping = true;
        }
    }

    pub fn delete(&self, id: &str) -> Result<(), Refusal> {
        let _claim = self.table.claim(id)?;
        Store::open_for(&self.folder, id)?.delete(id, |version| self.runner.page(version).ok())?;
        Ok(())
    }

    fn spawn(runner: Runner, claim: Claim, store: Store, mut lineage: Lineage) {
        let progress = Progress::new(&claim.id, lineage.version_count() + 1);
        claim
            .table
            .lock()
            .insert(claim.id.clone(), Slot::Running(progress));
        std::thread::spawn(move || {
            let work = || {
                runner.run(&store, &mut lineage, &|number, event| {
                    claim.watch(number, event)
                })
            };
            // A bug in one run is shown as that run's fault.
            let result = panic::catch_unwind(AssertUnwindSafe(work))
                .unwrap_or_else(|_| Err(Refusal::own_fault()));
            if let Some(Slot::Running(progress)) = claim.table.lock().get_mut(&claim.id) {
                progress.fault = result.err().filter(|it| it.cause != Cause::Cancelled);
            }
        });
    }
}

fn model_lineage(request: &NewLineage, format: Format) -> Result<Lineage, Refusal> {
    let (seed, idea) = (request.checked_seed()?, request.prompt.trim());
    let origin = match (&request.source, format) {
        (None, _) if idea.is_empty() => {
            return Err(Cause::BadOrder.because("the idea is empty. Describe a game."));
        }
        (None, _) => None,
        (Some(rules), Format::Rules) => Some(Ruleset::read(rules)?.print()),
        (Some(html), Format::Html) => Some(agents::bundle(&uploaded_page(html)?, "the page")?),
    };
    let commission = Commission {
        generations: request.generations,
        choosing: request.choosing,
        ..Commission::new(idea, seed, format, origin)?
    };
    let title: String = idea.chars().take(60).collect();
    Ok(Lineage::for_model(
        if idea.is_empty() { "Game" } else { &title },
        commission,
    ))
}
