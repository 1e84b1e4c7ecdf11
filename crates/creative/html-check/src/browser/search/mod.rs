//! Searches for input that reaches new code and higher scores, in the manner of Go-Explore.
//!
//! A page cannot be copied, but it can be loaded again and given the same inputs. So each run
//! replays the way to a place that an earlier run found, and goes on from there with other input.

mod archive;
mod hands;
mod reach;
mod signs;
mod tactic;

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use rng::Dice;

use super::blind_check::is_stop;
use super::error::BrowserError;
use super::replayer::{Playing, Purpose, Replayer};
use crate::code::Code;
use crate::keys::named_keys;
use crate::{Coverage, FRAMES_PER_SECOND, Finding, PlayedRun, Run};
use archive::{Archive, Branch, Trail};
use hands::Hands;
use signs::Signs;
use tactic::Tactic;

const MAX_RUN_FRAMES: u32 = 240 * FRAMES_PER_SECOND;
/// The least effort for the new part of a run. It also gets as much as its replayed part cost.
const LEAST_EXPLORING: u64 = 1500;
/// Coverage is taken when so many frames have run since it last was.
const COVERAGE_FRAMES: u32 = 180;
/// An attempt on a record ends after so many frames with no gain.
const MAX_BARREN_FRAMES: u32 = 600;
/// After a fault, the search goes on for this share of its effort, to find any others.
const AFTER_FAULT: f32 = 0.04;
const MAX_FAULTS: usize = 5;
/// A page that waits for files which never come uses no processor time, so wall time is limited too.
const WALL_TIME_FACTOR: u32 = 5;

pub struct Search<'a> {
    pub replayer: &'a mut Replayer,
    code: &'a Code,
    archive: Archive,
    hands: Hands,
    dice: Dice,
    coverage: Coverage,
    /// The runs that reached new code.
    pioneers: Vec<Rc<PlayedRun>>,
    faults: Vec<Finding>,
    player_trails: Vec<Trail>,
    runs: u32,
    frames: u64,
    has_searched: bool,
    is_cut_short: bool,
}

/// A run in progress, with what it has found.
struct Expedition<'a> {
    playing: Playing<'a>,
    trail: Trail,
    coverage: Coverage,
    covered_until: u32,
    is_pioneer: bool,
}

impl<'a> Search<'a> {
    pub fn new(replayer: &'a mut Replayer, code: &'a Code) -> Self {
        Self {
            replayer,
            code,
            archive: Archive::default(),
            hands: Hands::new(named_keys(code)),
            dice: Dice::new(1).stream("search"),
            coverage: Coverage::default(),
            pioneers: Vec::new(),
            faults: Vec::new(),
            player_trails: Vec::new(),
            runs: 0,
            frames: 0,
            has_searched: false,
            is_cut_short: false,
        }
    }

    /// Replays a run that was made elsewhere, so that the search can go on from what it reached.
    pub fn follow(&mut self, run: &Run) -> Result<Trail, BrowserError> {
        let mut expedition = Expedition::new(self.replayer.start(run, Purpose::Speed)?, None);
        // A long run is taken in fewer, longer stretches.
        let stretch = COVERAGE_FRAMES.max(run.frames / 40);
        while expedition.frame() < run.frames && !expedition.playing.is_stopped {
            let until = run.frames.min(expedition.frame() + stretch);
            let readings = expedition.playing.advance(&run.inputs, until, false)?;
            self.archive.read(&mut expedition.trail, &readings, None);
            expedition.cover(&mut self.coverage, None)?;
        }
        let ended = expedition.end(&mut self.coverage, None)?;
        Ok(self.keep(ended))
    }

    pub fn follow_player(&mut self, run: &Run) -> Result<(), BrowserError> {
        let trail = self.follow(run)?;
        self.player_trails.push(trail);
        Ok(())
    }

    /// Searches until `frames` of effort are spent, or nothing new has been found for long.
    /// `deadline` is in the browser's processor time.
    pub fn explore(
        &mut self,
        frames: u32,
        deadline: Duration,
        progress: &dyn Fn(u32),
    ) -> Result<(), BrowserError> {
        self.has_searched = true;
        let time_left = deadline.saturating_sub(self.replayer.chromium.processor_time()?);
        let wall_deadline = std::time::Instant::now() + time_left * WALL_TIME_FACTOR;
        let began = self.replayer.weight.in_frames();
        let (mut spent, mut end, mut discoveries, mut told) = (0.0_f32, 1.0_f32, None, None);
        let (mut patient_until, mut on_attempts) = (0.0, 0.0);
        loop {
            if discoveries.replace(self.archive.discoveries) != Some(self.archive.discoveries) {
                patient_until = spent + self.patience();
            }
            if !self.faults.is_empty() {
                end = end.min(spent + AFTER_FAULT);
            }
            if spent >= end.min(patient_until) || self.faults.iter().any(is_stop) {
                return Ok(());
            }
            if self.replayer.chromium.processor_time()? > deadline
                || std::time::Instant::now() > wall_deadline
            {
                self.is_cut_short = true;
                return Ok(());
            }
            let tenths = (spent * 10.0) as u32;
            if told.replace(tenths) != Some(tenths) {
                progress(10 * tenths);
            }
            let branch = (self.archive).choose(on_attempts / spent.max(0.01), &mut self.dice);
            let (is_attempt, before) = (branch.record.is_some(), spent);
            self.play_branch(branch)?;
            spent = (self.replayer.weight.in_frames() - began) as f32 / frames as f32;
            on_attempts += (spent - before) * f32::from(is_attempt);
        }
    }

    /// The share of the effort that may go by with nothing new.
    fn patience(&self) -> f32 {
        let has_all_run = self.code_share() == Some(1.0);
        match self.archive.has_advanced() {
            _ if has_all_run => 0.08,
            true => 0.5,
            false => 0.8,
        }
    }

    /// Makes one run: replays the way to a place, and plays on from it.
    fn play_branch(&mut self, branch: Branch) -> Result<(), BrowserError> {
        let dice = &mut self.dice;
        let (way, is_attempt) = (&branch.way, branch.record.is_some());
        let before = self.replayer.weight.in_frames();
        let mut playing = self.replayer.start(way, Purpose::Speed)?;
        playing.reads_from = way.frames;
        // Most games show nothing until a frame or two have run.
        playing.advance(&way.inputs, way.frames.max(3), true)?;
        let effort = (playing.effort() - before).max(LEAST_EXPLORING);
        let limit = playing.effort()
            + if is_attempt {
                3 * effort
            } else {
                3 * effort / 2
            };

        let mut expedition = Expedition::new(playing, branch.record);
        let mut signs = Signs::new(&expedition.playing.view, way.frames == 0);
        self.hands.begin_run(&expedition.playing.run);
        let (mut tactic, mut tactic_until) = (branch.tactic, way.frames + dice.between(200..=900));
        while expedition.playing.effort() < limit
            && expedition.frame() < MAX_RUN_FRAMES.max(way.frames + MAX_BARREN_FRAMES)
            && !expedition.playing.is_stopped
        {
            let (view, frame) = (&expedition.playing.view, expedition.frame());
            if frame >= tactic_until && !is_attempt {
                (tactic, tactic_until) = (None, frame + dice.between(200..=900));
            }
            let answer = signs.answer(view, dice);
            let is_answer = answer.is_some();
            // A page that is still loading listens to nothing yet.
            if !is_answer && tactic.as_ref().is_none_or(|it| !it.suits(view)) {
                let favourite = self.archive.favourite(dice);
                let fresh = || Tactic::draw(view, &self.hands, branch.is_in_danger, dice);
                tactic = Some(favourite.unwrap_or_else(fresh));
            }
            let used = answer.as_ref().or(tactic.as_ref());
            let plan = self
                .hands
                .plan(used.unwrap_or(&Tactic::Wait), view, frame, dice);
            let readings = (expedition.playing).advance(&plan.inputs, plan.until, true)?;
            let has_ended = self
                .archive
                .read(&mut expedition.trail, &readings, tactic.as_ref());
            signs.see(&expedition.playing.view, has_ended);
            if expedition.frame() >= expedition.covered_until + COVERAGE_FRAMES {
                expedition.cover(&mut self.coverage, tactic.as_ref())?;
            }
            let last_gain = expedition.trail.last_gain.max(way.frames);
            let is_lost = has_ended && expedition.trail.last_gain + 60 < expedition.frame();
            if is_attempt && (is_lost || expedition.frame() > last_gain + MAX_BARREN_FRAMES) {
                break;
            }
        }
        let ended = expedition.end(&mut self.coverage, tactic.as_ref())?;
        self.keep(ended);
        Ok(())
    }

    fn keep(&mut self, (played, mut trail, faults, is_pioneer): Ended) -> Trail {
        let played = Rc::new(played);
        self.runs += 1;
        self.frames += u64::from(played.run.frames);
        self.archive.keep(&played, &mut trail);
        self.pioneers.extend(is_pioneer.then_some(played));
        let length = |it: &Finding| it.replay.as_ref().map(|it| it.frames);
        for fault in faults {
            let has_room = self.faults.len() < MAX_FAULTS;
            match self.faults.iter_mut().find(|it| it.is_like(&fault)) {
                Some(known) if length(&fault) < length(known) => *known = fault,
                None if has_room => self.faults.push(fault),
                _ => {}
            }
        }
        trail
    }
}

/// A finished run, what it found, its faults, and whether it reached new code.
type Ended = (PlayedRun, Trail, Vec<Finding>, bool);

impl<'a> Expedition<'a> {
    fn new(playing: Playing<'a>, record: Option<Arc<str>>) -> Self {
        Self {
            trail: Trail::new(record),
            coverage: Coverage::default(),
            covered_until: playing.run.frames,
            is_pioneer: false,
            playing,
        }
    }

    fn frame(&self) -> u32 {
        self.playing.run.frames
    }

    /// Takes coverage, and marks this place if any of it is new to `known`.
    fn cover(&mut self, known: &mut Coverage, tactic: Option<&Tactic>) -> Result<(), BrowserError> {
        let taken = self.playing.take_coverage()?;
        if known.add(&taken) {
            self.is_pioneer = true;
            self.trail.mark(self.covered_until..self.frame(), tactic);
        }
        self.coverage.add(&taken);
        self.covered_until = self.frame();
        Ok(())
    }

    fn end(mut self, known: &mut Coverage, tactic: Option<&Tactic>) -> Result<Ended, BrowserError> {
        self.cover(known, tactic)?;
        let ((run, faults), coverage) = (self.playing.finish()?, self.coverage);
        Ok((
            PlayedRun { run, coverage },
            self.trail,
            faults,
            self.is_pioneer,
        ))
    }
}
