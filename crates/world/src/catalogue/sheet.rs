//! All that a page shows of one record.

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;
use serde_json::value::RawValue;
use ts_rs::TS;

use super::Catalogue;
use crate::almanac::{Entry, Span, Trend};
use crate::lore::Lore;
use crate::model::*;
use crate::story::why::foresee;

/// A record lists at most this many of those that mention it.
const BACKLINKS: usize = 100;
/// These repeat what another field says, and would only crowd the backlinks.
const ECHOES: [&str; 4] = ["reino_id", "cidade_ids", "npc_ids", "motivos"];

#[derive(Debug, Serialize, TS)]
#[ts(export, export_to = "world/")]
pub struct Sheet {
    pub list: Collection,
    pub id: String,
    pub entry: Entry,
    /// The record as it is in the file.
    #[ts(type = "Record<string, unknown>")]
    pub fields: Box<RawValue>,
    pub marks: Marks,
    /// Each name in the record's texts and notes, as it is written there, and where it leads.
    pub names: BTreeMap<String, String>,
    /// The records that mention it, and that its entry does not list already.
    pub backlinks: Vec<Span>,
    pub trends: Vec<Trend>,
    /// For an open quest, the ways in which it can be done and, last, failure.
    pub endings: Vec<Offer>,
}

#[derive(Debug, Serialize, TS)]
#[ts(export_to = "world/")]
pub struct Offer {
    pub ending: crate::Ending,
    pub choice: String,
    pub result: String,
    pub effects: Vec<String>,
}

impl Catalogue {
    pub fn sheet(&self, lore: &Lore, list: Collection, id: &str) -> Option<Sheet> {
        let (world, almanac) = (&self.view.world, self.almanac(lore).about(list, id));
        let row = world.row_of(list, id)?;
        let (record, entry) = (world.record(list, row), almanac.entry(list, row));
        let spans = || {
            entry
                .facts
                .iter()
                .flat_map(|fact| fact.lines.iter().flatten())
        };

        let mut names = BTreeMap::new();
        let mut read = |text: &str| names.extend(self.names(lore, text));
        record.texts(&mut read);
        read(&record.marks().notes);
        spans()
            .filter(|span| span.anchor.is_none())
            .for_each(|span| read(&span.text));

        let listed: HashSet<_> = spans().filter_map(|span| span.anchor.as_ref()).collect();
        let backlinks = self
            .mentions(list, row)
            .map(|(list, row)| almanac.link_row(list, row))
            .filter(|link| {
                link.anchor
                    .as_ref()
                    .is_some_and(|anchor| !listed.contains(anchor))
            })
            .take(BACKLINKS)
            .collect();
        Some(Sheet {
            list,
            id: id.into(),
            fields: RawValue::from_string(record.to_json()).ok()?,
            marks: record.marks().clone(),
            names,
            backlinks,
            trends: match list {
                Collection::Cities => almanac.trends(|city| city.id.as_ref() == id),
                Collection::Kingdoms => almanac.trends(|city| city.kingdom.as_ref() == id),
                _ => Vec::new(),
            },
            endings: match list {
                Collection::Quests => endings(world, lore, &world.quests[row]),
                _ => Vec::new(),
            },
            entry,
        })
    }

    /// The other records that name this one or refer to it, the game master's notes first.
    fn mentions(&self, list: Collection, row: usize) -> impl Iterator<Item = (Collection, usize)> {
        use Collection::*;
        let world = &self.view.world;
        let (id, name) = (
            world.record(list, row).id(),
            &self.folded[list as usize][row].label,
        );
        let lists = [
            Notes, Quests, Npcs, Factions, Places, Kingdoms, Cities, Rumours, Monsters, Events,
            Heroes,
        ];
        let rows = lists
            .into_iter()
            .flat_map(|list| (0..world.count(list)).map(move |row| (list, row)));
        rows.filter(move |&other| {
            let (record, mut mentions) = (world.record(other.0, other.1), false);
            record.links("", &mut |field, to, target| {
                mentions |= to == list && target == id && !ECHOES.contains(&field);
            });
            if !mentions
                && !name.is_empty()
                && self.folded[other.0 as usize][other.1].text.contains(name)
            {
                let mut read = |text: &str| {
                    self.names_in(text, &mut |_, named| mentions |= named == (list, row))
                };
                record.texts(&mut read);
                read(&record.marks().notes);
            }
            mentions && other != (list, row)
        })
    }
}

fn endings(world: &World, lore: &Lore, quest: &Quest) -> Vec<Offer> {
    let plain = Outcome::default();
    let choices = (0..quest.choices.len().max(1))
        .map(|n| (crate::Ending::Choice(n as u32), quest.choices.get(n)));
    let all = choices.chain([(crate::Ending::Failed, quest.neglect.as_ref())]);
    let offer = |(ending, outcome): (_, Option<&Outcome>)| {
        let outcome = outcome.unwrap_or(&plain);
        Offer {
            ending,
            choice: outcome.choice.clone(),
            result: outcome.result.clone(),
            effects: foresee(world, lore, outcome),
        }
    };
    all.filter(|_| quest.is_open()).map(offer).collect()
}
