//! The chronicle of a campaign: a chapter for each scheme, and then the rest of its history.

mod absence;
mod episodes;
mod meanwhile;
mod outcome;
mod people;

use std::collections::{HashMap, HashSet};
use std::fmt;

use serde::Serialize;
use ts_rs::TS;

use super::wording::{Wording, paragraph, uncapitalised, words};
use crate::lore::Lore;
use crate::model::*;
use crate::players::{Audience, View};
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
            wording.standing(self.audience()),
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
        let (week, date) = (event.start.to_string(), self.world.date_of_event(event));
        let date = match event.days_into_turn {
            0 => (self.lore).phrase(self.world.language(), "chronicle_week", &[&week, &date]),
            _ => date,
        };
        Paragraph { date, text }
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

    fn story_of(&mut self, scheme: &'a Scheme, events: &[&'a Event]) -> Chapter {
        let world = self.world;
        let mut seen: HashSet<&NpcId> = scheme.villain.iter().collect();
        let aides = people::agents(scheme)
            .chain(&scheme.lieutenants)
            .filter(|&id| seen.insert(id));
        let aides = aides.filter_map(|id| world.npcs.get(id));
        let aides = Vec::from_iter(aides.map(|it| self.aide(it, scheme)));
        let aides = Vec::from_iter(aides.iter().map(String::as_str));
        let opening = [
            self.goal(scheme),
            scheme.motive.clone(),
            self.sparingly("chronicle_base", &[("base", self.record(&scheme.base))]),
            self.say("chronicle_aides", &[("aides", self.listed(&aides))]),
        ];
        let mut paragraphs = vec![undated(paragraph(opening))];
        let mut last: Option<(u32, u32, usize)> = None;
        let mut reprisals: HashMap<&EventId, usize> = HashMap::new();
        for &event in events {
            let step = (scheme.steps.iter()).position(|it| it.events.contains(&event.id));
            let text = self.episode(event, scheme, step);
            // What one step brings at one time is one paragraph, and so is a reprisal with its end.
            let now = step.map(|it| (event.start, event.days_into_turn, it));
            let answered = self.quest_of(event);
            let same = match now.is_some() && last == now {
                true => Some(paragraphs.len() - 1),
                false => answered.and_then(|it| reprisals.get(it.cause.as_ref()?).copied()),
            };
            match same {
                Some(at) => paragraphs[at].text = paragraph([&paragraphs[at].text, &text]),
                None if text.is_empty() => continue,
                None => paragraphs.push(self.dated(event, text)),
            }
            if event.template.starts_with("reprisal/") {
                reprisals.insert(&event.id, paragraphs.len() - 1);
            }
            last = now;
        }
        let next = scheme.present().map(|at| &scheme.steps[at]);
        let next = match next {
            Some(step) if step.events.is_empty() => {
                let lead = self.sparingly("chronicle_next", &[]);
                paragraph(
                    [lead, step.plan.clone()]
                        .into_iter()
                        .filter(|_| !step.plan.is_empty()),
                )
            }
            Some(step) => self.say("chronicle_open", &[("agent", self.record(&step.agent))]),
            None => String::new(),
        };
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
        let mut pending = Vec::new();
        for quest in open.filter(|it| !is_of_a_step(it)) {
            let task = words(&uncapitalised(&quest.objective));
            let task = self.say("chronicle_pending", &[("task", task)]);
            match quest.cause.as_ref().and_then(|id| reprisals.get(id)) {
                Some(&at) => paragraphs[at].text = paragraph([&paragraphs[at].text, &task]),
                None => pending.push(paragraph([self.premise_of(quest), task])),
            }
        }
        let is_dropped = scheme.state == SchemeState::Dropped;
        let dropped = is_dropped.then(|| self.why_dropped(scheme));
        let closing = [
            dropped.unwrap_or_default(),
            next,
            paragraph(pending),
            self.escapees(scheme),
        ];
        paragraphs.push(undated(paragraph(closing)));
        Chapter {
            heading: scheme.title.clone(),
            paragraphs,
        }
    }

    fn other_deeds(&mut self) -> Chapter {
        let world = self.world;
        let (mut paragraphs, mut plots) = (Vec::new(), HashMap::new());
        for event in world.events.iter().filter(|it| it.scheme.is_none()) {
            let Some(quest) = self.quest_of(event).filter(|it| it.is_tried()) else {
                continue;
            };
            let city = world.cities.get(&quest.city);
            let place = city.filter(|it| !quest.motive.contains(&it.name));
            let motive = self.motive(quest);
            let before = plots.insert(&quest.template, &quest.city);
            let before = before.filter(|_| !quest.template.is_empty());
            let text = paragraph([
                self.say(
                    "news_from",
                    &[("city", place.and_then(|it| self.record(&it.id)))],
                ),
                motive,
                self.say(
                    "chronicle_again",
                    &[("city", before.and_then(|it| self.record(it)))],
                ),
                self.plight(event),
                self.deed("chronicle_task", quest, event),
            ]);
            paragraphs.push(self.dated(event, text));
        }
        self.chapter("chronicle_other_deeds", paragraphs)
    }

    /// The cities that have an opinion of the party, those that love it first.
    fn standing(&mut self, audience: Audience) -> Chapter {
        let world = self.world;
        let seats = world.factions.iter().filter(|it| it.reputation != 0);
        let seats: HashSet<&CityId> = seats.map(|it| &it.city).collect();
        let cities = world.cities.iter().filter(|it| {
            let is_withheld = audience == Audience::Players && it.marks.hides("reputacao");
            (it.reputation != 0 || seats.contains(&it.id)) && !it.ruined && !is_withheld
        });
        let mut cities = Vec::from_iter(cities.map(|it| (world.reputation_in(it), it)));
        cities.retain(|it| Standing::of(it.0) != Standing::Strangers);
        cities.sort_by_key(|it| -it.0);
        let lines = cities
            .chunk_by(|a, b| Standing::of(a.0) == Standing::of(b.0))
            .map(|same| {
                let names = same
                    .iter()
                    .map(|it| format!("{} ({})", it.1.name, signed(it.0)));
                let key = format!("chronicle_{}", Standing::of(same[0].0).key());
                let names = Vec::from_iter(names);
                let names = self.joined(&Vec::from_iter(names.iter().map(String::as_str)));
                self.lore.phrase(world.language(), &key, &[&names])
            });
        let mut lines = Vec::from_iter(lines);
        for (_, city) in cities.iter().filter(|it| it.0 > 0) {
            let tyrant = world.holder(city).and_then(|it| self.record(&it.id));
            let values = [("city", self.record(&city.id)), ("villain", tyrant)];
            lines.push(self.say("chronicle_whispered", &values));
        }
        for (_, city) in cities.iter().filter(|it| it.0 < 0) {
            let fronts = world
                .schemes
                .iter()
                .filter(|it| it.state == SchemeState::Lost);
            let mut fronts = fronts.filter(|it| {
                let faction = it.faction.as_ref().and_then(|id| world.factions.get(id));
                faction.is_some_and(|it| it.city == city.id)
            });
            let villain = fronts.next().and_then(|it| self.record(&it.villain));
            let values = [("city", self.record(&city.id)), ("villain", villain)];
            lines.push(self.say("chronicle_resented", &values));
        }
        self.chapter("chronicle_standing", vec![undated(paragraph(lines))])
    }
}
