//! A mechanic made with no archive and no plan: the baseline that the composer is measured against.

use rng::Dice;
use rules::{Vocabulary, Word};

use super::{Dialect, Draft};

/// Constants of the sizes that the base games use for times, scores, distances and speeds.
const NUMBERS: [f32; 10] = [0.5, 1.0, 2.0, 3.0, 5.0, 12.0, 25.0, 60.0, 150.0, 300.0];

/// Adds one random rule, made of the host's words. It may well fail the type checker.
pub fn random_draft(mut draft: Draft, dice: &mut Dice) -> Option<Draft> {
    let (words, points) = (draft.host.words(), Dialect::of(draft.host).points);
    let declared = draft.document.kinds.iter().map(|it| it.name.text.as_str());
    let kinds: Vec<_> = words
        .kinds
        .iter()
        .map(|it| it.name)
        .chain(declared)
        .collect();
    let event = dice.pick(words.events)?;
    let mut rule = format!("on {}", fill(event, &kinds, dice)?);
    if dice.chance(0.7) {
        let (read, sign) = (number(words, &kinds, dice)?, dice.pick(&["<", ">"])?);
        rule += &format!(" if {read} {sign} {}", dice.pick(&NUMBERS)?);
    }
    let mut actions = vec![match dice.below(3) {
        0 => fill(dice.pick(words.verbs)?, &kinds, dice)?,
        1 => format!(
            "add {} to {}",
            dice.pick(&NUMBERS)?,
            number(words, &kinds, dice)?
        ),
        _ => format!(
            "scale {} by {}",
            number(words, &kinds, dice)?,
            dice.pick(&[0.8, 1.25])?
        ),
    }];
    if dice.chance(0.5) {
        actions.push(format!("add {} to {points}", dice.between(1..=5)));
    }
    let rule = format!("{rule} do {}", actions.join(", "));
    let text = format!("rules 1 for {}\nmechanic mutation\n{rule}\nend", words.host);
    draft
        .document
        .adopt(rules::parse(&text, words).ok()?, words);
    draft.plan.add = vec![draft.document.mechanics.last()?.name.text.clone()];
    draft.ingredients = vec!["Mutation".into(), rule];
    Some(draft)
}

/// A word's pattern, with something in each slot.
fn fill(word: &Word, kinds: &[&str], dice: &mut Dice) -> Option<String> {
    let pieces = word.pattern().split(' ').map(|piece| {
        Some(
            match piece.strip_prefix('{').and_then(|it| it.strip_suffix('}')) {
                None => piece.to_owned(),
                Some("thing" | "kind") => dice.pick(kinds)?.to_string(),
                Some("number") => dice.pick(&NUMBERS)?.to_string(),
                Some(choices) => dice
                    .pick(&choices.split('|').collect::<Vec<_>>())?
                    .to_string(),
            },
        )
    });
    Some(pieces.collect::<Option<Vec<_>>>()?.join(" "))
}

/// A global, or a property of some kind of thing.
fn number(words: &Vocabulary, kinds: &[&str], dice: &mut Dice) -> Option<String> {
    Some(match dice.chance(0.3) {
        true => dice.pick(words.globals)?.name().into(),
        false => format!(
            "{}.{}",
            dice.pick(kinds)?,
            dice.pick(words.properties)?.name()
        ),
    })
}
