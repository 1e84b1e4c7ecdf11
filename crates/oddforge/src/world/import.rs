//! `world import`: records from CSV files or a folder of Markdown notes.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use exchange::import::{self, Choices, Conflict, Input, PORTRAIT_MB, Preview, TEXT_MB, Update};
use exchange::{File, paths};
use world::model::Collection;
use world::{Language, Lore};

use super::{check, store};
use crate::failure::Failure;
use crate::output::{self, say};

/// The limit on the total size of one import's files.
const FOLDER_MB: usize = 512;
const MAX_FOLDER_DEPTH: usize = 32;
/// How many lines each part of a preview prints.
const MAX_PRINTED_LINES: usize = 25;

#[derive(clap::Args)]
pub struct Import {
    /// The world
    file: PathBuf,
    /// CSV files, Markdown notes, or folders of them
    #[arg(required = true)]
    sources: Vec<PathBuf>,
    /// What the rows are, such as characters, places or quests [default: from names and headers]
    #[arg(long = "as", visible_alias = "como", value_name = "LIST")]
    list: Option<String>,
    /// Read a column as a field, as "notes", or not at all ("skip"). May be repeated
    #[arg(long, visible_alias = "coluna", value_name = "HEADER=FIELD", value_parser = pair)]
    column: Vec<(String, String)>,
    /// The city for records that name none [default: the first]
    #[arg(long, visible_alias = "cidade")]
    city: Option<String>,
    /// Where both changed a value, let the file win: a key from the preview, or "all". May be repeated
    #[arg(long, visible_alias = "usar-arquivo", value_name = "KEY")]
    take_file: Vec<String>,
    /// Make the changes. The world as it was is kept as FILE.bak
    #[arg(long, visible_alias = "aplicar")]
    apply: bool,
    /// Print the preview as JSON
    #[arg(long)]
    json: bool,
}

fn pair(text: &str) -> Result<(String, String), &'static str> {
    let (header, field) = text.rsplit_once('=').ok_or("write it as HEADER=FIELD")?;
    Ok((header.trim().into(), field.trim().to_lowercase()))
}

/// The files under `folder`, with their paths from `name` on. Hidden ones and links to folders are passed over.
fn walk(folder: &Path, name: &str, found: &mut Vec<(String, PathBuf)>) -> Result<(), Failure> {
    let unreadable = |cause| {
        let folder = folder.display();
        Failure::Unusable(format!(
            "cannot read {folder}: {cause}. Check the path and its permissions."
        ))
    };
    if name.matches('/').count() > MAX_FOLDER_DEPTH {
        return Err(Failure::Unusable(format!(
            "{} is over {MAX_FOLDER_DEPTH} folders deep. Import a folder that is nearer to it.",
            folder.display()
        )));
    }
    for entry in folder.read_dir().map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        let own = entry.file_name().to_string_lossy().into_owned();
        let path = format!("{name}/{own}");
        match entry.file_type().map_err(unreadable)?.is_dir() {
            _ if own.starts_with('.') => {}
            true => walk(&entry.path(), &path, found)?,
            false if entry.path().is_file() => found.push((path, entry.path())),
            false => {}
        }
    }
    Ok(())
}

impl Import {
    fn files(&self) -> Result<Vec<File>, Failure> {
        let (mut files, mut found) = (Vec::new(), Vec::new());
        for source in &self.sources {
            let whole = source.canonicalize().unwrap_or_else(|_| source.clone());
            let name = whole.file_name().unwrap_or_default().to_string_lossy();
            let name = name.trim_start_matches('.');
            if source.is_dir() {
                walk(source, name, &mut found)?;
            } else {
                files.push(File {
                    path: name.into(),
                    bytes: files::read(source, TEXT_MB)?,
                });
            }
        }
        let mut size = 0;
        found.sort();
        for (path, place) in found {
            let is_small = || {
                place
                    .metadata()
                    .is_ok_and(|it| it.len() <= PORTRAIT_MB << 20)
            };
            if paths::is_text(&path) || paths::is_picture(&path) && is_small() {
                let bytes = files::read(&place, TEXT_MB)?;
                size += bytes.len();
                files.push(File { path, bytes });
            }
            if size > FOLDER_MB << 20 {
                let advice = format!(
                    "the notes and pictures are over {FOLDER_MB} MB. Import one folder at a time."
                );
                return Err(Failure::Unusable(advice));
            }
        }
        Ok(files)
    }

    pub fn run(self) -> Result<(), Failure> {
        let lore = Lore::built_in();
        let input = Input::from_files(self.files()?);
        let (world, locked) = store::open_locked_if(self.apply, &self.file, lore)?;
        let choices = Choices {
            lists: self
                .list
                .iter()
                .map(|list| (String::new(), list.clone()))
                .collect(),
            columns: BTreeMap::from([(String::new(), self.column.iter().cloned().collect())]),
            city: self.city.clone(),
            take_file: self.take_file.clone(),
        };
        let mut preview = import::preview(&world, lore, &input, &choices, Language::English)?;
        let edit = preview.edit.take();
        if !preview.problems.is_empty() {
            let problems =
                preview.problems[..preview.problems.len().min(MAX_PRINTED_LINES)].join("\n  ");
            return Err(Failure::Unusable(format!(
                "nothing was imported:\n  {problems}\nUse --as LIST or --column HEADER=FIELD, or correct the file."
            )));
        }
        let is_listed = |key: &String| preview.conflicts.iter().any(|it| it.key == *key);
        if let Some(key) =
            (self.take_file.iter()).find(|key| *key != import::ALL && !is_listed(key))
        {
            return Err(Failure::Unusable(format!(
                "no conflict has the key {key:?}. Run it without --take-file to see their keys."
            )));
        }
        match self.json {
            true => output::json(&preview)?,
            false => show(&preview, lore)?,
        }
        match (edit, locked) {
            (None, _) if preview.conflicts.is_empty() => {
                eprintln!("The world already has all of this.")
            }
            (None, _) => eprintln!("There is nothing else to import."),
            (Some(edit), Some(locked)) => {
                let earlier: HashSet<String> = check::doubts(&world).into_iter().collect();
                let mut doubts = check::doubts(&locked.change(world, lore, edit)?);
                doubts.retain(|it| !earlier.contains(it));
                if !doubts.is_empty() {
                    let (count, file) = (doubts.len(), self.file.display());
                    eprintln!(
                        "Texts of yours that this may have made wrong: {count}. `oddforge world check {file}` lists them."
                    );
                }
                eprintln!(
                    "Imported. `oddforge world undo {}` takes it back.",
                    self.file.display()
                );
            }
            (Some(_), None) => eprintln!("Nothing has changed yet. Add --apply to import this."),
        }
        Ok(())
    }
}

fn show(preview: &Preview, lore: &Lore) -> Result<(), Failure> {
    let list = |list: Collection| lore.word(Language::English, list.key());
    for source in &preview.sources {
        say(format_args!(
            "{}: {} ({})",
            source.title,
            source.list.map_or("skipped", list),
            source.rows
        ))?;
        for column in &source.columns {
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
            return format!("+ {list}: {title}{named}{hidden}");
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
