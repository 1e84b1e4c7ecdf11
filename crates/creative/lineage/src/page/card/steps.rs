//! Puts one rule into words for a designer, who must be told what a player's hint leaves out.

use rules::syntax::{Action, Change, Expr, Mechanic, Rule};
use rules::{Document, Usage, title_of};

use super::glossary::Glossary;

/// Whether `charge` only makes things glow: no rule reads it, and no kind draws it in another way.
pub fn is_charge_a_glow(document: &Document) -> bool {
    let mut settings = document.kinds.iter().flat_map(|it| &it.settings);
    let is_drawn = settings.any(|it| ["charge", "cup"].contains(&it.text(0)));
    !is_drawn && (document.rules()).all(|it| !Usage::of(it.1).reads_any(&["charge"]))
}

pub fn in_words(document: &Document, rule: &Rule, glossary: Glossary) -> String {
    let sets_charge = |it: &Action| matches!(it, Action::Change { slot, .. } if slot.thing.is_some() && slot.name.text == "charge");
    if rule.actions.iter().all(sets_charge) && is_charge_a_glow(document) {
        return glossary.say("words.glow", &[]);
    }
    let (mut document, mut rule) = (document.clone(), rule.clone());
    document.meters.iter_mut().for_each(|it| it.hidden = false);
    for action in &mut rule.actions {
        if let Action::Change {
            how: Change::Set,
            slot,
            value: Expr::Number(value),
        } = action
            && let Some(meter) = document
                .meter(&slot.name.text)
                .filter(|_| slot.thing.is_none())
        {
            *value = value.min(meter.max);
        }
    }
    let event = Usage::of(&rule).event.to_owned();
    let alone = Mechanic {
        name: "step".into(),
        hint: None,
        rules: vec![rule],
    };
    glossary.with_book(|book| {
        let sentence = book.describe(&document, &alone, glossary.host.words());
        // A hint says "tap" and "switch" for the two buttons, which mean nothing in another game.
        let Some(plainer) = glossary.find(&format!("words.{event}"), &[]) else {
            return sentence;
        };
        let deed = book.say(if event == "press" { "tap" } else { &event });
        match sentence.strip_prefix(&title_of(deed)) {
            Some(rest) => title_of(&plainer) + rest,
            None => sentence.replacen(&format!(", {deed}"), &format!(", {plainer}"), 1),
        }
    })
}
