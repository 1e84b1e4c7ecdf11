//! All that a page shows of one record.

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;
use serde_json::value::RawValue;
use ts_rs::TS;

use super::Catalogue;
use crate::entries::{Entry, Span, StepSheet, Trend};
use crate::lore::Lore;
use crate::model::*;
use crate::players::{Guard, guarded_fields};
use crate::story::why::foresee;

/// A record lists at most this many of those that mention it.
const MAX_BACKLINKS: usize = 100;
/// These fields repeat what another field says, so they give no backlinks.
const REDUNDANT_FIELDS: [&str; 4] = ["reino_id", "cidade_ids", "npc_ids", "motivos"];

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
    /// For a quest that can still end: each way to complete it, and then failure.
    pub endings: Vec<EndingOption>,
    /// The steps of a scheme.
    pub steps: Vec<StepSheet>,
    /// Whether it is a quest that has not ended. One that expired still takes a replay.
    pub is_open: bool,
    /// What players know of the record. Only the game master's view has it.
    pub knowledge: Option<Knowledge>,
}

/// What players know of a record.
#[derive(Debug, Serialize, TS)]
#[ts(export_to = "world/")]
pub struct Knowledge {
    pub known: bool,
    /// Whether a hidden mark keeps the record from players: its own, or that of a record that it
    /// needs.
    pub hidden: bool,
    pub fields: Vec<GuardedField>,
}

#[derive(Debug, Serialize, TS)]
#[ts(export_to = "world/")]
pub struct GuardedField {
    pub key: &'static str,
    pub guard: Guard,
    pub known: bool,
}

/// A record with text that a change may have made wrong.
#[derive(Debug, Serialize, TS)]
#[ts(export, export_to = "world/")]
pub struct DoubtedRecord {
    pub list: Collection,
    pub record: Span,
    pub doubts: Vec<Doubt>,
}

#[derive(Debug, Serialize, TS)]
#[ts(export_to = "world/")]
pub struct EndingOption {
    pub ending: crate::Ending,
    pub choice: String,
    pub result: String,
    pub effects: Vec<String>,
}

impl Catalogue {
    pub fn sheet(&self, lore: &Lore, list: Collection, id: &str) -> Option<Sheet> {
        let (world, writer) = (
            &self.view.world,
            self.writer(lore).with_members_of(list, id),
        );
        let row = world.row_of(list, id)?;
        let (record, entry) = (world.record(list, row), writer.entry(list, row));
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
        read(&record.marks().players_text);
        spans()
            .filter(|span| span.anchor.is_none())
            .for_each(|span| read(&span.text));

        let listed: HashSet<_> = spans().filter_map(|span| span.anchor.as_ref()).collect();
        let backlinks = self
            .mentions(list, row)
            .map(|(list, row)| writer.link_row(list, row))
            .filter(|link| {
                link.anchor
                    .as_ref()
                    .is_some_and(|anchor| !listed.contains(anchor))
            })
            .take(MAX_BACKLINKS)
            .collect();
        Some(Sheet {
            list,
            id: id.into(),
            fields: RawValue::from_string(record.to_json()).ok()?,
            marks: record.marks().clone(),
            names,
            backlinks,
            trends: match list {
                Collection::Cities => writer.trends(|city| city.id.as_ref() == id),
                Collection::Kingdoms => writer.trends(|city| city.kingdom.as_ref() == id),
                _ => Vec::new(),
            },
            endings: match list {
                Collection::Quests => endings(world, lore, &world.quests[row]),
                _ => Vec::new(),
            },
            steps: match list {
                Collection::Schemes => writer.steps(&world.schemes[row]),
                _ => Vec::new(),
            },
            is_open: list == Collection::Quests && world.quests[row].is_open(),
            knowledge: self
                .is_for_game_master()
                .then(|| knowledge(world, list, row)),
            entry,
        })
    }

    /// Every record with text that a change may have made wrong.
    pub fn doubted(&self, lore: &Lore) -> Vec<DoubtedRecord> {
        let (world, writer) = (&self.view.world, self.writer(lore).without_members());
        let mut doubted = Vec::new();
        for &list in Collection::ALL {
            for row in 0..world.count(list) {
                let doubts = &world.record(list, row).marks().doubts;
                doubted.extend((!doubts.is_empty()).then(|| DoubtedRecord {
                    list,
                    record: writer.link_row(list, row),
                    doubts: doubts.clone(),
                }));
            }
        }
        doubted
    }

    /// The other records that name this one or refer to it, the game master's notes first.
    fn mentions(&self, list: Collection, row: usize) -> impl Iterator<Item = (Collection, usize)> {
        use Collection::*;
        let world = &self.view.world;
        let id = world.record(list, row).id();
        // The name's longest word is a quick filter, since it is the same however apostrophes and
        // hyphens are typed.
        let words = self.folded[list as usize][row]
            .label
            .split(|it: char| !it.is_alphanumeric());
        let name = words.max_by_key(|word| word.len()).unwrap_or("");
        let lists = [
            Notes, Schemes, Quests, Npcs, Factions, Places, Kingdoms, Cities, Rumours, Monsters,
            Events, Heroes, Wanderers, Articles,
        ];
        let rows = lists
            .into_iter()
            .flat_map(|list| (0..world.count(list)).map(move |row| (list, row)));
        rows.filter(move |&other| {
            let (record, mut mentions) = (world.record(other.0, other.1), false);
            record.links("", &mut |field, to, target| {
                mentions |= to == list && target == id && !REDUNDANT_FIELDS.contains(&field);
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
                read(&record.marks().players_text);
            }
            mentions && other != (list, row)
        })
    }
}

fn knowledge(world: &World, list: Collection, row: usize) -> Knowledge {
    let (marks, known) = (world.record(list, row).marks(), world.is_known(list, row));
    let fields = guarded_fields(list).iter();
    let fields = fields.filter(|it| world.has_value(list, row, it.0) && !marks.hides(it.0));
    let field = |&(key, guard): &(&'static str, Guard)| GuardedField {
        key,
        guard,
        known: known && marks.shows(list, key),
    };
    Knowledge {
        known,
        hidden: world.is_hidden(list, row),
        fields: fields.map(field).collect(),
    }
}

fn endings(world: &World, lore: &Lore, quest: &Quest) -> Vec<EndingOption> {
    let plain = Outcome::default();
    let choices = (0..quest.choices.len().max(1))
        .map(|n| (crate::Ending::Choice(n as u32), quest.choices.get(n)));
    let all = choices.chain([(
        crate::Ending::Failed,
        quest.neglect.as_ref().filter(|_| quest.is_open()),
    )]);
    let offer = |(ending, outcome): (_, Option<&Outcome>)| {
        let outcome = outcome.unwrap_or(&plain);
        let state = match ending {
            crate::Ending::Failed => QuestState::Failed,
            _ => QuestState::Done,
        };
        EndingOption {
            ending,
            choice: outcome.choice.clone(),
            result: outcome.result.clone(),
            effects: foresee(world, lore, (quest, state), outcome),
        }
    };
    all.filter(|_| quest.takes_a_replay()).map(offer).collect()
}
