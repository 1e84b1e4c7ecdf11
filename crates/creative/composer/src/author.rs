//! The composer as an author of lineages: it scores base games and edits, and searches for children.

use std::ops::ControlFlow;

use lineage::progress::{Activity, Reporter, Stage};
use lineage::run::{Author, Output, Task};
use lineage::{
    Archive, Cause, Judgement, Lineage, LineageState, Mechanic, Outcome, Plan, Proposal, Refusal,
    Ruleset, Version,
};
use rng::Dice;
use rules::RuleError;

use crate::Trial;
use crate::judge::{base_of, judge, judge_first, unseen_seeds};
use crate::planner::{Planner, plan_of_edit};
use crate::play::{Interrupted, Playtests, Tester};
use crate::search::Search;

const NOTHING_PROVEN: &str = "No twist was proven. This is the playable draft that came nearest, and the \
    next generation will remove it.";
const NOTHING_ADDED: &str = "This edit adds no mechanic, so there was no plan to realise. The reward \
    measures what is new since the parent, and a low one does not mean a worse game.";

/// What it makes depends only on a lineage's state and on `archive`.
#[derive(Clone, Copy)]
pub struct Composer<'a> {
    /// The archive as it stood when the lineage began.
    archive: &'a Archive,
    remembers: bool,
    playtests: Option<&'a Playtests>,
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum ComposerError {
    #[error("the lineage has no such version in the rule language")]
    NoSuchParent,
    #[error("the rules are the same as their parent's")]
    Unchanged,
    #[error(transparent)]
    Rules(#[from] RuleError),
    #[error("no playable child with a live new mechanic was found")]
    NothingPlayable,
    /// It was cancelled, or it waits for [`Playtests::take_wanted`].
    #[error("it was interrupted")]
    Interrupted,
}

impl From<Interrupted> for ComposerError {
    fn from(_: Interrupted) -> Self {
        Self::Interrupted
    }
}

type Watch<'a> = &'a dyn Fn(Stage) -> ControlFlow<()>;

impl Author for Composer<'_> {
    fn work(
        &mut self,
        lineage: &Lineage,
        task: Task,
        reporter: Reporter,
    ) -> Result<Output, Refusal> {
        let state = &lineage.state;
        let watch = |stage| {
            let activity = match task {
                Task::Children { .. } => Activity::Composing { stage },
                Task::First | Task::Edit { .. } => Activity::Playing,
            };
            reporter
                .begin(activity)
                .map_or(ControlFlow::Break(()), ControlFlow::Continue)
        };
        let made = match task {
            Task::First => {
                let typed = lineage.pending.source.as_deref().unwrap_or_default();
                let first = self.first_version(state, Ruleset::read(typed)?, &watch);
                first.map(|it| as_typed(it, typed).into())
            }
            Task::Edit { parent, source } => {
                self.edit(state, parent, source, &watch).map(Output::from)
            }
            Task::Children { parent, count } => self
                .propose(state, parent, count, &watch)
                .map(Output::Finalists),
        };
        made.or_else(|fault| match (fault, task) {
            (ComposerError::Interrupted, _) => Err(Refusal::cancelled()),
            (_, Task::Children { .. }) => Ok(Output::Barren(None)),
            (fault, _) => Err(Cause::Rules.because(fault)),
        })
    }
}

impl<'a> Composer<'a> {
    pub fn new(archive: &'a Archive) -> Self {
        Self {
            archive,
            remembers: true,
            playtests: None,
        }
    }

    /// The composer with no lesson steering a later draft, to measure what memory is worth.
    pub fn without_memory(self) -> Self {
        Self {
            remembers: false,
            ..self
        }
    }

    /// Has it keep its results here from one task to the next, or hand its jobs out.
    pub fn with_playtests(self, playtests: &'a Playtests) -> Self {
        Self {
            playtests: Some(playtests),
            ..self
        }
    }

    fn with_tester<T>(&self, watch: Watch, work: impl FnOnce(&Tester) -> T) -> T {
        work(&Tester::new(
            self.playtests.unwrap_or(&Playtests::default()),
            watch,
        ))
    }

    /// Has the bots play the base game, and gives it as version 1.
    pub fn first_version(
        &self,
        state: &LineageState,
        base: Ruleset,
        watch: Watch,
    ) -> Result<Version, ComposerError> {
        self.with_tester(watch, |tester| {
            let trial = Trial::run(
                tester,
                base.clone(),
                &base.document,
                &unseen_seeds(state.seed),
            )?;
            Ok(first_version_of(state, &trial))
        })
    }

    /// Searches for up to `count` children of any version, each from a different family, and scores
    /// them on seeds that the search never saw.
    pub fn propose(
        &self,
        state: &LineageState,
        parent: &str,
        count: usize,
        watch: Watch,
    ) -> Result<Proposal, ComposerError> {
        let (version, design) = read_version(state, parent)?;
        let (base, archive) = (base_of(version, &design.document), self.archive);
        let dice = Dice::new(state.seed)
            .stream("search")
            .nth(state.versions.len() as u64);
        self.with_tester(watch, |tester| {
            tester.enter(Stage::Screening { drafts: 1 });
            let parent = &Trial::run(tester, design.clone(), &base, &dice.stream("seeds"))?;
            let planner = Planner {
                state,
                version,
                parent,
                archive,
            };
            let mut search = Search::new(&planner, tester, dice, self.remembers);
            let elites = search.run(count)?;
            let ticks = tester.spent();

            tester.enter(Stage::Scoring);
            let mut finalists = Vec::new();
            for elite in elites {
                let unseen = &unseen_seeds(state.seed);
                let parent = Trial::run(tester, design.clone(), &base, unseen)?;
                let child = Trial::run(tester, elite.draft.design, &base, unseen)?;
                let judgement = judge(tester, &child, &parent, Some(&elite.draft.plan), archive)?;
                let mut finalist = next_version(
                    state,
                    Some(version),
                    child.design(),
                    elite.draft.plan,
                    judgement,
                );
                if finalist.outcome() != Outcome::GivesDecision {
                    finalist.judgement.notes.insert(0, NOTHING_PROVEN.into());
                }
                if let Some(added) = finalist.mechanics.last_mut() {
                    added.drawn_from = elite.ingredients;
                }
                finalists.push(as_typed(finalist, &version.source));
            }
            match finalists.is_empty() {
                true => Err(ComposerError::NothingPlayable),
                false => Ok(Proposal {
                    finalists,
                    ticks,
                    lessons: search.lessons,
                }),
            }
        })
    }

    /// Scores a designer's own rules as the next version. A low score does not refuse them.
    pub fn edit(
        &self,
        state: &LineageState,
        parent: &str,
        source: &str,
        watch: Watch,
    ) -> Result<Version, ComposerError> {
        let (version, before) = read_version(state, parent)?;
        let design = before.host().read(source)?;
        if source.trim().lines().eq(version.source.trim().lines()) {
            return Err(ComposerError::Unchanged);
        }
        let (plan, base) = (
            plan_of_edit(&design.document, &before.document),
            base_of(version, &before.document),
        );
        self.with_tester(watch, |tester| {
            let trial = |design| Trial::run(tester, design, &base, &unseen_seeds(state.seed));
            let (child, parent) = (trial(design)?, trial(before)?);
            // A plan that adds nothing would be realised for free, so it is not scored.
            let scored_plan = Some(&plan).filter(|it| !it.add.is_empty());
            let mut judgement = judge(tester, &child, &parent, scored_plan, self.archive)?;
            if scored_plan.is_none() {
                judgement.notes.push(NOTHING_ADDED.into());
            }
            let edited = next_version(state, Some(version), child.design(), plan, judgement);
            Ok(as_typed(edited, source))
        })
    }
}

pub(crate) fn first_version_of(state: &LineageState, trial: &Trial) -> Version {
    next_version(
        state,
        None,
        trial.design(),
        Plan::default(),
        judge_first(trial),
    )
}

/// Gives a version the comments and layout of the text that its rules came from.
fn as_typed(mut version: Version, typed: &str) -> Version {
    if let Ok(rules) = Ruleset::read(&version.source) {
        version.source = rules.print_over(typed);
    }
    version
}

/// A version's rules are always read from its text, so a resumed run sees what an unbroken one does.
fn read_version<'a>(
    state: &'a LineageState,
    id: &str,
) -> Result<(&'a Version, Ruleset), ComposerError> {
    let read = |it: &'a Version| Some((it, Ruleset::read(&it.source).ok()?));
    state
        .find(id)
        .and_then(read)
        .ok_or(ComposerError::NoSuchParent)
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
