//! The chronicle's telling of one thing: a step of a scheme, or a quest.

use crate::entries::wording::{Value, Wording, paragraph, uncapitalised, words};
use crate::model::*;

/// Whether an event ended a step of a scheme in this way.
pub(super) fn ends_step(event: &Event, way: &StepEnding) -> bool {
    (event.effects.iter()).any(|it| matches!(it, Change::Scheme { ending, .. } if ending == way))
}

/// Whether the party was paid, in this event, to let a step go ahead.
pub(super) fn is_bribe(world: &World, event: &Event) -> bool {
    let quest = event.quest.as_ref().and_then(|id| world.quests.get(id));
    quest.is_some_and(|it| it.state == QuestState::Done) && ends_step(event, &StepEnding::Allowed)
}

fn events_of<'w>(world: &'w World, steps: &[SchemeStep]) -> Vec<&'w Event> {
    let ids = steps.iter().flat_map(|it| &it.events);
    ids.filter_map(|id| world.events.get(id)).collect()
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
        let world = self.world;
        let previous = events_of(world, &scheme.steps[step.saturating_sub(1)..step]);
        let is_forewarned = previous
            .iter()
            .any(|it| ends_step(it, &StepEnding::Trailed));
        let is_exposed = |steps: &[SchemeStep]| {
            (events_of(world, steps).iter()).any(|it| ends_step(it, &StepEnding::Exposed))
        };
        let (knew, learns) = (
            is_exposed(&scheme.steps[..step]),
            is_exposed(&scheme.steps[step..=step]),
        );
        let last_foiled =
            (scheme.steps[..step].iter()).rposition(|it| it.state == StepState::Foiled);
        let since = events_of(world, &scheme.steps[last_foiled.unwrap_or(0)..step]);
        let was_bought = since.iter().any(|it| is_bribe(world, it));
        let events = events_of(world, &scheme.steps[step..=step]);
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
        let has_tried = events.iter().any(|it| it.quest.is_some());
        let sentences = match () {
            _ if step.state == StepState::Foiled && is_triumph(event) => {
                vec![
                    plan,
                    self.say(
                        if was_bought {
                            "chronicle_repentant"
                        } else {
                            "chronicle_foiled"
                        },
                        &[],
                    ),
                    text,
                    step.adaptation.clone(),
                ]
            }
            _ if step.state == StepState::Done && at + 1 == step.events.len() => {
                let unopposed = match () {
                    _ if has_tried => String::new(),
                    _ if is_forewarned => self.say("chronicle_forewarned", &[]),
                    _ if knew => self.say("chronicle_unready", &[]),
                    _ => self.say("chronicle_unopposed", &[]),
                };
                let city = [("city", self.record(&event.city))];
                let price = match () {
                    _ if learns => self.say("chronicle_unproved", &city),
                    _ if events.iter().any(|it| is_bribe(world, it)) => {
                        self.say("chronicle_disgraced", &city)
                    }
                    _ => String::new(),
                };
                vec![plan, unopposed, text, price]
            }
            _ if quest.is_some_and(|it| it.state == QuestState::Done) => {
                let choice = [("choice", quest.and_then(|it| choice_of(it, event)))];
                let reason = if learns {
                    "chronicle_curious"
                } else {
                    "chronicle_tempted"
                };
                let allowed = self.say(reason, &[]);
                vec![plan, allowed, self.say("chronicle_choice", &choice), text]
            }
            _ => vec![text, plan],
        };
        paragraph(sentences)
    }

    /// That the party once took money from the lieutenant who now leads this scheme, if it did.
    pub(super) fn old_bribe(&mut self, scheme: &Scheme) -> String {
        let world = self.world;
        let steps = world
            .schemes
            .iter()
            .filter(|it| it.id != scheme.id)
            .flat_map(|it| &it.steps);
        let paid = steps
            .filter(|it| it.agent == scheme.villain)
            .flat_map(|it| &it.events);
        let mut paid = paid.filter_map(|id| world.events.get(id));
        let payer = self
            .record(&scheme.villain)
            .filter(|_| paid.any(|it| is_bribe(world, it)));
        self.say("chronicle_old_bribe", &[("villain", payer)])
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
        let values = [
            ("task", words(&uncapitalised(&quest.objective))),
            ("city", self.record(&quest.city)),
            ("choice", choice_of(quest, ending)),
            ("twist", words(&quest.complication)),
        ];
        let has_twist = !quest.complication.is_empty();
        // The last choice of a plot is one that it offers whatever its twist.
        let is_of_a_plot =
            quest.marks.generated && self.lore.quest.iter().any(|it| it.key == quest.template);
        let last = quest.choices.last().filter(|_| has_twist && is_of_a_plot);
        let is_aside = last.is_some_and(|it| ending.description.ends_with(&it.result));
        let parts: &[&str] = match quest.state {
            QuestState::Done if is_aside => {
                &["chronicle_task", "chronicle_twist", "chronicle_aside"]
            }
            QuestState::Done => &["chronicle_task", "chronicle_twist", "chronicle_choice"],
            QuestState::Failed if has_twist => &["chronicle_attempt", "chronicle_undone"],
            QuestState::Failed => &["chronicle_attempt", "chronicle_botched"],
            _ => &["chronicle_neglected", "chronicle_unlearnt"],
        };
        let told = parts.iter().map(|part| self.say(part, &values));
        paragraph(told.chain([ending.description.clone()]))
    }
}
