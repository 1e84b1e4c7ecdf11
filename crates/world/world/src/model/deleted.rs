//! What is left of deleted records: enough to keep their ids out of use and their names secret.

use super::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub(crate) struct Deleted {
    /// The key of its list.
    #[serde(rename = "lista")]
    pub list: String,
    pub id: String,
    /// For the sentences that still mention it.
    #[serde(rename = "nome", default, skip_serializing_if = "is_default")]
    pub name: String,
    #[serde(
        rename = "nomes_anteriores",
        default,
        skip_serializing_if = "is_default"
    )]
    pub former_names: Vec<String>,
    #[serde(rename = "artigo", default, skip_serializing_if = "is_default")]
    pub article: String,
    #[serde(rename = "genero", default, skip_serializing_if = "is_default")]
    pub gender: Gender,
    /// Whether players knew its name.
    #[serde(rename = "revelado", default, skip_serializing_if = "is_default")]
    pub known: bool,
    /// The record that it became, if it only moved to another list.
    #[serde(rename = "virou", default, skip_serializing_if = "is_default")]
    pub moved_to: Option<Reference>,
}

impl World {
    pub(crate) fn find_deleted(&self, list: Collection, id: &str) -> Option<&Deleted> {
        let sought = (list.key(), id);
        let found = (self.deleted).binary_search_by_key(&sought, |it| (&it.list, &it.id));
        found.ok().map(|at| &self.deleted[at])
    }

    pub(crate) fn note_deleted(&mut self, more: Vec<Deleted>) {
        if !more.is_empty() {
            Arc::make_mut(&mut self.deleted).extend(more);
            self.index_deleted();
        }
    }

    /// Sorts the deleted records for look-up, and takes their ids out of use.
    pub(crate) fn index_deleted(&mut self) {
        let deleted = Arc::make_mut(&mut self.deleted);
        deleted.sort_by(|a, b| (&a.list, &a.id).cmp(&(&b.list, &b.id)));
        deleted.dedup_by(|a, b| (&a.list, &a.id) == (&b.list, &b.id));
        for gone in self.deleted.clone().iter() {
            if let Some(list) = Collection::with_key(&gone.list) {
                with_table!(list, [&mut self], |table| table.reserve(&gone.id));
            }
        }
    }

    /// Reserves the latest id that `other` gave out in each list, if no record has that id now.
    /// That happens when a record was undone, or when a route was dropped as the roads were
    /// redrawn.
    pub(crate) fn reserve_ids_of(&mut self, other: &Self) {
        let latest = |&list: &Collection| {
            let [own, theirs] =
                [&*self, other].map(|it| with_table!(list, [&it], |table| table.highest()));
            let id = list.id(theirs.into());
            let is_lost = theirs > own
                || theirs == own
                    && other.row_of(list, &id).is_some()
                    && self.row_of(list, &id).is_none();
            (is_lost && self.find_deleted(list, &id).is_none()).then(|| Deleted {
                list: list.key().into(),
                id,
                ..Deleted::default()
            })
        };
        let lost = Collection::ALL.iter().filter_map(latest).collect();
        self.note_deleted(lost);
    }
}
