//! What filling in a world adds, to be shown before it is done.

use foldhash::HashSet;
use serde::Serialize;
use ts_rs::TS;

use super::kept::is_open;
use super::own::foremost;
use super::threads::THREADS;
use crate::model::*;
use crate::text::template::blanks;

const NAMES_LISTED: usize = 8;

#[derive(Debug, Serialize, TS)]
#[ts(export, export_to = "world/")]
pub struct Filling {
    /// Empty if the world lacks nothing.
    pub added: Vec<Listed>,
    /// The game master's own records that the new ones name, or belong to.
    pub used: Vec<Listed>,
    /// The cities that get nothing, since they are hidden, locked or in ruins.
    pub left_alone: Vec<Listed>,
}

/// Some records of one list.
#[derive(Debug, Serialize, TS)]
#[ts(export_to = "world/")]
pub struct Listed {
    pub list: Collection,
    pub count: usize,
    /// The first few, if they have names or titles.
    pub names: Vec<String>,
}

impl Filling {
    pub fn between(before: &World, after: &World) -> Self {
        let mut used = HashSet::default();
        let mut note = |list, id: &str| used.extend(before.row_of(list, id).map(|it| (list, it)));
        for &list in Collection::ALL {
            for row in before.count(list)..after.count(list) {
                let record = after.record(list, row);
                record.links("", &mut |_, list, id| note(list, id));
                for blank in record.marks().templates.iter().flat_map(|it| blanks(it.1)) {
                    note(blank.kind.list(), blank.id);
                }
            }
        }
        let threads = foremost(before, THREADS[1]).into_iter();
        let threads = threads.filter(|it| it.is_told_of(after, before.rumours.len()));
        used.extend(threads.map(|it| (it.list, it.row)));
        Self {
            added: listed(after, &|list, row| row >= before.count(list)),
            left_alone: listed(before, &|list, row| {
                list == Collection::Cities && !is_open(before, row)
            }),
            used: listed(before, &|list, row| {
                used.contains(&(list, row)) && !before.record(list, row).marks().generated
            }),
        }
    }
}

fn listed(world: &World, is_wanted: &dyn Fn(Collection, usize) -> bool) -> Vec<Listed> {
    let of = |&list: &Collection| {
        let rows = Vec::from_iter((0..world.count(list)).filter(|&row| is_wanted(list, row)));
        let named = rows.iter().filter(|_| Collection::TITLED.contains(&list));
        let names = named.map(|&row| world.record(list, row).label().into());
        (!rows.is_empty()).then(|| Listed {
            list,
            count: rows.len(),
            names: names.take(NAMES_LISTED).collect(),
        })
    };
    Collection::ALL.iter().filter_map(of).collect()
}
