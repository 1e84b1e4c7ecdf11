//! Resolves the names and checks the types inside one rule.

use crate::program::{self, Slot, Target};
use crate::syntax::{self, Action, Arg, Document, Expr, Function, Name, Operator, Phrase, Rule};
use crate::vocabulary::{Piece, find_property, find_word};
use crate::{KindSet, Place, Property, ROLES, RuleError, Vocabulary, Word, limits};

#[derive(Clone, Copy, PartialEq)]
enum Type {
    Number,
    Test,
}

pub struct Scope<'a> {
    document: &'a Document,
    words: &'static Vocabulary,
    all_kinds: Vec<(&'a str, Vec<&'a str>)>,
    /// The nearest known place in the file, for errors in syntax that stores no place.
    at: Place,
    /// The names of the things that the rule's event brings.
    bound: Vec<&'a Name>,
    /// Whether the rule is on one of the host's events.
    on_host_event: bool,
    /// The noun of the `each` that is being checked.
    each: Option<&'a Name>,
    /// Whether an earlier action of the rule was a verb, which may have made something.
    after_verb: bool,
}

impl<'a> Scope<'a> {
    pub fn new(document: &'a Document, words: &'static Vocabulary) -> Self {
        Self {
            document,
            words,
            all_kinds: document.kinds_and_roles(words),
            at: Place::default(),
            bound: Vec::new(),
            on_host_event: false,
            each: None,
            after_verb: false,
        }
    }

    /// Starts checking another rule.
    pub fn enter(&mut self, rule: &'a Rule) {
        self.at = rule.at;
        self.bound = rule.trigger.nouns().collect();
        self.on_host_event = matches!(rule.trigger, syntax::Trigger::Host(_));
        self.after_verb = false;
    }

    /// The kinds that have this name or role. The set may be empty.
    pub fn named(&self, noun: &str) -> KindSet {
        let kinds = self.all_kinds.iter().enumerate();
        let matching = kinds.filter(|(_, (name, roles))| *name == noun || roles.contains(&noun));
        KindSet(matching.fold(0, |set, (index, _)| set | 1 << index))
    }

    /// The kinds that have this name or role, or an error if there are none.
    pub fn kinds(&self, noun: &Name) -> Result<KindSet, RuleError> {
        let Name { text, at } = noun;
        match self.named(text) {
            KindSet(0) if ROLES.contains(&text.as_str()) => Err(RuleError::new(
                *at,
                format!("nothing in this game has the role `{text}`"),
                format!("Declare one with `kind NAME is {text}`, or use another role."),
            )),
            KindSet(0) => {
                let known = self.all_kinds.iter().map(|kind| kind.0).chain(ROLES);
                Err(RuleError::unknown(*at, "kind or role", text, known))
            }
            kinds => Ok(kinds),
        }
    }

    fn meter_names(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.document.meters.iter().map(|it| it.name.text.as_str())
    }

    pub fn meter(&self, name: &Name) -> Result<usize, RuleError> {
        (self.meter_names().position(|meter| meter == name.text))
            .ok_or_else(|| RuleError::unknown(name.at, "meter", &name.text, self.meter_names()))
    }

    /// Fills in which events a rule accepts, and returns the event's index.
    pub fn event(&self, phrase: &Phrase, rule: &mut program::Rule) -> Result<usize, RuleError> {
        let (index, word) = word(self.words.events, "event", &phrase.name)?;
        let mut subjects = rule.subjects.iter_mut();
        for (arg, piece) in phrase.args.iter().zip(word.slots()) {
            match arg {
                Arg::Choice(choice) => rule.choice = position(piece, choice)?,
                Arg::Thing(syntax::Target::Noun(noun)) => {
                    let kinds = self.kinds(noun)?;
                    subjects.next().into_iter().for_each(|slot| *slot = kinds);
                }
                _ => {
                    let help = "Name a plain kind or role, and narrow it down with `if`.";
                    let message = "an event cannot pick one thing";
                    return Err(RuleError::new(phrase.name.at, message, help));
                }
            }
        }
        Ok(index.into())
    }

    fn target(&self, target: &syntax::Target) -> Result<Target, RuleError> {
        match target {
            syntax::Target::Noun(noun) if self.each == Some(noun) => Ok(Target::Each),
            syntax::Target::Noun(noun) => match self.bound.iter().position(|it| *it == noun) {
                Some(index) => Ok(Target::Event(index as u8)),
                None => Ok(Target::Picked(0, self.kinds(noun)?)),
            },
            syntax::Target::Picked { picker, noun } => {
                let (picker, _) = word(self.words.pickers, "picker", picker)?;
                Ok(Target::Picked(picker, self.kinds(noun)?))
            }
            syntax::Target::It(at) if self.bound.is_empty() => Err(RuleError::new(
                *at,
                "this event brings no thing for `it` to mean",
                "Name a kind or a role.",
            )),
            syntax::Target::It(_) => Ok(Target::Event(self.bound.len() as u8 - 1)),
            syntax::Target::New(_) if self.after_verb => Ok(Target::New),
            syntax::Target::New(at) => Err(RuleError::new(
                *at,
                "nothing has been made yet for `new` to mean",
                "Put the action that makes it first.",
            )),
        }
    }

    /// Resolves a slot, and says whether rules can change it.
    fn slot(&mut self, slot: &syntax::Slot) -> Result<(Slot, bool), RuleError> {
        let Name { text, at } = &slot.name;
        let Vocabulary {
            globals,
            properties,
            ..
        } = *self.words;
        self.at = *at;
        if let Some(thing) = &slot.thing {
            let thing = self.target(thing)?;
            let (index, property) = property(properties, "property", &slot.name)?;
            return Ok((Slot::Property(thing, index), property.writable));
        }
        if let Ok(meter) = self.meter(&slot.name) {
            return Ok((Slot::Meter(meter as u8), true));
        }
        if let Some((index, global)) = find_property(globals, text) {
            return Ok((Slot::Global(index), global.writable));
        }
        if text == "amount" && self.on_host_event {
            return Ok((Slot::Amount, false));
        }
        if let (true, Some(example)) = (self.named(text).0 != 0, properties.first()) {
            let help = format!(
                "Use one of its properties, such as `{text}.{}`.",
                example.name
            );
            return Err(RuleError::new(
                *at,
                format!("`{text}` is a thing, not a number"),
                help,
            ));
        }
        let known = self.meter_names().chain(globals.iter().map(|it| it.name));
        Err(RuleError::unknown(*at, "meter or global", text, known))
    }

    pub fn test(&mut self, expr: &Expr) -> Result<program::Expr, RuleError> {
        self.typed(expr, Type::Test)
    }

    fn number(&mut self, expr: &Expr) -> Result<program::Expr, RuleError> {
        self.typed(expr, Type::Number)
    }

    fn typed(&mut self, expr: &Expr, wanted: Type) -> Result<program::Expr, RuleError> {
        use program::Expr as Out;
        let (checked, found) = match expr {
            Expr::Number(value) => (Out::Number(*value), Type::Number),
            Expr::Read(slot) => (Out::Read(self.slot(slot)?.0), Type::Number),
            Expr::Negate(inner) => {
                let sides = Box::new([Out::Number(0.0), self.number(inner)?]);
                (Out::Binary(Operator::Minus, sides), Type::Number)
            }
            Expr::Not(inner) => (Out::Not(Box::new(self.test(inner)?)), Type::Test),
            Expr::Binary(operator, left, right) => {
                use Operator::{And, Minus, Or, Over, Plus, Times};
                let (takes, gives) = match operator {
                    And | Or => (Type::Test, Type::Test),
                    Plus | Minus | Times | Over => (Type::Number, Type::Number),
                    _ => (Type::Number, Type::Test),
                };
                let sides = [self.typed(left, takes)?, self.typed(right, takes)?];
                (Out::Binary(*operator, Box::new(sides)), gives)
            }
            Expr::Call(function, args) => {
                let args: Result<_, _> = args.iter().map(|arg| self.number(arg)).collect();
                let gives = match function {
                    Function::Chance => Type::Test,
                    _ => Type::Number,
                };
                (Out::Call(*function, args?), gives)
            }
            Expr::Count(noun) => (Out::Count(self.kinds(noun)?), Type::Number),
            Expr::Distance(from, to) => (
                Out::Distance(self.target(from)?, self.target(to)?),
                Type::Number,
            ),
        };
        let (message, help) = match (wanted, found) {
            (Type::Test, Type::Number) => (
                "this is a number, where a test is needed",
                "Compare it with something, as in `… > 0`.",
            ),
            (Type::Number, Type::Test) => (
                "this is a test, where a number is needed",
                "Put tests after `if`, joined with `and` or `or`.",
            ),
            _ => return Ok(checked),
        };
        Err(RuleError::new(self.at, message, help))
    }

    pub fn action(
        &mut self,
        action: &'a Action,
        boosts: &mut Vec<u16>,
    ) -> Result<program::Action, RuleError> {
        use program::Action as Out;
        match action {
            Action::Change { how, slot, value } => match self.slot(slot)? {
                (checked, true) => Ok(Out::Change(*how, checked, self.number(value)?)),
                (_, false) => Err(read_only(&slot.name)),
            },
            Action::Boost {
                global,
                factor,
                seconds,
            } => {
                let (index, found) = property(self.words.globals, "global", global)?;
                if !found.writable {
                    return Err(read_only(global));
                }
                if boosts.len() == limits::BOOSTS {
                    let message = format!("a file can have at most {} boosts", limits::BOOSTS);
                    return Err(RuleError::new(global.at, message, "Remove or merge some."));
                }
                boosts.push(index);
                Ok(Out::Boost {
                    index: boosts.len() as u8 - 1,
                    factor: self.number(factor)?,
                    seconds: self.number(seconds)?,
                })
            }
            Action::Block if self.on_host_event && self.each.is_none() => Ok(Out::Block),
            Action::Block => Err(RuleError::new(
                self.at,
                "there is nothing here for `block` to stop",
                "Use it outside `each`, in a rule on something that happens in the game.",
            )),
            Action::Each {
                noun,
                filter,
                action,
            } => {
                let kinds = self.kinds(noun)?;
                self.each = Some(noun);
                let filter = filter.as_ref().map(|it| self.test(it)).transpose()?;
                let action = self.action(action, boosts)?;
                self.each = None;
                Ok(Out::Each(kinds, filter, Box::new(action)))
            }
            Action::Host(phrase) => {
                let (verb, word) = word(self.words.verbs, "action", &phrase.name)?;
                self.at = phrase.name.at;
                let args = phrase.args.iter().zip(word.slots());
                let args: Result<_, _> = args.map(|(arg, piece)| self.arg(arg, piece)).collect();
                self.after_verb = true;
                Ok(Out::Host(verb, args?))
            }
        }
    }

    fn arg(&mut self, arg: &Arg, piece: Piece) -> Result<program::Arg, RuleError> {
        use program::Arg as Out;
        Ok(match (arg, piece) {
            (Arg::Number(expr), Piece::Number) => Out::Number(self.number(expr)?),
            (Arg::Number(Expr::Number(value)), Piece::Bounded(low, high))
                if (low..=high).contains(value) =>
            {
                Out::Number(program::Expr::Number(*value))
            }
            (Arg::Thing(target), Piece::Thing) => Out::Thing(self.target(target)?),
            (Arg::Kind(noun), Piece::Kind) => Out::Kind(self.kinds(noun)?.0.trailing_zeros() as u8),
            (Arg::Choice(choice), _) => Out::Choice(position(piece, choice)?),
            _ => {
                let message = "this action was given the wrong sort of value";
                return Err(RuleError::new(
                    self.at,
                    message,
                    "Follow the action's pattern.",
                ));
            }
        })
    }
}

fn word(
    known: &'static [Word],
    what: &str,
    name: &Name,
) -> Result<(u16, &'static Word), RuleError> {
    find_word(known, &name.text)
        .ok_or_else(|| RuleError::unknown(name.at, what, &name.text, known.iter().map(Word::name)))
}

fn property(
    known: &'static [Property],
    what: &str,
    name: &Name,
) -> Result<(u16, &'static Property), RuleError> {
    let names = known.iter().map(Property::name);
    find_property(known, &name.text)
        .ok_or_else(|| RuleError::unknown(name.at, what, &name.text, names))
}

fn position(piece: Piece, choice: &Name) -> Result<u8, RuleError> {
    let choices = match piece {
        Piece::Choice(choices) => choices,
        _ => "",
    };
    let found = choices.split('|').position(|it| it == choice.text);
    (found.map(|index| index as u8))
        .ok_or_else(|| RuleError::unknown(choice.at, "choice", &choice.text, choices.split('|')))
}

fn read_only(name: &Name) -> RuleError {
    let message = format!("`{}` can be read but not changed", name.text);
    RuleError::new(name.at, message, "Keep your own number in a meter.")
}
