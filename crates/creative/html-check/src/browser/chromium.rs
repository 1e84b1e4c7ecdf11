//! Chromium's DevTools protocol over a pipe, with a watch on what a page spends while we wait.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{fs, thread};

use serde_json::{Value, json};

use super::BrowserError;
use super::host::{Host, ORIGIN};
use super::process::Process;
use crate::Page;

pub const MOST_MEMORY_MB: u64 = 2048;
/// On the wall, for an answer that nothing is working on.
const LONGEST_WAIT: Duration = Duration::from_secs(60);
/// Software WebGL can rightly take this many times as long over a step as script may.
const DRAWING_PATIENCE: u32 = 6;
const WATCH_EVERY: Duration = Duration::from_millis(400);
/// A page can raise events without end, and only the first are of use.
const MOST_EVENTS: usize = 500;

/// Why a call to a page gave no result.
#[derive(Debug)]
pub enum Stop {
    Hung,
    /// Its process passed the limit, or died, which a page can cause only by that means.
    OutOfMemory,
    /// The protocol's own error, as when the page has gone elsewhere.
    Refused(String),
    Browser(BrowserError),
}

pub struct Chromium {
    pub host: Host,
    /// For each open page, its errors and its scripts.
    pub events: BTreeMap<String, Vec<Value>>,
    context: Value,
    /// The tab that was last opened or brought forward.
    front: Value,
    calls: u64,
    // Dropped before the process, whose exit a full queue would hold up.
    messages: Receiver<Value>,
    process: Process,
}

impl From<io::Error> for BrowserError {
    fn from(error: io::Error) -> Self {
        Self::Failed(error.to_string())
    }
}

impl From<BrowserError> for Stop {
    fn from(error: BrowserError) -> Self {
        Self::Browser(error)
    }
}

impl From<Stop> for BrowserError {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Hung => Self::Silent,
            Stop::OutOfMemory => Self::Failed("an empty page crashed".into()),
            Stop::Refused(error) => Self::Failed(error),
            Stop::Browser(error) => error,
        }
    }
}

impl Chromium {
    pub fn start() -> Result<Self, BrowserError> {
        let mut process = Process::start()?;
        let output = BufReader::new(process.child.stdout.take().ok_or_else(closed)?);
        let (sender, messages) = mpsc::sync_channel(MOST_EVENTS);
        thread::spawn(move || {
            for frame in output.split(0).map_while(Result::ok) {
                // Once nobody listens, the rest is still read, so that the browser can exit.
                let _ = serde_json::from_slice(&frame).map(|message| sender.send(message));
            }
        });
        let mut chromium = Self {
            host: Host::new(&Page::new("")),
            events: BTreeMap::new(),
            context: Value::Null,
            front: Value::Null,
            calls: 0,
            messages,
            process,
        };
        chromium.ask("Fetch.enable", json!({"patterns": [{"urlPattern": "*"}]}))?;
        // A private window, whose storage never reaches the disk.
        chromium.context =
            chromium.ask("Target.createBrowserContext", json!({}))?["browserContextId"].take();
        let downloads = json!({"behavior": "deny", "browserContextId": chromium.context});
        chromium.ask("Browser.setDownloadBehavior", downloads)?;
        // This tab keeps the window open. Making one costs more than playing a small game.
        chromium.new_tab()?;
        Ok(chromium)
    }

    /// The tab, as the protocol names it, and a number that no other has.
    pub fn new_tab(&mut self) -> Result<(Value, u64), BrowserError> {
        let blank = json!({"url": "about:blank", "browserContextId": self.context});
        self.front = self.ask("Target.createTarget", blank)?;
        Ok((self.front.clone(), self.calls))
    }

    /// A tab behind another gets one frame a second, and each move of the pointer waits for one.
    pub fn bring_forward(&mut self, tab: &Value) -> Result<(), BrowserError> {
        if self.front != *tab {
            self.ask("Target.activateTarget", tab.clone())?;
            self.front = tab.clone();
        }
        Ok(())
    }

    /// Calls the browser itself.
    pub fn ask(&mut self, method: &str, params: Value) -> Result<Value, BrowserError> {
        let id = self.send(None, method, params)?;
        Ok(self.wait(None, LONGEST_WAIT, id)?)
    }

    /// Calls a page, which has hung if it spends `patience` of processor time without answering.
    /// The time on the wall would call a busy machine's pages hung.
    pub fn call(
        &mut self,
        session: &str,
        method: &str,
        params: Value,
        patience: Duration,
    ) -> Result<Value, Stop> {
        let id = self.send(Some(session), method, params)?;
        self.wait(Some(session), patience, id)
    }

    /// The processor time that the browser's living processes have used.
    pub fn spent(&mut self) -> Result<Duration, BrowserError> {
        let answer = self.ask("SystemInfo.getProcessInfo", json!({}))?;
        let processes = answer["processInfo"].as_array().into_iter().flatten();
        let seconds = processes.filter_map(|it| it["cpuTime"].as_f64()).sum();
        Ok(Duration::try_from_secs_f64(seconds).unwrap_or_default())
    }

    /// Interrupts a page's script, and gives its stack.
    pub fn interrupt(&mut self, session: &str) -> Option<Value> {
        self.send(Some(session), "Debugger.pause", json!({})).ok()?;
        let is_pause = |it: &Value| it["method"] == "Debugger.paused" && it["sessionId"] == session;
        let deadline = Instant::now() + Duration::from_secs(3);
        while Instant::now() < deadline {
            if let Some(mut message) = self.receive().ok()?.filter(is_pause) {
                return Some(message["params"]["callFrames"].take());
            }
        }
        None
    }

    fn wait(&mut self, session: Option<&str>, patience: Duration, id: u64) -> Result<Value, Stop> {
        let (mut worked, mut watched) = (Instant::now(), Instant::now());
        let mut first_seen = BTreeMap::new();
        let mut most_used = 0.0;
        while worked.elapsed() < LONGEST_WAIT {
            if session.is_some() && watched.elapsed() >= WATCH_EVERY {
                watched = Instant::now();
                self.send(None, "SystemInfo.getProcessInfo", json!({}))?;
            }
            let Some(mut message) = self.receive()? else {
                continue;
            };
            if message["id"] == id {
                return match message["error"]["message"].as_str() {
                    Some("Target crashed") => Err(Stop::OutOfMemory),
                    Some(error) => Err(Stop::Refused(error.into())),
                    None => Ok(message["result"].take()),
                };
            }
            let Some(session) = session else { continue };
            if message["method"] == "Inspector.targetCrashed" && message["sessionId"] == session {
                return Err(Stop::OutOfMemory);
            }
            let processes = message["result"]["processInfo"]
                .as_array()
                .into_iter()
                .flatten();
            for process in processes {
                let (Some(id), Some(spent)) = (process["id"].as_u64(), process["cpuTime"].as_f64())
                else {
                    continue;
                };
                if resident_mb(id) > MOST_MEMORY_MB {
                    return Err(Stop::OutOfMemory);
                }
                let allowed = patience
                    * if process["type"] == "renderer" {
                        1
                    } else {
                        DRAWING_PATIENCE
                    };
                let used = spent - *first_seen.entry(id).or_insert(spent);
                if used > allowed.as_secs_f64() {
                    return Err(Stop::Hung);
                }
                if process["type"] != "browser" && used > most_used + 0.5 {
                    (worked, most_used) = (Instant::now(), used);
                }
            }
        }
        Err(Stop::Hung)
    }

    /// The next message that is not dealt with here, if one comes soon.
    fn receive(&mut self) -> Result<Option<Value>, BrowserError> {
        let message = match self.messages.recv_timeout(WATCH_EVERY) {
            Ok(message) => message,
            Err(RecvTimeoutError::Timeout) => return Ok(None),
            Err(RecvTimeoutError::Disconnected) => return Err(closed()),
        };
        let (session, params) = (message["sessionId"].as_str(), &message["params"]);
        let is_kept = match message["method"].as_str().unwrap_or_default() {
            "Fetch.requestPaused" => {
                let (method, answer) = self.host.answer(params);
                return self.send(None, method, answer).map(|_| None);
            }
            "Page.javascriptDialogOpening" => {
                let answer = json!({"accept": true});
                return self
                    .send(session, "Page.handleJavaScriptDialog", answer)
                    .map(|_| None);
            }
            "Runtime.exceptionThrown" | "Runtime.exceptionRevoked" => true,
            "Runtime.consoleAPICalled" => params["type"] == "error",
            "Debugger.scriptParsed" => params["url"]
                .as_str()
                .is_some_and(|it| it.starts_with(ORIGIN)),
            _ => return Ok(Some(message)),
        };
        let events = session.and_then(|it| self.events.get_mut(it));
        if let Some(events) = events.filter(|it| is_kept && it.len() < MOST_EVENTS) {
            events.push(message);
        }
        Ok(None)
    }

    fn send(
        &mut self,
        session: Option<&str>,
        method: &str,
        params: Value,
    ) -> Result<u64, BrowserError> {
        self.calls += 1;
        let mut message = json!({"id": self.calls, "method": method, "params": params});
        if let Some(session) = session {
            message["sessionId"] = session.into();
        }
        let pipe = self.process.child.stdin.as_mut().ok_or_else(closed)?;
        pipe.write_all(format!("{message}\0").as_bytes())
            .map_err(|_| closed())?;
        Ok(self.calls)
    }
}

fn closed() -> BrowserError {
    BrowserError::Failed("it exited".into())
}

/// V8's own limit covers its heap but not buffers or canvases. Zero where there is no `/proc`.
fn resident_mb(process: u64) -> u64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let line = status.lines().find_map(|it| it.strip_prefix("VmRSS:"));
    line.and_then(|it| it.split_whitespace().next()?.parse::<u64>().ok())
        .unwrap_or(0)
        / 1024
}
