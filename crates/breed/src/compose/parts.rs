//! Takes mechanics apart: what the player must pull off, and what comes of it.

use rules::syntax::{
    Action, Arg, Change, Expr, Function, Kind, Mechanic, Name, Operator, Phrase, Rule, Slot,
    Target, Trigger,
};
use rules::{Document, Part};

/// Something that a player can choose to go for.
#[derive(Clone)]
pub struct Feat {
    /// The mechanic that it came from.
    pub source: String,
    /// Its event and test, with only the actions that use up the things involved.
    pub rule: Rule,
    /// The kinds that it needs, and the rules that put them in play.
    pub kinds: Vec<Kind>,
    pub supply: Vec<Rule>,
}

impl Feat {
    /// The same for two feats that differ only in their numbers.
    pub fn shape(&self) -> Rule {
        let mut rule = Rule {
            actions: Vec::new(),
            ..self.rule.clone()
        };
        rule.walk(&mut |part| {
            if let Part::Constant(value) = part {
                *value = 0.0;
            }
        });
        rule
    }
}

/// A rule that only empties meters marks a miss, not a feat.
pub fn is_miss(rule: &Rule, document: &Document) -> bool {
    rule.actions.iter().all(|action| {
        matches!(action, Action::Change { how: Change::Set, slot, value: Expr::Number(0.0) }
            if document.meter(&slot.name.text).is_some())
    })
}

fn spawned(rule: &Rule) -> Option<&str> {
    rule.actions.iter().find_map(|action| match action {
        Action::Host(verb) if ["spawn", "place"].contains(&verb.name.text.as_str()) => {
            Some(verb.text(0))
        }
        _ => None,
    })
}

/// Whether a test makes no plain feat out of its mechanic: it leans on luck, on a `charge` or a
/// count that other rules look after, on a thing that is not there, or on several things at once.
fn is_borrowed(expr: &Expr) -> bool {
    match expr {
        Expr::Read(slot) => {
            slot.name.text == "charge" || matches!(slot.thing, Some(Target::Picked { .. }))
        }
        Expr::Binary(Operator::And | Operator::Or, ..) => true,
        Expr::Call(Function::Chance, _) | Expr::Count(_) => true,
        Expr::Not(inner) | Expr::Negate(inner) => is_borrowed(inner),
        Expr::Binary(_, left, right) => is_borrowed(left) || is_borrowed(right),
        _ => false,
    }
}

/// A base game's feats: taking each of its pickups.
pub fn prizes(document: &Document, mechanic: &Mechanic) -> Vec<Feat> {
    let takes = |rule: &&Rule| {
        let kind = rule
            .trigger
            .nouns()
            .last()
            .and_then(|it| document.kind(&it.text));
        kind.is_some_and(|it| it.roles[0].text == "pickup") && rule.condition.is_none()
    };
    let feat = |rule: &Rule| Feat {
        source: mechanic.name.text.clone(),
        rule: Rule {
            actions: Vec::new(),
            ..rule.clone()
        },
        kinds: Vec::new(),
        supply: Vec::new(),
    };
    mechanic.rules.iter().filter(takes).map(feat).collect()
}

pub fn feats(document: &Document, mechanic: &Mechanic) -> Vec<Feat> {
    let feat = |rule: &Rule| {
        let Trigger::Host(event) = &rule.trigger else {
            return None;
        };
        let bare = Rule {
            actions: Vec::new(),
            ..rule.clone()
        };
        let named = bare.mentions();
        let supplies = |it: &&Rule| {
            *it != rule && spawned(it).is_some_and(|kind| named.iter().any(|name| name == kind))
        };
        let supply: Vec<_> = mechanic.rules.iter().filter(supplies).cloned().collect();
        let is_chosen = rule.condition.is_some() || !supply.is_empty();
        let uses_meter = supply
            .iter()
            .chain([&bare])
            .flat_map(Rule::mentions)
            .any(|it| document.meter(&it).is_some());
        if ["spawn", "fail", "edge"].contains(&event.name.text.as_str())
            || !is_chosen
            || uses_meter
            || rule.condition.as_ref().is_some_and(is_borrowed)
            || is_miss(rule, document)
        {
            return None;
        }
        let own = |noun: &str| supply.iter().any(|it| spawned(it) == Some(noun));
        let use_up = |noun: &Name| {
            Action::Host(Phrase {
                name: "remove".into(),
                args: vec![Arg::Thing(Target::Noun(noun.clone()))],
            })
        };
        let brought = rule.trigger.nouns().filter(|it| own(&it.text));
        Some(Feat {
            source: mechanic.name.text.clone(),
            rule: Rule {
                actions: brought.map(use_up).collect(),
                ..bare
            },
            kinds: document
                .kinds
                .iter()
                .filter(|it| own(&it.name.text))
                .cloned()
                .collect(),
            supply,
        })
    };
    mechanic.rules.iter().filter_map(feat).collect()
}

/// The actions that change the world and make sense after any event. Points are left out.
pub fn effects(document: &Document, mechanic: &Mechanic) -> Vec<Action> {
    let actions = mechanic.rules.iter().flat_map(|rule| &rule.actions);
    let portable = actions.filter(|action| {
        let mut is_own = false;
        (*action).clone().walk(&mut |part| {
            if let Part::Noun(name) | Part::Number(name) = part {
                is_own |=
                    document.meter(&name.text).is_some() || document.kind(&name.text).is_some();
            }
        });
        reaches_out(action, false) && !is_own
    });
    portable.cloned().collect()
}

/// Whether an action finds its own things, and does something to them that a player would see.
fn reaches_out(action: &Action, in_each: bool) -> bool {
    let is_found = |target: &Target| in_each || matches!(target, Target::Picked { .. });
    match action {
        Action::Boost { .. } => true,
        Action::Each { action, .. } => reaches_out(action, true),
        // Stopping things is an effect only where something has set them moving.
        Action::Change { value, .. } if *value == Expr::Number(0.0) => false,
        Action::Change {
            how,
            slot: Slot { thing, name },
            ..
        } => match thing {
            Some(thing) => is_found(thing) && name.text != "charge",
            None => name.text == "ink" && *how == Change::Add,
        },
        Action::Host(verb) => {
            ["hit", "spawn", "swap"].contains(&verb.name.text.as_str())
                && verb
                    .args
                    .iter()
                    .any(|it| matches!(it, Arg::Thing(thing) if is_found(thing)))
        }
        Action::Block => false,
    }
}
