//! Makes a prize's feat earn a twist's resource, in place of the points that it paid.

use lineage::Entry;
use rules::syntax::{Action, Change, Expr, Slot};
use rules::{Document, Usage};

use crate::judge::POINTS;

/// Adds the prize's things and rules to the fragment's mechanic. Of what its feat did, only the
/// tidying is kept: taking the prize away, and counting.
pub fn add_earning(fragment: &mut Document, prize: &Entry, resource: &str) {
    let mut prize = prize.fragment.clone();
    let meters: Vec<_> = prize.meters.iter().map(|it| it.name.text.clone()).collect();
    for rule in &mut prize.mechanics[0].rules {
        if !Usage::of(rule).changes_any(&POINTS) {
            continue;
        }
        rule.actions.retain(|action| match action {
            Action::Host(verb) => verb.name.text == "remove",
            Action::Change { slot, .. } => slot.thing.is_none() && meters.contains(&slot.name.text),
            _ => false,
        });
        rule.actions.push(Action::Change {
            how: Change::Add,
            slot: Slot {
                thing: None,
                name: resource.into(),
            },
            value: Expr::Number(1.0),
        });
    }
    fragment.kinds.append(&mut prize.kinds);
    fragment.meters.append(&mut prize.meters);
    fragment.mechanics[0]
        .rules
        .append(&mut prize.mechanics[0].rules);
}
