//! The prompt that asks a language model to expand a record. It holds the record's real facts.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use world::entries::{Entry, EntryWriter, FactKind};
use world::model::Collection;
use world::{Audience, Lore, Refusal, World};

use crate::WORDS;

/// A prompt has at most this many of the records that its subject refers to, and `MAX_FACT_LINES`
/// lines of any one fact.
const MAX_RELATED_RECORDS: usize = 6;
const MAX_FACT_LINES: usize = 10;
/// The most letters in one line of a prompt.
const MAX_LINE_LETTERS: usize = 4000;

/// Everything that is sent to the model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(export, export_to = "exchange/")]
pub struct DraftPrompt {
    pub system: String,
    pub user: String,
}

/// The prompt for one record. For `Audience::Players` it is written from a copy of the world that
/// holds no secret. That copy includes what players have not learnt yet, since a draft is usually
/// wanted before they meet its subject.
pub fn draft_prompt(
    world: &World,
    lore: &Lore,
    (list, id): (Collection, &str),
    audience: Audience,
    wish: &str,
) -> Result<DraftPrompt, Refusal> {
    let view = world.with_all_revealed().view(audience);
    let language = world.language();
    let (world, writer) = (view.world(), EntryWriter::new(&view, lore));
    let row = world.row_of(list, id);
    let row = row.ok_or_else(|| WORDS.refusal("brief_hidden", &[]))?;
    let (record, entry) = (world.record(list, row), writer.entry(list, row));
    let mut lines = vec![WORDS.phrase(language, "brief_task", &[&entry.title])];
    let wish = Some(wish.trim()).filter(|wish| !wish.is_empty());
    lines.extend(wish.map(|wish| WORDS.phrase(language, "brief_wish", &[wish])));
    lines.extend([
        String::new(),
        WORDS.word(language, "brief_facts").into(),
        headline(&entry),
    ]);
    lines.extend(
        entry
            .gauges
            .iter()
            .map(|it| format!("{}: {}", it.label, it.value)),
    );
    for fact in &entry.facts {
        let line =
            |spans: &Vec<world::entries::Span>| spans.iter().map(|it| it.text.as_str()).collect();
        let texts: Vec<String> = fact.lines.iter().take(MAX_FACT_LINES).map(line).collect();
        let label = match fact.kind {
            FactKind::Secret => format!("{} ({})", fact.label, lore.word(language, "master_only")),
            _ => fact.label.clone(),
        };
        lines.push(format!("{label}: {}", texts.join(" | ")));
    }
    let marks = record.marks();
    for (key, text) in [
        ("players_text", &marks.players_text),
        ("master_notes", &marks.notes),
    ] {
        lines.extend((!text.is_empty()).then(|| format!("{}: {text}", lore.word(language, key))));
    }

    let mut around = Vec::new();
    record.links("", &mut |_, list, id| {
        let other = world.row_of(list, id).map(|row| (list, row));
        around
            .extend(other.filter(|it| around.len() < MAX_RELATED_RECORDS && !around.contains(it)));
    });
    if !around.is_empty() {
        lines.extend([String::new(), WORDS.word(language, "brief_around").into()]);
        lines.extend(
            around
                .iter()
                .map(|&(list, row)| headline(&writer.entry(list, row))),
        );
    }
    let lines: Vec<String> = lines
        .iter()
        .map(|it| it.chars().take(MAX_LINE_LETTERS).collect())
        .collect();
    Ok(DraftPrompt {
        system: WORDS.word(language, "brief_role").into(),
        user: lines.join("\n"),
    })
}

fn headline(entry: &Entry) -> String {
    let tags = match entry.tags.join(", ") {
        tags if tags.is_empty() => tags,
        tags => format!(" ({tags})"),
    };
    format!("{}{tags}. {}", entry.title, entry.text)
        .trim_end()
        .into()
}
