//! Carries new names into the text that the game master typed, wherever that is safe.

use foldhash::HashSet;

use super::mentions::{NameFinder, Wording, key, parts, replaced};
use super::nouns::template_of;
use crate::lore::Lore;
use crate::model::*;

/// The field under which a record's private notes are listed.
pub const NOTES: &str = "anotacoes";

/// What a name meant before the edit.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum NameTarget {
    /// A record of the earlier world, by its list and row.
    Record(Collection, usize),
    /// One word of such a character's name.
    Part(usize),
    /// Two or more records had the name.
    Several,
    /// One of the new names, which a text may have used before the rename.
    New,
}

impl NameTarget {
    /// A title is a mention only in double brackets.
    pub fn is_name(&self) -> bool {
        !matches!(self, Self::Record(list, _) if !list.has_names())
    }
}

/// Every name and title of `world`.
pub(super) fn names(world: &World) -> NameFinder<NameTarget> {
    let mut names = NameFinder::<NameTarget>::default();
    for list in Collection::TITLED {
        for row in 0..world.count(list) {
            match names.entry(world.record(list, row).label()) {
                Some(meant) if list.has_names() == meant.is_name() => *meant = NameTarget::Several,
                entry => drop(entry.get_or_insert(NameTarget::Record(list, row))),
            }
        }
    }
    names
}

/// Calls `found` with each of a record's texts that no template accounts for.
pub(super) fn fields<'w>(
    world: &'w World,
    lore: &Lore,
    (list, row): (Collection, usize),
    found: &mut dyn FnMut(&str, &'w str),
) {
    let record = world.record(list, row);
    if !record.marks().notes.is_empty() {
        found(NOTES, &record.marks().notes);
    }
    let marks = record.marks();
    if !marks.players_text.is_empty() {
        found(PLAYERS_TEXT, &marks.players_text);
    }
    let is_all_lore = marks.generated && list.is_generated();
    if !is_all_lore || marks.templates.iter().any(|it| it.1 == Templates::TYPED) {
        record.fields(&mut |field, text| {
            let is_own = !text.is_empty() && !matches!(field, "nome" | "ameaca");
            if is_own
                && !marks.is_lore(list, field)
                && template_of(world, lore, record, (field, text)).is_none()
            {
                found(field, text);
            }
        });
    }
}

pub(super) fn every_record(world: &World) -> Vec<(Collection, usize)> {
    let rows = |&list: &Collection| (0..world.count(list)).map(move |row| (list, row));
    Collection::ALL.iter().flat_map(rows).collect()
}

/// A record whose name or title is no longer what it was.
struct Renamed {
    list: Collection,
    row: usize,
    old_row: usize,
    old: String,
    new: String,
}

/// Rewrites the `wanted` fields, and the notes too unless `titles_only`.
pub(super) fn carry_names(
    before: &World,
    world: &mut World,
    lore: &Lore,
    titles_only: bool,
    wanted: impl Fn(&str) -> bool,
) {
    let renamed = renamed(before, world);
    let mut old_names = NameFinder::default();
    for it in &renamed {
        old_names.add(&it.old, it);
        let parts = parts(&it.old).filter(|_| it.list.is_people());
        parts.for_each(|part| old_names.add(part, it));
    }
    let mut texts = Vec::new();
    for at in every_record(world)
        .into_iter()
        .filter(|_| !renamed.is_empty())
    {
        fields(world, lore, at, &mut |field, text| {
            let is_wanted = wanted(field) && !(titles_only && field == NOTES);
            if is_wanted && !old_names.find(text, |_| true).is_empty() {
                texts.push((at, field.to_owned(), text.to_owned()));
            }
        });
    }
    if !texts.is_empty() {
        let renaming = Renaming::new(before, world, &renamed);
        for (at, field, text) in texts {
            let text = renaming.rewrite(world, at, &field, &text);
            for left in old_names.find(&text, |_| true) {
                keep_former_name(world, left.target);
            }
        }
    }
}

/// Remembers a record's old name because some text still has it. It must stay as secret as the new
/// one.
fn keep_former_name(world: &mut World, it: &Renamed) {
    let names = &mut world.record_mut(it.list, it.row).marks_mut().former_names;
    names.retain(|name| *name != it.old && *name != it.new);
    names.push(it.old.clone());
}

fn renamed(before: &World, world: &World) -> Vec<Renamed> {
    let renamed = |(list, row, old_row): (Collection, usize, usize)| {
        let old = before.record(list, old_row).label();
        let new = world.record(list, row).label();
        let is_renamed = old != new && !old.trim().is_empty() && !new.trim().is_empty();
        (is_renamed && Collection::TITLED.contains(&list)).then(|| Renamed {
            list,
            row,
            old_row,
            old: old.into(),
            new: new.into(),
        })
    };
    let changed = world.changed_since(before).into_iter();
    changed.filter_map(renamed).collect()
}

struct Renaming<'a> {
    names: NameFinder<NameTarget>,
    /// By the key of each old name, and of each of its parts that no longer fits.
    renamed: foldhash::HashMap<String, &'a Renamed>,
    /// The keys of the new names that another record has too. Text that was changed to one could
    /// not be changed back.
    shared: HashSet<String>,
    /// Keys of the words by which other characters may be called.
    others: HashSet<String>,
}

impl<'a> Renaming<'a> {
    fn new(before: &World, world: &World, all: &'a [Renamed]) -> Self {
        let (mut names, now) = (names(before), names(world));
        let mut renamed: foldhash::HashMap<_, _> =
            all.iter().map(|it| (key(&it.old), it)).collect();
        for it in all {
            names.add(&it.new, NameTarget::New);
            let is_kept = |part: &&str| parts(&it.new).any(|new| key(new) == key(part));
            for part in parts(&it.old).filter(|part| it.list.is_people() && !is_kept(part)) {
                names.add(part, NameTarget::Part(it.old_row));
                renamed.entry(key(part)).or_insert(it);
            }
        }
        let shared = all
            .iter()
            .filter(|it| now.get(&it.new) == Some(&NameTarget::Several));
        let others = world.npcs.iter().filter(|npc| {
            before
                .npcs
                .get(&npc.id)
                .is_some_and(|old| old.name == npc.name)
        });
        Self {
            others: others.flat_map(|npc| parts(&npc.name)).map(key).collect(),
            shared: shared.map(|it| key(&it.new)).collect(),
            names,
            renamed,
        }
    }

    fn rewrite(
        &self,
        world: &mut World,
        (list, row): (Collection, usize),
        field: &str,
        text: &str,
    ) -> String {
        let (mut changes, mut doubts) = (Vec::new(), Vec::new());
        for mention in self.names.find(text, NameTarget::is_name) {
            let written = &text[mention.name.clone()];
            let stems = ["", "s", "es"].map(|it| key(written).strip_suffix(it).map(str::to_owned));
            let renamed = stems.iter().find_map(|it| self.renamed.get(it.as_ref()?));
            let Some(&renamed) = renamed.filter(|_| mention.wording != Wording::Everyday) else {
                continue;
            };
            let is_sure = match mention.wording {
                _ if self.shared.contains(&key(&renamed.new)) => false,
                Wording::Link => true,
                Wording::Name => !renamed.list.is_people() || !self.others.contains(&key(written)),
                _ => false,
            };
            match *mention.target {
                NameTarget::Record(list, row) if (list, row) != (renamed.list, renamed.old_row) => {
                }
                NameTarget::Record(..) if is_sure => {
                    changes.push((mention.name, renamed.new.as_str()))
                }
                NameTarget::New => {}
                _ => doubts.push(written),
            }
        }
        let record = world.record_mut(list, row);
        let text = replaced(text, changes);
        match field {
            PLAYERS_TEXT => record.marks_mut().players_text = text.clone(),
            NOTES => record.marks_mut().notes = text.clone(),
            _ => record.set_field(field, text.clone()),
        }
        for written in doubts {
            record.marks_mut().doubt(field, DoubtCause::Name, written);
        }
        text
    }
}
