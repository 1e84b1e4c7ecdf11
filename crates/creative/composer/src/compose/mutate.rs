//! Small changes to a mechanic that keep its types.

use rng::Dice;
use rules::Part;
use rules::syntax::{Action, Change, Expr, Mechanic, Operator, Rule};

use super::dialect::Dialect;

/// Moves one number by up to a third, to a value that still reads well in a hint.
pub fn nudge(mechanic: &mut Mechanic, others: &[Mechanic], dialect: &Dialect, dice: &mut Dice) {
    let mut count = 0;
    each_constant(mechanic, others, dialect, &mut |_| count += 1);
    let (chosen, factor, mut index) = (dice.below(count), dice.within(0.7..1.35), 0);
    each_constant(mechanic, others, dialect, &mut |value| {
        if index == chosen {
            *value = match value.fract() {
                0.0 if value.abs() >= 25.0 => (*value * factor / 5.0).round() * 5.0,
                0.0 => (*value * factor).round(),
                _ if *value > 1.5 => (*value * factor * 10.0).round() / 10.0,
                _ if *value < 0.5 => ((*value * factor * 20.0).round() / 20.0).max(0.05),
                // A factor above 1 stays above 1, and one below stays below.
                _ => ((1.0 + (*value - 1.0) * factor) * 20.0).round() / 20.0,
            };
        }
        index += 1;
    });
}

/// Visits a mechanic's constants, except those that must agree with another: a price, a meter's
/// size, and a condition that is copied from one of the `others`.
fn each_constant(
    mechanic: &mut Mechanic,
    others: &[Mechanic],
    dialect: &Dialect,
    visit: &mut dyn FnMut(&mut f32),
) {
    let is_earned = |name: &str| name == dialect.points || dialect.prices.contains(&name);
    for rule in &mut mechanic.rules {
        let mut originals = others.iter().flat_map(|it| &it.rules);
        let has_price = rule.actions.iter().any(|it| dialect.is_price(it));
        let keeps_test = has_price || originals.any(|it| copies(rule, it));
        let mut visit = |part: Part| match part {
            Part::Constant(value) if *value != 0.0 && *value != 1.0 => visit(value),
            _ => {}
        };
        let test = rule.condition.iter_mut().filter(|_| !keeps_test);
        test.for_each(|it| it.walk(&mut visit));
        for action in &mut rule.actions {
            let is_tied = matches!(action, Action::Change { how, slot, .. } if slot.thing.is_none()
                && (*how != Change::Add || !is_earned(&slot.name.text)));
            if !is_tied {
                action.walk(&mut visit);
            }
        }
    }
}

/// Multiplies the points that a mechanic pays.
pub fn reprice(mechanic: &mut Mechanic, dialect: &Dialect, factor: f32) {
    for action in mechanic.rules.iter_mut().flat_map(|it| &mut it.actions) {
        if matches!(action, Action::Change { how: Change::Add, slot, .. } if slot.name.text == dialect.points)
        {
            action.walk(&mut |part| {
                if let Part::Constant(points) = part {
                    *points = (*points * factor).round().max(1.0);
                }
            });
        }
    }
}

/// Whether a rule has another's event and test, and perhaps a further test.
fn copies(rule: &Rule, original: &Rule) -> bool {
    let first = match &rule.condition {
        Some(Expr::Binary(Operator::And, first, _)) => Some(&**first),
        _ => None,
    };
    rule.trigger == original.trigger
        && original.condition.is_some()
        && (rule.condition == original.condition || first == original.condition.as_ref())
}

/// Reverses a condition: diving becomes rising, high becomes low, and late becomes soon.
pub fn mirror(condition: &mut Expr) {
    if let Expr::Binary(operator @ (Operator::Less | Operator::Greater), left, right) = condition
        && let (Expr::Read(slot), Expr::Number(bound)) = (&**left, &mut **right)
    {
        match slot.name.text.as_str() {
            "vx" | "vy" | "above" => *bound = 0.0 - *bound,
            "age" | "ink" | "y" | "slope" | "range" | "speed" | "aside" => {}
            _ => return,
        }
        *operator = match operator {
            Operator::Less => Operator::Greater,
            _ => Operator::Less,
        };
    }
}

/// Inverts an effect's factor, so that a help becomes a hindrance, or the reverse.
pub fn invert(effect: &mut Action) {
    if let Action::Boost {
        factor: Expr::Number(factor),
        ..
    }
    | Action::Change {
        how: Change::Scale,
        value: Expr::Number(factor),
        ..
    } = effect
    {
        *factor = (20.0 / *factor).round().clamp(14.0, 26.0) / 20.0;
    }
}
