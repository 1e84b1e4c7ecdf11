//! Guesses from the rules whether a player wants each meter high or low, so that a bot can value a
//! meter whose use lies beyond its horizon.

use crate::syntax::{Change, Document, Meter};
use crate::vocabulary::find_word;
use crate::{Usage, Vocabulary};

/// For each meter, what one unit of it is worth: a full meter counts 1, or -1 if it is a burden such
/// as heat. A hidden meter counts nothing. `is_harm` says whether a rule harms the player.
pub fn meter_worths(
    document: &Document,
    words: &Vocabulary,
    is_harm: impl Fn(&Usage) -> bool,
) -> Vec<f32> {
    let usages: Vec<_> = document.rules().map(|it| Usage::of(it.1)).collect();
    let is_burden = |meter: &Meter, rule: &Usage| {
        let name = meter.name.text.as_str();
        let is_input = find_word(words.events, rule.event).is_some_and(|it| it.1.input);
        let is_bad = is_harm(rule) || (is_input && rule.blocks);
        let must_be = |high| (rule.bounds.iter()).any(|it| it.0.name == name && it.1 == high);
        let adds = (rule.changes.iter()).any(|it| it.0 == Change::Add && it.1.name == name);
        match is_bad {
            true => must_be(true) || (rule.event == "full" && rule.subjects == [name]),
            // A power that works only while the meter is low, and raises it.
            false => {
                rule.event != "clock"
                    && must_be(false)
                    && adds
                    && rule.changes.len() + rule.verbs.len() > 1
            }
        }
    };
    let worth = |meter: &Meter| match meter.hidden {
        true => 0.0,
        false if usages.iter().any(|it| is_burden(meter, it)) => -1.0 / meter.max,
        false => 1.0 / meter.max,
    };
    document.meters.iter().map(worth).collect()
}
