//! What one rule waits for, reads and changes, for code that sorts rules by what they do.

use crate::syntax::{Action, Arg, Change, Expr, Operator, Phrase, Rule, Slot, Target, Trigger};

/// A meter, a global, or a property of a thing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quantity<'a> {
    /// The kind or role that it belongs to. `new` stands for what the rule has made.
    pub of: Option<&'a str>,
    pub name: &'a str,
}

#[derive(Clone, Debug, Default)]
pub struct Usage<'a> {
    /// The host's event, or `start`, `clock`, `full` or `empty`.
    pub event: &'a str,
    /// The event's kinds and roles, or its meter.
    pub subjects: Vec<&'a str>,
    /// All that its test and its actions read.
    pub reads: Vec<Quantity<'a>>,
    /// What its test compares with a bound, each with whether it must be high.
    pub bounds: Vec<(Quantity<'a>, bool)>,
    /// A `boost` counts as a scaling.
    pub changes: Vec<(Change, Quantity<'a>)>,
    pub verbs: Vec<&'a str>,
    /// The kinds that its verbs make things of.
    pub makes: Vec<&'a str>,
    pub blocks: bool,
    /// Whether it acts on `each` thing of some kind.
    pub sweeps: bool,
}

impl<'a> Usage<'a> {
    pub fn of(rule: &'a Rule) -> Self {
        let (event, subjects) = match &rule.trigger {
            Trigger::Start => ("start", Vec::new()),
            Trigger::Tick | Trigger::Every(_) => ("clock", Vec::new()),
            Trigger::Full(meter) => ("full", vec![meter.text.as_str()]),
            Trigger::Empty(meter) => ("empty", vec![meter.text.as_str()]),
            Trigger::Host(event) => {
                let nouns = rule.trigger.nouns().map(|it| it.text.as_str());
                (event.name.text.as_str(), nouns.collect())
            }
        };
        let mut usage = Self {
            event,
            subjects,
            ..Self::default()
        };
        rule.condition.iter().for_each(|it| usage.read(it));
        rule.actions.iter().for_each(|it| usage.act(it));
        usage
    }

    pub fn is_on(&self, events: &[&str]) -> bool {
        events.contains(&self.event)
    }

    pub fn reads_any(&self, names: &[&str]) -> bool {
        self.reads.iter().any(|it| names.contains(&it.name))
    }

    pub fn changes_any(&self, names: &[&str]) -> bool {
        self.changes.iter().any(|it| names.contains(&it.1.name))
    }

    pub fn does_any(&self, verbs: &[&str]) -> bool {
        self.verbs.iter().any(|it| verbs.contains(it))
    }

    fn quantity(&self, slot: &'a Slot) -> Quantity<'a> {
        let of = slot.thing.as_ref().map(|thing| match thing {
            Target::Noun(noun) | Target::Picked { noun, .. } => noun.text.as_str(),
            Target::It(_) => self.subjects.last().copied().unwrap_or_default(),
            Target::New(_) => "new",
        });
        Quantity {
            of,
            name: &slot.name.text,
        }
    }

    fn read(&mut self, expr: &'a Expr) {
        match expr {
            Expr::Number(_) => {}
            Expr::Read(slot) => self.reads.push(self.quantity(slot)),
            Expr::Negate(inner) | Expr::Not(inner) => self.read(inner),
            Expr::Binary(operator, left, right) => {
                let is_high = match operator {
                    Operator::Greater | Operator::AtLeast => Some(true),
                    Operator::Less | Operator::AtMost => Some(false),
                    _ => None,
                };
                if let (Some(is_high), Expr::Read(slot)) = (is_high, &**left) {
                    self.bounds.push((self.quantity(slot), is_high));
                }
                self.read(left);
                self.read(right);
            }
            Expr::Call(_, args) => args.iter().for_each(|it| self.read(it)),
            Expr::Count(noun) => self.reads.push(Quantity {
                of: Some(&noun.text),
                name: "count",
            }),
            Expr::Distance(from, to) => {
                for noun in [from, to].into_iter().filter_map(Target::noun) {
                    self.reads.push(Quantity {
                        of: Some(&noun.text),
                        name: "distance",
                    });
                }
            }
        }
    }

    fn act(&mut self, action: &'a Action) {
        match action {
            Action::Change { how, slot, value } => {
                self.changes.push((*how, self.quantity(slot)));
                self.read(value);
            }
            Action::Boost {
                global,
                factor,
                seconds,
            } => {
                let name = &global.text;
                (self.changes).push((Change::Scale, Quantity { of: None, name }));
                self.read(factor);
                self.read(seconds);
            }
            Action::Block => self.blocks = true,
            Action::Each { filter, action, .. } => {
                self.sweeps = true;
                filter.iter().for_each(|it| self.read(it));
                self.act(action);
            }
            Action::Host(Phrase { name, args }) => {
                self.verbs.push(&name.text);
                for arg in args {
                    match arg {
                        Arg::Number(expr) => self.read(expr),
                        Arg::Kind(kind) => self.makes.push(&kind.text),
                        Arg::Thing(_) | Arg::Choice(_) | Arg::Text(_) => {}
                    }
                }
            }
        }
    }
}
