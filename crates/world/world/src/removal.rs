//! Removes records with everything that cannot exist without them.

use foldhash::HashSet;
use serde::Serialize;
use ts_rs::TS;

use crate::model::*;
use crate::text::nouns::Subject;
use crate::text::template::Kind;

/// A record that a deletion takes with it, or leaves with one reference fewer.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export, export_to = "world/")]
pub struct Dependent {
    pub list: Collection,
    pub id: String,
    pub label: String,
    pub removed: bool,
}

/// The ids of the records to remove, for each list.
#[derive(Default)]
pub struct Removal([HashSet<String>; Collection::ALL.len()]);

impl Removal {
    pub fn add(&mut self, list: Collection, id: &str) {
        self.0[list as usize].insert(id.into());
    }

    pub fn has(&self, list: Collection, id: &str) -> bool {
        self.0[list as usize].contains(id)
    }

    fn touches(&self, record: &impl Links) -> bool {
        let mut touches = false;
        record.links("", &mut |_, list, id| touches |= self.has(list, id));
        touches
    }

    /// Adds every record that cannot exist without one being removed, and returns all that refer to
    /// one.
    pub fn add_dependents(&mut self, world: &World) -> Vec<Dependent> {
        let mut dependents = Vec::new();
        // A record can only need records of the lists before its own, so one pass finds them all.
        for &list in Collection::ALL {
            with_table!(list, [&world], |table| self
                .add_orphans(table, &mut dependents));
        }
        for &list in Collection::ALL {
            with_table!(list, [&world], |table| {
                let survivors = table
                    .iter()
                    .filter(|record| !self.has(list, record.id().as_ref()));
                dependents.extend(
                    survivors
                        .filter(|record| self.touches(*record))
                        .map(|record| dependent(record, false)),
                );
            });
        }
        dependents
    }

    fn add_orphans<T: Record>(&mut self, table: &Table<T>, dependents: &mut Vec<Dependent>) {
        for record in table.iter() {
            let id = record.id().as_ref();
            if !self.has(T::COLLECTION, id)
                && self.touches(record)
                && !record.clone().forget(&|list, id| self.has(list, id))
            {
                self.add(T::COLLECTION, id);
                dependents.push(dependent(record, true));
            }
        }
    }

    /// Removes the records, and every reference to them.
    pub fn remove(&self, world: &mut World) {
        let gone = |list, id: &str| self.has(list, id);
        let mut deleted = Vec::new();
        for &list in Collection::ALL
            .iter()
            .filter(|&&it| it != Collection::Routes)
        {
            let rows = self.0[list as usize]
                .iter()
                .filter_map(|id| world.row_of(list, id));
            deleted.extend(rows.map(|row| tombstone(world, list, row)));
        }
        for &list in Collection::ALL {
            with_table!(list, [&mut world], |table| {
                table.retain(|record| !gone(list, record.id().as_ref()));
                for row in 0..table.len() {
                    if self.touches(&table[row]) {
                        table[row].forget(&gone);
                    }
                }
            });
        }
        world.forget_plans(&gone);
        world.keep_pasts(|_| true);
        world.note_deleted(deleted);
    }
}

fn tombstone(world: &World, list: Collection, row: usize) -> Deleted {
    let record = world.record(list, row);
    let subject = Kind::of(list).map(|kind| Subject::at(world, kind, row));
    let is_named = !record.marks().hides("nome") && !record.marks().hides("titulo");
    Deleted {
        list: list.key().into(),
        id: record.id().into(),
        name: match Collection::TITLED.contains(&list) {
            true => record.label().into(),
            false => String::new(),
        },
        former_names: record.marks().former_names.clone(),
        article: subject.map_or("", |it| it.article).into(),
        gender: match subject.and_then(|it| it.feminine) {
            Some(true) => Gender::Female,
            Some(false) => Gender::Male,
            None => Gender::default(),
        },
        known: is_named && world.is_known(list, row),
        moved_to: None,
    }
}

fn dependent<T: Record>(record: &T, removed: bool) -> Dependent {
    Dependent {
        list: T::COLLECTION,
        id: record.id().as_ref().into(),
        label: record.label().into(),
        removed,
    }
}
