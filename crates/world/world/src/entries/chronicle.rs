//! The chronicle of a campaign: a chapter for each scheme, and then the rest of its history.

use std::collections::{HashMap, HashSet};
use std::fmt;

use serde::Serialize;
use ts_rs::TS;

use super::wording::{Wording, paragraph, uncapitalised, words};
use crate::lore::Lore;
use crate::model::*;
use crate::players::View;
use crate::story::reputation::Standing;
use crate::story::why::signed;

/// A chapter that is not a scheme's tells only this many things: the latest.
const MOST_TOLD: usize = 60;

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export, export_to = "world/")]
pub struct Chronicle {
    pub title: String,
    pub subtitle: String,
    pub chapters: Vec<Chapter>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export_to = "world/")]
pub struct Chapter {
    pub heading: String,
    pub paragraphs: Vec<Paragraph>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export_to = "world/")]
pub struct Paragraph {
    /// Empty for a paragraph that is of no one time.
    pub date: String,
    pub text: String,
}

/// As plain text, which is also Markdown.
impl fmt::Display for Chronicle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "# {}\n\n{}", self.title, self.subtitle)?;
        for chapter in &self.chapters {
            write!(f, "\n\n## {}", chapter.heading)?;
            for Paragraph { date, text } in &chapter.paragraphs {
                let gap = if date.is_empty() { "" } else { ". " };
                write!(f, "\n\n{date}{gap}{text}")?;
            }
        }
        Ok(())
    }
}

impl View {
    pub fn chronicle(&self, lore: &Lore) -> Chronicle {
        let world = self.world();
        let mut wording = Wording::new(world, lore);
        let mut by_scheme: HashMap<&SchemeId, Vec<&Event>> = HashMap::new();
        for event in world.events.iter() {
            if let Some(scheme) = &event.scheme {
                by_scheme.entry(scheme).or_default().push(event);
            }
        }
        let schemes = world
            .schemes
            .iter()
            .filter_map(|it| Some((it, by_scheme.get(&it.id)?)));
        let briefs = schemes
            .clone()
            .map(|it| undated(wording.in_brief(it.0, it.1)));
        let briefs = briefs.collect();
        let mut chapters = vec![wording.chapter("chronicle_brief", briefs)];
        chapters.extend(schemes.map(|(scheme, events)| wording.story_of(scheme, events)));
        chapters.extend([
            wording.other_deeds(),
            wording.elsewhere(),
            wording.standing(),
        ]);
        for chapter in &mut chapters {
            chapter.paragraphs.retain(|it| !it.text.is_empty());
        }
        chapters.retain(|it| !it.paragraphs.is_empty());
        let phrase = |key, values: &[&str]| lore.phrase(world.language(), key, values);
        let dates = [world.date_of_turn(0), world.date_of_day(world.day().into())];
        Chronicle {
            title: phrase("chronicle_of", &[&world.metadata.name]),
            subtitle: phrase("chronicle_span", &[&dates[0], &dates[1]]),
            chapters,
        }
    }
}

fn undated(text: String) -> Paragraph {
    Paragraph {
        date: String::new(),
        text,
    }
}

impl<'a> Wording<'a> {
    fn chapter(&self, heading: &'a str, mut paragraphs: Vec<Paragraph>) -> Chapter {
        paragraphs.drain(..paragraphs.len().saturating_sub(MOST_TOLD));
        Chapter {
            heading: self.word(heading).into(),
            paragraphs,
        }
    }

    fn dated(&self, event: &Event, text: String) -> Paragraph {
        let (week, date) = (
            event.start.to_string(),
            self.world.date_of_turn(event.start),
        );
        Paragraph {
            date: (self.lore).phrase(self.world.language(), "chronicle_week", &[&week, &date]),
            text,
        }
    }

    fn quest_of(&self, event: &Event) -> Option<&'a Quest> {
        self.world.quests.get(event.quest.as_ref()?)
    }

    /// Who wants what.
    fn goal(&mut self, scheme: &Scheme) -> String {
        let villain = scheme
            .villain
            .as_ref()
            .and_then(|id| self.world.npcs.get(id));
        let values = [
            (
                "villain",
                self.record(&scheme.villain)
                    .or(words(self.word("somebody"))),
            ),
            ("guise", words(&scheme.guise)),
            ("home", villain.and_then(|it| self.record(&it.city))),
            ("goal", words(scheme.goal.trim_end_matches('.'))),
        ];
        let mut sentences = ["chronicle_villain", "chronicle_goal"].into_iter();
        let found =
            sentences.find_map(|it| Some(self.say(it, &values)).filter(|it| !it.is_empty()));
        found.unwrap_or_default()
    }

    fn in_brief(&mut self, scheme: &Scheme, events: &[&Event]) -> String {
        let title = format!("{}.", scheme.title);
        paragraph([title, self.goal(scheme), self.outcome(scheme, events)])
    }

    /// How the scheme stands, what the party changed, and what became of the antagonist.
    fn outcome(&mut self, scheme: &Scheme, events: &[&Event]) -> String {
        let world = self.world;
        let state = self.word(match scheme.state {
            SchemeState::Lost => "brief_lost",
            SchemeState::Won => "brief_won",
            SchemeState::Dropped => "brief_dropped",
            _ => "brief_running",
        });
        let foiled = Vec::from_iter(
            scheme
                .steps
                .iter()
                .filter(|it| it.state == StepState::Foiled),
        );
        let deeds = Vec::from_iter(foiled.iter().map(|it| it.deed.clone()));
        let mut freed = String::new();
        let frees = |it: &Change| matches!(it, Change::Free { .. });
        for rising in events
            .iter()
            .filter(|it| it.quest.is_some() && it.effects.iter().any(frees))
        {
            freed = self.say("chronicle_freed", &[("city", self.record(&rising.city))]);
        }
        let deeds = Vec::from_iter(deeds.iter().map(String::as_str).filter(|it| !it.is_empty()));
        let deeds = match deeds.is_empty() && foiled.is_empty() {
            true => self.word("chronicle_idle").into(),
            false => self.say("chronicle_deeds", &[("deeds", self.listed(&deeds))]),
        };
        let villain = scheme.villain.as_ref().and_then(|id| world.npcs.get(id));
        let is_held = |it: &&&Event| {
            let city = it.city.as_ref().and_then(|id| world.cities.get(id));
            city.and_then(|city| world.hold_on(city))
                .is_some_and(|hold| hold.id == it.id)
        };
        let hold = events.iter().find(is_held);
        let fate = match villain {
            Some(it) if it.died.is_some() => "chronicle_dead",
            Some(it) if it.jailed.is_some() => "chronicle_jailed",
            _ if hold.is_some() => "chronicle_held",
            Some(it)
                if world
                    .kingdoms
                    .iter()
                    .any(|own| own.ruler.as_ref() == Some(&it.id)) =>
            {
                "chronicle_rules"
            }
            _ if scheme.is_over() => "chronicle_free",
            _ => return paragraph([deeds, state.into()]),
        };
        let values = [
            ("villain", self.record(&scheme.villain)),
            ("city", hold.and_then(|it| self.record(&it.city))),
        ];
        paragraph([deeds, state.into(), freed, self.say(fate, &values)])
    }

    fn story_of(&mut self, scheme: &'a Scheme, events: &[&'a Event]) -> Chapter {
        let world = self.world;
        let agents = scheme
            .steps
            .iter()
            .filter(|it| it.is_over())
            .flat_map(|it| &it.agent);
        let mut seen: HashSet<&NpcId> = scheme.villain.iter().collect();
        let aides = agents
            .chain(&scheme.lieutenants)
            .filter(|&id| seen.insert(id));
        let aides = Vec::from_iter(aides.filter_map(|id| Some(&*world.npcs.get(id)?.name)));
        let opening = [
            self.goal(scheme),
            scheme.motive.clone(),
            self.say("chronicle_base", &[("base", self.record(&scheme.base))]),
            self.say("chronicle_aides", &[("aides", self.listed(&aides))]),
        ];
        let mut paragraphs = vec![undated(paragraph(opening))];
        let mut last = None;
        for &event in events {
            let step = scheme.steps.iter().find(|it| it.events.contains(&event.id));
            let text = self.episode(event, step);
            // What one step brings in one week is one paragraph.
            let now = step.map(|it| (event.start, &it.plan));
            match paragraphs
                .last_mut()
                .filter(|_| now.is_some() && last == now)
            {
                Some(same) => same.text = paragraph([&same.text, &text]),
                None => paragraphs.push(self.dated(event, text)),
            }
            last = now;
        }
        let next = scheme.present().map(|at| &scheme.steps[at]);
        let next = next
            .filter(|it| it.events.is_empty())
            .and_then(|it| words(&it.plan));
        let is_of_a_step = |it: &Quest| {
            scheme
                .steps
                .iter()
                .any(|step| step.quest.as_ref() == Some(&it.id))
        };
        let open = world
            .quests
            .iter()
            .filter(|it| it.scheme.as_ref() == Some(&scheme.id) && it.is_open());
        let pending = Vec::from_iter(open.filter(|it| !is_of_a_step(it)).map(|quest| {
            let task = words(&uncapitalised(&quest.objective));
            paragraph([
                self.premise_of(quest),
                &self.say("chronicle_pending", &[("task", task)]),
            ])
        }));
        let closing = [
            self.outcome(scheme, events),
            paragraph(pending),
            self.say("chronicle_next", &[("plan", next)]),
        ];
        paragraphs.push(undated(paragraph(closing)));
        Chapter {
            heading: scheme.title.clone(),
            paragraphs,
        }
    }

    /// One event of a scheme.
    fn episode(&mut self, event: &Event, step: Option<&SchemeStep>) -> String {
        let (quest, text) = (self.quest_of(event), event.description.clone());
        let Some(step) = step else {
            return match quest {
                Some(quest) => self.errand(quest, event),
                None => text,
            };
        };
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
                let unopposed = if has_tried {
                    String::new()
                } else {
                    self.say("chronicle_unopposed", &[])
                };
                vec![plan, unopposed, text]
            }
            _ if quest.is_some_and(|it| it.state == QuestState::Done) => {
                vec![plan, self.say("chronicle_allowed", &[]), text]
            }
            _ => vec![text, plan],
        };
        paragraph(sentences)
    }

    /// Why a reprisal's quest or an uprising was asked for, unless its event has told that already.
    fn premise_of(&self, quest: &'a Quest) -> &'a str {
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
    fn deed(&mut self, quest: &Quest, ending: &Event) -> String {
        let chosen = quest
            .choices
            .iter()
            .find(|it| ending.description.ends_with(&it.result));
        let values = [
            ("task", words(&uncapitalised(&quest.objective))),
            ("city", self.record(&quest.city)),
            (
                "choice",
                chosen.and_then(|it| words(&uncapitalised(it.choice.trim_end_matches('.')))),
            ),
        ];
        let part = match quest.state {
            QuestState::Done => "chronicle_task",
            QuestState::Failed => "chronicle_botched",
            _ => "chronicle_neglected",
        };
        let twist = words(&quest.complication).filter(|_| quest.state == QuestState::Done);
        paragraph([
            self.say(part, &values),
            self.say("chronicle_twist", &[("twist", twist)]),
            self.say("chronicle_choice", &values),
            ending.description.clone(),
        ])
    }

    fn other_deeds(&mut self) -> Chapter {
        let world = self.world;
        let mut paragraphs = Vec::new();
        for event in world.events.iter().filter(|it| it.scheme.is_none()) {
            let is_tried = |it: &&Quest| matches!(it.state, QuestState::Done | QuestState::Failed);
            if let Some(quest) = self.quest_of(event).filter(is_tried) {
                let text = paragraph([quest.motive.clone(), self.deed(quest, event)]);
                paragraphs.push(self.dated(event, text));
            }
        }
        self.chapter("chronicle_other_deeds", paragraphs)
    }

    fn elsewhere(&mut self) -> Chapter {
        let is_death = |it: &Change| matches!(it, Change::Death { .. });
        let events = self.world.events.iter().filter(|event| {
            (event.scheme.is_none() && event.quest.is_none())
                && (event.is_momentous() || event.effects.iter().any(is_death))
        });
        let told = Vec::from_iter(events.map(|it| {
            let text = self.located(it);
            self.dated(it, text)
        }));
        self.chapter("chronicle_elsewhere", told)
    }

    /// The cities that have an opinion of the party, those that love it first.
    fn standing(&self) -> Chapter {
        let cities = self.world.cities.iter().filter(|it| it.reputation != 0);
        let mut cities = Vec::from_iter(cities.map(|it| (self.world.reputation_in(it), it)));
        cities.retain(|it| Standing::of(it.0) != Standing::Strangers);
        cities.sort_by_key(|it| -it.0);
        let lines = cities
            .chunk_by(|a, b| Standing::of(a.0) == Standing::of(b.0))
            .map(|same| {
                let names = same
                    .iter()
                    .map(|it| format!("{} ({})", it.1.name, signed(it.0)));
                let key = format!("chronicle_{}", Standing::of(same[0].0).key());
                let names = Vec::from_iter(names).join(", ");
                self.lore.phrase(self.world.language(), &key, &[&names])
            });
        self.chapter("chronicle_standing", vec![undated(paragraph(lines))])
    }
}
