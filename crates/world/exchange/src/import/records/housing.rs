//! Which list a row's record is kept in. A person, a place, a faction or a quest with no city is
//! kept among the wanderers or the articles, and moves to its own list once it has one.

use world::ListMove;
use world::model::Collection::{self, *};
use world::model::{ArticleKind, RecordId};

use super::Importer;
use crate::import::draft::Draft;
use crate::import::ledger;
use crate::kinds::Sort;
use crate::paths::below_top;

/// The ledger's key of the entry that says which record a note became, whatever it was read as.
pub fn path_key(draft: &Draft) -> Option<String> {
    let path = &draft.note.as_ref().filter(|_| draft.token.is_none())?.path;
    Some(ledger::key(
        Articles,
        &["path", below_top(path), draft.title()],
    ))
}

impl Importer<'_> {
    /// Where a draft's record belongs, if that is not in the draft's own list.
    pub(super) fn spare_sort(&self, draft: &Draft) -> Option<Sort> {
        if draft.home().is_some() || self.chosen_city.is_some() {
            return None;
        }
        match draft.list.key {
            Rumours if self.world.cities.is_empty() => Some(Sort::of(
                Articles,
                self.lore.word(self.world.language(), Rumours.key()),
            )),
            list => (list.without_city()).map(|(list, kind)| Sort::of(list, kind.token())),
        }
    }

    /// An unclaimed record of another list that a draft of somebody else's file is about.
    pub(super) fn kept_elsewhere(&mut self, draft: &Draft) -> Option<(Collection, String)> {
        let (world, list) = (self.world, draft.list.key);
        let is_free = |it: &(Collection, String)| {
            it.0 != list && world.row_of(it.0, &it.1).is_some() && !self.claimed.contains(it)
        };
        let entry = path_key(draft).and_then(|key| ledger::entry(world, &key));
        let by_path = entry.map(|it| (it.record.parts().0, it.record.parts().1.to_owned()));
        let spare = list.without_city();
        let fits = |(other, id): &(Collection, String)| match (world.row_of(Articles, id), &spare) {
            (Some(row), _) if *other == Articles => {
                let kind = &world.articles[row].kind;
                matches!(kind, ArticleKind::Other(_))
                    || spare.as_ref().is_some_and(|it| it.1 == *kind)
            }
            _ => matches!(list, Npcs | Heroes),
        };
        let namesakes = [Wanderers, Articles].into_iter().flat_map(|other| {
            let ids = self.names.present(other, draft.title(), None).iter();
            ids.map(move |id| (other, id.clone()))
        });
        let mut namesakes = namesakes.filter(|_| list.has_names() || list == Quests);
        match by_path
            .filter(is_free)
            .or_else(|| namesakes.find(|it| is_free(it) && fits(it)))
        {
            Some((other, _)) if !matches!(other, Wanderers | Articles) => {
                let name = self.lore.word(self.language, other.key()).to_lowercase();
                self.warn("other_list", &[draft.title(), &name]);
                None
            }
            Some(_) if matches!(list, Relations | Routes) => None,
            found => found,
        }
    }

    /// Puts a draft and its record, which is in `list`, into one list. Returns the record's id there,
    /// and its former list and row if it has to move.
    pub(super) fn house(
        &mut self,
        draft: &mut Draft,
        list: Collection,
        id: String,
    ) -> (String, Option<(Collection, usize)>) {
        let (row, spare) = (self.world.row_of(list, &id), self.spare_sort(draft));
        let wanted = spare.as_ref().map_or(draft.list.key, |it| it.list.key);
        let may_move =
            matches!(list, Wanderers | Articles) && draft.token.is_none() && wanted != Rumours;
        let moved = row
            .filter(|_| may_move && wanted != list)
            .map(|row| (list, row));
        let kept_in = if moved.is_some() { wanted } else { list };
        if kept_in != draft.list.key {
            if row.is_none() {
                self.name_in_warning("homeless", draft.title().into());
            }
            let sort = spare.filter(|it| it.list.key == kept_in);
            draft.move_to(
                &sort.unwrap_or(Sort::of(kept_in, "")),
                self.world.language(),
            );
        }
        if moved.is_none() {
            return (id, None);
        }
        let to = RecordId {
            list: kept_in,
            id: self.unused_id(kept_in),
        };
        self.moves.push(ListMove {
            from: RecordId { list, id },
            to: to.clone(),
        });
        (to.id, moved)
    }
}
