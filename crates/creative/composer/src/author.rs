//! The composer as an author of lineages: it scores base games and edits, and searches for children.

use std::ops::ControlFlow;

use lineage::progress::{Activity, Reporter, Stage};
use lineage::run::{Author, Output, Task};
use lineage::{
    Archive, Cause, Judgement, Lineage, LineageState, Mechanic, Plan, Proposal, Refusal, Ruleset,
    Version,
};
use rng::Dice;
use rules::RuleError;

use crate::planner::{Planner, plan_of_edit};
use crate::search::Search;
use crate::{Effort, Method, ProposeError, Trial, judge, judge_first};

const NOTHING_ADDED: &str = "This edit adds no mechanic, so there was no plan to realise. The reward \
    measures what is new since the parent, and a low one does not mean a worse game.";

/// What it makes depends only on a lineage's state and on `archive`.
#[derive(Clone, Copy)]
pub struct Composer<'a> {
    /// The archive as it stood when the lineage began.
    archive: &'a Archive,
    method: Method,
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum EditError {
    #[error("the lineage has no such version in the rule language")]
    NoSuchParent,
    #[error("the rules are the same as their parent's")]
    Unchanged,
    #[error(transparent)]
    Rules(#[from] RuleError),
}

impl Author for Composer<'_> {
    fn work(
        &mut self,
        lineage: &Lineage,
        task: Task,
        reporter: Reporter,
    ) -> Result<Output, Refusal> {
        let state = &lineage.state;
        match task {
            Task::First => {
                reporter.begin(Activity::Playing)?;
                let base = Ruleset::read(lineage.pending.source.as_deref().unwrap_or_default())?;
                Ok(self.first_version(state, base).into())
            }
            Task::Edit { parent, source } => {
                reporter.begin(Activity::Playing)?;
                let edited = self.edit(state, parent, source);
                Ok(edited.map_err(|fault| Cause::Rules.because(fault))?.into())
            }
            Task::Children { parent, count } => {
                reporter.begin(Activity::Planning)?;
                let watch = |stage| match reporter.begin(Activity::Composing { stage }) {
                    Ok(()) => ControlFlow::Continue(()),
                    Err(_) => ControlFlow::Break(()),
                };
                match self.propose(state, parent, count, &watch) {
                    Ok(proposal) => Ok(Output::Finalists(proposal)),
                    Err(ProposeError::Cancelled) => Err(Refusal::cancelled()),
                    Err(ProposeError::NoSuchParent | ProposeError::NothingPlayable) => {
                        Ok(Output::Barren(None))
                    }
                }
            }
        }
    }
}

impl<'a> Composer<'a> {
    pub fn new(archive: &'a Archive) -> Self {
        Self {
            archive,
            method: Method::Full,
        }
    }

    /// The composer with one part left out, to measure what that part is worth.
    pub fn with_method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Has the bots play the base game, and gives it as version 1.
    pub fn first_version(&self, state: &LineageState, base: Ruleset) -> Version {
        let trial = Trial::for_scoring(base, state.seed);
        next_version(
            state,
            None,
            &trial.design,
            Plan::default(),
            judge_first(&trial),
        )
    }

    /// Searches for up to `count` children of any version, and scores them on seeds that the search
    /// never saw.
    pub fn propose(
        &self,
        state: &LineageState,
        parent: &str,
        count: usize,
        watch: &dyn Fn(Stage) -> ControlFlow<()>,
    ) -> Result<Proposal, ProposeError> {
        let (version, design) = read_version(state, parent).ok_or(ProposeError::NoSuchParent)?;
        let made = state.versions.len() as u64;
        let dice = Dice::new(state.seed).stream("search").nth(made);
        let parent = Trial::run(design, &dice.stream("seeds"), Effort::SEARCH);
        let planner = Planner::new(state, version, &parent, self.archive, self.method);
        let mut search = Search::new(&planner, state.effort, dice, watch);

        let mut finalists = Vec::new();
        for (draft, design) in search.run(count)? {
            search.announce(Stage::Scoring)?;
            let child = Trial::for_scoring(design, state.seed);
            let judgement = judge(&child, &parent, Some(&draft.plan), self.archive);
            let mut finalist =
                next_version(state, Some(version), &child.design, draft.plan, judgement);
            if let Some(added) = finalist.mechanics.last_mut() {
                added.drawn_from = draft.ingredients;
            }
            finalists.push(finalist);
        }
        Ok(Proposal {
            finalists,
            ticks: search.spent(),
            lessons: search.into_lessons(),
        })
    }

    /// Scores a designer's own rules as the next version. A low score does not refuse them.
    pub fn edit(
        &self,
        state: &LineageState,
        parent: &str,
        source: &str,
    ) -> Result<Version, EditError> {
        let (version, before) = read_version(state, parent).ok_or(EditError::NoSuchParent)?;
        let design = before.host().read(source)?;
        if design.document == before.document {
            return Err(EditError::Unchanged);
        }
        let plan = plan_of_edit(&design.document, &before.document);
        let (child, parent) = (
            Trial::for_scoring(design, state.seed),
            Trial::for_scoring(before, state.seed),
        );
        // A plan that adds nothing would be realised for free, so it is not scored.
        let scored_plan = Some(&plan).filter(|it| !it.add.is_empty());
        let mut judgement = judge(&child, &parent, scored_plan, self.archive);
        if scored_plan.is_none() {
            judgement.notes.push(NOTHING_ADDED.into());
        }
        Ok(next_version(
            state,
            Some(version),
            &child.design,
            plan,
            judgement,
        ))
    }

    /// How differently the latest version is played: the share of its progress that the planning
    /// bot loses if it knows only the base game's mechanics. `None` for a free-form game.
    pub fn cost_of_old_habits(&self, state: &LineageState) -> Option<f32> {
        let (version, design) = read_version(state, &state.versions.last()?.id)?;
        let evolved = (0..).zip(&version.mechanics).filter(|it| it.1.since > 1);
        Some(Trial::for_scoring(design, state.seed).loss_if_blind(evolved.map(|it| it.0)))
    }
}

/// A version's rules are always read from its text, so a resumed run sees what an unbroken one does.
fn read_version<'a>(state: &'a LineageState, id: &str) -> Option<(&'a Version, Ruleset)> {
    let version = state.find(id)?;
    Some((version, Ruleset::read(&version.source).ok()?))
}

fn next_version(
    state: &LineageState,
    parent: Option<&Version>,
    design: &Ruleset,
    plan: Plan,
    judgement: Judgement,
) -> Version {
    let (id, number) = state.next_id();
    let document = &design.document;
    let mechanics = document.mechanics.iter().map(|mechanic| {
        let (name, now) = (
            &mechanic.name.text,
            Mechanic::new(design.host(), document, mechanic, number),
        );
        let kept = parent.filter(|_| plan.preserve.contains(name));
        match kept.and_then(|it| it.mechanic(name)) {
            Some(before) => Mechanic {
                since: before.since,
                drawn_from: before.drawn_from.clone(),
                ..now
            },
            None => now,
        }
    });
    Version {
        id,
        parent: parent.map(|it| it.id.clone()),
        number,
        mechanics: mechanics.collect(),
        source: design.print(),
        plan,
        judgement,
        authorship: None,
    }
}
