//! A mission's boss: its signalled attacks, and the lure that turns its weakness against it.

use std::f32::consts::TAU;

use rng::Vec2;
use rng::maths::heading;

use super::{Battle, Beacon, Warning};
use crate::{Attack, Cause, EnemyKind, Event, Goal, ticks};

/// A charge's circles, the distance between two, and the ticks that the boss takes to cross one.
const CHARGE: (u32, f32, u32) = (7, 2.4, 4);
/// The ticks of a leap for which the boss is in the air.
const FLIGHT_TICKS: u32 = 30;
/// A stomp is made only with the hero this near, and the lure appears this far from the hero.
const STOMP_RANGE: f32 = 9.0;
const LURE_DISTANCE: f32 = 9.0;

#[derive(Clone, Default)]
pub(super) struct BossState {
    /// The ground that its attack will strike.
    pub signals: Vec<Warning>,
    attack: Option<Attack>,
    /// Where its attack takes it, and the ticks at which it leaves and arrives.
    travel: Option<(Vec2, [u32; 2])>,
    pub attacks_made: u32,
    next_attack: u32,
    pub stunned_until: u32,
    lure: Option<Vec2>,
    next_lure: u32,
}

impl Battle {
    /// The attack that the boss is signalling or making.
    pub fn boss_attack(&self) -> Option<Attack> {
        self.boss.attack
    }

    pub fn is_boss_stunned(&self) -> bool {
        self.tick < self.boss.stunned_until
    }

    /// How far through its jump a leaping boss is, from 0 to 1.
    pub fn boss_flight(&self) -> Option<f32> {
        let (_, [leaves, arrives]) = self.boss.travel?;
        let flown = self.tick.checked_sub(leaves)? as f32 / (arrives - leaves) as f32;
        (self.boss.attack == Some(Attack::Leap)).then_some(flown)
    }

    pub fn lure(&self) -> Option<Beacon> {
        let radius = self.table.boss.lure_radius;
        self.boss.lure.map(|position| Beacon { position, radius })
    }

    /// Every circle that is about to explode: the battle's own warnings, and a boss's.
    pub fn dangers(&self) -> impl Iterator<Item = &Warning> {
        self.warnings().iter().chain(&self.boss.signals)
    }

    /// What a blow on this enemy is multiplied by.
    pub(super) fn exposure(&self, enemy: u32) -> f32 {
        match self.is_boss_stunned() && self.horde.chief == Some(enemy) {
            true => self.table.boss.stunned_damage,
            false => 1.0,
        }
    }

    /// Sends the boss in, if the mission has one and this is its wave.
    pub(super) fn spawn_boss(&mut self, position: Vec2) {
        let numbers = &self.table.boss;
        let mission = self.mission().filter(|it| it.boss.is_some());
        let Some(goal) = mission
            .filter(|_| self.wave() == numbers.wave)
            .map(|it| it.goal)
        else {
            return;
        };
        let hp = match goal {
            Goal::Slay => numbers.quarry_hp,
            _ => numbers.hp,
        };
        let usual = EnemyKind::all().next().expect("the table has an enemy");
        let toy = self.foe().map_or(usual, |foe| foe.toy);
        self.horde.add(toy, position, hp * self.might());
        self.horde.make_chief(&self.table.quest);
        self.boss.next_attack = self.tick + ticks(numbers.rest);
        self.boss.next_lure = self.boss.next_attack;
        self.events.push(Event::BossArrived { position });
    }

    pub(super) fn move_boss(&mut self) {
        if self.mission().is_none() {
            return;
        }
        let Some(index) = self.horde.chief.and_then(|id| self.horde.find(id)) else {
            self.cancel_attack();
            self.boss.lure = None;
            return;
        };
        self.offer_lure(index);
        if let Some((to, [leaves, arrives])) = self.boss.travel
            && (leaves..arrives).contains(&self.tick)
        {
            let from = self.horde.enemies[index].position;
            let share = 1.0 / (arrives - self.tick) as f32;
            self.horde.relocate(index, from.lerp(to, share));
        }
        self.burn_signals();
        if self.boss.attack.is_none() && self.tick >= self.boss.next_attack {
            self.begin_attack(self.horde.enemies[index].position);
        }
        let stands = self.boss.attack.is_some() || self.is_boss_stunned();
        self.horde.enemies[index].speed = if stands { 0.0 } else { self.table.boss.speed };
    }

    fn cancel_attack(&mut self) {
        self.boss.signals.clear();
        (self.boss.attack, self.boss.travel) = (None, None);
    }

    fn offer_lure(&mut self, index: usize) {
        let (numbers, hero) = (&self.table.boss, self.hero.position);
        let boss = self.mission().and_then(|mission| mission.boss.as_ref());
        let is_known = boss.is_some_and(|boss| boss.weakness.is_some());
        match self.boss.lure {
            None if is_known && self.tick >= self.boss.next_lure => {
                let way = heading(self.spawner.dice.within(0.0..TAU));
                let inner = Vec2::splat(self.table.arena.limit - 4.0);
                self.boss.lure = Some((hero + way * LURE_DISTANCE).clamp(-inner, inner));
            }
            Some(lure) if hero.distance(lure) <= numbers.lure_radius => {
                self.cancel_attack();
                self.boss.lure = None;
                self.boss.stunned_until = self.tick + ticks(numbers.stunned_for);
                self.boss.next_attack = self.boss.stunned_until + ticks(1.0);
                self.boss.next_lure = self.tick + ticks(numbers.lure_every);
                let position = self.horde.enemies[index].position;
                self.events.push(Event::BossStunned { position });
            }
            _ => {}
        }
    }

    fn burn_signals(&mut self) {
        let mut signals = std::mem::take(&mut self.boss.signals);
        signals.retain_mut(|signal| {
            signal.fuse -= 1;
            if signal.fuse == 0 {
                let (position, radius) = (signal.position, signal.radius);
                self.events
                    .push(Event::WarningExploded { position, radius });
                if self.hero.position.distance(position) <= radius {
                    self.hurt_hero(self.table.boss.damage * self.might(), Cause::Warning);
                }
            }
            signal.fuse > 0
        });
        self.boss.signals = signals;
        if self.boss.signals.is_empty() && self.boss.attack.is_some() {
            self.cancel_attack();
            self.boss.next_attack = self.tick + ticks(self.table.boss.rest);
        }
    }

    fn begin_attack(&mut self, from: Vec2) {
        let boss = self.mission().and_then(|mission| mission.boss.as_ref());
        let attacks = boss.map_or(&[][..], |boss| &boss.attacks);
        let Some(&attack) = attacks.get(self.boss.attacks_made as usize % attacks.len().max(1))
        else {
            return;
        };
        self.boss.attacks_made += 1;
        let (hero, facing) = (self.hero.position, self.hero.facing);
        if attack == Attack::Stomp && from.distance(hero) > STOMP_RANGE {
            return;
        }
        let (now, fuse) = (self.tick, ticks(self.table.boss.signal));
        let dice = &mut self.spawner.dice;
        let circle = |position, radius, later| Warning::new(position, radius, fuse + later);
        self.boss.signals = match attack {
            Attack::Charge => {
                let (count, step, each) = CHARGE;
                let along = |nth| from + (hero - from).normalize_or(facing) * (nth as f32 * step);
                self.boss.travel = Some((along(count), [now + fuse, now + fuse + count * each]));
                (1..=count)
                    .map(|nth| circle(along(nth), 2.0, nth * each))
                    .collect()
            }
            Attack::Leap => {
                self.boss.travel = Some((hero, [now + fuse - FLIGHT_TICKS, now + fuse]));
                vec![circle(hero, 4.0, 0)]
            }
            Attack::Stomp => vec![circle(from, 7.5, 12)],
            Attack::Volley => (0..6)
                .map(|nth| {
                    let away = heading(dice.within(0.0..TAU)) * (nth as f32 * 1.4);
                    circle(hero + away, 2.3, nth * 9)
                })
                .collect(),
            Attack::Ring => (0..9)
                .map(|nth| circle(hero + heading(TAU * nth as f32 / 9.0) * 5.4, 2.6, 0))
                .collect(),
            Attack::Snare => (0..7)
                .map(|nth| {
                    let across = facing.perp() * ((nth as f32 - 3.0) * 2.8);
                    circle(hero + facing * 5.0 + across, 2.2, nth * 3)
                })
                .collect(),
        };
        self.boss.attack = Some(attack);
        let Warning {
            position, radius, ..
        } = self.boss.signals[0];
        self.events.push(Event::WarningPlaced { position, radius });
    }
}
