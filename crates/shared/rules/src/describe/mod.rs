//! Says what a mechanic does in plain words, from its rules and the host's phrases.

mod actions;
mod conditions;
mod phrasebook;
mod things;

pub use phrasebook::{Phrasebook, title_of};
use things::KindNames;

use crate::Vocabulary;
use crate::syntax::{
    Action, Arg, Change, Document, Expr, Function, Mechanic, Operator, Rule, Slot, Target, Trigger,
};
use crate::vocabulary::find_word;

/// The mechanic's own hint, or else a sentence for each rule that a player would notice.
pub fn describe(document: &Document, mechanic: &Mechanic, words: &Vocabulary) -> String {
    Phrasebook::default().describe(document, mechanic, words)
}

impl Phrasebook {
    /// [`describe`], in this language.
    pub fn describe(&self, document: &Document, mechanic: &Mechanic, words: &Vocabulary) -> String {
        if let Some(hint) = &mechanic.hint {
            return self.text(document, hint, words);
        }
        let names = &KindNames::of(document, words, self);
        // The player can see things spawn, so rules that only spawn are described only if the
        // mechanic has no others.
        let describes_all = mechanic.rules.iter().all(|rule| only_spawns(rule, words));
        let rules = mechanic.rules.iter();
        let described = rules.filter(|rule| describes_all || !only_spawns(rule, words));
        let mut described: Vec<_> = described.collect();
        // Rules that fill a meter are described before rules that use it.
        described.sort_by_key(|rule| !only_fills_meters(rule, document));
        let sentences = described.into_iter().filter_map(|rule| {
            RuleDescriber {
                document,
                words,
                book: self,
                names,
                rule,
                each: None,
            }
            .sentence()
        });
        self.contract(sentences.collect::<Vec<_>>().join(" "))
    }

    /// Translates a text from a rules file, and replaces each `{a hazard}`, `{the avatar}` or
    /// `{every gem}` in it with this game's name for that thing. In a phrasebook's key, those
    /// places are `{0}`, `{1}`…
    pub fn text(&self, document: &Document, written: &str, words: &Vocabulary) -> String {
        let names = KindNames::of(document, words, self);
        let (mut english, mut nouns) = (written.to_owned(), Vec::new());
        for (inside, _) in written
            .split('{')
            .skip(1)
            .filter_map(|it| it.split_once('}'))
        {
            let lower = inside.to_lowercase();
            let said = match lower.split_once(' ') {
                Some(("a" | "an", noun)) => names.any(noun),
                Some(("the", noun)) => names.with("the {0}", noun),
                Some(("every", noun)) => names.with("every {0}", noun),
                _ => continue,
            };
            english =
                english.replacen(&format!("{{{inside}}}"), &format!("{{{}}}", nouns.len()), 1);
            nouns.push(if lower == inside {
                said
            } else {
                title_of(&said)
            });
        }
        let nouns: Vec<_> = nouns.iter().map(String::as_str).collect();
        match self.translate(&english) {
            // A text with no translation keeps English nouns too, so that it is not in two
            // languages.
            None if !self.is_english() => Self::default().text(document, written, words),
            said => self.contract(Self::default().fill(&said.unwrap_or(english), &nouns)),
        }
    }
}

fn depends_on_chance(test: &Expr) -> bool {
    match test {
        Expr::Call(Function::Chance, _) => true,
        Expr::Binary(_, left, right) => depends_on_chance(left) || depends_on_chance(right),
        _ => false,
    }
}

/// Whether a rule only spawns things, other than as the certain reward for something that the
/// player does.
fn only_spawns(rule: &Rule, words: &Vocabulary) -> bool {
    let is_deed = matches!(&rule.trigger, Trigger::Host(event)
        if find_word(words.events, &event.name.text).is_some_and(|it| !it.1.deed.is_empty()));
    let is_earned = is_deed && !rule.condition.as_ref().is_some_and(depends_on_chance);
    let makes = |action: &Action| match action {
        Action::Host(verb) => {
            matches!(
                verb.args.first(),
                Some(Arg::Kind(_) | Arg::Thing(Target::New(_)))
            )
        }
        Action::Change { slot, .. } => matches!(slot.thing, Some(Target::New(_))),
        _ => false,
    };
    // A mod spawns kinds that the game already has, so the player cannot tell that the rule did it.
    let is_mod = words.kind_settings.is_empty();
    !(is_earned || is_mod || matches!(rule.trigger, Trigger::Full(_)))
        && rule.actions.iter().all(makes)
}

/// Whether every number that a rule changes is a meter that it adds to or sets.
fn only_fills_meters(rule: &Rule, document: &Document) -> bool {
    let changes = rule.actions.iter().filter_map(|action| match action {
        Action::Change { how, slot, value } => Some((how, slot, value)),
        _ => None,
    });
    let charges = |(how, slot, value): (&Change, &Slot, &Expr)| {
        matches!(how, Change::Add | Change::Set)
            && *value != Expr::Number(0.0)
            && document.meter(&slot.name.text).is_some()
    };
    changes.clone().count() > 0 && changes.into_iter().all(charges)
}

/// Puts one rule into words.
#[derive(Clone, Copy)]
struct RuleDescriber<'a> {
    document: &'a Document,
    words: &'a Vocabulary,
    book: &'a Phrasebook,
    names: &'a KindNames<'a>,
    rule: &'a Rule,
    /// The noun of the `each` being described, and whether it has a `where`.
    each: Option<(&'a str, bool)>,
}

impl RuleDescriber<'_> {
    fn sentence(self) -> Option<String> {
        let described = self.rule.actions.iter().filter_map(|it| self.action(it));
        let mut actions: Vec<_> = described.collect();
        actions.dedup();
        let last = actions.pop()?;
        let actions = match actions.is_empty() {
            true => last,
            false => self.book.fill("{0} and {1}", &[&actions.join(", "), &last]),
        };
        let condition = self.rule.condition.as_ref();
        let is_sure = !condition.is_some_and(depends_on_chance);
        let (trigger, is_deed) = self.trigger(is_sure);
        let (time_limit, tests) = self.time_limit_and_tests();
        let mut opening = format!("{trigger} {tests}");
        if let Some(time_limit) = time_limit {
            opening = format!("{time_limit}, {opening}");
        }
        let form = match (is_deed, is_sure) {
            (true, _) => "{0} to {1}.",
            (false, true) => "{0}, {1}.",
            (false, false) => "{0}, sometimes {1}.",
        };
        Some(title_of(
            &self.book.fill(form, &[opening.trim_end(), &actions]),
        ))
    }

    /// The rule's tests in words. If the last is a test that a draining meter has not run out, it
    /// is returned separately, as the time limit that opens the sentence.
    fn time_limit_and_tests(self) -> (Option<String>, String) {
        let is_time_limit = |test: &Expr| {
            matches!(test, Expr::Binary(Operator::Greater, left, _)
                if matches!(&**left, Expr::Read(slot) if self.drains(slot) && !self.is_hidden(slot)))
        };
        match &self.rule.condition {
            Some(Expr::Binary(Operator::And, first, last)) if is_time_limit(last) => {
                (Some(self.test(last)), self.test(first))
            }
            Some(test) if is_time_limit(test) => (Some(self.test(test)), String::new()),
            test => (
                None,
                test.as_ref().map_or(String::new(), |it| self.test(it)),
            ),
        }
    }

    /// The words for the rule's event, and whether they are an instruction to the player, such as
    /// "catch a fly".
    fn trigger(self, may_instruct: bool) -> (String, bool) {
        let book = self.book;
        let clause = match &self.rule.trigger {
            Trigger::Start => book.fill("at the start", &[]),
            Trigger::Tick => book.fill("at any time", &[]),
            Trigger::Every(seconds) => book.fill("every {0} s", &[&self.figure(*seconds)]),
            Trigger::Full(meter) => book.fill("when {0} is full", &[&book.title(&meter.text)]),
            Trigger::Empty(meter) => book.fill("when {0} runs out", &[&book.title(&meter.text)]),
            Trigger::Host(event) => {
                let Some((_, word)) = find_word(self.words.events, &event.name.text) else {
                    return (event.name.text.clone(), false);
                };
                let nouns: Vec<_> = self.rule.trigger.nouns().collect();
                let first_is = |role| {
                    nouns
                        .first()
                        .is_some_and(|it| self.names.has_role(&it.text, role))
                };
                let at_avatar = nouns
                    .iter()
                    .any(|it| self.names.has_role(&it.text, "avatar"));
                if may_instruct && !word.aimed.is_empty() && first_is("shot") && !at_avatar {
                    return (self.fill(word.aimed, event, true), true);
                }
                let is_deed = may_instruct
                    && !word.deed.is_empty()
                    && (nouns.len() < 2 || first_is("avatar"))
                    && (!word.hostile || first_is("hazard"));
                let pattern = if is_deed { word.deed } else { word.phrase };
                return (self.fill(pattern, event, true), is_deed);
            }
        };
        (clause, false)
    }
}
