//! The chronicle's telling of one thing: a step of a scheme, or a quest.

use crate::entries::wording::{Wording, choice_made, chosen, paragraph, uncapitalised, words};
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

/// Whether the party met the antagonist's terms in this event.
pub(super) fn is_settlement(event: &Event) -> bool {
    event.quest.is_some() && ends_step(event, &StepEnding::Settled)
}

fn events_of<'w>(world: &'w World, steps: &[SchemeStep]) -> Vec<&'w Event> {
    let ids = steps.iter().flat_map(|it| &it.events);
    ids.filter_map(|id| world.events.get(id)).collect()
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
        let is_finale = scheme.is_finale(step);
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
        let plan = if at == 0 { &step.plan } else { "" }.to_owned();
        let deed = events.iter().find(|it| it.quest.is_some());
        let sentences = match () {
            _ if step.state == StepState::Foiled && is_triumph(event) => {
                let is_at_base = is_finale && scheme.base.is_some();
                let is_called = !was_bought && !is_at_base;
                let client = self.client_value(quest.filter(|_| is_called));
                let called = if client.is_some() {
                    "chronicle_called"
                } else {
                    "chronicle_foiled"
                };
                let values = [
                    ("client", client),
                    ("villain", self.record(&scheme.villain)),
                    ("base", self.record(&scheme.base)),
                ];
                let arrival = [
                    ("chronicle_repentant", was_bought),
                    ("chronicle_finale", is_at_base),
                    (called, is_called),
                ];
                let arrival = arrival.into_iter().filter(|it| it.1);
                let arrival = paragraph(arrival.map(|it| self.sparingly(it.0, &values)));
                let fight = quest.map(|it| self.fight(it, event)).unwrap_or_default();
                let terms = quest.filter(|_| is_settlement(event));
                let terms = terms.map(|it| self.decision(it, event)).unwrap_or_default();
                vec![plan, arrival, fight, terms, text, step.adaptation.clone()]
            }
            _ if step.state == StepState::Done && at + 1 == step.events.len() => {
                let frame = match () {
                    _ if is_forewarned => "chronicle_forewarned",
                    _ if knew => "chronicle_unready",
                    _ => "chronicle_unopposed",
                };
                let absence = deed.is_none().then(|| self.absence(frame, step, event));
                let city = [("city", self.record(&event.city))];
                let price = match deed {
                    // The party learns a name only after the step that it paid with.
                    Some(deed) if learns => {
                        paragraph([&deed.description, &self.say("chronicle_unproved", &city)])
                    }
                    Some(deed) if is_bribe(world, deed) => {
                        self.sparingly("chronicle_disgraced", &city)
                    }
                    _ => String::new(),
                };
                vec![plan, absence.unwrap_or_default(), text, price]
            }
            _ => match quest.filter(|it| it.state == QuestState::Done) {
                Some(quest) if learns => {
                    let reason = self.sparingly("chronicle_curious", &[]);
                    vec![plan, reason, self.decision(quest, event)]
                }
                Some(_) => vec![plan, self.sparingly("chronicle_tempted", &[]), text],
                None => vec![text, plan],
            },
        };
        paragraph(sentences)
    }

    fn decision(&mut self, quest: &Quest, ending: &Event) -> String {
        let choice = choice_made(quest, ending).and_then(|at| chosen(&quest.choices[at]));
        self.say("chronicle_choice", &[("choice", choice)])
    }

    /// That the party emptied a lair by a fight, where the ending that it chose does not say so.
    fn fight(&mut self, quest: &Quest, ending: &Event) -> String {
        let emptied = |changes: &[Change]| {
            changes.iter().find_map(|it| match it {
                Change::Lair { place, was, .. } => {
                    Some([("lair", self.record(place)), ("tenant", self.record(was))])
                }
                _ => None,
            })
        };
        let choice = choice_made(quest, ending).map(|at| &quest.choices[at]);
        let is_untold = choice.is_some_and(|it| emptied(&it.effects).is_none());
        let values = emptied(&ending.effects).filter(|_| is_untold);
        let part = match quest.scheme {
            Some(_) => "chronicle_guard",
            None => "chronicle_fight",
        };
        values.map_or_else(String::new, |it| self.say(part, &it))
    }

    /// Why a reprisal's quest or an uprising was asked for, unless its event has told that already.
    pub(super) fn premise_of(&mut self, quest: &Quest) -> String {
        let cause = quest
            .cause
            .as_ref()
            .and_then(|id| self.world.events.get(id));
        let is_told = cause.is_some_and(|it| it.description == quest.motive);
        if is_told {
            String::new()
        } else {
            self.motive(quest)
        }
    }

    /// The end of a reprisal's quest, or of an uprising.
    fn errand(&mut self, quest: &'a Quest, ending: &Event) -> String {
        if quest.state == QuestState::Expired && ending.effects.is_empty() {
            // An uprising that was never heard of needs no ending.
            return match quest.template.starts_with("uprising/") {
                true => String::new(),
                false => paragraph([
                    &self.sparingly("chronicle_overtaken", &[]),
                    &ending.description,
                ]),
            };
        }
        paragraph([
            self.premise_of(quest),
            self.deed("chronicle_errand", quest, ending),
            self.throne(ending),
        ])
    }

    /// Whose throne changed hands, if the event leaves that out.
    pub(super) fn throne(&mut self, event: &Event) -> String {
        let is_named = |id| {
            (self.world.kingdoms.get(id)).is_some_and(|it| event.description.contains(&it.name))
        };
        let heir = event.effects.iter().find_map(|it| match it {
            Change::Ruler { kingdom, heir } if !is_named(kingdom) => {
                Some([("realm", self.record(kingdom)), ("heir", self.record(heir))])
            }
            _ => None,
        });
        heir.map_or_else(String::new, |it| self.say("chronicle_throne", &it))
    }

    /// What lives in a quest's lair, unless those who asked for help have named it.
    fn tenant(&mut self, quest: &Quest) -> String {
        let world = self.world;
        let is_named = [&quest.motive, &quest.objective].map(|it| it.contains(&quest.threat));
        let monster = world.monsters.iter().find(|it| it.name == quest.threat);
        let monster = monster.filter(|_| quest.kind == QuestKind::Lair && is_named == [false; 2]);
        let values = [
            ("lair", self.record(&quest.place)),
            ("tenant", monster.and_then(|it| self.record(&it.id))),
        ];
        let lair = quest.place.as_ref().and_then(|id| world.places.get(id));
        match lair.is_some_and(|it| quest.objective.ends_with(&format!("{}.", it.name))) {
            true => self.say("chronicle_tenant_there", &values),
            false => self.say("chronicle_tenant", &values),
        }
    }

    /// That an escort crosses a border, if it does.
    fn abroad(&mut self, quest: &Quest) -> String {
        let end = quest.far_end(self.world);
        let home = self.world.cities.get(&quest.city).map(|it| &it.kingdom);
        let end = end.filter(|it| quest.kind == QuestKind::Escort && Some(&it.kingdom) != home);
        let values = [
            ("near", end.and_then(|it| self.record(&it.id))),
            ("foe", end.and_then(|it| self.record(&it.kingdom))),
        ];
        self.sparingly("chronicle_abroad", &values)
    }

    /// What was asked, as the part `opening` has it, and what came of it. The truth behind a quest
    /// is told only with an ending that answers it, which a failure's does not.
    pub(super) fn deed(&mut self, opening: &str, quest: &Quest, ending: &Event) -> String {
        let values = [("task", words(&uncapitalised(&quest.objective)))];
        let result = ending.description.clone();
        paragraph(match quest.state {
            QuestState::Done => vec![
                self.say(opening, &values),
                self.abroad(quest),
                self.tenant(quest),
                match quest.complication.is_empty() {
                    true => String::new(),
                    false => self.sparingly("chronicle_twist", &[]),
                },
                quest.complication.clone(),
                self.decision(quest, ending),
                result,
                self.fight(quest, ending),
            ],
            QuestState::Failed => vec![
                self.say("chronicle_attempt", &values),
                self.abroad(quest),
                self.sparingly(&format!("chronicle_setback_{}", quest.kind.token()), &[]),
                result,
            ],
            _ => vec![self.say("chronicle_neglected", &values), result],
        })
    }
}
