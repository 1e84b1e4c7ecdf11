//! Whether a game answers its player, and whose fault it is if it seems not to.

use super::blind_check::is_one_colour;
use super::error::BrowserError;
use super::replayer::{Purpose, Replayer};
use crate::keys::Key;
use crate::words::Words;
use crate::{Check, Finding, Input, PlayChecks, Report, Run};

const UNJUDGED: &str = "Input could not be judged: the game is inside a frame, or too slow here.";
const LOST_AT_ONCE: &str = "The check's first input ended the game or left it blank, and it found \
    no way to start again, so play was not reached.";
const WAY_IN_HINT: &str = "This may be no fault of the game's. Give --player a script or a recorded \
    run that plays it, so that the rest can be checked.";

/// What was seen of a game that neither hung nor ran out of memory.
pub struct Control {
    /// The start prompt, such as "Press Space to start", if one of the first snapshots has it.
    pub prompt: Option<String>,
    /// Some input made a difference.
    pub reacts: bool,
    /// Input after that first change also made one.
    pub steers: bool,
    /// The game never got past its start screen.
    pub is_stuck: bool,
    /// The game asked for no input, and was blank or over from the first that it got, though not when
    /// it was left alone. That input may simply have been a bad move.
    pub is_lost_at_once: bool,
    pub differs_without_input: bool,
    pub is_window_blank: bool,
    pub is_stage_blank: bool,
    pub lasts: bool,
    pub advances: bool,
    /// Some input reached a listener.
    pub is_heard: bool,
    pub has_callbacks: bool,
    pub is_looping: bool,
    /// The game has form controls, or listens to the mouse or to touch.
    pub takes_pointer: bool,
    /// The game could be watched closely enough to judge its input.
    pub is_fair: bool,
}

impl Control {
    pub fn is_in_doubt(&self) -> bool {
        self.is_fair
            && (!self.steers || self.is_stuck || self.is_stage_blank || self.is_lost_at_once)
    }

    /// Takes note that some run was still in play after its input had made a difference.
    pub fn see_play(&mut self) {
        if std::mem::take(&mut self.is_lost_at_once) {
            (self.is_stage_blank, self.is_window_blank, self.lasts) = (false, false, true);
        }
    }

    /// Looks again, at a run that the search or a player made.
    pub fn reconsider(&mut self, replayer: &mut Replayer, run: &Run) -> Result<(), BrowserError> {
        let whole = replayer.replay(run, Purpose::Pictures)?;
        let snapshots = || whole.snapshots.iter().map(|it| &it.1);
        self.is_heard |= snapshots().any(|it| it.inputs_received > 0);
        self.is_looping |= snapshots().any(|it| it.looping);
        self.is_stage_blank &= snapshots().all(|it| it.blank_stage);
        // The frame of the first picture that differs if only some of the inputs are made.
        let mut first_change = |is_kept: &dyn Fn(u32, &Input) -> bool| {
            let less = run.keeping(|it| matches!(it.1, Input::Scroll(_)) || is_kept(it.0, &it.1));
            let pictures = replayer.replay(&less, Purpose::Pictures)?.pictures();
            let mut pairs = whole.snapshots.iter().zip(pictures);
            let differing = pairs.find(|(ours, theirs)| ours.1.digest != *theirs);
            Ok::<_, BrowserError>(differing.map(|it| it.0.0))
        };
        let Some(frame) = first_change(&|_, _| false)? else {
            return Ok(());
        };
        self.reacts = true;
        if (whole.snapshots.iter()).any(|it| it.0 >= frame && it.1.is_in_play()) {
            self.see_play();
        }
        self.steers = self.steers || first_change(&|at, _| at < frame)?.is_some();
        if let Some(prompt) = self.prompt.as_ref().filter(|_| self.is_stuck) {
            self.is_stuck = snapshots().all(|it| it.shows(prompt))
                && (!self.steers || first_change(&|_, it| it.is_hover())?.is_none());
        }
        Ok(())
    }

    pub fn see_screenshot(&mut self, png: &[u8]) {
        self.is_window_blank = self.is_window_blank && is_one_colour(png);
    }

    /// What seems wrong with the game's input, if anything does.
    fn complaint(&self) -> Option<(Check, String)> {
        let unchanged = "keys, clicks and touches change nothing.";
        Some(match &self.prompt {
            Some(prompt) if self.is_stuck => (
                Check::Start,
                format!("The game never gets past its start screen (\"{prompt}\")."),
            ),
            _ if !self.reacts => (Check::Input, format!("K{}", &unchanged[1..])),
            Some(_) if !self.steers => {
                (Check::Input, format!("After the start screen, {unchanged}"))
            }
            _ => return None,
        })
    }

    /// Whether whatever a person could do has been tried. Every key can be, but not every point.
    fn has_tried_everything(&self) -> bool {
        let names_key = |prompt: &String| {
            let mut words = Words::of(prompt).0.into_iter();
            words.any(|it| it.len() > 2 && Key::named(&it).is_some())
        };
        !self.takes_pointer || self.is_stuck && self.prompt.as_ref().is_some_and(names_key)
    }

    fn cause(&self) -> &'static str {
        match (self.is_heard, self.has_callbacks) {
            (false, _) => {
                "No listener received any input. Listen for keydown, pointerdown or click."
            }
            (true, false) => {
                "The listeners run, but no animation frame or timer ever did. Start the game loop."
            }
            (true, true) => {
                "The listeners run. Check the key names that they test, and that the loop reads what they set."
            }
        }
    }

    /// Sets the report's checks, and adds the findings about painting and input. `run` is the
    /// replay of each fault.
    pub fn conclude(&self, report: &mut Report, run: &Run) {
        let complaint = self.complaint();
        report.missed_way_in = self.is_lost_at_once
            || complaint.is_some() && self.is_fair && !self.has_tried_everything();
        // A check that could not be made fairly is marked as passed.
        report.checks = PlayChecks {
            loads: true,
            clean: report.ok(),
            paints: self.is_lost_at_once
                || !self.is_window_blank && (!self.is_stage_blank || report.missed_way_in),
            reacts: self.reacts || !self.is_fair,
            starts: !self.is_stuck || !self.is_fair,
            steers: self.steers,
            lasts: self.lasts || self.is_lost_at_once,
            advances: self.advances,
        };
        let mut findings = Vec::new();
        if !report.checks.paints {
            let hint = "Check that the drawing code runs, and that the canvas has a size and is not hidden.";
            findings.push(Finding::fault(Check::Paint, "The screen is blank.", hint));
        }
        let unjudged = |check| Finding::note(check, UNJUDGED, "Play it yourself.");
        findings.extend(match complaint {
            _ if self.is_lost_at_once => Some(Finding::note(Check::Start, LOST_AT_ONCE, WAY_IN_HINT)),
            Some((check, _)) if !self.is_fair => Some(unjudged(check)),
            Some((check, _)) if report.missed_way_in => {
                let message = match &self.prompt {
                    Some(it) if self.is_stuck => format!("The check found no way past the start screen (\"{it}\"), so play was not reached."),
                    _ => "The check found no input that steers the game, so play was not reached.".into(),
                };
                Some(Finding::note(check, message, WAY_IN_HINT))
            }
            Some((check, message)) => Some(Finding::fault(check, message, self.cause())),
            None if !self.steers && !self.is_fair => Some(unjudged(Check::Input)),
            None if !self.steers => {
                let message = "Only one input changed anything.";
                Some(Finding::note(Check::Input, message, self.cause()))
            }
            None if self.differs_without_input => Some(Finding::note(
                Check::Input,
                "Two runs differ before any input, so input is known only to reach a listener.",
                "Workers and video do not follow the check's clock.",
            )),
            None => None,
        });
        if !report.checks.lasts {
            let hint = "Check the starting state against the rule for losing.";
            let message = "The game is over as soon as it starts.";
            findings.push(Finding::note(Check::Start, message, hint));
        }
        (report.findings).extend(findings.into_iter().map(|it| it.shown_by(run)));
    }
}
