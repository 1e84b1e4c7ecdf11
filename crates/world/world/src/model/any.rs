//! Access to a record without knowing which list it is from.

use super::*;

/// Names one record of a world.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(export, export_to = "world/")]
pub struct RecordId {
    pub list: Collection,
    pub id: String,
}

/// A record of whichever list.
#[expect(private_bounds, reason = "only this crate rewrites a record's prose")]
pub trait AnyRecord: Links + Prose {
    fn id(&self) -> &str;
    fn label(&self) -> &str;
    fn marks(&self) -> &Marks;
    fn marks_mut(&mut self) -> &mut Marks;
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

    fn marks_mut(&mut self) -> &mut Marks {
        Record::marks_mut(self)
    }

    fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a record has only text keys")
    }
}

impl World {
    pub fn record(&self, list: Collection, row: usize) -> &dyn AnyRecord {
        with_table!(list, [&self], |table| &table[row])
    }

    pub(crate) fn record_mut(&mut self, list: Collection, row: usize) -> &mut dyn AnyRecord {
        with_table!(list, [&mut self], |table| &mut table[row])
    }

    /// The list, the row and the earlier row of each record that was written to since `earlier`.
    pub(crate) fn changed_since(&self, earlier: &Self) -> Vec<(Collection, usize, usize)> {
        let changed = |&list: &Collection| {
            let rows = with_table!(list, [&self], [&earlier], |now, old| now.changed_since(old));
            rows.into_iter().map(move |(row, old)| (list, row, old))
        };
        Collection::ALL.iter().flat_map(changed).collect()
    }

    pub fn row_of(&self, list: Collection, id: &str) -> Option<usize> {
        with_table!(list, [&self], |table| table.find(id))
    }

    /// Ids that no record of `list` has or had, for records that are about to be added.
    pub fn unused_ids(&self, list: Collection) -> impl Iterator<Item = String> {
        (with_table!(list, [&self], |table| table.last_number()) + 1..)
            .map(move |number| list.id(number))
            .filter(move |id| self.row_of(list, id).is_none())
    }
}

/// A record's name within a page or a map.
pub fn anchor(list: Collection, row: usize) -> String {
    format!("{}-{}", list.key(), row + 1)
}
