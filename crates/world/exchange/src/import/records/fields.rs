//! Reads a cell as the value of its field, following its link or fetching its picture.

use serde_json::Value;
use world::model::Collection::{self, *};
use world::model::{Picture, fold};

use super::Importer;
use super::home_city::mentions;
use crate::columns::{Column, Kind};
use crate::import::mapping::Draft;
use crate::import::names::{HOMES, Known};
use crate::memory::Fingerprint;
use crate::normalise::tidy;
use crate::note::links::{name_in, rewritten, target, with_wiki_links};

/// How many namesakes a message offers.
const MAX_NAMESAKES_LISTED: usize = 6;

pub fn is_home(list: Collection, column: &Column) -> bool {
    list != Events && HOMES.contains(&column.key.as_str())
}

pub fn is_empty(column: &Column, value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::Bool(is_set) => !is_set && column.is == Kind::Flag,
        Value::String(text) => text.trim().is_empty(),
        Value::Array(items) => items.is_empty(),
        _ => false,
    }
}

/// Whether a spreadsheet would show two values alike.
pub fn alike(column: &Column, a: &Value, b: &Value) -> bool {
    let texts = a.as_str().zip(b.as_str());
    a == b
        || is_empty(column, a) && is_empty(column, b)
        || texts.is_some_and(|(a, b)| tidy(a) == tidy(b))
}

fn link_value(column: &Column, known: Known) -> Value {
    match column.links_by_name() {
        true => known.title.into(),
        false => known.id.into(),
    }
}

fn picture_name(cell: &str) -> &str {
    name_in(cell.trim_start_matches('!'))
}

impl Importer<'_> {
    /// The fingerprint of the picture that a portrait's cell names, if it is among the files.
    pub(super) fn picture_fingerprint(
        &self,
        draft: &Draft,
        column: &Column,
        cell: &str,
    ) -> Option<Fingerprint> {
        if column.is != Kind::Picture {
            return None;
        }
        Some(self.pictures.find(draft, cell)?.fingerprint())
    }

    /// Whether a cell says what the world has. Unlike [`Self::value`], it adds and reports nothing.
    pub(super) fn agrees(&self, draft: &Draft, column: &Column, cell: &str, held: &Value) -> bool {
        let value = match (column.to, column.is) {
            _ if cell.is_empty() => Some(Value::Null),
            (Some(list), _) => {
                let mut meant = self.meant(list, cell).into_iter();
                return meant.any(|known| link_value(column, known) == *held);
            }
            (_, Kind::Picture) => {
                let print = self.picture_fingerprint(draft, column, cell);
                return print == Some(Fingerprint::of_value(column, held))
                    || self.picture(draft, cell).is_some_and(|it| it == *held);
            }
            _ => self.cells.value(draft.list.key, column, &tidy(cell)),
        };
        value.is_some_and(|value| alike(column, &value, held))
    }

    pub(super) fn value(
        &mut self,
        draft: &Draft,
        column: &Column,
        cell: &str,
        extra_cells: &mut Vec<(String, String)>,
    ) -> Option<Value> {
        let name = &column.name[self.world.language() as usize];
        let value = match (column.to, column.is) {
            (Some(list), _) => {
                (self.link(draft, column, list, cell)).map(|it| link_value(column, it))
            }
            (_, Kind::Picture) => {
                let picture = self.picture(draft, cell);
                if picture.is_none() {
                    self.warn("no_picture", &[&draft.place, picture_name(cell)]);
                }
                return picture;
            }
            // A sheet's text is kept to the letter, so that an export comes back as it was.
            (_, Kind::Text) if draft.note.is_some() => Some(self.relinked(cell).into()),
            _ => self.cells.value(draft.list.key, column, cell),
        };
        if value.is_none() {
            let field = &column.name[self.language as usize];
            self.warn(
                if column.to.is_some() {
                    "unlinked"
                } else {
                    "unread"
                },
                &[&draft.place, name_in(cell), field],
            );
            extra_cells.push((name.clone(), cell.into()));
        }
        value
    }

    fn link(
        &mut self,
        draft: &Draft,
        column: &Column,
        list: Collection,
        cell: &str,
    ) -> Option<Known> {
        let (found, name) = (self.meant(list, cell), name_in(cell));
        // "Location" may name a tavern, which must not become a city.
        let is_other = !self.names.find(None, cell).is_empty();
        let known = match &found[..] {
            [] if (is_home(draft.list.key, column) && !is_other || list == Monsters)
                && !name.is_empty() =>
            {
                self.add_implied(list, name, draft)
            }
            [] if is_home(draft.list.key, column) && list == Cities => self.city_around(cell),
            [_, _, ..] if !column.links_by_name() => {
                let options = found
                    .iter()
                    .take(MAX_NAMESAKES_LISTED)
                    .map(|it| format!("{} ({})", it.title, it.reference));
                self.problem(
                    "which_link",
                    &[&draft.place, name, &options.collect::<Vec<_>>().join("; ")],
                );
                found.first().cloned()
            }
            _ => found.first().cloned(),
        };
        if let Some(known) = known.as_ref().filter(|_| found.len() < 2) {
            self.remember_name(list, name, &known.id);
        }
        self.mention(
            known.as_ref().map_or(name, |it| &it.title),
            known.as_ref().map(|it| it.list),
        );
        known
    }

    /// For a note, the city or kingdom that one of its folders or links names, or the city of a
    /// place or person that one names. Otherwise the usual one.
    pub(super) fn home(&mut self, draft: &Draft, column: &Column) -> Option<Value> {
        let list = column.to?;
        let named = mentions(draft)
            .find_map(|name| Some(self.names.find(Some(list), &name).first()?.id.clone()))
            .or_else(|| {
                let mut names = mentions(draft).filter(|_| list == Cities);
                names.find_map(|name| Some(self.city_around(&name)?.id))
            });
        if named.is_none() && list == Cities {
            self.without_city.push(draft.title().into());
        }
        named
            .or_else(|| Some(self.usual_home(list, draft)?.id))
            .map(Into::into)
    }

    fn picture(&self, draft: &Draft, cell: &str) -> Option<Value> {
        let picture = Picture::from_file(&self.pictures.find(draft, cell)?.bytes).ok()?;
        Some(picture.address().into())
    }

    /// Obsidian's links in our form, which has neither folders nor labels.
    pub(super) fn relinked(&mut self, text: &str) -> String {
        rewritten(&with_wiki_links(text), str::to_owned, &mut |link| {
            let known = (self.names.find(None, link).first()).map(|it| (it.title.clone(), it.list));
            let (name, list) = known.map_or((name_in(link).into(), None), |it| (it.0, Some(it.1)));
            self.mention(&name, list);
            match target(link).1.filter(|label| fold(label) != fold(&name)) {
                Some(label) => format!("{label} ([[{name}]])"),
                None => format!("[[{name}]]"),
            }
        })
    }
}
