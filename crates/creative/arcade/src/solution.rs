//! Checks the stored solution of each level of a puzzle, and searches for a new one where it no
//! longer wins.

use std::sync::Arc;

use playtest::{Bot, Game, Planner};

use crate::replay::solution_lines;
use crate::{Arcade, Design, Input};

/// How many times the search tries a level.
const TRIES: u64 = 40;
/// Each try lasts at most a minute.
const TRY_TICKS: u32 = 3600;
/// The search also gives up once it has played and simulated this many ticks.
const MAX_SEARCH_TICKS: u64 = 1_500_000;

/// The index of a level for which no solution was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unsolved(pub usize);

impl Design {
    /// The input for each tick of a level's stored solution.
    pub fn solution(&self, level: usize) -> impl Iterator<Item = Input> {
        self.levels
            .get(level)
            .into_iter()
            .flat_map(|it| it.solution.inputs())
    }

    /// Plays a level's stored solution. Returns the game after it, if it wins at the first attempt.
    pub fn replayed(self: &Arc<Self>, level: usize) -> Option<Arcade> {
        let mut game = Arcade::at_level(self, 0, level);
        for input in self.solution(level) {
            game.step(input);
            if game.attempt > 1 || game.level > level {
                break;
            }
        }
        (game.level > level).then_some(game)
    }

    /// The same game with a winning solution for each level. A new one is searched for where the
    /// stored one no longer wins. A game that is no puzzle is returned unchanged.
    pub fn solved(self: &Arc<Self>) -> Result<Arc<Self>, Unsolved> {
        self.solved_counting(&mut 0)
    }

    /// Like [`solved`](Self::solved), and adds the ticks that it plays and simulates to `effort`.
    pub fn solved_counting(self: &Arc<Self>, effort: &mut u64) -> Result<Arc<Self>, Unsolved> {
        let levels = 0..if self.is_puzzle {
            self.document.levels.len()
        } else {
            0
        };
        let mut broken = levels.filter(|&it| self.replayed(it).is_none()).peekable();
        let Some(&first) = broken.peek() else {
            return Ok(self.clone());
        };
        let mut document = self.document.clone();
        for level in broken {
            let inputs = self.search(level, effort).ok_or(Unsolved(level))?;
            let settings = &mut document.levels[level].settings;
            settings.retain(|it| it.name.text != "solution");
            settings.extend(solution_lines(&inputs));
        }
        Self::new(document).map_err(|_| Unsolved(first))
    }

    fn search(self: &Arc<Self>, level: usize, effort: &mut u64) -> Option<Vec<Input>> {
        let limit = *effort + MAX_SEARCH_TICKS;
        for seed in 0..TRIES {
            // The bot's mistakes make each try different, and favour solutions that tolerate a
            // person's.
            let tried = Bot::Planner(Planner::HUMAN).play_until(
                Arcade::at_level(self, 0, level),
                TRY_TICKS,
                seed,
                |game| game.attempt > 1,
            );
            *effort += tried.effort;
            if tried.game.level > level {
                return Some(tried.inputs);
            } else if *effort > limit {
                break;
            }
        }
        None
    }
}
