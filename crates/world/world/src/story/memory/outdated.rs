//! Mends the generated texts that speak of the present, when it changes: someone dies, a ruler
//! falls, a lair is cleared. Events are history, and stay as they were.

use std::collections::BTreeSet;

use compact_str::CompactString;
use foldhash::HashMap;
use rng::Dice;

use crate::forge::people::{PERSONALITY_FIELDS, fresh_personality};
use crate::model::Collection::*;
use crate::model::*;
use crate::story::state::StoryState;
use crate::text::GeneratedText;
use crate::text::nouns::{template_of, written};
use crate::text::template::{Blank, Kind, blanks, rewritten};

/// The lists whose texts speak of the present. Schemes look after their own.
const PRESENT: [Collection; 7] = [Places, Factions, Kingdoms, Cities, Npcs, Quests, Rumours];
/// How many wants or secrets are drawn in search of one that is true.
const REDRAWS: usize = 4;

/// A position in [`PRESENT`], and a row.
type Row = (usize, usize);

/// Which records mention whom, so that a death costs no more in a large world than in a small one.
#[derive(Default)]
pub struct Mentions {
    /// How many rows of each list have been read.
    read: [usize; PRESENT.len()],
    by_id: HashMap<CompactString, Vec<Row>>,
    /// The ids of those whose state has changed since the texts were last mended.
    changed: Vec<CompactString>,
    unread: Vec<Row>,
}

impl Mentions {
    pub fn note_change(&mut self, id: &impl AsRef<str>) {
        self.changed.push(id.as_ref().into());
    }

    /// Has a character's texts read again.
    pub fn reread(&mut self, npc: usize) {
        let list = PRESENT.iter().position(|&it| it == Npcs);
        self.unread.extend(list.map(|list| (list, npc)));
    }
}

impl StoryState<'_> {
    /// Mends whatever has gone out of date. The first call reads the whole world, and so also
    /// catches up with the game master's edits.
    pub fn keep_up(&mut self) {
        self.recast_all();
        loop {
            let mut unread = std::mem::take(&mut self.mentions.unread);
            for (at, &list) in PRESENT.iter().enumerate() {
                let count = self.world.count(list);
                let first = std::mem::replace(&mut self.mentions.read[at], count);
                unread.extend((first..count).map(|row| (at, row)));
            }
            unread.retain(|&row| self.is_present(row) && self.index(row));
            let mut due = BTreeSet::from_iter(unread);
            for id in std::mem::take(&mut self.mentions.changed) {
                let mut rows = self.mentions.by_id.remove(&id).unwrap_or_default();
                rows.retain(|&row| self.is_present(row));
                due.extend(&rows);
                self.mentions.by_id.insert(id, rows);
            }
            if due.is_empty() {
                return;
            }
            for row in due {
                if self.is_present(row) && self.mend(row).is_some() {
                    self.index(row);
                }
            }
        }
    }

    /// Whether a record speaks of the present, and turns may mend it.
    fn is_present(&self, (at, row): Row) -> bool {
        let (world, list) = (&*self.world, PRESENT[at]);
        let marks = world.record(list, row).marks();
        marks.can_be_rewritten_by_turns()
            && match list {
                Npcs => world.npcs[row].is_at_large(),
                Rumours => world.rumours[row].stale.is_none(),
                Quests => {
                    let quest = &world.quests[row];
                    quest.is_open() && world.scheme_awaiting(quest).is_none()
                }
                _ => true,
            }
    }

    /// Files a record under each person, monster and lair that it depends on. False if there is
    /// none.
    fn index(&mut self, own @ (at, row): Row) -> bool {
        let record = self.world.record(PRESENT[at], row);
        let mut ids: Vec<&str> = Vec::new();
        for (_, template) in record.marks().templates.iter() {
            let mortal = blanks(template).filter(|it| matches!(it.kind.list(), Npcs | Monsters));
            ids.extend(mortal.map(|it| it.id).filter(|&id| id != record.id()));
        }
        match PRESENT[at] {
            Places => ids.extend(self.world.places[row].keeper.iter().map(AsRef::as_ref)),
            Factions => ids.extend(self.world.factions[row].leader.iter().map(AsRef::as_ref)),
            Quests => {
                let quest = &self.world.quests[row];
                ids.extend(quest.place.iter().map(AsRef::as_ref));
                ids.extend(quest.giver.iter().map(AsRef::as_ref));
            }
            _ => {}
        }
        ids.sort_unstable();
        ids.dedup();
        for &id in &ids {
            self.mentions.by_id.entry(id.into()).or_default().push(own);
        }
        !ids.is_empty()
    }

    /// Whether a mention, in a text about `city`, is no longer true.
    fn is_outdated(&self, blank: &Blank, city: Option<&CityId>) -> bool {
        let world = &*self.world;
        match blank.kind {
            Kind::Monster => self.is_slain(blank.id, city),
            Kind::Npc | Kind::Ruler => world.npcs.find(blank.id).is_some_and(|row| {
                let npc = &world.npcs[row];
                !npc.is_at_large() || blank.kind == Kind::Ruler && !self.rules(npc)
            }),
            _ => false,
        }
    }

    /// Whether a rumour says what is no longer so. It may well tell of the very death or fall that
    /// its event brought.
    pub(super) fn is_overtaken(&self, rumour: &Rumour) -> bool {
        let event = rumour
            .event
            .as_ref()
            .and_then(|id| self.world.events.get(id));
        let is_the_news = |blank: &Blank| {
            let mut changes = event.iter().flat_map(|it| &it.effects);
            changes.any(|change| match change {
                Change::Death { npc } | Change::Jail { npc, jailed: true } => {
                    npc.as_ref() == blank.id
                }
                Change::Lair { was: Some(was), .. } => was.as_ref() == blank.id,
                Change::Ruler { heir, .. } => {
                    let npcs = &self.world.npcs;
                    let fallen = npcs.find(blank.id).filter(|_| heir.as_ref() != blank.id);
                    fallen.is_some_and(|row| npcs[row].is_at_large())
                }
                _ => false,
            })
        };
        let mut mentions = rumour.marks.templates.iter().flat_map(|it| blanks(it.1));
        mentions.any(|it| self.is_outdated(&it, Some(&rumour.city)) && !is_the_news(&it))
    }

    /// `None` if the record needed nothing.
    fn mend(&mut self, (at, row): Row) -> Option<()> {
        let (world, list) = (&*self.world, PRESENT[at]);
        let id = world.record(list, row).id();
        let mut dice = world
            .dice()
            .stream("upkeep")
            .stream(id)
            .nth(world.turn().into());
        let city = match list {
            Rumours => {
                let turn = self
                    .is_overtaken(&world.rumours[row])
                    .then(|| world.turn())?;
                self.world.rumours[row].stale = Some(turn);
                return None;
            }
            Quests => return self.mend_quest(row, &mut dice),
            Places => Some(world.places[row].city.clone()),
            Factions => Some(world.factions[row].city.clone()),
            Npcs => Some(world.npcs[row].city.clone()),
            Cities => Some(world.cities[row].id.clone()),
            _ => None,
        };
        let mut has_changed = self.inherit((list, row), &mut dice).is_some();
        let record = self.world.record(list, row);
        let past = self.lore.word(self.world.language(), "no_longer");
        let is_wrong =
            |template: &str| blanks(template).any(|it| self.is_outdated(&it, city.as_ref()));
        let wrong = record
            .marks()
            .templates
            .iter()
            .filter(|&(field, template)| {
                let text = || record.field(field).unwrap_or_default();
                field != "nome"
                    && !template.starts_with(past)
                    && is_wrong(template)
                    && template_of(self.world, self.lore, record, (field, text())).is_some()
            });
        let wrong = Vec::from_iter(wrong.map(|it| (it.0.to_owned(), it.1.to_owned())));
        let mut mended = Vec::new();
        for (field, template) in wrong {
            // Players who learnt a secret keep it, as a thing of the past.
            let is_learnt = field == "segredo" && record.marks().shows(list, &field);
            let slot = PERSONALITY_FIELDS.iter().position(|it| *it == field);
            let home = city.as_ref().and_then(|id| self.world.cities.position(id));
            let fresh = slot.zip(home).filter(|_| list == Npcs && !is_learnt);
            let fresh = fresh.and_then(|(slot, home)| {
                let draw = |_| fresh_personality(self, home, row, &mut dice)[slot].clone();
                (0..REDRAWS)
                    .map(draw)
                    .find(|it| !it.text.is_empty() && !is_wrong(&it.template))
            });
            let is_new = fresh.is_some();
            let rest = template.split_inclusive(". ").filter(|it| !is_wrong(it));
            let template = match rest.collect::<String>().trim_end() {
                "" => format!("{past} {template}"),
                rest => rest.into(),
            };
            let text = written(self.world, self.lore, &template).unwrap_or_default();
            mended.push((
                field,
                fresh.unwrap_or(GeneratedText { text, template }),
                is_new,
            ));
        }
        for (field, generated, is_new) in mended {
            let record = self.world.record_mut(list, row);
            record
                .marks_mut()
                .revealed_fields
                .retain(|it| !is_new || *it != field);
            record.marks_mut().templates.set(&field, generated.template);
            record.set_field(&field, generated.text);
            has_changed = true;
        }
        has_changed.then_some(())
    }

    /// A new ruler inherits a quest. One that has lost its people or its monster lapses.
    fn mend_quest(&mut self, row: usize, dice: &mut Dice) -> Option<()> {
        let (world, quest) = (&*self.world, &self.world.quests[row]);
        let mentions = || quest.marks.templates.iter().flat_map(|it| blanks(it.1));
        let is_fallen = |it: &Blank| it.kind == Kind::Ruler && self.is_outdated(it, None);
        let succession = mentions().find(is_fallen).and_then(|blank| {
            let fallen = &world.npcs[world.npcs.find(blank.id)?];
            let ruler = world.kingdoms.get(&fallen.kingdom)?.ruler.clone()?;
            let has_a_part = quest
                .giver
                .iter()
                .chain(&quest.opponent)
                .any(|it| *it == ruler);
            (ruler != fallen.id && !has_a_part).then(|| (fallen.id.clone(), ruler))
        });
        if let Some((fallen, ruler)) = &succession {
            self.rename_in((Quests, row), fallen, ruler, |_| true);
        }
        let (world, quest) = (&*self.world, &self.world.quests[row]);
        let lair = quest
            .place
            .as_ref()
            .and_then(|id| world.places.position(id));
        let giver = quest.giver.as_ref().and_then(|id| world.npcs.get(id));
        let mentions = quest.marks.templates.iter().flat_map(|it| blanks(it.1));
        let is_untrue = { mentions }.any(|it| self.is_outdated(&it, Some(&quest.city)));
        if giver.is_some_and(|it| !it.is_at_large())
            || lair.is_some_and(|lair| self.has_lost(lair, &quest.threat))
            || is_untrue
        {
            self.lapse(row, dice);
        }
        succession.map(drop)
    }

    /// Has the `wanted` generated fields of a record speak of `to` in place of `from`.
    pub(in crate::story) fn rename_in(
        &mut self,
        (list, row): (Collection, usize),
        from: &NpcId,
        to: &NpcId,
        wanted: impl Fn(&str) -> bool,
    ) {
        let (world, record) = (&*self.world, self.world.record(list, row));
        let renamed = |(field, template): (&str, &str)| {
            if !template.contains(from.as_ref()) || !wanted(field) {
                return None;
            }
            template_of(world, self.lore, record, (field, record.field(field)?))?;
            let template = rewritten(template, |blank, template| {
                let is_them = blank.kind.list() == Npcs && blank.id == from.as_ref();
                let id = if is_them { to.as_ref() } else { blank.id };
                Blank { id, ..blank }.write(template);
            });
            Some((
                field.to_owned(),
                written(world, self.lore, &template)?,
                template,
            ))
        };
        let fields: Vec<_> = record
            .marks()
            .templates
            .iter()
            .filter_map(renamed)
            .collect();
        for (field, text, template) in fields {
            let record = self.world.record_mut(list, row);
            record.marks_mut().templates.set(&field, template);
            record.set_field(&field, text);
        }
    }
}
