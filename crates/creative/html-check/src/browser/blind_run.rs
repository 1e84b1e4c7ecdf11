//! One run of a page with real input events, in its own tab, with a snapshot after each gesture.

use std::time::Duration;

use super::chromium::{CallError, Chromium};
use super::error::BrowserError;
use super::faults;
use super::gesture::{Gesture, real_event};
use super::snapshot::Snapshot;
use super::tab::Tab;
use crate::{Finding, Input, Run};

/// How many times a page is given half a second of game time to finish loading.
const MAX_LOADING_ROUNDS: u32 = 12;

/// Which of a gesture's inputs reach the page. The gesture's frames run in every case.
#[derive(Clone, Copy, PartialEq)]
pub enum InputFilter {
    All,
    HoverOnly,
    Nothing,
}

pub struct BlindRun {
    /// One snapshot from before any input, and then one after each gesture.
    pub snapshots: Vec<Snapshot>,
    /// Why the page was stopped, if it was. Nothing more happens in it after that.
    pub stopped: Option<Finding>,
    /// Only the middle of the page's WebGL picture is being drawn.
    pub is_cropped: bool,
    /// What the page has been sent.
    pub run: Run,
    tab: Tab,
}

impl BlindRun {
    /// Opens a tab, loads the game in it and takes the first snapshot.
    pub fn open(chromium: &mut Chromium, step_limit: Duration) -> Result<Self, BrowserError> {
        let run = Run::new(0);
        let mut opened = Self {
            snapshots: Vec::new(),
            stopped: None,
            is_cropped: false,
            tab: Tab::open(chromium, step_limit, run.window, true)?,
            run,
        };
        let snapshot = opened.load(chromium, &opened.tab.url.clone());
        opened.record(chromium, snapshot)?;
        Ok(opened)
    }

    pub fn step(
        &mut self,
        chromium: &mut Chromium,
        gesture: &Gesture,
        filter: InputFilter,
    ) -> Result<(), BrowserError> {
        if filter != InputFilter::Nothing {
            chromium.bring_forward(&self.tab.target)?;
        }
        let snapshot = match self.perform(chromium, gesture, filter) {
            Ok(snapshot) if !snapshot.destination.is_empty() => {
                self.load(chromium, &snapshot.destination)
            }
            // The page navigated in a way that the harness cannot defer, such as going back in its
            // history, so the game is loaded again.
            Err(CallError::Refused(_)) => self.load(chromium, &self.tab.url.clone()),
            snapshot => snapshot,
        };
        self.record(chromium, snapshot)
    }

    fn perform(
        &mut self,
        chromium: &mut Chromium,
        gesture: &Gesture,
        filter: InputFilter,
    ) -> Result<Snapshot, CallError> {
        self.is_cropped |= *gesture == Gesture::CropDrawing;
        let is_cropped = self.is_cropped && *gesture != Gesture::DrawWhole;
        let (mut snapshot, mut is_dragging) = (None, false);
        for step in gesture.steps() {
            let inputs = step.inputs.into_iter().filter(|it| match filter {
                InputFilter::All => true,
                InputFilter::HoverOnly => it.is_hover(),
                InputFilter::Nothing => false,
            });
            let first = self.run.frames;
            self.run.frames += step.frames;
            for input in inputs {
                is_dragging |= matches!(input, Input::Press(_));
                let event = real_event(&input, is_dragging);
                self.run.inputs.push((first, input));
                if let Some((method, params)) = event {
                    self.tab.call(chromium, method, params)?;
                }
            }
            let (frames, takes_snapshot) = (step.frames, step.takes_snapshot);
            let advance = format!("advance({frames}, {takes_snapshot}, {is_cropped})");
            snapshot = (self.tab.harness::<Option<_>>(chromium, &advance)?).or(snapshot);
        }
        Ok(snapshot.unwrap_or_default())
    }

    fn load(&mut self, chromium: &mut Chromium, url: &str) -> Result<Snapshot, CallError> {
        self.tab.navigate(chromium, url)?;
        for _ in 0..MAX_LOADING_ROUNDS {
            if self.tab.harness_loading(chromium, "load()")? {
                break;
            }
        }
        let snapshot: Snapshot = (self.tab).harness_loading(chromium, "advance(1, true, false)")?;
        if snapshot.scroll_of_game > 0 {
            let scroll = Input::Scroll((0, snapshot.scroll_of_game));
            self.run.inputs.push((self.run.frames, scroll));
        }
        self.run.frames += snapshot.frame;
        Ok(snapshot)
    }

    fn record(
        &mut self,
        chromium: &mut Chromium,
        snapshot: Result<Snapshot, CallError>,
    ) -> Result<(), BrowserError> {
        match snapshot {
            Ok(snapshot) => self.snapshots.push(snapshot),
            Err(CallError::Browser(error)) => return Err(error),
            Err(stop) => self.stopped = Some(faults::of_stop(chromium, &self.tab.session, &stop)),
        }
        Ok(())
    }

    /// The window as a PNG file. `None` if the page has been stopped.
    pub fn screenshot(&self, chromium: &mut Chromium) -> Option<Vec<u8>> {
        (self.stopped.is_none()).then(|| self.tab.screenshot(chromium))?
    }

    /// Closes the tab, whatever it is doing, and returns its errors and what stopped it.
    pub fn close(&self, chromium: &mut Chromium) -> Result<Vec<Finding>, BrowserError> {
        let errors = faults::of_events(&self.tab.close(chromium)?);
        let faults = errors.into_iter().chain(self.stopped.clone());
        Ok(faults.map(|it| it.shown_by(&self.run)).collect())
    }
}
