//! The chronicle of a campaign: a chapter for each scheme, and then the rest of its history.

mod episodes;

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

fn is_tried(quest: &Quest) -> bool {
    matches!(quest.state, QuestState::Done | QuestState::Failed)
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
        let is_bribed = events.iter().any(|it| {
            let is_done = self
                .quest_of(it)
                .is_some_and(|it| it.state == QuestState::Done);
            is_done && episodes::ends_step(it, &StepEnding::Allowed)
        });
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
        let bribe = if is_bribed {
            self.word("chronicle_bribed")
        } else {
            ""
        };
        let deeds = paragraph([&deeds, bribe]);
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
        let aides = aides.filter_map(|id| world.npcs.get(id));
        let aides = Vec::from_iter(aides.map(|it| match it.trade.is_empty() {
            true => it.name.to_string(),
            false => format!("{} ({})", it.name, it.trade),
        }));
        let aides = Vec::from_iter(aides.iter().map(String::as_str));
        let opening = [
            self.goal(scheme),
            scheme.motive.clone(),
            self.say("chronicle_base", &[("base", self.record(&scheme.base))]),
            self.say("chronicle_aides", &[("aides", self.listed(&aides))]),
        ];
        let mut paragraphs = vec![undated(paragraph(opening))];
        let mut last = None;
        for &event in events {
            let step = (scheme.steps.iter()).position(|it| it.events.contains(&event.id));
            let text = self.episode(event, scheme, step);
            // What one step brings in one week is one paragraph.
            let now = step.map(|it| (event.start, it));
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

    fn other_deeds(&mut self) -> Chapter {
        let world = self.world;
        let mut paragraphs = Vec::new();
        for event in world.events.iter().filter(|it| it.scheme.is_none()) {
            if let Some(quest) = self.quest_of(event).filter(|it| is_tried(it)) {
                let text = paragraph([quest.motive.clone(), self.deed(quest, event)]);
                paragraphs.push(self.dated(event, text));
            }
        }
        self.chapter("chronicle_other_deeds", paragraphs)
    }

    fn elsewhere(&mut self) -> Chapter {
        // A death is told only if the chronicle has met the dead.
        let tried = self.world.quests.iter().filter(|it| is_tried(it));
        let clients: HashSet<&NpcId> = tried.flat_map(|it| &it.giver).collect();
        let is_death = |it: &Change| matches!(it, Change::Death { npc } if clients.contains(npc));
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
