//! Puts a note's text, and whatever fitted no field, into a record. When the file changes, its new
//! text takes the place of the old, and what the game master wrote around it stays.

use super::merge::{Merging, set};
use super::{Importer, MatchedRow};
use crate::columns::{MASTER_NOTES, PLAYERS_TEXT};
use crate::memory::Fingerprint;
use crate::normalise::tidy;

const GAP: &str = "\n\n";

/// Text from one place in a file.
struct Part<'p> {
    key: &'p str,
    text: String,
    /// The path from which its links are followed.
    from: &'p str,
    /// The note or the header that it comes from. A remark in our own export has none.
    origin: Option<String>,
    is_passage: bool,
}

fn parts<'p>(matched: &'p MatchedRow, extra_cells: &[(String, String)]) -> Vec<Part<'p>> {
    let (draft, note) = (&matched.draft, matched.draft.note.as_ref());
    let passages = note.iter().flat_map(|note| &note.passages);
    let remark = |text: String, origin| Part {
        key: MASTER_NOTES,
        text,
        from: draft.path(),
        origin,
        is_passage: false,
    };
    // A field that was read from a line of the text is in the text already.
    let is_in_text = |(header, cell): &(String, String)| {
        let mut lines = passages.clone().flat_map(|it| it.text.lines());
        lines.any(|line| line.contains(cell.as_str()) && line.contains(header.as_str()))
    };
    let extra = extra_cells.iter().filter(|it| !is_in_text(it));
    let mut parts: Vec<Part> = extra
        .map(|(header, cell)| {
            remark(
                format!("**{header}:** {cell}"),
                draft.token.is_none().then(|| header.clone()),
            )
        })
        .collect();
    parts.splice(
        ..0,
        passages.clone().map(|it| Part {
            key: it.key,
            text: it.text.clone(),
            from: &it.from,
            origin: Some(
                it.from
                    .rsplitn(3, '/')
                    .take(1 + usize::from(it.from.matches('/').count() > 1))
                    .collect(),
            ),
            is_passage: true,
        }),
    );
    parts.extend(
        note.iter()
            .flat_map(|note| &note.remarks)
            .map(|it| remark(it.clone(), None)),
    );
    parts
}

impl Importer<'_> {
    pub(super) fn add_texts(&mut self, matched: &MatchedRow, merging: &mut Merging) {
        let (draft, parts) = (&matched.draft, parts(matched, &merging.extra_cells));
        for key in ["texto", PLAYERS_TEXT, MASTER_NOTES] {
            let Some(column) = draft.list.keyed(key) else {
                continue;
            };
            let held = column.value_in(&merging.record).clone();
            let had = held.as_str().unwrap_or("");
            let mut paragraphs: Vec<(String, bool)> = had
                .split_terminator(GAP)
                .map(|it| (it.into(), false))
                .collect();
            let mut is_changed = false;
            // The row's own cell may just have replaced what earlier imports added.
            let is_kept = (matched.before.as_ref()).is_some_and(|it| *column.value_in(it) == held);
            for part in parts.iter().filter(|it| it.key == key) {
                let entry = &mut merging.entry;
                let print = match &part.origin {
                    Some(_) => Fingerprint::of(key, tidy(&part.text)),
                    None => Fingerprint::of_remark(&part.text),
                };
                entry.accepted.add(print);
                let is_old =
                    entry.was.latest.has(print) || !part.is_passage && entry.was.earlier.has(print);
                let is_ours = matched.before.is_some() && draft.was_exported_with(&part.text);
                if is_old && is_kept || is_ours {
                    continue;
                }
                let text = self.relinked(&part.text, part.from);
                let print =
                    |paragraph: &str| Some(Fingerprint::of(part.origin.as_ref()?, paragraph));
                text.split(GAP)
                    .filter_map(print)
                    .for_each(|it| entry.accepted.add(it));
                let is_stale = |(paragraph, is_fresh): &(String, bool)| {
                    !is_fresh
                        && print(paragraph)
                            .is_some_and(|it| entry.was.latest.has(it) || entry.was.earlier.has(it))
                };
                let first_stale = paragraphs.iter().position(is_stale);
                merging.has_new_content |= !text.is_empty() || first_stale.is_some();
                if first_stale.is_none() && had.contains(&text) {
                    continue;
                }
                paragraphs.retain(|it| !is_stale(it));
                let at = first_stale.unwrap_or(paragraphs.len());
                paragraphs.splice(at..at, (!text.is_empty()).then_some((text, true)));
                is_changed = true;
            }
            let text = paragraphs
                .into_iter()
                .map(|it| it.0)
                .collect::<Vec<_>>()
                .join(GAP);
            if !is_changed || text == had {
                continue;
            }
            if let Some(before) = &matched.before {
                let update = self.update(column, column.value_in(before), &text);
                merging.updates.retain(|it| it.field != update.field);
                merging.updates.push(update);
            }
            // No cell may replace a note's text unasked.
            if draft.note.is_some() {
                merging.entry.in_step.retain(|it| it.key != key);
            }
            set(&mut merging.record, key, text.into());
        }
    }
}
