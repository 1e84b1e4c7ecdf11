//! Reads numbers, tests and references to things.

use super::Cursor;
use crate::RuleError;
use crate::lex::Token;
use crate::syntax::{Expr, Function, NOT_LEVEL, Operator, SIGN_LEVEL, Slot, Target};
use crate::vocabulary::find_word;

impl Cursor<'_> {
    pub fn expression(&mut self) -> Result<Expr, RuleError> {
        self.expression_above(0)
    }

    /// An expression whose operators all bind more tightly than `level`.
    fn expression_above(&mut self, level: u8) -> Result<Expr, RuleError> {
        let mut left = self.operand()?;
        while let Some((operator, _, own)) = Operator::ALL
            .into_iter()
            .find(|&(_, spelling, own)| own > level && self.eat(spelling))
        {
            left = Expr::Binary(
                operator,
                Box::new(left),
                Box::new(self.expression_above(own)?),
            );
        }
        Ok(left)
    }

    fn operand(&mut self) -> Result<Expr, RuleError> {
        if self.eat("not") {
            return Ok(Expr::Not(Box::new(self.expression_above(NOT_LEVEL)?)));
        }
        if self.eat("-") {
            return Ok(match self.expression_above(SIGN_LEVEL)? {
                Expr::Number(value) => Expr::Number(0.0 - value),
                other => Expr::Negate(Box::new(other)),
            });
        }
        if self.eat("(") {
            let inner = self.expression()?;
            self.expect(")")?;
            return Ok(inner);
        }
        match self.peek() {
            Some(Token::Word(_)) if self.second_is("(") => self.call(),
            Some(Token::Word(word)) if word != "do" && word != "to" => self.slot().map(Expr::Read),
            _ => self.number().map(Expr::Number),
        }
    }

    fn call(&mut self) -> Result<Expr, RuleError> {
        let name = self.name("a function")?;
        self.expect("(")?;
        let function = Function::ALL.into_iter().find(|it| it.1 == name.text);
        let call = match (name.text.as_str(), function) {
            (_, Some((function, spelling, arity))) => {
                self.usage = format!("{spelling}({})", vec!["NUMBER"; arity].join(", "));
                let mut args = vec![self.expression()?];
                while args.len() < arity {
                    self.expect(",")?;
                    args.push(self.expression()?);
                }
                Expr::Call(function, args)
            }
            ("count", _) => {
                self.usage = "count(KIND)".into();
                Expr::Count(self.name("a kind or a role")?)
            }
            ("distance", _) => {
                self.usage = "distance(THING, THING)".into();
                let from = self.target()?;
                self.expect(",")?;
                Expr::Distance(from, self.target()?)
            }
            (other, _) => {
                let known = Function::ALL.map(|it| it.1).into_iter();
                let known = known.chain(["count", "distance"]);
                return Err(RuleError::unknown(name.at, "function", other, known));
            }
        };
        self.expect(")")?;
        Ok(call)
    }

    fn at_picker(&self) -> bool {
        let pickers = self.words.pickers;
        matches!(self.peek(), Some(Token::Word(word)) if find_word(pickers, word).is_some())
    }

    pub fn slot(&mut self) -> Result<Slot, RuleError> {
        let mut thing = None;
        if self.at_picker() || self.second_is(".") {
            thing = Some(self.target()?);
            self.expect(".")?;
        }
        let name = self.name("the name of a number")?;
        Ok(Slot { thing, name })
    }

    pub fn target(&mut self) -> Result<Target, RuleError> {
        if self.at_picker() {
            let picker = self.name("a picker")?;
            let noun = self.name("a kind or a role")?;
            return Ok(Target::Picked { picker, noun });
        }
        if self.peek().is_some_and(|it| it.is("do") || it.is("if")) {
            return Err(self.expected("a kind or a role"));
        }
        let name = self.name("a kind or a role")?;
        Ok(match name.text.as_str() {
            "it" => Target::It(name.at),
            "new" => Target::New(name.at),
            _ => Target::Noun(name),
        })
    }
}
