//! One thing that a check found, with its place and what to do about it.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Messages are cut to this length. They quote the game's own text, and end up in terminals and
/// prompts.
const MAX_MESSAGE_CHARS: usize = 300;
const MAX_FINDINGS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    /// The game is broken.
    Fault,
    /// Something worth knowing, or that the check could not see. It does not fail the game.
    Note,
}

/// The check that a finding comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Check {
    Syntax,
    /// Whether the page has code, and whether that code can be read.
    Code,
    Loop,
    Context,
    Input,
    File,
    /// A script from another site could not be had, so the game cannot be judged.
    Library,
    Error,
    Hang,
    Memory,
    Paint,
    Start,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub severity: Severity,
    pub check: Check,
    pub message: String,
    pub hint: String,
    /// Relative to the game's folder.
    pub file: Option<String>,
    /// Counted from 1.
    pub line: Option<u32>,
}

impl Finding {
    pub(crate) fn fault(check: Check, message: impl AsRef<str>, hint: &str) -> Self {
        Self {
            severity: Severity::Fault,
            check,
            message: one_line(message.as_ref()),
            hint: one_line(hint),
            file: None,
            line: None,
        }
    }

    pub(crate) fn note(check: Check, message: impl AsRef<str>, hint: &str) -> Self {
        Self::fault(check, message, hint).fault_if(false)
    }

    pub(crate) fn fault_if(mut self, certain: bool) -> Self {
        self.severity = match certain {
            true => Severity::Fault,
            false => Severity::Note,
        };
        self
    }

    pub(crate) fn at(mut self, file: &str, line: u32) -> Self {
        (self.file, self.line) = (Some(one_line(file)), Some(line));
        self
    }

    pub fn is_fault(&self) -> bool {
        self.severity == Severity::Fault
    }

    pub fn is_missing_library(&self) -> bool {
        self.is_fault() && self.check == Check::Library
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let (Some(file), Some(line)) = (&self.file, self.line) {
            write!(out, "{file}:{line}: ")?;
        }
        let stop = if self.message.ends_with('.') { "" } else { "." };
        write!(out, "{}{stop} Hint: {}", self.message, self.hint)
    }
}

/// Puts faults before notes, drops duplicates, and keeps only as many as can be acted on.
pub(crate) fn prioritise(mut findings: Vec<Finding>) -> Vec<Finding> {
    // Whatever else was found may only follow from the lack of the library.
    if let Some(cause) = findings.iter().find(|it| it.is_missing_library()) {
        return vec![cause.clone()];
    }
    findings.sort_by_key(|it| it.severity);
    let mut kept = Vec::new();
    for finding in findings {
        if kept.len() < MAX_FINDINGS && !kept.contains(&finding) {
            kept.push(finding);
        }
    }
    kept
}

fn one_line(text: &str) -> String {
    let line = text.trim().lines().next().unwrap_or_default();
    let mut letters = line.chars().filter(|letter| !letter.is_control());
    let kept: String = letters.by_ref().take(MAX_MESSAGE_CHARS).collect();
    match letters.next() {
        Some(_) => kept + "…",
        None => kept,
    }
}
