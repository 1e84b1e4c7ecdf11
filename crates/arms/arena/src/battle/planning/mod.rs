//! The arena as a [`Game`], so that the planning bot can play it under rules it has never seen.

mod habit;
mod moves;
mod stretch;

use std::f32::consts::TAU;

use playtest::{Game, Planning, Status, Thoroughness};
use rng::maths::heading;
use rng::{Dice, Vec2};

pub use self::habit::Habit;
use self::moves::MOVE_TICKS;
pub use self::moves::Move;
pub(super) use self::stretch::Stretch;
use super::{Battle, Warning};
use crate::{Input, Outcome, ticks};

// What the planner would give for each of these, in HP.
const LIFE_WORTH: f32 = 200.0;
const KILL_WORTH: f32 = 0.1;
const NOVA_WORTH: f32 = 2.5;
const DASH_WORTH: f32 = 2.0;
/// A full meter of a mod, which it may need beyond the horizon.
const METER_WORTH: f32 = 8.0;
/// A mission's whole goal, a stunned boss, and each unit nearer to where the goal wants the hero.
const GOAL_WORTH: f32 = 600.0;
const STUN_WORTH: f32 = 20.0;
const NEARNESS_WORTH: f32 = 1.0;

impl Game for Battle {
    type Input = Input;
    type Action = Move;

    fn step(&mut self, input: Input) {
        Battle::step(self, input);
    }

    fn status(&self) -> Status {
        match self.outcome {
            None => Status::Playing,
            Some(Outcome::Won) => Status::Won,
            Some(Outcome::Lost) => Status::Lost,
        }
    }

    fn progress(&self) -> f32 {
        self.allowance_left()
    }

    /// Kills count a little, because a thinner horde does less harm later.
    fn outlook(&self) -> f32 {
        let hero = &self.hero;
        let modded = self.machine().zip(self.setup.modded.as_ref());
        let meters = modded.map_or(0.0, |(machine, it)| machine.holdings(&it.meter_worths));
        let held = METER_WORTH * meters
            + NOVA_WORTH * hero.energy as f32 / self.table.nova.energy as f32
            + DASH_WORTH * (1.0 - hero.dash_cooldown());

        let depth = |warning: &Warning| {
            let depth = warning.radius + 0.5 - warning.position.distance(hero.position);
            // There is time to leave a circle that has only just appeared.
            depth.max(0.0) * (2.0 * warning.progress() - 0.8).max(0.0)
        };
        let deepest = self.dangers().map(depth).fold(0.0, f32::max);
        let near_edge = (hero.position.abs() - (self.table.arena.limit - 6.0)).max(Vec2::ZERO);
        let risk = 3.0 * deepest + 0.3 * near_edge.length();
        let loss = self.harm() + LIFE_WORTH * f32::from(hero.hp <= 0.0);
        let astray = self.objective().map_or(0.0, |it| {
            (it.position.distance(hero.position) - 0.7 * it.radius).max(0.0)
        });
        let mission = GOAL_WORTH * self.goal_done()
            + STUN_WORTH * f32::from(self.is_boss_stunned())
            - NEARNESS_WORTH * astray;
        KILL_WORTH * self.defeated() as f32 + held - risk - loss + mission
    }

    fn setbacks(&self) -> f32 {
        self.harm()
    }

    /// Far enough to see a circle explode that has yet to appear.
    fn horizon(&self) -> u32 {
        ticks(self.table.warning.fuse) + 2 * MOVE_TICKS
    }

    fn planning(&self) -> Planning {
        Planning::Sequences(Thoroughness {
            rollouts: 1,
            calm: 1,
            alarmed: 20,
        })
    }

    /// In the arena, a heading that is a little off does about as well as the exact one.
    fn is_delicate(&self) -> bool {
        false
    }

    fn actions(&self, dice: &mut Dice, moves: &mut Vec<Move>) {
        self.list_moves(dice, moves);
    }

    fn variations(&self, of: &Move, _: &mut Dice, moves: &mut Vec<Move>) {
        self.list_deeds(of, moves);
    }

    fn carry_on(&self, begun: &Move) -> Move {
        begun.without_press()
    }

    fn duration(&self, _: &Move) -> u32 {
        MOVE_TICKS
    }

    fn input(&self, chosen: &Move, tick: u32) -> Input {
        self.input_of(chosen, tick)
    }

    fn slip(&self, meant: &Move, shake: f32, dice: &mut Dice) -> Move {
        self.by_hand(meant, shake, dice)
    }

    fn hold(&self) -> Input {
        Input {
            dash: true,
            nova: true,
            pick: 1,
            ..Input::steer(Vec2::X)
        }
    }

    fn mash(&self, dice: &mut Dice) -> Input {
        Input {
            dash: dice.chance(0.5),
            nova: dice.chance(0.5),
            pick: dice.below(4) as u8,
            ..Input::steer(heading(dice.within(0.0..TAU)))
        }
    }

    fn reseed(&mut self, seed: u64) {
        let dice = Dice::new(seed);
        self.spawner.dice = dice.stream("spawns");
        self.levelling.dice = dice.stream("cards");
        if let Some(machine) = &mut self.machine {
            machine.reseed(dice.stream("mod"));
        }
    }

    fn switch_off(&mut self, mechanic: usize) {
        if let Some(machine) = &mut self.machine {
            machine.switch_off(mechanic);
        }
    }

    fn fired(&self, mechanic: usize) -> u32 {
        self.machine().map_or(0, |machine| machine.fired(mechanic))
    }
}
