//! What a quest changes: which enemies come, how strong they are, and their chief.

use rng::Vec2;

use super::Battle;
use crate::{EnemyKind, Foe};

impl Battle {
    pub(super) fn foe(&self) -> Option<&Foe> {
        self.setup.quest.as_ref()?.foe.as_ref()
    }

    /// What the enemies' health and bite are multiplied by. With no quest, exactly 1.
    pub(super) fn might(&self) -> f32 {
        let numbers = &self.table.quest;
        self.setup.quest.as_ref().map_or(1.0, |quest| {
            let level = quest.level.clamp(1, numbers.last_level);
            let per_level = match quest.mission {
                Some(_) => numbers.mission_might_per_level,
                None => numbers.might_per_level,
            };
            numbers.might + per_level * (level - 1) as f32
        })
    }

    /// Rolls whether the next enemy is the quest's foe, and gives its kind if so.
    pub(super) fn roll_quest_foe(&mut self) -> Option<EnemyKind> {
        let toy = self.foe()?.toy;
        self.spawner.dice.chance(toy.row().as_foe).then_some(toy)
    }

    /// Sends the chief in, unless it is there already.
    pub(super) fn spawn_chief(&mut self, position: Vec2) {
        if self.mission().is_some() {
            return self.spawn_boss(position);
        }
        let numbers = &self.table.quest;
        let Some(toy) = self.foe().filter(|foe| foe.chief).map(|foe| foe.toy) else {
            return;
        };
        if self.room() > 0 && self.chief().is_none() {
            let hp = numbers.chief_hp * self.wave() as f32 * self.might();
            self.horde.add(toy, position, hp);
            self.horde.make_chief(numbers);
        }
    }

    /// A quest's chief, while it is alive. Its radius is greater than its toy's.
    pub fn chief(&self) -> Option<&super::Enemy> {
        Some(&self.horde.enemies[self.horde.find(self.horde.chief?)?])
    }
}
