//! Lists of records with look-up by id, shared between the clones of a world until they change.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use compact_str::CompactString;
use foldhash::{HashMap, HashMapExt};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Collection, Links, Marks};

/// An item of one of the world's lists.
pub trait Record: Links + Clone + Default + PartialEq + Serialize + DeserializeOwned {
    type Id: AsRef<str> + From<String> + Clone;
    const COLLECTION: Collection;

    fn id(&self) -> &Self::Id;
    fn id_mut(&mut self) -> &mut Self::Id;
    /// Its name or title, or else its text.
    fn label(&self) -> &str;
    fn marks(&self) -> &Marks;
    fn marks_mut(&mut self) -> &mut Marks;
}

#[derive(Clone, Debug, Default)]
pub struct Table<T> {
    rows: Arc<Vec<Arc<T>>>,
    /// The first row with each id. Never iterated, so its order cannot reach a result. The keys
    /// are inline, which in a large world spares each look-up a cache miss.
    positions: Arc<HashMap<CompactString, u32>>,
    /// The highest number in an id that a record has or had.
    highest: u32,
}

impl<T: Record> Table<T> {
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub(crate) fn with_capacity(rows: usize) -> Self {
        Self {
            rows: Vec::with_capacity(rows).into(),
            positions: HashMap::with_capacity(rows).into(),
            highest: 0,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator + Clone {
        self.rows.iter().map(Arc::as_ref)
    }

    pub fn get(&self, id: &T::Id) -> Option<&T> {
        self.position(id).map(|row| &self[row])
    }

    pub(crate) fn position(&self, id: &T::Id) -> Option<usize> {
        self.find(id.as_ref())
    }

    pub(crate) fn find(&self, id: &str) -> Option<usize> {
        self.positions.get(id).map(|&row| row as usize)
    }

    /// Whether `row` is the very record that `earlier` has there.
    pub(crate) fn shares(&self, earlier: &Self, row: usize) -> bool {
        (earlier.rows.get(row)).is_some_and(|old| Arc::ptr_eq(old, &self.rows[row]))
    }

    /// Whether this table is unchanged since it was cloned from `earlier`.
    pub(crate) fn is(&self, earlier: &Self) -> bool {
        Arc::ptr_eq(&self.rows, &earlier.rows)
    }

    /// Whether each id of `earlier` is still in its row.
    pub(crate) fn extends(&self, earlier: &Self) -> bool {
        let is_kept = |row| {
            self.shares(earlier, row) || self[row].id().as_ref() == earlier[row].id().as_ref()
        };
        self.is(earlier) || earlier.len() <= self.len() && (0..earlier.len()).all(is_kept)
    }

    pub(crate) fn get_mut(&mut self, id: &T::Id) -> Option<&mut T> {
        self.position(id).map(|row| &mut self[row])
    }

    /// Appends `record` under an unused id, and returns its row.
    pub(crate) fn add(&mut self, mut record: T) -> usize {
        *record.id_mut() = self.next_id();
        self.push(Arc::new(record));
        self.len() - 1
    }

    /// Appends `record` under the id that it has.
    pub(crate) fn insert(&mut self, record: T) {
        self.push(Arc::new(record));
    }

    /// The id that [`Self::add`] will give next.
    pub(crate) fn next_id(&self) -> T::Id {
        let ids = (self.last_number() + 1..).map(|number| T::COLLECTION.id(number));
        let mut unused = ids.filter(|id| self.find(id).is_none());
        unused.next().unwrap_or_default().into()
    }

    pub(super) fn last_number(&self) -> u64 {
        u64::from(self.highest).max(self.len() as u64)
    }

    /// Makes sure that `id` is never given out.
    pub(super) fn reserve(&mut self, id: &str) {
        self.highest = (self.highest).max(T::COLLECTION.number_of(id).unwrap_or(0));
    }

    /// The number in the latest id that was given out.
    pub(super) fn highest(&self) -> u32 {
        self.highest
    }

    /// The row and the earlier row of each record that was written to since `earlier`.
    pub(super) fn changed_since(&self, earlier: &Self) -> Vec<(usize, usize)> {
        let rows = (0..self.len()).take_while(|_| !self.is(earlier));
        let moved = rows.filter(|&row| !self.shares(earlier, row));
        let both = moved.filter_map(|row| Some((row, earlier.position(self[row].id())?)));
        both.filter(|&(row, old)| !Arc::ptr_eq(&self.rows[row], &earlier.rows[old]))
            .collect()
    }

    pub(crate) fn retain(&mut self, keep: impl Fn(&T) -> bool) {
        if !self.iter().all(&keep) {
            *self = Self {
                highest: self.highest,
                ..Self::of(self.rows.iter().filter(|row| keep(row)).cloned())
            };
        }
    }

    fn push(&mut self, record: Arc<T>) {
        let row = self.len() as u32;
        self.reserve(record.id().as_ref());
        let id = record.id().as_ref().into();
        Arc::make_mut(&mut self.positions).entry(id).or_insert(row);
        Arc::make_mut(&mut self.rows).push(record);
    }

    fn of(records: impl IntoIterator<Item = Arc<T>>) -> Self {
        let records = records.into_iter();
        let mut table = Self::with_capacity(records.size_hint().0);
        records.for_each(|record| table.push(record));
        table
    }
}

impl<T: PartialEq> PartialEq for Table<T> {
    fn eq(&self, other: &Self) -> bool {
        self.rows == other.rows
    }
}

impl<T> Index<usize> for Table<T> {
    type Output = T;

    fn index(&self, row: usize) -> &T {
        &self.rows[row]
    }
}

/// The caller must not change the record's id.
impl<T: Clone> IndexMut<usize> for Table<T> {
    fn index_mut(&mut self, row: usize) -> &mut T {
        Arc::make_mut(&mut Arc::make_mut(&mut self.rows)[row])
    }
}

impl<T: Record> Serialize for Table<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.rows.serialize(serializer)
    }
}

impl<'de, T: Record> Deserialize<'de> for Table<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::<Arc<T>>::deserialize(deserializer).map(Self::of)
    }
}

#[cfg(test)]
impl<T: schemars::JsonSchema> schemars::JsonSchema for Table<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> std::borrow::Cow<'static, str> {
        Vec::<T>::schema_name()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        Vec::<T>::json_schema(generator)
    }
}

/// Runs `$body` with `$table` bound to the list that `$collection` names, in one world or in each of several.
macro_rules! with_table {
    ($collection:expr, $([$($world:tt)+]),+, |$($table:ident),+| $body:expr) => {{
        use $crate::model::Collection as C;
        match $collection {
            C::Kingdoms => { $(let $table = $($world)+.kingdoms;)+ $body }
            C::Cities => { $(let $table = $($world)+.cities;)+ $body }
            C::Npcs => { $(let $table = $($world)+.npcs;)+ $body }
            C::Monsters => { $(let $table = $($world)+.monsters;)+ $body }
            C::Quests => { $(let $table = $($world)+.quests;)+ $body }
            C::Relations => { $(let $table = $($world)+.relations;)+ $body }
            C::Events => { $(let $table = $($world)+.events;)+ $body }
            C::Notes => { $(let $table = $($world)+.notes;)+ $body }
            C::Places => { $(let $table = $($world)+.places;)+ $body }
            C::Factions => { $(let $table = $($world)+.factions;)+ $body }
            C::Rumours => { $(let $table = $($world)+.rumours;)+ $body }
            C::Heroes => { $(let $table = $($world)+.heroes;)+ $body }
            C::Schemes => { $(let $table = $($world)+.schemes;)+ $body }
            C::Articles => { $(let $table = $($world)+.articles;)+ $body }
            C::Wanderers => { $(let $table = $($world)+.wanderers;)+ $body }
            C::Routes => { $(let $table = $($world)+.routes;)+ $body }
        }
    }};
}
pub(crate) use with_table;
