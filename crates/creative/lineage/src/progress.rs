//! What a run tells its caller while it works, and how the caller cancels it.

use std::ops::ControlFlow;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Refusal, Version};

/// Is given each event of a run, with the number of the version being made. It returns `Break` to
/// cancel the run.
pub type Watch<'a> = &'a dyn Fn(u32, Event) -> ControlFlow<()>;

#[derive(Clone, Debug)]
pub enum Event<'a> {
    /// The run has moved on to this activity.
    Began(Activity),
    /// A model's reply could not be used, or its game failed validation.
    Setback(&'a str),
    /// A model's service failed, and will be asked again after a wait.
    Retrying { cause: &'a str, wait: Duration },
    /// A version is finished, of so many that are wanted in all.
    Made { version: &'a Version, wanted: u32 },
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "at", rename_all = "snake_case")]
#[ts(export_to = "studio/")]
pub enum Activity {
    Planning,
    /// Bots are playing the base game, or a designer's edit.
    Playing,
    Composing {
        stage: Stage,
    },
    /// An agent has been asked, and so many bytes of its reply have come.
    Asking {
        agent: String,
        bytes: usize,
    },
    Validating,
    Measuring,
    /// The version's page is being tried in a browser.
    Checking,
}

/// The stage that the composer's search has reached.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "stage", rename_all = "snake_case")]
#[ts(export, export_to = "evolve/")]
pub enum Stage {
    Screening { drafts: usize },
    Playtesting { finalists: usize },
    Tuning,
    Scoring,
}

/// An author's way to report on the version that it is making.
#[derive(Clone, Copy)]
pub struct Reporter<'a> {
    pub(crate) number: u32,
    pub(crate) watch: Watch<'a>,
}

impl Reporter<'_> {
    /// Fails with [`Cause::Cancelled`] if the caller wants the run to stop.
    pub fn report(self, event: Event) -> Result<(), Refusal> {
        match (self.watch)(self.number, event) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Refusal::cancelled()),
        }
    }

    pub fn begin(self, activity: Activity) -> Result<(), Refusal> {
        self.report(Event::Began(activity))
    }
}

/// A run as the studio shows it: under way, or ended by a fault.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export, export_to = "studio/")]
pub struct Progress {
    pub lineage: String,
    /// The number of the version being made.
    pub number: u32,
    pub doing: Activity,
    /// A model's setbacks with this version, oldest first.
    pub news: Vec<String>,
    /// Whether the run has been told to stop.
    pub stopping: bool,
    pub fault: Option<Refusal>,
}

impl Progress {
    /// A run that is about to make version `number`.
    pub fn new(lineage: &str, number: u32) -> Self {
        Self {
            lineage: lineage.into(),
            number,
            doing: Activity::Planning,
            news: Vec::new(),
            stopping: false,
            fault: None,
        }
    }

    /// Takes in an event, as a [`Watch`] does, and breaks once the run has been told to stop.
    pub fn update(&mut self, number: u32, event: Event) -> ControlFlow<()> {
        if std::mem::replace(&mut self.number, number) != number {
            self.news.clear();
        }
        match event {
            Event::Began(activity) => self.doing = activity,
            Event::Setback(news) | Event::Retrying { cause: news, .. } => {
                self.news.push(news.into())
            }
            Event::Made { .. } => {}
        }
        match self.stopping {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }
}
