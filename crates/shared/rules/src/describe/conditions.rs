//! Says when a rule applies.

use super::RuleDescriber;
use crate::syntax::{Action, Change, Expr, Operator, Slot};

impl RuleDescriber<'_> {
    /// The test in words. Empty if a player cannot see it, or if the rest of the sentence implies
    /// it.
    pub(super) fn test(self, expr: &Expr) -> String {
        let (operator, left, right) = match expr {
            Expr::Binary(operator, left, right) => (*operator, left, right),
            Expr::Not(inner) => {
                let said = Some(self.test(inner)).filter(|it| !it.is_empty());
                return said.map_or(String::new(), |it| self.book.fill("but not {0}", &[&it]));
            }
            _ => return String::new(),
        };
        let (relation, high) = match operator {
            Operator::And | Operator::Or => {
                return self.both(operator, self.test(left), self.test(right));
            }
            Operator::Less => ("while {0} is under {1}", Some(false)),
            Operator::AtMost => ("while {0} is at most {1}", Some(false)),
            Operator::Greater => ("while {0} is over {1}", Some(true)),
            Operator::AtLeast => ("while {0} is at least {1}", Some(true)),
            Operator::Unequal => ("while {0} is not {1}", None),
            _ => ("while {0} is {1}", None),
        };
        let (subject, bound) = (self.number(left), self.number(right));
        let (Expr::Read(slot), Expr::Number(value)) = (&**left, &**right) else {
            return self.book.fill(relation, &[&subject, &bound]);
        };
        let phrase = match (self.property(slot), high, operator) {
            _ if self.is_hidden(slot) => "",
            (_, _, Operator::AtLeast) if self.spends(slot, right) => "",
            (Some(property), Some(high), _) if !property.high.is_empty() => {
                return self.about(
                    if high { property.high } else { property.low },
                    slot,
                    &bound,
                );
            }
            (None, _, Operator::AtLeast) => "with {1} {0}",
            (None, _, Operator::Greater) if *value == 0.0 && self.drains(slot) => {
                "before {0} runs out"
            }
            (None, _, Operator::Greater) if *value == 0.0 && self.empties(slot) => "",
            (None, _, Operator::Greater) if *value == 0.0 => "with some {0}",
            _ => relation,
        };
        self.book.fill(phrase, &[&subject, &bound])
    }

    pub(super) fn drains(self, slot: &Slot) -> bool {
        let meter = self.document.meter(&slot.name.text);
        meter.is_some_and(|it| it.drain > 0.0)
    }

    /// Joins two clauses. If they open with the same word, it is said once: "while diving and
    /// turning".
    fn both(self, operator: Operator, first: String, second: String) -> String {
        if first.is_empty() || second.is_empty() {
            return first + &second;
        }
        let (opening, rest) = second.split_once(' ').unwrap_or((&second, ""));
        let repeats = first.split(' ').any(|word| word == opening);
        let link = if operator == Operator::Or {
            "{0} or {1}"
        } else {
            "{0} and {1}"
        };
        match operator {
            _ if first.starts_with(&format!("{opening} ")) => self.book.fill(link, &[&first, rest]),
            Operator::And if !repeats && !rest.is_empty() => format!("{first} {second}"),
            _ => self.book.fill(link, &[&first, &second]),
        }
    }

    fn empties(self, meter: &Slot) -> bool {
        self.rule.actions.iter().any(|action| {
            matches!(action, Action::Change { how: Change::Set, slot, value: Expr::Number(0.0) }
                if slot == meter)
        })
    }

    fn spends(self, meter: &Slot, amount: &Expr) -> bool {
        self.rule.actions.iter().any(|action| {
            matches!(action, Action::Change { how: Change::Take, slot, value }
                if slot == meter && value == amount)
        })
    }
}
