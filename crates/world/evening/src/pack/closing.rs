//! What the party takes away, what comes of doing nothing, and the handout.

use world::model::*;
use world::{Audience, Edit, Reveal};

use super::Writer;
use crate::content::{joined, record, sentence, told};
use crate::outline::{LineKind, Topic};
use crate::players::card;

/// How many schemes' next moves are told.
const MAX_MOVES: usize = 2;

impl Writer<'_> {
    pub(super) fn treasure(&self) -> Vec<Topic> {
        let (mut topic, mut total) = (Topic::default(), 0_u32);
        let mut hoards = Vec::new();
        for room in &self.sheet.rooms {
            let parts = room.parts.iter().filter(|it| it.kind == PartKind::Treasure);
            if let Some(coins) = parts.map(|it| it.coins).reduce(u32::saturating_add) {
                total = total.saturating_add(coins);
                hoards.push(room.number.to_string());
            }
        }
        if !hoards.is_empty() {
            let key = if hoards.len() == 1 { "hoard" } else { "hoards" };
            topic.plain(
                "",
                &self.say(key, &[&total.to_string(), &hoards.join(", ")]),
            );
        }
        // A lair has things of its own that are worth keeping.
        if hoards.is_empty() {
            let mut narrator = self.narrator("prize");
            let mut passage = self.passage(&mut narrator);
            let [name, effect] = ["prize", "prize.effect"].map(|it| told(&mut passage, it));
            topic.plain(
                &name,
                &joined(&[&effect, &self.word("prize_as_thanks")], " "),
            );
        }
        vec![topic]
    }

    pub(super) fn neglect(&self) -> Vec<Topic> {
        let (world, mut topic) = (self.world, Topic::default());
        for hook in self.hooks.iter().filter(|it| it.quest.is_open()) {
            let quest = hook.quest;
            let deadline = quest
                .deadline
                .filter(|_| quest.state == QuestState::Available);
            let date = deadline.map(|it| self.date(it)).unwrap_or_default();
            let result = quest.neglect.as_ref().map_or("", |it| &it.result);
            let result = if result.is_empty() {
                &self.word("nothing_changes")
            } else {
                result
            };
            topic.add(
                LineKind::Plain,
                &joined(&[hook.letter, &date], ", "),
                result,
            );
        }
        let own = self.scheme.map(|it| &it.id);
        let mut moves = world.next_moves();
        let is_hooked = |id: &SchemeId| {
            self.hooks
                .iter()
                .any(|it| it.quest.scheme.as_ref() == Some(id))
        };
        moves.retain(|it| own.is_none_or(|own| *own == it.scheme.id) || is_hooked(&it.scheme.id));
        moves.sort_by_key(|it| Some(&it.scheme.id) != own);
        for (rank, next) in moves.iter().take(MAX_MOVES).enumerate() {
            let label = joined(&[&next.scheme.title, &self.date(next.turn)], ", ");
            let step = next.step;
            let result = sentence(if step.result.is_empty() {
                &step.plan
            } else {
                &step.result
            });
            if topic.lines.iter().any(|it| it.text == result) || rank > 0 && own.is_none() {
                continue;
            }
            match rank {
                0 => topic.plain(&label, &result),
                _ => topic.spare(LineKind::Plain, &label, &result),
            };
        }
        Vec::from_iter(Some(topic).filter(|it| !it.lines.is_empty()))
    }

    /// The main hook's notice, as the players' view would have it once they are told of the hook.
    pub(super) fn handout(&self) -> Vec<Topic> {
        let quest = record(Collection::Quests, &self.hooks[0].quest.id);
        let what = Reveal::Records(vec![quest.clone()]);
        let told = self.world.after(self.lore, Edit::Reveal { what }).ok();
        let card = told.and_then(|it| card(&it.0.view(Audience::Players), self.lore, &quest));
        Vec::from_iter(card.map(|card| {
            let mut topic = Topic::new(&card.title, "");
            for paragraph in &card.paragraphs {
                topic.plain("", paragraph);
            }
            topic.record = Some(quest);
            topic
        }))
    }
}
