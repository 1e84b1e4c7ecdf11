//! Searches for a sketch that wins a drawing puzzle.
//!
//! It keeps the best sketch for each way that an attempt can go, and mutates the better ones. A sketch
//! is the better for bringing shots near a goal and near the things that they act on, and for setting
//! rules off on the way. When that leads nowhere, it starts again.

use std::collections::BTreeMap;

use playtest::Game;
use rng::{Dice, Vec2};
use rules::KindSet;

use super::sketch::{Sighting, Sketch};
use crate::Arcade;
use crate::bots::{Motion, Move};

/// It tries this many before it settles for a win, so that it takes some prizes too.
const FEWEST_SKETCHES: u32 = 40;
/// It begins with this many that owe nothing to an earlier one, and then this share are such.
const FIRST_GUESSES: u32 = 16;
const FRESH_SHARE: f32 = 0.15;
/// A parent's rank is the product of this many random shares, so the best are picked most.
const GREED: u32 = 5;
/// It starts again after this many sketches in a row that are not clearly better than its best.
const PATIENCE: u32 = 90;
const CLEARLY_BETTER: f32 = 0.5;
/// A win must survive this many sets of mistakes and luck.
const TRIALS: u64 = 5;
const SIGHTING_TICKS: u32 = 4;
/// Shots slower than this are at rest.
const RESTING_SPEED: f32 = 40.0;
/// An attempt that has scored nothing is given up once nothing has moved for this long.
const STILL_TICKS: u32 = 48;
/// What an attempt is worth: for a win, for each point, for bringing every shot to a goal, for bringing
/// one to a landmark, for each rule that it sets off times the root of how often, and for each stroke.
const WIN_WORTH: f32 = 40.0;
const POINT_WORTH: f32 = 0.25;
const NEARNESS_WORTH: f32 = 12.0;
const LANDMARK_WORTH: f32 = 2.0;
const FIRING_WORTH: f32 = 0.6;
const STROKE_WORTH: f32 = -0.15;
const MOST_FIRINGS_COUNTED: u32 = 16;
const MOST_LANDMARKS: usize = 8;
/// The side of the squares by which the places where shots end are told apart.
const REGION: f32 = 90.0;

struct Attempt {
    sketch: Sketch,
    worth: f32,
    won: bool,
    /// Whether `worth` allows for mistakes.
    is_tested: bool,
    /// Which rules it set off and roughly how often, and the region where its shots ended.
    course: (Vec<u8>, [i32; 2]),
    sightings: Vec<Sighting>,
}

/// What the shots of one attempt have done so far.
struct Tracks {
    /// For each shot: its least distance from a goal, and where it was last seen.
    shots: BTreeMap<u32, (f32, Vec2)>,
    /// Each landmark's least distance from a shot.
    landmarks: Vec<f32>,
    sightings: Vec<Sighting>,
    /// The last tick at which a shot moved.
    moved_at: u32,
}

struct Search<'a> {
    game: &'a Arcade,
    shots: KindSet,
    /// The harmless things that shots act on, other than goals and solids.
    landmarks: Vec<Vec2>,
    dice: Dice,
    spent: u64,
}

/// The best sketch, and the ticks that it simulated.
pub fn solve(game: &Arcade, shake: f32, budget: u64, dice: &Dice) -> (Vec<Move>, u64) {
    let mut search = Search::new(game, dice.clone());
    let mut best = search.climb(shake, budget);
    while search.spent < budget && best.as_ref().is_none_or(|it| !it.is_sure()) {
        let climbed = best.into_iter().chain(search.climb(shake, budget));
        best = climbed.max_by(|a, b| a.worth.total_cmp(&b.worth));
    }
    let plan = best.map(|it| Motion::Sketch(it.sketch).into());
    (plan.into_iter().collect(), search.spent)
}

impl Attempt {
    /// Whether it won in spite of every mistake.
    fn is_sure(&self) -> bool {
        self.is_tested && self.worth >= WIN_WORTH
    }
}

impl<'a> Search<'a> {
    fn new(game: &'a Arcade, dice: Dice) -> Self {
        let design = game.design();
        let shots = design.program.kinds_with("shot");
        let others = design.goals.0 | design.solids.0 | design.hazards.0;
        let landmarks = game.noticed(KindSet(design.touched_by(shots).0 & !others));
        // A thing that only unknown rules name is mere scenery.
        let rules = design.document.rules().enumerate();
        let known = rules.filter(|it| game.machine.rules_off() >> it.0 & 1 == 0);
        let named: Vec<_> = known.flat_map(|(_, it)| it.1.mentions()).collect();
        let landmarks = landmarks.filter(|it| {
            let kind = &design.document.kinds[usize::from(it.kind)];
            let mut nouns = kind.roles.iter().chain([&kind.name]);
            nouns.any(|it| named.contains(&it.text))
        });
        Self {
            landmarks: landmarks
                .map(|it| it.position)
                .take(MOST_LANDMARKS)
                .collect(),
            game,
            shots,
            dice,
            spent: 0,
        }
    }

    /// Improves some first guesses, until one surely wins or they have stopped improving.
    fn climb(&mut self, shake: f32, budget: u64) -> Option<Attempt> {
        // The best first.
        let mut kept = Vec::<Attempt>::new();
        let (mut record, mut record_at) = (f32::MIN, 0);
        for tried in 0.. {
            let is_over = self.spent >= budget || tried > record_at + PATIENCE;
            let is_due =
                |it: &Attempt| it.won && !it.is_tested && (is_over || tried >= FEWEST_SKETCHES);
            while kept.first().is_some_and(is_due) {
                self.test(&mut kept[0], shake);
                if kept[0].is_sure() {
                    return kept.into_iter().next();
                }
                kept.sort_by(|a, b| b.worth.total_cmp(&a.worth));
            }
            if is_over {
                break;
            }
            let dice = &mut self.dice;
            let rank = (0..GREED).map(|_| dice.unit()).product::<f32>() * kept.len() as f32;
            let is_fresh = tried < FIRST_GUESSES || dice.chance(FRESH_SHARE);
            let sketch = match kept.get(rank as usize).filter(|_| !is_fresh) {
                Some(parent) => parent.sketch.mutated(self.game, &parent.sightings, dice),
                None if tried == 0 => Sketch::blank(self.game),
                None => Sketch::random(self.game, dice),
            };
            let attempt = self.attempt(sketch);
            if attempt.worth > record + CLEARLY_BETTER {
                (record, record_at) = (attempt.worth, tried);
            }
            let rival = kept.iter().position(|it| it.course == attempt.course);
            if rival.is_none_or(|it| kept[it].worth <= attempt.worth) {
                rival.map(|it| kept.remove(it));
                kept.insert(kept.partition_point(|it| it.worth > attempt.worth), attempt);
            }
        }
        kept.into_iter().next()
    }

    /// Tries a winner with mistakes. If one spoils it, it is then worth less than a win.
    fn test(&mut self, winner: &mut Attempt, shake: f32) {
        winner.is_tested = true;
        let failed = (0..TRIALS).find(|_| {
            let slipped = winner.sketch.slipped(shake, &mut self.dice);
            !self.attempt(slipped).won
        });
        if let Some(passed) = failed {
            winner.worth = WIN_WORTH * (0.75 + 0.25 * passed as f32 / TRIALS as f32);
        }
    }

    fn attempt(&mut self, sketch: Sketch) -> Attempt {
        let (start, action) = (self.game, Move::from(Motion::Sketch(sketch)));
        let (mut game, mut points, mut tick) = (start.clone(), 0.0f32, 0);
        game.reseed(self.dice.next_u64());
        let mut tracks = Tracks {
            shots: BTreeMap::new(),
            landmarks: vec![f32::MAX; self.landmarks.len()],
            sightings: Vec::new(),
            moved_at: sketch.last_input(),
        };
        let is_on = |game: &Arcade| (game.level, game.retries) == (start.level, start.retries);
        while is_on(&game) && !game.is_played_out(&action, tick) {
            game.tick(game.input(&action, tick));
            points = points.max(game.progress() - start.progress());
            tick += 1;
            if tick.is_multiple_of(SIGHTING_TICKS) && is_on(&game) {
                self.watch(&game, tick, &mut tracks);
                if points == 0.0 && !tracks.shots.is_empty() && tick > tracks.moved_at + STILL_TICKS
                {
                    break;
                }
            }
        }
        self.spent += u64::from(tick) + 1;

        let closeness = |distance: f32| 1.0 / (1.0 + distance / 60.0);
        let count = tracks.shots.len().max(1) as f32;
        let nearness = tracks.shots.values().map(|it| closeness(it.0)).sum::<f32>() / count;
        let visits: f32 = tracks.landmarks.iter().map(|&it| closeness(it)).sum();
        let end = tracks.shots.values().map(|it| it.1).sum::<Vec2>() / count / REGION;
        let firings = game.machine.firings().iter().zip(start.machine.firings());
        let firings = Vec::from_iter(firings.map(|it| (it.0 - it.1).min(MOST_FIRINGS_COUNTED)));
        let variety: f32 = firings.iter().map(|&it| (it as f32).sqrt()).sum();
        let won = game.level > start.level;
        let promise = match won {
            true => WIN_WORTH + POINT_WORTH * points,
            false => LANDMARK_WORTH * visits + FIRING_WORTH * variety,
        };
        Attempt {
            sketch,
            worth: promise
                + POINT_WORTH * points
                + NEARNESS_WORTH * nearness
                + STROKE_WORTH * sketch.strokes().count() as f32,
            won,
            is_tested: false,
            course: (
                firings.iter().map(|it| it.div_ceil(8) as u8).collect(),
                [end.x as i32, end.y as i32],
            ),
            sightings: tracks.sightings,
        }
    }

    fn watch(&self, game: &Arcade, tick: u32, tracks: &mut Tracks) {
        let goals = game.world.of_kinds(game.design().goals);
        let tops = Vec::from_iter(goals.map(|it| it.position - Vec2::Y * it.half.y));
        for shot in game.world.of_kinds(self.shots) {
            let (at, velocity) = (shot.position, shot.velocity);
            let off = tops
                .iter()
                .map(|&it| distance(at, it))
                .fold(f32::MAX, f32::min);
            let seen = tracks.shots.entry(shot.id).or_insert((off, at));
            *seen = (seen.0.min(off), at);
            for (least, landmark) in tracks.landmarks.iter_mut().zip(&self.landmarks) {
                *least = least.min(landmark.distance(at));
            }
            if velocity.length() > RESTING_SPEED {
                tracks.moved_at = tracks.moved_at.max(tick);
                // A few shots show the way that all take.
                if shot.id.is_multiple_of(3) && at.clamp(Vec2::ZERO, game.design().size) == at {
                    tracks.sightings.push(Sighting { at, velocity, tick });
                }
            }
        }
    }
}

/// How far a shot is from the top of a goal. Height above it counts for little, since shots fall.
fn distance(shot: Vec2, top: Vec2) -> f32 {
    let Vec2 { x, y } = shot - top;
    x.abs() + if y > 0.0 { 2.0 * y } else { -0.3 * y }
}
