//! Each record as an entry to read: a title, some text and linked facts, in the world's language.
//! The gazetteer and the page both show these.

mod gazetteer;
mod people;
mod realms;
mod story;

use std::collections::HashMap;

use serde::Serialize;
use ts_rs::TS;

use crate::lore::Lore;
use crate::model::*;
use crate::secrets::{Audience, View};

#[derive(Clone, Debug, Default, Serialize, TS)]
#[ts(export, export_to = "world/")]
pub struct Entry {
    /// Where links to it lead. Unlike an id, it never holds a name.
    pub anchor: String,
    pub title: String,
    pub tags: Vec<String>,
    /// To be read aloud.
    pub text: String,
    pub gauges: Vec<Gauge>,
    pub facts: Vec<Fact>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export_to = "world/")]
pub struct Gauge {
    pub label: String,
    pub value: String,
    /// How full its bar is, in percent.
    pub share: u32,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export_to = "world/")]
pub struct Fact {
    pub label: String,
    pub kind: FactKind,
    /// Each is a line, or an item of a list.
    pub lines: Vec<Vec<Span>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export_to = "world/")]
pub enum FactKind {
    Plain,
    Secret,
    /// Lists the records that belong to this one.
    Index,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export_to = "world/")]
pub struct Span {
    pub text: String,
    pub anchor: Option<String>,
}

impl<T: Into<String>> From<T> for Span {
    fn from(text: T) -> Self {
        Self {
            text: text.into(),
            anchor: None,
        }
    }
}

pub(crate) fn anchor(list: Collection, row: usize) -> String {
    format!("{}-{}", list.key(), row + 1)
}

pub struct Almanac<'a> {
    view: &'a View,
    world: &'a World,
    lore: &'a Lore,
    /// For a record, and a list: the rows of that list that belong to the record.
    members: HashMap<(Collection, usize, Collection), Vec<usize>>,
}

impl<'a> Almanac<'a> {
    pub fn new(view: &'a View, lore: &'a Lore) -> Self {
        const BELONGS_BY: [&str; 10] = [
            "reino_id",
            "cidade_id",
            "cidade_origem_id",
            "cidade_a_id",
            "cidade_b_id",
            "npc_a_id",
            "npc_b_id",
            "contratante_id",
            "monstro_id",
            "npc_id",
        ];
        let world = &view.world;
        let mut members: HashMap<_, Vec<usize>> = HashMap::new();
        for &list in Collection::ALL {
            with_table!(
                list,
                [&world],
                |table| for (row, record) in table.iter().enumerate() {
                    record.links("", &mut |field, owners, id| {
                        if BELONGS_BY.contains(&field)
                            && let Some(owner) =
                                with_table!(owners, [&world], |owners| owners.find(id))
                        {
                            members.entry((owners, owner, list)).or_default().push(row);
                        }
                    });
                }
            );
        }
        Self {
            view,
            world,
            lore,
            members,
        }
    }

    /// The entry that a link leads to.
    pub fn at(&self, anchor: &str) -> Option<Entry> {
        let (key, number) = anchor.rsplit_once('-')?;
        let list = *Collection::ALL.iter().find(|list| list.key() == key)?;
        let row = number.parse::<usize>().ok()?.checked_sub(1)?;
        (row < self.world.count(list)).then(|| self.entry(list, row))
    }

    /// The entries of `list` that hold every word of `query`, whatever its case and accents.
    pub fn search(&self, list: Collection, query: &str) -> impl Iterator<Item = Entry> {
        let query = fold(query);
        self.reading_order(list)
            .into_iter()
            .map(move |row| self.entry(list, row))
            .filter(move |entry| {
                let facts = entry
                    .facts
                    .iter()
                    .flat_map(|fact| fact.lines.iter().flatten())
                    .map(|span| &span.text);
                let texts = [&entry.title, &entry.text]
                    .into_iter()
                    .chain(&entry.tags)
                    .chain(facts);
                query
                    .split_whitespace()
                    .all(|word| texts.clone().any(|text| fold(text).contains(word)))
            })
    }

    /// The latest events come first, and open quests before closed ones.
    fn reading_order(&self, list: Collection) -> Vec<usize> {
        let mut rows: Vec<usize> = (0..self.world.count(list)).collect();
        match list {
            Collection::Events => rows.reverse(),
            Collection::Quests => rows.sort_by_key(|&row| !self.world.quests[row].is_open()),
            _ => {}
        }
        rows
    }

    fn entry(&self, list: Collection, row: usize) -> Entry {
        let (title, marks) = with_table!(list, [&self.world], |table| (
            table[row].label(),
            &table[row].marks
        ));
        let entry = Entry {
            anchor: anchor(list, row),
            title: shown(title),
            ..Entry::default()
        };
        let mut draft = Draft {
            almanac: self,
            list,
            row,
            marks,
            entry,
        };
        let world = self.world;
        match list {
            Collection::Kingdoms => draft.kingdom(&world.kingdoms[row]),
            Collection::Cities => draft.city(&world.cities[row]),
            Collection::Places => draft.place(&world.places[row]),
            Collection::Routes => draft.route(&world.routes[row]),
            Collection::Npcs => draft.npc(&world.npcs[row]),
            Collection::Relations => draft.relation(&world.relations[row]),
            Collection::Factions => draft.faction(&world.factions[row]),
            Collection::Monsters => draft.monster(&world.monsters[row]),
            Collection::Quests => draft.quest(&world.quests[row]),
            Collection::Events => draft.event(&world.events[row]),
            Collection::Rumours => draft.rumour(&world.rumours[row]),
            Collection::Notes => draft.note(&world.notes[row]),
        }
        if marks.hidden {
            draft.tag(self.word("master_only"));
        }
        draft.entry
    }

    fn members(&self, owners: Collection, owner: usize, list: Collection) -> &[usize] {
        self.members
            .get(&(owners, owner, list))
            .map_or(&[], Vec::as_slice)
    }

    fn word<'k>(&'k self, key: &'k str) -> &'k str {
        self.lore.word(self.world.language(), key)
    }

    fn phrase(&self, key: &str, values: &[&dyn ToString]) -> String {
        let values: Vec<String> = values.iter().map(|value| value.to_string()).collect();
        self.lore.phrase(
            self.world.language(),
            key,
            &values.iter().map(String::as_str).collect::<Vec<_>>(),
        )
    }

    fn figure(&self, number: i64) -> String {
        let mut digits = number.to_string();
        for at in (1..digits.len()).rev().skip(2).step_by(3) {
            digits.insert_str(at, self.word("thousands"));
        }
        digits
    }

    fn link_row(&self, list: Collection, row: usize) -> Span {
        let text = shown(with_table!(list, [&self.world], |table| table[row].label()));
        Span {
            text,
            anchor: Some(anchor(list, row)),
        }
    }

    /// A link to the record with this id, if the audience knows of it.
    fn link(&self, id: &impl Links) -> Option<Span> {
        let mut span = None;
        id.links("", &mut |_, list, id| {
            span = with_table!(list, [&self.world], |table| table.find(id))
                .map(|row| self.link_row(list, row));
        });
        span
    }
}

fn shown(name: &str) -> String {
    if name.trim().is_empty() {
        "?".into()
    } else {
        name.into()
    }
}

/// An entry being written. Whatever is empty is left out.
struct Draft<'a> {
    almanac: &'a Almanac<'a>,
    list: Collection,
    row: usize,
    marks: &'a Marks,
    entry: Entry,
}

impl<'a> Draft<'a> {
    /// A hidden number is still there as a zero, which must not be shown as a fact.
    fn knows(&self, key: &str) -> bool {
        self.almanac.view.audience == Audience::GameMaster || !self.marks.hides(key)
    }

    fn members(&self, list: Collection) -> &'a [usize] {
        self.almanac.members(self.list, self.row, list)
    }

    fn tag(&mut self, tag: impl Into<String>) {
        self.entry
            .tags
            .extend(Some(tag.into()).filter(|tag| !tag.is_empty()));
    }

    fn lines(&mut self, label: &str, kind: FactKind, lines: impl IntoIterator<Item = Vec<Span>>) {
        let lines: Vec<_> = lines
            .into_iter()
            .filter(|line| line.iter().any(|span| !span.text.is_empty()))
            .collect();
        if !lines.is_empty() {
            self.entry.facts.push(Fact {
                label: self.almanac.word(label).into(),
                kind,
                lines,
            });
        }
    }

    fn fact(&mut self, label: &str, text: &str) {
        self.lines(label, FactKind::Plain, [vec![text.into()]]);
    }

    fn secret(&mut self, label: &str, text: &str) {
        self.lines(label, FactKind::Secret, [vec![text.into()]]);
    }

    fn link(&mut self, label: &str, id: &impl Links) {
        self.lines(
            label,
            FactKind::Plain,
            self.almanac.link(id).map(|link| vec![link]),
        );
    }

    /// Links to those of this record's members in `list` that are `wanted`.
    fn index(&mut self, list: Collection, wanted: impl Fn(usize) -> bool) {
        let almanac = self.almanac;
        let rows = self.members(list).iter().filter(|&&row| wanted(row));
        self.lines(
            list.key(),
            FactKind::Index,
            rows.map(|&row| vec![almanac.link_row(list, row)]),
        );
    }
}
