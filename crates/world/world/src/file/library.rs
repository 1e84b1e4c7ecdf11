//! A backup of many worlds, in the shape that WorldForge 1.2 wrote too.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;
use ts_rs::TS;

use super::{ReadError, syntax};
use crate::model::fold;

const FORMAT: &str = "worldforge-library";
const VERSION: u64 = 1;

/// A library's own data about one world. A value that a backup lacks is empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(export, export_to = "world/")]
pub struct LibraryEntry {
    pub id: String,
    pub name: String,
    pub created_at: String,
    pub updated_at: String,
    /// The digests of the earlier states of this world that another library may hold, oldest first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub history: Option<Vec<String>>,
}

#[derive(Debug, Default, PartialEq)]
pub struct Library<'a> {
    pub active: Option<String>,
    /// Each world's entry and its unparsed text, so that a world which cannot be opened can still
    /// be kept.
    pub worlds: Vec<(LibraryEntry, &'a str)>,
}

/// An object's members, still unread, by their keys in lower case.
struct Members<'a>(BTreeMap<String, &'a RawValue>);

impl<'a> Members<'a> {
    fn of(text: &'a str) -> Option<Self> {
        let members: BTreeMap<String, &RawValue> = serde_json::from_str(text).ok()?;
        Some(Self(
            members
                .into_iter()
                .map(|(key, raw)| (fold(&key), raw))
                .collect(),
        ))
    }

    fn raw(&self, key: &str) -> Option<&'a str> {
        self.0.get(key).map(|raw| raw.get())
    }

    /// A text, or a number as text.
    fn word(&self, key: &str) -> Option<String> {
        match serde_json::from_str(self.raw(key)?).ok()? {
            Value::String(word) => Some(word),
            Value::Number(number) => Some(number.to_string()),
            _ => None,
        }
    }
}

impl<'a> Library<'a> {
    /// Reads a backup, or the library that WorldForge 1.2 kept in a browser. `None` if `text` is
    /// JSON of some other kind, such as one world.
    pub fn from_json(text: &'a str) -> Result<Option<Self>, ReadError> {
        let whole: &RawValue = serde_json::from_str(text).map_err(|error| syntax(text, error))?;
        let Some(members) = Members::of(whole.get()).filter(|all| all.raw("reinos").is_none())
        else {
            return Ok(None);
        };
        let version = members
            .word("version")
            .and_then(|word| word.trim().parse::<u64>().ok());
        let is_ours = members
            .word("format")
            .is_some_and(|format| fold(&format) == FORMAT);
        let listed = members
            .raw("worlds")
            .map(serde_json::from_str::<Vec<&RawValue>>);
        let worlds = match (version, listed) {
            (_, None) if !is_ours => return Ok(None),
            (Some(version), _) if version > VERSION => {
                return Err(ReadError::Newer(format!(
                    "backup version {version}; this one reads up to {VERSION}"
                )));
            }
            (_, Some(Ok(worlds))) => worlds,
            _ => return Err(ReadError::NotAWorld),
        };
        Ok(Some(Self {
            active: members.word("activeworldid"),
            worlds: worlds.into_iter().map(|raw| read_item(raw.get())).collect(),
        }))
    }

    /// The backup's text. A world that is not even JSON would spoil the whole file, so it is left
    /// out, and its name is returned.
    pub fn to_json(&self, exported_at: &str) -> (String, Vec<String>) {
        #[derive(Serialize)]
        struct BackupItem<'a> {
            #[serde(flatten)]
            entry: &'a LibraryEntry,
            data: &'a RawValue,
        }
        #[derive(Serialize)]
        #[serde(rename_all = "camelCase")]
        struct Backup<'a> {
            format: &'a str,
            version: u64,
            exported_at: &'a str,
            active_world_id: Option<&'a str>,
            worlds: Vec<BackupItem<'a>>,
        }
        let (mut worlds, mut left_out) = (Vec::new(), Vec::new());
        for (entry, text) in &self.worlds {
            match serde_json::from_str(text) {
                Ok(data) => worlds.push(BackupItem { entry, data }),
                Err(_) => left_out.push(entry.name.clone()),
            }
        }
        let backup = Backup {
            format: FORMAT,
            version: VERSION,
            exported_at,
            active_world_id: self.active.as_deref(),
            worlds,
        };
        let text = serde_json::to_string_pretty(&backup).expect("a backup has only text keys");
        (text + "\n", left_out)
    }
}

/// Reads a history, or `None` if it is damaged. The world still opens, but is never taken for a
/// later state of another.
fn digests(text: &str) -> Option<Vec<String>> {
    let digests: Vec<String> = serde_json::from_str(text).ok()?;
    let is_hex =
        |digest: &String| !digest.is_empty() && digest.bytes().all(|it| it.is_ascii_hexdigit());
    digests.iter().all(is_hex).then_some(digests)
}

fn read_item(text: &str) -> (LibraryEntry, &str) {
    let Some(members) = Members::of(text) else {
        return (LibraryEntry::default(), text);
    };
    let word = |key| members.word(key).unwrap_or_default();
    let entry = LibraryEntry {
        id: word("id"),
        name: word("name"),
        created_at: word("createdat"),
        updated_at: word("updatedat"),
        history: members.raw("history").and_then(digests),
    };
    (entry, members.raw("data").unwrap_or(text))
}
