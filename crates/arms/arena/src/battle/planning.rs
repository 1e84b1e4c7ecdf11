//! The arena as a [`Game`], so that the planning bot can play it under rules it has never seen.

use std::f32::consts::TAU;

use playtest::{Game, Planning, Status};
use rng::maths::heading;
use rng::{Dice, Vec2};

use super::Battle;
use crate::{Input, Outcome};

const HEADINGS: u32 = 6;
/// How far away the planner's destinations are: more than any hero walks within its horizon.
const WALK_DISTANCE: f32 = 8.0;
/// Within this distance of its destination, the planner lets go of the stick.
const ARRIVAL_DISTANCE: f32 = 0.5;
/// The most that a person's thumb misses a heading by, in radians.
const MAX_AIM_ERROR: f32 = 0.25;

/// One choice of the planner: walk to a place, and press these buttons in the first tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Walk {
    to: Vec2,
    buttons: Input,
}

impl Battle {
    /// Counts progress and firings from now, so that bots can be compared over one stretch.
    pub fn begin_stretch(&mut self) {
        self.progress_baseline += self.progress();
        if let Some(machine) = &mut self.machine {
            machine.forget_firings();
        }
    }

    /// From now on these rules of the mod, given as one bit for each index, do nothing.
    pub fn switch_off_rules(&mut self, rules: u128) {
        if let Some(machine) = &mut self.machine {
            machine.switch_off_rules(rules);
        }
    }
}

impl Game for Battle {
    type Input = Input;
    type Action = Walk;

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

    /// 0.5 × (kills + XP) − missing HP. The streak is too noisy for a short trial: one bite ends it.
    fn progress(&self) -> f32 {
        let earned = self.defeated() as f32 + self.levelling.gathered as f32;
        0.5 * earned - (self.hero.max_hp - self.hero.hp) - self.progress_baseline
    }

    fn outlook(&self) -> f32 {
        let hero = &self.hero;
        let wounds = self.enemies().iter().map(|it| 1.0 - it.hp / it.max_hp);
        let modded = self.machine().zip(self.setup.modded.as_ref());
        let charge = modded.map_or(0.0, |(machine, it)| machine.holdings(&it.meter_worths));
        let unspent = 0.08 * hero.energy as f32 + 0.5 * f32::from(hero.dash_ready());
        let expected_gain = 0.5 * wounds.sum::<f32>() + 10.0 * charge + unspent;

        let depth = |warning: &super::Warning| {
            let depth = warning.radius + 0.5 - warning.position.distance(hero.position);
            // There is time to leave a circle that has only just appeared.
            depth.max(0.0) * (2.0 * warning.progress() - 0.8).max(0.0)
        };
        let in_circles: f32 = self.warnings().iter().map(depth).sum();
        let near_edge = (hero.position.abs() - (self.table.arena.limit - 6.0)).max(Vec2::ZERO);
        let harm = hero.max_hp - hero.hp + 1000.0 * f32::from(hero.hp <= 0.0);
        self.progress() + expected_gain - harm - 5.0 * in_circles - near_edge.length()
    }

    fn horizon(&self) -> u32 {
        40
    }

    fn planning(&self) -> Planning {
        Planning::OneAction
    }

    /// In the arena, a heading that is a little off does about as well as the exact one.
    fn is_delicate(&self) -> bool {
        false
    }

    fn actions(&self, dice: &mut Dice, actions: &mut Vec<Walk>) {
        let here = self.hero.position;
        let walk = |to, buttons| Walk { to, buttons };
        let first = dice.within(0.0..TAU);
        let around = (0..HEADINGS).map(|index| {
            here + heading(first + TAU * index as f32 / HEADINGS as f32) * WALK_DISTANCE
        });

        let lying = self.crystals.iter().filter(|crystal| !crystal.drawn);
        let crystal = nearest(here, lying.map(|it| it.position));
        // Only a mod can give a reason to walk into a warning circle.
        let circles = self.warnings().iter().filter(|_| self.machine.is_some());
        let circle = nearest(here, circles.map(|it| it.position));
        let places = (crystal.into_iter().chain([here]).chain(around.clone())).chain(circle);
        let plain = Input::default();
        actions.extend(places.map(|to| walk(to, plain)));
        if self.hero.dash_ready() {
            let dash = Input {
                dash: true,
                ..plain
            };
            let foe = self.horde.nearest(here, WALK_DISTANCE);
            let through = foe.map(|foe| here + (foe - here).normalize_or_zero() * WALK_DISTANCE);
            actions.extend(around.step_by(2).chain(through).map(|to| walk(to, dash)));
        }
        if self.hero.nova_ready() {
            actions.push(walk(
                here,
                Input {
                    nova: true,
                    ..plain
                },
            ));
        }
    }

    fn duration(&self, _: &Walk) -> u32 {
        20
    }

    fn input(&self, walk: &Walk, tick: u32) -> Input {
        let way = walk.to - self.hero.position;
        let Input { x, y, .. } = Input::steer(way * f32::from(way.length() > ARRIVAL_DISTANCE));
        let buttons = match tick {
            0 => walk.buttons,
            _ => Input::default(),
        };
        Input {
            x,
            y,
            // What a card is worth lies beyond the horizon, so the first will do.
            pick: 1,
            ..buttons
        }
    }

    fn slip(&self, walk: &Walk, shake: f32, dice: &mut Dice) -> Walk {
        let (here, turn) = (
            self.hero.position,
            dice.within(-MAX_AIM_ERROR..MAX_AIM_ERROR) * shake,
        );
        Walk {
            to: here + heading(turn).rotate(walk.to - here),
            ..*walk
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

fn nearest(here: Vec2, places: impl Iterator<Item = Vec2>) -> Option<Vec2> {
    places.min_by(|a, b| (a.distance_squared(here)).total_cmp(&b.distance_squared(here)))
}
