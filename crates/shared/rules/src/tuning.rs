//! Recognises rules that only change a game's constants, or what its controls do.

use crate::syntax::{Document, Mechanic, Rule};
use crate::vocabulary::find_word;
use crate::{Quantity, Usage, Vocabulary};

/// Numbers that say nothing of the state of play: the clock, and the controls themselves.
const STEADY_GLOBALS: [&str; 4] = ["time", "travel", "steer_x", "steer_y"];

/// Whether a mechanic only changes constants or what an input does. Any such change misleads a bot
/// that does not know of it, so beating that bot does not show that the mechanic adds a decision.
pub fn is_tuning(document: &Document, mechanic: &Mechanic, words: &Vocabulary) -> bool {
    (mechanic.rules.iter()).all(|rule| is_tuning_rule(document, rule, words))
}

/// Whether a rule, whatever the state of play, only adjusts a global, the avatar, or each thing as
/// it appears.
pub fn is_tuning_rule(document: &Document, rule: &Rule, words: &Vocabulary) -> bool {
    let usage = Usage::of(rule);
    let kinds = document.kinds_and_roles(words);
    let is_avatar = |noun: &str| {
        noun == "avatar" || (kinds.iter()).any(|it| it.0 == noun && it.1.contains(&"avatar"))
    };
    let is_input = find_word(words.events, usage.event).is_some_and(|it| it.1.input);
    let is_constant = |it: &Quantity| match it.of {
        None => document.meter(it.name).is_none(),
        Some(noun) => is_avatar(noun) || usage.subjects.contains(&noun),
    };
    let is_steady = |read: &Quantity| {
        let is_own_value = usage.changes.iter().any(|it| it.1 == *read)
            && usage.bounds.iter().all(|it| it.0 != *read);
        is_own_value || (read.of.is_none() && STEADY_GLOBALS.contains(&read.name))
    };
    (is_input || usage.is_on(&["start", "clock", "spawn"]))
        && usage.verbs.is_empty()
        && (is_input || !usage.blocks)
        && usage.changes.iter().all(|it| is_constant(&it.1))
        && usage.reads.iter().all(is_steady)
}
