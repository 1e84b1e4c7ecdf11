//! Lets bots play the engine's games: the actions for each kind of controls, and the value of a
//! state.

mod build;
mod explore;
mod hover;
mod sketch;
mod slide;
mod travel;

use playtest::{Game, Status};
use rng::{Dice, Vec2};

use crate::{Arcade, Controls, Input};

/// What the planner counts, in points, for a life, a level won, a meter filled, and a unit of
/// health taken from a hazard.
const LIFE_VALUE: f32 = 8.0;
const LEVEL_VALUE: f32 = 10.0;
const FULL_METER_VALUE: f32 = 1.5;
const DAMAGE_VALUE: f32 = 0.2;
/// The standard deviation of a person's aim, in the game's units: two ticks at a flyer's falling
/// speed.
const AIM_DEVIATION: f32 = 13.0;

#[derive(Clone, Copy, Debug)]
pub enum Move {
    Wait,
    Hover(hover::Hover),
    Steer {
        steer: [i8; 2],
        main: bool,
        switch: bool,
        late: u32,
    },
    Slide(slide::Slide),
    Travel(travel::Travel),
    Tap(build::Tap),
    Sketch(sketch::Sketch),
}

impl Arcade {
    fn random_point(&self, dice: &mut Dice) -> Vec2 {
        Vec2::new(dice.unit(), dice.unit()) * self.design().size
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
        self.score() + LEVEL_VALUE * self.cleared as f32
    }

    fn outlook(&self) -> f32 {
        let outlook_bonus = match self.design().controls {
            Controls::Walk => travel::outlook_bonus(self),
            Controls::Point => build::outlook_bonus(self),
            _ => 0.0,
        };
        let lives = self.lives() - self.retries as f32;
        self.progress()
            + LIFE_VALUE * lives
            + FULL_METER_VALUE * self.machine.gained()
            + DAMAGE_VALUE * self.world.hazard_damage
            + outlook_bonus
    }

    fn horizon(&self) -> u32 {
        match self.design().controls {
            Controls::Tap | Controls::Steer => 88,
            Controls::Slide => 104,
            Controls::Point => 200,
            Controls::Draw if self.design().is_puzzle => 640,
            Controls::Draw => 240,
            Controls::Walk => 900,
        }
    }

    fn is_played_out(&self, action: &Move, tick: u32) -> bool {
        match action {
            Move::Travel(it) => it.is_over(self, tick),
            Move::Sketch(it) => it.attempt != self.attempt || self.status != Status::Playing,
            _ => false,
        }
    }

    fn is_delicate(&self) -> bool {
        self.design().controls != Controls::Point
    }

    fn puzzle(&self) -> Option<usize> {
        self.design().is_puzzle.then_some(self.level)
    }

    fn actions(&self, dice: &mut Dice, actions: &mut Vec<Move>) {
        if self.status != Status::Playing {
            return actions.push(Move::Wait);
        }
        match self.design().controls {
            Controls::Tap => hover::add_actions(self, dice, actions),
            Controls::Slide => slide::add_actions(self, dice, actions),
            Controls::Walk => travel::add_actions(self, dice, actions),
            Controls::Point => build::add_actions(self, dice, actions),
            Controls::Draw => sketch::add_actions(self, dice, actions),
            Controls::Steer => {
                let go = |steer, main, switch| Move::Steer {
                    steer,
                    main,
                    switch,
                    late: 0,
                };
                for steer in [[0, 0], [127, 0], [-127, 0], [0, 127], [0, -127]] {
                    actions.extend([go(steer, false, false), go(steer, true, false)]);
                }
                actions.push(go([0, 0], false, true));
            }
        }
    }

    fn variations(&self, of: &Move, dice: &mut Dice, actions: &mut Vec<Move>) {
        if let Move::Sketch(sketch) = of {
            actions.extend([(); 3].map(|()| Move::Sketch(sketch.varied(self, dice))));
        }
    }

    fn duration(&self, action: &Move) -> u32 {
        match action {
            Move::Hover(_) | Move::Steer { .. } => 24,
            Move::Slide(_) => 28,
            Move::Tap(_) => 40,
            Move::Wait => 60,
            Move::Travel(it) => it.duration(self),
            Move::Sketch(it) if it.attempt != self.attempt => 0,
            Move::Sketch(_) => self.horizon(),
        }
    }

    fn input(&self, action: &Move, tick: u32) -> Input {
        match *action {
            Move::Steer {
                steer,
                main,
                switch,
                late,
            } if tick >= late => Input {
                steer,
                main: main && tick == late,
                switch: switch && tick == late,
                pointer: None,
            },
            Move::Wait | Move::Steer { .. } => Input::default(),
            Move::Hover(it) => it.input(self, tick),
            Move::Slide(it) => it.input(self, tick),
            Move::Travel(it) => it.input(self).unwrap_or_default(),
            Move::Tap(it) => it.input(self, tick),
            Move::Sketch(it) => it.input(self, tick),
        }
    }

    fn slip(&self, action: &Move, shake: f32, dice: &mut Dice) -> Move {
        let mut slipped = *action;
        match &mut slipped {
            Move::Wait => {}
            Move::Hover(it) => it.slack += normal_noise(dice) * AIM_DEVIATION * shake,
            Move::Steer { late, .. } => *late += (normal_noise(dice).abs() * 2.0 * shake) as u32,
            Move::Slide(it) => it.offset += normal_noise(dice) * AIM_DEVIATION * 0.7 * shake,
            Move::Travel(it) => it.takeoff = normal_noise(dice) * AIM_DEVIATION / 4.0 * shake,
            Move::Tap(it) => it.offset += aim_error(shake, dice),
            Move::Sketch(it) => {
                for stroke in it.strokes.iter_mut().flatten() {
                    let aim_error = aim_error(shake, dice);
                    *stroke = stroke.map(|end| end + aim_error);
                }
            }
        }
        slipped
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

    fn switch_off(&mut self, mechanic: usize) {
        self.machine.switch_off(mechanic);
    }

    fn fired(&self, mechanic: usize) -> u32 {
        self.machine.fired(mechanic)
    }
}
