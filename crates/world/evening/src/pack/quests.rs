//! The three hooks, and the ways in which each can end.

use world::Ending;
use world::model::*;

use super::staging::pay_of;
use super::{Hook, Writer};
use crate::content::{days, joined, record, sentence};
use crate::hooks::site_of;
use crate::numbers::{Opponent, SIDE_FIGHT};
use crate::outline::{Fight, LineKind, Topic};
use crate::played::{Deed, TickGroup};
use crate::script::{is_rewritten, step_of};

impl<'w> Writer<'w> {
    pub(super) fn hooks(&mut self) -> Vec<Topic> {
        let hooks = self.hooks.clone().into_iter();
        hooks.map(|it| self.hook(it)).collect()
    }

    fn hook(&mut self, hook: Hook<'w>) -> Topic {
        let (quest, staging) = (hook.quest, self.stagings[hook.rank].clone());
        let or = |own: &str, other: String| sentence(if own.is_empty() { &other } else { own });
        let mut topic = Topic::new(&quest.title, &self.whereabouts(hook));
        topic.mark = hook.letter.into();
        topic.record = Some(record(Collection::Quests, &quest.id));
        topic.aloud(&joined(&[&quest.motive, &sentence(&quest.objective)], " "));
        let coins = self.say("coins", &[&pay_of(quest).to_string()]);
        let pay = [&*or(&quest.reward, coins), &staging.text("pay")];
        topic.plain(&self.word("pay"), &joined(&pay, " "));
        topic.plain(&self.word("if_asked"), &staging.text("ask"));
        let truth = [&*sentence(&quest.complication), &staging.text("truth")];
        topic.plain(&self.word("truth"), &joined(&truth, " "));
        self.cast_named(hook);
        if hook.rank == 0 {
            return topic;
        }
        if hook.lair.is_some() {
            topic.plain("", &self.word("unmapped"));
        } else {
            self.add_scenes(hook, &mut topic, SIDE_FIGHT);
        }
        self.add_endings(hook, &mut topic);
        topic
    }

    /// A hook's obstacle, unless its script has its own version of that.
    pub(super) fn obstacle(&self, Hook { quest, rank, .. }: Hook<'w>) -> &'w str {
        let is_new = is_rewritten(self.world, self.lore, quest, "obstaculo", &quest.obstacle)
            || self.stagings[rank].is("stock");
        if is_new { &quest.obstacle } else { "" }
    }

    /// The fight against a hook's foes, of as many as give this `strain`.
    pub(super) fn threat(&mut self, hook: Hook<'w>, strain: f32) -> Fight {
        let Some(monster) = hook.monster else {
            let (name, count) = (self.word("hireling"), self.roster.heroes.count);
            return self
                .roster
                .fight(Opponent::Band(&name, ""), Some(count), strain);
        };
        // A lair's own script is about one creature, which only fifth edition's numbers can make a
        // match for the party.
        let staging = &self.stagings[hook.rank];
        let is_a_character =
            hook.lair.is_some() && !staging.is("stock") && monster.nature != Nature::Human;
        let is_alone = is_a_character && (!self.evening.own_rules || staging.is("gentle"));
        let count = if is_alone { 1 } else { self.band_of(hook) };
        (self.roster).fight(Opponent::Monster(monster), Some(count), strain)
    }

    /// How many of its monster a hook's quest has. Its text speaks of a band in the plural, so a
    /// band keeps its size.
    fn band_of(&self, hook: Hook) -> u32 {
        let quest = Quest {
            threat: hook.monster.map(|it| it.name.clone()).unwrap_or_default(),
            ..hook.quest.clone()
        };
        let foes = party::Encounter::of(self.world, Some(&quest)).foes;
        match quest.alone || foes.iter().any(|it| it.chief) {
            true => 1,
            false => (foes.first()).map_or(1, |it| it.count.min(self.roster.heroes.count + 1)),
        }
    }

    /// Whoever a hook names has a part in it.
    fn cast_named(&mut self, hook: Hook<'w>) {
        let (world, quest) = (self.world, hook.quest);
        let script = self.stagings[hook.rank].all_words();
        let texts = [
            &quest.motive,
            &quest.objective,
            &quest.complication,
            &script,
        ];
        let is_distinct =
            |it: &&Npc| it.name.contains(' ') || it.city == quest.city && !it.name.is_empty();
        for npc in world.npcs.iter().filter(is_distinct) {
            if texts.iter().any(|it| it.contains(&npc.name)) {
                self.give_part(Some(npc), "part_named", hook.letter);
            }
        }
    }

    /// "Crypt of Vela, 2 days · until 19 Skarmun 412".
    fn whereabouts(&self, hook: Hook) -> String {
        let (quest, site) = (hook.quest, site_of(self.world, hook.quest));
        let row = self.world.row_of(site.list, &site.id);
        let name = row.map_or("", |row| self.world.record(site.list, row).label());
        let place = match self.days.to(&self.start, &site) {
            0 if hook.lair.is_none() => self.word("in_town"),
            // The journey's weather may make it longer than it is on the map.
            _ if hook.rank == 0 => name.into(),
            count @ 1..1_000_000 => format!("{name}, {}", days(self.world, count)),
            _ => name.into(),
        };
        let time = match (&quest.state, quest.deadline) {
            (QuestState::Available, Some(turn)) => self.say("until", &[&self.date(turn)]),
            (QuestState::Available, None) => String::new(),
            (state, _) => self.lore.word(self.world.language(), state.token()).into(),
        };
        let far_end = quest.far_end(self.world);
        let far_end = far_end.filter(|_| self.stagings[hook.rank].is("away"));
        let place = far_end.map_or(place, |it| self.say("bound_for", &[&it.name]));
        joined(
            &[hook.giver.map_or("", |it| &it.name), &place, &time],
            " · ",
        )
    }

    pub(super) fn endings(&mut self) -> Vec<Topic> {
        let mut topic = Topic::default();
        self.add_endings(self.hooks[0], &mut topic);
        let main = self.hooks[0];
        let payer = main
            .giver
            .map_or_else(|| self.word("the_crier"), |it| it.name.clone());
        let home = &self.town().name;
        let back = match self.fair_days {
            0 => String::new(),
            count => self.say("way_back", &[&days(self.world, count)]),
        };
        let waits = sentence(&self.say("homecoming_is", &[&payer, home]));
        let far = Some(&main.quest.city).filter(|it| main.lair.is_some() && **it != self.town().id);
        let paid_there = far.map(|it| self.say("paid_there", &[self.city_name(it)]));
        let text = joined(&[&back, &waits, &paid_there.unwrap_or_default()], " ");
        topic.plain(&self.word("homecoming"), &text);
        self.ticks.sort_by(|a, b| a.hook.cmp(&b.hook));
        Vec::from_iter(Some(topic).filter(|it| !it.lines.is_empty()))
    }

    fn add_endings(&mut self, hook: Hook<'w>, topic: &mut Topic) {
        let (quest, letter) = (hook.quest, hook.letter);
        let staging = self.stagings[hook.rank].clone();
        self.add_said(topic, staging.each("after"));
        let (done, failed) = (self.word("they_succeed"), self.word("they_fail"));
        let mut endings = Vec::new();
        // Most endings of a scheme's step begin with the same words, which are printed once.
        let foiled = step_of(self.world, quest).map_or("", |it| &it.foiled);
        topic.plain(&self.word("if_stopped"), foiled);
        for (index, outcome) in (0..).zip(&quest.choices) {
            let key = format!("{letter}{}", index + 1);
            let choice = if outcome.choice.is_empty() {
                &done
            } else {
                &outcome.choice
            };
            let choice = choice.trim_end_matches('.');
            let result = outcome
                .result
                .strip_prefix(foiled)
                .unwrap_or(&outcome.result);
            match result.is_empty() {
                true => topic.add(LineKind::Tick, "", &sentence(choice)),
                false => topic.add(LineKind::Tick, choice, result),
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
