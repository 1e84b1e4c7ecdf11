//! "Previously…": the story so far, to read aloud at the start of an evening.

use super::wording::{Value, Wording, choice_made, chosen, paragraph, uncapitalised, words};
use crate::lore::Lore;
use crate::model::*;
use crate::players::Audience;
use crate::text::GeneratedText;
use crate::text::template::blanks;

/// The recap tells at most this many schemes and promises, and at least this many deeds.
const MOST_TOLD: usize = 3;
/// More deeds than any one session has. It bounds the recap of a table that stops preparing evenings.
const MOST_DEEDS: usize = 20;
const MOST_NEWS: usize = 2;
/// News older than this many turns is left out. The party's own deeds never are.
const FRESH_TURNS: u32 = 8;

/// The paragraphs of a recap, in the order in which they are read.
pub struct Recap {
    /// What the party did.
    pub deeds: Vec<String>,
    /// What happened without it.
    pub news: Vec<String>,
    /// What it knows of the schemes, where it is, and what it has promised.
    pub outlook: Vec<String>,
}

impl World {
    /// A few paragraphs. They are written from the players' view, so they hold no secret.
    pub fn recap(&self, lore: &Lore) -> Vec<String> {
        let recap = self.recap_in_parts(lore);
        [recap.deeds, recap.news, recap.outlook].concat()
    }

    pub fn recap_in_parts(&self, lore: &Lore) -> Recap {
        let view = self.view(Audience::Players);
        let mut recap = Wording::new(view.world(), lore);
        let told = recap.deeds_to_tell(self);
        let parts = [
            recap.deeds(self, &told),
            recap.news(self, &told),
            vec![recap.leads(), recap.now()],
        ];
        let [deeds, news, outlook] =
            parts.map(|part| Vec::from_iter(part.into_iter().filter(|it| !it.is_empty())));
        Recap {
            deeds,
            news,
            outlook,
        }
    }
}

/// Whether a field of a quest is still in the lore's words. Taking a quest is an edit, after which
/// only its templates show that.
fn is_from_lore(quest: &Quest, field: &str) -> bool {
    quest.marks.generated || quest.marks.templates.get(field).is_some()
}

fn latest<'w>(most: usize, events: impl DoubleEndedIterator<Item = &'w Event>) -> Vec<&'w Event> {
    let mut latest: Vec<_> = events.rev().take(most).collect();
    latest.reverse();
    latest
}

impl<'a> Wording<'a> {
    /// The step that the party foiled by `event`, if it was one.
    fn foiled_by(&self, event: &Event) -> Option<&SchemeStep> {
        let scheme = self.world.schemes.get(event.scheme.as_ref()?)?;
        let step = scheme
            .steps
            .iter()
            .find(|it| it.events.contains(&event.id))?;
        let is_earned = |it: &Change| matches!(it, Change::Reputation { by: 1.., .. });
        let is_deed = event.quest.is_some() || event.effects.iter().any(is_earned);
        (step.state == StepState::Foiled && is_deed).then_some(step)
    }

    fn is_deed(&self, event: &Event) -> bool {
        let quest = event
            .quest
            .as_ref()
            .and_then(|id| self.world.quests.get(id));
        quest.is_some_and(Quest::is_tried) || self.foiled_by(event).is_some()
    }

    /// All that the party has done since its last evening began or, if it has had none, in the week
    /// of its latest deed.
    fn deeds_to_tell(&self, whole: &World) -> Vec<&'a Event> {
        let deeds = Vec::from_iter(self.world.events.iter().filter(|it| self.is_deed(it)));
        let before =
            (whole.evening.as_ref()).and_then(|it| whole.events.position(it.recap_after.as_ref()?));
        let is_new = |deed: &&&Event| match before {
            Some(_) => whole.events.position(&deed.id) > before,
            None => deeds.last().is_some_and(|it| it.start == deed.start),
        };
        let count = deeds.iter().rev().take_while(is_new).count();
        latest(count.clamp(MOST_TOLD, MOST_DEEDS), deeds.into_iter())
    }

    /// A paragraph for each.
    fn deeds(&mut self, whole: &World, deeds: &[&Event]) -> Vec<String> {
        let world = self.world;
        let mut paragraphs = Vec::new();
        for event in deeds {
            let quest = event.quest.as_ref().and_then(|id| world.quests.get(id));
            let deed = self.foiled_by(event).and_then(|it| words(&it.deed));
            // Only the lore's objectives are sure to begin with a verb.
            let is_lore = |it: &&Quest| {
                whole
                    .quests
                    .get(&it.id)
                    .is_some_and(|it| is_from_lore(it, "objetivo"))
            };
            let task = quest
                .filter(is_lore)
                .map(|it| &it.objective)
                .filter(|it| !it.is_empty());
            let part = match quest.map(|it| &it.state) {
                _ if deed.is_some() => "recap_foiled",
                Some(QuestState::Failed) if task.is_some() => "recap_botched",
                Some(QuestState::Failed) => "recap_failed",
                _ if task.is_some() => "recap_task",
                _ => "recap_done",
            };
            let values = [
                ("deed", deed),
                ("city", self.record(&event.city)),
                ("quest", quest.and_then(|it| words(&it.title))),
                ("task", task.and_then(|it| words(&uncapitalised(it)))),
            ];
            let choice = self
                .choice(whole, &event.id)
                .filter(|_| part == "recap_task");
            paragraphs.push(paragraph([
                self.say(part, &values),
                self.say("recap_choice", &[("choice", choice)]),
                event.description.clone(),
            ]));
        }
        paragraphs
    }

    /// What the party chose to do in a quest, if the lore worded it and it names nothing unknown.
    fn choice(&self, whole: &World, ending: &EventId) -> Option<Value> {
        let ending = whole.events.get(ending)?;
        let quest = whole.quests.get(ending.quest.as_ref()?)?;
        let at = choice_made(quest, ending)?;
        let field = Quest::outcome_field(Some(at), "escolha");
        let template = GeneratedText::of(quest, &field).template;
        let is_known = template != Templates::TYPED
            && is_from_lore(quest, &field)
            && quest.marks.hidden_fields.is_empty()
            && blanks(&template).all(|it| self.world.row_of(it.kind.list(), it.id).is_some());
        chosen(&quest.choices[at]).filter(|_| is_known)
    }

    /// What the party has found out of each scheme that goes on.
    fn leads(&mut self) -> String {
        let (mut sentences, mut unexplained) = (Vec::new(), Vec::new());
        let schemes = self.world.schemes.iter().rev().filter(|it| !it.is_over());
        for scheme in schemes.take(MOST_TOLD) {
            let villain = self.record(&scheme.villain);
            let ahead = scheme.steps.iter().find(|it| !it.is_over());
            let plan = ("plan", ahead.and_then(|it| words(&it.plan)));
            let last = scheme
                .steps
                .iter()
                .rev()
                .flat_map(|it| it.events.first())
                .next();
            let last = last.and_then(|id| self.world.events.get(id));
            let city = last.and_then(|it| self.world.cities.get(it.city.as_ref()?));
            let city = city.filter(|_| ahead.is_none() && villain.is_none());
            unexplained.extend(city.map(|it| &*it.name));
            sentences.extend([
                self.say("recap_plan", &[plan]),
                self.say("recap_villain", &[("villain", villain)]),
                self.say("recap_base", &[("base", self.record(&scheme.base))]),
            ]);
        }
        unexplained.dedup();
        let cities = [("city", self.listed(&unexplained))];
        sentences.push(self.say("recap_loose_end", &cities));
        paragraph(sentences)
    }

    fn news(&mut self, whole: &World, deeds: &[&Event]) -> Vec<String> {
        let world = self.world;
        // What befell "a local" in "a house in town" is not worth reading out.
        let unknowns = ["some_man", "some_woman", "some_place", "some_faction"].map(|key| {
            let words = self.word(key);
            words.split_once(' ').map_or(words, |it| it.1)
        });
        let is_vague = |it: &Event| unknowns.iter().any(|noun| it.description.contains(noun));
        let is_news = |it: &&Event| {
            (it.start..=it.start.saturating_add(FRESH_TURNS)).contains(&world.turn())
                && it.quest.is_none()
                && !it.description.is_empty()
                && (it.is_momentous() || !is_vague(it))
                && (it.npc.is_some() || it.is_momentous() || !it.effects.is_empty())
                && !it
                    .effects
                    .iter()
                    .any(|it| matches!(it, Change::Keeper { .. } | Change::Leader { .. }))
                && !self.is_deed(it)
        };
        let here = world.party_city().map(|it| &it.id);
        let mut events: Vec<&Event> = world.events.iter().filter(is_news).collect();
        // The sign of a step is no news once something has come of it.
        let steps = whole.schemes.iter().flat_map(|it| &it.steps);
        let signs = steps
            .filter(|it| it.events.len() > 1)
            .map(|it| &it.events[0]);
        let signs = Vec::from_iter(signs);
        // Nor is what befell a town before the party last acted there.
        let is_overtaken =
            |it: &Event| (deeds.iter()).any(|deed| deed.city == it.city && deed.start > it.start);
        events.retain(|it| !signs.contains(&&it.id) && !is_overtaken(it));
        events.sort_by_key(|it| {
            (
                it.is_momentous(),
                it.scheme.is_some(),
                it.city.as_ref() == here,
            )
        });
        let mut events = latest(MOST_NEWS, events.into_iter());
        events.sort_by_key(|it| it.start);
        let mut last = None;
        Vec::from_iter(events.iter().map(|event| {
            let before = last.replace(&event.city);
            match before {
                None => self.located("recap_meanwhile", event),
                Some(city) if *city == event.city => event.description.clone(),
                Some(_) => self.located("news_from", event),
            }
        }))
    }

    /// Where and when the party is, and what it has promised.
    fn now(&mut self) -> String {
        let world = self.world;
        let date = words(&world.date_of_day(world.day().into()));
        let mut sentences = vec![self.say("recap_date", &[("date", date)])];
        let position = world.party_position().and_then(|it| it.city);
        let city = position.and_then(|id| world.cities.get(&id));
        sentences.extend(city.map(|it| world.welcome(self.lore, it).text));
        let taken = world
            .quests
            .iter()
            .filter(|it| it.state == QuestState::Taken);
        for quest in taken.take(MOST_TOLD) {
            let (part, promise) = match quest.objective.is_empty() {
                true => ("recap_taken", &quest.title),
                false => ("recap_promise", &quest.objective),
            };
            sentences.push(self.say(part, &[("promise", words(promise))]));
        }
        paragraph(sentences)
    }
}
