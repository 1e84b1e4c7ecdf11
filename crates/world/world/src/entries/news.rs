//! What the latest turns or ending changed, with the reason for each change.

use serde::Serialize;
use ts_rs::TS;

use super::{EntryWriter, Span, Trend};
use crate::model::*;
use crate::players::Audience;
use crate::story::endings::LAPSED;
use crate::story::why::{Step, causes, describe, why};

/// The news has at most this many lines on a topic: the latest, or the largest.
const MAX_LINES: usize = 30;
/// How many of the latest events that moved a city are named.
const MAX_MOVERS: usize = 6;

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export, export_to = "world/")]
pub struct News {
    pub from: u32,
    pub to: u32,
    pub lines: Vec<Headline>,
    pub left_out: usize,
    /// The keys of events and quests under way whose lore file is not at hand.
    pub missing_lore: Vec<String>,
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

impl<'a> EntryWriter<'a> {
    /// The news of the latest turns or quest ending. `None` if there has been neither.
    pub fn news(&self) -> Option<News> {
        let (world, bulletin) = (self.world, self.world.bulletin.as_deref()?);
        let events = |ids: &'a [EventId]| ids.iter().filter_map(|id| world.events.get(id));
        let (began, ended) = (events(&bulletin.began), events(&bulletin.ended));
        let quests = bulletin
            .offered
            .iter()
            .filter_map(|id| world.quests.get(id));
        let cities = bulletin.moves.chunk_by(|a, b| a.city == b.city);
        let cities = cities.filter_map(|moves| Some((world.cities.get(&moves[0].city)?, moves)));
        let mut cities: Vec<_> = cities.collect();
        cities.sort_by_key(|(_, moves)| std::cmp::Reverse(moves.len()));
        let recent: Vec<&Event> = began.clone().collect();

        let mut news = News {
            from: bulletin.from,
            to: bulletin.to,
            lines: Vec::new(),
            left_out: cities.len().saturating_sub(MAX_LINES),
            missing_lore: (world.missing_lore(self.lore).into_iter().map(Into::into)).collect(),
        };
        fn latest<T>(news: &mut News, all: impl Iterator<Item = T>, line: impl Fn(T) -> Headline) {
            let all: Vec<T> = all.collect();
            let skipped = all.len().saturating_sub(MAX_LINES);
            news.left_out += skipped;
            news.lines.extend(all.into_iter().skip(skipped).map(line));
        }
        latest(&mut news, began, |event| self.began(event));
        latest(&mut news, quests, |quest| self.offered(quest));
        news.lines.extend(
            cities
                .iter()
                .take(MAX_LINES)
                .map(|(city, moves)| self.moved(city, moves, &recent)),
        );
        latest(&mut news, ended, |event| self.ended(event));
        Some(news)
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
            Some(_) if event.template == LAPSED => self.word("news_lapsed").into(),
            Some(quest) if quest.state == QuestState::Expired => {
                self.phrase("news_neglect", &[&event.start])
            }
            Some(_) => self.word("news_party").into(),
            None if event.scheme.is_some() => self.word("news_scheme").into(),
            None if matches!(event.template.split_once('/'), Some(("aim" | "faction", _))) => {
                self.word("news_faction").into()
            }
            // Players cannot tell chance from a scheme that they have not found out.
            None if steps.is_empty() => match self.view.audience {
                Audience::GameMaster => self.word("news_chance").into(),
                Audience::Players => self.word("news_unknown").into(),
            },
            None => String::new(),
        };
        let steps = steps.iter().filter_map(|step| self.step(step));
        Headline {
            turn: Some(event.start),
            effects: describe(self.world, self.lore, &event.effects),
            reason,
            causes: (self
                .cause(&event.quest)
                .into_iter()
                .chain(self.cause(&event.scheme)))
            .chain(steps)
            .collect(),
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

    /// The headline for a city whose stats moved. `recent` has the events that began in the turns
    /// that the news covers.
    fn moved(&self, city: &City, moves: &[Move], recent: &[&Event]) -> Headline {
        let way = |stat| {
            let moved = moves.iter().find(|it| it.stat == stat)?;
            Some((i64::from(moved.to) - i64::from(moved.from)).signum())
        };
        let pushes = |change: &Change| {
            matches!(change, Change::Stat { city: id, stat, by }
                if *id == city.id && way(*stat) == Some(by.signum().into()))
        };
        let movers = recent
            .iter()
            .rev()
            .filter(|it| it.effects.iter().any(pushes));
        let movers = movers.take(MAX_MOVERS).map(|event| Step {
            event: event.id.clone(),
            depth: 0,
        });
        let lasting = why(self.world, city).into_iter();
        let lasting = lasting.filter(|it| way(it.stat) == Some((it.value - it.normal).signum()));
        let mut steps: Vec<Step> = Vec::new();
        for step in lasting.flat_map(|it| it.history).chain(movers) {
            if steps.iter().all(|known| known.event != step.event) {
                steps.push(step);
            }
        }
        let line = |moved: &Move| {
            let name = self.word(moved.stat.key()).to_lowercase();
            let [from, to] = [moved.from, moved.to].map(|it| self.format_number(it.into()));
            format!("{name} {from} → {to}")
        };
        let is_drift = |moved: &Move| {
            let gap = |value: u32| (i64::from(value) - city.normal_stat(moved.stat)).abs();
            gap(moved.to) < gap(moved.from)
        };
        let has_turns = (self.world.bulletin.as_ref()).is_some_and(|it| it.from < it.to);
        let reason = match steps.is_empty() {
            false => "",
            true if has_turns && moves.iter().all(is_drift) => self.word("news_recovery"),
            true => self.word("news_unexplained"),
        };
        let mut trends = self.trends(|each| each.id == city.id);
        trends.retain(|trend| way(trend.stat).is_some());
        Headline {
            effects: moves.iter().map(line).collect(),
            trends,
            reason: reason.into(),
            causes: steps.iter().filter_map(|step| self.step(step)).collect(),
            ..self.headline(Topic::City, &city.id, "")
        }
    }
}
