//! The browser layer: plays a page, and compares it with the same run under less input.

use std::io::Cursor;
use std::time::Duration;

use serde::Serialize;

use super::chromium::Chromium;
use super::look::{Devices, Look};
use super::player::Player;
use super::session::{Session, Twin};
use super::visit::Hands;
use super::{BrowserError, faults};
use crate::code::Code;
use crate::finding::tidy;
use crate::text::unstarted_loop;
use crate::{Check, Finding};

/// Processor time for the first round of play, and twice that for the second, in which two pages run.
const ROUND: Duration = Duration::from_secs(10);
/// The picture of play is taken after this many gestures, before blind play has lost the game.
const PICTURED_AFTER: usize = 6;
const UNJUDGED: &str = "Input could not be judged: the game is inside a frame, or too slow here.";

/// Which of the play checks passed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Play {
    /// It ran to the end without hanging or running out of memory.
    pub loads: bool,
    /// It raised no error, and got every script and picture that it asked for.
    pub clean: bool,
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

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub findings: Vec<Finding>,
    pub checks: Play,
    #[serde(skip)]
    pub screenshots: Vec<Screenshot>,
}

impl Report {
    pub fn ok(&self) -> bool {
        !self.findings.iter().any(Finding::is_fault)
    }

    /// The share that passed of: loads, paints, reacts to input and raises no error.
    pub fn runtime(&self) -> f32 {
        let it = self.checks;
        let is_deaf =
            |it: &Finding| it.is_fault() && matches!(it.check, Check::Input | Check::Start);
        share(&[
            it.loads,
            it.paints,
            it.reacts && !self.findings.iter().any(is_deaf),
            it.clean,
        ])
    }

    /// 0 for a game that cannot be played at all, and otherwise the share of the other checks.
    pub fn playability(&self) -> f32 {
        let it = self.checks;
        let is_deaf = self
            .findings
            .iter()
            .any(|it| it.is_fault() && it.check == Check::Input);
        match it.loads && it.paints && it.reacts && it.starts && it.lasts && !is_deaf {
            true => share(&[it.clean, it.steers, it.advances]),
            false => 0.0,
        }
    }
}

fn share(checks: &[bool]) -> f32 {
    checks.iter().filter(|it| **it).count() as f32 / checks.len() as f32
}

/// `is_sound` is false if the static layer found a fault.
pub fn check(
    chromium: &mut Chromium,
    code: &Code,
    is_sound: bool,
    patience: Duration,
) -> Result<Report, BrowserError> {
    let mut session = Session::open(chromium, Player::brief(code), patience, false)?;
    let mut screenshots = Vec::new();
    let mut picture = |session: &mut Session, name| {
        let png = session.screenshot();
        png.map(|it| screenshots.extend(it.map(|png| Screenshot { name, png })))
    };
    picture(&mut session, "start")?;
    session.allow(ROUND)?;
    while session.play()? {
        if session.gestures.len() == PICTURED_AFTER {
            picture(&mut session, "play")?;
        }
    }
    picture(&mut session, "end")?;

    let answers = match session.visit.stopped {
        None => Some(compare(&mut session, is_sound)?),
        Some(_) => None,
    };
    let mut findings = faults::of_events(&session.visit.close(session.chromium)?);
    findings.extend(
        session
            .visit
            .stopped
            .take()
            .into_iter()
            .chain(session.faults),
    );
    findings.append(&mut session.chromium.host.refusals);
    let loads = !findings
        .iter()
        .any(|it| matches!(it.check, Check::Hang | Check::Memory));
    let mut checks = Play::default();
    if let Some(answers) = answers.filter(|_| loads) {
        let clean = !findings.iter().any(Finding::is_fault);
        let looks = &session.visit.looks;
        checks = Play {
            clean,
            ..answers.checks(looks, &screenshots)
        };
        let is_slow = session.is_slow || session.visit.is_narrow;
        findings.extend(answers.findings(&mut checks, looks, is_slow));
        // The static layer lets an idle loop pass where the game has others. None of those ran.
        if is_sound && !looks.iter().any(|it| it.looping) {
            findings.extend(unstarted_loop(code));
        }
    }
    Ok(Report {
        findings: tidy(findings),
        checks,
        screenshots,
    })
}

/// What the twins showed.
struct Answers {
    /// The first look that input changed. At 0, the page does not repeat itself even without input.
    first: Option<usize>,
    steers: bool,
    /// Words such as "Press Space to start", where the first look has them.
    prompt: Option<String>,
    is_stuck: bool,
}

fn compare(session: &mut Session, is_sound: bool) -> Result<Answers, BrowserError> {
    let looks = &session.visit.looks;
    let prompt = looks
        .iter()
        .take(2)
        .find_map(Look::prompt)
        .map(str::to_owned);
    let listens = looks.iter().any(|it| it.devices != Devices::default());
    // The second round is there to keep a working game from being called broken.
    if is_sound && listens && !session.is_slow {
        session.player.try_everything();
        session.allow(2 * ROUND)?;
    }
    let first = match session.twin(|_| Hands::Off)? {
        Twin::Differs(at) if session.visit.looks.iter().any(|it| it.heard > 0) => Some(at),
        _ => None,
    };
    let steers = match first {
        Some(0) => true,
        Some(first) => {
            session.twin(|at| if at < first { Hands::On } else { Hands::Off })? != Twin::Same
        }
        None => false,
    };
    let stays = |prompt: &String| {
        session
            .visit
            .looks
            .iter()
            .skip(1)
            .all(|it| it.shows(prompt))
    };
    // A title screen whose button only lights up under the mouse answers input too.
    let is_stuck = prompt.as_ref().is_some_and(stays)
        && (!steers || session.twin(|_| Hands::Hovering)? == Twin::Same);
    Ok(Answers {
        first,
        steers,
        prompt,
        is_stuck,
    })
}

impl Answers {
    fn checks(&self, looks: &[Look], screenshots: &[Screenshot]) -> Play {
        let played = &looks[self.first.unwrap_or(0).min(looks.len() - 1)..];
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
        Play {
            loads: true,
            clean: true,
            paints: is_shown && played.iter().any(|it| !it.blank_stage),
            reacts: self.first.is_some(),
            starts: !self.is_stuck,
            steers: self.steers,
            lasts: !played.iter().all(Look::is_over) || looks[0].is_over() && self.steers,
            advances: readouts.windows(2).any(has_moved),
        }
    }

    /// A check that could not be made fairly is a note, and counts as passed.
    fn findings(&self, checks: &mut Play, looks: &[Look], is_slow: bool) -> Vec<Finding> {
        let heard = looks.iter().any(|it| it.heard > 0);
        let is_fair = !(is_slow && heard || looks.iter().any(|it| it.framed));
        let cause = match (heard, looks.iter().any(|it| it.callbacks > 0)) {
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
        let deafness = match &self.prompt {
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
        match deafness {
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
            None if self.first == Some(0) => {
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
        let mut first = None;
        while let Some(row) = reader.next_row().ok()? {
            let first =
                first.get_or_insert_with(|| row.data()[..width].repeat(row.data().len() / width));
            if row.data() != first {
                return Some(false);
            }
        }
        Some(true)
    };
    decode().unwrap_or(false)
}
