//! Speaks Chromium's DevTools protocol over a pipe, and limits the time and memory that a page uses
//! while a call waits.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{fs, thread};

use serde_json::{Value, json};

use super::error::BrowserError;
use super::file_server::{FileServer, ORIGIN_PREFIX};
use super::process::Process;
use crate::Page;

pub const MAX_MEMORY_MB: u64 = 2048;
/// The wall time to wait for an answer while no process is working on it.
const MAX_IDLE_WAIT: Duration = Duration::from_secs(60);
/// A process other than the page's may take this many times as long over a step, because software
/// WebGL is slow.
const DRAWING_FACTOR: u32 = 6;
const POLL_INTERVAL: Duration = Duration::from_millis(400);
/// The most events kept for a page. It can raise them without end, and only the first are useful.
const MAX_EVENTS_PER_PAGE: usize = 500;

/// Why a call to a page gave no result.
#[derive(Debug)]
pub enum CallError {
    Hung,
    /// The page's process passed the memory limit or crashed. A page can crash it only by using up
    /// memory.
    OutOfMemory,
    /// The protocol returned an error, as when the page has navigated away.
    Refused(String),
    Browser(BrowserError),
}

pub struct Chromium {
    pub file_server: FileServer,
    /// The error and script events of each open page, by session id.
    pub events: BTreeMap<String, Vec<Value>>,
    context: Value,
    /// The tab that was last opened or brought forward.
    front: Value,
    calls: u64,
    /// The processor seconds that each process had used when it was last seen, by its id.
    times: BTreeMap<u64, f64>,
    // This field is dropped before `process`, because a full queue would delay the browser's exit.
    messages: Receiver<Value>,
    process: Process,
}

impl From<BrowserError> for CallError {
    fn from(error: BrowserError) -> Self {
        Self::Browser(error)
    }
}

impl From<CallError> for BrowserError {
    fn from(stop: CallError) -> Self {
        match stop {
            CallError::Hung => Self::Silent,
            CallError::OutOfMemory => Self::Failed("an empty page crashed".into()),
            CallError::Refused(error) => Self::Failed(error),
            CallError::Browser(error) => error,
        }
    }
}

impl Chromium {
    pub fn start() -> Result<Self, BrowserError> {
        let mut process = Process::start()?;
        let output = BufReader::new(process.child.stdout.take().ok_or_else(closed)?);
        let (sender, messages) = mpsc::sync_channel(MAX_EVENTS_PER_PAGE);
        thread::spawn(move || {
            for frame in output.split(0).map_while(Result::ok) {
                // Once nobody listens, the rest is still read, so that the browser can exit.
                let _ = serde_json::from_slice(&frame).map(|message| sender.send(message));
            }
        });
        let mut chromium = Self {
            file_server: FileServer::new(&Page::new("")),
            events: BTreeMap::new(),
            context: Value::Null,
            front: Value::Null,
            calls: 0,
            times: BTreeMap::new(),
            messages,
            process,
        };
        chromium.call_browser("Fetch.enable", json!({"patterns": [{"urlPattern": "*"}]}))?;
        // A private window, whose storage never reaches the disk.
        chromium.context =
            chromium.call_browser("Target.createBrowserContext", json!({}))?["browserContextId"]
                .take();
        let downloads = json!({"behavior": "deny", "browserContextId": chromium.context});
        chromium.call_browser("Browser.setDownloadBehavior", downloads)?;
        // This tab keeps the window open, because opening a window costs more than playing a small
        // game.
        chromium.new_tab()?;
        Ok(chromium)
    }

    /// Opens a blank tab. Returns its target, as the protocol names it, and a number that no other
    /// tab has.
    pub fn new_tab(&mut self) -> Result<(Value, u64), BrowserError> {
        let blank = json!({"url": "about:blank", "browserContextId": self.context});
        self.front = self.call_browser("Target.createTarget", blank)?;
        Ok((self.front.clone(), self.calls))
    }

    /// Brings a tab to the front. A background tab gets one frame a second, and each pointer move
    /// waits for a frame.
    pub fn bring_forward(&mut self, tab: &Value) -> Result<(), BrowserError> {
        if self.front != *tab {
            self.call_browser("Target.activateTarget", tab.clone())?;
            self.front = tab.clone();
        }
        Ok(())
    }

    /// Calls the browser itself.
    pub fn call_browser(&mut self, method: &str, params: Value) -> Result<Value, BrowserError> {
        let id = self.send(None, method, params)?;
        Ok(self.wait(None, MAX_IDLE_WAIT, id)?)
    }

    /// Calls a page. It counts as hung if it spends `step_limit` of processor time without
    /// answering. Wall time is not used, since a busy machine would then make pages seem hung.
    pub fn call_page(
        &mut self,
        session: &str,
        method: &str,
        params: Value,
        step_limit: Duration,
    ) -> Result<Value, CallError> {
        let id = self.send(Some(session), method, params)?;
        self.wait(Some(session), step_limit, id)
    }

    /// The processor time that the browser has used. A process that has ended counts as it was when
    /// this was last called.
    pub fn processor_time(&mut self) -> Result<Duration, BrowserError> {
        let answer = self.call_browser("SystemInfo.getProcessInfo", json!({}))?;
        let processes = answer["processInfo"].as_array().into_iter().flatten();
        let time = |it: &Value| Some((it["id"].as_u64()?, it["cpuTime"].as_f64()?));
        self.times.extend(processes.filter_map(time));
        let seconds = self.times.values().sum();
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

    fn wait(
        &mut self,
        session: Option<&str>,
        step_limit: Duration,
        id: u64,
    ) -> Result<Value, CallError> {
        let (mut worked, mut watched) = (Instant::now(), Instant::now());
        let mut first_seen = BTreeMap::new();
        let mut most_used = 0.0;
        while worked.elapsed() < MAX_IDLE_WAIT {
            if session.is_some() && watched.elapsed() >= POLL_INTERVAL {
                watched = Instant::now();
                self.send(None, "SystemInfo.getProcessInfo", json!({}))?;
            }
            let Some(mut message) = self.receive()? else {
                continue;
            };
            if message["id"] == id {
                return match message["error"]["message"].as_str() {
                    Some("Target crashed") => Err(CallError::OutOfMemory),
                    Some(error) => Err(CallError::Refused(error.into())),
                    None => Ok(message["result"].take()),
                };
            }
            let Some(session) = session else { continue };
            if message["method"] == "Inspector.targetCrashed" && message["sessionId"] == session {
                return Err(CallError::OutOfMemory);
            }
            let processes = message["result"]["processInfo"]
                .as_array()
                .into_iter()
                .flatten();
            for process in processes {
                let (Some(id), Some(processor_time)) =
                    (process["id"].as_u64(), process["cpuTime"].as_f64())
                else {
                    continue;
                };
                if resident_mb(id) > MAX_MEMORY_MB {
                    return Err(CallError::OutOfMemory);
                }
                let allowed = step_limit
                    * if process["type"] == "renderer" {
                        1
                    } else {
                        DRAWING_FACTOR
                    };
                let used = processor_time - *first_seen.entry(id).or_insert(processor_time);
                if used > allowed.as_secs_f64() {
                    return Err(CallError::Hung);
                }
                if process["type"] != "browser" && used > most_used + 0.5 {
                    (worked, most_used) = (Instant::now(), used);
                }
            }
        }
        Err(CallError::Hung)
    }

    /// Waits briefly for a message. Requests, dialogs and page events are handled here, and give
    /// `None`.
    fn receive(&mut self) -> Result<Option<Value>, BrowserError> {
        let message = match self.messages.recv_timeout(POLL_INTERVAL) {
            Ok(message) => message,
            Err(RecvTimeoutError::Timeout) => return Ok(None),
            Err(RecvTimeoutError::Disconnected) => return Err(closed()),
        };
        let (session, params) = (message["sessionId"].as_str(), &message["params"]);
        let is_kept = match message["method"].as_str().unwrap_or_default() {
            "Fetch.requestPaused" => {
                let (method, answer) = self.file_server.answer(params);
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
                .is_some_and(|it| it.starts_with(ORIGIN_PREFIX)),
            _ => return Ok(Some(message)),
        };
        let events = session.and_then(|it| self.events.get_mut(it));
        if let Some(events) = events.filter(|it| is_kept && it.len() < MAX_EVENTS_PER_PAGE) {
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

/// A process's resident memory, or zero where there is no `/proc`. V8's own limit covers its heap,
/// but not buffers or canvases.
fn resident_mb(process: u64) -> u64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let line = status.lines().find_map(|it| it.strip_prefix("VmRSS:"));
    line.and_then(|it| it.split_whitespace().next()?.parse::<u64>().ok())
        .unwrap_or(0)
        / 1024
}
