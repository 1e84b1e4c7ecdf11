//! Reading a record without knowing which list it is from.

use super::*;

/// A record of whichever list.
#[expect(private_bounds, reason = "only this crate rewrites a record's prose")]
pub trait AnyRecord: Links + Prose {
    fn id(&self) -> &str;
    fn label(&self) -> &str;
    fn marks(&self) -> &Marks;
    fn to_json(&self) -> String;
}

impl<T: Record + Prose> AnyRecord for T {
    fn id(&self) -> &str {
        Record::id(self).as_ref()
    }

    fn label(&self) -> &str {
        Record::label(self)
    }

    fn marks(&self) -> &Marks {
        Record::marks(self)
    }

    fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a record has only text keys")
    }
}

impl World {
    pub fn record(&self, list: Collection, row: usize) -> &dyn AnyRecord {
        with_table!(list, [&self], |table| &table[row])
    }

    /// Whether its turn, heroes, quests or marks show play or writing since it was forged.
    pub fn is_worked_on(&self) -> bool {
        let is_marked = |&list: &Collection| {
            let forged = match list {
                Collection::Routes => Marks::default(),
                _ => Marks::generated(),
            };
            (0..self.count(list)).any(|row| *self.record(list, row).marks() != forged)
        };
        self.turn() > 0
            || !self.heroes.is_empty()
            || self.quests.iter().any(|quest| !quest.is_open())
            || Collection::ALL.iter().any(is_marked)
    }

    pub fn row_of(&self, list: Collection, id: &str) -> Option<usize> {
        with_table!(list, [&self], |table| table.find(id))
    }

    /// Ids that no record of `list` has, for records that are about to be added.
    pub fn unused_ids(&self, list: Collection) -> impl Iterator<Item = String> {
        let (prefix, digits) = list.id_pattern();
        (self.count(list) + 1..)
            .map(move |number| format!("{prefix}-{number:0digits$}"))
            .filter(move |id| self.row_of(list, id).is_none())
    }
}

/// A record's name within a page or a map.
pub fn anchor(list: Collection, row: usize) -> String {
    format!("{}-{}", list.key(), row + 1)
}
