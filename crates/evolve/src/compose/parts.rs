//! Takes mechanics apart: what the player must pull off, and what comes of it.

use rules::syntax::{Action, Arg, Change, Expr, Kind, Mechanic, Rule, Slot, Target, Trigger};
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
        Action::Host(verb) if verb.name.text == "spawn" => Some(verb.text(0)),
        _ => None,
    })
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
            || is_miss(rule, document)
        {
            return None;
        }
        let own = |noun: &str| supply.iter().any(|it| spawned(it) == Some(noun));
        let uses_up = |action: &&Action| match action {
            Action::Host(verb) if verb.name.text == "remove" => {
                matches!(&verb.args[0], Arg::Thing(Target::Noun(noun)) if own(&noun.text))
            }
            _ => false,
        };
        Some(Feat {
            source: mechanic.name.text.clone(),
            rule: Rule {
                actions: rule.actions.iter().filter(uses_up).cloned().collect(),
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
        let reaches_out = match action {
            Action::Boost { .. } => true,
            Action::Change {
                slot: Slot { thing, .. },
                ..
            } => matches!(thing, Some(Target::Picked { .. })),
            // Stopping things is an effect only where something has set them moving.
            Action::Each { action, .. } => !matches!(
                **action,
                Action::Change {
                    value: Expr::Number(0.0),
                    ..
                }
            ),
            _ => false,
        };
        reaches_out && !is_own
    });
    portable.cloned().collect()
}
