//! Small changes to a mechanic that keep its types.

use dice::Dice;
use rules::Part;
use rules::syntax::{Action, Change, Expr, Mechanic, Operator};

/// Moves one number by up to a third, to a value that still reads well in a hint.
pub fn nudge(mechanic: &mut Mechanic, dice: &mut Dice) {
    let mut count = 0;
    each_constant(mechanic, &mut |_| count += 1);
    let (chosen, factor, mut index) = (dice.below(count), dice.within(0.7..1.35), 0);
    each_constant(mechanic, &mut |value| {
        if index == chosen {
            *value = match value.fract() {
                0.0 => (*value * factor).round(),
                // A factor stays on its own side of 1.
                _ => ((1.0 + (*value - 1.0) * factor) * 20.0).round() / 20.0,
            };
        }
        index += 1;
    });
}

fn each_constant(mechanic: &mut Mechanic, visit: &mut dyn FnMut(&mut f32)) {
    for rule in &mut mechanic.rules {
        rule.walk(&mut |part| match part {
            Part::Constant(value) if *value != 0.0 && *value != 1.0 => visit(value),
            _ => {}
        });
    }
}

/// Turns a test on a direction the other way: diving becomes rising, and high becomes low.
pub fn mirror(condition: &mut Expr) {
    if let Expr::Binary(operator @ (Operator::Less | Operator::Greater), left, right) = condition
        && let (Expr::Read(slot), Expr::Number(bound)) = (&**left, &mut **right)
        && ["vx", "vy", "above"].contains(&slot.name.text.as_str())
    {
        *bound = 0.0 - *bound;
        *operator = if *operator == Operator::Less {
            Operator::Greater
        } else {
            Operator::Less
        };
    }
}

/// Turns a help into a hazard, or the other way round.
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
