//! The bot that proves mods, as a player of whole battles. It alone plays by a mod's rules.

use playtest::{Bot, Planner};
use rng::Dice;

use crate::{Battle, Card, Input, WeaponId, table, ticks};

#[derive(Clone, Default)]
pub struct PlannedRun {
    /// The inputs of a run that has been played on a copy of the battle.
    inputs: std::vec::IntoIter<Input>,
}

impl PlannedRun {
    pub fn input(&mut self, battle: &Battle, orbit: Option<WeaponId>, dice: &mut Dice) -> Input {
        let wanted = orbit.map(|weapon| Card::Orbit { weapon });
        let wanted_card =
            |battle: &Battle| battle.cards().iter().position(|&it| Some(it) == wanted);
        if let Some(index) = wanted_card(battle) {
            return Input {
                pick: index as u8 + 1,
                ..Input::default()
            };
        }
        if self.inputs.len() == 0 {
            // The planner would take the first card, so its run stops where another is wanted.
            let run = Bot::Planner(Planner::HUMAN).play_until(
                battle.clone(),
                ticks(table().arena.duration),
                dice.next_u64(),
                |it| wanted_card(it).is_some(),
            );
            self.inputs = run.inputs.into_iter();
        }
        self.inputs.next().unwrap_or_default()
    }
}
