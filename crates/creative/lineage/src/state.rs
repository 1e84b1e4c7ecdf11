//! What a lineage has made and learnt so far: its tree of versions, its lessons and its taste.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    Archive, Cause, Entry, Host, Lesson, NoSuchMechanic, Refusal, Taste, Version, invention,
};

/// How much play a generation's search may use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export, export_to = "evolve/")]
pub enum Pace {
    /// A quarter of the ticks.
    Quick,
    #[default]
    Full,
}

/// With the archive that the lineage began with, this decides every version that the composer will
/// make next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(export, export_to = "evolve/")]
pub struct LineageState {
    pub id: String,
    #[serde(with = "decimal")]
    #[ts(type = "string")]
    pub seed: u64,
    /// Words of the prompt that steer retrieval.
    pub wishes: Vec<String>,
    pub taste: Taste,
    pub effort: Pace,
    /// In the order in which they were made, which is also the order of their numbers.
    pub versions: Vec<Version>,
    pub lessons: Vec<Lesson>,
}

/// Writes a seed as text, because JavaScript's numbers cannot hold every seed.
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
    /// The ticks that the search used, counting those that the bots only imagined.
    pub ticks: u64,
    /// What the search learnt. The lineage keeps these only if a finalist is accepted.
    pub lessons: Vec<Lesson>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the lineage is damaged: {0}")]
pub struct Damaged(pub(crate) String);

impl From<Damaged> for Refusal {
    fn from(fault: Damaged) -> Self {
        Cause::DamagedFile.because(fault)
    }
}

impl LineageState {
    /// A lineage with no version yet.
    pub fn new(id: &str, seed: u64, pace: Pace) -> Self {
        Self {
            id: id.into(),
            seed,
            wishes: Vec::new(),
            taste: Taste::default(),
            effort: pace,
            versions: Vec::new(),
            lessons: Vec::new(),
        }
    }

    /// Checks that the versions form one tree, and that all their rules pass the type checker.
    pub fn check(&self) -> Result<(), Damaged> {
        let host = self
            .versions
            .first()
            .map_or(Host::Arcade, |it| Host::of(&it.source));
        for (index, version) in self.versions.iter().enumerate() {
            let (number, earlier) = (index as u32 + 1, &self.versions[..index]);
            let fault = |what: &str| Err(Damaged(format!("version {number} {what}")));
            let has_parent = match &version.parent {
                Some(parent) => earlier.iter().any(|it| it.id == *parent),
                None => index == 0,
            };
            if version.number != number || version.id != format!("{}-v{number}", self.id) {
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
        Ok(())
    }

    pub fn find(&self, id: &str) -> Option<&Version> {
        self.versions.iter().find(|it| it.id == id)
    }

    /// The id and number that the next version will have.
    pub fn next_id(&self) -> (String, u32) {
        let number = self.versions.len() as u32 + 1;
        (format!("{}-v{number}", self.id), number)
    }

    /// Adds one finalist as the next version. If there were several, the choice becomes a lesson.
    /// `None`, and no change, if there is no such finalist or its parent is not in this lineage.
    pub fn accept(&mut self, proposal: Proposal, choice: usize) -> Option<&Version> {
        let mut version = proposal.finalists.get(choice)?.clone();
        self.find(version.parent.as_ref()?)?;
        self.lessons.extend(proposal.lessons);
        if proposal.finalists.len() > 1 {
            let finalists = proposal.finalists.iter().enumerate();
            let lessons = finalists.filter_map(|(index, it)| lesson_of_choice(it, index == choice));
            self.lessons.extend(lessons);
        }

        // The lineage may have grown while the designer was choosing.
        let (id, number) = self.next_id();
        for mechanic in &mut version.mechanics {
            if mechanic.since == version.number {
                mechanic.since = number;
            }
        }
        (version.id, version.number) = (id, number);
        self.versions.push(version);
        self.versions.last()
    }

    /// Remembers that the designer kept none of these finalists, so that the next search does not
    /// offer the same ones again.
    pub(crate) fn decline(&mut self, proposal: &Proposal) {
        let finalists = proposal.finalists.iter();
        self.lessons
            .extend(finalists.filter_map(|it| lesson_of_choice(it, false)));
    }

    /// The latest version's new mechanic, if it gave a decision on unseen seeds and `archive` has
    /// none of the same structure.
    pub fn invention(&self, archive: &Archive) -> Option<Entry> {
        invention::of(self.versions.last()?, &self.versions).filter(|it| !archive.has(it))
    }

    /// A pinned mechanic is never removed, and a pinned archive entry is favoured.
    pub fn pin(&mut self, name: &str, archive: &Archive) -> Result<(), NoSuchMechanic> {
        self.taste
            .pin(Taste::resolve(name, &self.versions, archive)?);
        Ok(())
    }

    /// A banned mechanic is removed from every child, and is not drawn on again.
    pub fn ban(&mut self, name: &str, archive: &Archive) -> Result<(), NoSuchMechanic> {
        self.taste
            .ban(Taste::resolve(name, &self.versions, archive)?);
        Ok(())
    }
}

fn lesson_of_choice(finalist: &Version, is_chosen: bool) -> Option<Lesson> {
    Some(Lesson {
        ingredients: finalist.mechanics.last()?.drawn_from.clone(),
        outcome: finalist.outcome(),
        chosen: Some(is_chosen),
        gain: None,
    })
}
