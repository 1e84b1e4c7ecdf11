//! A lineage as it is stored: what has been made, and what is still wanted.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::{Cause, Commission, Host, LineageState, PASTE, Proposal, Refusal, Version};

/// The most generations that one order can ask for.
pub const MAX_GENERATIONS: u32 = 50;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Lineage {
    pub title: String,
    pub prompt: String,
    #[serde(rename = "notebook")]
    pub state: LineageState,
    #[serde(rename = "course")]
    pub pending: PendingWork,
    /// Present if a language model writes this lineage, and absent if the composer does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub commission: Option<Commission>,
    /// Every prompt and reply of that model, as the `agents` crate recorded them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub exchanges: Vec<Value>,
    /// How often the store had saved this lineage when it was read. The store refuses a save from
    /// an older revision, so that one run never undoes another's work.
    #[serde(skip)]
    pub revision: u32,
}

/// The work that is wanted and not yet done.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct PendingWork {
    /// How many versions there should be.
    pub wanted: u32,
    /// The id of the next version's parent. Without it, the parent is the latest version.
    pub parent: Option<String>,
    /// The next version's rules, where they are given: the base game, or a designer's edit.
    pub source: Option<String>,
    /// Whether each generation stops so that the designer can choose among finalists, or plans.
    pub choosing: bool,
    /// The finalists that have been offered.
    pub proposal: Option<Proposal>,
    /// The index of the finalist that is to be the next version.
    pub choice: Option<usize>,
    /// Whether a model's plans, which are in its commission, wait for the designer's choice.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub has_plans: bool,
    /// Whether the last generation found nothing to keep.
    pub barren: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export_to = "studio/")]
pub enum Status {
    /// It has all the versions that are wanted.
    Settled,
    /// A run is at work on it, or was stopped and can be resumed.
    Unfinished,
    /// Finalists, or a model's plans, wait for the designer's choice.
    Choosing,
    /// The last generation found nothing to keep.
    Barren,
}

impl PendingWork {
    /// The work that is left of a commission, for the lineage `id` with so many versions.
    pub fn of_commission(commission: &Commission, id: &str, versions: u32) -> Self {
        let parent = commission.branches.get(&(versions + 1));
        Self {
            wanted: commission.generations,
            parent: parent.map(|number| format!("{id}-v{number}")),
            choosing: commission.choosing,
            has_plans: commission.waiting_offer(versions + 1).is_some(),
            barren: commission.failed,
            ..Self::default()
        }
    }

    /// The status of a lineage that has this work pending, and so many versions.
    pub fn status(&self, versions: u32) -> Status {
        if self.barren {
            Status::Barren
        } else if self.has_plans || self.proposal.is_some() && self.choice.is_none() {
            Status::Choosing
        } else if self.wanted > versions {
            Status::Unfinished
        } else {
            Status::Settled
        }
    }
}

impl Lineage {
    pub fn version_count(&self) -> u32 {
        self.state.versions.len() as u32
    }

    pub fn status(&self) -> Status {
        self.pending.status(self.version_count())
    }

    /// The host of all its games, if they are in the rule language.
    pub fn host(&self) -> Host {
        let first = self.state.versions.first().map(|it| &it.source);
        Host::of(first.or(self.pending.source.as_ref()).map_or("", |it| it))
    }

    /// The name of the model that was last asked, if a person pastes its replies.
    pub fn pasted_model(&self) -> Option<&str> {
        let asked = self.exchanges.last().and_then(|it| it["model"].as_str());
        let written = || Some(&*self.state.versions.last()?.authorship.as_ref()?.model);
        asked.or_else(written).filter(|it| it.starts_with(PASTE))
    }

    /// Finds a version by its id, or as `v2` or `2`.
    pub fn version(&self, name: &str) -> Result<&Version, Refusal> {
        let number = name.trim().trim_start_matches(['v', 'V']).parse().ok();
        let mut versions = self.state.versions.iter();
        let found = versions.find(|it| it.id == name || Some(it.number) == number);
        found.ok_or_else(|| {
            let count = self.version_count();
            Cause::Missing.because(format!(
                "the lineage has no version {name}. Give a number from 1 to {count}."
            ))
        })
    }

    /// Copies a change of pending work or of taste into a model's commission.
    pub(crate) fn update_commission(&mut self) {
        let next = self.version_count() + 1;
        let Some(commission) = &mut self.commission else {
            return;
        };
        commission.branches.retain(|number, _| *number < next);
        if let Some(parent) = self
            .pending
            .parent
            .as_ref()
            .and_then(|it| self.state.find(it))
        {
            commission.branches.insert(next, parent.number);
        }
        (commission.generations, commission.failed) = (self.pending.wanted, self.pending.barren);
        if commission.taste(next) != self.state.taste {
            commission.tastes.insert(next, self.state.taste.clone());
            commission.drop_unwanted_plans(&self.state.taste);
        }
        commission.choosing = self.pending.choosing;
        if !commission.choosing || next > commission.generations {
            commission.offers.retain(|it| it.verdict.is_some());
        }
        self.pending.has_plans = commission.waiting_offer(next).is_some();
    }

    /// Gives the lineage, and all its versions, the id that its store chose.
    pub fn rename(&mut self, id: &str) {
        let old = std::mem::replace(&mut self.state.id, id.into());
        let rename = |name: &mut String| {
            if let Some(ending) = name.strip_prefix(&old) {
                *name = format!("{id}{ending}");
            }
        };
        let finalists = (self.pending.proposal.iter_mut()).flat_map(|it| &mut it.finalists);
        for version in self.state.versions.iter_mut().chain(finalists) {
            rename(&mut version.id);
            version.parent.iter_mut().for_each(rename);
        }
        self.pending.parent.iter_mut().for_each(rename);
    }
}

pub(crate) fn checked_generations(generations: u32) -> Result<u32, Refusal> {
    match generations {
        1..=MAX_GENERATIONS => Ok(generations),
        _ => Err(Cause::BadOrder.because(format!(
            "{generations} generations cannot be made at once. Ask for 1 to {MAX_GENERATIONS}."
        ))),
    }
}
