//! A beginner: backs away from the few enemies it is watching and goes after crystals, with eight
//! directions, ordinary reactions, eyes that stray to the cards, and no plan.

use std::ops::RangeInclusive;

use rng::maths::heading;
use rng::{Dice, Vec2};

use crate::{Battle, Event, Input, TICK, table};

/// Ticks to read three cards while still playing.
pub const CARD_READING_TICKS: RangeInclusive<u32> = 90..=240;
/// Ticks from seeing a thing to acting on it, and also between looks: 0.25 to 0.4 s.
const REACTION: RangeInclusive<u32> = 15..=24;
/// How many enemies it can follow at once.
const WATCHED: usize = 4;
/// The most that it misjudges a direction by, in radians.
const MAX_AIM_ERROR: f32 = 0.35;
/// The share of its looks that go to the HUD, and to the cards while there are some. It keeps
/// the same keys down meanwhile.
const LOOKS_AT_HUD: f32 = 0.1;
const LOOKS_AT_CARDS: f32 = 0.5;
/// Enemies farther off than this do not worry it.
const FEAR_DISTANCE: f32 = 4.5;
/// It goes for a crystal within this distance.
const CRYSTAL_DISTANCE: f32 = 10.0;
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
    /// Whether the hero has been hurt since the last look.
    was_hurt: bool,
}

impl Novice {
    pub fn input(&mut self, battle: &Battle, dice: &mut Dice) -> Input {
        let hurt = |event: &Event| matches!(event, Event::Hurt { .. });
        self.was_hurt |= battle.events().iter().any(hurt);
        if battle.tick() >= self.next_look {
            let delay = dice.between(REACTION);
            self.next_look = battle.tick() + delay;
            self.held = self.decided;
            let strays = match battle.cards() {
                [] => LOOKS_AT_HUD,
                _ => LOOKS_AT_CARDS,
            };
            if !dice.chance(strays) {
                self.decided = self.look(battle, delay, dice);
            }
        }
        self.held
    }

    fn look(&mut self, battle: &Battle, delay: u32, dice: &mut Dice) -> Input {
        let hero = battle.hero();
        // People allow for their own movement, but not at first for the enemies'.
        let here = hero.position + self.held.tilt() * (hero.speed * delay as f32 * TICK);
        let watched = nearest_enemies(battle, here);
        let mut urge = Vec2::ZERO;
        for (distance, away) in watched {
            urge += away * (2.0 * (1.0 - distance / FEAR_DISTANCE));
        }
        for warning in battle.dangers() {
            let away = here - warning.position;
            if away.length() < warning.radius + 0.5 {
                urge += away.normalize_or(hero.facing) * 1.5;
            }
        }
        let crystals = battle.crystals().iter().filter(|crystal| !crystal.drawn);
        let nearest = crystals
            .map(|crystal| crystal.position - here)
            .min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        if let Some(to_crystal) = nearest.filter(|offset| offset.length() < CRYSTAL_DISTANCE) {
            urge += to_crystal.normalize_or_zero() * 0.7;
        }
        urge += super::towards_objective(battle, here) * 1.1;
        let inner = Vec2::splat(table().arena.limit - EDGE);
        urge += (here.clamp(-inner, inner) - here) * 0.5;

        let urge = heading(dice.within(-MAX_AIM_ERROR..MAX_AIM_ERROR)).rotate(urge);
        let in_trouble = std::mem::take(&mut self.was_hurt) || watched[0].0 < 1.5;
        Input {
            dash: in_trouble && dice.chance(REMEMBERS_DASH),
            nova: hero.nova_ready() && dice.chance(NOTICES_NOVA),
            ..Input::steer(nearest_keys(urge))
        }
    }
}

/// The distance of each watched enemy and the way away from it, nearest first.
fn nearest_enemies(battle: &Battle, here: Vec2) -> [(f32, Vec2); WATCHED] {
    let mut watched = [(FEAR_DISTANCE, Vec2::ZERO); WATCHED];
    for enemy in battle.enemies() {
        let (away, distance) = (here - enemy.position).normalize_and_length();
        if distance < watched[WATCHED - 1].0 {
            watched[WATCHED - 1] = (distance, away);
            watched.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
    }
    watched
}

/// The closest of a keyboard's eight directions, or none for a faint urge.
fn nearest_keys(urge: Vec2) -> Vec2 {
    /// The sine of a sixteenth of a turn.
    const PRESSED: f32 = 0.383;
    let direction = urge / urge.length().max(0.5);
    direction.map(|axis| f32::from(axis > PRESSED) - f32::from(axis < -PRESSED))
}
