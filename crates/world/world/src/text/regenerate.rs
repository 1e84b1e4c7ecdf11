//! Writes generated prose again from its templates, where an edit changed whom it is about.

use foldhash::{HashMap, HashSet};

use super::nouns::{Subject, is_feminine, template_of, written};
use super::template::{self, Blank, Kind};
use crate::lore::Lore;
use crate::model::any::AnyRecord;
use crate::model::*;

/// A link that led to one record, and now leads to another.
#[derive(Clone)]
pub(super) struct Swap {
    pub list: Collection,
    pub from: String,
    pub to: String,
}

pub(super) struct Regenerator<'a> {
    before: &'a World,
    lore: &'a Lore,
    /// The records whose mentions would now be worded differently.
    changed: HashSet<(Collection, CompactId)>,
    /// For a record's list and row, the swaps that its own templates follow.
    swaps: HashMap<(Collection, usize), Vec<Swap>>,
}

type CompactId = compact_str::CompactString;

/// The links of a record that an edit pointed elsewhere.
pub(super) fn swaps(
    (before, old): (&World, &dyn AnyRecord),
    (world, new): (&World, &dyn AnyRecord),
) -> Vec<Swap> {
    let single_links = |world: &World, record: &dyn AnyRecord| {
        let mut links = Vec::new();
        record.links("", &mut |field, list, id| {
            links.extend(field.ends_with("_id").then(|| (field, list, id.to_owned())));
        });
        // The steps of a scheme repeat their fields, which therefore lead to no one record.
        if record.field("acordo").is_some() {
            links.retain(|it| matches!(it.0, "vilao_id" | "base_id" | "alvo_id"));
        }
        let threat = record.field("ameaca");
        let monster = threat.and_then(|name| world.monsters.iter().find(|it| it.name == name));
        links.extend(monster.map(|it| ("ameaca", Collection::Monsters, it.id.to_string())));
        links
    };
    let now = single_links(world, new);
    let swap = |(field, list, from): (&str, Collection, String)| {
        let to = now.iter().find(|it| it.0 == field && it.2 != from)?;
        // A capital or a ruler that was deleted is followed by another, but keeps its story.
        world.row_of(list, &from)?;
        Some(Swap {
            list,
            from,
            to: to.2.clone(),
        })
    };
    let mut swaps: Vec<_> = (single_links(before, old).into_iter().filter_map(swap)).collect();
    // A threat also changes when its monster is only renamed.
    let is_renamed = |swap: &Swap| {
        let [was, is] = [before, world].map(|it| Subject::of(it, Kind::Monster, &swap.from));
        swap.list == Collection::Monsters && was != is
    };
    swaps.retain(|swap| !is_renamed(swap));
    swaps
}

impl<'a> Regenerator<'a> {
    pub fn new(before: &'a World, lore: &'a Lore) -> Self {
        Self {
            before,
            lore,
            changed: HashSet::default(),
            swaps: HashMap::default(),
        }
    }

    /// Notes which of a record's links changed, such as a new giver, home or partner, so that its
    /// prose will follow them.
    pub fn follow_links(
        &mut self,
        world: &World,
        (list, row): (Collection, usize),
        old: &dyn AnyRecord,
    ) {
        let swaps = swaps((self.before, old), (world, world.record(list, row)));
        if swaps.is_empty() {
            return;
        }
        if let (Collection::Relations, [swap]) = (list, &swaps[..]) {
            // The want and the secret of the character who stays were written about the former
            // partner.
            let relation = &world.relations[row];
            let stays = [&relation.a, &relation.b].map(|id| world.npcs.position(id));
            for npc in stays.into_iter().flatten() {
                if world.npcs[npc].id.as_ref() != swap.to {
                    let own = self.swaps.entry((Collection::Npcs, npc)).or_default();
                    own.push(swap.clone());
                }
            }
        }
        self.swaps.entry((list, row)).or_default().extend(swaps);
    }

    pub fn note_changes(&mut self, world: &World) {
        for change @ (list, row, _) in world.changed_since(self.before) {
            if is_worded_differently(self.before, world, change) {
                let id = world.record(list, row).id();
                self.changed.insert((list, id.into()));
            }
        }
    }

    /// Rewrites the `wanted` fields of one list. True if any changed.
    pub fn regenerate(
        &self,
        world: &mut World,
        list: Collection,
        wanted: impl Fn(&str) -> bool,
    ) -> bool {
        if self.changed.is_empty() && self.swaps.is_empty() {
            return false;
        }
        let mut has_changed = false;
        for row in 0..world.count(list) {
            let record = world.record(list, row);
            let swaps = self.swaps.get(&(list, row)).map_or(&[][..], Vec::as_slice);
            let regenerated = |(field, template): (&str, &str)| {
                if !wanted(field) || swaps.is_empty() && !self.is_touched(template) {
                    return None;
                }
                let text = record.field(field)?;
                template_of(self.before, self.lore, record, (field, text))?;
                let new = template::rewritten(template, |blank, template| {
                    self.revise(world, swaps, blank, template)
                });
                let new_text = written(world, self.lore, &new)?;
                (new != template || new_text != text).then(|| (field.to_owned(), new, new_text))
            };
            let regenerated: Vec<_> = record
                .marks()
                .templates
                .iter()
                .filter_map(regenerated)
                .collect();
            for (field, template, text) in regenerated {
                let record = world.record_mut(list, row);
                record.marks_mut().templates.set(&field, template);
                record.set_field(&field, text);
                has_changed = true;
            }
        }
        has_changed
    }

    fn is_touched(&self, template: &str) -> bool {
        let is_changed = |it: Blank| self.changed.contains(&(it.kind.list(), it.id.into()));
        // Searching for a few ids is much quicker than parsing.
        let may_be =
            self.changed.len() > 4 || self.changed.iter().any(|it| template.contains(&*it.1));
        may_be && template::blanks(template).any(is_changed)
    }

    /// Appends the blank `old` to `template`, updated for the edit.
    fn revise(&self, world: &World, swaps: &[Swap], old: Blank, template: &mut String) {
        let swap = (swaps.iter()).find(|it| it.list == old.kind.list() && it.from == old.id);
        let mut blank = Blank {
            id: swap.map_or(old.id, |swap| &swap.to),
            ..old
        };
        let npc = |world: &'_ World, id| {
            world
                .npcs
                .find(id)
                .filter(|_| old.kind.list() == Collection::Npcs)
        };
        let (Some(was), Some(is)) = (npc(self.before, old.id), npc(world, blank.id)) else {
            return blank.write(template);
        };
        let (was, is) = (&self.before.npcs[was], &world.npcs[is]);
        let said = old.wording(is_feminine(was));
        let mut wordings = old.wordings.map(str::to_owned);
        if old.kind == Kind::Ruler
            && swap.is_none()
            && said == Some(&was.trade)
            && was.trade != is.trade
        {
            wordings = self.lore.title(world.language(), &is.trade);
        } else if is_feminine(is).is_none() {
            // The lore has no wording for other genders, so the words stay and a doubt is raised.
            wordings = said.map(|said| {
                let [masculine, feminine] = [false, true].map(|it| old.wording(Some(it)));
                [masculine.unwrap_or(""), feminine.unwrap_or(""), said].join("|")
            });
        }
        blank.wordings = wordings.as_deref();
        if blank.wordings.is_none() {
            blank.kind = Kind::Npc;
        }
        blank.write(template);
    }
}

/// Whether mentions of a record would now be worded differently.
fn is_worded_differently(
    before: &World,
    world: &World,
    (list, row, old): (Collection, usize, usize),
) -> bool {
    let differs = |kind| Subject::at(before, kind, old) != Subject::at(world, kind, row);
    match list {
        Collection::Kingdoms => differs(Kind::Realm) || differs(Kind::Good),
        Collection::Npcs => {
            let (old, new) = (&before.npcs[old], &world.npcs[row]);
            (&old.name, &old.trade, is_feminine(old)) != (&new.name, &new.trade, is_feminine(new))
        }
        _ => Kind::of(list).is_some_and(differs),
    }
}
