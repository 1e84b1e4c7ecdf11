//! What a world remembers of its imports, in `World::imports`: for each row that has come in, which
//! record it is and what it said. Importing the row again then applies only what was edited since.

use std::collections::BTreeMap;

use rng::Digest;
use serde_json::Value;
use world::World;
use world::model::{Collection, Reference};

use crate::columns::Column;
use crate::memory::{Fingerprint, Memory};

/// What a row said when it and the world were last in step.
#[derive(Clone, Default)]
pub struct Base {
    /// Fingerprints of the row's cells, and of the world's values, at that time.
    pub latest: Memory,
    /// Fingerprints of the cells that the row had before that, or that were turned down.
    pub earlier: Memory,
}

pub struct Entry {
    pub record: Reference,
    pub base: Base,
}

pub fn key(list: Collection, parts: &[&str]) -> String {
    let mut digest = Digest::default();
    for part in [list.key()].iter().chain(parts) {
        digest.bytes(part.as_bytes()).bytes(&[0]);
    }
    digest.hex()
}

/// The key of the entry that says which record an import knew by this name.
pub fn name_key(list: Collection, name: &str) -> String {
    key(list, &["name", &crate::normalise::name_key(name)])
}

/// An entry is stored as its two sets of fingerprints and the record's `list/id`, separated by spaces.
pub fn entry(world: &World, key: &str) -> Option<Entry> {
    let mut parts = world.imports.get(key)?.splitn(3, ' ');
    let base = Base {
        latest: Memory::parse(parts.next()?),
        earlier: Memory::parse(parts.next()?),
    };
    let record = current(world, parts.next()?.into());
    Some(Entry { record, base })
}

/// The record that `record` is now, if it has been moved to other lists.
pub fn current(world: &World, record: Reference) -> Reference {
    let moves = std::iter::successors(Some(&record), |it| {
        world.moved_to(it.parts().0, it.parts().1)
    });
    moves
        .take(Collection::ALL.len())
        .last()
        .unwrap_or(&record)
        .clone()
}

/// An entry that still lacks the world's values, which are known only once the import is applied.
pub struct Pending {
    key: String,
    list: Collection,
    id: String,
    /// The cells that were applied, or that the world already agreed with.
    pub accepted: Memory,
    /// The cells that were turned down.
    pub declined: Memory,
    /// The columns whose value the world has not changed on its own.
    pub in_step: Vec<&'static Column>,
    pub was: Base,
}

impl Pending {
    pub fn new(key: String, list: Collection, id: &str) -> Self {
        Self {
            key,
            list,
            id: id.into(),
            accepted: Memory::default(),
            declined: Memory::default(),
            in_step: Vec::new(),
            was: Base::default(),
        }
    }
}

/// The entries to store, given the world `after` the import.
pub fn entries(pending: Vec<Pending>, after: &World) -> BTreeMap<String, String> {
    let entry = |pending: Pending| {
        let (mut latest, mut earlier) = (pending.accepted, pending.declined);
        let row = after.row_of(pending.list, &pending.id);
        if let Some(row) = row.filter(|_| !pending.in_step.is_empty()) {
            let record = after.record(pending.list, row).to_json();
            let record: Value = serde_json::from_str(&record).unwrap_or_default();
            for column in pending.in_step {
                latest.add(Fingerprint::of_value(column, column.value_in(&record)));
            }
        }
        earlier.add_all(&pending.was.latest, &latest);
        earlier.add_all(&pending.was.earlier, &latest);
        let record = String::from(Reference::new(pending.list, &pending.id));
        (pending.key, format!("{latest} {earlier} {record}"))
    };
    pending.into_iter().map(entry).collect()
}
