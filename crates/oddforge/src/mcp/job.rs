//! One call of a tool, as it runs. Long work is done by `oddforge evolve` in a process of its own,
//! so that it can be stopped at any moment, as Ctrl-C would stop it.

use std::io::{self, BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use serde_json::Value;

use crate::failure::Failure;

const POLL_PERIOD: Duration = Duration::from_millis(10);

#[derive(Default)]
pub struct Job {
    /// The last line that the work has said.
    news: Mutex<Option<String>>,
    is_stopped: AtomicBool,
}

pub fn stopped() -> Failure {
    Failure::Unusable("the call was cancelled.".into())
}

impl Job {
    pub fn stop(&self) {
        self.is_stopped.store(true, Ordering::Relaxed);
    }

    pub fn news(&self) -> String {
        let news = self.news.lock().unwrap_or_else(PoisonError::into_inner);
        news.as_deref().unwrap_or("Working").into()
    }

    /// Runs a `--json` command, and gives its document. If a check failed, the document has the
    /// reason as `error`.
    pub fn run(&self, command: &mut Command) -> Result<Value, Failure> {
        // This process's own stdin and stdout belong to the protocol.
        let command = command
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn()?;
        let pipes = child.stdout.take().zip(child.stderr.take());
        let (stdout, stderr) = pipes.expect("both were piped");
        let (status, printed, said) = thread::scope(|scope| {
            let printed = scope.spawn(|| io::read_to_string(stdout).unwrap_or_default());
            let said = scope.spawn(|| self.listen(BufReader::new(stderr)));
            while !self.is_stopped.load(Ordering::Relaxed) && matches!(child.try_wait(), Ok(None)) {
                thread::sleep(POLL_PERIOD);
            }
            // This does nothing to a process that has ended.
            let _ = child.kill();
            (
                child.wait(),
                printed.join().unwrap_or_default(),
                said.join().unwrap_or_default(),
            )
        });
        let cause = said
            .find("error: ")
            .map_or(said.as_str(), |at| &said[at..])
            .trim();
        let cause = cause.trim_start_matches("error: ");
        match (status?.success(), serde_json::from_str::<Value>(&printed)) {
            (true, Ok(document)) => Ok(document),
            (false, Ok(mut document)) => {
                document["error"] = cause.into();
                Ok(document)
            }
            (_, Err(_)) => Err(Failure::Unusable(cause.into())),
        }
    }

    fn listen(&self, stderr: impl BufRead) -> String {
        let mut said = String::new();
        for line in stderr.lines().map_while(Result::ok) {
            said += &format!("{line}\n");
            *self.news.lock().unwrap_or_else(PoisonError::into_inner) = Some(line);
        }
        said
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_job_passes_on_its_news_and_ends_its_process_when_it_is_stopped() {
        let (job, script) = (Job::default(), "echo begun >&2; exec sleep 1000");
        thread::scope(|scope| {
            let work = scope.spawn(|| job.run(Command::new("sh").args(["-c", script])));
            while job.news() != "begun" {
                thread::sleep(POLL_PERIOD);
            }
            job.stop();
            assert!(work.join().unwrap().is_err());
        });
    }
}
