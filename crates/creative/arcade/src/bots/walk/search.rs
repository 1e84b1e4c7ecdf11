//! Searches for a run of trips and hops that wins a walking puzzle.
//!
//! It is a best-first search that prefers what is new. A move is simulated only when its turn comes,
//! and its turn comes sooner if it starts from a place, or among things, that the search has not seen.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use playtest::Game;
use rng::Dice;

use super::hop::{Fuss, hops};
use super::situation::{Relevance, Situation, mix};
use super::travel::trips;
use crate::Arcade;
use crate::bots::gesture::trick_rules;
use crate::bots::{Motion, Move};

/// A move waits for its turn by the sum of these, and by how little is new where it starts: from 0
/// for a new place, to 4 where only the friend's place is new.
const BARRIER_WAIT: f32 = 1.2;
const FRESH_TRIP_WAIT: f32 = -4.0;
const STALE_TRIP_WAIT: f32 = 4.0;
/// For each time that the same jump has been tried among the same things.
const REPEAT_WAIT: f32 = 1.5;
/// For each point of progress.
const PROGRESS_WAIT: f32 = -0.02;
/// For each so many ticks spent at the same stage, which may be a dead end.
const STAGE_WAIT: (f32, u64) = (0.6, 6000);
/// For each so many tricks that have set off no rule, with the same stock, while none has.
const IDLE_TRICK_WAIT: (f32, u32) = (1.0, 8);
/// A jump or a trip is tried no more often than this, where only a distant friend's place differs.
const MOST_REPEATS: u32 = 3;
/// A jump counts only if it also works this many standard deviations early, and late.
const TOLERANCE: f32 = 1.2;

struct Node {
    game: Arcade,
    /// The node that it was reached from, and how.
    origin: Option<(usize, Motion)>,
    situation: Situation,
}

struct Candidate {
    from: usize,
    motion: Motion,
    /// The same for moves that are likely to end alike.
    likeness: u64,
    /// Its wait while none like it has been tried, and what each that has adds.
    wait: f32,
    repeat_wait: f32,
    is_trick: bool,
}

struct Search {
    shake: f32,
    dice: Dice,
    relevance: Relevance,
    timings: [u32; 3],
    nodes: Vec<Node>,
    candidates: Vec<Candidate>,
    /// Each candidate's wait, in thousandths, and its index.
    queue: BinaryHeap<Reverse<(i32, usize)>>,
    /// The most progress with which each situation has been reached.
    reached: BTreeMap<u64, f32>,
    seen: BTreeSet<u64>,
    tries: BTreeMap<u64, u32>,
    /// By stock: how many tricks have set off no rule, or `None` once one has.
    idle_tricks: BTreeMap<u64, Option<u32>>,
    /// The rules that give an input more than its everyday use, as one bit for each index.
    trick_rules: u128,
    spent: u64,
    spent_by_stage: BTreeMap<u64, u64>,
}

/// The moves that win, or else those that lead to the best outlook, and the ticks that it simulated.
pub fn solve(game: &Arcade, shake: f32, budget: u64, dice: &Dice) -> (Vec<Move>, u64) {
    let mut dice = dice.clone();
    let mut search = Search {
        shake,
        relevance: Relevance::of(game),
        timings: [16, 26, 36].map(|it| it + dice.below(3)),
        dice,
        nodes: Vec::new(),
        candidates: Vec::new(),
        queue: BinaryHeap::new(),
        reached: BTreeMap::new(),
        seen: BTreeSet::new(),
        tries: BTreeMap::new(),
        idle_tricks: BTreeMap::new(),
        trick_rules: trick_rules(game),
        spent: 0,
        spent_by_stage: BTreeMap::new(),
    };
    if let Some(situation) = Situation::of(game, search.relevance) {
        search.add(game.clone(), None, situation);
    }
    while let Some(index) = search.next().filter(|_| search.spent < budget) {
        let Candidate { from, motion, .. } = search.candidates[index];
        if search.try_move(index) {
            let mut plan = search.path_to(from);
            plan.push(motion.into());
            return (plan, search.spent);
        }
    }
    let outlook = |&index: &usize| search.nodes[index].game.outlook();
    let best = (0..search.nodes.len())
        .rev()
        .max_by(|a, b| outlook(a).total_cmp(&outlook(b)));
    let plan = best.map_or(Vec::new(), |it| search.path_to(it));
    (plan, search.spent)
}

impl Search {
    fn wait_of(&self, index: usize) -> i32 {
        let it = &self.candidates[index];
        let tries = self.tries.get(&it.likeness).map_or(0, |&it| it.min(2));
        let Situation { stock, stage, .. } = self.nodes[it.from].situation;
        let spent = self
            .spent_by_stage
            .get(&stage)
            .map_or(0, |it| it / STAGE_WAIT.1);
        let idle = self.idle_tricks.get(&stock).filter(|_| it.is_trick);
        let idle = idle
            .and_then(|it| *it)
            .map_or(0, |it| (it / IDLE_TRICK_WAIT.1).min(3));
        let wait = it.wait
            + it.repeat_wait * tries as f32
            + STAGE_WAIT.0 * (spent as f32).sqrt()
            + IDLE_TRICK_WAIT.0 * idle as f32;
        (1000.0 * wait) as i32
    }

    /// The index of the candidate whose turn it is.
    fn next(&mut self) -> Option<usize> {
        loop {
            let Reverse((queued, index)) = self.queue.pop()?;
            let wait = self.wait_of(index);
            if wait > queued {
                self.queue.push(Reverse((wait, index)));
                continue;
            }
            let it = &self.candidates[index];
            let Situation { layout, stage, .. } = self.nodes[it.from].situation;
            let in_layout = self
                .tries
                .entry(mix(&[it.likeness, layout, stage]))
                .or_default();
            *in_layout += 1;
            if *in_layout <= MOST_REPEATS || it.repeat_wait == 0.0 {
                *self.tries.entry(it.likeness).or_default() += 1;
                return Some(index);
            }
        }
    }

    /// The game after a motion, or at the end of its attempt.
    fn play(&mut self, from: usize, motion: Motion) -> Arcade {
        let (mut game, action) = (self.nodes[from].game.clone(), Move::from(motion));
        let (level, retries, mut tick) = (game.level, game.retries, 0);
        while (game.level, game.retries) == (level, retries) && !game.is_played_out(&action, tick) {
            game.tick(game.input(&action, tick));
            tick += 1;
        }
        self.spent += u64::from(tick) + 1;
        let stage = self.nodes[from].situation.stage;
        *self.spent_by_stage.entry(stage).or_default() += u64::from(tick);
        game
    }

    /// Adds the node that a motion leads to, if it is worth having. Returns whether the motion wins.
    fn try_move(&mut self, candidate: usize) -> bool {
        let Candidate {
            from,
            motion,
            is_trick,
            ..
        } = self.candidates[candidate];
        let game = self.play(from, motion);
        let before = &self.nodes[from];
        if is_trick {
            let firings = game
                .machine
                .firings()
                .iter()
                .zip(before.game.machine.firings());
            let has_fired = (0..)
                .zip(firings)
                .any(|(rule, it)| self.trick_rules >> rule & 1 == 1 && it.0 > it.1);
            let idle = self
                .idle_tricks
                .entry(before.situation.stock)
                .or_insert(Some(0));
            *idle = idle.filter(|_| !has_fired).map(|it| it + 1);
        }
        if game.attempt != before.game.attempt || game.level != before.game.level {
            return game.level > before.game.level;
        }
        let Some(situation) = Situation::of(&game, self.relevance) else {
            return false;
        };
        let best = self
            .reached
            .get(&mix(&[situation.layout, situation.places]));
        if best.is_none_or(|&it| it < game.progress()) && self.is_safe(from, motion, &game) {
            self.add(game, Some((from, motion)), situation);
        }
        false
    }

    /// Whether a person's mistakes would leave each avatar on the same floor as in `meant`.
    fn is_safe(&mut self, from: usize, motion: Motion, meant: &Arcade) -> bool {
        let floors = |game: &Arcade| {
            let avatars = game.world.of_kinds(game.design().avatars);
            Vec::from_iter(avatars.map(|it| it.position.y))
        };
        let tile = super::hop::tile_width(meant);
        match motion {
            Motion::Hop(hop) if hop.is_delicate() && self.shake > 0.0 => {
                [-TOLERANCE, TOLERANCE].into_iter().all(|sign| {
                    let slipped = hop.late(sign * self.shake, sign * self.shake);
                    let game = self.play(from, Motion::Hop(slipped));
                    let mut pairs = floors(&game).into_iter().zip(floors(meant));
                    game.retries == meant.retries && pairs.all(|(a, b)| (a - b).abs() < 0.9 * tile)
                })
            }
            _ => true,
        }
    }

    /// How little is new in a situation, from 0 to 4. All is new again once a barrier has fallen.
    fn staleness(&mut self, it: &Situation) -> f32 {
        let aspects = [
            [0, it.place, 0],
            [1, it.layout, 0],
            [2, it.place, it.surroundings],
            [3, it.place, it.layout],
        ];
        let is_new = aspects.map(|[rank, a, b]| self.seen.insert(mix(&[rank, a, b, it.stage])));
        is_new.into_iter().take_while(|it| !it).count() as f32
    }

    fn add(&mut self, game: Arcade, origin: Option<(usize, Motion)>, situation: Situation) {
        let (from, progress) = (self.nodes.len(), game.progress());
        self.reached
            .insert(mix(&[situation.layout, situation.places]), progress);
        let wait = BARRIER_WAIT * situation.barriers as f32 + PROGRESS_WAIT * progress;
        // A place that was reached only with other points is as new as it was then.
        let staleness = match origin.map(|it| &self.nodes[it.0]) {
            Some(before) if before.game.progress() < progress => {
                self.staleness(&situation).min(2.0)
            }
            _ => self.staleness(&situation),
        };
        let first = self.candidates.len();
        for (order, (trip, ending)) in trips(&game, self.relevance.friends_meet)
            .into_iter()
            .enumerate()
        {
            self.candidates.push(Candidate {
                from,
                motion: Motion::Travel(trip),
                likeness: mix(&[
                    ending,
                    situation.layout,
                    situation.stage,
                    progress.to_bits().into(),
                ]),
                wait: wait + FRESH_TRIP_WAIT + 0.001 * order as f32,
                repeat_wait: STALE_TRIP_WAIT - FRESH_TRIP_WAIT,
                is_trick: false,
            });
        }
        for (order, (fuss, hop)) in hops(&game, &self.timings, &mut self.dice)
            .into_iter()
            .enumerate()
        {
            let (own_wait, repeat_wait) = match fuss {
                Fuss::Step => (0.0, 0.0),
                Fuss::Jump => (0.6, REPEAT_WAIT),
                Fuss::Trick => (0.9, REPEAT_WAIT),
                Fuss::Whim => (4.0, REPEAT_WAIT),
            };
            self.candidates.push(Candidate {
                from,
                motion: Motion::Hop(hop),
                likeness: mix(&[order as u64, situation.place, situation.surroundings]),
                wait: wait + staleness + own_wait + 0.1 * self.dice.unit(),
                repeat_wait,
                is_trick: fuss == Fuss::Trick,
            });
        }
        self.nodes.push(Node {
            game,
            origin,
            situation,
        });
        for index in first..self.candidates.len() {
            self.queue.push(Reverse((self.wait_of(index), index)));
        }
    }

    fn path_to(&self, mut index: usize) -> Vec<Move> {
        let mut path = Vec::new();
        while let Some((from, motion)) = self.nodes[index].origin {
            path.push(Move::from(motion));
            index = from;
        }
        path.reverse();
        path
    }
}
