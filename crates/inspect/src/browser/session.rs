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
    /// The reading of the browser's processor time at which play must end.
    limit: Duration,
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
            chromium,
            gestures: Vec::new(),
            player,
            is_slow: false,
            faults: Vec::new(),
            patience,
            limit: Duration::MAX,
        })
    }

    /// Gives the play that follows this much processor time.
    pub fn allow(&mut self, time: Duration) -> Result<(), BrowserError> {
        self.limit = self.chromium.spent()? + time;
        Ok(())
    }

    /// Makes the player's next gesture. False if there is none to make.
    pub fn play(&mut self) -> Result<bool, BrowserError> {
        let look = self
            .visit
            .looks
            .last()
            .filter(|_| self.visit.stopped.is_none());
        let Some(gesture) = look.and_then(|it| self.player.next(it)) else {
            return Ok(false);
        };
        let made = self.gestures.len();
        if made > 0
            && made.is_multiple_of(FEWEST_GESTURES)
            && (self.is_slow || self.chromium.spent()? > self.limit)
        {
            self.is_slow = true;
            return Ok(false);
        }

        self.visit.step(self.chromium, &gesture, Hands::On)?;

        self.gestures.push(gesture);
        Ok(self.visit.stopped.is_none())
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
