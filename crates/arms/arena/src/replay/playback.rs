//! A replay played a tick at a time, so that a page can check it without freezing, and show it.

use std::sync::Arc;

use super::{Replay, ReplayError, file};
use crate::{Battle, Event, Input, Summary};

/// A clone is a bookmark: it carries on from the same tick, and shares the inputs.
#[derive(Clone)]
pub struct Playback {
    pub(super) battle: Battle,
    inputs: Arc<[Input]>,
    claimed: Arc<Summary>,
}

impl Playback {
    pub fn new(replay: &Replay) -> Result<Self, ReplayError> {
        let battle = replay.start()?;
        // One more than a battle can take is enough to tell that there are too many.
        let inputs = replay.inputs().take(battle.last_tick() as usize + 1);
        Ok(Self {
            inputs: inputs.collect(),
            battle,
            claimed: Arc::new(replay.claimed.clone()),
        })
    }

    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// The replay's length in ticks.
    pub fn length(&self) -> u32 {
        self.inputs.len() as u32
    }

    fn next_input(&self) -> Option<Input> {
        self.inputs.get(self.battle.tick() as usize).copied()
    }

    /// Plays the next tick, if there is one.
    pub fn step(&mut self) -> &[Event] {
        let Some(input) = self.next_input() else {
            return &[];
        };
        self.battle.step(input);
        if self.next_input().is_none() && self.claimed.is_retirement() {
            self.battle.retire();
        }
        self.battle.events()
    }

    /// Whether the battle ended as the replay claims. `None` while there is more to play.
    pub fn verdict(&self) -> Option<Result<(), ReplayError>> {
        let fault = match (self.battle.summary(), self.next_input()) {
            (None, Some(_)) => return None,
            (None, None) => Some("its inputs stop before the battle has ended".into()),
            (Some(_), Some(_)) => Some("its inputs go on after the battle has ended".into()),
            (Some(played), None) => file::first_difference(&self.claimed, &played),
        };
        Some(fault.map(ReplayError::Untrue).map_or(Ok(()), Err))
    }
}
