//! Brings in records from CSV files and Markdown notes. It gives a preview and one edit, and
//! changes nothing itself.

mod input;
mod ledger;
mod mapping;
mod markdown;
mod names;
mod note_file;
mod own_notes;
mod records;
mod refusal;
mod spreadsheet;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use world::model::{Collection, Language};
use world::{Edit, EditError, Editor, Lore, Refusal, World};

pub use self::input::{Input, PictureFile, TextFile, picture_fingerprint};
use crate::WORDS;
use crate::columns::{COLUMNS, List};
use crate::paths::ending;

const MAX_RECORDS: usize = 100_000;
/// The size limits of each text file and of each portrait.
pub const TEXT_MB: u64 = 64;
pub const PORTRAIT_MB: u64 = 2;
/// In place of a field's key: the column is kept in the record's notes, or left out.
pub const NOTES: &str = "notes";
pub const SKIP: &str = "skip";
/// In place of a conflict's key: every conflict.
pub const ALL: &str = "all";

/// What the game master has said, where the files leave it open. The source `""` is every source.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(default)]
#[ts(export, export_to = "exchange/")]
pub struct Choices {
    /// For a source: a list, by any of its names, or "skip".
    pub lists: BTreeMap<String, String>,
    /// For a source and a header: a field, by any of its names, or "notes" or "skip".
    pub columns: BTreeMap<String, BTreeMap<String, String>>,
    /// The name or id of the city for records that name none.
    pub city: Option<String>,
    /// The keys of the conflicts in which the file wins, or "all". In the others the world does.
    pub take_file: Vec<String>,
}

#[derive(Debug, Default, Serialize, TS)]
#[ts(export, export_to = "exchange/")]
pub struct Preview {
    pub sources: Vec<Source>,
    pub changes: Vec<RecordChange>,
    pub conflicts: Vec<Conflict>,
    /// Records of which the files change nothing.
    pub unchanged: usize,
    pub links: Vec<Link>,
    pub warnings: Vec<String>,
    /// What stops the import. While there are any problems, `edit` is `None`.
    pub problems: Vec<String>,
    pub edit: Option<Edit>,
}

/// A sheet, or the notes of one kind in one folder.
#[derive(Debug, Serialize, TS)]
#[ts(export, export_to = "exchange/")]
pub struct Source {
    /// Its key in [`Choices`].
    pub name: String,
    /// Its file or folder, which several sources may share.
    pub title: String,
    pub list: Option<Collection>,
    pub skipped: bool,
    pub rows: usize,
    pub columns: Vec<ColumnMapping>,
    /// The key and the name of each field that its columns could be.
    pub fields: Vec<[String; 2]>,
}

#[derive(Debug, Serialize, TS)]
#[ts(export_to = "exchange/")]
pub struct ColumnMapping {
    pub header: String,
    /// A field's key, or "id", "notes" or "skip".
    pub field: String,
    pub sample: String,
}

#[derive(Debug, Serialize, TS)]
#[ts(export_to = "exchange/")]
pub struct RecordChange {
    pub list: Collection,
    pub title: String,
    /// Whether the record has no row of its own, and is added only because a row names it.
    pub implied: bool,
    /// Whether the record will be marked as for the game master only.
    pub hidden: bool,
    /// What changes in a record that the world has. Empty for a new one.
    pub updates: Vec<Update>,
}

/// Long values are cut down to where they differ.
#[derive(Debug, Serialize, TS)]
#[ts(export_to = "exchange/")]
pub struct Update {
    pub field: String,
    pub was: String,
    pub now: String,
}

/// A value that both the world and the file may have changed, or a record that the world has lost.
#[derive(Debug, Serialize, TS)]
#[ts(export_to = "exchange/")]
pub struct Conflict {
    /// For [`Choices::take_file`].
    pub key: String,
    pub list: Collection,
    pub title: String,
    pub field: String,
    pub world: String,
    pub file: String,
    /// Whether the file wins.
    pub taken: bool,
}

/// A name in a cell or in `[[double brackets]]`, and the list of the record that it leads to.
#[derive(Debug, Serialize, TS)]
#[ts(rename = "Mention", export_to = "exchange/")]
pub struct Link {
    pub name: String,
    pub list: Option<Collection>,
}

/// Rows under headers, whatever file they came from.
struct Table {
    /// The table's key in [`Choices`]: its title, followed by a list's key if its file's rows were
    /// sorted into lists.
    source: String,
    title: String,
    /// The lists that its name suggests.
    hints: Vec<&'static List>,
    headers: Vec<String>,
    rows: Vec<Row>,
}

#[derive(Default)]
struct Row {
    /// Where the row is in its file, for messages.
    place: String,
    /// One cell for each header. Cells at the end may be missing.
    cells: Vec<String>,
    note: Option<note_file::Note>,
}

/// Works out what importing `input` would change. Messages are in `language`. Any text that is not
/// named as Markdown is read as CSV.
pub fn preview(
    world: &World,
    lore: &Lore,
    input: &Input,
    choices: &Choices,
    language: Language,
) -> Result<Preview, Refusal> {
    let mut texts: Vec<&TextFile> = input.texts.iter().collect();
    texts.sort_by_key(|file| &file.path);
    let (mut tables, mut notes) = (Vec::new(), Vec::new());
    for TextFile { path, text } in texts {
        if text.contains('\0') {
            return Err(WORDS.refusal("not_text", &[path]));
        }
        match ending(path).as_str() {
            "md" | "markdown" => notes.push((path.as_str(), text.as_str())),
            _ => tables.extend(spreadsheet::read(path, text, language)?),
        }
    }
    tables.extend(markdown::read(&notes, lore, language));
    match tables.iter().map(|table| table.rows.len()).sum() {
        0 => return Err(WORDS.refusal("nothing_to_read", &[])),
        1..=MAX_RECORDS => {}
        _ => return Err(WORDS.refusal("too_many_rows", &[&MAX_RECORDS.to_string()])),
    }

    let mut preview = Preview::default();
    let drafts = mapping::drafts(&tables, choices, lore, language, &mut preview);
    let (records, pending) = records::puts(
        world,
        lore,
        &input.pictures,
        drafts,
        choices,
        language,
        &mut preview,
    );
    if preview.problems.is_empty() && !records.is_empty() {
        let tried = |mut editor: Editor| {
            let (records, party) = (records.clone(), None);
            editor.apply(lore, Edit::Put { records, party })?;
            Ok(ledger::entries(pending, editor.world()))
        };
        let editor = Editor::open(world.clone(), lore).map_err(EditError::from);
        match editor.and_then(tried) {
            Ok(memory) => {
                preview.edit = Some(Edit::Import {
                    records,
                    memory,
                    moves: Vec::new(),
                })
            }
            Err(error) => {
                preview.problems = refusal::problem_texts(&error, world, &records, language)
            }
        }
    }
    Ok(preview)
}

/// The lists that the words of a file's name, a title or a folder suggest.
fn hinted(text: &str) -> Vec<&'static List> {
    let words =
        text.split(|it: char| !it.is_alphabetic() && !('\u{300}'..='\u{36F}').contains(&it));
    words.filter_map(|word| COLUMNS.called(word)).collect()
}
