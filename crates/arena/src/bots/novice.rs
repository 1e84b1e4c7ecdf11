//! A beginner: backs away from the nearest enemies and goes after crystals, with eight directions,
//! ordinary reactions and no plan.

use std::ops::RangeInclusive;

use dice::{Dice, Vec2};

use crate::{Battle, Event, Input, TICK, table};

/// Ticks to read three cards while still playing.
pub const READING: RangeInclusive<u32> = 90..=240;
/// Ticks from seeing a thing to acting on it, and also between looks: 0.2 to 0.3 s.
const REACTION: RangeInclusive<u32> = 12..=18;
/// Enemies farther off than this do not worry it.
const COMFORT: f32 = 4.5;
/// It goes for a crystal within this distance.
const GREED: f32 = 10.0;
/// It notices the mat's edge from this far.
const EDGE: f32 = 3.0;
/// At each look, the chances that it thinks of the dash when in trouble, and sees a ready nova.
const REMEMBERS_DASH: f32 = 0.35;
const NOTICES_NOVA: f32 = 0.2;

#[derive(Clone, Default)]
pub struct Novice {
    held: Input,
    /// What it decided at its last look, and will press at its next.
    decided: Input,
    next_look: u32,
    stung: bool,
}

impl Novice {
    pub fn input(&mut self, battle: &Battle, dice: &mut Dice) -> Input {
        let hurt = |event: &Event| matches!(event, Event::Hurt { .. });
        self.stung |= battle.events().iter().any(hurt);
        if battle.tick() >= self.next_look {
            let delay = dice.between(REACTION);
            self.next_look = battle.tick() + delay;
            self.held = self.decided;
            self.decided = self.look(battle, delay, dice);
        }
        self.held
    }

    fn look(&mut self, battle: &Battle, delay: u32, dice: &mut Dice) -> Input {
        let hero = battle.hero();
        // People allow for their own movement, but not at first for the enemies'.
        let here = hero.position + self.held.tilt() * (hero.speed * delay as f32 * TICK);
        let (mut urge, mut closest) = (Vec2::ZERO, COMFORT);
        for enemy in battle.enemies() {
            if here.distance_squared(enemy.position) < COMFORT * COMFORT {
                let (away, distance) = (here - enemy.position).normalize_and_length();
                urge += away * (2.0 * (1.0 - distance / COMFORT));
                closest = closest.min(distance);
            }
        }
        for warning in battle.warnings() {
            let away = here - warning.position;
            if away.length() < warning.radius + 0.5 {
                urge += away.normalize_or(hero.facing) * 1.5;
            }
        }
        let crystals = battle.crystals().iter().filter(|crystal| !crystal.drawn);
        let nearest = crystals
            .map(|crystal| crystal.position - here)
            .min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        if let Some(to_crystal) = nearest.filter(|offset| offset.length() < GREED) {
            urge += to_crystal.normalize_or_zero() * 0.7;
        }
        let inner = Vec2::splat(table().arena.limit - EDGE);
        urge += (here.clamp(-inner, inner) - here) * 0.5;

        let in_trouble = std::mem::take(&mut self.stung) || closest < 1.5;
        Input {
            dash: in_trouble && dice.chance(REMEMBERS_DASH),
            nova: hero.nova_ready() && dice.chance(NOTICES_NOVA),
            ..Input::steer(nearest_keys(urge))
        }
    }
}

/// The closest of a keyboard's eight directions, or none for a faint urge.
fn nearest_keys(urge: Vec2) -> Vec2 {
    /// The sine of a sixteenth of a turn.
    const PRESSED: f32 = 0.383;
    let direction = urge / urge.length().max(0.5);
    direction.map(|axis| f32::from(axis > PRESSED) - f32::from(axis < -PRESSED))
}
