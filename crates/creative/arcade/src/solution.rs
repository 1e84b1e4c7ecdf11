//! The replay that wins each level of a puzzle: reading it, checking it and finding a new one.

use std::fmt::Write;
use std::iter::repeat_n;
use std::sync::Arc;

use playtest::{Bot, Game, Planner};
use rules::RuleError;
use rules::syntax::{Arg, Phrase};

use crate::{Arcade, Design, Input};

/// Five minutes.
const LONGEST: usize = 18_000;
/// The search for a solution: this many tries at a level, of a minute each.
const TRIES: u64 = 40;
const TRY_TICKS: u32 = 3600;
/// It gives up sooner if the tries are long, once it has played and imagined this many ticks.
const PATIENCE: u64 = 1_500_000;
const LINE: usize = 84;

/// A level for which no solution was found, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unsolved(pub usize);

/// Inputs, each with the ticks for which it is held.
#[derive(Debug, Default)]
pub struct Replay(Vec<(Input, usize)>);

impl Replay {
    /// Adds the steps of one `solution` line.
    pub fn read(&mut self, line: &Phrase) -> Result<(), RuleError> {
        let help = "Delete the level's `solution` lines: a new one is found when it is evolved.";
        for word in line.text(0).split_whitespace() {
            let step = step(&word.to_ascii_lowercase()).ok_or_else(|| {
                RuleError::new(
                    line.name.at,
                    format!("`{word}` is no step of a replay"),
                    help,
                )
            })?;
            self.0.push(step);
        }
        match self.0.iter().map(|it| it.1).sum::<usize>() {
            0..=LONGEST => Ok(()),
            _ => Err(RuleError::new(
                line.name.at,
                "this replay is over five minutes",
                help,
            )),
        }
    }

    fn inputs(&self) -> impl Iterator<Item = Input> {
        self.0
            .iter()
            .flat_map(|&(input, ticks)| repeat_n(input, ticks))
    }
}

/// Ticks, then what is held: `m` main, `s` switch, `xN` and `yN` steering, `pN,N` the pointer.
fn step(word: &str) -> Option<(Input, usize)> {
    let next_letter = |text: &str| text.find(char::is_alphabetic).unwrap_or(text.len());
    let (ticks, mut rest) = word.split_at(next_letter(word));
    let mut input = Input::default();
    while !rest.is_empty() {
        let (letter, after) = rest.split_at_checked(1)?;
        let value;
        (value, rest) = after.split_at(next_letter(after));
        match (letter, value.split_once(',')) {
            ("m", _) if value.is_empty() => input.main = true,
            ("s", _) if value.is_empty() => input.switch = true,
            ("x", _) => input.steer[0] = value.parse().ok()?,
            ("y", _) => input.steer[1] = value.parse().ok()?,
            ("p", Some((x, y))) => input.pointer = Some([x.parse().ok()?, y.parse().ok()?]),
            _ => return None,
        }
    }
    Some((input, ticks.parse::<u16>().ok()?.into()))
}

fn words(inputs: &[Input]) -> impl Iterator<Item = String> {
    inputs.chunk_by(|a, b| a == b).map(|run| {
        let (input, mut word) = (run[0], run.len().to_string());
        word.extend(input.main.then_some('m'));
        word.extend(input.switch.then_some('s'));
        for (letter, steer) in ['x', 'y'].into_iter().zip(input.steer) {
            if steer != 0 {
                let _ = write!(word, "{letter}{steer}");
            }
        }
        word.extend(input.pointer.map(|[x, y]| format!("p{x},{y}")));
        word
    })
}

/// Inputs, one for each tick, written as the steps of a `solution`.
pub fn steps_of(inputs: &[Input]) -> String {
    words(inputs).collect::<Vec<_>>().join(" ")
}

/// The inverse of [`steps_of`]. It ends at a word that is no step, or after five minutes.
pub fn inputs_of(steps: &str) -> impl Iterator<Item = Input> {
    let steps = steps.split_whitespace().map_while(step);
    (steps.flat_map(|(input, ticks)| repeat_n(input, ticks))).take(LONGEST)
}

fn lines(inputs: &[Input]) -> Vec<Phrase> {
    let mut lines: Vec<String> = Vec::new();
    for word in words(inputs) {
        match lines.last_mut().filter(|it| it.len() + word.len() < LINE) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word),
        }
    }
    let phrase = |text| Phrase {
        name: "solution".into(),
        args: vec![Arg::Text(text)],
    };
    lines.into_iter().map(phrase).collect()
}

impl Design {
    /// An input for each tick of the level's kept replay.
    pub fn solution(&self, level: usize) -> impl Iterator<Item = Input> {
        self.levels
            .get(level)
            .into_iter()
            .flat_map(|it| it.solution.inputs())
    }

    /// The game as the level's kept replay leaves it, if that wins at the first attempt.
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

    /// The same game with a winning replay for each level, searched for where the kept one no
    /// longer wins. Any game but a puzzle comes back as it is.
    pub fn solved(self: &Arc<Self>) -> Result<Arc<Self>, Unsolved> {
        self.solved_counting(&mut 0)
    }

    /// [`solved`](Self::solved), adding the ticks that it plays and imagines to `effort`.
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
            settings.extend(lines(&inputs));
        }
        Self::new(document).map_err(|_| Unsolved(first))
    }

    fn search(self: &Arc<Self>, level: usize, effort: &mut u64) -> Option<Vec<Input>> {
        let limit = *effort + PATIENCE;
        for seed in 0..TRIES {
            // A shaky hand makes each try different, and finds solutions that forgive one.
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
