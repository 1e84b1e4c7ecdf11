//! Bot motions for `controls draw`: one or two strokes, and then the main button.

use rng::{Dice, Vec2};
use rules::KindSet;

use super::{Motion, quantised};
use crate::{Arcade, Input};

const SKETCHES: usize = 32;
/// How far an end of a stroke may be moved in a variation.
const MAX_SHIFT: f32 = 40.0;
/// The ticks spent drawing a stroke.
const STROKE_TICKS: u32 = 8;
/// The ticks from the start of one stroke to the start of the next.
const STROKE_PERIOD: u32 = STROKE_TICKS + 2;

#[derive(Clone, Copy, Debug)]
pub struct Sketch {
    pub strokes: [Option<[Vec2; 2]>; 2],
    /// The tick at which to press the main button a second time.
    again: u32,
    /// The attempt that the sketch was made for. It stops when that attempt ends.
    pub attempt: u32,
}

/// A ramp that catches what falls from `source` and leads it part of the way to `goal`.
fn ramp(source: Vec2, goal: Vec2, dice: &mut Dice) -> [Vec2; 2] {
    let (way, drop) = (goal.x - source.x, (goal.y - source.y - 60.0).max(20.0));
    let top = source.y + 20.0 + drop * dice.unit() * dice.within(0.3..1.0);
    let from = Vec2::new(source.x - way.signum() * dice.within(16.0..44.0), top);
    let run = source.x + way * dice.within(0.25..1.05) - from.x;
    let fall = (run.abs() * dice.within(0.12..0.8)).min((goal.y - 30.0 - top).max(12.0));
    [from, from + Vec2::new(run, fall)]
}

/// A ramp that catches what falls from `source` and rolls it through `prize`, and on toward `goal`
/// if that lies further the same way.
fn ramp_through(source: Vec2, prize: Vec2, goal: Vec2, dice: &mut Dice) -> [Vec2; 2] {
    let way = (prize.x - source.x).signum();
    let under = prize + Vec2::Y * dice.within(2.0..16.0);
    let run = (prize.x - source.x).abs() + dice.within(16.0..30.0);
    let slope = dice
        .within(0.15..0.9)
        .min((under.y - source.y - 20.0) / run);
    let beyond = ((goal.x - prize.x) * way).max(0.0) * dice.within(0.0..0.8);
    let along = Vec2::new(way, slope);
    [
        under - along * run,
        under + along * (beyond - dice.within(0.0..20.0)),
    ]
}

/// A place where a second ramp might catch what falls off this one.
fn landing([from, to]: [Vec2; 2], dice: &mut Dice) -> Vec2 {
    to + (to - from).normalize_or_zero() * dice.within(10.0..70.0)
}

fn places(game: &Arcade, kinds: KindSet) -> Vec<Vec2> {
    game.world.of_kinds(kinds).map(|it| it.position).collect()
}

pub fn add_actions(game: &Arcade, dice: &mut Dice, actions: &mut Vec<Motion>) {
    let design = game.design();
    let [sources, goals, prizes] =
        [design.allies, design.goals, design.pickups].map(|it| places(game, it));
    if !design.is_puzzle {
        actions.push(Motion::Wait);
    }
    for _ in 0..SKETCHES {
        let mut any = |places: &[Vec2], usually: f32| {
            let place = dice.pick(places).filter(|_| dice.chance(usually));
            place.copied().unwrap_or_else(|| game.random_point(dice))
        };
        let (source, via, goal) = (any(&sources, 0.95), any(&prizes, 0.9), any(&goals, 0.95));
        let first = match dice.below(5) {
            0 => ramp(source, goal, dice),
            1 => ramp(source, via, dice),
            _ => ramp_through(source, via, goal, dice),
        };
        let caught = landing(first, dice);
        let lower = dice.pick(&prizes).filter(|it| it.y > caught.y + 30.0);
        let second = match (dice.below(3), lower) {
            (0, _) => None,
            (1, Some(&prize)) => Some(ramp_through(caught, prize, goal, dice)),
            _ => Some(ramp(caught, goal, dice)),
        };
        let strokes = [Some(first), second];
        actions.push(Motion::Sketch(Sketch {
            strokes,
            again: dice.between(60..=240),
            attempt: game.attempt,
        }));
    }
}

impl Sketch {
    /// A variation: one stroke is moved, one end of it is moved, or a second stroke is added toward
    /// a goal.
    pub fn varied(mut self, game: &Arcade, dice: &mut Dice) -> Self {
        let shift = Vec2::new(
            dice.within(-MAX_SHIFT..MAX_SHIFT),
            dice.within(-MAX_SHIFT..MAX_SHIFT),
        );
        let (which, how) = (dice.below(2) as usize, dice.below(3));
        match (self.strokes[which], self.strokes[0]) {
            (Some([from, to]), _) => {
                self.strokes[which] = Some(match how {
                    0 => [
                        from + shift * Vec2::new(0.3, 1.5),
                        to + shift * Vec2::new(0.3, 1.5),
                    ],
                    1 => [from + shift * Vec2::new(0.3, 1.0), to],
                    _ => [from, to + shift],
                });
            }
            (None, Some(first)) if how < 2 => {
                let goal = dice.pick(&places(game, game.design().goals)).copied();
                self.strokes[1] = goal.map(|goal| ramp(landing(first, dice), goal, dice));
            }
            (None, first) => self.strokes[0] = first.map(|[from, to]| [from, to + shift]),
        }
        self
    }

    pub fn input(self, game: &Arcade, tick: u32) -> Input {
        if self.attempt != game.attempt {
            return Input::default();
        }
        let stroke = self
            .strokes
            .get((tick / STROKE_PERIOD) as usize)
            .copied()
            .flatten();
        let along = (tick % STROKE_PERIOD) as f32 / STROKE_TICKS as f32;
        let drawing = stroke.filter(|_| along <= 1.0);
        Input {
            pointer: drawing.and_then(|[from, to]| quantised(from.lerp(to, along))),
            main: tick == 2 * STROKE_PERIOD || tick == self.again,
            ..Input::default()
        }
    }
}
