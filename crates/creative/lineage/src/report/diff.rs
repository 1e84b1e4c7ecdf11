//! The lines by which a version's source differs from its parent's.

use serde::Serialize;
use similar::TextDiff;
use ts_rs::TS;

const CONTEXT: usize = 2;
/// Minified code and embedded pictures make lines that nobody reads to the end.
const LONGEST_LINE: usize = 400;
const MAX_LINES: usize = 2000;

#[derive(Debug, Default, Serialize, TS)]
#[ts(export_to = "studio/")]
pub struct Diff {
    pub hunks: Vec<Vec<DiffLine>>,
    /// How many changed lines were left out for lack of room.
    pub omitted: usize,
}

/// A line that was added has no old number, and one that was removed no new one.
#[derive(Debug, Serialize, TS)]
#[ts(export_to = "studio/")]
pub struct DiffLine {
    pub old: Option<usize>,
    pub new: Option<usize>,
    pub text: String,
}

impl Diff {
    pub fn between(old: &str, new: &str) -> Self {
        let (lines, mut diff, mut room) =
            (TextDiff::from_lines(old, new), Self::default(), MAX_LINES);
        for group in lines.grouped_ops(CONTEXT) {
            let mut changes = group.iter().flat_map(|it| lines.iter_changes(it));
            let shown = changes.by_ref().take(room).map(|change| {
                let mut letters = change.value().trim_end().chars();
                let text: String = letters.by_ref().take(LONGEST_LINE).collect();
                DiffLine {
                    old: change.old_index().map(|it| it + 1),
                    new: change.new_index().map(|it| it + 1),
                    text: text + letters.next().map_or("", |_| "…"),
                }
            });
            let hunk: Vec<_> = shown.collect();
            room -= hunk.len();
            diff.omitted += changes.count();
            diff.hunks.extend((!hunk.is_empty()).then_some(hunk));
        }
        diff
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_is_shown_with_its_neighbours_and_a_huge_one_is_cut() {
        let diff = Diff::between("a\nb\nc\nd\ne\n", "a\nb\nc\nD\ne\n");
        let lines: Vec<_> = (diff.hunks[0].iter())
            .map(|it| (it.old, it.new, it.text.as_str()))
            .collect();
        assert_eq!(lines[0], (Some(2), Some(2), "b"));
        assert_eq!(lines[2..4], [(Some(4), None, "d"), (None, Some(4), "D")]);
        let huge = Diff::between("", &"line\n".repeat(2500));
        assert_eq!((huge.hunks[0].len(), huge.omitted), (2000, 500));
    }
}
