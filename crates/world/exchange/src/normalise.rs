//! Evens out what editors and spreadsheets change in a text without anyone asking.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};
use world::model::{NO_BREAK_SPACES, fold};

/// Composes each accent with its letter, and turns no-break spaces into plain ones.
pub fn normalise(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || is_nfc(text) && !text.contains(NO_BREAK_SPACES) {
        return text.into();
    }
    text.replace(NO_BREAK_SPACES, " ")
        .nfc()
        .collect::<String>()
        .into()
}

/// The form in which two texts are compared: [`normalise`]d, with `\n` for line ends, and with no
/// white space at the end of a line or at either end of the text.
pub fn tidy(text: &str) -> String {
    let text = normalise(text);
    let text = match text.contains('\r') {
        true => text.replace("\r\n", "\n").replace('\r', "\n").into(),
        false => text,
    };
    let lines: Vec<&str> = text.trim().split('\n').map(str::trim_end).collect();
    lines.join("\n")
}

/// The form in which two names are compared: folded, and with no punctuation around it.
pub fn name_key(name: &str) -> String {
    let folded = fold(name);
    match folded.trim_matches(|it: char| !it.is_alphanumeric() && it != ')') {
        "" => folded,
        inner if inner.len() == folded.len() => folded,
        inner => inner.into(),
    }
}
