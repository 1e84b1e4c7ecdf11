//! Which of a game's code ran, and how often, from V8's block counts.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::code::{Code, Node, Script};

/// Code that the game made as it ran, and that is longer than this, is taken to be the game itself.
const MAX_MADE_CODE: u32 = 2000;

/// A start and an end in a script, in UTF-16 units, and how often that part ran.
pub(crate) type Span = (u32, u32, u32);

/// For each script, the parts that ran, in order. A script is known by its length and its file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Coverage(BTreeMap<String, Vec<Span>>);

/// How often each node of a game's code ran.
pub struct Counts(Vec<Vec<u32>>);

/// `file` is empty for code that the game made as it ran.
pub(crate) fn script_key(file: &str, length: u32) -> String {
    format!("{length} {file}")
}

impl Coverage {
    /// Adds V8's ranges for one script. They nest, and the innermost decides.
    pub(crate) fn add_ranges(&mut self, key: &str, mut ranges: Vec<Span>) {
        ranges.sort_by_key(|&(start, end, _)| (start, std::cmp::Reverse(end)));
        let (mut spans, mut open, mut at) = (Vec::new(), Vec::<Span>::new(), 0);
        for range in ranges.into_iter().chain([(u32::MAX, u32::MAX, 0)]) {
            while let Some(&(_, end, count)) = open.last() {
                let stop = end.min(range.0);
                if count > 0 && stop > at {
                    spans.push((at, stop, count));
                }
                at = at.max(stop);
                if end > range.0 {
                    break;
                }
                open.pop();
            }
            at = range.0;
            open.push(range);
        }
        self.add_spans(key, &spans);
    }

    /// Adds another's counts. True if it ran any code that this had not.
    pub fn add(&mut self, other: &Self) -> bool {
        let grew = other.0.iter().map(|(key, it)| self.add_spans(key, it));
        grew.filter(|it| *it).count() > 0
    }

    fn add_spans(&mut self, key: &str, theirs: &[Span]) -> bool {
        let ours = self.0.entry(key.into()).or_default();
        let (mut sum, mut grew) = (Vec::with_capacity(ours.len()), false);
        let (mut at, mut next) = (0, [0, 0]);
        while next[0] < ours.len() || next[1] < theirs.len() {
            // Each side's count at `at`, and where that count ends.
            let side = |spans: &[Span], index: &mut usize| {
                *index += usize::from(spans.get(*index).is_some_and(|it| it.1 <= at));
                match spans.get(*index) {
                    Some(&(start, end, count)) if start <= at => (count, end),
                    Some(&(start, ..)) => (0, start),
                    None => (0, u32::MAX),
                }
            };
            let (old, new) = (side(ours, &mut next[0]), side(theirs, &mut next[1]));
            let (end, count) = (old.1.min(new.1), old.0.saturating_add(new.0));
            if count > 0 {
                sum.push((at, end, count));
            }
            grew |= old.0 == 0 && new.0 > 0;
            at = end;
        }
        *ours = sum;
        grew
    }

    /// How much code ran, in UTF-16 units.
    pub(crate) fn extent(&self) -> u32 {
        self.0.values().flatten().map(|it| it.1 - it.0).sum()
    }

    /// Whether most of what ran was unpacked or made by the game, and so is not in its files.
    pub(crate) fn has_made_code(&self) -> bool {
        let length = |key: &String| key.strip_suffix(' ')?.parse::<u32>().ok();
        self.0.keys().any(|it| length(it) > Some(MAX_MADE_CODE))
    }

    /// `code` must be that of the page that was played.
    pub fn counts(&self, code: &Code) -> Counts {
        Counts(code.scripts.iter().map(|it| self.counts_in(it)).collect())
    }

    fn counts_in(&self, script: &Script) -> Vec<u32> {
        let (mut units, mut length) = (Vec::with_capacity(script.source.len()), 0);
        for letter in script.source.chars() {
            units.resize(units.len() + letter.len_utf8(), length);
            length += letter.len_utf16() as u32;
        }
        let spans = self.0.get(&script_key(&script.file, length));
        let count = |node: Node| {
            let at = *units.get(node.place().start - script.offset)?;
            let span = spans?.get(spans?.partition_point(|it| it.1 <= at))?;
            (span.0 <= at).then_some(span.2)
        };
        script.nodes().map(|it| count(it).unwrap_or(0)).collect()
    }
}

impl Counts {
    /// V8 does not place code that is in an attribute, so such code is taken to have run once.
    pub fn of(&self, node: Node) -> u32 {
        let (script, index) = node.id();
        let count = self.0[script as usize][index as usize];
        count.max(node.is_in_attribute().into())
    }

    pub fn ran(&self, node: Node) -> bool {
        self.of(node) > 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn covering(ranges: &[Span]) -> Coverage {
        let mut coverage = Coverage::default();
        coverage.add_ranges("a", ranges.into());
        coverage
    }

    #[test]
    fn the_innermost_range_decides() {
        let nested = covering(&[(0, 50, 1), (10, 40, 0), (20, 30, 7), (40, 50, 0)]);
        assert_eq!(nested.0["a"], [(0, 10, 1), (20, 30, 7)]);
    }

    #[test]
    fn counts_add_up_and_only_unseen_code_is_new() {
        let mut sum = covering(&[(0, 10, 1), (20, 30, 2)]);
        assert!(!sum.add(&covering(&[(22, 25, 5)])));
        assert!(sum.add(&covering(&[(5, 20, 1)])));
        let parts = [(0, 5, 1), (5, 10, 2), (10, 20, 1), (20, 22, 2)];
        assert_eq!(
            sum.0["a"],
            [&parts[..], &[(22, 25, 7), (25, 30, 2)]].concat()
        );
    }
}
