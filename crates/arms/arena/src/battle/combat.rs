//! What a blow does to an enemy, and what a kill earns: criticals, streak and frenzy.

use rng::Vec2;

use super::{Battle, DamageDealt, Enemy};
use crate::{Event, Source, ticks};

#[derive(Clone, Copy)]
pub(super) struct Blow {
    pub source: Source,
    pub damage: f32,
    /// How far it throws an enemy of weight 1, away from `from`.
    pub knockback: f32,
    pub from: Vec2,
}

#[derive(Clone, Default)]
pub(super) struct Score {
    pub defeated: u32,
    pub streak: u32,
    pub best_streak: u32,
    /// The tick at which the frenzy is over, and the one from which another may start.
    pub frenzy_ends: u32,
    pub frenzy_ready: u32,
    /// Hits by the orbit, returning and shooter weapons.
    pub hits: [u32; 3],
    pub dealt: DamageDealt,
}

impl Battle {
    pub fn defeated(&self) -> u32 {
        self.score.defeated
    }

    /// Kills since the hero was last hurt.
    pub fn streak(&self) -> u32 {
        self.score.streak
    }

    pub fn best_streak(&self) -> u32 {
        self.score.best_streak
    }

    /// The share of the frenzy that is left: 1 as it starts, 0 when there is none.
    pub fn frenzy(&self) -> f32 {
        let left = self.score.frenzy_ends.saturating_sub(self.tick);
        left as f32 / ticks(self.table.frenzy.duration) as f32
    }

    pub fn damage_dealt(&self) -> DamageDealt {
        self.score.dealt
    }

    /// What every weapon's speed is multiplied by.
    pub(super) fn haste(&self) -> f32 {
        if self.tick < self.score.frenzy_ends {
            self.multipliers.haste * self.table.frenzy.attack_speed
        } else {
            self.multipliers.haste
        }
    }

    /// Strikes each enemy that touches the circle and that `admit` accepts.
    pub(super) fn strike_around(
        &mut self,
        centre: Vec2,
        radius: f32,
        blow: Blow,
        mut admit: impl FnMut(&mut Enemy) -> bool,
    ) {
        let mut found = std::mem::take(&mut self.horde.found);
        self.horde
            .touching(centre, radius, |index, _| found.push(index as u16));
        for index in found.drain(..).map(usize::from) {
            if admit(&mut self.horde.enemies[index]) {
                self.strike(index, blow);
            }
        }
        self.horde.found = found;
    }

    /// Strikes each enemy whose centre is within `radius` of where the blow comes from.
    pub(super) fn blast(&mut self, radius: f32, blow: Blow) {
        self.strike_around(blow.from, radius, blow, |enemy| {
            enemy.position.distance_squared(blow.from) <= radius * radius
        });
    }

    pub(super) fn strike(&mut self, index: usize, blow: Blow) {
        let Blow { source, .. } = blow;
        let critical = self.count_hit(source);
        let mut damage =
            blow.damage * self.multipliers.power * self.exposure(self.horde.enemies[index].id);
        if critical {
            damage *= self.table.critical.damage;
        }
        let enemy = &mut self.horde.enemies[index];
        self.score.dealt.add(source, damage.min(enemy.hp));
        enemy.hp -= damage;
        enemy.since_hit = 0;
        // Knockbacks do not add up, or a volley would throw an enemy off the table.
        let distance = blow.knockback / enemy.weight;
        if distance * distance > enemy.knocked.length_squared() {
            enemy.knocked = (enemy.position - blow.from).normalize_or_zero() * distance;
        }
        self.events.push(Event::Hit {
            enemy: enemy.id,
            position: enemy.position,
            damage,
            critical,
            source,
        });
        if enemy.hp <= 0.0 {
            self.reward_kill(index, source);
        }
    }

    /// Says whether this hit is a critical. Only weapons have them.
    fn count_hit(&mut self, source: Source) -> bool {
        let Some(hits) = self.score.hits.get_mut(source as usize) else {
            return false;
        };
        *hits += 1;
        hits.is_multiple_of(self.table.critical.every)
    }

    fn reward_kill(&mut self, index: usize, source: Source) {
        let Enemy {
            id, kind, position, ..
        } = self.horde.enemies[index];
        self.horde.has_dead = true;
        self.events.push(Event::Kill {
            enemy: id,
            kind,
            position,
            source,
        });
        self.drop_crystal(position, kind.row().xp);
        self.charge_nova(self.table.nova.energy_per_kill);

        let (score, frenzy) = (&mut self.score, &self.table.frenzy);
        score.defeated += 1;
        score.streak += 1;
        score.best_streak = score.best_streak.max(score.streak);
        if score.streak >= frenzy.streak && self.tick >= score.frenzy_ready {
            score.frenzy_ready = self.tick + ticks(frenzy.cooldown);
            self.start_frenzy();
        }
    }

    /// A frenzy that is already on is made longer, and is not announced again.
    pub(super) fn start_frenzy(&mut self) {
        if self.tick >= self.score.frenzy_ends {
            self.events.push(Event::Frenzy);
        }
        self.score.frenzy_ends = self.tick + ticks(self.table.frenzy.duration);
    }
}
