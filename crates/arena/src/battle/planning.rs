//! The arena as a [`Game`], so that the planning bot can play it under rules it has never seen.

use std::f32::consts::TAU;

use dice::maths::heading;
use dice::{Dice, Vec2};
use playtest::{Game, Status};

use super::{Battle, Outcome};
use crate::Input;

const HEADINGS: u32 = 8;
/// Farther than any hero walks within the horizon.
const STROLL: f32 = 8.0;
/// The most that a person's thumb misses a heading by, in radians.
const SLIP: f32 = 0.25;

/// Walk to a place, pressing these buttons on setting out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Errand {
    to: Vec2,
    buttons: Input,
}

impl Game for Battle {
    type Input = Input;
    type Action = Errand;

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

    /// The best streak and a fifth of the XP gathered, less the HP that is missing. Enemies
    /// defeated would not do: any hero who lives defeats about as many as appear.
    fn progress(&self) -> f32 {
        let missing = self.hero.max_hp - self.hero.hp;
        self.best_streak() as f32 + 0.2 * self.growth.gathered as f32 - missing
    }

    fn outlook(&self) -> f32 {
        let hero = &self.hero;
        let wounds = self.enemies().iter().map(|it| 1.0 - it.hp / it.max_hp);
        let charge = self.machine().map_or(0.0, |machine| machine.gained());
        let kept = 0.15 * hero.energy as f32 + 0.5 * f32::from(hero.dash_ready());
        let earned = self.defeated() as f32 + self.growth.gathered as f32 + wounds.sum::<f32>();
        let promise = 0.5 * earned + 5.0 * charge + kept;

        let depth = |warning: &super::Warning| {
            (warning.radius + 0.5 - warning.position.distance(hero.position)).max(0.0)
        };
        let in_circles: f32 = self.warnings().iter().map(depth).sum();
        let near_edge = (hero.position.abs() - (self.table.arena.limit - 6.0)).max(Vec2::ZERO);
        let harm = 2.0 * (hero.max_hp - hero.hp) + 1000.0 * f32::from(hero.hp <= 0.0);
        self.progress() + promise - harm - 5.0 * in_circles - near_edge.length()
    }

    fn horizon(&self) -> u32 {
        40
    }

    fn actions(&self, dice: &mut Dice, actions: &mut Vec<Errand>) {
        let here = self.hero.position;
        // What a card is worth lies beyond the horizon, so any will do.
        let plain = Input {
            pick: 1 + dice.below(3) as u8,
            ..Input::default()
        };
        let errand = |to, buttons| Errand { to, buttons };
        let first = dice.within(0.0..TAU);
        let around = (0..HEADINGS)
            .map(|index| here + heading(first + TAU * index as f32 / HEADINGS as f32) * STROLL);

        let lying = self.crystals.iter().filter(|crystal| !crystal.drawn);
        let nearest = lying
            .map(|crystal| crystal.position)
            .min_by(|a, b| (a.distance_squared(here)).total_cmp(&b.distance_squared(here)));
        let places = nearest.into_iter().chain([here]).chain(around.clone());
        actions.extend(places.map(|to| errand(to, plain)));
        if self.hero.dash_ready() {
            let dash = Input {
                dash: true,
                ..plain
            };
            let foe = self.horde.nearest(here, STROLL);
            let through = foe.map(|foe| here + (foe - here).normalize_or_zero() * STROLL);
            actions.extend(around.step_by(2).chain(through).map(|to| errand(to, dash)));
        }
        if self.hero.nova_ready() {
            actions.push(errand(
                here,
                Input {
                    nova: true,
                    ..plain
                },
            ));
        }
    }

    fn duration(&self, _: &Errand) -> u32 {
        15
    }

    fn input(&self, errand: &Errand, tick: u32) -> Input {
        let steer = Input::steer(errand.to - self.hero.position);
        let Input { x, y, .. } = steer;
        match tick {
            0 => Input {
                x,
                y,
                ..errand.buttons
            },
            _ => steer,
        }
    }

    fn slip(&self, errand: &Errand, shake: f32, dice: &mut Dice) -> Errand {
        let (here, turn) = (self.hero.position, dice.within(-SLIP..SLIP) * shake);
        Errand {
            to: here + heading(turn).rotate(errand.to - here),
            ..*errand
        }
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
        self.growth.dice = dice.stream("cards");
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
