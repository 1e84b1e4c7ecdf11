//! The rules for heroes.

use super::{Check, Slip};
use crate::model::*;

impl Check<'_> {
    pub(super) fn heroes(&mut self) {
        for (row, hero) in self.world.heroes.iter().enumerate() {
            let mut check = |field: String, dice: &str| {
                if dice.parse::<Roll>().is_err() {
                    let problem = format!("is {dice:?}, which is not dice such as 2d6+1.");
                    self.at(Collection::Heroes, row, &field, problem);
                    self.slipped(Slip::NotDice);
                }
            };
            check("estatisticas.dano".into(), &hero.statistics.damage);
            for (key, assets) in [("poderes", &hero.powers), ("itens", &hero.items)] {
                for (index, asset) in assets.iter().enumerate() {
                    check(format!("{key}[{index}].dados"), &asset.dice);
                }
            }
        }
    }
}
