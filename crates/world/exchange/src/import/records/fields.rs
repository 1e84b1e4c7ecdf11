//! Reads a cell as the value of its field, following its link or fetching its picture.

use serde_json::Value;
use world::model::Collection::{self, *};
use world::model::{OwnField, Picture, Reference, fold};

use super::Importer;
use crate::WORDS;
use crate::cells::names;
use crate::columns::{Column, Kind, MASTER_NOTES, PARENT, PLAYERS_TEXT};
use crate::import::draft::Draft;
use crate::import::homes::is_name;
use crate::import::names::{HOMES, Known};
use crate::import::notion::without_id;
use crate::memory::Fingerprint;
use crate::normalise::tidy;
use crate::note::links::{name_in, rewritten, target, with_wiki_links};
use crate::paths::is_picture;

/// Places within places are followed this far out.
const MAX_NESTING: usize = 100;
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
            (_, Kind::Reference | Kind::References) => Some(self.references(draft, column, cell).0),
            (Some(list), _) => {
                let mut meant = self.meant(list, cell, draft.path()).into_iter();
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
            (_, Kind::Reference | Kind::References) => {
                let (value, is_whole) = self.references(draft, column, cell);
                if !is_whole {
                    self.warn(
                        "unlinked",
                        &[&draft.place, &self.shown_cell(draft.list.key, column, cell)],
                    );
                    extra_cells.push((name.clone(), cell.into()));
                }
                return Some(value).filter(|it| !is_empty(column, it));
            }
            (_, Kind::Picture) => {
                let picture = self.picture(draft, cell);
                if picture.is_none() {
                    self.warn("no_picture", &[&draft.place, picture_name(cell)]);
                    let is_shown =
                        draft.note.as_ref().and_then(|it| it.picture.as_deref()) == Some(cell);
                    let is_kept = draft.token.is_none() && !is_shown;
                    extra_cells.extend(is_kept.then(|| (name.clone(), cell.into())));
                }
                return picture;
            }
            // A sheet's text is kept to the letter, so that an export comes back as it was.
            (_, Kind::Text) if draft.note.is_some() && column.key != "estatisticas.dano" => {
                let is_markdown = [MASTER_NOTES, PLAYERS_TEXT].contains(&column.key.as_str());
                Some(match draft.token.is_some() || is_markdown {
                    true => self.relinked(cell, draft.path()).into(),
                    false => self.unlinked(cell, draft.path()).into(),
                })
            }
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
        let (found, name) = (self.meant(list, cell, draft.path()), name_in(cell));
        let name = name.trim_end_matches(['.', ' ']);
        let is_other = !self.names.find(&[], cell, draft.path()).is_empty();
        let known = match &found[..] {
            [] if is_home(draft.list.key, column) && !name.is_empty() => {
                self.add_implied(list, name, draft)
            }
            [] if list == Monsters
                && !is_other
                && (draft.token.is_some()
                    || is_name(name) && !name.starts_with(char::is_lowercase)) =>
            {
                self.add_implied(list, name, draft)
            }
            // A vault is not refused for a link that its own program would follow to one of several.
            [first, _, ..] if draft.note.is_some() && draft.token.is_none() => {
                Some(first.clone()).filter(|_| is_home(draft.list.key, column))
            }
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

    /// The value of a cell of references, and whether every name in it was found.
    fn references(&self, draft: &Draft, column: &Column, cell: &str) -> (Value, bool) {
        let find = |name: &str| {
            let found = self
                .names
                .find(&column.among, name, draft.path())
                .into_iter();
            let found =
                found.min_by_key(|it| column.among.iter().position(|&list| list == it.list))?;
            Some(Value::from(String::from(Reference::new(
                found.list, &found.id,
            ))))
        };
        let mut found = Vec::new();
        for name in names(column, cell) {
            match find(name) {
                None if name.contains(',') => {
                    found.extend(name.split(',').map(|it| find(it.trim())))
                }
                one => found.push(one),
            }
        }
        let is_whole = found.iter().all(Option::is_some);
        let mut found: Vec<Value> = found.into_iter().flatten().collect();
        found.dedup();
        match column.is {
            Kind::Reference => (
                found.first().cloned().unwrap_or_default(),
                is_whole && found.len() < 2,
            ),
            _ => (found.into(), is_whole),
        }
    }

    /// `value` as it can stand beside what the record holds. A place is not put inside itself, and
    /// somebody else's file takes away no own field that it does not have.
    pub(super) fn fitted(
        &mut self,
        own: Reference,
        is_foreign: bool,
        column: &Column,
        value: Value,
        held: &Value,
    ) -> Option<Value> {
        if let Some(parent) = value
            .as_str()
            .filter(|_| column.key == PARENT)
            .map(Reference::from)
        {
            let above = |it: &Reference| {
                self.parents
                    .get(it)
                    .or(self.world.parent_of(it.parts().0, it.parts().1))
                    .cloned()
            };
            let mut around = std::iter::successors(Some(parent.clone()), above).take(MAX_NESTING);
            if is_foreign && around.any(|it| it == own) {
                return None;
            }
            self.parents.insert(own, parent);
        }
        if column.is != Kind::Fields || !is_foreign {
            return Some(value);
        }
        let [mut fields, given] = [held.clone(), value]
            .map(|it| serde_json::from_value::<Vec<OwnField>>(it).unwrap_or_default());
        let kept = fields.len();
        for field in given {
            match fields[..kept].iter_mut().find(|it| it.name == field.name) {
                Some(known) => known.value = field.value,
                None => fields.push(field),
            }
        }
        serde_json::to_value(fields).ok()
    }

    /// The home of a record whose cells name none.
    pub(super) fn home(&mut self, draft: &Draft, column: &Column) -> Option<Value> {
        let (list, title) = (column.to?, draft.title());
        let named =
            |this: &Self, name: &str| Some(this.names.find(&[list], name, "").first()?.id.clone());
        let id = if let Some(name) = &draft.found_home {
            self.name_in_warning("placed", format!("{title} ({name})"));
            named(self, name).or_else(|| Some(self.add_implied(list, name, draft)?.id))?
        } else if list == Kingdoms {
            let name = WORDS.word(self.world.language(), "free_lands");
            self.name_in_warning("no_kingdom", title.into());
            named(self, name).or_else(|| Some(self.add_implied(list, name, draft)?.id))?
        } else if let Some(id) = &self.chosen_city {
            id.clone()
        } else {
            // Only a rumour comes here, and it may as well start in one city as in another.
            let city = self.world.cities.iter().next()?;
            self.name_in_warning("placed", format!("{title} ({})", city.name));
            city.id.to_string()
        };
        Some(id.into())
    }

    fn picture(&self, draft: &Draft, cell: &str) -> Option<Value> {
        let picture = Picture::from_file(&self.pictures.find(draft, cell)?.bytes).ok()?;
        Some(picture.address().into())
    }

    /// The words of `text`, with each link as its label or its record's name.
    pub(super) fn unlinked(&self, text: &str, from: &str) -> String {
        rewritten(&with_wiki_links(text), str::to_owned, &mut |link| {
            let known = self
                .names
                .find(&[], link, from)
                .first()
                .map(|it| it.title.as_str());
            target(link)
                .1
                .or(known)
                .unwrap_or(without_id(name_in(link)))
                .into()
        })
    }

    /// Obsidian's links in our form, which has a record's name in place of a note's path.
    pub(super) fn relinked(&mut self, text: &str, from: &str) -> String {
        rewritten(&with_wiki_links(text), str::to_owned, &mut |link| {
            let (path, label) = target(link);
            if path.is_empty() || is_picture(path) {
                return link.into();
            }
            let known =
                (self.names.find(&[], link, from).first()).map(|it| (it.title.clone(), it.list));
            let list = known.as_ref().map(|it| it.1);
            let name = known.map_or(without_id(name_in(link)).into(), |it| it.0);
            self.mention(&name, list);
            let heading = link
                .split(['|', ']', '\\'])
                .next()
                .and_then(|it| Some(&it[it.find('#')?..]));
            let bar = if link.contains("\\|") { "\\|" } else { "|" };
            // An alias is what the reader saw.
            let is_alias = list.is_some()
                && fold(&name).replace(' ', "")
                    != fold(without_id(name_in(link))).replace([' ', '-', '_'], "");
            let label = label
                .or(is_alias.then(|| without_id(name_in(link))))
                .filter(|it| fold(it) != fold(&name));
            match label {
                _ if fold(path) == fold(&name) => link.into(),
                Some(label) => format!("[[{name}{}{bar}{label}]]", heading.unwrap_or("")),
                None => format!("[[{name}{}]]", heading.unwrap_or("")),
            }
        })
    }
}
