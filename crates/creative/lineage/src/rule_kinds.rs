//! Sorts rules by what they mean to a player. The composer and the pages must agree on this.

use rules::Document;
use rules::syntax::{Action, Change, Expr, Rule, Trigger};

/// A rule that only empties meters marks a miss, not a feat.
pub fn is_miss(rule: &Rule, document: &Document) -> bool {
    rule.actions.iter().all(|action| {
        matches!(action, Action::Change { how: Change::Set, slot, value: Expr::Number(0.0) }
            if document.meter(&slot.name.text).is_some())
    })
}

/// The kind of thing that a rule puts in play, if any.
pub fn spawned(rule: &Rule) -> Option<&str> {
    rule.actions.iter().find_map(|action| match action {
        Action::Host(verb) if ["spawn", "place"].contains(&verb.name.text.as_str()) => {
            Some(verb.text(0))
        }
        _ => None,
    })
}

/// Whether a page should show the player that this rule has fired.
pub fn is_visible(rule: &Rule, document: &Document) -> bool {
    let is_event = match &rule.trigger {
        Trigger::Host(event) if ["press", "switch"].contains(&event.name.text.as_str()) => {
            rule.condition.is_some()
        }
        Trigger::Host(event) => event.name.text != "spawn",
        Trigger::Full(_) | Trigger::Empty(_) => true,
        Trigger::Start | Trigger::Tick | Trigger::Every(_) => false,
    };
    is_event && !is_miss(rule, document)
}
