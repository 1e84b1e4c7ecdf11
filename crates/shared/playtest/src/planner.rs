//! A player who imagines each action before choosing one, and is late and clumsy in doing it.

use rng::Dice;

use crate::{Game, Status};

/// How many of the best-looking actions are imagined again with slips, and how many times.
const FINALISTS: usize = 3;
const REHEARSALS: u64 = 2;
/// How many times the two best actions are varied.
const REFINEMENTS: u32 = 3;
/// Ticks between looks at an imagined game's outlook.
const GLANCE: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Planner {
    /// Ticks from seeing the game to acting on what was seen.
    pub reaction: u32,
    /// Passed to [`Game::slip`].
    pub shake: f32,
    /// Mechanics that it plans as if they were absent: a bit for each index.
    pub blind_to: u64,
}

impl Planner {
    /// A fifth of a second late, with a person's hand.
    pub const HUMAN: Self = Self {
        reaction: 12,
        shake: 1.0,
        blind_to: 0,
    };
    pub const PERFECT: Self = Self {
        reaction: 0,
        shake: 0.0,
        blind_to: 0,
    };

    pub fn blind_to(mut self, mechanic: usize) -> Self {
        self.blind_to |= 1 << mechanic;
        self
    }
}

/// An action under way.
#[derive(Clone)]
struct Doing<A> {
    action: A,
    tick: u32,
}

/// A planner in the middle of an episode.
pub(crate) struct Pilot<G: Game> {
    dice: Dice,
    decisions: u64,
    doing: Option<Doing<G::Action>>,
    /// A choice that has yet to reach the hand, and the ticks until it does.
    chosen: Option<(G::Action, u32)>,
    pub imagined: u64,
}

impl<G: Game> Pilot<G> {
    pub fn new(seed: u64) -> Self {
        Self {
            dice: Dice::new(seed).stream("planner"),
            decisions: 0,
            doing: None,
            chosen: None,
            imagined: 0,
        }
    }

    pub fn input(&mut self, planner: &Planner, game: &G) -> G::Input {
        let nearly_done =
            |it: &Doing<G::Action>| it.tick + planner.reaction >= game.duration(&it.action);
        if self.chosen.is_none() && self.doing.as_ref().is_none_or(nearly_done) {
            self.chosen = self.decide(planner, game).map(|it| (it, planner.reaction));
        }
        match self.chosen.take() {
            Some((action, 0)) => self.doing = Some(Doing { action, tick: 0 }),
            Some((action, wait)) => self.chosen = Some((action, wait - 1)),
            None => {}
        }
        next_input(&mut self.doing, game)
    }

    /// The next action, slip included.
    fn decide(&mut self, planner: &Planner, game: &G) -> Option<G::Action> {
        // A stream for each decision keeps paired bots' luck in step after their choices differ.
        let dice = self.dice.nth(self.decisions);
        self.decisions += 1;
        let mut dream = game.clone();
        dream.reseed(dice.stream("future").next_u64());
        for mechanic in (0..64).filter(|bit| planner.blind_to >> bit & 1 == 1) {
            dream.switch_off(mechanic);
        }
        let mut doing = self.doing.clone();
        for _ in 0..planner.reaction {
            if dream.status() == Status::Playing {
                dream.step(next_input(&mut doing, &dream));
                self.imagined += 1;
            }
        }
        let mut actions = Vec::new();
        dream.actions(&mut dice.stream("actions"), &mut actions);
        let best_first = |a: &(f32, _), b: &(f32, _)| b.0.total_cmp(&a.0);
        let (mut ranked, mut fancy) = (Vec::new(), dice.stream("variations"));
        for round in 0..=REFINEMENTS {
            ranked.extend(actions.drain(..).map(|it| (self.imagine(&dream, &it), it)));
            ranked.sort_by(best_first);
            for (_, action) in ranked.iter().take(2).filter(|_| round < REFINEMENTS) {
                dream.variations(action, &mut fancy, &mut actions);
            }
        }
        if planner.shake > 0.0 && ranked.len() > 1 && dream.is_delicate() {
            ranked.truncate(FINALISTS);
            for (worth, action) in &mut ranked {
                for rehearsal in 0..REHEARSALS {
                    let slipped = dream.slip(action, planner.shake, &mut dice.nth(rehearsal));
                    *worth += self.imagine(&dream, &slipped);
                }
            }
            ranked.sort_by(best_first);
        }
        let (_, best) = ranked.first()?;
        Some(dream.slip(best, planner.shake, &mut dice.stream("hand")))
    }

    /// Mostly how it ends, and a little how it goes, so that gains come soon and harm late.
    fn imagine(&mut self, from: &G, action: &G::Action) -> f32 {
        let (mut game, horizon) = (from.clone(), from.horizon());
        let glances = horizon.div_ceil(GLANCE).max(1);
        let mut along = 0.0;
        for glance in 0..glances {
            for tick in glance * GLANCE..horizon.min((glance + 1) * GLANCE) {
                if game.status() != Status::Playing {
                    break;
                }
                game.step(game.input(action, tick));
                self.imagined += 1;
            }
            if game.is_played_out(action, (glance + 1) * GLANCE) {
                along += game.outlook() * (glances - glance) as f32;
                break;
            }
            along += game.outlook();
        }
        game.outlook() + 0.5 * along / glances as f32
    }
}

fn next_input<G: Game>(doing: &mut Option<Doing<G::Action>>, game: &G) -> G::Input {
    doing.as_mut().map_or_else(G::Input::default, |doing| {
        doing.tick += 1;
        game.input(&doing.action, doing.tick - 1)
    })
}
