//! Applies a reply's search-and-replace blocks to a text: all of them, or none.
//!
//! ```text
//! <<<<<<< SEARCH
//! lines that are there now
//! =======
//! lines to put in their place
//! >>>>>>> REPLACE
//! ```

use std::ops::Range;

/// Why edits could not be applied. The messages are written for the model, which is asked again
/// with them.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum EditError {
    #[error("edit {0} lacks its ======= or its >>>>>>> REPLACE line")]
    Unfinished(usize),
    #[error("edit {0} has nothing to search for")]
    Empty(usize),
    #[error("edit {0} applies nowhere: the file has no such lines as those from `{1}`")]
    Nowhere(usize, String),
    #[error("edit {0} matches in several places: add neighbouring lines to those from `{1}`")]
    Ambiguous(usize, String),
}

fn is_marker(line: &str, sign: char, word: &str) -> bool {
    let (line, rest) = (line.trim(), line.trim().trim_start_matches(sign));
    (5..=9).contains(&(line.len() - rest.len())) && rest.trim().eq_ignore_ascii_case(word)
}

/// Applies the edits in `answer` to `original`. `None` if the answer holds no edit.
pub fn apply(answer: &str, original: &str) -> Option<Result<String, EditError>> {
    let lines: Vec<_> = answer.lines().collect();
    let mut blocks = lines
        .split(|it| is_marker(it, '<', "SEARCH"))
        .skip(1)
        .peekable();
    blocks.peek()?;
    let edit = |mut text: String, (number, block): (usize, &[&str])| {
        let end = block.iter().position(|it| is_marker(it, '>', "REPLACE"));
        let block = &block[..end.ok_or(EditError::Unfinished(number))?];
        let middle = block.iter().position(|it| is_marker(it, '=', ""));
        let (old, new) = block.split_at(middle.ok_or(EditError::Unfinished(number))?);
        let first = old.iter().map(|it| it.trim()).find(|it| !it.is_empty());
        let first = first
            .ok_or(EditError::Empty(number))?
            .chars()
            .take(80)
            .collect();
        match &places(&text, old)[..] {
            [] => return Err(EditError::Nowhere(number, first)),
            [place] => text.replace_range(place.clone(), &new[1..].join("\n")),
            _ => return Err(EditError::Ambiguous(number, first)),
        }
        Ok(text)
    };
    Some((1..).zip(blocks).try_fold(original.into(), edit))
}

/// Finds `wanted` in `text`. Whole lines are matched first, ignoring indentation, since models
/// often get that wrong. Unless that gives exactly one place, the exact text is tried, which may be
/// part of a line.
fn places(text: &str, wanted: &[&str]) -> Vec<Range<usize>> {
    let mut at = 0;
    let lines = text.split('\n').map(|line| {
        let range = at..at + line.len();
        at = range.end + 1;
        (line.trim(), range)
    });
    let lines: Vec<_> = lines.filter(|it| !it.0.is_empty()).collect();
    let loose: Vec<_> = wanted
        .iter()
        .map(|it| it.trim())
        .filter(|it| !it.is_empty())
        .collect();
    let whole: Vec<_> = lines
        .windows(loose.len())
        .filter(|run| run.iter().map(|it| it.0).eq(loose.iter().copied()))
        .map(|run| run[0].1.start..run[run.len() - 1].1.end)
        .collect();
    let exact = wanted.join("\n");
    let exact = text.match_indices(&exact).map(|(at, it)| at..at + it.len());
    let exact: Vec<_> = exact.collect();
    match whole.len() == 1 || exact.is_empty() {
        true => whole,
        false => exact,
    }
}
