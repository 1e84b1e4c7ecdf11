//! Lays out new levels for a puzzle, from the sketches that a twist's parts hold.

use lineage::template;
use rng::Dice;
use rules::syntax::Level;

use super::{Draft, Joined};

/// One of the parts' sketches, with its chances decided. `strength` dials its ranges.
pub fn level_variant(recipe: &Joined, strength: f32, dice: &mut Dice) -> Option<Level> {
    let sketches: Vec<_> = recipe
        .pressure
        .levels
        .iter()
        .chain(&recipe.answer.levels)
        .collect();
    let text = template::dial(dice.pick(&sketches)?, strength, dice);
    let mut document =
        rules::parse(&format!("rules 1 for arcade\n{text}\nend"), &arcade::WORDS).ok()?;
    document.levels.pop()
}

/// The draft, with these levels after its own.
pub fn with_levels(draft: &Draft, levels: &[Level]) -> Option<Draft> {
    let mut document = draft.design.document.clone();
    document.levels.extend_from_slice(levels);
    Some(Draft {
        design: draft.design.host().check(document).ok()?,
        plan: draft.plan.clone(),
    })
}
