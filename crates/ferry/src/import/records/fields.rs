//! Writes one record's fields from its draft, and keeps only what differs from the world's.

use serde_json::{Value, json};
use world::Put;
use world::model::Collection::{self, *};
use world::model::{Extra, Picture, fold};

use super::whereabouts::mentions;
use super::{Importer, Placed, base_name};
use crate::columns::{Column, Kind};
use crate::import::mapping::Draft;
use crate::import::names::{HOMES, Known, name_in, target};
use crate::import::{Arrival, PORTRAIT_MB};

/// How many namesakes a message offers.
const OFFERED: usize = 6;

/// Sets the value at a path of keys and numbers, making what is missing on the way.
fn set(record: &mut Value, path: &str, value: Value) {
    let spot = path
        .split('.')
        .fold(record, |spot, step| match step.parse::<usize>() {
            Ok(index) => {
                let mut items = spot.as_array().cloned().unwrap_or_default();
                items.resize(items.len().max(index + 1), json!({}));
                *spot = items.into();
                &mut spot[index]
            }
            Err(_) => &mut spot[step],
        });
    *spot = value;
}

/// Whether a spreadsheet would show two values alike.
fn alike(a: &Value, b: &Value) -> bool {
    let is_empty = |it: &Value| {
        it.is_null()
            || *it == false
            || *it == json!([])
            || it.as_str().is_some_and(|it| it.trim().is_empty())
    };
    let lines = |it: &str| it.trim().replace("\r\n", "\n").replace('\r', "\n");
    let texts = a.as_str().zip(b.as_str());
    a == b || is_empty(a) && is_empty(b) || texts.is_some_and(|(a, b)| lines(a) == lines(b))
}

fn is_home(list: Collection, column: &Column) -> bool {
    list != Events && HOMES.contains(&column.key.as_str())
}

impl Importer<'_> {
    pub(super) fn put(&mut self, placed: Placed) -> Option<Put> {
        let Placed {
            draft,
            id,
            before,
            is_whole,
            implied,
        } = placed;
        let list = draft.list.key;
        let mut record = before.clone().unwrap_or_else(|| match list {
            Relations => json!({ "intensidade": 3 }),
            // Nobody said that players may read it.
            Notes if draft.note.is_some() => json!({ "mestre": { "oculto": true } }),
            _ => json!({}),
        });
        let (mut asides, mut updates) = (draft.asides.clone(), Vec::new());
        for column in &draft.list.columns {
            let held = record
                .pointer(&column.pointer())
                .cloned()
                .unwrap_or_default();
            let cell = draft.cells.iter().find(|cell| cell.0.key == column.key);
            let value = match cell.map(|cell| cell.1.as_str()) {
                Some("") if is_whole && !is_home(list, column) && column.is != Kind::Picture => {
                    Some(Value::Null)
                }
                Some("") | None => None,
                Some(cell) => self.value(&draft, column, cell, &mut asides),
            };
            let value = match value {
                None if held.is_null() && is_home(list, column) => self.home(&draft, column),
                None if column.is == Kind::Picture => self.portrait(&draft),
                value => value,
            };
            if let Some(value) = value.filter(|value| !alike(value, &held)) {
                set(&mut record, &column.key, value);
                updates.push(column.name[self.language as usize].clone());
            }
        }
        updates.extend(self.annotate(&draft, &asides, &mut record));
        if before.is_some() && updates.is_empty() {
            self.preview.unchanged += 1;
            return None;
        }
        updates.dedup();
        self.preview.changes.push(Arrival {
            list,
            title: draft.title().into(),
            implied,
            updates: if before.is_some() {
                updates
            } else {
                Vec::new()
            },
        });
        let mut fields: Extra = record.as_object()?.clone();
        fields.retain(|key, value| before.as_ref().is_none_or(|before| before[key] != *value));
        Some(Put { list, id, fields })
    }

    fn value(
        &mut self,
        draft: &Draft,
        column: &Column,
        cell: &str,
        asides: &mut Vec<(String, String)>,
    ) -> Option<Value> {
        let name = &column.name[self.world.language() as usize];
        let value = match (column.to, column.is) {
            (Some(list), _) => {
                self.link(draft, column, list, cell)
                    .map(|known| match column.links_by_name() {
                        true => known.title.into(),
                        false => known.id.into(),
                    })
            }
            (_, Kind::Picture) => {
                return self.picture(draft, name_in(cell.trim_start_matches('!')));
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
            asides.push((name.clone(), cell.into()));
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
        let found: Vec<Known> = self
            .names
            .find(Some(list), cell)
            .into_iter()
            .cloned()
            .collect();
        let name = name_in(cell);
        // "Location" may name a tavern, which must not become a city.
        let is_other = !self.names.find(None, cell).is_empty();
        let known = match &found[..] {
            [] if (is_home(draft.list.key, column) && !is_other || list == Monsters)
                && !name.is_empty() =>
            {
                self.imply(list, name, draft)
            }
            [] if is_home(draft.list.key, column) && list == Cities => self.city_around(cell),
            [_, _, ..] if !column.links_by_name() => {
                let options = found
                    .iter()
                    .take(OFFERED)
                    .map(|it| format!("{} ({})", it.title, it.reference));
                self.problem(
                    "which_link",
                    &[&draft.place, name, &options.collect::<Vec<_>>().join("; ")],
                );
                found.first().cloned()
            }
            _ => found.first().cloned(),
        };
        self.mention(
            known.as_ref().map_or(name, |it| &it.title),
            known.as_ref().map(|it| it.list),
        );
        known
    }

    /// For a note, the city or kingdom that one of its folders or links names, or the city of a
    /// place or person that one names. Otherwise the usual one.
    fn home(&mut self, draft: &Draft, column: &Column) -> Option<Value> {
        let list = column.to?;
        let named = mentions(draft)
            .find_map(|name| Some(self.names.find(Some(list), &name).first()?.id.clone()))
            .or_else(|| {
                let mut names = mentions(draft).filter(|_| list == Cities);
                names.find_map(|name| Some(self.city_around(&name)?.id))
            });
        if named.is_none() && list == Cities {
            self.homeless.push(draft.title().into());
        }
        named
            .or_else(|| Some(self.usual_home(list, draft)?.id))
            .map(Into::into)
    }

    fn portrait(&mut self, draft: &Draft) -> Option<Value> {
        self.picture(draft, draft.note.as_ref()?.picture.as_ref()?)
    }

    fn picture(&mut self, draft: &Draft, name: &str) -> Option<Value> {
        let file = self.pictures.get(&fold(base_name(name)));
        let file = file.filter(|file| file.bytes.len() as u64 <= PORTRAIT_MB << 20);
        let picture = file.and_then(|file| Picture::from_file(&file.bytes).ok());
        if picture.is_none() {
            self.warn("no_picture", &[&draft.place, name]);
        }
        picture.map(|picture| picture.address().into())
    }

    /// Obsidian's links in our form, which has neither folders nor labels.
    fn relinked(&mut self, text: &str) -> String {
        let mut pieces = text.split("[[");
        let mut written = pieces.next().unwrap_or("").to_owned();
        for piece in pieces {
            let Some((inner, rest)) = piece.split_once("]]").filter(|it| !it.0.contains('\n'))
            else {
                written += &format!("[[{piece}");
                continue;
            };
            let link = format!("[[{inner}]]");
            let known = self
                .names
                .find(None, &link)
                .first()
                .map(|it| (it.title.clone(), it.list));
            let (name, list) = known.map_or((name_in(&link).into(), None), |it| (it.0, Some(it.1)));
            self.mention(&name, list);
            written += &match target(&link).1.filter(|label| fold(label) != fold(&name)) {
                Some(label) => format!("{label} ([[{name}]]){rest}"),
                None => format!("[[{name}]]{rest}"),
            };
        }
        written
    }

    /// Adds a note's text, and whatever fitted no field, to the record's notes unless they have it
    /// already. Returns the field's name if it changed.
    fn annotate(
        &mut self,
        draft: &Draft,
        asides: &[(String, String)],
        record: &mut Value,
    ) -> Option<String> {
        let key = if draft.list.key == Notes && draft.note.is_some() {
            "texto"
        } else {
            "mestre.anotacoes"
        };
        let column = draft.list.column(key)?.0;
        let held = record
            .pointer(&column.pointer())
            .and_then(Value::as_str)
            .unwrap_or("");
        let asides = asides
            .iter()
            .map(|(header, cell)| format!("**{header}:** {cell}"));
        let parts = asides.chain(draft.note.iter().map(|note| note.body.clone()));
        let parts: Vec<String> = parts.map(|part| self.relinked(&part)).collect();
        let mut notes = held.to_owned();
        for part in parts.iter().filter(|part| !held.contains(part.as_str())) {
            notes = format!("{notes}\n\n{part}").trim_start().into();
        }
        (notes != held).then(|| {
            set(record, key, notes.into());
            column.name[self.language as usize].clone()
        })
    }
}
