//! The text form of a replay, as in the `solution` lines of a level.

use std::fmt::Write;
use std::iter::repeat_n;

use rules::RuleError;
use rules::syntax::{Arg, Phrase};

use crate::Input;

/// Five minutes of ticks.
const MAX_TICKS: usize = 18_000;
const MAX_LINE_LENGTH: usize = 84;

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
            0..=MAX_TICKS => Ok(()),
            _ => Err(RuleError::new(
                line.name.at,
                "this replay is over five minutes",
                help,
            )),
        }
    }

    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        self.0
            .iter()
            .flat_map(|&(input, ticks)| repeat_n(input, ticks))
    }
}

/// Parses one step: a number of ticks, then what is held. `m` is the main button, `s` the switch,
/// `xN` and `yN` the steering, and `pN,N` the pointer.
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
    (steps.flat_map(|(input, ticks)| repeat_n(input, ticks))).take(MAX_TICKS)
}

/// Inputs, written as `solution` lines.
pub fn solution_lines(inputs: &[Input]) -> Vec<Phrase> {
    let mut lines: Vec<String> = Vec::new();
    for word in words(inputs) {
        match lines
            .last_mut()
            .filter(|it| it.len() + word.len() < MAX_LINE_LENGTH)
        {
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
