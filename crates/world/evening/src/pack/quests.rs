//! The three hooks, and the ways in which each can end.

use world::model::*;
use world::{Ending, Narrator};

use super::{Hook, Writer};
use crate::content::{PARTS, days, joined, record, sentence, sentences};
use crate::hooks::site_of;
use crate::numbers::{Opponent, SIDE_FIGHT};
use crate::outline::{Fight, LineKind, Topic};
use crate::played::{Deed, TickGroup};

impl<'w> Writer<'w> {
    pub(super) fn hooks(&mut self) -> Vec<Topic> {
        let hooks = self.hooks.clone().into_iter().enumerate();
        hooks
            .map(|(rank, hook)| self.hook(hook, rank == 0))
            .collect()
    }

    fn hook(&mut self, hook: Hook<'w>, is_mapped: bool) -> Topic {
        let quest = hook.quest;
        let mut topic = Topic::new(&quest.title, &self.whereabouts(hook));
        topic.mark = hook.letter.into();
        topic.record = Some(record(Collection::Quests, &quest.id));
        topic.aloud(&quest.motive);
        topic.plain(&self.word("job"), &sentence(&quest.objective));
        topic.plain(&self.word("pay"), &sentence(&quest.reward));
        topic.plain(&self.word("truth"), &quest.complication);
        let opponent = quest
            .opponent
            .as_ref()
            .and_then(|id| self.world.npcs.get(id));
        self.give_part(opponent, "part_opponent", hook.letter);
        self.cast_named(hook);
        // Each hook takes up the list of voices where the one before it left off.
        let earlier = self.hooks.iter().take_while(|it| it.letter != hook.letter);
        let used = earlier.map(|it| it.quest.strangers.len() as u32).sum();
        let mut narrator = Narrator::resumed(&PARTS, self.dice("voices"), used);
        let voice = |it: &Stranger| {
            let voice = self.passage(&mut narrator).name("voice");
            format!(
                "{} {}",
                it.name,
                voice.map(|it| it.text).unwrap_or_default()
            )
        };
        let is_named = |it: &&Stranger| texts_of(quest).iter().any(|text| text.contains(&it.name));
        let voices: Vec<String> = quest.strangers.iter().filter(is_named).map(voice).collect();
        topic.plain(&self.word("voices"), &sentence(&voices.join("; ")));
        if is_mapped {
            return topic;
        }
        for clue in sentences(&quest.clues) {
            topic.add(LineKind::Item, "", clue);
        }
        self.add_scheme_clues(hook, &mut topic);
        topic.fights.extend(self.threat(hook, SIDE_FIGHT));
        let foes: Vec<String> = topic
            .fights
            .iter()
            .map(|&it| self.roster.describe(it))
            .collect();
        let trouble = joined(&[&quest.obstacle, &sentence(&foes.concat())], " ");
        topic.plain(&self.word("trouble"), &trouble);
        if hook.lair.is_none() {
            topic.plain(&self.word("run_it"), &self.how_to_run(hook));
        }
        if let Some(lair) = hook.lair {
            topic.plain(
                &lair.name,
                &joined(&[&lair.description, &self.word("unmapped")], " "),
            );
        }
        self.add_endings(hook, &mut topic);
        topic
    }

    /// The fight against a hook's monster, of as many as give this `strain`.
    pub(super) fn threat(&mut self, hook: Hook<'w>, strain: f32) -> Option<Fight> {
        let monster = hook.monster?;
        let foes = party::Encounter::of(self.world, Some(hook.quest)).foes;
        let is_alone = hook.quest.alone || foes.iter().any(|it| it.chief);
        let count = match is_alone {
            true => Some(1),
            // A quest's text speaks of a band in the plural, so a band keeps its size.
            false => foes
                .first()
                .map(|it| it.count.min(self.roster.heroes.count + 1)),
        };
        Some((self.roster).fight(Opponent::Monster(monster), count, strain))
    }

    /// Whoever a quest's own texts name has a part in it.
    fn cast_named(&mut self, hook: Hook<'w>) {
        let quest = hook.quest;
        let texts = texts_of(quest);
        let locals = self.world.npcs.iter().filter(|it| it.city == quest.city);
        for npc in locals.filter(|npc| texts.iter().any(|it| it.contains(&npc.name))) {
            self.give_part(Some(npc), "part_named", hook.letter);
        }
    }

    /// "Crypt of Vela, 2 days · until 19 Skarmun 412".
    fn whereabouts(&self, hook: Hook) -> String {
        let (quest, site) = (hook.quest, site_of(self.world, hook.quest));
        let row = self.world.row_of(site.list, &site.id);
        let name = row.map_or("", |row| self.world.record(site.list, row).label());
        let place = match self.days.to(&self.start, &site) {
            0 if hook.lair.is_none() => self.word("in_town"),
            count @ 1..1_000_000 => format!("{name}, {}", days(self.world, count)),
            _ => name.into(),
        };
        let time = match (&quest.state, quest.deadline) {
            (QuestState::Available, Some(turn)) => self.say("until", &[&self.date(turn)]),
            (QuestState::Available, None) => String::new(),
            (state, _) => self.lore.word(self.world.language(), state.token()).into(),
        };
        let place = match self.escorted_to(hook) {
            Some(city) => {
                let far = self
                    .days
                    .to(&self.start, &record(Collection::Cities, &city.id));
                self.say("bound_for", &[&city.name, &days(self.world, far.min(999))])
            }
            None => place,
        };
        joined(
            &[hook.giver.map_or("", |it| &it.name), &place, &time],
            " · ",
        )
    }

    /// The city that an escort's objective names, besides the one that it leaves.
    pub(super) fn escorted_to(&self, hook: Hook) -> Option<&'w City> {
        let quest = Some(hook.quest).filter(|it| it.kind == QuestKind::Escort)?;
        let others = self.world.cities.iter().filter(|it| it.id != quest.city);
        let named = others.filter(|it| !it.name.is_empty() && quest.objective.contains(&it.name));
        named.max_by_key(|it| it.name.len())
    }

    pub(super) fn endings(&mut self) -> Vec<Topic> {
        let mut topic = Topic::default();
        self.add_endings(self.hooks[0], &mut topic);
        let main = self.hooks[0];
        let payer = main
            .giver
            .map_or_else(|| self.word("the_crier"), |it| it.name.clone());
        let home = self.city_name(main.giver.map_or(&main.quest.city, |it| &it.city));
        topic.plain(
            &self.word("homecoming"),
            &sentence(&self.say("homecoming_is", &[&payer, home])),
        );
        self.ticks.sort_by(|a, b| a.hook.cmp(&b.hook));
        Vec::from_iter(Some(topic).filter(|it| !it.lines.is_empty()))
    }

    fn add_endings(&mut self, hook: Hook<'w>, topic: &mut Topic) {
        let (quest, letter) = (hook.quest, hook.letter);
        let (done, failed) = (self.word("they_succeed"), self.word("they_fail"));
        let mut endings = Vec::new();
        for (index, outcome) in (0..).zip(&quest.choices) {
            let key = format!("{letter}{}", index + 1);
            let choice = if outcome.choice.is_empty() {
                &done
            } else {
                &outcome.choice
            };
            let choice = choice.trim_end_matches('.');
            match outcome.result.is_empty() {
                true => topic.add(LineKind::Tick, "", &sentence(choice)),
                false => topic.add(LineKind::Tick, choice, &outcome.result),
            };
            endings.push((key, choice.to_owned(), Ending::Choice(index)));
        }
        if endings.is_empty() {
            endings.push((format!("{letter}1"), done, Ending::Choice(0)));
        }
        endings.push((format!("{letter}-failed"), failed, Ending::Failed));
        if !quest.is_open() {
            return;
        }
        let name = Some(format!("{letter}. {}", quest.title));
        if quest.state == QuestState::Available {
            let (key, deed) = (format!("{letter}-taken"), Deed::Take(quest.id.clone()));
            self.tick(key, TickGroup::Hooks, self.word("they_take"), deed)
                .hook = name.clone();
        }
        for (key, label, ending) in endings {
            let deed = Deed::End(quest.id.clone(), ending);
            self.tick(key, TickGroup::Hooks, label, deed).hook = name.clone();
        }
    }
}

fn texts_of(quest: &Quest) -> [&String; 5] {
    [
        &quest.motive,
        &quest.objective,
        &quest.complication,
        &quest.clues,
        &quest.obstacle,
    ]
}
