//! Lets bots play the engine's games: the actions for each kind of controls, and the value of a
//! state.

mod build;
mod draw;
mod extra;
mod gesture;
mod habits;
mod hover;
mod slide;
mod walk;

use playtest::{Game, Planning, Status, Thoroughness};
use rng::{Dice, Vec2};

use crate::{Arcade, Body, Controls, Input};
use draw::sketch::Sketch;
use extra::{Extra, extras};
pub(crate) use habits::Habits;
use walk::travel;

/// What the planner counts, in points, for a life, a level won, a meter filled, and a unit of
/// health taken from a hazard.
const LIFE_VALUE: f32 = 8.0;
const LEVEL_VALUE: f32 = 10.0;
const FULL_METER_VALUE: f32 = 1.5;
const DAMAGE_VALUE: f32 = 0.2;
/// The standard deviation of a person's aim, in the game's units: two ticks at a flyer's falling
/// speed.
const AIM_DEVIATION: f32 = 13.0;
/// The ticks that a bot may spend on searching for one level's solution.
const WALKING_THOUGHT: u64 = 140_000;
const DRAWING_THOUGHT: u64 = 80_000;
/// How many sketches are offered at once.
const SKETCHES: usize = 32;

/// One action of a bot: how it moves, and what else it presses meanwhile.
#[derive(Clone, Copy, Debug)]
pub struct Move {
    motion: Motion,
    extra: Extra,
}

#[derive(Clone, Copy, Debug)]
enum Motion {
    Wait,
    Hover(hover::Hover),
    Steer { steer: [i8; 2], late: u32 },
    Slide(slide::Slide),
    Travel(travel::Travel),
    Tap(build::Tap),
    Hop(walk::hop::Hop),
    Sketch(Sketch),
}

impl From<Motion> for Move {
    fn from(motion: Motion) -> Self {
        Self {
            motion,
            extra: Extra::None,
        }
    }
}

impl Arcade {
    fn random_point(&self, dice: &mut Dice) -> Vec2 {
        Vec2::new(dice.unit(), dice.unit()) * self.design().size
    }

    /// Whether a motion that was made for this attempt is out of date. A puzzle is the same in each.
    fn has_left(&self, attempt: u32) -> bool {
        attempt != self.attempt && !self.design().is_puzzle
    }

    /// Whether a bot that always holds the main button may keep it down. A walker must let go on the
    /// ground, to be able to jump again.
    fn can_keep_holding(&self) -> bool {
        let rests = |it: &Body| walk::hop::stands(self, it) && it.velocity.y == 0.0;
        match self.design().controls {
            Controls::Walk => !self.avatar().is_some_and(rests),
            other => other == Controls::Draw && self.world.time > 0.0,
        }
    }

    /// The ticks of one action in a sequence. A person chooses anew no faster than this.
    fn beat(&self) -> u32 {
        match self.design().controls {
            Controls::Tap => 12,
            Controls::Slide | Controls::Steer => 18,
            Controls::Point => 36,
            Controls::Walk | Controls::Draw => 60,
        }
    }

    fn motions(&self, dice: &mut Dice) -> Vec<Motion> {
        let mut motions = Vec::new();
        match self.design().controls {
            _ if self.status != Status::Playing => motions.push(Motion::Wait),
            Controls::Tap => motions = hover::motions(self, dice),
            Controls::Slide => motions = slide::motions(self, dice),
            Controls::Point => motions = build::motions(self, dice),
            Controls::Walk => travel::add_actions(self, dice, &mut motions),
            // A puzzle's search makes its own sketches. These are for a bot that repeats one.
            Controls::Draw if self.design().is_puzzle => {
                let plain = (1..SKETCHES).map(|_| Sketch::plain(self, dice));
                motions.extend(
                    [Sketch::blank(self)]
                        .into_iter()
                        .chain(plain)
                        .map(Motion::Sketch),
                );
            }
            Controls::Draw => {
                motions.push(Motion::Wait);
                motions.extend((0..SKETCHES).map(|_| Motion::Sketch(Sketch::random(self, dice))));
            }
            Controls::Steer => {
                let ways = [0, 127, -127]
                    .into_iter()
                    .flat_map(|x| [[x, 0], [x, 127], [x, -127]]);
                motions.extend(ways.map(|steer| Motion::Steer { steer, late: 0 }));
            }
        }
        motions
    }
}

/// A random number with roughly a standard normal distribution.
fn normal_noise(dice: &mut Dice) -> f32 {
    2.0 * (dice.unit() + dice.unit() + dice.unit() - 1.5)
}

/// How far a fingertip lands from where it was meant to.
fn aim_error(shake: f32, dice: &mut Dice) -> Vec2 {
    Vec2::new(normal_noise(dice), normal_noise(dice)) * AIM_DEVIATION / 3.0 * shake
}

fn quantised(point: Vec2) -> Option<[i16; 2]> {
    Some([point.x as i16, point.y as i16])
}

impl Game for Arcade {
    type Input = Input;
    type Action = Move;

    fn step(&mut self, input: Input) {
        self.tick(input);
    }

    fn status(&self) -> Status {
        self.status
    }

    fn progress(&self) -> f32 {
        self.score() - self.world.ledger.bonus + LEVEL_VALUE * self.cleared as f32
    }

    fn outlook(&self) -> f32 {
        let outlook_bonus = match self.design().controls {
            Controls::Walk => travel::outlook_bonus(self),
            Controls::Point => build::outlook_bonus(self),
            _ => 0.0,
        };
        self.progress()
            + LIFE_VALUE * (self.lives() - self.retries as f32)
            + FULL_METER_VALUE * self.machine.holdings(&self.design().meter_worths)
            + DAMAGE_VALUE * self.world.hazard_damage
            + outlook_bonus
    }

    fn setbacks(&self) -> f32 {
        self.world.ledger.lives_lost + self.retries as f32
    }

    fn horizon(&self) -> u32 {
        match self.design().controls {
            Controls::Tap => 156,
            Controls::Slide | Controls::Steer => 108,
            Controls::Point => 216,
            Controls::Draw if self.design().is_puzzle => 640,
            Controls::Draw => 240,
            Controls::Walk => 900,
        }
    }

    fn planning(&self) -> Planning {
        let (rollouts, calm, alarmed) = match self.design().controls {
            Controls::Tap => (3, 3, 36),
            Controls::Slide | Controls::Steer => (2, 4, 20),
            Controls::Point => (1, 6, 10),
            Controls::Walk if self.design().is_puzzle => {
                return Planning::Solution(WALKING_THOUGHT);
            }
            Controls::Draw if self.design().is_puzzle => {
                return Planning::Solution(DRAWING_THOUGHT);
            }
            Controls::Walk | Controls::Draw => return Planning::OneAction,
        };
        Planning::Sequences(Thoroughness {
            rollouts,
            calm,
            alarmed,
        })
    }

    fn is_played_out(&self, action: &Move, tick: u32) -> bool {
        match action.motion {
            Motion::Travel(it) => it.is_over(self, tick),
            Motion::Hop(it) => it.is_over(self, tick),
            Motion::Sketch(it) => {
                tick >= self.horizon()
                    || self.has_left(it.attempt)
                    || self.status != Status::Playing
            }
            _ => false,
        }
    }

    fn solve(&self, shake: f32, budget: u64, dice: &Dice) -> (Vec<Move>, u64) {
        match self.design().controls {
            Controls::Draw => draw::search::solve(self, shake, budget, dice),
            _ => walk::search::solve(self, shake, budget, dice),
        }
    }

    fn is_delicate(&self) -> bool {
        self.design().controls != Controls::Point
    }

    fn puzzle(&self) -> Option<usize> {
        self.design().is_puzzle.then_some(self.level)
    }

    fn actions(&self, dice: &mut Dice, actions: &mut Vec<Move>) {
        let motions = self.motions(dice);
        actions.extend(motions.iter().map(|&it| Move::from(it)));
        if !matches!(self.planning(), Planning::Sequences(_)) {
            return;
        }
        for extra in extras(self, self.beat(), dice) {
            let with = [motions.first(), dice.pick(&motions)].into_iter().flatten();
            actions.extend(with.map(|&motion| Move { motion, extra }));
        }
    }

    fn variations(&self, of: &Move, dice: &mut Dice, actions: &mut Vec<Move>) {
        match of.motion {
            Motion::Sketch(sketch) => {
                actions.extend(
                    [(); 3].map(|()| Move::from(Motion::Sketch(sketch.mutated(self, &[], dice)))),
                );
            }
            Motion::Travel(_) | Motion::Hop(_) => {}
            motion => {
                let others = extras(self, self.beat(), dice)
                    .into_iter()
                    .chain([Extra::None]);
                actions.extend(
                    others
                        .filter(|it| *it != of.extra)
                        .map(|extra| Move { motion, extra }),
                );
                if of.extra != Extra::None {
                    let motion = dice.pick(&self.motions(&mut dice.clone())).copied();
                    actions.extend(motion.map(|motion| Move { motion, ..*of }));
                }
            }
        }
    }

    fn carry_on(&self, action: &Move) -> Move {
        Move {
            motion: match action.motion {
                Motion::Tap(_) => Motion::Wait,
                lasting => lasting,
            },
            extra: action.extra.carried_on(),
        }
    }

    fn duration(&self, action: &Move) -> u32 {
        match action.motion {
            Motion::Travel(it) => it.duration(self),
            Motion::Sketch(it) if self.has_left(it.attempt) => 0,
            Motion::Sketch(_) => self.horizon(),
            _ => self.beat(),
        }
    }

    fn input(&self, action: &Move, tick: u32) -> Input {
        let moving = match action.motion {
            Motion::Wait => Input::default(),
            Motion::Steer { steer, late } => Input {
                steer: if tick >= late {
                    steer
                } else {
                    self.world.input.steer
                },
                ..Input::default()
            },
            Motion::Hover(it) => it.input(
                self,
                action.extra == Extra::Linger || self.habits.forced.hold,
            ),
            Motion::Slide(it) => it.input(self),
            Motion::Travel(it) => it.input(self).unwrap_or_default(),
            Motion::Tap(it) => it.input(self, tick),
            Motion::Hop(it) => it.input(self, tick),
            Motion::Sketch(it) => it.input(self, tick),
        };
        let mut input = self.with_forced(action.extra.add_to(moving, self, tick));
        input.main |= self.habits.forced.hold && self.world.input.main && self.can_keep_holding();
        input
    }

    fn slip(&self, action: &Move, shake: f32, dice: &mut Dice) -> Move {
        let mut motion = action.motion;
        match &mut motion {
            Motion::Wait => {}
            Motion::Hover(it) => it.slack += normal_noise(dice) * AIM_DEVIATION * shake,
            Motion::Steer { late, .. } => *late += (normal_noise(dice).abs() * 2.0 * shake) as u32,
            Motion::Slide(it) => it.offset += normal_noise(dice) * AIM_DEVIATION * 0.7 * shake,
            Motion::Travel(it) => it.takeoff = normal_noise(dice) * AIM_DEVIATION / 4.0 * shake,
            Motion::Tap(it) => it.offset += aim_error(shake, dice),
            Motion::Hop(it) => *it = it.slipped(shake, dice),
            Motion::Sketch(it) => *it = it.slipped(shake, dice),
        }
        Move {
            motion,
            extra: action.extra.slipped(self.beat(), shake, dice),
        }
    }

    fn hold(&self) -> Input {
        let has_tools = !self.design().tools.is_empty();
        Input {
            main: true,
            switch: true,
            steer: [if has_tools { 0 } else { 127 }, 0],
            pointer: quantised(self.design().size / 2.0),
        }
    }

    fn mash(&self, dice: &mut Dice) -> Input {
        let mut input = Input {
            main: dice.chance(0.5),
            switch: dice.chance(0.2),
            steer: [(); 2].map(|()| (dice.below(3) as i8 - 1) * 127),
            pointer: quantised(self.random_point(dice)).filter(|_| dice.chance(0.5)),
        };
        if let tools @ 1.. = self.design().tools.len() {
            input.steer[0] = dice.below(tools as u32) as i8;
        }
        input
    }

    fn reseed(&mut self, seed: u64) {
        self.level_dice = Dice::new(seed);
        self.machine.reseed(self.level_dice.clone());
    }

    fn hide_unseen(&mut self) {
        let unseen = self.world.bodies.iter().filter(|it| !self.notices(it));
        let unseen: Vec<_> = unseen.map(|it| it.id).collect();
        self.world.bodies.retain(|it| !unseen.contains(&it.id));
    }

    fn switch_off(&mut self, mechanic: usize) {
        self.machine.switch_off(mechanic);
        self.habits.known = self.design().inputs_of(!self.machine.rules_off());
    }

    fn fired(&self, mechanic: usize) -> u32 {
        self.machine.fired(mechanic)
    }
}
