//! One run of a page, in a tab and at an origin of its own.

use std::sync::LazyLock;
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use super::chromium::{Chromium, Stop};
use super::gesture::{Gesture, hovering};
use super::look::Look;
use super::{BrowserError, faults};
use crate::Finding;

const WINDOW: [u32; 2] = [1024, 768];
/// Each is half a second of the game's time, in which it may go on loading.
const LOADING_TURNS: u32 = 12;
/// Unpacking and making levels or music can rightly take longer than a frame.
const LOADING_PATIENCE: u32 = 3;

/// The modules of the harness as one script, in which they share a scope.
static HARNESS: LazyLock<String> = LazyLock::new(|| {
    let files = [
        include_str!("../../../../../web/html-check/clock.js"),
        include_str!("../../../../../web/html-check/listeners.js"),
        include_str!("../../../../../web/html-check/canvases.js"),
        include_str!("../../../../../web/html-check/overdraw.js"),
        include_str!("../../../../../web/html-check/shutter.js"),
        include_str!("../../../../../web/html-check/look.js"),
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

/// How much of a gesture reaches the page. Its time passes all the same.
#[derive(Clone, Copy, PartialEq)]
pub enum Hands {
    On,
    Hovering,
    Off,
}

pub struct Visit {
    /// One from before any input, and then one for each gesture.
    pub looks: Vec<Look>,
    /// Why the page was stopped, if it was. Nothing more happens in it after that.
    pub stopped: Option<Finding>,
    /// Only the middle of what it draws with WebGL is drawn.
    pub is_narrow: bool,
    /// V8's counts for each document that the visit has left, if they are being taken.
    coverage: Option<Vec<Value>>,
    patience: Duration,
    url: String,
    target: Value,
    session: String,
}

impl Visit {
    /// Loads the host's page and takes the first look.
    pub fn open(
        chromium: &mut Chromium,
        patience: Duration,
        counts: bool,
    ) -> Result<Self, BrowserError> {
        let (target, number) = chromium.new_tab()?;
        let attach = json!({"targetId": target["targetId"], "flatten": true});
        let session = chromium.ask("Target.attachToTarget", attach)?;
        let session = session["sessionId"].as_str().unwrap_or_default().to_owned();
        chromium.events.insert(session.clone(), Vec::new());
        let mut visit = Self {
            looks: Vec::new(),
            stopped: None,
            is_narrow: false,
            coverage: counts.then(Vec::new),
            patience,
            url: chromium.host.url(number),
            target,
            session,
        };
        let [width, height] = WINDOW;
        let screen =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        let mut setup = vec![
            ("Page.enable", json!({})),
            ("Runtime.enable", json!({})),
            // The debugger is there to say where an endless loop is, not to obey `debugger`.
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
        if counts {
            setup.push(("Profiler.enable", json!({})));
            setup.push((
                "Profiler.startPreciseCoverage",
                json!({"callCount": true, "detailed": true}),
            ));
        }
        for (method, params) in setup {
            visit.call(chromium, method, params)?;
        }
        let look = visit.go(chromium, &visit.url.clone());
        visit.keep(chromium, look)?;
        Ok(visit)
    }

    pub fn step(
        &mut self,
        chromium: &mut Chromium,
        gesture: &Gesture,
        hands: Hands,
    ) -> Result<(), BrowserError> {
        if hands != Hands::Off {
            chromium.bring_forward(&self.target)?;
        }
        let look = match self.perform(chromium, gesture, hands) {
            Ok(look) if !look.destination.is_empty() => self.go(chromium, &look.destination),
            // It left in a way that cannot be put off, such as going back in its history.
            Err(Stop::Refused(_)) => self.go(chromium, &self.url.clone()),
            look => look,
        };
        self.keep(chromium, look)
    }

    fn perform(
        &mut self,
        chromium: &mut Chromium,
        gesture: &Gesture,
        hands: Hands,
    ) -> Result<Look, Stop> {
        self.is_narrow |= *gesture == Gesture::Narrow;
        let is_narrow = self.is_narrow && *gesture != Gesture::Pose;
        let mut seen = Value::Null;
        for beat in gesture.beats() {
            let events = beat.events.into_iter().filter_map(|event| match hands {
                Hands::On => Some(event),
                Hands::Hovering => hovering(event),
                Hands::Off => None,
            });
            for (method, params) in events {
                self.call(chromium, method, params)?;
            }
            let advance = format!("advance({}, {}, {is_narrow})", beat.frames, beat.is_seen);
            let result = self.harness(chromium, &advance, self.patience)?;
            seen = if beat.is_seen { result } else { seen };
        }
        read(seen)
    }

    fn go(&mut self, chromium: &mut Chromium, url: &str) -> Result<Look, Stop> {
        self.count(chromium)?;
        let patience = self.patience * LOADING_PATIENCE;
        // With a fragment, the same address would not be loaded again.
        let url = url.split('#').next();
        chromium.call(
            &self.session,
            "Page.navigate",
            json!({"url": url}),
            patience,
        )?;
        for _ in 0..LOADING_TURNS {
            if self.harness(chromium, "load()", patience)? == true {
                break;
            }
        }
        read(self.harness(chromium, "advance(1, true, false)", patience)?)
    }

    fn keep(
        &mut self,
        chromium: &mut Chromium,
        look: Result<Look, Stop>,
    ) -> Result<(), BrowserError> {
        match look {
            Ok(look) => self.looks.push(look),
            Err(Stop::Browser(error)) => return Err(error),
            Err(stop) => self.stopped = Some(faults::of_stop(chromium, &self.session, &stop)),
        }
        Ok(())
    }

    fn call(&self, chromium: &mut Chromium, method: &str, params: Value) -> Result<Value, Stop> {
        chromium.call(&self.session, method, params, self.patience)
    }

    fn harness(
        &self,
        chromium: &mut Chromium,
        call: &str,
        patience: Duration,
    ) -> Result<Value, Stop> {
        let params = json!({"expression": format!("__oddforge.{call}"), "awaitPromise": true, "returnByValue": true});
        let mut answer = chromium.call(&self.session, "Runtime.evaluate", params, patience)?;
        match answer["exceptionDetails"]["exception"]["description"].as_str() {
            Some(error) => Err(Stop::Refused(error.into())),
            None => Ok(answer["result"]["value"].take()),
        }
    }

    fn count(&mut self, chromium: &mut Chromium) -> Result<(), Stop> {
        if self.coverage.is_some() && self.stopped.is_none() {
            let mut taken = self.call(chromium, "Profiler.takePreciseCoverage", json!({}))?;
            let scripts = taken["result"].as_array_mut().map(std::mem::take);
            self.coverage
                .get_or_insert_default()
                .extend(scripts.unwrap_or_default());
        }
        Ok(())
    }

    pub fn coverage(&mut self, chromium: &mut Chromium) -> Result<Vec<Value>, BrowserError> {
        self.count(chromium)?;
        Ok(self.coverage.take().unwrap_or_default())
    }

    /// As a PNG file.
    pub fn screenshot(&self, chromium: &mut Chromium) -> Option<Vec<u8>> {
        self.stopped.is_none().then_some(())?;
        let shot = self
            .call(
                chromium,
                "Page.captureScreenshot",
                json!({"optimizeForSpeed": true}),
            )
            .ok()?;
        STANDARD.decode(shot["data"].as_str()?).ok()
    }

    /// Ends the page, whatever it is doing, and gives the events that it raised.
    pub fn close(&self, chromium: &mut Chromium) -> Result<Vec<Value>, BrowserError> {
        let events = chromium.events.remove(&self.session);
        chromium.ask("Target.closeTarget", self.target.clone())?;
        Ok(events.unwrap_or_default())
    }
}

fn read(look: Value) -> Result<Look, Stop> {
    serde_json::from_value(look).map_err(|error| Stop::Refused(error.to_string()))
}
