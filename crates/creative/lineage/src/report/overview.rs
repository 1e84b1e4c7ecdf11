//! A lineage at a glance: its tree, its taste, its memory and what it has spent.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::authorship::Standing;
use crate::language::LocalisedText;
use crate::{Lineage, Outcome, Pace, PlanOffer, Status, Tally, Version};

/// A lineage as it is listed.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export, export_to = "studio/")]
pub struct LineageSummary {
    pub id: String,
    pub title: String,
    pub prompt: String,
    /// In decimal, since JavaScript's numbers cannot hold every seed.
    pub seed: String,
    pub versions: u32,
    pub best_reward: f32,
    pub state: Status,
    pub by_model: bool,
}

#[derive(Debug, Serialize, TS)]
#[ts(export, export_to = "studio/")]
pub struct LineageOverview {
    pub heading: LineageSummary,
    pub pace: Pace,
    pub wanted: u32,
    pub choosing: bool,
    /// The number of the version that the next one will grow from.
    pub growing_from: u32,
    pub nodes: Vec<TreeNode>,
    /// The finalists that wait for the designer's choice.
    pub finalists: Vec<Version>,
    /// The plans that a model has offered, oldest first. The last may still wait.
    pub offers: Vec<PlanOffer>,
    /// Whether its replies are pasted, so that it needs no model's service.
    pub is_pasted: bool,
    pub pinned: Vec<(String, LocalisedText)>,
    pub banned: Vec<(String, LocalisedText)>,
    /// The pinned mechanics that a ban removes all the same.
    pub overruled: Vec<String>,
    /// Each ingredient's record. Those that the designer chose or passed over come first, then the
    /// most tried.
    pub memory: Vec<(LocalisedText, Tally)>,
    pub spent: Vec<TokenUse>,
}

/// One version in the drawing of the tree.
#[derive(Debug, Serialize, TS)]
#[ts(export_to = "studio/")]
pub struct TreeNode {
    pub number: u32,
    pub parent: Option<u32>,
    pub added: Vec<LocalisedText>,
    /// The best outcome among its new mechanics.
    pub outcome: Option<Outcome>,
    /// Whether its scores are the earlier judge's.
    pub earlier_judge: bool,
    pub reward: f32,
    pub fallback: bool,
}

/// The tokens of one exchange with a model.
#[derive(Debug, Serialize, Deserialize, TS)]
#[ts(export_to = "studio/")]
pub struct TokenUse {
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

impl Lineage {
    pub fn summary(&self) -> LineageSummary {
        let rewards = (self.state.versions.iter()).map(|it| it.judgement.score.reward);
        LineageSummary {
            id: self.state.id.clone(),
            title: self.title.clone(),
            prompt: self.prompt.clone(),
            seed: self.state.seed.to_string(),
            versions: self.version_count(),
            best_reward: rewards.fold(0.0, f32::max),
            state: self.status(),
            by_model: self.commission.is_some(),
        }
    }

    pub fn overview(&self) -> LineageOverview {
        let (state, pending) = (&self.state, &self.pending);
        let numbers: BTreeMap<_, _> = state
            .versions
            .iter()
            .map(|it| (&it.id, it.number))
            .collect();
        let number = |id: &Option<String>| numbers.get(id.as_ref()?).copied();
        let titled = |names: &[String]| {
            let names = names.iter();
            names
                .map(|it| (it.clone(), LocalisedText::title(it)))
                .collect()
        };
        let tallies = Tally::of(&state.lessons).into_iter();
        let mut memory: Vec<_> = tallies
            .map(|(name, it)| (LocalisedText::title(&name), it))
            .collect();
        memory.sort_by_key(|(_, it)| std::cmp::Reverse((it.chosen + it.passed_over, it.tried)));
        let waiting = (pending.proposal.iter()).filter(|_| self.status() == Status::Choosing);
        let exchanges = self.exchanges.iter();
        LineageOverview {
            heading: self.summary(),
            pace: state.effort,
            wanted: pending.wanted,
            choosing: pending.choosing,
            growing_from: number(&pending.parent).unwrap_or(self.version_count()),
            nodes: (state.versions.iter())
                .map(|it| TreeNode::of(it, number(&it.parent)))
                .collect(),
            finalists: waiting.flat_map(|it| it.finalists.clone()).collect(),
            offers: (self.commission.iter().flat_map(|it| it.offers.clone())).collect(),
            is_pasted: self.pasted_model().is_some(),
            pinned: titled(&state.taste.pinned),
            banned: titled(&state.taste.banned),
            overruled: state.overruled_pins().into_keys().collect(),
            memory,
            spent: (exchanges.filter_map(|it| TokenUse::deserialize(it).ok())).collect(),
        }
    }
}

impl TreeNode {
    fn of(version: &Version, parent: Option<u32>) -> Self {
        let added = (version.mechanics.iter()).filter(|it| version.plan.add.contains(&it.name));
        let standing = version.authorship.as_ref().map(|it| it.standing);
        Self {
            number: version.number,
            parent,
            added: added
                .map(|it| match version.is_free_form() {
                    true => LocalisedText::as_written(&it.title),
                    false => LocalisedText::title(&it.name),
                })
                .collect(),
            outcome: version.judgement.evidence.iter().map(|it| it.outcome).max(),
            earlier_judge: version.judgement.is_by_earlier_judge(),
            reward: version.judgement.score.reward,
            fallback: standing == Some(Standing::Fallback),
        }
    }
}
