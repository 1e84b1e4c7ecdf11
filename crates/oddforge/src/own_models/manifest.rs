//! A model set's `manifest.json`. In a user's folder, the file and each of its fields are optional.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::failure::Failure;

const FORMAT: &str = "oddforge-models";
const VERSION: u32 = 1;
/// The most characters that the toggle in the game's header has room for.
const MAX_NAME_LENGTH: usize = 24;

#[derive(Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Manifest {
    format: String,
    /// Kept as written, since people also type it in quotes.
    version: Value,
    pub name: String,
    pub faces: Faces,
    /// File names by slot, in the order in which the gallery shows them.
    pub slots: Map<String, Value>,
}

#[derive(Deserialize, Serialize)]
#[serde(
    untagged,
    expecting = "\"faces\" must be \"+x\", \"-x\", \"+z\" or \"-z\", or one of those for each slot"
)]
pub enum Faces {
    All(Facing),
    BySlot(BTreeMap<String, Facing>),
}

/// The way that a model looks in its file. The default is Tripo's.
#[derive(Clone, Copy, Default, Deserialize, Serialize)]
pub enum Facing {
    #[default]
    #[serde(rename = "+x", alias = "+X", alias = "x", alias = "X")]
    PlusX,
    #[serde(rename = "-x", alias = "-X")]
    MinusX,
    #[serde(rename = "+z", alias = "+Z", alias = "z", alias = "Z")]
    PlusZ,
    #[serde(rename = "-z", alias = "-Z")]
    MinusZ,
}

impl Default for Manifest {
    fn default() -> Self {
        Self {
            format: FORMAT.into(),
            version: VERSION.into(),
            name: "Tripo3D".into(),
            faces: Faces::All(Facing::default()),
            slots: Map::new(),
        }
    }
}

impl Manifest {
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let fault = |cause: String| {
            Failure::Unusable(format!(
                "cannot use {}: {cause}. Correct it, or delete it to use the defaults.",
                path.display()
            ))
        };
        let manifest: Self = serde_json::from_str(&files::read_text(path, 1)?)
            .map_err(|error| fault(error.to_string()))?;
        match manifest.fault() {
            Some(cause) => Err(fault(cause)),
            None => Ok(manifest),
        }
    }

    fn fault(&self) -> Option<String> {
        if !self.format.eq_ignore_ascii_case(FORMAT) {
            Some(format!(
                "its format is \"{}\", not \"{FORMAT}\"",
                self.format
            ))
        } else if self.version.to_string().trim_matches('"').parse() != Ok(f64::from(VERSION)) {
            Some(format!(
                "it is version {}, and this release reads version {VERSION}",
                self.version
            ))
        } else if !(1..=MAX_NAME_LENGTH).contains(&self.name.trim().chars().count()) {
            Some(format!(
                "its name must have 1 to {MAX_NAME_LENGTH} characters"
            ))
        } else {
            let (slot, _) = self.slots.iter().find(|(_, file)| !file.is_string())?;
            Some(format!("\"{slot}\" must be given a file's name"))
        }
    }

    /// Each slot with its file's name.
    pub fn files(&self) -> impl Iterator<Item = (&str, &str)> {
        (self.slots.iter()).filter_map(|(slot, file)| Some((slot.as_str(), file.as_str()?)))
    }
}
