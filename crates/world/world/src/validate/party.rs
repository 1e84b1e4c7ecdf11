//! The rules for heroes.

use super::{Check, FaultKind};
use crate::model::*;

impl Check<'_> {
    pub(super) fn dice(&mut self, list: Collection, row: usize, field: &str, dice: &str) {
        if dice.parse::<Roll>().is_err() {
            let problem = format!("is {dice:?}, which is not dice such as 2d6+1.");
            self.at(list, row, field, problem);
            self.set_last_kind(FaultKind::NotDice);
        }
    }

    pub(super) fn heroes(&mut self) {
        for (row, hero) in self.world.heroes.iter().enumerate() {
            let mut check =
                |field: String, dice: &str| self.dice(Collection::Heroes, row, &field, dice);
            check("estatisticas.dano".into(), &hero.statistics.damage);
            for (key, assets) in [("poderes", &hero.powers), ("itens", &hero.items)] {
                for (index, asset) in assets.iter().enumerate() {
                    check(format!("{key}[{index}].dados"), &asset.dice);
                }
            }
        }
    }
}
