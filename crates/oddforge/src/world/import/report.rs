//! Prints an import's preview.

use exchange::import::{ColumnMapping, Conflict, NOTES, Preview, Update};
use world::model::Collection;
use world::{Language, Lore};

use crate::failure::Failure;
use crate::output::say;

/// How many lines each part of a preview prints.
pub const MAX_PRINTED_LINES: usize = 25;

pub fn show(preview: &Preview, lore: &Lore) -> Result<(), Failure> {
    let list = |list: Collection| lore.word(Language::English, list.key());
    for source in &preview.sources {
        let kind = source.kind.as_ref().map_or("left out", |it| &it[1]);
        let doubt = if source.doubtful { "? " } else { "" };
        let (title, rows, why) = (&source.title, source.rows, &source.why);
        say(format_args!("{doubt}{title}: {kind} ({rows}). {why}"))?;
        // A vault has many folders, so only the properties that fill a field are listed.
        let is_told = |it: &&ColumnMapping| {
            source.notes.is_empty() || it.field != NOTES && it.header != "(.md)"
        };
        for column in source.columns.iter().filter(is_told) {
            let field = source.fields.iter().find(|it| it[0] == column.field);
            let field = field.map_or(&column.field, |it| &it[1]);
            say(format_args!(
                "  {:<22} → {field:<16} {}",
                column.header, column.sample
            ))?;
        }
    }
    let changes = preview.changes.iter().map(|it| {
        let (list, title) = (list(it.list), &it.title);
        if it.updates.is_empty() {
            let named = if it.implied { " (only named)" } else { "" };
            let hidden = if it.hidden { " (hidden)" } else { "" };
            let home = it
                .home
                .as_ref()
                .map_or(String::new(), |it| format!(", in {it}"));
            return format!("+ {list}: {title}{home}{named}{hidden}");
        }
        let describe = |it: &Update| format!("\n      {}: {:?} → {:?}", it.field, it.was, it.now);
        format!(
            "~ {list}: {title}{}",
            it.updates.iter().map(describe).collect::<String>()
        )
    });
    let conflicts = preview.conflicts.iter().map(|it| {
        let (list, Conflict { title, field, world, file, key, .. }) = (list(it.list), it);
        let (kept, taken) = match it.taken {
            true => ("", "(taken)".into()),
            false => (" (kept)", format!("(--take-file {key})")),
        };
        format!("! {list}: {title}, {field}\n      world: {world:?}{kept}\n      file:  {file:?} {taken}")
    });
    let mut links: Vec<_> = preview.links.iter().collect();
    links.sort_by_key(|link| link.list.is_some());
    let links = links
        .iter()
        .map(|it| format!("{} → {}", it.name, it.list.map_or("nothing", list)));
    let parts: [(&str, Vec<String>); 4] = [
        ("Links", links.collect()),
        ("Changes", changes.collect()),
        ("Changed on both sides", conflicts.collect()),
        ("Warnings", preview.warnings.clone()),
    ];
    for (title, lines) in parts.iter().filter(|part| !part.1.is_empty()) {
        say(format_args!(
            "\n{title}:\n  {}",
            lines[..lines.len().min(MAX_PRINTED_LINES)].join("\n  ")
        ))?;
        if lines.len() > MAX_PRINTED_LINES {
            say(format_args!(
                "  and {} more, which --json lists",
                lines.len() - MAX_PRINTED_LINES
            ))?;
        }
    }
    if preview.sources.iter().any(|it| it.doubtful) {
        say("\nWhat is marked ? is in doubt. Correct it with --folder FOLDER=LIST.")?;
    }
    let added = preview
        .changes
        .iter()
        .filter(|it| it.updates.is_empty())
        .count();
    let (updated, same) = (preview.changes.len() - added, preview.unchanged);
    let kept = match preview.conflicts.iter().filter(|it| !it.taken).count() {
        0 => String::new(),
        count => format!(", {count} kept as the world has it"),
    };
    say(format_args!(
        "\n{added} to add, {updated} to update, {same} unchanged{kept}"
    ))
}
