//! One bot's battle, reduced to what balancing needs.

use arena::{Battle, Bot, Loadout, Outcome, Skill, Slot, TICKS_PER_SECOND, WeaponId};
use rng::Dice;

#[derive(Clone)]
pub struct Trial {
    pub loadout: Loadout,
    pub skill: Skill,
    pub orbit: Option<WeaponId>,
    pub won: bool,
    /// Enemies alive at each second of the last minute, for as long as the hero lived.
    pub enemy_counts: Vec<u16>,
}

impl Trial {
    pub fn play(loadout: Loadout, skill: Skill, seed: u64) -> Self {
        let mut battle = Battle::new(loadout.into(), Dice::new(seed));
        let mut bot = Bot::new(skill, seed);
        let mut enemy_counts = Vec::new();
        while battle.outcome().is_none() {
            battle.step(bot.input(&battle));
            let left = battle.ticks_left();
            if left < 60 * TICKS_PER_SECOND && left.is_multiple_of(TICKS_PER_SECOND) {
                enemy_counts.push(battle.enemies().len() as u16);
            }
        }
        Self {
            loadout,
            skill,
            orbit: battle.weapon(Slot::Orbit).map(|(weapon, _)| weapon),
            won: battle.outcome() == Some(Outcome::Won),
            enemy_counts,
        }
    }

    pub fn used(&self, weapon: WeaponId) -> bool {
        [self.loadout.returning(), self.loadout.shooter()].contains(&weapon)
            || self.orbit == Some(weapon)
    }
}
