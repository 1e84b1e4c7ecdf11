//! Steps through one statement's tokens, and says what was expected when they do not fit.

use crate::lex::{Statement, Token};
use crate::syntax::Name;
use crate::{Place, RuleError, Vocabulary};

pub struct Cursor<'a> {
    statement: &'a Statement,
    next: usize,
    pub words: &'static Vocabulary,
    /// The form of what is being read, for error messages.
    pub usage: String,
}

impl<'a> Cursor<'a> {
    pub fn new(statement: &'a Statement, words: &'static Vocabulary) -> Self {
        Self {
            statement,
            next: 0,
            words,
            usage: "mechanic NAME".into(),
        }
    }

    pub fn peek(&self) -> Option<&'a Token> {
        self.statement.tokens.get(self.next).map(|(token, _)| token)
    }

    pub fn second_is(&self, spelling: &str) -> bool {
        let after = self.statement.tokens.get(self.next + 1);
        after.is_some_and(|(token, _)| token.is(spelling))
    }

    pub fn place(&self) -> Place {
        let token = self.statement.tokens.get(self.next);
        token.map_or(self.statement.end, |(_, at)| *at)
    }

    pub fn eat(&mut self, spelling: &str) -> bool {
        let found = self.peek().is_some_and(|token| token.is(spelling));
        self.next += usize::from(found);
        found
    }

    pub fn expected(&self, what: &str) -> RuleError {
        let found = match self.peek() {
            None => "the line ends".into(),
            Some(Token::Word(word)) => format!("found `{word}`"),
            Some(Token::Symbol(symbol)) => format!("found `{symbol}`"),
            Some(Token::Number(value)) => format!("found the number {value}"),
            Some(Token::Text(_)) => "found a text in quotes".into(),
        };
        RuleError::new(
            self.place(),
            format!("expected {what}, but {found}"),
            format!("Write it as `{}`.", self.usage),
        )
    }

    pub fn expect(&mut self, spelling: &str) -> Result<(), RuleError> {
        match self.eat(spelling) {
            true => Ok(()),
            false => Err(self.expected(&format!("`{spelling}`"))),
        }
    }

    pub fn finish(&self) -> Result<(), RuleError> {
        match self.peek() {
            None => Ok(()),
            Some(_) => Err(self.expected("the end of the line")),
        }
    }

    pub fn name(&mut self, what: &str) -> Result<Name, RuleError> {
        let Some(Token::Word(word)) = self.peek() else {
            return Err(self.expected(what));
        };
        let (text, at) = (word.clone(), self.place());
        self.next += 1;
        Ok(Name { text, at })
    }

    pub fn text(&mut self) -> Result<String, RuleError> {
        let Some(Token::Text(text)) = self.peek() else {
            return Err(self.expected("a text in quotes"));
        };
        self.next += 1;
        Ok(text.clone())
    }

    /// A plain number, which may have a sign or be in quotes.
    pub fn number(&mut self) -> Result<f32, RuleError> {
        let sign = if self.eat("-") { -1.0 } else { 1.0 };
        let value = match self.peek() {
            Some(Token::Number(value)) => Some(*value),
            Some(Token::Text(text)) => text.trim().parse().ok(),
            _ => None,
        };
        let value = value.filter(|value: &f32| value.abs() <= crate::limits::NUMBER);
        let value = value.ok_or_else(|| self.expected("a number"))?;
        self.next += 1;
        Ok(sign * value + 0.0)
    }

    pub fn bounded(&mut self, low: f32, high: f32) -> Result<f32, RuleError> {
        let at = self.place();
        let value = self.number()?;
        if (low..=high).contains(&value) {
            return Ok(value);
        }
        let help = format!("Use a number from {low} to {high}.");
        Err(RuleError::new(at, format!("{value} is out of range"), help))
    }
}
