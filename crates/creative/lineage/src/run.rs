//! The one way to advance a lineage, whoever writes its versions and wherever it is stored.
//!
//! A run is a loop: call [`advance`], store the lineage, and repeat until there is no step left.

use crate::progress::{Reporter, Watch};
use crate::{
    Archive, ArchivedMechanic, Cause, Lesson, Lineage, LineageState, OfferedPlan, Origin,
    PendingWork, PlanOffer, Proposal, Refusal, Ruleset, Status, Version,
};

/// How many children a designer is offered to choose from.
const FINALISTS: usize = 3;

/// Whoever writes versions: the composer, or a language model's agents.
pub trait Author {
    /// Does one task. It must return the error of any report that fails, since that is how a run
    /// is cancelled.
    fn work(
        &mut self,
        lineage: &Lineage,
        task: Task,
        reporter: Reporter,
    ) -> Result<Output, Refusal>;
}

/// What an author is asked for. Each `parent` is a version's id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task<'a> {
    /// Version 1.
    First,
    /// A score for the designer's own rules, as a child of `parent`.
    Edit { parent: &'a str, source: &'a str },
    /// Up to `count` new children of `parent`.
    Children { parent: &'a str, count: usize },
}

/// What an author gives back.
pub enum Output {
    Version(Box<NewVersion>),
    /// Children, of which one may become the next version.
    Finalists(Proposal),
    /// A model's plans for the next version, of which the designer may have one built.
    Plans(Vec<OfferedPlan>),
    /// Nothing could be made. A model's agents give the reason.
    Barren(Option<String>),
}

/// The next version, with what its author learnt and found in making it.
pub struct NewVersion {
    pub version: Version,
    pub lessons: Vec<Lesson>,
    pub attachments: Attachments,
}

/// What is stored beside a new version.
#[derive(Debug, Default)]
pub struct Attachments {
    /// The mechanics that it adds to the archive.
    pub inventions: Vec<ArchivedMechanic>,
    /// A PNG of a free-form game in play.
    pub screenshot: Option<Vec<u8>>,
}

impl From<Version> for Output {
    fn from(version: Version) -> Self {
        Self::Version(Box::new(NewVersion {
            version,
            lessons: Vec::new(),
            attachments: Attachments::default(),
        }))
    }
}

/// How one call of [`advance`] changed the lineage.
#[derive(Debug)]
pub enum Step {
    /// It has a new latest version.
    Added(Attachments),
    /// Finalists or plans now wait for the designer's choice.
    Offered,
    /// Nothing could be made, so the run is over. A model's agents give the reason.
    Barren(Option<String>),
}

/// Refuses to change or delete a lineage while a run is at work on it.
pub fn require_idle(is_running: bool) -> Result<(), Refusal> {
    match is_running {
        true => Err(Cause::Busy.because("it is being evolved. Stop the run, or let it finish.")),
        false => Ok(()),
    }
}

/// Does the next step of a lineage's pending work. `None` if the lineage is not
/// [unfinished](Status::Unfinished). `archive` is the archive as it stood when the lineage began.
///
/// On any error, cancellation included, the lineage is unchanged, so resuming it gives what an
/// unbroken run would have.
pub fn advance(
    lineage: &mut Lineage,
    archive: &Archive,
    author: &mut dyn Author,
    watch: Watch,
) -> Result<Option<Step>, Refusal> {
    if lineage.status() != Status::Unfinished {
        return Ok(None);
    }
    let (output, choice) = match (&lineage.pending.proposal, lineage.pending.choice) {
        (Some(proposal), Some(choice)) => (Output::Finalists(proposal.clone()), Some(choice)),
        _ => {
            let reporter = Reporter {
                number: lineage.version_count() + 1,
                watch,
            };
            let output = author.work(lineage, next_task(lineage), reporter)?;
            (output, (!lineage.pending.choosing).then_some(0))
        }
    };
    let attachments = match (output, choice) {
        (Output::Version(new), _) => {
            lineage.state.versions.push(new.version);
            lineage.state.lessons.extend(new.lessons);
            new.attachments
        }
        (Output::Finalists(proposal), Some(choice)) => {
            let stale =
                || Cause::BadOrder.because("its finalists no longer fit it. Evolve it again.");
            lineage.state.accept(proposal, choice).ok_or_else(stale)?;
            Attachments::default()
        }
        (Output::Finalists(proposal), None) => {
            lineage.pending.proposal = Some(proposal);
            return Ok(Some(Step::Offered));
        }
        (Output::Plans(plans), _) => {
            let version = lineage.version_count() + 1;
            if let Some(commission) = &mut lineage.commission {
                commission.withdraw_offers(version);
                commission.offers.push(PlanOffer {
                    version,
                    plans,
                    verdict: None,
                });
            }
            lineage.update_commission();
            return Ok(Some(Step::Offered));
        }
        (Output::Barren(reason), _) => {
            lineage.pending.barren = true;
            lineage.update_commission();
            return Ok(Some(Step::Barren(reason)));
        }
    };
    Ok(Some(Step::Added(finish_version(
        lineage,
        archive,
        attachments,
    ))))
}

fn next_task(lineage: &Lineage) -> Task<'_> {
    let Some(latest) = lineage.state.versions.last() else {
        return Task::First;
    };
    let pending = &lineage.pending;
    let parent = pending.parent.as_ref().unwrap_or(&latest.id);
    match &pending.source {
        Some(source) => Task::Edit { parent, source },
        None => Task::Children {
            parent,
            count: if pending.choosing { FINALISTS } else { 1 },
        },
    }
}

/// Brings the lineage up to date with the version that was just added to it.
fn finish_version(
    lineage: &mut Lineage,
    archive: &Archive,
    mut attachments: Attachments,
) -> Attachments {
    let latest = lineage
        .state
        .versions
        .last()
        .expect("a version was just added");
    // A model names its game, and its agents list its inventions. Any other version's invention is
    // read from its rules here, because a chosen finalist is added with no author at work.
    if let Some(authorship) = &latest.authorship {
        lineage.title.clone_from(&authorship.title);
    } else {
        if let Some(title) = new_title(&lineage.state, latest) {
            lineage.title = title;
        }
        if let Some(entry) = lineage.state.invention(archive) {
            let origin = Origin::of(&lineage.title, latest, entry.name());
            let invention = ArchivedMechanic::from_entry(&entry, Some(origin));
            attachments.inventions.push(invention);
        }
    }
    lineage.pending = match &lineage.commission {
        Some(commission) => {
            PendingWork::of_commission(commission, &lineage.state.id, latest.number)
        }
        None => PendingWork {
            wanted: lineage.pending.wanted,
            choosing: lineage.pending.choosing,
            ..PendingWork::default()
        },
    };
    attachments
}

/// The title that a designer's edit gave the game, if it differs from its parent's.
fn new_title(state: &LineageState, version: &Version) -> Option<String> {
    let title = |it: &Version| Some(Ruleset::read(&it.source).ok()?.document.title);
    let before = title(state.find(version.parent.as_ref()?)?)?;
    title(version).filter(|it| *it != before && !it.trim().is_empty())
}
