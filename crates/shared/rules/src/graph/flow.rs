//! Reduces one rule to what triggers it, what it reads and what it changes. Kinds are known only by
//! their role.

use crate::Vocabulary;
use crate::syntax::{Action, Arg, Document, Expr, Function, Phrase, Rule, Slot, Target, Trigger};
use crate::vocabulary::find_word;

/// Something that one rule can write and another can depend on.
#[derive(Clone, Debug, PartialEq)]
pub enum Resource {
    Meter(String),
    /// A global, or a property with the role of its thing.
    Number(String),
    /// Things of one kind, given as its name and then its roles, or of one role.
    Things(Vec<String>),
    /// An event, which a rule may block.
    Event(String),
}

impl Resource {
    pub fn label(&self) -> &str {
        match self {
            Self::Meter(_) => "meter",
            Self::Number(label) => label,
            Self::Things(names) => names.get(1).unwrap_or(&names[0]),
            Self::Event(_) => "block",
        }
    }
}

pub struct Effect {
    pub label: String,
    pub writes: Option<Resource>,
}

pub struct Flow {
    pub event: String,
    pub triggered_by: Vec<Resource>,
    pub reads: Vec<Resource>,
    pub effects: Vec<Effect>,
}

impl Flow {
    pub fn of(rule: &Rule, document: &Document, words: &Vocabulary) -> Self {
        let mut reader = Reader {
            document,
            words,
            all_kinds: document.kinds_and_roles(words),
            it: rule.trigger.nouns().last().map_or("", |noun| &noun.text),
            new: "",
            reads: Vec::new(),
        };
        let meter = |name: &crate::syntax::Name| vec![Resource::Meter(name.text.clone())];
        let (event, triggered_by) = match &rule.trigger {
            Trigger::Start => ("start".into(), Vec::new()),
            // The period is a constant, and the graph ignores constants.
            Trigger::Tick | Trigger::Every(_) => ("clock".into(), Vec::new()),
            Trigger::Full(name) => ("full".into(), meter(name)),
            Trigger::Empty(name) => ("empty".into(), meter(name)),
            Trigger::Host(event) => {
                let label = reader.phrase(event);
                let things = rule.trigger.nouns().map(|noun| reader.things(&noun.text));
                (
                    label.clone(),
                    things.chain([Resource::Event(label)]).collect(),
                )
            }
        };
        rule.condition.iter().for_each(|it| reader.read(it));
        let effects = rule
            .actions
            .iter()
            .filter_map(|it| reader.effect(it, &event));
        let effects = effects.collect();
        Self {
            event,
            triggered_by,
            reads: reader.reads,
            effects,
        }
    }

    pub fn depends_on(&self, written: &Resource) -> bool {
        self.triggered_by
            .iter()
            .chain(&self.reads)
            .any(|own| match (own, written) {
                (Resource::Things(own), Resource::Things(made)) => {
                    made.contains(&own[0]) || own.contains(&made[0])
                }
                _ => own == written,
            })
    }
}

struct Reader<'a> {
    document: &'a Document,
    words: &'a Vocabulary,
    all_kinds: Vec<(&'a str, Vec<&'a str>)>,
    it: &'a str,
    new: &'a str,
    reads: Vec<Resource>,
}

impl<'a> Reader<'a> {
    fn things(&self, noun: &str) -> Resource {
        let kind = self.all_kinds.iter().find(|kind| kind.0 == noun);
        let roles = kind.into_iter().flat_map(|kind| kind.1.iter().copied());
        Resource::Things([noun].into_iter().chain(roles).map(String::from).collect())
    }

    fn role(&self, target: &Target) -> String {
        let noun = match target {
            Target::Noun(noun) | Target::Picked { noun, .. } => &noun.text,
            Target::It(_) => self.it,
            Target::New(_) => self.new,
        };
        self.things(noun).label().into()
    }

    fn resource(&self, slot: &Slot) -> Resource {
        let name = &slot.name.text;
        match &slot.thing {
            Some(thing) => Resource::Number(format!("{}.{name}", self.role(thing))),
            None if self.document.meter(name).is_some() => Resource::Meter(name.clone()),
            None => Resource::Number(name.clone()),
        }
    }

    fn read(&mut self, expr: &Expr) {
        let read = match expr {
            Expr::Number(_) => return,
            Expr::Read(slot) => self.resource(slot),
            Expr::Negate(inner) | Expr::Not(inner) => return self.read(inner),
            Expr::Binary(_, left, right) => {
                self.read(left);
                return self.read(right);
            }
            Expr::Call(function, args) => {
                args.iter().for_each(|arg| self.read(arg));
                match function {
                    Function::Random | Function::Chance => Resource::Number("luck".into()),
                    _ => return,
                }
            }
            Expr::Count(noun) => self.things(&noun.text),
            Expr::Distance(from, to) => {
                let mut ends = [self.role(from), self.role(to)];
                ends.sort();
                Resource::Number(format!("distance {}", ends.join(" ")))
            }
        };
        self.reads.push(read);
    }

    fn phrase(&mut self, phrase: &Phrase) -> String {
        let mut parts = vec![phrase.name.text.clone()];
        for arg in &phrase.args {
            match arg {
                Arg::Number(expr) => self.read(expr),
                Arg::Thing(target) => parts.push(self.role(target)),
                Arg::Kind(noun) => parts.push(self.things(&noun.text).label().into()),
                Arg::Choice(choice) => parts.push(choice.text.clone()),
                Arg::Text(_) => {}
            }
        }
        parts.join(" ")
    }

    fn effect(&mut self, action: &'a Action, event: &str) -> Option<Effect> {
        let changes = |resource: Resource| Effect {
            label: format!("change {}", resource.label()),
            writes: Some(resource),
        };
        match action {
            // Setting a property of a new thing counts as part of spawning it.
            Action::Change {
                slot:
                    Slot {
                        thing: Some(Target::New(_)),
                        ..
                    },
                ..
            } => None,
            Action::Change { slot, value, .. } => {
                self.read(value);
                Some(changes(self.resource(slot)))
            }
            Action::Boost {
                global,
                factor,
                seconds,
            } => {
                self.read(factor);
                self.read(seconds);
                Some(changes(Resource::Number(global.text.clone())))
            }
            Action::Block => Some(Effect {
                label: "block".into(),
                writes: Some(Resource::Event(event.into())),
            }),
            Action::Each { filter, action, .. } => {
                let effect = self.effect(action, event)?;
                filter.iter().for_each(|it| self.read(it));
                Some(effect)
            }
            Action::Host(verb) => {
                find_word(self.words.verbs, &verb.name.text).filter(|(_, it)| !it.cosmetic)?;
                let label = self.phrase(verb);
                let made = verb.args.iter().find_map(|arg| match arg {
                    Arg::Kind(noun) => Some(noun.text.as_str()),
                    _ => None,
                });
                self.new = made.unwrap_or(self.new);
                Some(Effect {
                    label,
                    writes: made.map(|noun| self.things(noun)),
                })
            }
        }
    }
}
