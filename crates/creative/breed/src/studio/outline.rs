//! A lineage at a glance: its tree, its taste, its memory and what it has spent.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Folio, Said, State};
use crate::authorship::Standing;
use crate::{Lesson, Outcome, Pace, Version};

/// A lineage as it is listed.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export, export_to = "studio/")]
pub struct Heading {
    pub id: String,
    pub title: String,
    pub prompt: String,
    /// In decimal, since JavaScript's numbers cannot hold every seed.
    pub seed: String,
    pub versions: u32,
    pub best_reward: f32,
    pub state: State,
    pub by_model: bool,
}

#[derive(Debug, Serialize, TS)]
#[ts(export, export_to = "studio/")]
pub struct Outline {
    pub heading: Heading,
    pub pace: Pace,
    pub wanted: u32,
    pub choosing: bool,
    /// The number of the version that the next one will grow from.
    pub growing_from: u32,
    pub nodes: Vec<Node>,
    /// Those that wait for the designer's choice.
    pub finalists: Vec<Version>,
    pub pinned: Vec<(String, Said)>,
    pub banned: Vec<(String, Said)>,
    /// The most tried first.
    pub memory: Vec<(Said, Tally)>,
    pub spent: Vec<Spending>,
}

/// A version as a place in the tree.
#[derive(Debug, Serialize, TS)]
#[ts(export_to = "studio/")]
pub struct Node {
    pub number: u32,
    pub parent: Option<u32>,
    pub added: Vec<Said>,
    /// The best that one of its new mechanics was shown to do.
    pub outcome: Option<Outcome>,
    pub reward: f32,
    pub fallback: bool,
}

/// How the drafts with one ingredient fared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, TS)]
#[ts(export_to = "studio/")]
pub struct Tally {
    pub tried: u32,
    pub decisions: u32,
    pub chosen: u32,
    pub passed_over: u32,
}

/// One exchange with a model.
#[derive(Debug, Serialize, Deserialize, TS)]
#[ts(export_to = "studio/")]
pub struct Spending {
    version: u32,
    agent: String,
    usage: Tokens,
}

#[derive(Debug, Serialize, Deserialize, TS)]
#[ts(export_to = "studio/")]
struct Tokens {
    input: u64,
    output: u64,
    estimated: bool,
}

impl Tally {
    pub fn of(lessons: &[Lesson]) -> BTreeMap<String, Self> {
        let mut tallies: BTreeMap<&str, Self> = BTreeMap::new();
        for lesson in lessons {
            for ingredient in &lesson.ingredients {
                let tally = tallies.entry(ingredient).or_default();
                tally.tried += 1;
                tally.decisions += u32::from(lesson.outcome == Outcome::GivesDecision);
                tally.chosen += u32::from(lesson.chosen == Some(true));
                tally.passed_over += u32::from(lesson.chosen == Some(false));
            }
        }
        tallies
            .into_iter()
            .map(|(name, it)| (name.into(), it))
            .collect()
    }
}

impl Folio {
    pub fn heading(&self) -> Heading {
        let rewards = (self.notebook.versions.iter()).map(|it| it.judgement.score.reward);
        Heading {
            id: self.notebook.id.clone(),
            title: self.title.clone(),
            prompt: self.prompt.clone(),
            seed: self.notebook.seed.to_string(),
            versions: self.count(),
            best_reward: rewards.fold(0.0, f32::max),
            state: self.state(),
            by_model: self.commission.is_some(),
        }
    }

    pub fn outline(&self) -> Outline {
        let (book, course) = (&self.notebook, &self.course);
        let numbers: BTreeMap<_, _> = book.versions.iter().map(|it| (&it.id, it.number)).collect();
        let number = |id: &Option<String>| numbers.get(id.as_ref()?).copied();
        let titled = |names: &[String]| {
            let names = names.iter();
            names.map(|it| (it.clone(), Said::title(it))).collect()
        };
        let tallies = Tally::of(&book.lessons).into_iter();
        let mut memory: Vec<_> = tallies.map(|(name, it)| (Said::title(&name), it)).collect();
        memory.sort_by_key(|(_, it)| std::cmp::Reverse((it.chosen + it.passed_over, it.tried)));
        let waiting = (course.proposal.iter()).filter(|_| self.state() == State::Choosing);
        let exchanges = self.exchanges.iter();
        Outline {
            heading: self.heading(),
            pace: book.effort,
            wanted: course.wanted,
            choosing: course.choosing,
            growing_from: number(&course.parent).unwrap_or(self.count()),
            nodes: (book.versions.iter())
                .map(|it| Node::of(it, number(&it.parent)))
                .collect(),
            finalists: waiting.flat_map(|it| it.finalists.clone()).collect(),
            pinned: titled(&book.taste.pinned),
            banned: titled(&book.taste.banned),
            memory,
            spent: (exchanges.filter_map(|it| Spending::deserialize(it).ok())).collect(),
        }
    }
}

impl Node {
    fn of(version: &Version, parent: Option<u32>) -> Self {
        let added = (version.mechanics.iter()).filter(|it| version.plan.add.contains(&it.name));
        let standing = version.authorship.as_ref().map(|it| it.standing);
        Self {
            number: version.number,
            parent,
            added: added
                .map(|it| match version.is_free_form() {
                    true => Said::as_written(&it.title),
                    false => Said::title(&it.name),
                })
                .collect(),
            outcome: version.judgement.evidence.iter().map(|it| it.outcome).max(),
            reward: version.judgement.score.reward,
            fallback: standing == Some(Standing::Fallback),
        }
    }
}
