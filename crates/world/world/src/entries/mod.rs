//! Turns each record into an entry to read: a title, some text and linked facts, in the world's
//! language. The app's pages and every export show these entries.

mod articles;
mod chronicle;
mod gazetteer;
mod memory;
mod news;
mod party;
mod people;
mod realms;
mod recap;
mod schemes;
mod story;
mod trends;
mod wording;

use std::cell::OnceCell;
use std::collections::HashMap;

use serde::Serialize;
use ts_rs::TS;

pub use self::chronicle::{Chapter, Chronicle, Paragraph};
pub use self::news::{Cause, Headline, News, Topic};
pub use self::recap::Recap;
pub use self::schemes::{Clock, ClueSheet, StepSheet, Threat};
pub use self::trends::Trend;
use crate::lore::Lore;
pub use crate::model::anchor;
use crate::model::*;
use crate::players::{Audience, View};

#[derive(Clone, Debug, Default, Serialize, TS)]
#[ts(export, export_to = "world/")]
pub struct Entry {
    /// The target of links to this entry. In an export it is made from the row's number, since an
    /// id may hold a secret name.
    pub anchor: String,
    pub title: String,
    pub tags: Vec<String>,
    /// The main text, written to be read aloud at the table.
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
    /// Each inner list is one line of the fact, or one item of its list.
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

/// The fields by which a record belongs to another.
pub(crate) const OWNER_FIELDS: [&str; 13] = [
    "dentro_de",
    "membro_de",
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
    "ouvido_em",
];

/// Maps an owner's list and row, with another list, to the rows of that other list which belong to
/// the owner.
type Members = HashMap<(Collection, usize, Collection), Vec<usize>>;

fn members(world: &World, wanted: impl Fn(Collection, &str) -> bool) -> Members {
    let mut members = Members::new();
    for &list in Collection::ALL {
        for row in 0..world.count(list) {
            world.record(list, row).links("", &mut |field, owners, id| {
                if wanted(owners, id)
                    && OWNER_FIELDS.contains(&field)
                    && let Some(owner) = world.row_of(owners, id)
                {
                    members.entry((owners, owner, list)).or_default().push(row);
                }
            });
        }
    }
    members
}

pub struct EntryWriter<'a> {
    view: &'a View,
    world: &'a World,
    lore: &'a Lore,
    members: OnceCell<Members>,
    ledger: OnceCell<memory::Ledger>,
    /// Whether links are written as `list/id`, which survives deletions, in place of a row's
    /// number.
    by_id: bool,
}

impl<'a> EntryWriter<'a> {
    pub fn new(view: &'a View, lore: &'a Lore) -> Self {
        Self {
            view,
            world: &view.world,
            lore,
            members: OnceCell::new(),
            ledger: OnceCell::new(),
            by_id: false,
        }
    }

    /// A writer for the app, whose links must stay valid while the world changes.
    pub(crate) fn for_app(view: &'a View, lore: &'a Lore) -> Self {
        Self {
            by_id: true,
            ..Self::new(view, lore)
        }
    }

    /// Leaves the lists of members out of entries, so that an entry's cost does not grow with the
    /// world.
    pub(crate) fn without_members(self) -> Self {
        Self {
            members: Members::new().into(),
            ledger: memory::Ledger::default().into(),
            ..self
        }
    }

    /// Looks up the members of this one record only.
    pub(crate) fn with_members_of(self, list: Collection, id: &str) -> Self {
        let members = members(self.world, |owners, owner| owners == list && owner == id);
        Self {
            members: members.into(),
            ..self
        }
    }

    /// The latest events come first, and whatever goes on comes before what is over.
    pub fn reading_order(&self, list: Collection) -> Vec<usize> {
        let mut rows: Vec<usize> = (0..self.world.count(list)).collect();
        match list {
            Collection::Events => rows.reverse(),
            Collection::Quests => rows.sort_by_key(|&row| !self.world.quests[row].is_open()),
            Collection::Schemes => rows.sort_by_key(|&row| self.world.schemes[row].is_over()),
            Collection::Rumours => rows.sort_by_key(|&row| self.world.rumours[row].stale.is_some()),
            _ => {}
        }
        rows
    }

    pub fn entry(&self, list: Collection, row: usize) -> Entry {
        let record = self.world.record(list, row);
        let marks = record.marks();
        let entry = Entry {
            anchor: self.anchor(list, row),
            title: shown(record.label()),
            ..Entry::default()
        };
        let mut builder = EntryBuilder {
            writer: self,
            list,
            row,
            marks,
            entry,
        };
        let world = self.world;
        match list {
            Collection::Kingdoms => builder.kingdom(&world.kingdoms[row]),
            Collection::Cities => builder.city(&world.cities[row]),
            Collection::Places => builder.place(&world.places[row]),
            Collection::Routes => builder.route(&world.routes[row]),
            Collection::Npcs => builder.npc(&world.npcs[row]),
            Collection::Relations => builder.relation(&world.relations[row]),
            Collection::Factions => builder.faction(&world.factions[row]),
            Collection::Monsters => builder.monster(&world.monsters[row]),
            Collection::Quests => builder.quest(&world.quests[row]),
            Collection::Events => builder.event(&world.events[row]),
            Collection::Rumours => builder.rumour(&world.rumours[row]),
            Collection::Heroes => builder.hero(&world.heroes[row]),
            Collection::Schemes => builder.scheme(&world.schemes[row]),
            Collection::Notes => builder.note(&world.notes[row]),
            Collection::Articles => builder.article(&world.articles[row]),
            Collection::Wanderers => builder.wanderer(&world.wanderers[row]),
        }
        builder.belonging();
        if marks.hidden {
            builder.tag(self.word("master_only"));
        }
        builder.entry
    }

    fn members(&self, owners: Collection, owner: usize, list: Collection) -> &[usize] {
        self.members
            .get_or_init(|| members(self.world, |_, _| true))
            .get(&(owners, owner, list))
            .map_or(&[], Vec::as_slice)
    }

    pub(crate) fn word<'k>(&'k self, key: &'k str) -> &'k str {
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

    fn format_number(&self, number: i64) -> String {
        crate::markup::grouped(number, self.word("thousands"))
    }

    pub(crate) fn link_row(&self, list: Collection, row: usize) -> Span {
        Span {
            text: shown(self.world.record(list, row).label()),
            anchor: Some(self.anchor(list, row)),
        }
    }

    fn anchor(&self, list: Collection, row: usize) -> String {
        match self.by_id {
            true => format!("{}/{}", list.key(), self.world.record(list, row).id()),
            false => anchor(list, row),
        }
    }

    /// A link to the record with this id, if the audience knows of it.
    fn link(&self, id: &impl Links) -> Option<Span> {
        let mut span = None;
        id.links("", &mut |_, list, id| {
            span = self
                .world
                .row_of(list, id)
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
struct EntryBuilder<'a> {
    writer: &'a EntryWriter<'a>,
    list: Collection,
    row: usize,
    marks: &'a Marks,
    entry: Entry,
}

impl<'a> EntryBuilder<'a> {
    /// Whether the audience may see this field. In the players' view a hidden number is a zero,
    /// which must not be shown as a fact.
    fn knows(&self, key: &str) -> bool {
        self.writer.view.audience == Audience::GameMaster || !self.marks.hides(key)
    }

    fn members(&self, list: Collection) -> &'a [usize] {
        self.writer.members(self.list, self.row, list)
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
                label: self.writer.word(label).into(),
                kind,
                lines,
            });
        }
    }

    fn fact(&mut self, label: &str, text: &str) {
        self.lines(label, FactKind::Plain, [vec![text.into()]]);
    }

    /// A secret that players have learnt is a plain fact.
    fn secret(&mut self, label: &str, text: &str) {
        let kind = match self.writer.view.audience {
            Audience::GameMaster => FactKind::Secret,
            Audience::Players => FactKind::Plain,
        };
        self.lines(label, kind, [vec![text.into()]]);
    }

    fn link(&mut self, label: &str, id: &impl Links) {
        self.lines(
            label,
            FactKind::Plain,
            self.writer.link(id).map(|link| vec![link]),
        );
    }

    fn links<T: Links>(&mut self, label: &str, ids: &[T]) {
        let links = ids.iter().filter_map(|id| self.writer.link(id));
        let line = links.flat_map(|link| [", ".into(), link]).skip(1);
        self.lines(label, FactKind::Plain, [line.collect()]);
    }

    /// Links to those of this record's members in `list` that are `wanted`.
    fn index(&mut self, list: Collection, wanted: impl Fn(usize) -> bool) {
        let writer = self.writer;
        let rows = self.members(list).iter().filter(|&&row| wanted(row));
        self.lines(
            list.key(),
            FactKind::Index,
            rows.map(|&row| vec![writer.link_row(list, row)]),
        );
    }
}
