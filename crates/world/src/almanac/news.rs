//! What changed between two states of a world, with the reason for each change.

use serde::Serialize;
use ts_rs::TS;

use super::{Almanac, Span, Trend};
use crate::model::*;
use crate::secrets::View;
use crate::story::why::{Step, causes, describe, why};

/// A digest has at most this many lines on a topic, the latest or the largest.
const LINES: usize = 30;
/// A gauge that turns moved by fewer points than this is not news.
const NOTABLE: i64 = 5;

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export, export_to = "world/")]
pub struct News {
    pub from: u32,
    pub to: u32,
    pub lines: Vec<Headline>,
    pub left_out: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export_to = "world/")]
pub enum Topic {
    Began,
    Quest,
    City,
    Ended,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export_to = "world/")]
pub struct Headline {
    pub topic: Topic,
    pub subject: Span,
    pub turn: Option<u32>,
    pub text: String,
    pub effects: Vec<String>,
    pub trends: Vec<Trend>,
    /// Why it happened: a sentence, records, or both.
    pub reason: String,
    pub causes: Vec<Cause>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export_to = "world/")]
pub struct Cause {
    pub subject: Span,
    pub turn: Option<u32>,
    /// 0 for a direct cause, 1 for a cause of that, and so on.
    pub depth: u32,
}

impl Almanac<'_> {
    pub fn news_since(&self, earlier: &View) -> News {
        let (before, world) = (&earlier.world, self.world);
        let was = |event: &Event| before.events.get(&event.id).map(|old| &old.state);
        let began = world.events.iter().filter(|event| was(event).is_none());
        let ended = world.events.iter().filter(|event| {
            event.state == EventState::Ended
                && event.quest.is_none()
                && was(event) == Some(&EventState::Active)
        });
        let quests = world
            .quests
            .iter()
            .filter(|quest| quest.is_open() && before.quests.get(&quest.id).is_none());
        // With no turn between, nothing has drifted: every change was somebody's doing.
        let least = if before.turn == world.turn {
            1
        } else {
            NOTABLE
        };
        let moved = |city| {
            Some((
                city,
                moves(before.cities.get(Record::id(city))?, city, least),
            ))
        };
        let mut cities: Vec<_> = world
            .cities
            .iter()
            .filter_map(moved)
            .filter(|city| !city.1.is_empty())
            .collect();
        cities.sort_by_key(|(_, moves)| std::cmp::Reverse(moves.len()));

        let mut news = News {
            from: before.turn(),
            to: world.turn(),
            lines: Vec::new(),
            left_out: cities.len().saturating_sub(LINES),
        };
        fn latest<T>(news: &mut News, all: impl Iterator<Item = T>, line: impl Fn(T) -> Headline) {
            let all: Vec<T> = all.collect();
            let skipped = all.len().saturating_sub(LINES);
            news.left_out += skipped;
            news.lines.extend(all.into_iter().skip(skipped).map(line));
        }
        latest(&mut news, began, |event| self.began(event));
        latest(&mut news, quests, |quest| self.offered(quest));
        news.lines.extend(
            cities
                .iter()
                .take(LINES)
                .map(|(city, moves)| self.moved(city, moves)),
        );
        latest(&mut news, ended, |event| self.ended(event));
        news
    }

    fn headline(&self, topic: Topic, id: &impl Links, text: &str) -> Headline {
        Headline {
            topic,
            subject: self.link(id).unwrap_or("?".into()),
            turn: None,
            text: text.into(),
            effects: Vec::new(),
            trends: Vec::new(),
            reason: String::new(),
            causes: Vec::new(),
        }
    }

    fn cause(&self, id: &impl Links) -> Option<Cause> {
        Some(Cause {
            subject: self.link(id)?,
            turn: None,
            depth: 0,
        })
    }

    fn step(&self, step: &Step) -> Option<Cause> {
        Some(Cause {
            turn: self.world.events.get(&step.event).map(|event| event.start),
            depth: step.depth,
            ..self.cause(&step.event)?
        })
    }

    fn began(&self, event: &Event) -> Headline {
        let steps = causes(self.world, event);
        let quest = event
            .quest
            .as_ref()
            .and_then(|id| self.world.quests.get(id));
        let reason = match quest {
            Some(quest) if quest.state == QuestState::Expired => {
                self.phrase("news_neglect", &[&event.start])
            }
            Some(_) => self.word("news_party").into(),
            None if steps.is_empty() => self.word("news_chance").into(),
            None => String::new(),
        };
        let steps = steps.iter().filter_map(|step| self.step(step));
        Headline {
            turn: Some(event.start),
            effects: describe(self.world, self.lore, &event.effects),
            reason,
            causes: self.cause(&event.quest).into_iter().chain(steps).collect(),
            ..self.headline(Topic::Began, &event.id, &event.description)
        }
    }

    fn ended(&self, event: &Event) -> Headline {
        let sequels = self
            .world
            .events
            .iter()
            .filter(|later| later.causes.contains(&event.id));
        let causes: Vec<_> = sequels.filter_map(|later| self.cause(&later.id)).collect();
        let mut reason = self.phrase("news_over", &[&event.start]);
        if !causes.is_empty() {
            reason = format!("{reason} {}", self.word("news_led"));
        }
        Headline {
            turn: Some(event.end),
            reason,
            causes,
            ..self.headline(Topic::Ended, &event.id, "")
        }
    }

    fn offered(&self, quest: &Quest) -> Headline {
        let causes = [
            self.cause(&quest.previous),
            self.cause(&quest.cause),
            self.cause(&quest.relation),
        ];
        let mut causes: Vec<_> = causes.into_iter().flatten().collect();
        let mut reason = String::new();
        if causes.is_empty() {
            reason = self.word("news_need").into();
            causes.extend(self.cause(&quest.giver));
        }
        Headline {
            reason,
            causes,
            ..self.headline(Topic::Quest, &quest.id, &quest.motive)
        }
    }

    fn moved(&self, city: &City, moves: &[(Stat, i64)]) -> Headline {
        let has_moved = |stat| moves.iter().any(|moved| moved.0 == stat);
        let mut steps: Vec<Step> = Vec::new();
        for explanation in why(self.world, city) {
            let away = (explanation.value - explanation.normal).signum();
            let pushed = |&(stat, was): &(Stat, i64)| {
                stat == explanation.stat && (explanation.value - was).signum() == away
            };
            if moves.iter().any(pushed) {
                for step in explanation.history {
                    if steps.iter().all(|known| known.event != step.event) {
                        steps.push(step);
                    }
                }
            }
        }
        let line = |&(stat, was): &(Stat, i64)| {
            let name = self.word(stat.key()).to_lowercase();
            format!(
                "{name} {} → {}",
                self.figure(was),
                self.figure(city.stat(stat))
            )
        };
        let mut trends = self.trends(|each| each.id == city.id);
        trends.retain(|trend| has_moved(trend.stat));
        Headline {
            effects: moves.iter().map(line).collect(),
            trends,
            reason: if steps.is_empty() {
                self.word("news_recovery").into()
            } else {
                String::new()
            },
            causes: steps.iter().filter_map(|step| self.step(step)).collect(),
            ..self.headline(Topic::City, &city.id, "")
        }
    }
}

/// Each stat that moved notably, with the value that it had.
fn moves(before: &City, now: &City, least: i64) -> Vec<(Stat, i64)> {
    let is_notable = |&(stat, was): &(Stat, i64)| {
        (now.stat(stat) - was).abs()
            >= if stat == Stat::Population {
                (was / 50).max(1)
            } else {
                least
            }
    };
    Stat::ALL
        .into_iter()
        .map(|stat| (stat, before.stat(stat)))
        .filter(is_notable)
        .collect()
}
