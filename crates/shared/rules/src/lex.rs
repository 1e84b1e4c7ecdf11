//! Splits text into statements. A statement is the tokens of one line and of the lines that
//! continue it.

use std::iter::Peekable;
use std::str::Chars;

use crate::{Place, RuleError, limits};

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    /// A name or keyword, in lower case.
    Word(String),
    Number(f32),
    Text(String),
    Symbol(&'static str),
}

impl Token {
    pub fn is(&self, spelling: &str) -> bool {
        match self {
            Self::Word(word) => word == spelling,
            Self::Symbol(symbol) => *symbol == spelling,
            Self::Number(_) | Self::Text(_) => false,
        }
    }
}

pub struct Statement {
    /// Never empty.
    pub tokens: Vec<(Token, Place)>,
    /// Just past the last token.
    pub end: Place,
}

const SYMBOLS: [&str; 15] = [
    "<=", ">=", "!=", "<", ">", "=", "+", "-", "*", "/", "(", ")", ",", ".", ":",
];
/// A line that starts or ends with one of these words is joined to its neighbour.
const JOINING_WORDS: [&str; 4] = ["if", "do", "and", "or"];

pub fn statements(source: &str) -> Result<Vec<Statement>, RuleError> {
    let mut statements: Vec<Statement> = Vec::new();
    for (line, text) in (1..).zip(source.trim_start_matches('\u{FEFF}').lines()) {
        let Some(next) = Scanner::new(line, text).statement()? else {
            continue;
        };
        let joins = |token: &Token| JOINING_WORDS.iter().any(|word| token.is(word));
        let open = |last: &Statement| {
            let ending = last.tokens.last().map(|(token, _)| token);
            ending.is_some_and(|token| joins(token) || token.is(",") || token.is(":"))
        };
        match statements.last_mut() {
            Some(last) if open(last) || joins(&next.tokens[0].0) => {
                last.tokens.extend(next.tokens);
                last.end = next.end;
            }
            _ => statements.push(next),
        }
        // This also bounds how deep an expression can nest.
        let last = statements.last();
        if let Some((_, at)) = last.and_then(|last| last.tokens.get(limits::TOKENS)) {
            let message = format!("this rule has more than {} words and signs", limits::TOKENS);
            return Err(RuleError::new(*at, message, "Split it into several rules."));
        }
    }
    Ok(statements)
}

struct Scanner<'a> {
    letters: Peekable<Chars<'a>>,
    at: Place,
}

impl<'a> Scanner<'a> {
    fn new(line: u32, text: &'a str) -> Self {
        Self {
            letters: text.chars().peekable(),
            at: Place { line, column: 1 },
        }
    }

    fn take_if(&mut self, wanted: impl Fn(char) -> bool) -> Option<char> {
        let letter = self.letters.next_if(|&letter| wanted(letter))?;
        self.at.column += 1;
        Some(letter)
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> String {
        std::iter::from_fn(|| self.take_if(&wanted)).collect()
    }

    fn statement(mut self) -> Result<Option<Statement>, RuleError> {
        let (mut tokens, mut end) = (Vec::new(), self.at);
        loop {
            self.take_while(char::is_whitespace);
            let at = self.at;
            let token = match self.letters.peek().copied() {
                None | Some('#') => break,
                Some('"' | '“') => self.text()?,
                Some('0'..='9') => self.number()?,
                Some(letter) if letter.is_alphabetic() => self.word()?,
                Some(letter) => self.symbol(letter)?,
            };
            tokens.push((token, at));
            end = self.at;
        }
        Ok((!tokens.is_empty()).then_some(Statement { tokens, end }))
    }

    fn word(&mut self) -> Result<Token, RuleError> {
        let at = self.at;
        let word = self.take_while(|letter| letter.is_alphanumeric() || letter == '_');
        if word.chars().count() > limits::NAME {
            let help = format!("Keep a name to {} letters.", limits::NAME);
            return Err(RuleError::new(at, "this name is too long", help));
        }
        let lower = word.chars().filter_map(|it| it.to_lowercase().next());
        Ok(Token::Word(lower.collect()))
    }

    fn number(&mut self) -> Result<Token, RuleError> {
        let at = self.at;
        let digits = self.take_while(|letter| letter.is_ascii_digit() || letter == '.');
        match digits.parse() {
            Ok(value) if value <= limits::NUMBER => Ok(Token::Number(value)),
            Ok(_) => {
                let help = format!("Keep numbers within {}.", limits::NUMBER);
                Err(RuleError::new(at, "this number is too large", help))
            }
            Err(_) => Err(RuleError::new(
                at,
                "this is not a number",
                "Write numbers like 12 or 0.5.",
            )),
        }
    }

    fn text(&mut self) -> Result<Token, RuleError> {
        let at = self.at;
        let curly = self.take_if(|_| true) == Some('“');
        let mut text = String::new();
        loop {
            match self.take_if(|_| true) {
                Some('"') => break,
                Some('”') if curly => break,
                Some('\\') => text.extend(self.take_if(|_| true)),
                Some(letter) => text.push(letter),
                None => {
                    let help = "Add the closing quote. If the file was cut short, restore it.";
                    return Err(RuleError::new(at, "this text never ends", help));
                }
            }
        }
        if text.chars().count() > limits::TEXT {
            let help = format!("Keep a text to {} letters.", limits::TEXT);
            return Err(RuleError::new(at, "this text is too long", help));
        }
        // Control characters become spaces, because titles and hints are printed to terminals.
        Ok(Token::Text(text.replace(char::is_control, " ")))
    }

    fn symbol(&mut self, letter: char) -> Result<Token, RuleError> {
        let at = self.at;
        self.take_if(|_| true);
        let mut spelling = String::from(letter);
        // `==` is taken for `=`.
        if "<>!=".contains(letter) && self.take_if(|next| next == '=').is_some() && letter != '=' {
            spelling.push('=');
        }
        let symbol = SYMBOLS.iter().find(|symbol| **symbol == spelling);
        symbol.map(|symbol| Token::Symbol(symbol)).ok_or_else(|| {
            RuleError::new(
                at,
                format!("`{}` has no meaning here", letter.escape_default()),
                "Remove it, or start a comment with `#`.",
            )
        })
    }
}
