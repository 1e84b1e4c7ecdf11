//! Values as a preview shows them.

use serde_json::Value;
use world::model::{Collection, Reference};

use super::Importer;
use crate::cells::names;
use crate::columns::{Column, Kind};
use crate::import::Update;
use crate::note::links::{name_in, target};
use crate::{WORDS, own_fields};

/// A preview shows this many letters around the part in which two texts differ, and at most
/// `MAX_EXCERPT_LETTERS` in all.
const CONTEXT_LETTERS: usize = 40;
const MAX_EXCERPT_LETTERS: usize = 400;

/// Two texts, cut down to where they differ.
fn excerpts(a: &str, b: &str) -> [String; 2] {
    let [a, b] = [a, b].map(|text| text.chars().collect::<Vec<_>>());
    let same_start = a.iter().zip(&b).take_while(|(a, b)| a == b).count();
    let ends = (a[same_start..].iter().rev()).zip(b[same_start..].iter().rev());
    let same_end = ends.take_while(|(a, b)| a == b).count();
    let cut = |same: usize| {
        if same > 2 * CONTEXT_LETTERS {
            same - CONTEXT_LETTERS
        } else {
            0
        }
    };
    [a, b].map(|text| {
        let start = cut(same_start);
        let end = (text.len() - cut(same_end)).min(start + MAX_EXCERPT_LETTERS);
        let dots = |is_cut: bool| if is_cut { "…" } else { "" };
        let kept: String = text[start..end].iter().collect();
        format!("{}{kept}{}", dots(start > 0), dots(end < text.len()))
    })
}

impl Importer<'_> {
    pub(super) fn update(&self, column: &Column, held: &Value, now: &str) -> Update {
        let [was, now] = excerpts(&self.shown(column, held), now);
        Update {
            field: column.name[self.language as usize].clone(),
            was,
            now,
        }
    }

    pub(super) fn shown(&self, column: &Column, value: &Value) -> String {
        let word = |key| WORDS.word(self.language, key).to_owned();
        match (value, column.is) {
            (Value::Bool(true), _) => word("yes"),
            (Value::Bool(false), _) | (Value::Null, Kind::Flag) => word("no"),
            (Value::Null, _) => String::new(),
            (Value::String(address), Kind::Picture) => {
                let size = (address.len() * 3 / 4).div_ceil(1024).to_string();
                WORDS.phrase(self.language, "a_picture", &[&size])
            }
            (Value::String(reference), Kind::Reference | Kind::References) => {
                let reference = Reference::from(reference.as_str());
                let (list, id) = reference.parts();
                self.title(list, id).unwrap_or(id).into()
            }
            (Value::Array(items), Kind::References) => {
                let names: Vec<String> = items.iter().map(|it| self.shown(column, it)).collect();
                names.join("; ")
            }
            (Value::Array(_), Kind::Fields) => {
                let fields: Vec<_> = serde_json::from_value(value.clone()).unwrap_or_default();
                own_fields::written(&fields, self.language)
            }
            (Value::String(token), Kind::Word) => self.lore.word(self.language, token).into(),
            (Value::String(text), _) => {
                let linked = column.to.and_then(|list| self.title(list, text));
                linked.unwrap_or(text).into()
            }
            (Value::Array(items), _) => {
                let item = |item: &Value| match serde_json::from_value(item.clone()) {
                    Ok(asset @ world::model::Asset { .. }) => {
                        format!(
                            "{} ({})",
                            asset.name,
                            asset.summary(self.lore, self.language)
                        )
                    }
                    Err(_) => item.as_str().unwrap_or("").into(),
                };
                items.iter().map(item).collect::<Vec<_>>().join(", ")
            }
            (other, _) => other.to_string(),
        }
    }

    pub(super) fn shown_cell(&self, list: Collection, column: &Column, cell: &str) -> String {
        if column.is_link() || column.is == Kind::Picture {
            let names = names(column, cell).into_iter();
            let names: Vec<&str> = names
                .map(|it| target(it).1.unwrap_or(name_in(it)))
                .collect();
            return names.join("; ");
        }
        let value = match cell {
            "" => Some(Value::Null),
            _ => self.cells.value(list, column, cell),
        };
        value.map_or(cell.into(), |value| self.shown(column, &value))
    }
}
