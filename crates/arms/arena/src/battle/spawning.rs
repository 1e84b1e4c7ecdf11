//! Where and when enemies appear: packs on a ring around the hero, and surges.

use std::f32::consts::TAU;

use rng::maths::heading;
use rng::{Dice, Vec2};

use super::Battle;
use crate::{EnemyKind, Event, TICK, ticks};

/// Tries at finding a spawn point on the mat. Even with the hero in a corner, one in four succeeds.
const SPAWN_TRIES: u32 = 64;

#[derive(Clone)]
pub(super) struct Spawner {
    pub dice: Dice,
    /// Seconds until the next pack.
    pub wait: f32,
    /// The fraction of an enemy that earlier packs were rounded down by.
    pub owed: f32,
}

impl Spawner {
    pub fn new(dice: Dice) -> Self {
        Self {
            dice,
            wait: 0.0,
            owed: 0.0,
        }
    }
}

impl Battle {
    /// 1 at the start, and one more with each surge.
    pub fn wave(&self) -> u32 {
        1 + self.tick / ticks(self.table.surge.every)
    }

    pub(super) fn spawn(&mut self) {
        let spawn = &self.table.spawn;
        if self.tick.is_multiple_of(ticks(self.table.surge.every)) {
            self.spawn_surge();
        }
        self.spawner.wait -= TICK;
        if self.spawner.wait <= 0.0 {
            let interval = spawn.interval - spawn.interval_fall * self.seconds();
            self.spawner.wait += interval.max(spawn.interval_floor);
            self.spawn_pack();
        }
    }

    /// How many more enemies fit under the cap.
    pub(super) fn room(&self) -> u32 {
        self.cap().saturating_sub(self.horde.enemies.len() as u32)
    }

    /// The size of the surge that opens `wave`, which is at least 2.
    fn surge_size(&self, wave: u32) -> u32 {
        self.table.surge.size + self.table.surge.growth * (wave - 2)
    }

    fn spawn_surge(&mut self) {
        let (position, radius) = (self.hero.position, self.table.surge.radius);
        let wave = self.wave();
        let first = self.spawner.dice.within(0.0..TAU);
        self.spawn_chief(position - heading(first) * radius);
        let count = self.surge_size(wave).min(self.room());
        for index in 0..count {
            let angle = first + TAU * index as f32 / count as f32;
            self.spawn_any(position + heading(angle) * radius);
        }
        self.events.push(Event::Surge {
            wave,
            position,
            radius,
        });
    }

    fn spawn_pack(&mut self) {
        let (spawn, surge) = (&self.table.spawn, &self.table.surge);
        let opening = self.seconds() < spawn.opening;
        let (size, [near, far]) = if opening {
            (spawn.opening_pack, spawn.opening_ring)
        } else {
            let [first, last] = spawn.pack;
            let progress = self.seconds() / self.table.arena.duration;
            let size = first + (last - first) * progress;
            (size * self.pack_size_factor(), spawn.ring)
        };
        self.spawner.owed += size;
        let count = self.spawner.owed as u32;
        self.spawner.owed -= count as f32;

        let next_surge = self.wave() * ticks(surge.every);
        let lull = next_surge - self.tick <= ticks(surge.lull);
        let kept = self.surge_size(self.wave() + 1) * u32::from(lull);
        let edge = self.table.arena.limit + self.table.arena.margin;
        let mut side = self.spawner.dice.within(0.0..TAU);
        for _ in 0..count.min(self.room().saturating_sub(kept)) {
            let dice = &mut self.spawner.dice;
            let mut position = self.hero.position;
            for _ in 0..SPAWN_TRIES {
                let angle = side + dice.within(-spawn.pack_spread..spawn.pack_spread);
                position = self.hero.position + heading(angle) * dice.within(near..far);
                if position.abs().max_element() <= edge {
                    break;
                }
                side = dice.within(0.0..TAU);
            }
            self.spawn_any(position);
        }
    }

    fn spawn_any(&mut self, position: Vec2) {
        if let Some(kind) = self.roll_quest_foe() {
            return self.spawn_one(kind, position);
        }
        let seconds = self.seconds();
        let mut roll = self.spawner.dice.unit();
        let mut kinds = EnemyKind::all();
        let basic = kinds.next().expect("the table has an enemy");
        let rarer = kinds.find(|kind| {
            let row = kind.row();
            if seconds > row.after {
                roll -= row.share;
            }
            roll < 0.0
        });
        self.spawn_one(rarer.unwrap_or(basic), position);
    }

    pub(super) fn spawn_one(&mut self, kind: EnemyKind, position: Vec2) {
        let spawn = &self.table.spawn;
        let hp = kind.row().hp * (1.0 + self.seconds() / spawn.hp_doubles_in) * spawn.hp_scale;
        self.horde
            .add(kind, position, hp * self.might() * self.hp_factor());
    }
}
