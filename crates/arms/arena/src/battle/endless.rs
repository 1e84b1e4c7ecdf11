//! Endless play: a won battle goes on, against a horde that grows until the hero falls.

use super::Battle;
use crate::{Event, Outcome, TICK, ticks};

impl Battle {
    /// Whether [`Battle::go_on`] would start endless play. A quest ends with its three minutes.
    pub fn can_go_on(&self) -> bool {
        self.outcome == Some(Outcome::Won) && !self.endless && self.setup.quest.is_none()
    }

    /// Takes a won battle into endless play. It does nothing to any other.
    pub fn go_on(&mut self) {
        if self.can_go_on() {
            self.outcome = None;
            self.plan_to_go_on();
        }
    }

    /// Ends endless play where it stands, as a win. It does nothing to any other battle.
    pub fn retire(&mut self) {
        if self.in_endless_play() && self.outcome.is_none() {
            let outcome = Outcome::Won;
            self.outcome = Some(outcome);
            self.events.push(Event::End { outcome });
        }
    }

    /// Makes the battle go on after a win. Until the win, nothing plays differently.
    pub(crate) fn plan_to_go_on(&mut self) {
        self.endless = self.setup.quest.is_none();
    }

    /// Whether the battle has gone on past its three minutes.
    pub fn in_endless_play(&self) -> bool {
        self.endless && self.ticks_left() == 0
    }

    /// The tick at which a living hero has won.
    pub(crate) fn last_tick(&self) -> u32 {
        ticks(match self.endless {
            true => self.table.endless.longest,
            false => self.table.arena.duration,
        })
    }

    /// Seconds of endless play. While this is 0, the three functions below change nothing.
    fn overtime(&self) -> f32 {
        self.tick.saturating_sub(ticks(self.table.arena.duration)) as f32 * TICK
    }

    /// The most enemies that there may now be.
    pub(super) fn cap(&self) -> u32 {
        let (plain, endless) = (self.table.spawn.cap, &self.table.endless);
        (plain + (self.overtime() * endless.cap_growth) as u32).min(endless.cap)
    }

    /// What a pack's size is multiplied by.
    pub(super) fn pack_size_factor(&self) -> f32 {
        1.0 + self.overtime() / self.table.endless.packs_double_in
    }

    /// What an enemy's HP is multiplied by. It outgrows every upgrade in the end.
    pub(super) fn hp_factor(&self) -> f32 {
        let grown = self.overtime() / self.table.endless.hp_doubles_in;
        1.0 + grown * grown
    }
}
