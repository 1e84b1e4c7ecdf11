//! Says what a mechanic does in plain words, from its rules and the host's phrases.

mod actions;
mod conditions;
mod phrasebook;
mod things;

pub use phrasebook::Phrasebook;
use things::Cast;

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
        let cast = &Cast::of(document, words, self);
        // That things turn up is plain to see, so it is told only when there is nothing else to tell.
        let tells_all = mechanic.rules.iter().all(|rule| only_supplies(rule, words));
        let rules = mechanic.rules.iter();
        let told = rules.filter(|rule| tells_all || !only_supplies(rule, words));
        let mut told: Vec<_> = told.collect();
        // How a meter is filled comes before what it is for.
        told.sort_by_key(|rule| !only_charges(rule, document));
        let sentences = told.into_iter().filter_map(|rule| {
            Teller {
                document,
                words,
                book: self,
                cast,
                rule,
                each: None,
            }
            .sentence()
        });
        self.contract(sentences.collect::<Vec<_>>().join(" "))
    }

    /// A written text, with each `{a hazard}`, `{the avatar}` or `{every gem}` in it replaced by
    /// what this game calls that. A phrasebook knows the text with `{0}`, `{1}`… in their places.
    pub fn text(&self, document: &Document, written: &str, words: &Vocabulary) -> String {
        let cast = Cast::of(document, words, self);
        let (mut english, mut nouns) = (written.to_owned(), Vec::new());
        for (inside, _) in written
            .split('{')
            .skip(1)
            .filter_map(|it| it.split_once('}'))
        {
            let lower = inside.to_lowercase();
            let said = match lower.split_once(' ') {
                Some(("a" | "an", noun)) => cast.any(noun),
                Some(("the", noun)) => cast.with("the {0}", noun),
                Some(("every", noun)) => cast.with("every {0}", noun),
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
        match self.say(&english) == english {
            // Or a sentence would be in two languages.
            true if !self.is_english() => Self::default().text(document, written, words),
            _ => self.contract(self.fill(&english, &nouns)),
        }
    }
}

fn is_chancy(test: &Expr) -> bool {
    match test {
        Expr::Call(Function::Chance, _) => true,
        Expr::Binary(_, left, right) => is_chancy(left) || is_chancy(right),
        _ => false,
    }
}

/// Whether a rule only puts things in play, and not as the sure reward for a deed.
fn only_supplies(rule: &Rule, words: &Vocabulary) -> bool {
    let is_deed = matches!(&rule.trigger, Trigger::Host(event)
        if find_word(words.events, &event.name.text).is_some_and(|it| !it.1.deed.is_empty()));
    let is_earned = is_deed && !rule.condition.as_ref().is_some_and(is_chancy);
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
    // A mod brings more of what the game has already, so that is not plain to see.
    let is_mod = words.kind_settings.is_empty();
    !(is_earned || is_mod || matches!(rule.trigger, Trigger::Full(_)))
        && rule.actions.iter().all(makes)
}

fn only_charges(rule: &Rule, document: &Document) -> bool {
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
    book: &'a Phrasebook,
    cast: &'a Cast<'a>,
    rule: &'a Rule,
    /// The noun of the `each` being told, and whether it has a `where`.
    each: Option<(&'a str, bool)>,
}

impl Teller<'_> {
    fn sentence(self) -> Option<String> {
        let told = self.rule.actions.iter().filter_map(|it| self.action(it));
        let mut actions: Vec<_> = told.collect();
        actions.dedup();
        let last = actions.pop()?;
        let actions = match actions.is_empty() {
            true => last,
            false => self.book.fill("{0} and {1}", &[&actions.join(", "), &last]),
        };
        let condition = self.rule.condition.as_ref();
        let is_sure = !condition.is_some_and(is_chancy);
        let (trigger, is_deed) = self.trigger(is_sure);
        let (window, tests) = self.set_window_apart();
        let mut opening = format!("{trigger} {tests}");
        if let Some(window) = window {
            opening = format!("{window}, {opening}");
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

    /// The rule's tests in words. A last one on a draining meter is given apart, to open with.
    fn set_window_apart(self) -> (Option<String>, String) {
        let is_window = |test: &Expr| {
            matches!(test, Expr::Binary(Operator::Greater, left, _)
                if matches!(&**left, Expr::Read(slot) if self.drains(slot) && !self.is_hidden(slot)))
        };
        match &self.rule.condition {
            Some(Expr::Binary(Operator::And, first, last)) if is_window(last) => {
                (Some(self.test(last)), self.test(first))
            }
            Some(test) if is_window(test) => (Some(self.test(test)), String::new()),
            test => (
                None,
                test.as_ref().map_or(String::new(), |it| self.test(it)),
            ),
        }
    }

    /// The opening words, and whether they are an order to the player.
    fn trigger(self, may_order: bool) -> (String, bool) {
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
                        .is_some_and(|it| self.cast.has_role(&it.text, role))
                };
                let at_avatar = nouns
                    .iter()
                    .any(|it| self.cast.has_role(&it.text, "avatar"));
                if may_order && !word.aimed.is_empty() && first_is("shot") && !at_avatar {
                    return (self.fill(word.aimed, event, true), true);
                }
                let is_deed = may_order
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
