//! A tab at its own origin, whose pages run under the harness.

use std::collections::BTreeSet;
use std::sync::LazyLock;
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::chromium::{CallError, Chromium};
use super::error::BrowserError;

/// Loading may take this many times as long as a step, since a game may unpack itself or generate
/// levels or music.
const LOADING_FACTOR: u32 = 3;
/// Names the scripts that are ours, so that they are not taken for code that the game made.
pub const OUR_SOURCE: &str = "\n//# sourceURL=oddforge";

/// The globals that the harness uses, besides those with a capital, and that a game could replace.
const OTHER_GLOBALS: [&str; 4] = [
    "getComputedStyle",
    "reportError",
    "scrollTo",
    "visualViewport",
];

macro_rules! modules {
    ($($name:literal)*) => {
        [$(include_str!(concat!("../../../../../web/html-check/", $name, ".js"))),*]
    };
}

/// The modules of the harness as one script, in which they share a scope.
static HARNESS: LazyLock<String> = LazyLock::new(|| {
    let files = modules!(
        "animations" "clock" "sound" "confine" "listeners" "canvases" "overdraw" "webgl" "snapshot"
        "texts" "inputs" "player" "replay" "tallies" "harness"
    );
    let (mut script, mut is_import) = (String::new(), false);
    for line in files.iter().flat_map(|it| it.lines()) {
        is_import |= line.starts_with("import ");
        if !is_import {
            script.extend([line.strip_prefix("export ").unwrap_or(line), "\n"]);
        }
        is_import &= !line.ends_with(';');
    }
    // A game may declare a `Text` or a `Map` of its own, so the browser's are taken before it runs.
    let words = script.split(|it: char| !it.is_ascii_alphanumeric());
    let classes = words.filter(|it| it.starts_with(|first: char| first.is_ascii_uppercase()));
    let globals = Vec::from_iter(classes.chain(OTHER_GLOBALS).collect::<BTreeSet<_>>()).join(", ");
    format!("(({{ {globals} }}) => (() => {{\n{script}}})())(window);{OUR_SOURCE}")
});

pub struct Tab {
    /// The address of the game's page.
    pub url: String,
    pub target: Value,
    pub session: String,
    step_limit: Duration,
}

impl Tab {
    /// Opens a blank tab. Only with the debugger can an endless loop be placed, but without it a
    /// page that is loaded again need not be compiled again.
    pub fn open(
        chromium: &mut Chromium,
        step_limit: Duration,
        (width, height): (u32, u32),
        has_debugger: bool,
    ) -> Result<Self, BrowserError> {
        let (target, number) = chromium.new_tab()?;
        let attach = json!({"targetId": target["targetId"], "flatten": true});
        let session = chromium.call_browser("Target.attachToTarget", attach)?;
        let session = session["sessionId"].as_str().unwrap_or_default().to_owned();
        chromium.events.insert(session.clone(), Vec::new());
        let tab = Self {
            url: chromium.file_server.url(number),
            target,
            session,
            step_limit,
        };
        let screen =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        let mut setup = vec![
            ("Page.enable", json!({})),
            ("Runtime.enable", json!({})),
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
        if has_debugger {
            setup.push(("Debugger.enable", json!({})));
            // The game's `debugger` statements are ignored.
            setup.push(("Debugger.setBreakpointsActive", json!({"active": false})));
        }
        for (method, params) in setup {
            tab.call(chromium, method, params)?;
        }
        Ok(tab)
    }

    pub fn call(
        &self,
        chromium: &mut Chromium,
        method: &str,
        params: Value,
    ) -> Result<Value, CallError> {
        chromium.call_page(&self.session, method, params, self.step_limit)
    }

    pub fn navigate(&self, chromium: &mut Chromium, url: &str) -> Result<(), CallError> {
        // With a fragment, the same address would not be loaded again.
        let params = json!({"url": url.split('#').next()});
        let limit = self.step_limit * LOADING_FACTOR;
        (chromium.call_page(&self.session, "Page.navigate", params, limit)).map(drop)
    }

    /// Calls one of `__oddforge`'s functions.
    pub fn harness<T: DeserializeOwned>(
        &self,
        chromium: &mut Chromium,
        call: &str,
    ) -> Result<T, CallError> {
        let expression = format!("__oddforge.{call}{OUR_SOURCE}");
        self.evaluate(chromium, &expression, self.step_limit)
    }

    /// As [`Tab::harness`], for a call that waits for the page to load.
    pub fn harness_loading<T: DeserializeOwned>(
        &self,
        chromium: &mut Chromium,
        call: &str,
    ) -> Result<T, CallError> {
        let expression = format!("__oddforge.{call}{OUR_SOURCE}");
        self.evaluate(chromium, &expression, self.step_limit * LOADING_FACTOR)
    }

    pub fn run_script(&self, chromium: &mut Chromium, script: &str) -> Result<(), CallError> {
        self.evaluate(chromium, script, self.step_limit)
    }

    fn evaluate<T: DeserializeOwned>(
        &self,
        chromium: &mut Chromium,
        expression: &str,
        limit: Duration,
    ) -> Result<T, CallError> {
        let params = json!({"expression": expression, "awaitPromise": true, "returnByValue": true});
        let mut answer = chromium.call_page(&self.session, "Runtime.evaluate", params, limit)?;
        if !answer["exceptionDetails"].is_null() {
            let error = answer["exceptionDetails"]["exception"]["description"].as_str();
            return Err(CallError::Refused(error.unwrap_or("an exception").into()));
        }
        serde_json::from_value(answer["result"]["value"].take())
            .map_err(|error| CallError::Refused(error.to_string()))
    }

    /// The window as a PNG file.
    pub fn screenshot(&self, chromium: &mut Chromium) -> Option<Vec<u8>> {
        let params = json!({"optimizeForSpeed": true});
        let shot = self.call(chromium, "Page.captureScreenshot", params).ok()?;
        STANDARD.decode(shot["data"].as_str()?).ok()
    }

    /// Closes the tab, whatever it is doing, and returns the events that the page raised.
    pub fn close(&self, chromium: &mut Chromium) -> Result<Vec<Value>, BrowserError> {
        let events = chromium.events.remove(&self.session);
        chromium.call_browser("Target.closeTarget", self.target.clone())?;
        Ok(events.unwrap_or_default())
    }
}
