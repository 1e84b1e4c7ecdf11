//! Reads `on EVENT if CONDITION do ACTIONS`, and the host's words by their patterns.

use super::Cursor;
use crate::syntax::{Action, Arg, Change, Expr, Name, Phrase, Rule, Trigger};
use crate::vocabulary::{Piece, find_word};
use crate::{Place, RuleError, Word};

const RULE_FORM: &str = "on EVENT if CONDITION do ACTION, ACTION";
const EVENTS: [&str; 5] = ["start", "tick", "every", "full", "empty"];
const ACTIONS: [&str; 7] = ["set", "add", "take", "scale", "boost", "each", "block"];

impl Cursor<'_> {
    pub fn rule(&mut self, at: Place) -> Result<Rule, RuleError> {
        let trigger = self.trigger()?;
        self.usage = RULE_FORM.into();
        let condition = self.eat("if").then(|| self.expression()).transpose()?;
        self.expect("do")?;
        let mut actions = Vec::new();
        while actions.is_empty() || self.eat(",") {
            actions.push(self.action(true)?);
            self.usage = RULE_FORM.into();
        }
        if self.peek().is_some() {
            return Err(self.expected("a comma or the end of the rule"));
        }
        Ok(Rule {
            at,
            trigger,
            condition,
            actions,
        })
    }

    fn trigger(&mut self) -> Result<Trigger, RuleError> {
        self.usage = RULE_FORM.into();
        let name = self.name("an event")?;
        Ok(match name.text.as_str() {
            "start" => Trigger::Start,
            "tick" => Trigger::Tick,
            "every" => {
                self.usage = "on every SECONDS".into();
                Trigger::Every(self.bounded(0.01, 3600.0)?)
            }
            "full" => Trigger::Full(self.name("a meter")?),
            "empty" => Trigger::Empty(self.name("a meter")?),
            _ => Trigger::Host(self.phrase(name, "event", self.words.events, &EVENTS)?),
        })
    }

    fn action(&mut self, may_loop: bool) -> Result<Action, RuleError> {
        let name = self.name("an action")?;
        match name.text.as_str() {
            "set" => self.change(Change::Set, "set NAME to NUMBER", "to"),
            "scale" => self.change(Change::Scale, "scale NAME by NUMBER", "by"),
            "add" => self.change(Change::Add, "add NUMBER to NAME", "to"),
            "take" => self.change(Change::Take, "take NUMBER from NAME", "from"),
            "block" => Ok(Action::Block),
            "boost" => {
                self.usage = "boost GLOBAL by FACTOR for SECONDS".into();
                let global = self.name("a global")?;
                self.expect("by")?;
                let factor = self.expression()?;
                self.expect("for")?;
                let seconds = self.expression()?;
                Ok(Action::Boost {
                    global,
                    factor,
                    seconds,
                })
            }
            "each" if may_loop => {
                self.usage = "each KIND where CONDITION: ACTION".into();
                let noun = self.name("a kind or a role")?;
                let filter = self.eat("where").then(|| self.expression()).transpose()?;
                self.expect(":")?;
                let action = Box::new(self.action(false)?);
                Ok(Action::Each {
                    noun,
                    filter,
                    action,
                })
            }
            "each" => Err(RuleError::new(
                name.at,
                "one `each` cannot hold another",
                "Use two actions, or an event that brings both things.",
            )),
            _ => (self.phrase(name, "action", self.words.verbs, &ACTIONS)).map(Action::Host),
        }
    }

    fn change(&mut self, how: Change, usage: &str, link: &str) -> Result<Action, RuleError> {
        self.usage = usage.into();
        let (slot, value);
        if matches!(how, Change::Set | Change::Scale) {
            slot = self.slot()?;
            self.expect(link)?;
            value = self.expression()?;
        } else {
            value = self.expression()?;
            self.expect(link)?;
            slot = self.slot()?;
        }
        Ok(Action::Change { how, slot, value })
    }

    /// Reads the arguments of the word `name`, which must be in `known`. `others` are further words
    /// that are valid here, and are used only in suggestions.
    pub fn phrase(
        &mut self,
        name: Name,
        what: &str,
        known: &'static [Word],
        others: &[&'static str],
    ) -> Result<Phrase, RuleError> {
        let Some((_, word)) = find_word(known, &name.text) else {
            let names = known.iter().map(Word::name).chain(others.iter().copied());
            return Err(RuleError::unknown(name.at, what, &name.text, names));
        };
        self.usage = word.pattern.into();
        let mut args = Vec::new();
        for piece in word.pieces() {
            args.push(match piece {
                Piece::Literal(word) => {
                    self.expect(word)?;
                    continue;
                }
                Piece::Number => Arg::Number(self.expression()?),
                Piece::Bounded(low, high) => Arg::Number(Expr::Number(self.bounded(low, high)?)),
                Piece::Thing => Arg::Thing(self.target()?),
                Piece::Kind => Arg::Kind(self.name("a kind or a role")?),
                Piece::Text => Arg::Text(self.text()?),
                Piece::Choice(choices) => {
                    let Name { text, at } = self.name("a choice")?;
                    if !choices.split('|').any(|choice| choice == text) {
                        return Err(RuleError::unknown(
                            at,
                            word.name(),
                            &text,
                            choices.split('|'),
                        ));
                    }
                    Arg::Choice(Name { text, at })
                }
            });
        }
        Ok(Phrase { name, args })
    }
}
