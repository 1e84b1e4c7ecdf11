//! The hero: walking, the dash, the nova and getting hurt.

use rng::Vec2;

use super::Battle;
use super::combat::Blow;
use crate::{Cause, Event, HeroId, Input, Source, TICK, table, ticks};

#[derive(Clone, Debug)]
pub struct Hero {
    pub id: HeroId,
    pub position: Vec2,
    /// The position a tick ago.
    pub previous: Vec2,
    /// A unit vector: the way the hero last moved.
    pub facing: Vec2,
    pub hp: f32,
    pub max_hp: f32,
    pub speed: f32,
    /// From 0 to the nova's cost of 100.
    pub energy: u32,
    // These three count ticks down to 0.
    pub(super) dash_left: u32,
    pub(super) dash_wait: u32,
    pub(super) shield_left: u32,
    /// How many dashes have begun. Enemies remember the last one that struck them.
    pub(super) dashes: u32,
}

impl Hero {
    pub(super) fn new(id: HeroId) -> Self {
        let row = id.row();
        Self {
            id,
            position: Vec2::ZERO,
            previous: Vec2::ZERO,
            facing: Vec2::Y,
            hp: row.hp,
            max_hp: row.hp,
            speed: row.speed,
            energy: 0,
            dash_left: 0,
            dash_wait: 0,
            shield_left: 0,
            dashes: 0,
        }
    }

    pub fn dashing(&self) -> bool {
        self.dash_left > 0
    }

    pub fn invulnerable(&self) -> bool {
        self.shield_left > 0
    }

    /// The share of the dash's cooldown still to wait: 1 as it begins, 0 when it is ready.
    pub fn dash_cooldown(&self) -> f32 {
        self.dash_wait as f32 / ticks(self.id.row().dash_cooldown) as f32
    }

    pub fn dash_ready(&self) -> bool {
        self.dash_wait == 0
    }

    pub fn nova_ready(&self) -> bool {
        self.energy >= table().nova.energy
    }

    pub(super) fn heal(&mut self, hp: f32) {
        self.hp = (self.hp + hp).min(self.max_hp);
    }
}

impl Battle {
    pub(super) fn move_hero(&mut self, input: Input) {
        let burden = self.burden();
        let (hero, dash) = (&mut self.hero, &self.table.dash);
        for timer in [
            &mut hero.dash_left,
            &mut hero.dash_wait,
            &mut hero.shield_left,
        ] {
            *timer = timer.saturating_sub(1);
        }
        let tilt = input.tilt();
        if !hero.dashing() {
            hero.facing = tilt.normalize_or(hero.facing);
        }
        if input.dash && hero.dash_ready() {
            hero.dashes += 1;
            hero.dash_left = ticks(dash.duration);
            hero.dash_wait = ticks(hero.id.row().dash_cooldown);
            hero.shield_left = hero.shield_left.max(ticks(dash.invulnerable));
            self.events.push(Event::Dash {
                position: hero.position,
                direction: hero.facing,
            });
        }
        let pace = if hero.dashing() {
            hero.facing * dash.speed
        } else {
            tilt
        };
        let limit = Vec2::splat(self.table.arena.limit);
        hero.previous = hero.position;
        let stride = hero.speed * self.multipliers.speed * TICK * burden;
        hero.position = (hero.position + pace * stride).clamp(-limit, limit);
    }

    pub(super) fn strike_with_dash(&mut self) {
        if !self.hero.dashing() {
            return;
        }
        let (from, dash) = (self.hero.position, &self.table.dash);
        let blow = Blow {
            source: Source::Dash,
            damage: self.hero.id.row().dash_damage,
            knockback: dash.knockback,
            from,
        };
        let this_dash = self.hero.dashes;
        self.strike_around(from, dash.radius, blow, |enemy| {
            enemy.position.distance_squared(from) <= dash.radius * dash.radius
                && std::mem::replace(&mut enemy.last_hit_by_dash, this_dash) != this_dash
        });
    }

    pub(super) fn spend_nova(&mut self) {
        if self.hero.nova_ready() {
            self.fire_nova();
            // The meter empties after the blast. Were its own kills to refill it, one nova in a
            // crowd would pay for the next, without end.
            self.hero.energy = 0;
        }
    }

    pub(super) fn fire_nova(&mut self) {
        let (position, nova) = (self.hero.position, &self.table.nova);
        self.events.push(Event::Nova {
            position,
            radius: nova.radius,
        });
        let blow = Blow {
            source: Source::Nova,
            damage: nova.damage,
            knockback: nova.knockback,
            from: position,
        };
        self.blast(nova.radius, blow);
        self.attract_crystals();
    }

    pub(super) fn charge_nova(&mut self, energy: u32) {
        let full = self.table.nova.energy;
        if self.hero.energy < full {
            self.hero.energy = self.hero.energy.saturating_add(energy).min(full);
            if self.hero.energy == full {
                self.events.push(Event::NovaReady);
            }
        }
    }

    /// The strongest enemy that touches the hero bites.
    pub(super) fn bite_hero(&mut self) {
        if self.hero.invulnerable() {
            return;
        }
        let mut damage = 0.0_f32;
        self.horde
            .touching(self.hero.position, self.table.body.radius, |_, enemy| {
                damage = damage.max(enemy.kind.row().damage);
            });
        if damage > 0.0 {
            self.hurt_hero(damage * self.might(), Cause::Contact);
        }
    }

    pub(super) fn hurt_hero(&mut self, damage: f32, cause: Cause) {
        if self.hero.invulnerable() {
            return;
        }
        // Even a blow that a mod blocks starts the pause, or it would land in the next tick.
        self.hero.shield_left = ticks(self.table.body.invulnerable_after_hit);
        if self.mod_allows_hurt(damage) {
            self.hero.hp = (self.hero.hp - damage).max(0.0);
            self.stretch.harm += damage;
            self.score.streak = 0;
            self.events.push(Event::Hurt { damage, cause });
        }
    }
}
