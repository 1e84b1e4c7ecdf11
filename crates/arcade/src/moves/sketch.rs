//! Drawing: a stroke or two, and then the main button.

use dice::{Dice, Vec2};

use super::{Move, quantised};
use crate::{Arcade, Body, Input};

const SKETCHES: usize = 28;
/// Ticks spent on each stroke, and with the pen lifted after it.
const STROKE_TICKS: u32 = 8;
const BEAT: u32 = STROKE_TICKS + 2;

#[derive(Clone, Copy, Debug)]
pub struct Sketch {
    pub strokes: [Option<[Vec2; 2]>; 2],
    /// The tick at which to press the main button a second time.
    again: u32,
    /// It was meant for this attempt, and ends with it.
    pub attempt: u32,
}

/// A ramp that catches what falls from `source` and leads it part of the way to `mark`.
fn ramp(source: Vec2, mark: Vec2, dice: &mut Dice) -> [Vec2; 2] {
    let (way, drop) = (mark.x - source.x, (mark.y - source.y - 60.0).max(20.0));
    let top = source.y + 20.0 + drop * dice.unit() * dice.within(0.3..1.0);
    let from = Vec2::new(source.x - way.signum() * dice.within(16.0..44.0), top);
    let run = source.x + way * dice.within(0.25..1.05) - from.x;
    let fall = (run.abs() * dice.within(0.12..0.8)).min((mark.y - 30.0 - top).max(12.0));
    [from, from + Vec2::new(run, fall)]
}

pub fn offer(game: &Arcade, dice: &mut Dice, actions: &mut Vec<Move>) {
    let design = game.design();
    let places = |kinds| -> Vec<Vec2> {
        game.world
            .of_kinds(kinds)
            .map(|it: &Body| it.position)
            .collect()
    };
    let [sources, goals, prizes] = [design.allies, design.goals, design.pickups].map(places);
    if !design.is_puzzle {
        actions.push(Move::Wait);
    }
    for _ in 0..SKETCHES {
        let mut any = |places: &[Vec2], usually: f32| {
            let place = dice.pick(places).filter(|_| dice.chance(usually));
            place.copied().unwrap_or_else(|| game.spot(dice))
        };
        let (source, via, goal) = (any(&sources, 0.95), any(&prizes, 0.6), any(&goals, 0.95));
        let strokes = if dice.chance(0.45) {
            [Some(ramp(source, goal, dice)), None]
        } else {
            let first = ramp(source, via, dice);
            let flight = (first[1] - first[0]).normalize_or_zero() * dice.within(10.0..70.0);
            [Some(first), Some(ramp(first[1] + flight, goal, dice))]
        };
        actions.push(Move::Sketch(Sketch {
            strokes,
            again: dice.between(60..=240),
            attempt: game.attempt,
        }));
    }
}

impl Sketch {
    pub fn input(self, game: &Arcade, tick: u32) -> Input {
        if self.attempt != game.attempt {
            return Input::default();
        }
        let stroke = self.strokes.get((tick / BEAT) as usize).copied().flatten();
        let along = (tick % BEAT) as f32 / STROKE_TICKS as f32;
        let drawing = stroke.filter(|_| along <= 1.0);
        Input {
            pointer: drawing.and_then(|[from, to]| quantised(from.lerp(to, along))),
            main: tick == 2 * BEAT || tick == self.again,
            ..Input::default()
        }
    }
}
