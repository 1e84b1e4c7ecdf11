//! What the game master says of an import, and is shown of it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use world::Edit;
use world::model::Collection;

/// What the game master has said, where the files leave it open. The source `""` is every source.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(default)]
#[ts(export, export_to = "exchange/")]
pub struct Choices {
    /// For a source, all like it, or one note's path: a list or a kind by any of its names,
    /// "article:WORD", or "skip".
    pub lists: BTreeMap<String, String>,
    /// For a source, or the key of a list, and a header: a field, by any of its names, or "notes" or "skip".
    pub columns: BTreeMap<String, BTreeMap<String, String>>,
    /// The name or id of the city for records that name none.
    pub city: Option<String>,
    /// The keys of the conflicts in which the file wins, or "all". In the others the world does.
    pub take_file: Vec<String>,
}

#[derive(Debug, Default, Serialize, TS)]
#[ts(export, export_to = "exchange/")]
pub struct Preview {
    /// The doubtful ones come first.
    pub sources: Vec<Source>,
    /// The value and the label of each thing that a source can be read as.
    pub kinds: Vec<[String; 2]>,
    pub changes: Vec<RecordChange>,
    pub conflicts: Vec<Conflict>,
    /// Records of which the files change nothing.
    pub unchanged: usize,
    pub links: Vec<Link>,
    pub warnings: Vec<String>,
    /// What stops the import. While there are any problems, `edit` is `None`.
    pub problems: Vec<String>,
    /// The paths of the pictures that must be read, for another preview, before there is an edit.
    pub wanted_pictures: Vec<String>,
    pub edit: Option<Edit>,
}

/// A sheet, or the notes of one kind in one folder.
#[derive(Debug, Serialize, TS)]
#[ts(export, export_to = "exchange/")]
pub struct Source {
    /// Its key in [`Choices`].
    pub name: String,
    /// The key that it shares with the sources that are like it.
    pub like: String,
    /// Its file or folder, which several sources may share.
    pub title: String,
    pub list: Option<Collection>,
    /// The value and the label of what it is read as.
    pub kind: Option<[String; 2]>,
    pub why: String,
    pub doubtful: bool,
    pub skipped: bool,
    pub rows: usize,
    /// The path and the title of each of its notes.
    pub notes: Vec<[String; 2]>,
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
    /// The city or kingdom of a new record.
    pub home: Option<String>,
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
