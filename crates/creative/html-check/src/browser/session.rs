//! Plays a page within a time budget, and reruns it with less of the same input for comparison.

use std::time::Duration;

use super::blind_player::BlindPlayer;
use super::blind_run::{BlindRun, InputFilter};
use super::chromium::Chromium;
use super::error::BrowserError;
use super::gesture::Gesture;
use super::snapshot::Snapshot;
use crate::Finding;

/// The time budget is checked after every this many gestures, so even the slowest page gets that
/// many.
const BUDGET_CHECK_INTERVAL: usize = 6;
/// A WebGL game is drawn whole while it takes no more processor time than this for each gesture.
const MAX_UNCROPPED_GESTURE_TIME: Duration = Duration::from_millis(150);
/// The further time allowed at the start, for compiling shaders.
const SHADER_COMPILE_TIME: Duration = Duration::from_secs(1);

pub struct Session<'a> {
    pub chromium: &'a mut Chromium,
    pub main: BlindRun,
    pub gestures: Vec<Gesture>,
    pub player: BlindPlayer,
    /// Play was cut short, having used up its processor time.
    pub is_slow: bool,
    /// The faults found in the reruns.
    pub faults: Vec<Finding>,
    step_limit: Duration,
    /// The browser's total processor time when play began.
    began: Duration,
    /// The total at which play must end.
    limit: Duration,
    /// The cost of the slowest gesture of a heavy WebGL game. It is not counted, because that
    /// gesture compiles the shaders.
    slowest_gesture: Duration,
}

/// How a rerun compared with the page that was played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    Same,
    Differs {
        /// The first snapshot that differed. Snapshot 0 comes before any input, and snapshot `n`
        /// after `n` gestures.
        at: usize,
        /// Whether the rerun then showed a game that had not been lost.
        is_rerun_in_play: bool,
    },
}

impl<'a> Session<'a> {
    pub fn open(
        chromium: &'a mut Chromium,
        player: BlindPlayer,
        step_limit: Duration,
    ) -> Result<Self, BrowserError> {
        Ok(Self {
            main: BlindRun::open(chromium, step_limit)?,
            began: chromium.processor_time()?,
            chromium,
            gestures: Vec::new(),
            player,
            is_slow: false,
            faults: Vec::new(),
            step_limit,
            limit: Duration::MAX,
            slowest_gesture: Duration::ZERO,
        })
    }

    /// Gives the play that follows this much processor time.
    pub fn set_budget(&mut self, time: Duration) -> Result<(), BrowserError> {
        self.limit = self.chromium.processor_time()? + time;
        Ok(())
    }

    /// Makes the player's next gesture. False if there is none to make.
    pub fn play(&mut self) -> Result<bool, BrowserError> {
        if self.is_too_heavy()? {
            return self.make_gesture(Gesture::CropDrawing);
        }
        let snapshot = self
            .main
            .snapshots
            .last()
            .filter(|_| self.main.stopped.is_none());
        let Some(gesture) = snapshot.and_then(|it| self.player.next(it)) else {
            return Ok(false);
        };
        let made = self.gestures.len();
        if self.is_slow
            || made > 0
                && made.is_multiple_of(BUDGET_CHECK_INTERVAL)
                && self
                    .chromium
                    .processor_time()?
                    .saturating_sub(self.slowest_gesture)
                    > self.limit
        {
            self.is_slow = true;
            return Ok(false);
        }
        let before = self.main.is_cropped.then(|| self.chromium.processor_time());
        let goes_on = self.make_gesture(gesture)?;
        if let Some(before) = before.transpose()? {
            let cost = self.chromium.processor_time()?.saturating_sub(before);
            self.slowest_gesture = self.slowest_gesture.max(cost);
        }
        Ok(goes_on)
    }

    /// The whole window, as a PNG file.
    pub fn screenshot(&mut self) -> Result<Option<Vec<u8>>, BrowserError> {
        if self.main.is_cropped && self.main.stopped.is_none() {
            let before = self.chromium.processor_time()?;
            self.make_gesture(Gesture::DrawWhole)?;
            self.limit += self.chromium.processor_time()?.saturating_sub(before);
        }
        Ok(self.main.screenshot(self.chromium))
    }

    fn make_gesture(&mut self, gesture: Gesture) -> Result<bool, BrowserError> {
        self.main.step(self.chromium, &gesture, InputFilter::All)?;
        self.gestures.push(gesture);
        Ok(self.main.stopped.is_none())
    }

    fn is_too_heavy(&mut self) -> Result<bool, BrowserError> {
        let (main, made) = (&self.main, self.gestures.len() as u32);
        let is_whole = !main.is_cropped && main.stopped.is_none();
        Ok(is_whole
            && main.snapshots.last().is_some_and(|it| it.webgl)
            && self.chromium.processor_time()?
                > self.began + SHADER_COMPILE_TIME + MAX_UNCROPPED_GESTURE_TIME * made)
    }

    /// Runs the page again in another tab, until the two look different. `filter` chooses what the
    /// rerun gets of each gesture, by its index. If they are still alike after the gestures made so
    /// far, both go on while the player has moves.
    pub fn rerun(
        &mut self,
        filter: impl Fn(usize) -> InputFilter,
    ) -> Result<Comparison, BrowserError> {
        let mut rerun = BlindRun::open(self.chromium, self.step_limit)?;
        let mut at = 0;
        let outcome = loop {
            match (rerun.snapshots.get(at), self.main.snapshots.get(at)) {
                (Some(theirs), Some(ours)) if theirs.digest == ours.digest => {}
                (theirs, _) => {
                    let is_rerun_in_play = theirs.is_some_and(Snapshot::is_in_play);
                    break Comparison::Differs {
                        at,
                        is_rerun_in_play,
                    };
                }
            }
            if at == self.gestures.len() && !self.play()? {
                break Comparison::Same;
            }
            rerun.step(self.chromium, &self.gestures[at], filter(at))?;
            at += 1;
        };
        self.faults.extend(rerun.close(self.chromium)?);
        Ok(outcome)
    }
}
