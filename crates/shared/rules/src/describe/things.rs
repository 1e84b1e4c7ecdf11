//! What things and numbers are called.

use super::{Phrasebook, RuleDescriber};
use crate::syntax::{Action, Arg, Document, Expr, Function, Operator, Phrase, Slot, Target};
use crate::vocabulary::{find_property, find_word};
use crate::{Property, Vocabulary, Word};

/// Chooses the noun and the article for each kind and role of one game.
pub struct KindNames<'a> {
    /// Each kind's name and roles.
    kinds: Vec<(&'a str, Vec<&'a str>)>,
    /// The kinds of which there is only ever one.
    singles: Vec<&'a str>,
    /// Whether all the kinds are the host's, as in a mod. Hazards are then called enemies, and the
    /// avatar is called "you".
    is_mod: bool,
    book: &'a Phrasebook,
}

impl<'a> KindNames<'a> {
    pub fn of(document: &'a Document, words: &Vocabulary, book: &'a Phrasebook) -> Self {
        let kinds = document.kinds_and_roles(words);
        let names = document.kinds.iter().map(|it| it.name.text.as_str());
        let singles = names.filter(|it| is_single(it, document)).collect();
        Self {
            kinds,
            singles,
            is_mod: words.kind_settings.is_empty(),
            book,
        }
    }

    fn is_single(&self, noun: &str) -> bool {
        self.singles.contains(&self.noun(noun))
    }

    pub fn has_role(&self, noun: &str, role: &str) -> bool {
        noun == role || (self.kinds.iter()).any(|it| it.0 == noun && it.1.contains(&role))
    }

    /// The word for a kind or role. A role takes a kind's name if only that kind has the role, or
    /// if the others are named after that kind, as `swift_crab` is after `crab`.
    fn noun<'n>(&'n self, noun: &'n str) -> &'n str {
        let having = || {
            self.kinds
                .iter()
                .filter(|it| it.1.contains(&noun))
                .map(|it| it.0)
        };
        let leads = |name: &&str| {
            having().count() == 1 || having().any(|it| it.ends_with(&format!("_{name}")))
        };
        having().find(leads).unwrap_or(match noun {
            "avatar" => "hero",
            "pickup" => "prize",
            "hazard" if self.is_mod => "enemy",
            _ => noun,
        })
    }

    /// Fills the `{0}` of `phrase` with the word for `noun`.
    pub fn with(&self, phrase: &str, noun: &str) -> String {
        match self.is_mod && self.has_role(noun, "avatar") {
            true => self.book.say("you").into(),
            false => self.book.about(phrase, self.noun(noun)),
        }
    }

    pub fn any(&self, noun: &str) -> String {
        let article = match self.noun(noun).starts_with(['a', 'e', 'i', 'o', 'u']) {
            _ if self.has_role(noun, "avatar") || self.is_single(noun) => "the {0}",
            true => "an {0}",
            false => "a {0}",
        };
        self.with(article, noun)
    }
}

/// Whether every level places exactly one thing of this kind, and nothing else spawns any.
fn is_single(kind: &str, document: &Document) -> bool {
    let makes = |phrase: &&Phrase| {
        (phrase.args.iter()).any(|it| matches!(it, Arg::Kind(name) if name.text == kind))
    };
    let actions = document.rules().flat_map(|(_, rule)| &rule.actions);
    let verbs = actions.filter_map(|action| match action {
        Action::Each { action, .. } => action.verb(),
        _ => action.verb(),
    });
    let placed_once = |settings: &[Phrase]| {
        // A setting with a text defines a letter of the map, which may stand for many things.
        let has_text = |it: &Phrase| it.args.iter().any(|it| matches!(it, Arg::Text(_)));
        settings.iter().filter(makes).map(has_text).eq([false])
    };
    verbs.chain(&document.settings).filter(makes).count() == 0
        && !document.levels.is_empty()
        && document.levels.iter().all(|it| placed_once(&it.settings))
}

impl Action {
    fn verb(&self) -> Option<&Phrase> {
        match self {
            Self::Host(verb) => Some(verb),
            _ => None,
        }
    }
}

impl<'a> RuleDescriber<'a> {
    /// The event's noun that `target` refers to, if it refers to one.
    pub(super) fn bound(self, target: &Target) -> Option<&'a str> {
        let mut nouns = self.rule.trigger.nouns();
        match target {
            Target::It(_) => nouns.last(),
            Target::Noun(noun) => nouns.find(|it| *it == noun),
            _ => None,
        }
        .map(|noun| noun.text.as_str())
    }

    pub(super) fn target(self, target: &Target) -> String {
        let picked = |picker: Option<&Word>, noun: &str| {
            let phrase = match picker.map_or("", |it| it.phrase) {
                _ if self.names.is_single(noun) => "the {0}".into(),
                "farthest" if self.names.has_role(noun, "avatar") => "the other {0}".into(),
                picker => format!("the {picker} {{0}}"),
            };
            self.names.with(&phrase, noun)
        };
        match (target, self.bound(target), self.each) {
            (Target::Noun(noun), _, Some((each, narrowed))) if each == noun.text => {
                let phrase = if narrowed {
                    "every {0} in reach"
                } else {
                    "every {0}"
                };
                self.names.with(phrase, each)
            }
            (_, Some(noun), _) => self.names.with("the {0}", noun),
            (Target::Noun(noun), ..) if self.names.has_role(&noun.text, "avatar") => {
                self.names.any(&noun.text)
            }
            (Target::Noun(noun), ..) => picked(self.words.pickers.first(), &noun.text),
            (Target::Picked { picker, noun }, ..) => picked(
                find_word(self.words.pickers, &picker.text).map(|it| it.1),
                &noun.text,
            ),
            (Target::It(_) | Target::New(_), ..) => {
                let made = self.rule.actions.iter().find_map(|action| match action {
                    Action::Host(verb) => Some(verb.text(0)).filter(|it| !it.is_empty()),
                    _ => None,
                });
                self.names.with("the {0}", made.unwrap_or("thing"))
            }
        }
    }

    pub(super) fn fill(self, pattern: &str, phrase: &Phrase, introduces: bool) -> String {
        let said = phrase.args.iter().map(|arg| match arg {
            Arg::Number(expr) => self.number(expr),
            Arg::Thing(Target::Noun(noun)) if introduces => self.names.any(&noun.text),
            Arg::Thing(target) => self.target(target),
            Arg::Kind(noun) => self.names.any(&noun.text),
            Arg::Choice(choice) => self.book.say(&choice.text).into(),
            Arg::Text(text) => text.clone(),
        });
        let said: Vec<_> = said.collect();
        self.book.fill(
            pattern,
            &said.iter().map(String::as_str).collect::<Vec<_>>(),
        )
    }

    pub(super) fn property(self, slot: &Slot) -> Option<&'static Property> {
        let known = match slot.thing {
            Some(_) => self.words.properties,
            None if self.document.meter(&slot.name.text).is_some() => &[],
            None => self.words.globals,
        };
        find_property(known, &slot.name.text).map(|(_, property)| property)
    }

    pub(super) fn about(self, pattern: &str, slot: &Slot, number: &str) -> String {
        let thing = slot.thing.as_ref().map(|it| self.target(it));
        (self.book.fill(pattern, &[&thing.unwrap_or_default()])).replace("{n}", number)
    }

    pub(super) fn slot(self, slot: &Slot) -> String {
        match self.property(slot) {
            Some(property) => self.about(property.phrase, slot, ""),
            None => self.book.title(&slot.name.text),
        }
    }

    pub(super) fn is_hidden(self, slot: &Slot) -> bool {
        slot.thing.is_none()
            && self
                .document
                .meter(&slot.name.text)
                .is_some_and(|it| it.hidden)
    }

    pub(super) fn figure(self, value: f32) -> String {
        value.to_string().replace('.', self.book.say("."))
    }

    /// Splits a constant times a meter, such as `3 * focus`, into those two parts.
    pub(super) fn rate(self, expr: &Expr) -> Option<(&Expr, &Expr)> {
        let Expr::Binary(Operator::Times, each, count) = expr else {
            return None;
        };
        let is_meter = matches!(&**count, Expr::Read(slot) if self.property(slot).is_none());
        (matches!(**each, Expr::Number(_)) && is_meter).then_some((each, count))
    }

    pub(super) fn per(self, each: &str, count: &Expr) -> String {
        (self.book).fill("{0} for each {1}", &[each, &self.number(count)])
    }

    pub(super) fn number(self, expr: &Expr) -> String {
        let book = self.book;
        if let Some((each, count)) = self.rate(expr) {
            return self.per(&self.number(each), count);
        }
        match expr {
            Expr::Number(value) => self.figure(*value),
            Expr::Read(slot) => self.slot(slot),
            Expr::Negate(inner) | Expr::Not(inner) => {
                book.fill("minus {0}", &[&self.number(inner)])
            }
            Expr::Binary(operator, left, right) => {
                let sign = operator.spelling().replace('*', "×");
                format!("{} {sign} {}", self.number(left), self.number(right))
            }
            Expr::Call(function, args) => {
                let args: Vec<_> = args.iter().map(|arg| self.number(arg)).collect();
                let phrase = match function {
                    Function::Random => "{0} to {1}",
                    Function::Min => "the lesser of {0} and {1}",
                    Function::Max => "the greater of {0} and {1}",
                    Function::Abs | Function::Floor | Function::Chance => "{0}",
                };
                book.fill(phrase, &args.iter().map(String::as_str).collect::<Vec<_>>())
            }
            Expr::Count(noun) => self.names.with("the {0} count", &noun.text),
            Expr::Distance(from, to) => book.fill(
                "the distance from {0} to {1}",
                &[&self.target(from), &self.target(to)],
            ),
        }
    }
}
