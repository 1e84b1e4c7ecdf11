//! Rerolls quests, events and rumours.

use super::{Reroller, fresh};
use crate::forge::places;
use crate::lore::Slot;
use crate::model::*;
use crate::story::Scene;
use crate::story::roles::Roles;
use crate::text::template::{Kind, blanks};
use crate::text::{GeneratedText, SetGenerated};

impl Reroller<'_> {
    pub(super) fn quest(&mut self, row: usize) -> Option<()> {
        let old = Some(self.story.world.quests[row].clone()).filter(Quest::is_open)?;
        let city = self.city_row(&old.city)?;
        let unoffered = self.story.world.quests.clone();
        let offered = self.story.offer(city, None, &mut self.dice)?;
        let quests = &mut self.story.world.quests;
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

    /// Rerolls only the words of an event, since its effects have already happened.
    pub(super) fn event(&mut self, row: usize) -> Option<()> {
        let mut narrator = self.narrator();
        let (story, world) = (&self.story, &*self.story.world);
        let old = &world.events[row];
        let rule = &story.lore.event[story.event_rule(&old.template)?];
        if !rule.effects.0.iter().all(|effect| effect.is_mild()) {
            return None;
        }
        let given = Roles {
            npc: old.npc.as_ref().and_then(|id| world.npcs.position(id)),
            near: old
                .other_city
                .as_ref()
                .and_then(|id| world.cities.position(id)),
            god: (old.marks.templates.iter().flat_map(|it| blanks(it.1)))
                .filter(|it| it.kind == Kind::Article)
                .filter_map(|it| world.articles.find(it.id))
                .find(|&row| world.articles[row].kind == ArticleKind::God),
            ..Roles::at(story.city_of(row)?)
        };
        let tellings = story.tellings(rule, &given);
        let generate = || {
            let variant = *self.dice.pick(&tellings)?;
            let text = &rule.text[variant as usize].text;
            let scene = Scene {
                who: Some(&rule.who),
                threat: Some(&rule.threat),
                bond: rule.bond.as_ref(),
                ..Scene::for_texts([&rule.title, text, &rule.impact], [])
            };
            let roles = story.cast(&scene, given.clone(), &mut self.dice)?;
            let npc = roles.npc.filter(|_| scene.slots.has(Slot::Npc));
            let mut passage = story.passage(&mut narrator, &roles);
            let mut say = |text| passage.sentence(text);
            let words = [say(&rule.title)?, say(text)?, say(&rule.impact)?];
            (given.near.is_none() || roles.near == given.near)
                .then(|| (words, npc.map(|npc| world.npcs[npc].id.clone()), variant))
        };
        let (words, npc, variant) = fresh(generate, |it| it.0[1].text != old.description)?;
        let event = &mut self.story.world.events[row];
        for (field, generated) in ["titulo", "descricao", "impacto"].into_iter().zip(words) {
            event.set_generated(field, generated);
        }
        (event.npc, event.variant) = (npc, variant);
        Some(())
    }

    pub(super) fn rumour(&mut self, row: usize) -> Option<()> {
        let city = self.city_row(&self.story.world.rumours[row].city)?;
        let mut deck = self.deck(&self.story.lore.rumour);
        let mut narrator = self.narrator();
        let new = fresh(
            || places::rumour(&self.story, city, &mut deck, &mut narrator, &mut self.dice),
            |new| {
                self.story
                    .world
                    .rumours
                    .iter()
                    .all(|known| known.text != new.text)
            },
        )?;
        let rumour = &mut self.story.world.rumours[row];
        for field in ["texto", "verdade"] {
            rumour.set_generated(field, GeneratedText::of(&new, field));
        }
        Some(())
    }
}
