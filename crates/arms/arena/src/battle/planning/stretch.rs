//! A stretch of a battle over which bots are compared, by the harm that they come to.

use rng::Dice;
use rules::Machine;

use crate::{Battle, Habit, Mod};

/// The harm that ends a stretch. It is less than any hero's HP, so healing cannot prolong one.
const ALLOWANCE: f32 = 60.0;

/// The simulation never reads it.
#[derive(Clone, Copy, Default)]
pub(in crate::battle) struct Stretch {
    /// All the HP lost, to the game or to a mod. Healing takes none of it back.
    pub harm: f32,
    pub habit: Option<Habit>,
}

impl Battle {
    /// Counts harm and firings from now.
    pub fn begin_stretch(&mut self) {
        self.stretch.harm = 0.0;
        if let Some(machine) = &mut self.machine {
            machine.forget_firings();
        }
    }

    /// Begins a stretch at full health, under a mod that starts now.
    pub fn begin_stretch_under(&mut self, modded: &Mod, dice: Dice) {
        self.machine = Some(Box::new(Machine::new(modded.program.clone(), dice)));
        self.setup.modded = Some(modded.clone());
        self.hero.hp = self.hero.max_hp;
        self.begin_stretch();
    }

    /// The HP lost since the stretch began.
    pub fn harm(&self) -> f32 {
        self.stretch.harm
    }

    /// How much more harm would end the stretch. No XP, streak, kill or healing adds to it.
    pub fn allowance_left(&self) -> f32 {
        (ALLOWANCE - self.stretch.harm).max(0.0)
    }

    /// From now on these rules of the mod, given as one bit for each index, do nothing.
    pub fn switch_off_rules(&mut self, rules: u128) {
        if let Some(machine) = &mut self.machine {
            machine.switch_off_rules(rules);
        }
    }
}
