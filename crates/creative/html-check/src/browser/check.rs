//! The browser check: plays a page, and compares it with the same run given less input.

use std::io::Cursor;
use std::time::Duration;

use serde::Serialize;

use super::chromium::Chromium;
use super::error::BrowserError;
use super::faults;
use super::player::BlindPlayer;
use super::session::{Comparison, Session};
use super::snapshot::{Devices, Snapshot};
use super::tab::InputFilter;
use crate::code::Code;
use crate::finding::prioritise;
use crate::static_check::unstarted_loop;
use crate::{Check, Finding};

/// The processor time for the first round of play. The second gets twice as much, since two pages
/// run in it.
const ROUND_BUDGET: Duration = Duration::from_secs(10);
/// The "play" screenshot is taken after this many gestures, before blind play is likely to have
/// lost.
const GESTURES_BEFORE_SCREENSHOT: usize = 6;
const UNJUDGED: &str = "Input could not be judged: the game is inside a frame, or too slow here.";

/// Which of the play checks passed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct PlayChecks {
    /// The page ran to the end without hanging or running out of memory.
    pub loads: bool,
    /// It raised no error, and got every script and picture that it asked for.
    pub clean: bool,
    /// It showed more than one colour.
    pub paints: bool,
    /// It looked different from the same run without input.
    pub reacts: bool,
    /// It has no start screen, or got past it.
    pub starts: bool,
    /// It looked different from the same run with no input after the first that it answered.
    pub steers: bool,
    /// It did not show "game over" from the moment that it started.
    pub lasts: bool,
    /// A number on its screen changed.
    pub advances: bool,
}

#[derive(Clone, Debug)]
pub struct Screenshot {
    /// "start", "play" or "end".
    pub name: &'static str,
    pub png: Vec<u8>,
}

/// The result of the browser check.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub findings: Vec<Finding>,
    pub checks: PlayChecks,
    #[serde(skip)]
    pub screenshots: Vec<Screenshot>,
}

impl Report {
    pub fn ok(&self) -> bool {
        !self.findings.iter().any(Finding::is_fault)
    }

    /// The `runtime` signal: the share that passed of loads, paints, reacts to input and raises no
    /// error.
    pub fn runtime(&self) -> f32 {
        let it = self.checks;
        let ignores_input =
            |it: &Finding| it.is_fault() && matches!(it.check, Check::Input | Check::Start);
        share(&[
            it.loads,
            it.paints,
            it.reacts && !self.findings.iter().any(ignores_input),
            it.clean,
        ])
    }

    /// The playability gate: 0 for a game that cannot be played at all, and otherwise the share
    /// that passed of `clean`, `steers` and `advances`.
    pub fn playability(&self) -> f32 {
        let it = self.checks;
        let ignores_input = self
            .findings
            .iter()
            .any(|it| it.is_fault() && it.check == Check::Input);
        match it.loads && it.paints && it.reacts && it.starts && it.lasts && !ignores_input {
            true => share(&[it.clean, it.steers, it.advances]),
            false => 0.0,
        }
    }
}

fn share(checks: &[bool]) -> f32 {
    checks.iter().filter(|it| **it).count() as f32 / checks.len() as f32
}

/// Plays the page that `chromium` is serving. `passed_static_check` is false if the static check
/// found a fault.
pub fn check(
    chromium: &mut Chromium,
    code: &Code,
    passed_static_check: bool,
    step_limit: Duration,
) -> Result<Report, BrowserError> {
    let mut session = Session::open(chromium, BlindPlayer::brief(code), step_limit, false)?;
    let mut screenshots = Vec::new();
    let mut picture = |session: &mut Session, name| {
        let png = session.screenshot();
        png.map(|it| screenshots.extend(it.map(|png| Screenshot { name, png })))
    };
    picture(&mut session, "start")?;
    session.set_budget(ROUND_BUDGET)?;
    while session.play()? {
        if session.gestures.len() == GESTURES_BEFORE_SCREENSHOT {
            picture(&mut session, "play")?;
        }
    }
    picture(&mut session, "end")?;

    let effects = match session.tab.stopped {
        None => Some(compare(&mut session, passed_static_check)?),
        Some(_) => None,
    };
    let mut findings = faults::of_events(&session.tab.close(session.chromium)?);
    findings.extend(session.tab.stopped.take().into_iter().chain(session.faults));
    findings.append(&mut session.chromium.file_server.refusals);
    let loads = !findings
        .iter()
        .any(|it| matches!(it.check, Check::Hang | Check::Memory));
    let mut checks = PlayChecks::default();
    if let Some(effects) = effects.filter(|_| loads) {
        let clean = !findings.iter().any(Finding::is_fault);
        let snapshots = &session.tab.snapshots;
        checks = PlayChecks {
            clean,
            ..effects.checks(snapshots, &screenshots)
        };
        let is_slow = session.is_slow || session.tab.is_cropped;
        findings.extend(effects.findings(&mut checks, snapshots, is_slow));
        // The static check allows a loop that is never started if the game has other loops. Here
        // none of those ran either.
        if passed_static_check && !snapshots.iter().any(|it| it.looping) {
            findings.extend(unstarted_loop(code));
        }
    }
    Ok(Report {
        findings: prioritise(findings),
        checks,
        screenshots,
    })
}

/// What the reruns with less input showed.
struct InputEffects {
    /// The index of the first snapshot that input changed. At 0, two runs differ even without
    /// input.
    first_change: Option<usize>,
    /// Input after that first change also made a difference.
    steers: bool,
    /// The start prompt, such as "Press Space to start", if one of the first snapshots has it.
    prompt: Option<String>,
    /// The game never got past its start screen.
    is_stuck: bool,
}

fn compare(session: &mut Session, passed_static_check: bool) -> Result<InputEffects, BrowserError> {
    let snapshots = &session.tab.snapshots;
    let prompt = snapshots
        .iter()
        .take(2)
        .find_map(Snapshot::prompt)
        .map(str::to_owned);
    let listens = snapshots.iter().any(|it| it.devices != Devices::default());
    // A second, wider round of input keeps a working game with unusual controls from being called
    // broken.
    if passed_static_check && listens && !session.is_slow {
        session.player.try_everything();
        session.set_budget(2 * ROUND_BUDGET)?;
    }
    let first_change = match session.rerun(|_| InputFilter::Nothing)? {
        Comparison::Differs(at)
            if session
                .tab
                .snapshots
                .iter()
                .any(|it| it.inputs_received > 0) =>
        {
            Some(at)
        }
        _ => None,
    };
    let steers = match first_change {
        Some(0) => true,
        Some(first_change) => {
            session.rerun(|at| {
                if at < first_change {
                    InputFilter::All
                } else {
                    InputFilter::Nothing
                }
            })? != Comparison::Same
        }
        None => false,
    };
    let stays = |prompt: &String| {
        session
            .tab
            .snapshots
            .iter()
            .skip(1)
            .all(|it| it.shows(prompt))
    };
    // A start button that only lights up under the mouse also changes the page, so the run is
    // compared with one that only hovers.
    let is_stuck = prompt.as_ref().is_some_and(stays)
        && (!steers || session.rerun(|_| InputFilter::HoverOnly)? == Comparison::Same);
    Ok(InputEffects {
        first_change,
        steers,
        prompt,
        is_stuck,
    })
}

impl InputEffects {
    fn checks(&self, snapshots: &[Snapshot], screenshots: &[Screenshot]) -> PlayChecks {
        let played = &snapshots[self.first_change.unwrap_or(0).min(snapshots.len() - 1)..];
        let mut readouts: Vec<_> = played
            .iter()
            .map(|it| it.readouts().collect::<Vec<_>>())
            .collect();
        readouts.dedup();
        let has_moved = |pair: &[Vec<(String, &str)>]| {
            let is_new = |it: &&(String, &str)| !pair[0].contains(it);
            pair[1]
                .iter()
                .filter(is_new)
                .any(|(label, _)| pair[0].iter().any(|it| it.0 == *label))
        };
        let is_shown =
            screenshots.is_empty() || screenshots.iter().any(|it| !is_one_colour(&it.png));
        PlayChecks {
            loads: true,
            clean: true,
            paints: is_shown && played.iter().any(|it| !it.blank_stage),
            reacts: self.first_change.is_some(),
            starts: !self.is_stuck,
            steers: self.steers,
            lasts: !played.iter().all(Snapshot::is_over) || snapshots[0].is_over() && self.steers,
            advances: readouts.windows(2).any(has_moved),
        }
    }

    /// The findings about painting and input. A check that could not be made fairly gives a note,
    /// and is marked as passed in `checks`.
    fn findings(
        &self,
        checks: &mut PlayChecks,
        snapshots: &[Snapshot],
        is_slow: bool,
    ) -> Vec<Finding> {
        let inputs_received = snapshots.iter().any(|it| it.inputs_received > 0);
        let is_fair = !(is_slow && inputs_received || snapshots.iter().any(|it| it.has_frame));
        let cause = match (inputs_received, snapshots.iter().any(|it| it.callbacks > 0)) {
            (false, _) => {
                "No listener received any input. Listen for keydown, pointerdown or click."
            }
            (true, false) => {
                "The listeners run, but no animation frame or timer ever did. Start the game loop."
            }
            (true, true) => {
                "The listeners run. Check the key names that they test, and that the loop reads what they set."
            }
        };
        let mut findings = Vec::new();
        if !checks.paints {
            let hint = "Check that the drawing code runs, and that the canvas has a size and is not hidden.";
            findings.push(Finding::fault(Check::Paint, "The screen is blank.", hint));
        }
        let input_fault = match &self.prompt {
            Some(prompt) if self.is_stuck => Some((
                Check::Start,
                format!("The game never gets past its start screen (\"{prompt}\")."),
            )),
            _ if !checks.reacts => Some((
                Check::Input,
                "Keys, clicks and touches change nothing.".into(),
            )),
            Some(_) if !self.steers => Some((
                Check::Input,
                "After the start screen, keys, clicks and touches change nothing.".into(),
            )),
            _ => None,
        };
        match input_fault {
            Some((check, message)) if is_fair => {
                findings.push(Finding::fault(check, message, cause))
            }
            Some((check, _)) => {
                (checks.reacts, checks.starts) = (true, true);
                findings.push(Finding::note(check, UNJUDGED, "Play it yourself."));
            }
            None if !self.steers && !is_fair => {
                findings.push(Finding::note(Check::Input, UNJUDGED, "Play it yourself."));
            }
            None if !self.steers => {
                findings.push(Finding::note(
                    Check::Input,
                    "Only one input changed anything.",
                    cause,
                ));
            }
            None if self.first_change == Some(0) => {
                let message =
                    "Two runs differ before any input, so input is known only to reach a listener.";
                findings.push(Finding::note(
                    Check::Input,
                    message,
                    "Workers and video do not follow the check's clock.",
                ));
            }
            None => {}
        }
        if !checks.lasts {
            let hint = "Check the starting state against the rule for losing.";
            findings.push(Finding::note(
                Check::Start,
                "The game is over as soon as it starts.",
                hint,
            ));
        }
        findings
    }
}

fn is_one_colour(png: &[u8]) -> bool {
    let decode = || {
        let mut reader = png::Decoder::new(Cursor::new(png)).read_info().ok()?;
        let width = reader.info().bytes_per_pixel();
        let mut first_change = None;
        while let Some(row) = reader.next_row().ok()? {
            let first_change = first_change
                .get_or_insert_with(|| row.data()[..width].repeat(row.data().len() / width));
            if row.data() != first_change {
                return Some(false);
            }
        }
        Some(true)
    };
    decode().unwrap_or(false)
}
