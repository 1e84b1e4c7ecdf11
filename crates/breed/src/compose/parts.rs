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
    /// Its event and test, with only the actions that use up the things involved, or pay for it.
    pub rule: Rule,
    /// The kinds that it needs, and the rules that put them in play.
    pub kinds: Vec<Kind>,
    pub supply: Vec<Rule>,
}

/// Something that already happens in a game when it is played well.
pub struct Moment {
    /// The mechanic that it belongs to.
    pub source: String,
    /// Its event and test, with no actions.
    pub rule: Rule,
}

impl Moment {
    /// Whether some mechanic is wired into it already. A third use would only be more of the same.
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
            source: mechanic.name.text.clone(),
            rule: Rule {
                actions: Vec::new(),
                ..rule.clone()
            },
        }
    }
}

impl Feat {
    /// Whether its test only checks that the player can pay for it.
    pub fn has_price(&self) -> bool {
        self.rule.actions.iter().any(is_price)
    }

    pub fn costs_ink(&self) -> bool {
        let builds = matches!(&self.rule.trigger, Trigger::Host(it) if it.name.text == "build");
        builds || self.has_price()
    }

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

pub fn spawned(rule: &Rule) -> Option<&str> {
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

pub fn is_price(action: &Action) -> bool {
    matches!(action, Action::Change { how: Change::Take, slot, .. } if slot.name.text == "ink")
}

pub fn is_about_any_prize(rule: &Rule) -> bool {
    (rule.trigger.nouns().map(|it| it.text.as_str())).eq(["avatar", "pickup"])
}

pub fn brings_prize(document: &Document, mechanic: &Mechanic) -> bool {
    let mut kinds = (mechanic.rules.iter()).filter_map(|it| document.kind(spawned(it)?));
    kinds.any(|it| it.roles[0].text != "shot")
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

/// An evolved mechanic's moments: each deed that scores or charges a meter, and each meter filling.
pub fn moments(document: &Document, mechanic: &Mechanic) -> Vec<Moment> {
    let gains = |action: &Action| {
        matches!(action, Action::Change { how: Change::Add, slot, .. }
            if slot.name.text == "score" || document.meter(&slot.name.text).is_some())
    };
    let moment = |rule: &Rule| {
        let mut moment = Moment::of(mechanic, rule);
        match (&rule.trigger, &rule.condition) {
            (Trigger::Full(_), _) => {}
            (Trigger::Host(_), _) if !rule.actions.iter().any(gains) => return None,
            // The deed counts whether or not it could be paid for, unless it uses something up.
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

/// Whether a second rule with this test could find otherwise: it leans on luck, or on a number that
/// the first has just changed.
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

pub fn feats(document: &Document, mechanic: &Mechanic) -> Vec<Feat> {
    let feat = |rule: &Rule| {
        let Trigger::Host(event) = &rule.trigger else {
            return None;
        };
        let mut bare = Rule {
            actions: Vec::new(),
            ..rule.clone()
        };
        // A last test that only sees to it that a prize counts once is left to binding.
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
        let is_chosen = rule.condition.is_some() || !supply.is_empty();
        let uses_meter = supply
            .iter()
            .chain([&bare])
            .flat_map(Rule::mentions)
            .any(|it| document.meter(&it).is_some());
        // Drawing is no feat, since any scribble would do.
        if ["spawn", "fail", "edge", "draw"].contains(&event.name.text.as_str())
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
        let price = rule.actions.iter().filter(|it| is_price(it)).cloned();
        Some(Feat {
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
