//! What a language model is told when it is asked to expand a record: the record's real facts.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use world::almanac::{Almanac, Entry, FactKind};
use world::model::Collection;
use world::{Audience, Lore, Refusal, World};

use crate::WORDS;

/// Of the records that this one refers to, and of the lines of any one fact.
const NEIGHBOURS: usize = 6;
const LINES: usize = 10;
/// In letters, for each text.
const LONGEST: usize = 4000;

/// All that is sent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(export, export_to = "exchange/")]
pub struct Brief {
    pub system: String,
    pub user: String,
}

/// For `Audience::Players` it is written from a copy of the world that holds no secret. That copy
/// has what they are yet to learn, since a draft is usually wanted before they meet its subject.
pub fn brief(
    world: &World,
    lore: &Lore,
    (list, id): (Collection, &str),
    audience: Audience,
    wish: &str,
) -> Result<Brief, Refusal> {
    let view = world.with_all_revealed().view(audience);
    let language = world.language();
    let (world, almanac) = (view.world(), Almanac::new(&view, lore));
    let row = world.row_of(list, id);
    let row = row.ok_or_else(|| WORDS.refusal("brief_hidden", &[]))?;
    let (record, entry) = (world.record(list, row), almanac.entry(list, row));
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
            |spans: &Vec<world::almanac::Span>| spans.iter().map(|it| it.text.as_str()).collect();
        let told: Vec<String> = fact.lines.iter().take(LINES).map(line).collect();
        let label = match fact.kind {
            FactKind::Secret => format!("{} ({})", fact.label, lore.word(language, "master_only")),
            _ => fact.label.clone(),
        };
        lines.push(format!("{label}: {}", told.join(" | ")));
    }
    let (label, notes) = (lore.word(language, "master_notes"), &record.marks().notes);
    lines.extend((!notes.is_empty()).then(|| format!("{label}: {notes}")));

    let mut around = Vec::new();
    record.links("", &mut |_, list, id| {
        let other = world.row_of(list, id).map(|row| (list, row));
        around.extend(other.filter(|it| around.len() < NEIGHBOURS && !around.contains(it)));
    });
    if !around.is_empty() {
        lines.extend([String::new(), WORDS.word(language, "brief_around").into()]);
        lines.extend(
            around
                .iter()
                .map(|&(list, row)| headline(&almanac.entry(list, row))),
        );
    }
    let lines: Vec<String> = lines
        .iter()
        .map(|it| it.chars().take(LONGEST).collect())
        .collect();
    Ok(Brief {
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
