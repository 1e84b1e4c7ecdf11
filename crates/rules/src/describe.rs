//! Says what a mechanic does in plain words, from its rules and the host's phrases.

use crate::syntax::{
    Action, Arg, Change, Document, Expr, Function, Mechanic, Operator, Phrase, Rule, Slot, Target,
    Trigger,
};
use crate::vocabulary::{find_property, find_word};
use crate::{Property, Vocabulary};

/// The mechanic's own hint, or else a sentence for each rule that a player would notice.
pub fn describe(document: &Document, mechanic: &Mechanic, words: &Vocabulary) -> String {
    if let Some(hint) = &mechanic.hint {
        return hint.clone();
    }
    let cast = document.cast(words);
    // That things turn up is plain to see, so it is told only when there is nothing else to tell.
    let tells_all = mechanic.rules.iter().all(|rule| only_supplies(rule, words));
    let told = mechanic
        .rules
        .iter()
        .filter(|rule| tells_all || !only_supplies(rule, words));
    let sentences = told.filter_map(|rule| {
        Teller {
            document,
            words,
            cast: &cast,
            rule,
            each: None,
        }
        .sentence()
    });
    sentences.collect::<Vec<_>>().join(" ")
}

/// Whether a rule only puts things in play, through no deed of the player's.
fn only_supplies(rule: &Rule, words: &Vocabulary) -> bool {
    let is_deed = matches!(&rule.trigger, Trigger::Host(event)
        if find_word(words.events, &event.name.text).is_some_and(|it| !it.1.deed.is_empty()));
    let makes = |action: &Action| match action {
        Action::Host(verb) => matches!(verb.args.first(), Some(Arg::Kind(_))),
        Action::Change { slot, .. } => matches!(slot.thing, Some(Target::New(_))),
        _ => false,
    };
    !is_deed && !matches!(rule.trigger, Trigger::Full(_)) && rule.actions.iter().all(makes)
}

/// A name as it is shown: `close_shave` is "Close shave".
pub fn title_of(name: &str) -> String {
    let mut letters = name.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect::<String>().replace('_', " ")
}

#[derive(Clone, Copy)]
struct Teller<'a> {
    document: &'a Document,
    words: &'a Vocabulary,
    cast: &'a [(&'a str, Vec<&'a str>)],
    rule: &'a Rule,
    each: Option<&'a str>,
}

impl<'a> Teller<'a> {
    fn sentence(self) -> Option<String> {
        let mut actions: Vec<_> = self
            .rule
            .actions
            .iter()
            .filter_map(|it| self.action(it))
            .collect();
        let last = actions.pop()?;
        let actions = match actions.is_empty() {
            true => last,
            false => format!("{} and {last}", actions.join(", ")),
        };
        let (mut opening, is_deed) = self.trigger();
        if let Some(test) = self.rule.condition.as_ref().map(|it| self.test(it))
            && !test.is_empty()
        {
            opening = format!("{opening} {test}");
        }
        let link = if is_deed { " to" } else { "," };
        Some(title_of(&format!("{opening}{link} {actions}.")))
    }

    /// The opening words, and whether they are an order to the player.
    fn trigger(self) -> (String, bool) {
        let clause = match &self.rule.trigger {
            Trigger::Start => "at the start".into(),
            Trigger::Tick => "at any time".into(),
            Trigger::Every(seconds) => format!("every {seconds} s"),
            Trigger::Full(meter) => format!("when {} is full", title_of(&meter.text)),
            Trigger::Empty(meter) => format!("when {} runs out", title_of(&meter.text)),
            Trigger::Host(event) => {
                let Some((_, word)) = find_word(self.words.events, &event.name.text) else {
                    return (event.name.text.clone(), false);
                };
                let nouns: Vec<_> = self.rule.trigger.nouns().collect();
                let is_deed = !word.deed.is_empty()
                    && (nouns.len() < 2 || self.has_role(&nouns[0].text, "avatar"));
                let pattern = if is_deed { word.deed } else { word.phrase };
                return (self.fill(pattern, event, true), is_deed);
            }
        };
        (clause, false)
    }

    fn has_role(self, noun: &str, role: &str) -> bool {
        noun == role
            || self
                .cast
                .iter()
                .any(|it| it.0 == noun && it.1.contains(&role))
    }

    /// A role is called by its kind's name when only one kind has it.
    fn noun(self, noun: &str) -> String {
        let mut kinds = self.cast.iter().filter(|kind| kind.1.contains(&noun));
        match (kinds.next(), kinds.next()) {
            (Some(kind), None) => kind.0,
            _ => noun,
        }
        .replace('_', " ")
    }

    fn any(self, noun: &str) -> String {
        let shown = self.noun(noun);
        match shown.starts_with(['a', 'e', 'i', 'o', 'u']) {
            _ if self.has_role(noun, "avatar") => format!("the {shown}"),
            true => format!("an {shown}"),
            false => format!("a {shown}"),
        }
    }

    /// The event's own noun, if that is what a target means.
    fn bound(self, target: &Target) -> Option<&'a str> {
        let mut nouns = self.rule.trigger.nouns();
        match target {
            Target::It(_) => nouns.last(),
            Target::Noun(noun) => nouns.find(|it| *it == noun),
            _ => None,
        }
        .map(|noun| noun.text.as_str())
    }

    fn target(self, target: &Target) -> String {
        let picked = |picker: Option<&crate::Word>, noun: &str| {
            format!(
                "the {} {}",
                picker.map_or("", |it| it.phrase),
                self.noun(noun)
            )
        };
        match (target, self.bound(target)) {
            (Target::Noun(noun), _) if self.each == Some(&noun.text) => {
                format!("every {}", self.noun(&noun.text))
            }
            (_, Some(noun)) => format!("the {}", self.noun(noun)),
            (Target::Noun(noun), _) if self.has_role(&noun.text, "avatar") => self.any(&noun.text),
            (Target::Noun(noun), _) => picked(self.words.pickers.first(), &noun.text),
            (Target::Picked { picker, noun }, _) => picked(
                find_word(self.words.pickers, &picker.text).map(|it| it.1),
                &noun.text,
            ),
            (Target::It(_) | Target::New(_), _) => "it".into(),
        }
    }

    fn fill(self, pattern: &str, phrase: &Phrase, introduces: bool) -> String {
        let args = phrase.args.iter().enumerate();
        args.fold(pattern.into(), |text: String, (slot, arg)| {
            let said = match arg {
                Arg::Number(expr) => self.number(expr),
                Arg::Thing(Target::Noun(noun)) if introduces => self.any(&noun.text),
                Arg::Thing(target) => self.target(target),
                Arg::Kind(noun) => self.any(&noun.text),
                Arg::Choice(choice) => choice.text.clone(),
                Arg::Text(text) => text.clone(),
            };
            text.replace(&format!("{{{slot}}}"), &said)
        })
    }

    fn property(self, slot: &Slot) -> Option<&'static Property> {
        let known = match slot.thing {
            Some(_) => self.words.properties,
            None => self.words.globals,
        };
        find_property(known, &slot.name.text).map(|(_, property)| property)
    }

    fn about(self, pattern: &str, slot: &Slot, number: &str) -> String {
        let thing = slot.thing.as_ref().map(|it| self.target(it));
        pattern
            .replace("{0}", &thing.unwrap_or_default())
            .replace("{n}", number)
    }

    fn slot(self, slot: &Slot) -> String {
        match self.property(slot) {
            Some(property) => self.about(property.phrase, slot, ""),
            None => title_of(&slot.name.text),
        }
    }

    fn is_hidden(self, slot: &Slot) -> bool {
        slot.thing.is_none()
            && self
                .document
                .meter(&slot.name.text)
                .is_some_and(|it| it.hidden)
    }

    fn number(self, expr: &Expr) -> String {
        match expr {
            Expr::Number(value) => value.to_string(),
            Expr::Read(slot) => self.slot(slot),
            Expr::Negate(inner) | Expr::Not(inner) => format!("minus {}", self.number(inner)),
            Expr::Binary(operator, left, right) => {
                let sign = operator.spelling().replace('*', "×");
                format!("{} {sign} {}", self.number(left), self.number(right))
            }
            Expr::Call(function, args) => {
                let args: Vec<_> = args.iter().map(|arg| self.number(arg)).collect();
                match function {
                    Function::Random => args.join(" to "),
                    Function::Min => format!("the lesser of {}", args.join(" and ")),
                    Function::Max => format!("the greater of {}", args.join(" and ")),
                    Function::Abs | Function::Chance => args.concat(),
                }
            }
            Expr::Count(noun) => format!("the {} count", self.noun(&noun.text)),
            Expr::Distance(from, to) => {
                format!(
                    "the distance from {} to {}",
                    self.target(from),
                    self.target(to)
                )
            }
        }
    }

    /// Empty for a test that a player cannot see.
    fn test(self, expr: &Expr) -> String {
        let (operator, left, right) = match expr {
            Expr::Binary(operator, left, right) => (*operator, left, right),
            Expr::Not(inner) => return format!("but not {}", self.test(inner)),
            _ => return "with luck".into(),
        };
        let (relation, high) = match operator {
            Operator::And | Operator::Or => {
                let mut sides = vec![self.test(left), self.test(right)];
                sides.retain(|side| !side.is_empty());
                if operator == Operator::And && sides.last().is_some_and(|it| it.starts_with("w")) {
                    return sides.join(" ");
                }
                return sides.join(&format!(" {} ", operator.spelling()));
            }
            Operator::Less => ("is under", Some(false)),
            Operator::AtMost => ("is at most", Some(false)),
            Operator::Greater => ("is over", Some(true)),
            Operator::AtLeast => ("is at least", Some(true)),
            Operator::Unequal => ("is not", None),
            _ => ("is", None),
        };
        let bound = self.number(right);
        if let (Expr::Read(slot), Expr::Number(value)) = (&**left, &**right) {
            match (self.property(slot), high, operator) {
                _ if self.is_hidden(slot) => return String::new(),
                (Some(property), Some(high), _) if !property.high.is_empty() => {
                    let pattern = if high { property.high } else { property.low };
                    return self.about(pattern, slot, &bound);
                }
                (None, _, Operator::AtLeast) => return format!("with {bound} {}", self.slot(slot)),
                (None, _, Operator::Greater) if *value == 0.0 => {
                    return format!("while {} lasts", self.slot(slot));
                }
                _ => {}
            }
        }
        format!("while {} {relation} {bound}", self.number(left))
    }

    fn requires(self, words: &str) -> bool {
        self.rule
            .condition
            .as_ref()
            .is_some_and(|it| self.test(it).contains(words))
    }

    /// `None` for bookkeeping and decoration.
    fn action(self, action: &'a Action) -> Option<String> {
        match action {
            Action::Change {
                slot:
                    Slot {
                        thing: Some(Target::New(_)),
                        ..
                    },
                ..
            } => None,
            Action::Change { how, slot, value } => self.change(*how, slot, value),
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
                Some(format!("{change} for {} s", self.number(seconds)))
            }
            Action::Block => Some("shrug it off".into()),
            Action::Each {
                noun,
                filter,
                action,
            } => {
                let said = Self {
                    each: Some(&noun.text),
                    ..self
                }
                .action(action)?;
                let reach = if filter.is_some() { " in reach" } else { "" };
                let every = format!("every {}", self.noun(&noun.text));
                Some(said.replacen(&every, &format!("{every}{reach}"), 1))
            }
            Action::Host(verb) => {
                let (_, word) = find_word(self.words.verbs, &verb.name.text)?;
                let first = match verb.args.first() {
                    Some(Arg::Thing(target)) => self.bound(target),
                    _ => None,
                };
                let tidies = word.tidying && first.is_some_and(|it| !self.has_role(it, "hazard"));
                (!word.cosmetic && !tidies).then(|| self.fill(word.phrase, verb, false))
            }
        }
    }

    fn change(self, how: Change, slot: &Slot, value: &Expr) -> Option<String> {
        let (name, amount) = (self.slot(slot), self.number(value));
        let Some(property) = self.property(slot) else {
            let resets = self.rule.trigger == Trigger::Full(slot.name.clone());
            let max = self
                .document
                .meter(&slot.name.text)
                .map(|it| Expr::Number(it.max));
            return (!resets && !self.is_hidden(slot)).then(|| match how {
                Change::Set if *value == Expr::Number(0.0) => format!("empty {name}"),
                Change::Set if Some(value) == max.as_ref() => format!("fill {name}"),
                Change::Set => format!("set {name} to {amount}"),
                Change::Add => format!("gain {amount} {name}"),
                Change::Take if self.requires(&format!("with {amount} {name}")) => {
                    "spend it".into()
                }
                Change::Take => format!("spend {amount} {name}"),
                Change::Scale => format!("multiply {name} by {amount}"),
            });
        };
        let rises = match (how, value) {
            (Change::Scale, Expr::Number(factor)) if *factor < 0.0 => {
                return Some(format!("reverse {name}"));
            }
            (Change::Scale, Expr::Number(factor)) if property.more.contains("{n}") => {
                return Some(format!("multiply {name} by {factor}"));
            }
            (Change::Scale, Expr::Number(factor)) => *factor > 1.0,
            (Change::Scale, _) => return Some(format!("multiply {name} by {amount}")),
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
            (Change::Set, _) => return Some(format!("set {name} to {amount}")),
            (_, value) => (how == Change::Add) != matches!(value, Expr::Number(n) if *n < 0.0),
        };
        Some(
            match (rises, if rises { property.more } else { property.less }) {
                (true, "") => format!("raise {name}"),
                (false, "") => format!("lower {name}"),
                (_, pattern) => self.about(pattern, slot, amount.trim_start_matches('-')),
            },
        )
    }
}
