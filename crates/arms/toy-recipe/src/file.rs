//! A recipe as JSON, and the reading of one in either of its forms.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Number;
use ts_rs::TS;

use crate::parts::{Paint, Size, Slot};
use crate::recipe::Setting;
use crate::{Kind, Recipe};

pub(crate) const VERSION: u32 = 1;
/// The longest text that is read as a recipe. A whole one as JSON has about 900 letters.
pub const MAX_LETTERS: usize = 10_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS, thiserror::Error)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[ts(export, export_to = "toy-recipe/")]
pub enum RecipeError {
    #[error("it is not a toy's recipe. Give a recipe's JSON, or its code, which starts with t1.")]
    NotARecipe,
    #[error("it has over {MAX_LETTERS} letters, which no recipe has.")]
    TooLong,
    #[error("it is from a newer Oddforge. Update Oddforge.")]
    Newer,
    /// The detail may quote the input.
    #[error("{detail}.")]
    Damaged { detail: String },
}

/// What is left out is as in a plain toy.
#[derive(Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields)]
#[ts(export, export_to = "toy-recipe/", rename = "Recipe")]
pub(crate) struct RecipeFile {
    version: u32,
    #[serde(default)]
    kind: Kind,
    #[serde(default)]
    #[ts(type = "Record<string, string>")]
    parts: BTreeMap<String, String>,
    #[serde(default)]
    #[ts(type = "Record<string, number>")]
    sizes: BTreeMap<String, Number>,
    #[serde(default)]
    #[ts(type = "Record<string, string>")]
    colours: BTreeMap<String, String>,
}

impl From<Recipe> for RecipeFile {
    fn from(recipe: Recipe) -> Self {
        let part = |&slot: &Slot| (slot.id(), slot.part_id(recipe.part(slot)));
        let size = |&size: &Size| (size.id(), recipe.size(size).into());
        let colour = |&paint: &Paint| (paint.id(), format!("#{:06x}", recipe.colour(paint)));
        Self {
            version: VERSION,
            kind: recipe.kind,
            parts: Slot::ALL.iter().map(part).collect(),
            sizes: Size::ALL.iter().map(size).collect(),
            colours: Paint::ALL.iter().map(colour).collect(),
        }
    }
}

impl TryFrom<RecipeFile> for Recipe {
    type Error = RecipeError;

    fn try_from(file: RecipeFile) -> Result<Self, RecipeError> {
        check_version(file.version.into())?;
        let mut recipe = Recipe::plain(file.kind);
        for (slot, part) in &file.parts {
            recipe.set(Setting::part(slot, part)?);
        }
        for (size, amount) in &file.sizes {
            recipe.set(Setting::size(size, amount.as_f64().unwrap_or(f64::NAN))?);
        }
        for (paint, colour) in &file.colours {
            recipe.set(Setting::colour(paint, colour)?);
        }
        Ok(recipe)
    }
}

pub(crate) fn check_version(version: u64) -> Result<(), RecipeError> {
    match version {
        0 => Err(RecipeError::NotARecipe),
        known if known <= VERSION.into() => Ok(()),
        _ => Err(RecipeError::Newer),
    }
}

impl Recipe {
    /// Reads a recipe's code or its JSON.
    pub fn read(text: &str) -> Result<Self, RecipeError> {
        if text.chars().nth(MAX_LETTERS).is_some() {
            return Err(RecipeError::TooLong);
        }
        let text = text.trim();
        if !text.starts_with('{') {
            return Self::from_code(text);
        }
        let damaged = |error: serde_json::Error| RecipeError::Damaged {
            detail: match error.is_eof() {
                true => "the file is cut short. Save or copy all of it again".into(),
                false => error.to_string().chars().take(200).collect(),
            },
        };
        let json: serde_json::Value = serde_json::from_str(text).map_err(damaged)?;
        // Replays and manifests have a version too, but they also name their format.
        let version = json["version"]
            .as_u64()
            .filter(|_| json["format"].is_null());
        check_version(version.unwrap_or(0))?;
        RecipeFile::deserialize(json).map_err(damaged)?.try_into()
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a recipe has only text keys") + "\n"
    }
}
