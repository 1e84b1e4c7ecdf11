//! The chronicle's telling of one thing: a step of a scheme, or a quest.

use crate::entries::wording::{Value, Wording, paragraph, uncapitalised, words};
use crate::model::*;

/// Whether an event ended a step of a scheme in this way.
pub(super) fn ends_step(event: &Event, way: &StepEnding) -> bool {
    (event.effects.iter()).any(|it| matches!(it, Change::Scheme { ending, .. } if ending == way))
}

/// What the party chose, to bring about `ending`.
fn choice_of(quest: &Quest, ending: &Event) -> Option<Value> {
    let mut choices = quest.choices.iter();
    let chosen = choices.find(|it| ending.description.ends_with(&it.result))?;
    words(&uncapitalised(chosen.choice.trim_end_matches('.')))
}

impl<'a> Wording<'a> {
    /// One event of a scheme.
    pub(super) fn episode(
        &mut self,
        event: &Event,
        scheme: &Scheme,
        step: Option<usize>,
    ) -> String {
        let (quest, text) = (self.quest_of(event), event.description.clone());
        let Some(step) = step else {
            return match quest {
                Some(quest) => self.errand(quest, event),
                None => text,
            };
        };
        let earlier = scheme.steps[..step]
            .last()
            .into_iter()
            .flat_map(|it| &it.events);
        let mut earlier = earlier.filter_map(|id| self.world.events.get(id));
        let is_forewarned = earlier.any(|it| ends_step(it, &StepEnding::Trailed));
        let step = &scheme.steps[step];
        let at = step
            .events
            .iter()
            .position(|it| *it == event.id)
            .unwrap_or(0);
        let is_triumph = |it: &Event| {
            let is_earned = |it: &Change| matches!(it, Change::Reputation { by: 1.., .. });
            it.quest.is_some() || it.effects.iter().any(is_earned)
        };
        let plan = match at {
            0 => self.say("chronicle_plan", &[("plan", words(&step.plan))]),
            _ => String::new(),
        };
        let events = step
            .events
            .iter()
            .filter_map(|id| self.world.events.get(id));
        let has_tried = { events }.any(|it| it.quest.is_some());
        let sentences = match () {
            _ if step.state == StepState::Foiled && is_triumph(event) => {
                vec![
                    plan,
                    self.say("chronicle_foiled", &[]),
                    text,
                    step.adaptation.clone(),
                ]
            }
            _ if step.state == StepState::Done && at + 1 == step.events.len() => {
                let unopposed = match () {
                    _ if has_tried => String::new(),
                    _ if is_forewarned => self.say("chronicle_forewarned", &[]),
                    _ => self.say("chronicle_unopposed", &[]),
                };
                vec![plan, unopposed, text]
            }
            _ if quest.is_some_and(|it| it.state == QuestState::Done) => {
                let choice = [("choice", quest.and_then(|it| choice_of(it, event)))];
                let allowed = self.say("chronicle_allowed", &[]);
                vec![plan, allowed, self.say("chronicle_choice", &choice), text]
            }
            _ => vec![text, plan],
        };
        paragraph(sentences)
    }

    /// Why a reprisal's quest or an uprising was asked for, unless its event has told that already.
    pub(super) fn premise_of(&self, quest: &'a Quest) -> &'a str {
        let cause = quest
            .cause
            .as_ref()
            .and_then(|id| self.world.events.get(id));
        let is_told = cause.is_some_and(|it| it.description == quest.motive);
        if is_told { "" } else { &quest.motive }
    }

    /// The end of a reprisal's quest, or of an uprising.
    fn errand(&mut self, quest: &'a Quest, ending: &Event) -> String {
        let premise = self.premise_of(quest);
        if quest.state == QuestState::Expired && ending.effects.is_empty() {
            // An uprising that was never heard of needs no ending.
            return Vec::from_iter(premise.is_empty().then_some(&*ending.description)).concat();
        }
        let heir = ending.effects.iter().find_map(|it| match it {
            Change::Ruler { kingdom, heir } => {
                Some([("realm", self.record(kingdom)), ("heir", self.record(heir))])
            }
            _ => None,
        });
        let throne = heir.map(|it| self.say("chronicle_throne", &it));
        paragraph([
            premise,
            &self.deed(quest, ending),
            &throne.unwrap_or_default(),
        ])
    }

    /// What was asked, what lay behind it, and what came of it.
    pub(super) fn deed(&mut self, quest: &Quest, ending: &Event) -> String {
        let city = self.world.cities.get(&quest.city);
        let tyrant = city.and_then(|it| self.tyrant_of(it, ending.start));
        let tyrant = tyrant.filter(|_| quest.scheme.is_none());
        let values = [
            ("task", words(&uncapitalised(&quest.objective))),
            ("city", self.record(&quest.city)),
            ("choice", choice_of(quest, ending)),
            ("twist", words(&quest.complication)),
            ("villain", tyrant.and_then(|it| self.record(it))),
        ];
        let parts: &[&str] = match quest.state {
            QuestState::Done => &["chronicle_task", "chronicle_twist", "chronicle_choice"],
            QuestState::Failed => &["chronicle_attempt", "chronicle_twist", "chronicle_botched"],
            _ => &["chronicle_neglected", "chronicle_unlearnt"],
        };
        let parts = ["chronicle_under"].iter().chain(parts);
        let told = parts.map(|part| self.say(part, &values));
        paragraph(told.chain([ending.description.clone()]))
    }

    /// Whoever held a city in a turn.
    fn tyrant_of(&self, city: &City, turn: u32) -> Option<&'a NpcId> {
        let events = self.world.events.iter();
        let lasting = events.filter(|it| (it.start..it.end).contains(&turn));
        lasting.flat_map(|it| &it.effects).find_map(|it| match it {
            Change::Hold { city: held, npc } if *held == city.id => Some(npc),
            _ => None,
        })
    }
}
