//! Chromium's DevTools protocol over a pipe. Chromium exits when the pipe closes, so it cannot
//! outlive this process even when that is killed.

use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::BrowserError;

const NAMES: [&str; 4] = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
];

const FLAGS: [&str; 10] = [
    "--headless",
    "--remote-debugging-pipe",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--mute-audio",
    "--no-first-run",
];

/// Chromium reads descriptor 3 and writes 4. It refuses to sandbox itself as root.
const LAUNCHER: &str = r#"[ "$(id -u)" = 0 ] && set -- "$@" --no-sandbox
exec "$0" "$@" 3<&0 4>&1 </dev/null >/dev/null"#;

/// For the browser's own answers, on a busy machine.
const BROWSER_PATIENCE: Duration = Duration::from_secs(90);
/// A page can raise events without end, and only the first are of use.
const MOST_EVENTS: usize = 200;

pub struct Chromium {
    pub patience: Duration,
    /// What has happened since this was last emptied.
    pub events: Vec<Value>,
    process: Child,
    messages: Receiver<Value>,
    calls: u64,
    folder: TempDir,
}

impl From<io::Error> for BrowserError {
    fn from(error: io::Error) -> Self {
        Self::Failed(error.to_string())
    }
}

impl Chromium {
    pub fn start() -> Result<Self, BrowserError> {
        if cfg!(windows) {
            return Err(BrowserError::Unsupported);
        }
        let program = find().ok_or(BrowserError::Missing)?;
        let folder = tempfile::tempdir()?;
        let mut process = Command::new("/bin/sh")
            .args(["-c", LAUNCHER])
            .arg(program)
            .args(FLAGS)
            .arg(format!(
                "--user-data-dir={}",
                folder.path().join("profile").display()
            ))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;

        let output = BufReader::new(process.stdout.take().ok_or_else(closed)?);
        let (sender, messages) = mpsc::sync_channel(MOST_EVENTS);
        thread::spawn(move || {
            let frames = output.split(0).map_while(Result::ok);
            let mut messages = frames.filter_map(|frame| serde_json::from_slice(&frame).ok());
            messages.try_for_each(|message| sender.send(message))
        });
        let patience = Duration::from_secs(30);
        let mut chromium = Self {
            patience,
            events: Vec::new(),
            process,
            messages,
            calls: 0,
            folder,
        };
        chromium.call(None, "Browser.getVersion", json!({}))?;
        Ok(chromium)
    }

    /// Puts a page on disk, and gives its address.
    pub fn shelve(&self, html: &str) -> Result<String, BrowserError> {
        let path = self.folder.path().join("game.html");
        // The mark says that it is UTF-8 now, whatever its own header claims.
        fs::write(&path, format!("\u{FEFF}{html}"))?;
        let path = path
            .to_string_lossy()
            .replace('%', "%25")
            .replace('#', "%23");
        Ok(format!("file://{}", path.replace('?', "%3F")))
    }

    /// Calls the page of `session`, or else the browser, and waits for the result.
    pub fn call(
        &mut self,
        session: Option<&Value>,
        method: &str,
        params: Value,
    ) -> Result<Value, BrowserError> {
        let id = self.send(session, method, params)?;
        let deadline = Instant::now() + session.map_or(BROWSER_PATIENCE, |_| self.patience);
        loop {
            let left = deadline
                .checked_duration_since(Instant::now())
                .ok_or(BrowserError::Silent)?;
            let mut message = self
                .messages
                .recv_timeout(left)
                .map_err(|error| match error {
                    RecvTimeoutError::Timeout => BrowserError::Silent,
                    RecvTimeoutError::Disconnected => closed(),
                })?;
            if message["id"] == id {
                return match message["error"]["message"].as_str() {
                    Some(error) => Err(BrowserError::Failed(format!("{method}: {error}"))),
                    None => Ok(message["result"].take()),
                };
            }
            if message["method"] == "Page.javascriptDialogOpening" {
                let answer = json!({"accept": true});
                self.send(
                    Some(&message["sessionId"]),
                    "Page.handleJavaScriptDialog",
                    answer,
                )?;
            } else if self.events.len() < MOST_EVENTS {
                self.events.push(message);
            }
        }
    }

    fn send(&mut self, session: Option<&Value>, method: &str, params: Value) -> io::Result<u64> {
        self.calls += 1;
        let mut message = json!({"id": self.calls, "method": method, "params": params});
        if let Some(session) = session {
            message["sessionId"] = session.clone();
        }
        let pipe = self
            .process
            .stdin
            .as_mut()
            .ok_or(io::ErrorKind::BrokenPipe)?;
        pipe.write_all(format!("{message}\0").as_bytes())?;
        Ok(self.calls)
    }
}

impl Drop for Chromium {
    /// Waits for the browser to go, so that its profile can be deleted.
    fn drop(&mut self) {
        drop(self.process.stdin.take());
        let deadline = Instant::now() + Duration::from_secs(5);
        while matches!(self.process.try_wait(), Ok(None)) && Instant::now() < deadline {
            self.messages.try_iter().for_each(drop);
            thread::sleep(Duration::from_millis(20));
        }
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn closed() -> BrowserError {
    BrowserError::Failed("it exited".into())
}

fn find() -> Option<PathBuf> {
    let folders: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    // Joining an absolute name gives that name.
    let locate = |name: &Path| {
        let places = folders.iter().map(|folder| folder.join(name));
        places
            .chain([name.into()])
            .find(|path| path.is_file() && path.components().count() > 1)
    };
    match env::var_os("ODDFORGE_CHROMIUM") {
        Some(chosen) => locate(chosen.as_ref()),
        None => NAMES.iter().find_map(|name| locate(name.as_ref())),
    }
}
