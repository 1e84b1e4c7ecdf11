//! One thing that a check found, with its place and what to do about it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Run;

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
    /// How far play got, and how a player fared.
    Reach,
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
    /// For a fault that was found in play, the inputs that show it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub replay: Option<Box<Run>>,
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
            replay: None,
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

    /// Gives a fault its replay. A note needs none.
    pub(crate) fn shown_by(mut self, run: &Run) -> Self {
        self.replay = self.is_fault().then(|| run.clone().into());
        self
    }

    /// Whether both tell of one problem, even if they quote other numbers.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let words = |it: &Self| match it.check {
            Check::Error => it.message.replace(|it: char| it.is_ascii_digit(), ""),
            _ => it.message.clone(),
        };
        (self.check, &self.file, self.line) == (other.check, &other.file, other.line)
            && words(self) == words(other)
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
        if kept.len() < MAX_FINDINGS && !kept.iter().any(|it| finding.is_like(it)) {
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
