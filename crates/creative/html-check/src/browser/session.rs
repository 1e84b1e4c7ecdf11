//! A page being played, and twins of it that get less of the same input.

use std::time::Duration;

use super::chromium::Chromium;
use super::gesture::Gesture;
use super::player::Player;
use super::visit::{Hands, Visit};
use super::{BrowserError, faults};
use crate::Finding;

/// A page that is slow to draw gets fewer gestures. Its time is checked after every so many.
const FEWEST_GESTURES: usize = 6;
/// A WebGL game is drawn whole while its play takes no more processor time than this for each
/// gesture, beyond a start in which its shaders are compiled.
const WHOLE_PICTURE: Duration = Duration::from_millis(150);
const SHADERS: Duration = Duration::from_secs(1);

pub struct Session<'a> {
    pub chromium: &'a mut Chromium,
    pub visit: Visit,
    pub gestures: Vec<Gesture>,
    pub player: Player,
    /// Play was cut short, having used up its processor time.
    pub is_slow: bool,
    /// What went wrong in the twins.
    pub faults: Vec<Finding>,
    patience: Duration,
    /// The readings of the browser's processor time at which play began, and at which it must end.
    began: Duration,
    limit: Duration,
    /// The dearest gesture of a heavy WebGL game is not charged for: it compiles the shaders.
    dearest: Duration,
}

/// How a twin compared with the page that was played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Twin {
    Same,
    /// At this look. Look 0 comes before any input, and look `n` after `n` gestures.
    Differs(usize),
}

impl<'a> Session<'a> {
    pub fn open(
        chromium: &'a mut Chromium,
        player: Player,
        patience: Duration,
        counts: bool,
    ) -> Result<Self, BrowserError> {
        Ok(Self {
            visit: Visit::open(chromium, patience, counts)?,
            began: chromium.spent()?,
            chromium,
            gestures: Vec::new(),
            player,
            is_slow: false,
            faults: Vec::new(),
            patience,
            limit: Duration::MAX,
            dearest: Duration::ZERO,
        })
    }

    /// Gives the play that follows this much processor time.
    pub fn allow(&mut self, time: Duration) -> Result<(), BrowserError> {
        self.limit = self.chromium.spent()? + time;
        Ok(())
    }

    /// Makes the player's next gesture. False if there is none to make.
    pub fn play(&mut self) -> Result<bool, BrowserError> {
        if self.is_too_heavy()? {
            return self.make(Gesture::Narrow);
        }
        let look = self
            .visit
            .looks
            .last()
            .filter(|_| self.visit.stopped.is_none());
        let Some(gesture) = look.and_then(|it| self.player.next(it)) else {
            return Ok(false);
        };
        let made = self.gestures.len();
        if self.is_slow
            || made > 0
                && made.is_multiple_of(FEWEST_GESTURES)
                && self.chromium.spent()?.saturating_sub(self.dearest) > self.limit
        {
            self.is_slow = true;
            return Ok(false);
        }
        let before = self.visit.is_narrow.then(|| self.chromium.spent());
        let goes_on = self.make(gesture)?;
        if let Some(before) = before.transpose()? {
            let cost = self.chromium.spent()?.saturating_sub(before);
            self.dearest = self.dearest.max(cost);
        }
        Ok(goes_on)
    }

    /// The whole window, as a PNG file.
    pub fn screenshot(&mut self) -> Result<Option<Vec<u8>>, BrowserError> {
        if self.visit.is_narrow && self.visit.stopped.is_none() {
            let before = self.chromium.spent()?;
            self.make(Gesture::Pose)?;
            self.limit += self.chromium.spent()?.saturating_sub(before);
        }
        Ok(self.visit.screenshot(self.chromium))
    }

    fn make(&mut self, gesture: Gesture) -> Result<bool, BrowserError> {
        self.visit.step(self.chromium, &gesture, Hands::On)?;
        self.gestures.push(gesture);
        Ok(self.visit.stopped.is_none())
    }

    fn is_too_heavy(&mut self) -> Result<bool, BrowserError> {
        let (visit, made) = (&self.visit, self.gestures.len() as u32);
        let is_whole = !visit.is_narrow && visit.stopped.is_none();
        Ok(is_whole
            && visit.looks.last().is_some_and(|it| it.webgl)
            && self.chromium.spent()? > self.began + SHADERS + WHOLE_PICTURE * made)
    }

    /// Runs the page again until it looks different, with `hands` choosing what it gets of each
    /// gesture. Where the two are still alike at the end, play goes on while the player has moves.
    pub fn twin(&mut self, hands: impl Fn(usize) -> Hands) -> Result<Twin, BrowserError> {
        let mut twin = Visit::open(self.chromium, self.patience, false)?;
        let mut at = 0;
        let outcome = loop {
            match (twin.looks.get(at), self.visit.looks.get(at)) {
                (Some(its), Some(ours)) if its.digest == ours.digest => {}
                _ => break Twin::Differs(at),
            }
            if at == self.gestures.len() && !self.play()? {
                break Twin::Same;
            }
            twin.step(self.chromium, &self.gestures[at], hands(at))?;
            at += 1;
        };
        self.faults
            .extend(faults::of_events(&twin.close(self.chromium)?));
        self.faults.extend(twin.stopped);
        Ok(outcome)
    }
}
