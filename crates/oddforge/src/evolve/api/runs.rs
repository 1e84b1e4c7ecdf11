//! The routes that start, steer and stop runs. A run has its own thread, so it outlives the page.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path as FilePath;
use std::sync::{Arc, Mutex};

use axum::Json;
use axum::extract::{Path, State};
use axum::response::{IntoResponse, Response};
use evolve::agents::{Activity, Format};
use evolve::studio::{self, Cause, Doing, Folio, Order, Outset, Progress, Refusal, Start};
use evolve::{Ruleset, Store};

use super::uploads::page_of;
use super::{Shared, Studio, answer, locked, own_fault, refusal};
use crate::evolve::course::Runner;
use crate::evolve::{model, template};

/// Each already uses every core, so more at once would only make each slower.
const MOST_RUNS: usize = 4;

/// By lineage.
#[derive(Clone, Default)]
pub struct Runs(Arc<Mutex<BTreeMap<String, Progress>>>);

/// The sole right, within this server, to change a lineage. It ends when it is dropped.
pub struct Claim {
    runs: Runs,
    id: String,
}

/// What a model's run is unwound with when it is stopped.
struct Stopped;

impl Runs {
    pub fn claim(&self, id: &str) -> Result<Claim, Refusal> {
        let mut runs = locked(&self.0);
        if runs.get(id).is_some_and(|it| it.fault.is_none()) {
            return Err(Cause::Busy.because("it is being evolved. Stop the run, or let it finish."));
        }
        let progress = Progress {
            lineage: id.into(),
            number: 0,
            doing: Doing::Planning,
            news: Vec::new(),
            stopping: false,
            fault: None,
        };
        runs.insert(id.into(), progress);
        Ok(Claim {
            runs: self.clone(),
            id: id.into(),
        })
    }

    fn make_room(&self) -> Result<(), Refusal> {
        let runs = locked(&self.0);
        let running = runs
            .values()
            .filter(|it| it.fault.is_none() && it.number > 0);
        match running.count() < MOST_RUNS {
            true => Ok(()),
            false => Err(Cause::Busy.because(format!(
                "{MOST_RUNS} runs are under way. Stop one, or let one finish."
            ))),
        }
    }
}

impl Claim {
    /// Breaks if the run has been told to stop.
    fn tell(&self, number: u32, change: impl FnOnce(&mut Progress)) -> ControlFlow<()> {
        let mut runs = locked(&self.runs.0);
        let Some(progress) = runs.get_mut(&self.id) else {
            return ControlFlow::Break(());
        };
        if std::mem::replace(&mut progress.number, number) != number {
            progress.news.clear();
        }
        change(progress);
        match progress.stopping {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        locked(&self.runs.0).retain(|id, it| *id != self.id || it.fault.is_some());
    }
}

pub async fn list(State(studio): Shared) -> Response {
    let runs = locked(&studio.runs.0);
    let begun: Vec<_> = runs.values().filter(|it| it.number > 0).collect();
    Json(begun).into_response()
}

pub async fn cancel(State(studio): Shared, Path(id): Path<String>) -> Response {
    if let Some(progress) = locked(&studio.runs.0).get_mut(&id) {
        progress.stopping = true;
    }
    Json(()).into_response()
}

pub async fn start(State(studio): Shared, Json(start): Json<Start>) -> Response {
    answer(move || {
        studio.runs.make_room()?;
        let folio = match start.written_in {
            Some(format) => commission(&studio, &start.outset, format)?,
            None => {
                let (mut folio, _) = start.outset.any_folio()?;
                Store::create(&studio.folder)?.admit(&mut folio)?;
                folio
            }
        };
        let id = folio.notebook.id.clone();
        launch(studio.runs.claim(&id)?, studio, folio);
        Ok(Json(id))
    })
    .await
}

pub async fn order(
    State(studio): Shared,
    Path(id): Path<String>,
    Json(order): Json<Order>,
) -> Response {
    answer(move || {
        let (claim, store) = (studio.runs.claim(&id)?, studio.holding(&id)?);
        let mut folio = store.folio(&id)?;
        let starts_work = order.starts_work();
        if starts_work {
            studio.runs.make_room()?;
            folio
                .commission
                .iter()
                .try_for_each(|_| model_of(&studio).map(drop))?;
        }
        folio.order(order, || Ok(store.archive(&id)?))?;
        store.revise(&mut folio, None, None)?;
        if starts_work && folio.state() == studio::State::Unfinished {
            launch(claim, studio, folio);
        }
        Ok(Json(()))
    })
    .await
}

fn model_of(studio: &Studio) -> Result<&llm::Model, Refusal> {
    let advice = "this needs a model. Start Oddforge with: oddforge serve --model PROVIDER:NAME";
    (studio.model.model.as_ref()).ok_or_else(|| Cause::NeedsModel.because(advice))
}

fn commission(studio: &Studio, outset: &Outset, format: Format) -> Result<Folio, Refusal> {
    model_of(studio)?;
    let (seed, idea) = (outset.checked_seed()?, outset.prompt.trim());
    let origin = match (&outset.source, format) {
        (None, _) if idea.is_empty() => {
            return Err(Cause::BadOrder.because("the idea is empty. Describe a game."));
        }
        (None, _) => None,
        (Some(rules), Format::Rules) => Some(Ruleset::read(rules)?.print()),
        (Some(html), Format::Html) => {
            let bundled = model::one_file(&page_of(html)?, FilePath::new("the page"));
            Some(bundled.map_err(|it| Cause::UnknownFile.because(refusal(it)))?)
        }
    };
    let mut commission = model::commission(idea, seed, format, origin)?;
    commission.generations = outset.generations;
    let store = Store::create(&studio.folder)?;
    let title: String = idea.chars().take(60).collect();
    let id = store.begin(if idea.is_empty() { "Game" } else { &title }, idea, seed)?;
    store.commit_to(&id, &commission)?;
    store.folio(&id)
}

fn launch(claim: Claim, studio: Arc<Studio>, mut folio: Folio) {
    let _ = claim.tell(folio.count() + 1, |_| {});
    std::thread::spawn(move || {
        let work = || match folio.commission {
            Some(_) => write(&claim, &studio),
            None => compose(&claim, &studio, &mut folio),
        };
        let fault = match panic::catch_unwind(AssertUnwindSafe(work)) {
            Ok(ending) => ending.err().filter(|it| it.cause != Cause::Cancelled),
            Err(cause) => (!cause.is::<Stopped>()).then(own_fault),
        };
        if let Some(progress) = locked(&claim.runs.0).get_mut(&claim.id) {
            progress.fault = fault;
        }
    });
}

fn compose(claim: &Claim, studio: &Studio, folio: &mut Folio) -> Result<(), Refusal> {
    let runner = Runner {
        store: &studio.holding(&claim.id)?,
        template: &template(folio.host()).map_err(refusal)?,
        checks: studio.checks,
        watch: &|number, doing| claim.tell(number, |it| it.doing = doing),
        made: &|_| {},
    };
    runner.pursue(folio)
}

/// The agents keep each reply as it ends, so unwinding out of them loses no more than a kill does.
fn write(claim: &Claim, studio: &Studio) -> Result<(), Refusal> {
    let (id, store) = (&claim.id, studio.holding(&claim.id)?);
    let voice = studio.model.voice(model_of(studio)?).map_err(refusal)?;
    let report = |number, activity: Activity| {
        if claim.tell(number, |it| follow(it, activity)).is_break() {
            panic::resume_unwind(Box::new(Stopped));
        }
    };
    let mut commission = store
        .commission(id)?
        .ok_or_else(|| Store::lacks(&studio.folder, id))?;
    let audience = model::Audience {
        report: &report,
        made: &|_| {},
    };
    let ending = model::carry_out(&store, id, &mut commission, voice, studio.checks, &audience);
    let (_, halt) = ending.map_err(refusal)?;
    halt.map_or(Ok(()), |it| Err(Cause::Failed.because(it)))
}

fn follow(progress: &mut Progress, activity: Activity) {
    match activity {
        Activity::Asking(agent, llm::Progress::Received(bytes)) => {
            let agent = agent.name().into();
            progress.doing = Doing::Asking { agent, bytes };
        }
        Activity::Asking(_, llm::Progress::Retrying { cause: news, .. })
        | Activity::Setback(news) => {
            progress.news.push(news.into());
        }
        Activity::Validating => progress.doing = Doing::Validating,
        Activity::Measuring => progress.doing = Doing::Measuring,
    }
}
