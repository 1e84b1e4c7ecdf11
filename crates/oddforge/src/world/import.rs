//! `world import`: records from sheets, folders of Markdown notes, and zips of those.

mod report;
pub mod sources;

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use exchange::import::{self, Choices};
use world::model::fold;
use world::{Language, Lore};

use self::report::{MAX_PRINTED_LINES, show};
use self::sources::Sources;
use super::{check, store};
use crate::failure::Failure;
use crate::output;

#[derive(clap::Args)]
pub struct Import {
    /// The world
    file: PathBuf,
    /// CSV files, Excel workbooks, Markdown notes, or folders or zips of them
    #[arg(required = true)]
    sources: Vec<PathBuf>,
    /// What the rows are, such as characters, gods or article:WORD [default: from the evidence]
    #[arg(long = "as", visible_alias = "como", value_name = "LIST")]
    list: Option<String>,
    /// What the notes in every folder of this name are, or "skip". The world remembers it. May be repeated
    #[arg(long, visible_alias = "pasta", value_name = "FOLDER=LIST", value_parser = pair)]
    folder: Vec<(String, String)>,
    /// Read a column as a field, as "notes", or not at all ("skip"). May be repeated
    #[arg(long, visible_alias = "coluna", value_name = "HEADER=FIELD", value_parser = pair)]
    column: Vec<(String, String)>,
    /// The city for records that name none [default: they are kept without one]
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
    let (header, field) = text
        .rsplit_once('=')
        .ok_or("write it as two words with = between them")?;
    Ok((header.trim().into(), field.trim().to_lowercase()))
}

impl Import {
    pub fn run(self) -> Result<(), Failure> {
        let lore = Lore::built_in();
        let mut sources = Sources::read(&self.sources)?;
        let (world, locked) = store::open_locked_if(self.apply, &self.file, lore)?;
        let folder = |(name, list): &(String, String)| {
            let name = name
                .trim_end_matches('/')
                .rsplit('/')
                .next()
                .unwrap_or(name);
            (format!("{}{}", import::FOLDER, fold(name)), list.clone())
        };
        let choices = Choices {
            lists: (self.list.iter().map(|list| (String::new(), list.clone())))
                .chain(self.folder.iter().map(folder))
                .collect(),
            columns: BTreeMap::from([(String::new(), self.column.iter().cloned().collect())]),
            city: self.city.clone(),
            take_file: self.take_file.clone(),
        };
        let look = |input: &_| import::preview(&world, lore, input, &choices, Language::English);
        let mut preview = look(&sources.input)?;
        while !preview.wanted_pictures.is_empty() {
            sources.read_pictures(&preview.wanted_pictures);
            preview = look(&sources.input)?;
        }
        let edit = preview.edit.take();
        if !preview.problems.is_empty() {
            let problems =
                preview.problems[..preview.problems.len().min(MAX_PRINTED_LINES)].join("\n  ");
            return Err(Failure::Unusable(format!(
                "nothing was imported:\n  {problems}\nUse --as LIST, --folder FOLDER=LIST or --column HEADER=FIELD, or correct the file."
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
            (None, _) if preview.unchanged == 0 => eprintln!("There is nothing to import."),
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
