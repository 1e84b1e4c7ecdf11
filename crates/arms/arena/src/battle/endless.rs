//! Endless play: a won battle goes on, against a horde that grows until the hero falls.

use super::{Battle, Outcome};
use crate::{TICK, ticks};

impl Battle {
    /// Whether [`Battle::go_on`] would. A quest ends with its three minutes.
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

    /// A win will not stop it. Until then, nothing plays differently.
    pub(crate) fn plan_to_go_on(&mut self) {
        self.endless = self.setup.quest.is_none();
    }

    /// Whether it is past its three minutes.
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

    /// Seconds of endless play. While it is 0, each number here is exactly the plain one.
    fn overtime(&self) -> f32 {
        self.tick.saturating_sub(ticks(self.table.arena.duration)) as f32 * TICK
    }

    /// The most enemies that there may now be.
    pub(super) fn cap(&self) -> u32 {
        let (plain, endless) = (self.table.spawn.cap, &self.table.endless);
        (plain + (self.overtime() * endless.cap_growth) as u32).min(endless.cap)
    }

    /// What a pack's size is multiplied by.
    pub(super) fn swarming(&self) -> f32 {
        1.0 + self.overtime() / self.table.endless.packs_double_in
    }

    /// What an enemy's HP is multiplied by. It outgrows every upgrade in the end.
    pub(super) fn toughness(&self) -> f32 {
        let grown = self.overtime() / self.table.endless.hp_doubles_in;
        1.0 + grown * grown
    }
}
