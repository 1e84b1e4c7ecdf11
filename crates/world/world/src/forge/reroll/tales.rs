//! Rerolls quests, events and rumours.

use super::{Roller, fresh};
use crate::forge::places;
use crate::lore::Slot;
use crate::model::*;
use crate::story::Scene;
use crate::story::roles::Roles;
use crate::text::{Tell, Told};

impl Roller<'_> {
    pub(super) fn quest(&mut self, row: usize) -> Option<()> {
        let old = Some(self.stage.world.quests[row].clone()).filter(Quest::is_open)?;
        let city = self.city_row(&old.city)?;
        let unoffered = self.stage.world.quests.clone();
        let offered = self.stage.offer(city, None, &mut self.dice)?;
        let quests = &mut self.stage.world.quests;
        let new = quests[offered].clone();
        *quests = unoffered;
        quests[row] = Quest {
            id: old.id,
            marks: Marks {
                templates: new.marks.templates.clone(),
                ..old.marks
            },
            extra: old.extra,
            ..new
        };
        Some(())
    }

    /// What an event did stays done, so it is only told another way.
    pub(super) fn event(&mut self, row: usize) -> Option<()> {
        let (stage, world) = (&self.stage, &*self.stage.world);
        let old = &world.events[row];
        let rule = &stage.lore.event[stage.event_rule(&old.template)?];
        if !rule.effects.0.iter().all(|effect| effect.is_mild()) {
            return None;
        }
        let given = Roles {
            npc: old.npc.as_ref().and_then(|id| world.npcs.position(id)),
            near: old
                .other_city
                .as_ref()
                .and_then(|id| world.cities.position(id)),
            ..Roles::at(stage.city_of(row)?)
        };
        let tell = || {
            let text = self.dice.pick(&rule.text)?;
            let scene = Scene {
                who: Some(&rule.who),
                threat: Some(&rule.threat),
                bond: rule.bond.as_ref(),
                ..Scene::telling([&rule.title, text, &rule.impact], [])
            };
            let roles = stage.cast(&scene, given.clone(), &mut self.dice)?;
            let npc = roles.npc.filter(|_| scene.slots.has(Slot::Npc));
            let words = [&rule.title, text, &rule.impact]
                .map(|text| roles.sentence(world, stage.lore, text));
            (given.near.is_none() || roles.near == given.near)
                .then(|| (words, npc.map(|npc| world.npcs[npc].id.clone())))
        };
        let (words, npc) = fresh(tell, |told| told.0[1].text != old.description)?;
        let event = &mut self.stage.world.events[row];
        for (field, told) in ["titulo", "descricao", "impacto"].into_iter().zip(words) {
            event.tell(field, told);
        }
        event.npc = npc;
        Some(())
    }

    pub(super) fn rumour(&mut self, row: usize) -> Option<()> {
        let city = self.city_row(&self.stage.world.rumours[row].city)?;
        let mut deck = self.deck(&self.stage.lore.rumour);
        let new = fresh(
            || places::rumour(&self.stage, city, &mut deck, &mut self.dice),
            |new| {
                self.stage
                    .world
                    .rumours
                    .iter()
                    .all(|known| known.text != new.text)
            },
        )?;
        let rumour = &mut self.stage.world.rumours[row];
        for field in ["texto", "verdade"] {
            rumour.tell(field, Told::of(&new, field));
        }
        Some(())
    }
}
