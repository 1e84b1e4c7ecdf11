//! A tree of versions with one memory, and the ways in which it grows.

use std::ops::ControlFlow;

use rng::Dice;
use rules::RuleError;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::plan::{Planner, plan_of_edit};
use crate::search::Search;
use crate::{
    Archive, Effort, Entry, Host, Judgement, Lesson, Mechanic, Method, NoSuchMechanic, Pace, Plan,
    Ruleset, Stage, Taste, Tryout, Version, invention, judge, judge_first,
};

const NOTHING_ADDED: &str = "This edit adds no mechanic, so there was no plan to realise. The reward \
    measures what is new since the parent, and a low one does not mean a worse game.";

/// All that a lineage is, besides the archive that it began with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(export, export_to = "evolve/")]
pub struct Notebook {
    pub id: String,
    #[serde(with = "decimal")]
    #[ts(type = "string")]
    pub seed: u64,
    /// Words of the prompt that steer retrieval.
    pub wishes: Vec<String>,
    pub taste: Taste,
    pub effort: Pace,
    /// In the order made, which is that of their numbers.
    pub versions: Vec<Version>,
    pub lessons: Vec<Lesson>,
}

/// JavaScript's numbers cannot hold every seed.
mod decimal {
    use serde::{Deserialize, Deserializer, Serializer, de};

    #[derive(Deserialize)]
    #[serde(untagged, expecting = "a seed, such as \"7\"")]
    enum Written {
        Number(u64),
        Text(String),
    }

    pub fn serialize<S: Serializer>(seed: &u64, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(seed)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(input: D) -> Result<u64, D::Error> {
        match Written::deserialize(input)? {
            Written::Number(seed) => Ok(seed),
            Written::Text(text) => text.trim().parse().map_err(de::Error::custom),
        }
    }
}

/// Scored children of one version, of which one may join the lineage.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(export, export_to = "evolve/")]
pub struct Proposal {
    /// Best first. Each has the next version's id and number.
    pub finalists: Vec<Version>,
    /// Played and imagined in the search for them.
    pub ticks: u64,
    lessons: Vec<Lesson>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Barren {
    #[error("the lineage has no such version in the rule language")]
    NoSuchParent,
    #[error("no playable child with a live new mechanic was found")]
    NothingPlayable,
    #[error("it was cancelled")]
    Cancelled,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the lineage is damaged: {0}")]
pub struct Damaged(String);

#[derive(Clone, Debug, thiserror::Error)]
pub enum EditError {
    #[error("the lineage has no such version in the rule language")]
    NoSuchParent,
    #[error("the rules are the same as their parent's")]
    Unchanged,
    #[error(transparent)]
    Rules(#[from] RuleError),
}

/// It depends only on its notebook and the archive that it began with.
pub struct Lineage {
    notebook: Notebook,
    archive: Archive,
    method: Method,
}

impl Lineage {
    /// Plays the base game, which becomes version 1.
    pub fn begin(
        id: &str,
        base: impl Into<Ruleset>,
        seed: u64,
        archive: Archive,
        wishes: Vec<String>,
    ) -> Self {
        Self::begin_at(Pace::Full, id, base, seed, archive, wishes)
    }

    pub fn begin_at(
        pace: Pace,
        id: &str,
        base: impl Into<Ruleset>,
        seed: u64,
        archive: Archive,
        wishes: Vec<String>,
    ) -> Self {
        let notebook = Notebook {
            id: id.into(),
            seed,
            wishes,
            taste: Taste::default(),
            effort: pace,
            versions: Vec::new(),
            lessons: Vec::new(),
        };
        let mut lineage = Self {
            notebook,
            archive,
            method: Method::Full,
        };
        let trial = lineage.play_unseen(base.into());
        let first = lineage.next_version(None, &trial.design, Plan::default(), judge_first(&trial));
        lineage.notebook.versions.push(first);
        lineage
    }

    /// Going on from here gives what an unbroken run would have.
    pub fn resume(notebook: Notebook, archive: Archive) -> Result<Self, Damaged> {
        if notebook.versions.is_empty() {
            return Err(Damaged("it has no versions".into()));
        }
        let host = Host::of(&notebook.versions[0].source);
        for (index, version) in notebook.versions.iter().enumerate() {
            let (number, earlier) = (index as u32 + 1, &notebook.versions[..index]);
            let fault = |what: &str| Err(Damaged(format!("version {number} {what}")));
            let has_parent = match &version.parent {
                Some(parent) => earlier.iter().any(|it| it.id == *parent),
                None => index == 0,
            };
            if version.number != number || version.id != format!("{}-v{number}", notebook.id) {
                return fault("has another's number or id");
            } else if !has_parent {
                return fault("has no parent before it");
            } else if (version.mechanics.iter()).any(|it| !(1..=number).contains(&it.since)) {
                return fault("has a mechanic from no earlier version");
            } else if !version.is_free_form()
                && let Err(cause) = host.read(&version.source)
            {
                return fault(&format!("has faulty rules: {cause}"));
            }
        }
        Ok(Self {
            notebook,
            archive,
            method: Method::Full,
        })
    }

    /// With a part of the method left out, to measure what that part is worth.
    pub fn by(self, method: Method) -> Self {
        Self { method, ..self }
    }

    pub fn notebook(&self) -> &Notebook {
        &self.notebook
    }

    pub fn latest(&self) -> &Version {
        let latest = self.notebook.versions.last();
        latest.expect("a lineage begins with a version")
    }

    pub fn lessons(&self) -> &[Lesson] {
        &self.notebook.lessons
    }

    /// A pinned mechanic is never removed, and a pinned archive entry is favoured.
    pub fn pin(&mut self, name: &str) -> Result<(), NoSuchMechanic> {
        let name = Taste::resolve(name, &self.notebook.versions, &self.archive)?;
        self.release(&name);
        self.notebook.taste.pinned.push(name);
        Ok(())
    }

    /// A banned mechanic is removed from every child, and is not drawn on again.
    pub fn ban(&mut self, name: &str) -> Result<(), NoSuchMechanic> {
        let name = Taste::resolve(name, &self.notebook.versions, &self.archive)?;
        self.release(&name);
        self.notebook.taste.banned.push(name);
        Ok(())
    }

    /// Undoes a pin or a ban.
    pub fn release(&mut self, name: &str) {
        self.notebook.taste.release(name);
    }

    /// The latest version's new mechanic, if it gave a decision on unseen seeds and is not in the
    /// archive already.
    pub fn invention(&self) -> Option<Entry> {
        invention::of(self.latest(), &self.notebook.versions).filter(|it| !self.archive.has(it))
    }

    /// How differently the latest version is played: the share of its progress that the planning
    /// bot loses if it knows only the base game's mechanics. `None` for a free-form game.
    pub fn cost_of_old_habits(&self) -> Option<f32> {
        let (version, design) = self.parent(&self.latest().id)?;
        let evolved = (0..).zip(&version.mechanics).filter(|it| it.1.since > 1);
        Some((self.play_unseen(design)).loss_if_blind(evolved.map(|it| it.0)))
    }

    /// Adds the best child of the latest version. `None`, and no change, if none is playable.
    pub fn grow(&mut self, report: &dyn Fn(Stage)) -> Option<&Version> {
        let watch = |stage| {
            report(stage);
            ControlFlow::Continue(())
        };
        let proposal = self.propose(&self.latest().id, 1, &watch).ok()?;
        self.accept(proposal, 0)
    }

    /// Up to `count` children of any version, scored on seeds that the search never saw.
    pub fn propose(
        &self,
        parent: &str,
        count: usize,
        watch: &dyn Fn(Stage) -> ControlFlow<()>,
    ) -> Result<Proposal, Barren> {
        let (version, design) = self.parent(parent).ok_or(Barren::NoSuchParent)?;
        let dice = self.search_dice();
        let parent = Tryout::run(design, &dice.stream("seeds"), Effort::SEARCH);
        let planner = Planner::new(&self.notebook, version, &parent, &self.archive, self.method);
        let mut search = Search::new(&planner, self.notebook.effort, dice, watch);
        let mut finalists = Vec::new();
        for (draft, design) in search.run(count)? {
            search.announce(Stage::Scoring)?;
            let child = self.play_unseen(design);
            let judgement = judge(&child, &parent, Some(&draft.plan), &self.archive);
            let mut finalist =
                self.next_version(Some(version), &child.design, draft.plan, judgement);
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

    /// Adds one finalist. If there were others, the lineage remembers the choice as taste.
    pub fn accept(&mut self, proposal: Proposal, choice: usize) -> Option<&Version> {
        let mut version = proposal.finalists.get(choice)?.clone();
        self.parent(version.parent.as_ref()?)?;
        self.notebook.lessons.extend(proposal.lessons);
        if proposal.finalists.len() > 1 {
            let finalists = proposal.finalists.iter().enumerate();
            let lessons = finalists.filter_map(|(index, finalist)| {
                Some(Lesson {
                    ingredients: finalist.mechanics.last()?.drawn_from.clone(),
                    outcome: finalist.outcome(),
                    chosen: Some(index == choice),
                    gain: None,
                })
            });
            self.notebook.lessons.extend(lessons);
        }
        // The lineage may have grown while the designer was choosing.
        let (id, number) = self.next_id();
        for mechanic in &mut version.mechanics {
            if mechanic.since == version.number {
                mechanic.since = number;
            }
        }
        (version.id, version.number) = (id, number);
        self.notebook.versions.push(version);
        Some(self.latest())
    }

    /// Scores a designer's own change as a child, and adds it however it scores.
    pub fn edit(&mut self, parent: &str, source: &str) -> Result<&Version, EditError> {
        let (version, before) = self.parent(parent).ok_or(EditError::NoSuchParent)?;
        let design = before.host().read(source)?;
        if design.document == before.document {
            return Err(EditError::Unchanged);
        }
        let plan = plan_of_edit(&design.document, &before.document);
        let (child, parent) = (self.play_unseen(design), self.play_unseen(before));
        // A plan that adds nothing is no achievement to realise.
        let promised = Some(&plan).filter(|it| !it.add.is_empty());
        let mut judgement = judge(&child, &parent, promised, &self.archive);
        if promised.is_none() {
            judgement.notes.push(NOTHING_ADDED.into());
        }
        let version = self.next_version(Some(version), &child.design, plan, judgement);
        self.notebook.versions.push(version);
        Ok(self.latest())
    }

    /// Always read from its text, so that a resumed lineage sees what an unbroken one does.
    fn parent(&self, id: &str) -> Option<(&Version, Ruleset)> {
        let version = self.notebook.versions.iter().find(|it| it.id == id)?;
        Some((version, Ruleset::read(&version.source).ok()?))
    }

    fn search_dice(&self) -> Dice {
        let made = self.notebook.versions.len() as u64;
        Dice::new(self.notebook.seed).stream("search").nth(made)
    }

    fn play_unseen(&self, design: Ruleset) -> Tryout {
        let unseen = Dice::new(self.notebook.seed).stream("unseen");
        Tryout::run(design, &unseen, Effort::FINAL)
    }

    fn next_id(&self) -> (String, u32) {
        let number = self.notebook.versions.len() as u32 + 1;
        (format!("{}-v{number}", self.notebook.id), number)
    }

    fn next_version(
        &self,
        parent: Option<&Version>,
        design: &Ruleset,
        plan: Plan,
        judgement: Judgement,
    ) -> Version {
        let (id, number) = self.next_id();
        let document = &design.document;
        let mechanics = document.mechanics.iter().map(|mechanic| {
            let (name, now) = (
                &mechanic.name.text,
                Mechanic::on(design.host(), document, mechanic, number),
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
}
