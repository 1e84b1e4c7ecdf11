//! A bot's whole attempt under `controls draw`: some strokes, the main button, and then timed gestures.

use rng::{Dice, Vec2, maths};
use rules::KindSet;

use crate::bots::gesture::Gesture;
use crate::bots::{aim_error, quantised};
use crate::{Arcade, Design, Input};

const STROKES: usize = 3;
const GESTURES: usize = 2;
/// How far an end of a stroke, and a gesture's tick, may be moved in a mutation.
const MAX_SHIFT: f32 = 40.0;
const MAX_DELAY: f32 = 20.0;
/// The ticks spent drawing a stroke.
const STROKE_TICKS: u32 = 8;
/// The ticks from the start of one stroke to the start of the next.
const STROKE_PERIOD: u32 = STROKE_TICKS + 2;
/// The tick at which the main button is first pressed.
const START_TICK: u32 = STROKES as u32 * STROKE_PERIOD;
/// The ticks within which a gesture begins.
const GESTURE_TICKS: std::ops::RangeInclusive<u32> = START_TICK + 10..=START_TICK + 190;

#[derive(Clone, Copy, Debug)]
pub struct Sketch {
    strokes: [Option<[Vec2; 2]>; STROKES],
    gestures: [Option<Gesture>; GESTURES],
    /// The attempt that the sketch was made for.
    pub attempt: u32,
}

/// A shot, as it was seen in an attempt.
#[derive(Clone, Copy)]
pub struct Sighting {
    pub at: Vec2,
    pub velocity: Vec2,
    pub tick: u32,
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

impl Design {
    /// The kinds that a rule has any of these touch.
    pub(super) fn touched_by(&self, kinds: KindSet) -> KindSet {
        let those = (0..).zip(&self.kinds).filter(|it| kinds.has(it.0));
        KindSet(those.fold(0, |set, it| set | it.1.touches.0))
    }
}

/// Somewhere that shots might be wanted: a goal, or any other thing that they act on.
fn target(game: &Arcade, dice: &mut Dice) -> Vec2 {
    let design = game.design();
    let touched = design.touched_by(design.program.kinds_with("shot")).0;
    let kinds = (0..64).map(|it| KindSet(touched & 1 << it));
    let others = Vec::from_iter(kinds.map(|it| places(game, it)).filter(|it| !it.is_empty()));
    let places = match dice.pick(&others).filter(|_| dice.chance(0.65)) {
        Some(places) => places.clone(),
        None => places(game, design.goals),
    };
    let place = dice.pick(&places).filter(|_| dice.chance(0.95));
    place.copied().unwrap_or_else(|| game.random_point(dice))
}

/// A stroke across a shot's path: a ramp that leads it toward `target`, or a board at any angle.
fn deflector(seen: Sighting, target: Vec2, dice: &mut Dice) -> [Vec2; 2] {
    let at = seen.at + seen.velocity.normalize_or_zero() * 12.0;
    if dice.chance(0.3) {
        let angle = dice.within(-1.0..1.0) * dice.within(0.0..1.6);
        let half = maths::heading(angle) * dice.within(26.0..60.0);
        return [at - half, at + half];
    }
    let way = target.x - at.x;
    let along = Vec2::new(
        way.signum(),
        dice.within(0.1..0.9) * seen.velocity.y.signum(),
    );
    let run = (way.abs() * dice.within(0.15..1.0)).max(30.0);
    [at - along * dice.within(16.0..32.0), at + along * run]
}

/// Two strokes that gather shots, so that a gesture can act on them all at once.
fn basin(seen: Sighting, dice: &mut Dice) -> [[Vec2; 2]; 2] {
    let (bottom, width) = (seen.at + Vec2::Y * 24.0, dice.within(26.0..44.0));
    [-1.0, 1.0].map(|side| {
        [
            bottom + Vec2::new(-6.0 * side, 6.0),
            bottom + Vec2::new(side * width, -36.0),
        ]
    })
}

fn random_gesture(game: &Arcade, dice: &mut Dice) -> Option<Gesture> {
    let mut all = Gesture::all(game, dice);
    all.retain(|it| !it.is_plain(game) || dice.chance(0.05));
    let gesture = *dice.pick(&all)?;
    Some(Gesture {
        at: dice.between(GESTURE_TICKS),
        ticks: dice.between(15..=120),
        ..gesture
    })
}

impl Sketch {
    /// It only presses the main button.
    pub fn blank(game: &Arcade) -> Self {
        Self {
            strokes: [None; STROKES],
            gestures: [None; GESTURES],
            attempt: game.attempt,
        }
    }

    /// The move that takes no thought: one ramp from an ally toward a goal, and any gesture.
    pub fn plain(game: &Arcade, dice: &mut Dice) -> Self {
        let [source, goal] = [game.design().allies, game.design().goals].map(|kinds| {
            let place = places(game, kinds).first().copied();
            place.unwrap_or_else(|| game.random_point(dice))
        });
        Self {
            strokes: [Some(ramp(source, goal, dice)), None, None],
            gestures: [random_gesture(game, dice), None],
            attempt: game.attempt,
        }
    }

    /// One or two ramps that lead from an ally, perhaps by way of something else, to a goal.
    pub fn random(game: &Arcade, dice: &mut Dice) -> Self {
        let design = game.design();
        let [sources, goals, prizes] =
            [design.allies, design.goals, design.pickups].map(|it| places(game, it));
        let mut any = |places: &[Vec2], usually: f32| {
            let place = dice.pick(places).filter(|_| dice.chance(usually));
            place.copied().unwrap_or_else(|| game.random_point(dice))
        };
        let (source, goal) = (any(&sources, 0.95), any(&goals, 0.95));
        let via = match dice.pick(&prizes).filter(|_| dice.chance(0.6)) {
            Some(&prize) => prize,
            None => target(game, dice),
        };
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
        Self {
            strokes: [Some(first), second, None],
            gestures: [random_gesture(game, dice), None],
            attempt: game.attempt,
        }
        .within(game.ink())
    }

    pub fn strokes(&self) -> impl Iterator<Item = &[Vec2; 2]> {
        self.strokes.iter().flatten()
    }

    /// The tick of its last press or release.
    pub fn last_input(&self) -> u32 {
        let ends = self
            .gestures
            .iter()
            .flatten()
            .map(|it| it.at + if it.lasts() { it.ticks } else { 0 });
        ends.fold(START_TICK, u32::max)
    }

    /// With every stroke shortened alike, if there is not the ink for them all.
    fn within(mut self, ink: f32) -> Self {
        let share = ink
            / self
                .strokes()
                .map(|it| it[0].distance(it[1]))
                .sum::<f32>()
                .max(ink)
                .max(1.0);
        for [from, to] in self.strokes.iter_mut().flatten() {
            *to = from.lerp(*to, share);
        }
        self
    }

    /// With one stroke or gesture added, moved or dropped. `sightings` are of its own attempt.
    pub fn mutated(self, game: &Arcade, sightings: &[Sighting], dice: &mut Dice) -> Self {
        self.changed(game, sightings, dice).within(game.ink())
    }

    fn changed(mut self, game: &Arcade, sightings: &[Sighting], dice: &mut Dice) -> Self {
        let gesture = random_gesture(game, dice).filter(|_| dice.chance(0.35));
        if let Some(mut fresh) = gesture {
            if let Some(seen) = dice.pick(sightings) {
                fresh.at = seen.tick.max(*GESTURE_TICKS.start());
            }
            let slot = &mut self.gestures[usize::from(dice.chance(0.35))];
            let mut nudged =
                |ticks: u32| (ticks as f32 + dice.within(-MAX_DELAY..MAX_DELAY)) as u32;
            let (at, ticks) = slot.map_or((0, 0), |it| (nudged(it.at), nudged(it.ticks)));
            *slot = match (*slot, dice.below(8)) {
                (Some(old), 0..5) => Some(Gesture {
                    at: at.max(START_TICK + 6),
                    ticks: ticks.max(6),
                    ..old
                }),
                (Some(_), 5) => None,
                _ => Some(fresh),
            };
            return self;
        }
        let drawn = Vec::from_iter((0..STROKES).filter(|&it| self.strokes[it].is_some()));
        let (chosen, how) = (dice.pick(&drawn).copied(), dice.below(10));
        let reach = MAX_SHIFT * dice.within(0.2..1.0);
        let shift = Vec2::new(dice.within(-reach..reach), dice.within(-reach..reach));
        match (chosen, how) {
            (Some(index), 0..6) => {
                self.strokes[index] = self.strokes[index].map(|[from, to]| match how {
                    0 | 1 => [from, to].map(|it| it + shift * Vec2::new(0.5, 1.5)),
                    2 => [from + shift * Vec2::new(0.5, 1.0), to],
                    _ => [from, to + shift],
                });
            }
            (Some(index), 6) if drawn.len() > 1 => self.strokes[index] = None,
            _ => {
                let free = self.strokes.iter().position(Option::is_none);
                let index = free.filter(|_| dice.chance(0.75)).or(chosen).unwrap_or(0);
                // A late stroke spoils less of what the sketch already does.
                let late = dice.unit().sqrt() * sightings.len() as f32;
                let (target, seen) = (target(game, dice), sightings.get(late as usize));
                if let Some(&seen) =
                    seen.filter(|_| self.gestures.iter().any(Option::is_some) && dice.chance(0.3))
                {
                    let sides = basin(seen, dice);
                    self.strokes[1..].copy_from_slice(&sides.map(Some));
                    return self;
                }
                self.strokes[index] = Some(match (seen, self.strokes[0]) {
                    (Some(&seen), _) => deflector(seen, target, dice),
                    (None, Some(first)) => ramp(landing(first, dice), target, dice),
                    (None, None) => return Self::random(game, dice),
                });
            }
        }
        self
    }

    /// With a person's mistakes.
    pub fn slipped(mut self, shake: f32, dice: &mut Dice) -> Self {
        for stroke in self.strokes.iter_mut().flatten() {
            let aim_error = aim_error(shake, dice);
            *stroke = stroke.map(|end| end + aim_error);
        }
        for gesture in self.gestures.iter_mut().flatten() {
            *gesture = gesture.slipped(shake, dice);
        }
        self
    }

    pub fn input(self, game: &Arcade, tick: u32) -> Input {
        if game.has_left(self.attempt) {
            return Input::default();
        }
        let stroke = self.strokes.get((tick / STROKE_PERIOD) as usize);
        let along = (tick % STROKE_PERIOD) as f32 / STROKE_TICKS as f32;
        let drawing = stroke.copied().flatten().filter(|_| along <= 1.0);
        let input = Input {
            pointer: drawing.and_then(|[from, to]| quantised(from.lerp(to, along))),
            main: tick == START_TICK,
            ..Input::default()
        };
        let gestures = self.gestures.into_iter().flatten();
        gestures.fold(input, |input, it| it.add_to(input, game, tick))
    }
}
