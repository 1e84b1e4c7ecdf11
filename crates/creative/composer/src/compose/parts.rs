//! Takes mechanics apart into feats (what the player must pull off), effects (what comes of it) and
//! moments (what a new mechanic can be wired into).

use lineage::rule_kinds::{is_miss, spawned};
use rules::syntax::{
    Action, Arg, Change, Expr, Function, Mechanic, Name, Operator, Phrase, Rule, Slot, Target,
    Trigger,
};
use rules::{Document, Part};

use super::dialect::Dialect;
use super::feat::Feat;

/// Something that already happens in a game when it is played well.
pub struct Moment {
    /// The mechanic that the moment belongs to. `None` for an event of the host's own game.
    pub source: Option<String>,
    /// The moment's event and condition, with no actions.
    pub rule: Rule,
}

impl Moment {
    /// Whether a second mechanic already uses this moment. A third would only be more of the same.
    pub fn is_taken(&self, game: &Document) -> bool {
        let Rule {
            trigger, condition, ..
        } = &self.rule;
        let users = game.mechanics.iter().filter(|mechanic| {
            (mechanic.rules.iter()).any(|it| it.trigger == *trigger && it.condition == *condition)
        });
        users.count() > 1
    }

    fn of(mechanic: &Mechanic, rule: &Rule) -> Self {
        Self {
            source: Some(mechanic.name.text.clone()),
            rule: Rule {
                actions: Vec::new(),
                ..rule.clone()
            },
        }
    }
}

/// Whether a condition cannot be lifted out of its mechanic as a feat. That is so if it depends on
/// luck, on a `charge` or a count that other rules maintain, on a thing outside the event, or on
/// several things at once.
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

pub fn is_about_any_prize(rule: &Rule) -> bool {
    (rule.trigger.nouns().map(|it| it.text.as_str())).eq(["avatar", "pickup"])
}

pub fn brings_prize(document: &Document, mechanic: &Mechanic) -> bool {
    let mut kinds = mechanic.rules.iter().filter_map(spawned);
    match document.kinds.is_empty() {
        // A mod declares no kinds, and cannot make shots.
        true => kinds.next().is_some(),
        false => kinds.any(|it| {
            document
                .kind(it)
                .is_some_and(|it| it.roles[0].text != "shot")
        }),
    }
}

/// A base game's moments: taking each of its pickups.
pub fn prizes(document: &Document, mechanic: &Mechanic) -> Vec<Moment> {
    let takes = |rule: &&Rule| {
        let kind = (rule.trigger.nouns().last()).and_then(|it| document.kind(&it.text));
        kind.is_some_and(|it| it.roles[0].text == "pickup") && rule.condition.is_none()
    };
    let rules = mechanic.rules.iter().filter(takes);
    rules.map(|it| Moment::of(mechanic, it)).collect()
}

/// The moments that the host's game has even with no mechanic.
pub fn standing_moments(dialect: &Dialect) -> impl Iterator<Item = Moment> {
    dialect.moments.iter().map(|&event| Moment {
        source: None,
        rule: Rule {
            at: Default::default(),
            trigger: Trigger::Host(Phrase {
                name: event.into(),
                args: Vec::new(),
            }),
            condition: None,
            actions: Vec::new(),
        },
    })
}

/// An evolved mechanic's moments: each deed that scores or charges a meter, and each meter filling.
pub fn moments(document: &Document, mechanic: &Mechanic, dialect: &Dialect) -> Vec<Moment> {
    let gains = |action: &Action| {
        matches!(action, Action::Change { how: Change::Add, slot, .. }
            if slot.name.text == dialect.points || document.meter(&slot.name.text).is_some())
    };
    let moment = |rule: &Rule| {
        let mut moment = Moment::of(mechanic, rule);
        match (&rule.trigger, &rule.condition) {
            (Trigger::Full(_), _) => {}
            (Trigger::Host(_), _) if !rule.actions.iter().any(gains) => return None,
            // Drop the part of the condition that checks a price, so the moment happens whether or
            // not the player can pay. That is safe only if the rule removes nothing.
            (Trigger::Host(_), Some(Expr::Binary(Operator::And, deed, price)))
                if matches!(&**price, Expr::Binary(_, left, _)
                    if matches!(&**left, Expr::Read(Slot { thing: None, .. })))
                    && is_fleeting(price, rule)
                    && !is_fleeting(deed, rule)
                    && !rule.actions.iter().any(|it| matches!(it, Action::Host(_))) =>
            {
                moment.rule.condition = Some((**deed).clone());
            }
            (Trigger::Host(_), test) if !test.iter().any(|it| is_fleeting(it, rule)) => {}
            _ => return None,
        }
        Some(moment)
    };
    mechanic.rules.iter().filter_map(moment).collect()
}

/// Whether a later rule with the same condition could get another answer, because the condition
/// depends on luck or on a variable that `rule` has just changed.
fn is_fleeting(test: &Expr, rule: &Rule) -> bool {
    match test {
        Expr::Read(read) => (rule.actions.iter())
            .any(|it| matches!(it, Action::Change { slot, .. } if slot.name == read.name)),
        Expr::Call(Function::Chance | Function::Random, _) => true,
        Expr::Not(inner) | Expr::Negate(inner) => is_fleeting(inner, rule),
        Expr::Binary(_, left, right) => is_fleeting(left, rule) || is_fleeting(right, rule),
        _ => false,
    }
}

pub fn feats(document: &Document, mechanic: &Mechanic, dialect: &Dialect) -> Vec<Feat> {
    let feat = |rule: &Rule| {
        let Trigger::Host(event) = &rule.trigger else {
            return None;
        };
        let mut bare = Rule {
            actions: Vec::new(),
            ..rule.clone()
        };
        // Drop a final condition that only makes a prize count once. `binding::bind` sees to that.
        if let Some(Expr::Binary(Operator::And, first, last)) = &rule.condition
            && is_about_any_prize(rule)
            && is_fleeting(last, rule)
        {
            bare.condition = Some((**first).clone());
        }
        let named = bare.mentions();
        let supplies = |it: &&Rule| {
            *it != rule && spawned(it).is_some_and(|kind| named.iter().any(|name| name == kind))
        };
        let supply: Vec<_> = mechanic.rules.iter().filter(supplies).cloned().collect();
        let event = event.name.text.as_str();
        let is_chosen =
            rule.condition.is_some() || !supply.is_empty() || dialect.deeds.contains(&event);
        let uses_meter = supply
            .iter()
            .chain([&bare])
            .flat_map(Rule::mentions)
            .any(|it| document.meter(&it).is_some());
        if dialect.accidents.contains(&event)
            || !is_chosen
            || uses_meter
            || bare.condition.as_ref().is_some_and(is_borrowed)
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
        let price = rule
            .actions
            .iter()
            .filter(|it| dialect.is_price(it))
            .cloned();
        let pay = rule.actions.iter().find_map(|action| match action {
            Action::Change {
                slot,
                value: Expr::Number(points),
                ..
            } if slot.name.text == dialect.points => Some(*points),
            _ => None,
        });
        Some(Feat {
            pay,
            source: mechanic.name.text.clone(),
            rule: Rule {
                actions: brought.map(use_up).chain(price).collect(),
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
pub fn effects(document: &Document, mechanic: &Mechanic, dialect: &Dialect) -> Vec<Action> {
    let actions = mechanic.rules.iter().flat_map(|rule| &rule.actions);
    let portable = actions.filter(|action| {
        let mut is_own = false;
        (*action).clone().walk(&mut |part| {
            if let Part::Noun(name) | Part::Number(name) = part {
                is_own |=
                    document.meter(&name.text).is_some() || document.kind(&name.text).is_some();
            }
        });
        (dialect.is_effect)(action) && !is_own
    });
    portable.cloned().collect()
}
