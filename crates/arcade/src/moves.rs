//! What a bot may choose to do under each kind of controls.

use dice::{Dice, Vec2};
use playtest::{Game, Status};

use crate::physics::TICK;
use crate::{Arcade, Body, Controls, Input};

/// In points, to the planner.
const LIFE: f32 = 8.0;
const LEVEL: f32 = 10.0;
const FULL_METER: f32 = 1.5;
/// The deviation of a person's aim, in the game's units: two ticks at a flyer's falling speed.
const AIM: f32 = 13.0;
/// Nobody taps faster than seven times a second.
const QUICKEST_TAP: f32 = 8.0 * TICK;
const STROKE_TICKS: u32 = 8;

#[derive(Clone, Copy, Debug)]
pub enum Move {
    Wait,
    /// After `wait` ticks, tap whenever the avatar sinks `slack` below the next goal or pickup.
    Hover {
        prize: bool,
        slack: f32,
        wait: u32,
    },
    Walk {
        steer: [i8; 2],
        main: bool,
        switch: bool,
        late: u32,
    },
    /// A tap, when both ends are the same.
    Stroke {
        from: Vec2,
        to: Vec2,
    },
}

impl Arcade {
    fn hover(&self, prize: bool, slack: f32) -> Option<bool> {
        let (world, design) = (&self.world, self.design());
        let avatar = world.avatar()?;
        let ahead = |it: &&Body| it.position.x + it.half.x + avatar.half.x > avatar.position.x;
        let mut mark: Option<&Body> = None;
        for body in self.bodies().filter(ahead) {
            // A pickup beats the goal that it sits in.
            let (wanted, lead) = match prize && design.pickups.has(body.kind) {
                true => (true, 1.0),
                false => (design.goals.has(body.kind), 0.0),
            };
            if wanted && mark.is_none_or(|it| body.position.x - lead < it.position.x) {
                mark = Some(body);
            }
        }
        let level = mark.map_or(design.size.y / 2.0, |it| it.position.y);
        Some((avatar.position.y - level) * (world.down.y * world.gravity).signum() > slack)
    }

    fn spot(&self, dice: &mut Dice) -> Vec2 {
        Vec2::new(dice.unit(), dice.unit()) * self.design().size
    }
}

/// Close to a normal deviate.
fn wobble(dice: &mut Dice) -> f32 {
    2.0 * (dice.unit() + dice.unit() + dice.unit() - 1.5)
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
        self.score() + LEVEL * self.level as f32
    }

    fn outlook(&self) -> f32 {
        self.progress() + LIFE * self.lives() + FULL_METER * self.machine.gained()
    }

    fn horizon(&self) -> u32 {
        match self.design().controls {
            Controls::Tap | Controls::Steer => 88,
            Controls::Point | Controls::Draw => 240,
        }
    }

    fn actions(&self, dice: &mut Dice, actions: &mut Vec<Move>) {
        match self.design().controls {
            Controls::Tap => {
                let hover = |prize, slack, wait| Move::Hover { prize, slack, wait };
                actions.push(hover(false, 30.0, 0));
                for low in [20.0, 35.0, 5.0, 50.0, -10.0] {
                    actions.push(hover(false, low + dice.within(0.0..15.0), 0));
                }
                actions.push(hover(false, 30.0, dice.between(8..=30)));
                if self.world.of_kinds(self.design().pickups).next().is_some() {
                    actions.extend(
                        [10.0, 30.0].map(|low| hover(true, low + dice.within(0.0..20.0), 0)),
                    );
                }
            }
            Controls::Steer => {
                let walk = |steer, main, switch| Move::Walk {
                    steer,
                    main,
                    switch,
                    late: 0,
                };
                for steer in [[0, 0], [127, 0], [-127, 0], [0, 127], [0, -127]] {
                    actions.extend([walk(steer, false, false), walk(steer, true, false)]);
                }
                actions.push(walk([0, 0], false, true));
            }
            controls @ (Controls::Point | Controls::Draw) => {
                actions.push(Move::Wait);
                for _ in 0..48 {
                    let from = self.spot(dice);
                    let to = if controls == Controls::Draw {
                        self.spot(dice)
                    } else {
                        from
                    };
                    actions.push(Move::Stroke { from, to });
                }
            }
        }
    }

    fn duration(&self, action: &Move) -> u32 {
        match action {
            Move::Hover { .. } | Move::Walk { .. } => 24,
            Move::Wait | Move::Stroke { .. } => 60,
        }
    }

    fn input(&self, action: &Move, tick: u32) -> Input {
        let mut input = Input::default();
        match *action {
            Move::Hover { prize, slack, wait } if tick >= wait && !self.world.input.main => {
                let ready = self.world.rest >= QUICKEST_TAP;
                input.main = ready && self.hover(prize, slack).unwrap_or(true);
            }
            Move::Walk {
                steer,
                main,
                switch,
                late,
            } if tick >= late => {
                let first = tick == late;
                (input.steer, input.main, input.switch) = (steer, main && first, switch && first);
            }
            Move::Stroke { from, to } if tick <= STROKE_TICKS => {
                input.pointer = quantised(from.lerp(to, tick as f32 / STROKE_TICKS as f32));
            }
            _ => {}
        }
        input
    }

    fn slip(&self, action: &Move, shake: f32, dice: &mut Dice) -> Move {
        let mut slipped = *action;
        match &mut slipped {
            Move::Wait => {}
            Move::Hover { slack, .. } => *slack += wobble(dice) * AIM * shake,
            Move::Walk { late, .. } => *late += (wobble(dice).abs() * 2.0 * shake) as u32,
            Move::Stroke { from, to } => {
                let miss = Vec2::new(wobble(dice), wobble(dice)) * AIM / 3.0 * shake;
                (*from, *to) = (*from + miss, *to + miss);
            }
        }
        slipped
    }

    fn hold(&self) -> Input {
        let pointer = quantised(self.design().size / 2.0);
        Input {
            main: true,
            switch: true,
            steer: [127, 0],
            pointer,
        }
    }

    fn mash(&self, dice: &mut Dice) -> Input {
        Input {
            main: dice.chance(0.5),
            switch: dice.chance(0.2),
            steer: [(); 2].map(|()| (dice.below(3) as i8 - 1) * 127),
            pointer: quantised(self.spot(dice)).filter(|_| dice.chance(0.5)),
        }
    }

    fn reseed(&mut self, seed: u64) {
        self.course = Dice::new(seed);
        self.machine.reseed(self.course.clone());
    }

    fn switch_off(&mut self, mechanic: usize) {
        self.machine.switch_off(mechanic);
    }

    fn fired(&self, mechanic: usize) -> u32 {
        self.machine.fired(mechanic)
    }
}
