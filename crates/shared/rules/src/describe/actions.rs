//! Says what a rule does.

use super::RuleDescriber;
use crate::syntax::{Action, Arg, Change, Expr, Phrase, Slot, Target, Trigger};
use crate::vocabulary::find_word;

impl<'a> RuleDescriber<'a> {
    /// The action in words. `None` if it is only bookkeeping or decoration.
    pub(super) fn action(self, action: &'a Action) -> Option<String> {
        match action {
            Action::Change { slot, .. } if matches!(slot.thing, Some(Target::New(_))) => None,
            // "For each X" goes after the whole phrase, since a unit may follow the phrase's
            // number.
            Action::Change { how, slot, value } => match (how, self.rate(value)) {
                (Change::Add | Change::Take, Some((each, count))) => {
                    Some(self.per(&self.change(*how, slot, each)?, count))
                }
                _ => self.change(*how, slot, value),
            },
            Action::Boost {
                global,
                factor,
                seconds,
            } => {
                let slot = Slot {
                    thing: None,
                    name: global.clone(),
                };
                let change = self.change(Change::Scale, &slot, factor)?;
                Some(
                    self.book
                        .fill("{0} for {1} s", &[&change, &self.number(seconds)]),
                )
            }
            Action::Block => Some(self.book.fill("shrug it off", &[])),
            Action::Each {
                noun,
                filter,
                action,
            } => {
                let each = Some((noun.text.as_str(), filter.is_some()));
                Self { each, ..self }.action(action)
            }
            Action::Host(verb) => self.verb(verb),
        }
    }

    fn verb(self, verb: &Phrase) -> Option<String> {
        let (_, word) = find_word(self.words.verbs, &verb.name.text)?;
        let phrase = match verb.args.as_slice() {
            _ if word.cosmetic => return None,
            [Arg::Thing(Target::New(_)), ..] if word.tidying => return None,
            [Arg::Thing(target), ..]
                if word.tidying
                    && self
                        .bound(target)
                        .is_some_and(|it| !self.names.has_role(it, "hazard")) =>
            {
                return None;
            }
            [Arg::Kind(made), Arg::Thing(_)] if self.names.has_role(&made.text, "shot") => {
                "let {0} fly from {1}"
            }
            _ => word.phrase,
        };
        let mut plain = verb.clone();
        let amount = plain.args.iter_mut().find_map(|arg| match arg {
            Arg::Number(amount) => Some(amount),
            _ => None,
        });
        let count = amount.and_then(|amount| {
            let (each, count) = self.rate(amount).map(|it| (it.0.clone(), it.1.clone()))?;
            *amount = each;
            Some(count)
        });
        let said = self.fill(phrase, &plain, false);
        Some(match count {
            Some(count) => self.per(&said, &count),
            None => said,
        })
    }

    fn change(self, how: Change, slot: &Slot, value: &Expr) -> Option<String> {
        let (name, amount) = (self.slot(slot), self.number(value));
        let plainly = |phrase| Some(self.book.fill(phrase, &[&name, &amount]));
        let Some(property) = self.property(slot) else {
            if self.rule.trigger == Trigger::Full(slot.name.clone()) || self.is_hidden(slot) {
                return None;
            }
            let max = self
                .document
                .meter(&slot.name.text)
                .map(|it| Expr::Number(it.max));
            return plainly(match how {
                Change::Set if *value == Expr::Number(0.0) => "empty {0}",
                Change::Set | Change::Add if Some(value) == max.as_ref() => "fill {0}",
                Change::Set => "set {0} to {1}",
                Change::Add => "gain {1} {0}",
                Change::Take => "spend {1} {0}",
                Change::Scale => "multiply {0} by {1}",
            });
        };
        let rises = match (how, value) {
            (Change::Scale, Expr::Number(factor)) if *factor < 0.0 => {
                return plainly("reverse {0}");
            }
            (Change::Scale, Expr::Number(factor)) if !property.more.contains("{n}") => {
                *factor > 1.0
            }
            (Change::Scale, _) => return plainly("multiply {0} by {1}"),
            (Change::Set, Expr::Number(value)) if property.signed && *value != 0.0 => *value > 0.0,
            (
                Change::Set,
                Expr::Read(Slot {
                    thing: Some(source),
                    name,
                }),
            ) if *name == slot.name && !property.matched.is_empty() => {
                let said = self.about(property.matched, slot, "");
                return Some(said.replace("{1}", &self.target(source)));
            }
            (Change::Set, _) => return plainly("set {0} to {1}"),
            (_, value) => (how == Change::Add) != matches!(value, Expr::Number(n) if *n < 0.0),
        };
        match (rises, if rises { property.more } else { property.less }) {
            (true, "") => plainly("raise {0}"),
            (false, "") => plainly("lower {0}"),
            (_, pattern) => Some(self.about(pattern, slot, amount.trim_start_matches('-'))),
        }
    }
}
