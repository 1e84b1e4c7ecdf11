//! A lineage as it is kept: what has been made, and what is still wanted.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::{Cause, Doing, Holding, Origin, Refusal};
use crate::{Archive, Barren, Host, Lesson, Lineage, Notebook, Proposal, Ruleset, Version};

/// The most that one order can ask for.
pub const MOST_GENERATIONS: u32 = 50;
const FINALISTS: usize = 3;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Folio {
    pub title: String,
    pub prompt: String,
    pub notebook: Notebook,
    pub course: Course,
    /// What a model was asked to make, if one writes this lineage.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub commission: Option<Value>,
    /// Every prompt and reply of that model.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub exchanges: Vec<Value>,
    /// How often its store had saved it when it was read, so that no save undoes another.
    #[serde(skip)]
    pub revision: u32,
}

/// The work that is wanted and not yet done.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Course {
    /// How many versions there should be.
    pub wanted: u32,
    /// The next version's parent, where that is not the latest.
    pub parent: Option<String>,
    /// The next version's rules, where they are given: the base game, or a designer's edit.
    pub source: Option<String>,
    /// Whether each generation stops at finalists.
    pub choosing: bool,
    pub proposal: Option<Proposal>,
    /// The finalist that is to be the next version.
    pub choice: Option<usize>,
    /// Whether the last generation found nothing to keep.
    pub barren: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export_to = "studio/")]
pub enum State {
    Settled,
    /// It is being worked on, or its run was stopped and can be resumed.
    Unfinished,
    Choosing,
    Barren,
}

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "do", rename_all = "snake_case")]
#[ts(export, export_to = "studio/")]
pub enum Order {
    /// So many further versions, the first a child of `parent`.
    Grow {
        parent: String,
        generations: u32,
        choosing: bool,
    },
    /// Counts from 0.
    Choose {
        finalist: usize,
    },
    Edit {
        parent: String,
        source: String,
    },
    Pin {
        name: String,
    },
    Ban {
        name: String,
    },
    Release {
        name: String,
    },
    /// Changes nothing, so that what is unfinished is taken up again.
    Resume,
    /// Gives up what is unfinished. Waiting finalists are remembered as passed over.
    Settle,
}

impl Order {
    /// Whether a run should follow it.
    pub fn starts_work(&self) -> bool {
        matches!(
            self,
            Self::Grow { .. } | Self::Choose { .. } | Self::Edit { .. } | Self::Resume
        )
    }
}

impl Course {
    pub fn state(&self, versions: u32) -> State {
        if self.barren {
            State::Barren
        } else if self.proposal.is_some() && self.choice.is_none() {
            State::Choosing
        } else if self.wanted > versions {
            State::Unfinished
        } else {
            State::Settled
        }
    }
}

impl Folio {
    pub fn count(&self) -> u32 {
        self.notebook.versions.len() as u32
    }

    pub fn state(&self) -> State {
        self.course.state(self.count())
    }

    /// That of all its games, if they are in the rule language.
    pub fn host(&self) -> Host {
        let first = self.notebook.versions.first().map(|it| &it.source);
        Host::of(first.or(self.course.source.as_ref()).map_or("", |it| it))
    }

    /// By its id, or as `v2` or `2`.
    pub fn version(&self, name: &str) -> Result<&Version, Refusal> {
        let number = name.trim().trim_start_matches(['v', 'V']).parse().ok();
        let mut versions = self.notebook.versions.iter();
        let found = versions.find(|it| it.id == name || Some(it.number) == number);
        found.ok_or_else(|| {
            let count = self.count();
            Cause::Missing.because(format!(
                "the lineage has no version {name}. Give a number from 1 to {count}."
            ))
        })
    }

    /// Gives the lineage the id that its store chose.
    pub fn rename(&mut self, id: &str) {
        let old = std::mem::replace(&mut self.notebook.id, id.into());
        let moved = |name: &mut String| {
            if let Some(ending) = name.strip_prefix(&old) {
                *name = format!("{id}{ending}");
            }
        };
        let finalists = (self.course.proposal.iter_mut()).flat_map(|it| &mut it.finalists);
        for version in self.notebook.versions.iter_mut().chain(finalists) {
            moved(&mut version.id);
            version.parent.iter_mut().for_each(moved);
        }
        self.course.parent.iter_mut().for_each(moved);
    }

    /// Plays nothing, and changes nothing if it is refused. `archive` is the lineage's own, and is
    /// asked for only to pin or ban.
    pub fn order(
        &mut self,
        order: Order,
        archive: impl FnOnce() -> Result<Archive, Refusal>,
    ) -> Result<(), Refusal> {
        let (count, is_composed) = (self.count(), self.commission.is_none());
        let settled = Course {
            wanted: count,
            choosing: self.course.choosing,
            ..Course::default()
        };
        match order {
            Order::Resume => {}
            Order::Settle if count == 0 => {
                let advice = "it has no version yet. Resume it, or delete it.";
                return Err(Cause::BadOrder.because(advice));
            }
            Order::Settle => {
                // Without this lesson, the next search would offer the same finalists again.
                let offered = self.course.proposal.iter().flat_map(|it| &it.finalists);
                (self.notebook.lessons).extend(offered.filter_map(passed_over));
                self.course = settled;
            }
            Order::Grow {
                parent,
                generations,
                choosing,
            } if is_composed || !choosing => {
                self.course = Course {
                    wanted: count + within_limits(generations)?,
                    parent: Some(self.version(&parent)?.id.clone()),
                    choosing,
                    ..settled
                };
            }
            Order::Choose { finalist } if is_composed => {
                let offered = (self.course.proposal.iter()).flat_map(|it| &it.finalists);
                if finalist >= offered.count() {
                    let advice = "no such finalist is waiting. Open the lineage again.";
                    return Err(Cause::BadOrder.because(advice));
                }
                self.course.choice = Some(finalist);
            }
            Order::Edit { parent, source } if is_composed => {
                let parent = self.version(&parent)?;
                let before = Ruleset::read(&parent.source)?;
                if before.host().read(&source)?.document == before.document {
                    let advice = "these are the rules of its parent. Change something first.";
                    return Err(Cause::Unchanged.because(advice));
                }
                self.course = Course {
                    wanted: count + 1,
                    parent: Some(parent.id.clone()),
                    source: Some(source),
                    ..settled
                };
            }
            Order::Pin { .. } | Order::Ban { .. } | Order::Release { .. } if count == 0 => {
                self.steer_early(&order, &archive()?)?;
            }
            Order::Pin { .. } | Order::Ban { .. } | Order::Release { .. } => {
                let mut lineage = self.lineage(archive()?)?;
                express(&mut lineage, &order)?;
                self.notebook = lineage.notebook().clone();
            }
            _ => {
                return Err(Cause::ComposerOnly.because(
                    "a model writes this lineage, so it has no finalists and takes no edits. To \
                     have those for a rule game, start a lineage from its .rules file.",
                ));
            }
        }
        Ok(())
    }

    /// Takes an unfinished lineage of the composer's one step on: to its next version, or to that
    /// version's finalists. Gives the mechanic that the step has won for the archive, if any.
    pub fn advance(
        &mut self,
        archive: Archive,
        watch: &dyn Fn(Doing) -> ControlFlow<()>,
    ) -> Result<Option<Holding>, Refusal> {
        let cancelled = || Cause::Cancelled.because("the run was stopped. It can be resumed.");
        let announce = |doing| watch(doing).continue_value().ok_or_else(cancelled);
        let Some(latest) = self.notebook.versions.last() else {
            announce(Doing::Playing)?;
            let lineage = self.first(archive)?;
            self.keep(&lineage);
            return Ok(None);
        };
        let parent = self.course.parent.as_ref().unwrap_or(&latest.id);
        let mut lineage = self.lineage(archive)?;
        if let Some(source) = &self.course.source {
            announce(Doing::Playing)?;
            let edited = lineage.edit(parent, source);
            edited.map_err(|fault| Cause::Rules.because(fault))?;
        } else if let (Some(proposal), Some(choice)) = (&self.course.proposal, self.course.choice) {
            let stale = "its finalists no longer fit it. Evolve it again.";
            (lineage.accept(proposal.clone(), choice)).ok_or(Cause::BadOrder.because(stale))?;
        } else {
            announce(Doing::Planning)?;
            let count = if self.course.choosing { FINALISTS } else { 1 };
            match lineage.propose(parent, count, &|stage| watch(Doing::Composing { stage })) {
                Ok(proposal) if self.course.choosing => {
                    self.course.proposal = Some(proposal);
                    return Ok(None);
                }
                Ok(proposal) => drop(lineage.accept(proposal, 0)),
                Err(Barren::Cancelled) => return Err(cancelled()),
                Err(Barren::NoSuchParent | Barren::NothingPlayable) => {
                    self.course.barren = true;
                    return Ok(None);
                }
            }
        }
        self.keep(&lineage);
        let origin = |name: &str| Origin::of(&self.title, lineage.latest(), name);
        Ok(
            (lineage.invention())
                .map(|entry| Holding::of_entry(&entry, Some(origin(entry.name())))),
        )
    }

    fn first(&self, archive: Archive) -> Result<Lineage, Refusal> {
        let base = Ruleset::read(self.course.source.as_deref().unwrap_or_default())?;
        let book = &self.notebook;
        let wishes = book.wishes.clone();
        let mut lineage =
            Lineage::begin_at(book.effort, &book.id, base, book.seed, archive, wishes);
        for name in book.taste.pinned.iter().cloned() {
            express(&mut lineage, &Order::Pin { name })?;
        }
        for name in book.taste.banned.iter().cloned() {
            express(&mut lineage, &Order::Ban { name })?;
        }
        Ok(lineage)
    }

    fn lineage(&self, archive: Archive) -> Result<Lineage, Refusal> {
        Lineage::resume(self.notebook.clone(), archive).map_err(|it| Cause::DamagedFile.because(it))
    }

    fn keep(&mut self, lineage: &Lineage) {
        self.notebook = lineage.notebook().clone();
        self.course = Course {
            wanted: self.course.wanted,
            choosing: self.course.choosing,
            ..Course::default()
        };
    }
}

pub(super) fn within_limits(generations: u32) -> Result<u32, Refusal> {
    match generations {
        1..=MOST_GENERATIONS => Ok(generations),
        _ => Err(Cause::BadOrder.because(format!(
            "{generations} generations cannot be made at once. Ask for 1 to {MOST_GENERATIONS}."
        ))),
    }
}

fn passed_over(finalist: &Version) -> Option<Lesson> {
    Some(Lesson {
        ingredients: finalist.mechanics.last()?.drawn_from.clone(),
        outcome: finalist.outcome(),
        chosen: Some(false),
        gain: None,
    })
}

fn express(lineage: &mut Lineage, order: &Order) -> Result<(), Refusal> {
    let found = match order {
        Order::Pin { name } => lineage.pin(name),
        Order::Ban { name } => lineage.ban(name),
        Order::Release { name } => {
            lineage.release(name);
            Ok(())
        }
        _ => Ok(()),
    };
    found.map_err(|it| Cause::NoSuchMechanic.because(it))
}
