//! One run of a page, in a browser context of its own so that nothing stored carries over.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::BrowserError;
use crate::chromium::Chromium;

const HARNESS: &str = include_str!("../../../web/inspect/harness.js");

/// Each gesture is held for this many frames, and followed by as many.
const FRAMES: u32 = 8;
const GESTURES: [Gesture; 7] = [
    Gesture::Key("Space", " ", 32),
    Gesture::Key("Enter", "Enter", 13),
    Gesture::Click,
    Gesture::Key("Space", " ", 32),
    Gesture::Key("ArrowRight", "ArrowRight", 39),
    Gesture::Key("ArrowUp", "ArrowUp", 38),
    Gesture::Click,
];
const WINDOW: [u32; 2] = [480, 640];

enum Gesture {
    /// `code`, `key` and `keyCode`.
    Key(&'static str, &'static str, u32),
    Click,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Hands {
    Playing,
    Off,
}

/// What the page showed at one moment.
#[derive(Deserialize, PartialEq)]
pub struct Look {
    pub painted: bool,
    fingerprint: u32,
}

pub struct Visit {
    pub looks: Vec<Look>,
    pub errors: Vec<String>,
}

impl Visit {
    /// `None` if the page hung.
    pub fn make(
        chromium: &mut Chromium,
        url: &str,
        hands: Hands,
    ) -> Result<Option<Self>, BrowserError> {
        let context = chromium.call(None, "Target.createBrowserContext", json!({}))?;
        let blank = json!({"url": "about:blank", "browserContextId": context["browserContextId"]});
        let target = chromium.call(None, "Target.createTarget", blank)?;
        let attach = json!({"targetId": target["targetId"], "flatten": true});
        let session = chromium.call(None, "Target.attachToTarget", attach)?["sessionId"].take();

        let mut tab = Tab { chromium, session };
        tab.prepare()?;
        let looks = tab.play(url, hands);
        let errors = chromium.events.iter().filter_map(error_in).collect();
        chromium.call(None, "Target.disposeBrowserContext", context)?;
        match looks {
            Ok(looks) => Ok(Some(Self { looks, errors })),
            Err(BrowserError::Silent) => Ok(None),
            Err(error) => Err(error),
        }
    }
}

struct Tab<'a> {
    chromium: &'a mut Chromium,
    session: Value,
}

impl Tab<'_> {
    fn call(&mut self, method: &str, params: Value) -> Result<Value, BrowserError> {
        self.chromium.call(Some(&self.session), method, params)
    }

    fn prepare(&mut self) -> Result<(), BrowserError> {
        for domain in ["Page", "Runtime", "Log"] {
            self.call(&format!("{domain}.enable"), json!({}))?;
        }
        let [width, height] = WINDOW;
        let screen =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", screen)?;
        self.call(
            "Emulation.setFocusEmulationEnabled",
            json!({"enabled": true}),
        )?;
        self.call(
            "Page.addScriptToEvaluateOnNewDocument",
            json!({"source": HARNESS}),
        )?;
        self.chromium.events.clear();
        Ok(())
    }

    fn play(&mut self, url: &str, hands: Hands) -> Result<Vec<Look>, BrowserError> {
        self.call("Page.navigate", json!({"url": url}))?;
        let mut looks = vec![self.advance()?];
        for gesture in &GESTURES {
            for down in [true, false] {
                if hands == Hands::Playing {
                    self.perform(gesture, down)?;
                }
                looks.push(self.advance()?);
            }
        }
        Ok(looks)
    }

    fn advance(&mut self) -> Result<Look, BrowserError> {
        let expression = format!("oddforgeAdvance({FRAMES})");
        let params = json!({"expression": expression, "awaitPromise": true, "returnByValue": true});
        let look = self.call("Runtime.evaluate", params)?["result"]["value"].take();
        serde_json::from_value(look).map_err(|_| BrowserError::Failed("the page was lost".into()))
    }

    fn perform(&mut self, gesture: &Gesture, down: bool) -> Result<Value, BrowserError> {
        match gesture {
            Gesture::Key(code, key, number) => {
                let kind = if down { "keyDown" } else { "keyUp" };
                let event = json!({"type": kind, "code": code, "key": key, "windowsVirtualKeyCode": number});
                self.call("Input.dispatchKeyEvent", event)
            }
            Gesture::Click => {
                let kind = if down {
                    "mousePressed"
                } else {
                    "mouseReleased"
                };
                let [x, y] = WINDOW.map(|side| side / 2);
                let event =
                    json!({"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1});
                self.call("Input.dispatchMouseEvent", event)
            }
        }
    }
}

/// The first line of the error that an event reports, if it reports one.
fn error_in(event: &Value) -> Option<String> {
    let params = &event["params"];
    let said = |value: &Value| {
        let text = value["description"].as_str().or(value["value"].as_str());
        text.unwrap_or("no message").to_owned()
    };
    let text = match event["method"].as_str()? {
        "Runtime.exceptionThrown" => said(&params["exceptionDetails"]["exception"]),
        "Runtime.consoleAPICalled" if params["type"] == "error" => said(&params["args"][0]),
        "Log.entryAdded" if params["entry"]["level"] == "error" => {
            params["entry"]["text"].as_str()?.to_owned()
        }
        _ => return None,
    };
    let line = text.lines().next().unwrap_or_default();
    Some(
        line.chars()
            .filter(|letter| !letter.is_control())
            .take(200)
            .collect(),
    )
}
