//! Turns a designer's prompt into the game that a lineage starts from.

mod base_game;
mod reading;
mod reskin;

use std::ops::Range;

use crate::language::{is_same_word, words_of};
use crate::{Archive, Cause, Refusal, Ruleset};

pub use base_game::{Choice, NoSuchGame, choose_base};
pub use reading::PromptReading;

/// Words that lead to ODD ARMS when a prompt matches no 2D game.
const ARENA_TAGS: [&str; 5] = ["arena", "horde", "horda", "survivor", "sobrevivente"];

/// Applies a prompt to the rules in `source`, or else to the base game that the prompt describes.
pub fn interpret(prompt: &str, source: Option<&str>) -> Result<PromptReading, Refusal> {
    let archive = Archive::shipped();
    match source {
        Some(source) => Ok(PromptReading::of(
            Ruleset::read(source)?,
            &words_of(prompt),
            &archive,
        )),
        None => of_any_base(prompt, &archive).map_err(|it| Cause::NoSuchGame.because(it)),
    }
}

/// A prompt leads to ODD ARMS if it opens with that name, or if it matches no 2D game.
fn of_any_base(prompt: &str, archive: &Archive) -> Result<PromptReading, NoSuchGame> {
    let mut words = words_of(prompt);
    let naming = match odd_arms_in(&words) {
        Some(naming) if naming.start == 0 => naming,
        later => match of_2d_base(prompt, archive) {
            Ok(reading) => return Ok(reading),
            Err(refusal) => {
                let is_tag = |it: &String| ARENA_TAGS.iter().any(|tag| is_same_word(tag, it));
                let tag = words.iter().position(is_tag).map(|tag| tag..tag + 1);
                later.or(tag).ok_or(refusal)?
            }
        },
    };
    let matched = words.drain(naming).collect();
    Ok(PromptReading {
        matched,
        ..PromptReading::of(reading::empty_mod(), &words, archive)
    })
}

fn of_2d_base(prompt: &str, archive: &Archive) -> Result<PromptReading, NoSuchGame> {
    let choice = choose_base(prompt, archive)?;
    let base = Ruleset::read(choice.source).expect("the shipped games are checked by tests");
    let mut reading = PromptReading::of(base, &choice.ideas, archive);
    reading.ignored.retain(|it| !choice.matched.contains(it));
    reading.matched = choice.matched;
    Ok(reading)
}

/// The positions of the words that spell ODD ARMS, as two words or as one.
fn odd_arms_in(words: &[String]) -> Option<Range<usize>> {
    let runs = (0..words.len()).flat_map(|start| [start..start + 1, start..start + 2]);
    let mut runs = runs.filter(|it| it.end <= words.len());
    runs.find(|it| is_same_word(&words[it.clone()].concat(), "oddarms"))
}

/// Whether a prompt opens with "ODD ARMS", and so asks for a mod.
pub(crate) fn names_odd_arms(prompt: &str) -> bool {
    odd_arms_in(&words_of(prompt)).is_some_and(|it| it.start == 0)
}
