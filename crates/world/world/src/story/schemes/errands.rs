//! What a scheme brings about besides its steps: reprisals against the party, and the rising of a
//! city against its victor.

use rng::Dice;

use super::quests::FOR_THE_END;
use super::step_text;
use crate::lore::ErrandRule;
use crate::model::*;
use crate::story::state::StoryState;
use crate::story::telling::{Cast, joined};
use crate::text::{GeneratedText, SetGenerated};

const REPRISAL_PATIENCE: u32 = 6;
const UPRISING_PATIENCE: u32 = 30;

impl<'a> StoryState<'a> {
    /// The least used of `rules` that is not worn, with its key.
    fn freshest(
        &self,
        list: &str,
        rules: &'a [ErrandRule],
        dice: &mut Dice,
    ) -> Option<(String, &'a ErrandRule)> {
        let mut rules = Vec::from_iter(rules.iter().map(|it| (format!("{list}/{}", it.key), it)));
        rules.retain(|it| !self.is_worn(&it.0));
        dice.shuffle(&mut rules);
        rules.into_iter().min_by_key(|it| self.uses(&it.0))
    }

    /// The antagonist answers the latest step that was foiled, where it was foiled.
    pub(super) fn strike_back(&mut self, row: usize, dice: &mut Dice) -> Option<()> {
        let (world, scheme) = (&*self.world, &self.world.schemes[row]);
        let at = (scheme.steps.iter()).rposition(|it| it.state == StepState::Foiled)?;
        let city = self
            .stage(scheme, at)
            .filter(|&it| self.is_open_to_news(it))?;
        let (key, rule) = self.freshest("reprisal", &self.lore.reprisal, dice)?;
        let deed = match scheme.steps[at].deed.is_empty() {
            true => self.write(&key, &Cast::at(city), |it| it.name("scheme_deed"))?,
            false => step_text(scheme, at, "feito"),
        };
        let aide = scheme.lieutenants.first().or(scheme.villain.as_ref());
        let mut cast = self.company(scheme, aide, city).quote("deed", deed);
        let quest = scheme.steps[at]
            .quest
            .as_ref()
            .and_then(|id| world.quests.get(id));
        cast.roles.npc = self.giver(
            &self.people_around(city, dice),
            quest.and_then(|it| it.giver.as_ref()),
        );
        let texts = [&rule.title, &rule.text];
        let event = self.event_from_texts(&key, EventKind::Criminal, texts, &cast)?;
        let mut changes = self.planned(&rule.effects, &cast.roles);
        changes.push(Change::Reputation {
            city: world.cities[city].id.clone(),
            by: rule.reputation.into(),
        });
        let event = self.record_for((row, at), event, city, changes, dice);
        self.offer_errand(
            (key, rule),
            (row, event),
            cast,
            Vec::new(),
            REPRISAL_PATIENCE,
        )
    }

    /// What becomes of a reprisal whose quest is withdrawn.
    pub(in crate::story) fn overtaken(&self, quest: &Quest, city: usize) -> Option<GeneratedText> {
        let key = quest.template.strip_prefix("reprisal/")?;
        let rule = self.lore.reprisal.iter().find(|it| it.key == key)?;
        let text = self.write(&quest.template, &Cast::at(city), |it| {
            it.sentence(&rule.overtaken)
        });
        text.filter(|it| !it.text.is_empty())
    }

    /// Offers the freeing of the city that the victory in the row `event` has put under a heel.
    pub(super) fn offer_uprising(
        &mut self,
        row: usize,
        event: usize,
        dice: &mut Dice,
    ) -> Option<()> {
        let (scheme, city) = (&self.world.schemes[row], self.city_of(event)?);
        let tyrant = self.world.holder(&self.world.cities[city])?;
        let mut freeing = self.liberation(city, self.world.npcs.position(&tyrant.id));
        freeing.push(Change::Reputation {
            city: self.world.cities[city].id.clone(),
            by: FOR_THE_END,
        });
        let rule = self.freshest("uprising", &self.lore.uprising, dice)?;
        let mut cast = self.company(scheme, None, city);
        let has_served = |&row: &usize| {
            let id = &self.world.npcs[row].id;
            scheme.lieutenants.contains(id)
                || scheme.steps.iter().any(|it| it.agent.as_ref() == Some(id))
        };
        let people = self.bystanders(scheme, city, dice);
        cast.roles.npc = people.into_iter().find(|it| !has_served(it));
        self.offer_errand(rule, (row, event), cast, freeing, UPRISING_PATIENCE)
    }

    /// `always` is what each of the quest's choices does besides its own effects.
    fn offer_errand(
        &mut self,
        (key, rule): (String, &ErrandRule),
        (row, cause): (usize, usize),
        mut cast: Cast,
        always: Vec<Change>,
        patience: u32,
    ) -> Option<()> {
        cast.roles.foes = self.human_foe(&rule.foes);
        let outcome = |effects, always: &[Change]| Outcome {
            effects: [always, &self.planned(effects, &cast.roles)].concat(),
            ..Outcome::default()
        };
        let mut quest = Quest {
            choices: (rule.choice.iter().map(|it| outcome(&it.effects, &always))).collect(),
            neglect: Some(outcome(&rule.ignored.effects, &[])),
            deadline: Some(self.world.turn() + patience),
            cause: Some(self.world.events[cause].id.clone()),
            template: key.clone(),
            ..self.bare_quest(&self.world.schemes[row], &cast, &rule.kind)
        };
        let victory = self.rule_of_victory(&self.world.schemes[row]);
        let is_jailed = always.iter().any(|it| matches!(it, Change::Jail { .. }));
        self.write(&key, &cast, |passage| {
            quest.set_generated("recompensa", passage.name("scheme_reward")?);
            let mut motive = passage.sentence(&rule.text)?;
            let mut aftermath = GeneratedText::default();
            if !always.is_empty() {
                let hold = victory.and_then(|it| passage.sentence(&it.hold));
                let hold = hold.filter(|it| !it.text.is_empty());
                let hold = hold.or_else(|| passage.say("uprising_opening"));
                motive = joined(hold.unwrap_or_default(), motive);
                let fate = passage.say("uprising_jailed").filter(|_| is_jailed);
                let freed = victory.and_then(|it| passage.sentence(&it.freed));
                aftermath = joined(fate.unwrap_or_default(), freed.unwrap_or_default());
            }
            quest.set_generated("motivo", cast.owned(motive));
            let mut say = |field: &str, text, after: Option<&GeneratedText>| {
                let text = joined(passage.sentence(text)?, after.cloned().unwrap_or_default());
                quest.set_generated(field, cast.owned(text));
                Some(())
            };
            say("titulo", &rule.quest, None)?;
            say("objetivo", &rule.objective, None)?;
            say("complicacao", &rule.complication, None)?;
            let choices = (0..).map(Some).zip(&rule.choice);
            for (choice, outcome) in choices.chain([(None, &rule.ignored)]) {
                let field = |key| Quest::outcome_field(choice, key);
                say(&field("escolha"), &outcome.action, None)?;
                say(
                    &field("resultado"),
                    &outcome.result,
                    choice.and(Some(&aftermath)),
                )?;
            }
            Some(())
        })?;
        let quest = self.world.quests.add(quest);
        self.note_quest(quest);
        Some(())
    }
}
