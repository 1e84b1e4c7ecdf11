//! Writes a mechanic's rules as pseudocode that names no engine, and lists each number in them with
//! its unit and what it does.

use rules::Document;
use rules::syntax::{
    Action, Arg, Change, Expr, Function, Kind, Meter, Operator, Phrase, Rule, Slot, Target, Trigger,
};
use serde::Serialize;
use ts_rs::TS;

use super::glossary::Glossary;
use super::steps::is_charge_a_glow;

const INDENT: &str = "  ";
/// A meter as large as this is only a counter, and its size is no design choice.
const UNBOUNDED: f32 = 10_000.0;
/// How tightly `not` and a minus sign bind, among the levels of [`operator`].
const NOT_LEVEL: u8 = 3;
const SIGN_LEVEL: u8 = 7;

/// A number that a designer may tune. In the pseudocode, the one at index 2 is written `«2»`.
#[derive(Debug, PartialEq, Serialize, TS)]
#[ts(export_to = "evolve/")]
pub struct TunedNumber {
    pub value: f32,
    pub unit: String,
    pub meaning: String,
}

/// What a number at some place in a rule would do.
#[derive(Clone, Default)]
struct Purpose {
    meaning: String,
    unit: &'static str,
}

pub struct Writer<'a> {
    pub numbers: Vec<TunedNumber>,
    document: &'a Document,
    glossary: Glossary,
    /// The nouns that the event brings, then that of any `each` being written.
    bound: Vec<&'a str>,
    /// What `it` and `new` mean.
    it: &'a str,
    made: &'a str,
}

fn operator(operator: Operator) -> (&'static str, u8) {
    match operator {
        Operator::Or => ("or", 1),
        Operator::And => ("and", 2),
        Operator::Less => ("<", 4),
        Operator::AtMost => ("<=", 4),
        Operator::Equal => ("==", 4),
        Operator::Unequal => ("!=", 4),
        Operator::AtLeast => (">=", 4),
        Operator::Greater => (">", 4),
        Operator::Plus => ("+", 5),
        Operator::Minus => ("-", 5),
        Operator::Times => ("×", 6),
        Operator::Over => ("/", 6),
    }
}

impl<'a> Writer<'a> {
    pub fn new(document: &'a Document, glossary: Glossary) -> Self {
        Self {
            numbers: Vec::new(),
            document,
            glossary,
            bound: Vec::new(),
            it: "",
            made: "",
        }
    }

    pub fn kind(&mut self, kind: &Kind) -> String {
        let name = self.glossary.identifier(&kind.name.text);
        let mut traits: Vec<_> = (kind
            .roles
            .iter()
            .map(|it| self.glossary.identifier(&it.text)))
        .collect();
        let is_decoration =
            |it: &&Phrase| ["look", "label", "sound"].contains(&it.name.text.as_str());
        for setting in kind.settings.iter().filter(|it| !is_decoration(it)) {
            traits.push(self.phrase("setting", setting, &name));
        }
        self.glossary.say("thing", &[&name, &traits.join(", ")])
    }

    /// Says which kinds a role stands for. `None` where the pseudocode names the one kind instead.
    pub fn role(&self, role: &str) -> Option<String> {
        let kinds = self.kinds_with(role).into_iter();
        let kinds: Vec<_> = kinds.map(|it| self.glossary.identifier(it)).collect();
        let line = || (self.glossary).say("role", &[&self.noun(role), &kinds.join(", ")]);
        (kinds.len() > 1 && role != "avatar").then(line)
    }

    pub fn meter(&mut self, meter: &Meter) -> String {
        let (glossary, name) = (self.glossary, self.glossary.identifier(&meter.name.text));
        if is_timer(meter) {
            return glossary.say("timer", &[&name, &self.size_of(meter)]);
        }
        let seconds = glossary.figure(meter.max / meter.drain.abs());
        let start = match meter.start == meter.max {
            true => self.size_of(meter),
            false => self.number(meter.start, &self.purpose("why.start", &[&name])),
        };
        let mut parts = vec![glossary.say("meter", &[&name, &start])];
        if meter.max < UNBOUNDED {
            parts.push(glossary.say("meter.max", &[&self.size_of(meter)]));
        }
        if meter.drain != 0.0 {
            let way = if meter.drain > 0.0 { "drain" } else { "refill" };
            let rate = self.number(
                meter.drain.abs(),
                &self.purpose(&format!("why.{way}"), &[&name, &seconds]),
            );
            parts.push(glossary.say(&format!("meter.{way}"), &[&rate]));
        }
        parts.extend(meter.kept.then(|| glossary.say("meter.kept", &[])));
        parts.extend((!meter.hidden).then(|| glossary.say("meter.shown", &[])));
        parts.join(", ")
    }

    /// A meter's size. That of one which is only on or off is no tuning.
    fn size_of(&mut self, meter: &Meter) -> String {
        let name = self.glossary.identifier(&meter.name.text);
        match (is_timer(meter), meter.max == 1.0) {
            (true, _) => self.number(meter.max, &self.purpose("why.timer", &[&name])),
            (false, true) => "1".into(),
            (false, false) => self.number(meter.max, &self.purpose("why.max", &[&name])),
        }
    }

    pub fn rule(&mut self, rule: &'a Rule) -> Vec<String> {
        let glossary = self.glossary;
        self.bound = rule.trigger.nouns().map(|it| it.text.as_str()).collect();
        self.it = self.bound.last().copied().unwrap_or_default();
        let event = match &rule.trigger {
            Trigger::Start => glossary.say("on.start", &[]),
            Trigger::Tick => glossary.say("on.tick", &[]),
            Trigger::Every(seconds) => {
                let seconds = self.number(*seconds, &self.purpose("why.every", &[]));
                glossary.say("on.every", &[&seconds])
            }
            Trigger::Full(meter) => glossary.say("on.full", &[&glossary.identifier(&meter.text)]),
            Trigger::Empty(meter) => glossary.say("on.empty", &[&glossary.identifier(&meter.text)]),
            Trigger::Host(event) => self.phrase("event", event, ""),
        };
        let (mut lines, mut indent) = (vec![event + ":"], INDENT.to_owned());
        if let Some(test) = &rule.condition {
            let test = self.expression(test, 0, &Purpose::default());
            lines.push(indent.clone() + &glossary.say("if", &[&test]));
            indent += INDENT;
        }
        for action in &rule.actions {
            self.action(action, &indent, &mut lines);
        }
        lines
    }

    fn action(&mut self, action: &'a Action, indent: &str, lines: &mut Vec<String>) {
        let glossary = self.glossary;
        let line = match action {
            Action::Change { how, slot, value } => self.change(*how, slot, value),
            Action::Boost {
                global,
                factor,
                seconds,
            } => {
                let name = glossary.say(&format!("global.{}", global.text), &[]);
                let factor = self.expression(factor, 0, &self.purpose("why.scale", &[&name]));
                let seconds = self.expression(seconds, 0, &self.purpose("why.lasts", &[&name]));
                glossary.say("boost", &[&name, &factor, &seconds])
            }
            Action::Block => glossary.say("block", &[]),
            Action::Each {
                noun,
                filter,
                action,
            } => {
                self.bound.push(&noun.text);
                let noun = self.noun(&noun.text);
                let head = match filter {
                    Some(test) => {
                        let test = self.expression(test, 0, &Purpose::default());
                        glossary.say("each.where", &[&noun, &test])
                    }
                    None => glossary.say("each", &[&noun]),
                };
                lines.push(format!("{indent}{head}"));
                self.action(action, &format!("{indent}{INDENT}"), lines);
                self.bound.pop();
                return;
            }
            Action::Host(verb) => {
                let subject = verb.args.first().map(|it| self.plain_arg(it));
                let line = self.phrase("verb", verb, &subject.unwrap_or_default());
                if let Some(Arg::Kind(kind)) = verb.args.first() {
                    self.made = &kind.text;
                }
                line
            }
        };
        lines.push(format!("{indent}{line}"));
    }

    fn change(&mut self, how: Change, slot: &Slot, value: &Expr) -> String {
        let (name, unit) = self.slot(slot);
        let (sign, why) = match how {
            Change::Set => ("=", "why.set"),
            Change::Add => ("+=", "why.add"),
            Change::Take => ("-=", "why.take"),
            Change::Scale => ("×=", "why.scale"),
        };
        let mut purpose = self.purpose(why, &[&name]);
        if how != Change::Scale {
            purpose.unit = unit;
        }
        let meter = self
            .document
            .meter(&slot.name.text)
            .filter(|_| slot.thing.is_none());
        let value = match (how, meter, value) {
            (Change::Set, Some(meter), &Expr::Number(value)) => &Expr::Number(value.min(meter.max)),
            _ => value,
        };
        format!(
            "{name} {sign} {}",
            self.operand_of(slot, value, 0, &purpose)
        )
    }

    /// A value that `slot` is given or compared with. One that fills a meter is that meter's size.
    fn operand_of(&mut self, slot: &Slot, value: &Expr, level: u8, purpose: &Purpose) -> String {
        let meter = self
            .document
            .meter(&slot.name.text)
            .filter(|_| slot.thing.is_none());
        match (meter, value) {
            (Some(meter), Expr::Number(value)) if *value == meter.max => self.size_of(meter),
            _ => self.expression(value, level, purpose),
        }
    }

    /// One of the host's events, verbs or settings. `subject` is what its numbers are about.
    fn phrase(&mut self, sort: &str, phrase: &Phrase, subject: &str) -> String {
        let (key, mut args) = (format!("{sort}.{}", phrase.name.text), Vec::new());
        for (slot, arg) in phrase.args.iter().enumerate() {
            let own = format!("{key}.{slot}");
            let purpose = match self.glossary.find(&own, &[]) {
                Some(_) => self.purpose(&own, &[subject]),
                None => self.purpose("why.other", &[&phrase.name.text]),
            };
            args.push(match arg {
                Arg::Number(value) => self.expression(value, 0, &purpose),
                _ => self.plain_arg(arg),
            });
        }
        let args: Vec<_> = args.iter().map(String::as_str).collect();
        self.glossary.say(&key, &args)
    }

    fn plain_arg(&self, arg: &Arg) -> String {
        match arg {
            Arg::Thing(target) => self.target(target),
            Arg::Kind(kind) => self.noun(&kind.text),
            Arg::Choice(choice) => {
                let word = self.glossary.find(&choice.text, &[]);
                word.unwrap_or_else(|| self.glossary.say(&format!("property.{}", choice.text), &[]))
            }
            Arg::Number(_) | Arg::Text(_) => String::new(),
        }
    }

    fn kinds_with(&self, role: &str) -> Vec<&'a str> {
        let hosted = self.glossary.host.words().kinds.iter();
        let hosted = hosted
            .filter(|it| it.roles.contains(&role))
            .map(|it| it.name);
        let declared = self.document.kinds.iter();
        let declared = declared.filter(|it| it.roles.iter().any(|own| own.text == role));
        hosted
            .chain(declared.map(|it| it.name.text.as_str()))
            .collect()
    }

    fn is_player(&self, noun: &str) -> bool {
        noun == "avatar" || self.kinds_with("avatar") == [noun]
    }

    fn noun(&self, noun: &str) -> String {
        match self.kinds_with(noun)[..] {
            _ if self.is_player(noun) => self.glossary.say("player", &[]),
            [only] => self.glossary.identifier(only),
            _ => self.glossary.identifier(noun),
        }
    }

    fn target(&self, target: &Target) -> String {
        let picked = |picker: &str, noun: &str| {
            format!("{}({})", self.glossary.say(picker, &[]), self.noun(noun))
        };
        match target {
            Target::Noun(noun)
                if self.bound.contains(&noun.text.as_str()) || self.is_player(&noun.text) =>
            {
                self.noun(&noun.text)
            }
            Target::Noun(noun) => picked("nearest", &noun.text),
            Target::Picked { picker, noun } => picked(&picker.text, &noun.text),
            Target::It(_) => self.noun(self.it),
            Target::New(_) => self.glossary.say("new", &[&self.noun(self.made)]),
        }
    }

    /// A slot's name and unit.
    fn slot(&self, Slot { thing, name }: &Slot) -> (String, &'static str) {
        let (key, owner) = match thing {
            Some(thing) if name.text == "charge" && is_charge_a_glow(self.document) => {
                ("property.glow".into(), self.target(thing) + ".")
            }
            Some(thing) => (format!("property.{}", name.text), self.target(thing) + "."),
            None if self.document.meter(&name.text).is_some() => {
                return (self.glossary.identifier(&name.text), "");
            }
            None => (format!("global.{}", name.text), String::new()),
        };
        (
            owner + &self.glossary.say(&key, &[]),
            self.glossary.unit(&key),
        )
    }

    fn purpose(&self, key: &str, values: &[&str]) -> Purpose {
        Purpose {
            meaning: self.glossary.say(key, values),
            unit: self.glossary.unit(key),
        }
    }

    /// `outer`, narrowed to one part of a sum. It keeps its unit unless the part has its own.
    fn part_of(&self, outer: &Purpose, key: &str, other: &str) -> Purpose {
        let Purpose { meaning, unit } = self.purpose(key, &[&outer.meaning, other]);
        let unit = if unit.is_empty() { outer.unit } else { unit };
        Purpose { meaning, unit }
    }

    /// Lists a number, unless it is zero or is listed already, and gives its mark.
    fn number(&mut self, value: f32, purpose: &Purpose) -> String {
        if value == 0.0 || purpose.meaning.is_empty() {
            return value.to_string();
        }
        let number = TunedNumber {
            value,
            unit: purpose.unit.into(),
            meaning: purpose.meaning.clone(),
        };
        let index = self.numbers.iter().position(|it| *it == number);
        let index = index.unwrap_or_else(|| {
            self.numbers.push(number);
            self.numbers.len() - 1
        });
        format!("«{index}»")
    }

    /// An expression with its numbers written out, for use in a number's meaning.
    fn plain(&mut self, expr: &Expr) -> String {
        let listed = std::mem::take(&mut self.numbers);
        let marked = self.expression(expr, 0, &Purpose::default());
        let own = std::mem::replace(&mut self.numbers, listed)
            .into_iter()
            .enumerate();
        own.fold(marked, |text, (index, it)| {
            text.replace(&format!("«{index}»"), &it.value.to_string())
        })
    }

    fn unit_of(&self, expr: &Expr) -> &'static str {
        match expr {
            Expr::Read(slot) => self.slot(slot).1,
            Expr::Distance(..) => self.glossary.unit("distance"),
            Expr::Negate(inner) | Expr::Binary(Operator::Plus | Operator::Minus, inner, _) => {
                self.unit_of(inner)
            }
            Expr::Call(Function::Abs | Function::Floor, args) => {
                args.first().map_or("", |it| self.unit_of(it))
            }
            _ => "",
        }
    }

    /// Writes an expression, in brackets if it binds less tightly than `level`.
    fn expression(&mut self, expr: &Expr, level: u8, purpose: &Purpose) -> String {
        let glossary = self.glossary;
        let call = |name: &str, args: &[String]| {
            format!("{}({})", glossary.say(name, &[]), args.join(", "))
        };
        let (text, own) = match expr {
            Expr::Number(value) => return self.number(*value, purpose),
            Expr::Read(slot) => return self.slot(slot).0,
            Expr::Count(noun) => return call("count", &[self.noun(&noun.text)]),
            Expr::Distance(from, to) => {
                return call("distance", &[self.target(from), self.target(to)]);
            }
            Expr::Call(function, args) => {
                let (name, args) = self.arguments(*function, args, purpose);
                return call(name, &args);
            }
            Expr::Negate(inner) => (
                format!("-{}", self.expression(inner, SIGN_LEVEL, purpose)),
                SIGN_LEVEL,
            ),
            Expr::Not(inner) => {
                let inner = self.expression(inner, SIGN_LEVEL, purpose);
                (format!("{} {inner}", glossary.say("not", &[])), NOT_LEVEL)
            }
            Expr::Binary(how, left, right) => {
                (self.binary(*how, left, right, purpose), operator(*how).1)
            }
        };
        if own < level {
            format!("({text})")
        } else {
            text
        }
    }

    fn arguments(
        &mut self,
        function: Function,
        args: &[Expr],
        purpose: &Purpose,
    ) -> (&'static str, Vec<String>) {
        if let (Function::Chance, [Expr::Number(share)]) = (function, args) {
            let percent = (share * 1e4).round() / 100.0;
            return (
                "chance",
                vec![self.number(percent, &self.purpose("why.chance", &[])) + "%"],
            );
        }
        let (name, whys) = match function {
            Function::Abs => ("abs", ["", ""]),
            Function::Floor => ("floor", ["", ""]),
            Function::Chance => ("chance", ["", ""]),
            Function::Min => ("min", ["why.high"; 2]),
            Function::Max => ("max", ["why.low"; 2]),
            Function::Random => ("random", ["why.low", "why.high"]),
        };
        let written = args.iter().zip(whys).map(|(arg, why)| {
            let is_bound =
                matches!(arg, Expr::Number(_)) && !why.is_empty() && !purpose.meaning.is_empty();
            let purpose = if is_bound {
                self.part_of(purpose, why, "")
            } else {
                purpose.clone()
            };
            self.expression(arg, 0, &purpose)
        });
        (name, written.collect())
    }

    fn binary(&mut self, how: Operator, left: &Expr, right: &Expr, purpose: &Purpose) -> String {
        let (sign, level) = operator(how);
        let mut side = |own: &Expr, other: &Expr, is_right: bool| {
            let level = level + u8::from(is_right);
            let comparison = match (how, is_right) {
                (Operator::Less, true) | (Operator::Greater, false) => "why.under",
                (Operator::AtMost, true) | (Operator::AtLeast, false) => "why.most",
                (Operator::Greater, true) | (Operator::Less, false) => "why.over",
                (Operator::AtLeast, true) | (Operator::AtMost, false) => "why.least",
                (Operator::Equal | Operator::Unequal, _) => "why.equal",
                _ => "",
            };
            let is_number = matches!(own, Expr::Number(_));
            let purpose = match how {
                _ if !comparison.is_empty() && (is_number || is_right) => {
                    let subject = self.plain(other);
                    Purpose {
                        unit: self.unit_of(other),
                        ..self.purpose(comparison, &[&subject])
                    }
                }
                _ if !is_number => purpose.clone(),
                _ => {
                    let subject = self.plain(other);
                    match how {
                        _ if purpose.meaning.is_empty() => self.purpose("why.other", &[&subject]),
                        Operator::Times => self.part_of(purpose, "why.rate", &subject),
                        Operator::Over => Purpose {
                            unit: "",
                            ..self.part_of(purpose, "why.divisor", &subject)
                        },
                        Operator::Minus if is_right => self.part_of(purpose, "why.less", &subject),
                        _ => self.part_of(purpose, "why.offset", &subject),
                    }
                }
            };
            match other {
                Expr::Read(slot) if !comparison.is_empty() => {
                    self.operand_of(slot, own, level, &purpose)
                }
                _ => self.expression(own, level, &purpose),
            }
        };
        let (left, right) = (side(left, right, false), side(right, left, true));
        format!("{left} {} {right}", self.glossary.say(sign, &[]))
    }
}

/// Whether a meter is a hidden count of the seconds that something has left.
fn is_timer(meter: &Meter) -> bool {
    meter.hidden && meter.drain == 1.0 && meter.start == 0.0 && !meter.kept
}
