//! An error in a rules file, with its place and how to correct it.

use std::fmt;

/// A line and a column, both from 1. Syntax built by a program has line 0.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    pub line: u32,
    pub column: u32,
}

/// All places compare equal, so that comparing syntax ignores where it was written.
impl PartialEq for Place {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Clone, Debug)]
pub struct RuleError {
    pub at: Place,
    pub message: String,
    /// The next step, as a sentence.
    pub help: String,
}

impl RuleError {
    pub fn new(at: Place, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            at,
            message: message.into(),
            help: help.into(),
        }
    }

    /// The error for a word that is not in `known`. Its help suggests the nearest word, or lists
    /// them all.
    pub(crate) fn unknown<'a>(
        at: Place,
        what: &str,
        found: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let known: Vec<_> = known.into_iter().collect();
        let nearest = known
            .iter()
            .map(|word| (strsim::osa_distance(found, word), word))
            .min_by_key(|&(distance, _)| distance)
            .filter(|&(distance, _)| distance <= found.len().div_ceil(3));
        let help = match nearest {
            Some((_, word)) => format!("Did you mean `{word}`?"),
            None if known.is_empty() => "There are none here: declare it, or remove it.".into(),
            None => format!("Use one of: {}.", known.join(", ")),
        };
        Self::new(at, format!("unknown {what} `{found}`"), help)
    }

    /// The error with the line that it is on and a mark under its place.
    pub fn report(&self, file: &str, source: &str) -> String {
        let Self { at, message, help } = self;
        let Some(line) = at.line.checked_sub(1) else {
            return format!("{file}: {message}. {help}");
        };
        let before = at.column.saturating_sub(1) as usize;
        let skipped = before.saturating_sub(80);
        let text = source.lines().nth(line as usize).unwrap_or("");
        let shown: String = (text.chars().skip(skipped).take(120))
            .map(|letter| if letter.is_control() { ' ' } else { letter })
            .collect();
        let margin = " ".repeat(before - skipped);
        format!(
            "{file}:{}:{}: {message}\n    {shown}\n    {margin}^\n{help}",
            at.line, at.column
        )
    }
}

impl fmt::Display for RuleError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.at.line > 0 {
            write!(out, "line {}, column {}: ", self.at.line, self.at.column)?;
        }
        write!(out, "{}. {}", self.message, self.help)
    }
}

impl std::error::Error for RuleError {}
