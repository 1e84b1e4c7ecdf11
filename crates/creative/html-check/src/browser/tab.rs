//! One run of a page, in its own tab and at its own origin.

use std::sync::LazyLock;
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use super::chromium::{CallError, Chromium};
use super::error::BrowserError;
use super::faults;
use super::gesture::{Gesture, hovering};
use super::snapshot::Snapshot;
use crate::Finding;

const WINDOW: [u32; 2] = [1024, 768];
/// How many times a page is given half a second of game time to finish loading.
const MAX_LOADING_ROUNDS: u32 = 12;
/// Loading may take this many times as long as a step, since a game may unpack itself or generate
/// levels or music.
const LOADING_FACTOR: u32 = 3;

/// The modules of the harness as one script, in which they share a scope.
static HARNESS: LazyLock<String> = LazyLock::new(|| {
    let files = [
        include_str!("../../../../../web/html-check/clock.js"),
        include_str!("../../../../../web/html-check/listeners.js"),
        include_str!("../../../../../web/html-check/canvases.js"),
        include_str!("../../../../../web/html-check/overdraw.js"),
        include_str!("../../../../../web/html-check/webgl.js"),
        include_str!("../../../../../web/html-check/snapshot.js"),
        include_str!("../../../../../web/html-check/harness.js"),
    ];
    let lines = files
        .iter()
        .flat_map(|it| it.lines())
        .filter(|it| !it.starts_with("import "));
    let lines: Vec<_> = lines
        .map(|it| it.strip_prefix("export ").unwrap_or(it))
        .collect();
    format!("(() => {{\n{}\n}})();", lines.join("\n"))
});

/// Which of a gesture's input events reach the page. The gesture's frames run in every case.
#[derive(Clone, Copy, PartialEq)]
pub enum InputFilter {
    All,
    HoverOnly,
    Nothing,
}

pub struct Tab {
    /// One snapshot from before any input, and then one after each gesture.
    pub snapshots: Vec<Snapshot>,
    /// Why the page was stopped, if it was. Nothing more happens in it after that.
    pub stopped: Option<Finding>,
    /// Only the middle of the page's WebGL picture is being drawn.
    pub is_cropped: bool,
    /// V8's coverage counts for each document that this tab has shown, if coverage is being
    /// recorded.
    coverage: Option<Vec<Value>>,
    step_limit: Duration,
    url: String,
    target: Value,
    session: String,
}

impl Tab {
    /// Opens a tab, loads the game in it and takes the first snapshot.
    pub fn open(
        chromium: &mut Chromium,
        step_limit: Duration,
        with_coverage: bool,
    ) -> Result<Self, BrowserError> {
        let (target, number) = chromium.new_tab()?;
        let attach = json!({"targetId": target["targetId"], "flatten": true});
        let session = chromium.call_browser("Target.attachToTarget", attach)?;
        let session = session["sessionId"].as_str().unwrap_or_default().to_owned();
        chromium.events.insert(session.clone(), Vec::new());
        let mut tab = Self {
            snapshots: Vec::new(),
            stopped: None,
            is_cropped: false,
            coverage: with_coverage.then(Vec::new),
            step_limit,
            url: chromium.file_server.url(number),
            target,
            session,
        };
        let [width, height] = WINDOW;
        let screen =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        let mut setup = vec![
            ("Page.enable", json!({})),
            ("Runtime.enable", json!({})),
            // The debugger is enabled only to locate an endless loop, so `debugger` statements are
            // ignored.
            ("Debugger.enable", json!({})),
            ("Debugger.setBreakpointsActive", json!({"active": false})),
            ("Emulation.setDeviceMetricsOverride", screen),
            (
                "Emulation.setFocusEmulationEnabled",
                json!({"enabled": true}),
            ),
            ("Animation.setPlaybackRate", json!({"playbackRate": 0})),
            (
                "Page.addScriptToEvaluateOnNewDocument",
                json!({"source": *HARNESS}),
            ),
        ];
        if with_coverage {
            setup.push(("Profiler.enable", json!({})));
            setup.push((
                "Profiler.startPreciseCoverage",
                json!({"callCount": true, "detailed": true}),
            ));
        }
        for (method, params) in setup {
            tab.call_page(chromium, method, params)?;
        }
        let snapshot = tab.load(chromium, &tab.url.clone());
        tab.record(chromium, snapshot)?;
        Ok(tab)
    }

    pub fn step(
        &mut self,
        chromium: &mut Chromium,
        gesture: &Gesture,
        filter: InputFilter,
    ) -> Result<(), BrowserError> {
        if filter != InputFilter::Nothing {
            chromium.bring_forward(&self.target)?;
        }
        let snapshot = match self.perform(chromium, gesture, filter) {
            Ok(snapshot) if !snapshot.destination.is_empty() => {
                self.load(chromium, &snapshot.destination)
            }
            // The page navigated in a way that the harness cannot defer, such as going back in its
            // history, so the game is loaded again.
            Err(CallError::Refused(_)) => self.load(chromium, &self.url.clone()),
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
        let mut snapshot = Value::Null;
        for step in gesture.steps() {
            let events = step.events.into_iter().filter_map(|event| match filter {
                InputFilter::All => Some(event),
                InputFilter::HoverOnly => hovering(event),
                InputFilter::Nothing => None,
            });
            for (method, params) in events {
                self.call_page(chromium, method, params)?;
            }
            let advance = format!(
                "advance({}, {}, {is_cropped})",
                step.frames, step.takes_snapshot
            );
            let result = self.harness(chromium, &advance, self.step_limit)?;
            snapshot = if step.takes_snapshot {
                result
            } else {
                snapshot
            };
        }
        parse_snapshot(snapshot)
    }

    fn load(&mut self, chromium: &mut Chromium, url: &str) -> Result<Snapshot, CallError> {
        self.collect_coverage(chromium)?;
        let step_limit = self.step_limit * LOADING_FACTOR;
        // With a fragment, the same address would not be loaded again.
        let url = url.split('#').next();
        chromium.call_page(
            &self.session,
            "Page.navigate",
            json!({"url": url}),
            step_limit,
        )?;
        for _ in 0..MAX_LOADING_ROUNDS {
            if self.harness(chromium, "load()", step_limit)? == true {
                break;
            }
        }
        parse_snapshot(self.harness(chromium, "advance(1, true, false)", step_limit)?)
    }

    fn record(
        &mut self,
        chromium: &mut Chromium,
        snapshot: Result<Snapshot, CallError>,
    ) -> Result<(), BrowserError> {
        match snapshot {
            Ok(snapshot) => self.snapshots.push(snapshot),
            Err(CallError::Browser(error)) => return Err(error),
            Err(stop) => self.stopped = Some(faults::of_stop(chromium, &self.session, &stop)),
        }
        Ok(())
    }

    fn call_page(
        &self,
        chromium: &mut Chromium,
        method: &str,
        params: Value,
    ) -> Result<Value, CallError> {
        chromium.call_page(&self.session, method, params, self.step_limit)
    }

    fn harness(
        &self,
        chromium: &mut Chromium,
        call: &str,
        step_limit: Duration,
    ) -> Result<Value, CallError> {
        let params = json!({"expression": format!("__oddforge.{call}"), "awaitPromise": true, "returnByValue": true});
        let mut answer =
            chromium.call_page(&self.session, "Runtime.evaluate", params, step_limit)?;
        match answer["exceptionDetails"]["exception"]["description"].as_str() {
            Some(error) => Err(CallError::Refused(error.into())),
            None => Ok(answer["result"]["value"].take()),
        }
    }

    fn collect_coverage(&mut self, chromium: &mut Chromium) -> Result<(), CallError> {
        if self.coverage.is_some() && self.stopped.is_none() {
            let mut taken = self.call_page(chromium, "Profiler.takePreciseCoverage", json!({}))?;
            let scripts = taken["result"].as_array_mut().map(std::mem::take);
            self.coverage
                .get_or_insert_default()
                .extend(scripts.unwrap_or_default());
        }
        Ok(())
    }

    pub fn coverage(&mut self, chromium: &mut Chromium) -> Result<Vec<Value>, BrowserError> {
        self.collect_coverage(chromium)?;
        Ok(self.coverage.take().unwrap_or_default())
    }

    /// The window as a PNG file. `None` if the page has been stopped.
    pub fn screenshot(&self, chromium: &mut Chromium) -> Option<Vec<u8>> {
        if self.stopped.is_some() {
            return None;
        }
        let shot = self
            .call_page(
                chromium,
                "Page.captureScreenshot",
                json!({"optimizeForSpeed": true}),
            )
            .ok()?;
        STANDARD.decode(shot["data"].as_str()?).ok()
    }

    /// Closes the tab, whatever it is doing, and returns the events that the page raised.
    pub fn close(&self, chromium: &mut Chromium) -> Result<Vec<Value>, BrowserError> {
        let events = chromium.events.remove(&self.session);
        chromium.call_browser("Target.closeTarget", self.target.clone())?;
        Ok(events.unwrap_or_default())
    }
}

fn parse_snapshot(snapshot: Value) -> Result<Snapshot, CallError> {
    serde_json::from_value(snapshot).map_err(|error| CallError::Refused(error.to_string()))
}
