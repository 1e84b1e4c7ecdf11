//! One game of a lineage, with its plan and its scores.

use rules::{Document, syntax};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::authorship::{Authorship, Format};
use crate::{Entry, Host, Judgement, Outcome, Plan};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(export, export_to = "evolve/")]
pub struct Version {
    pub id: String,
    pub parent: Option<String>,
    /// Counts from 1.
    pub number: u32,
    pub plan: Plan,
    #[serde(flatten)]
    pub judgement: Judgement,
    pub mechanics: Vec<Mechanic>,
    /// The text of its rules file, or of its page if it is free-form.
    pub source: String,
    /// `None` where the composer made the version.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub authorship: Option<Authorship>,
}

impl Version {
    pub fn is_free_form(&self) -> bool {
        let authorship = self.authorship.as_ref();
        authorship.is_some_and(|it| it.format == Format::Html)
    }

    /// The most that any of its new mechanics was shown to do.
    pub fn outcome(&self) -> Outcome {
        let outcomes = self.judgement.evidence.iter().map(|it| it.outcome);
        outcomes.max().unwrap_or(Outcome::NeverFires)
    }

    /// Each mechanic that was added after version 1, with the kinds and meters that it names.
    pub fn evolved(&self) -> Vec<Entry> {
        let host = Host::of(&self.source);
        let Ok(document) = rules::parse(&self.source, host.words()) else {
            return Vec::new();
        };
        let indices = (0..document.mechanics.len()).zip(&self.mechanics);
        let evolved = indices.filter(|it| it.1.since > 1);
        (evolved.filter_map(|it| Entry::of(host, document.extract(it.0)))).collect()
    }

    pub fn mechanic(&self, name: &str) -> Option<&Mechanic> {
        self.mechanics.iter().find(|it| it.name == name)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(export_to = "evolve/")]
pub struct Mechanic {
    pub name: String,
    pub title: String,
    pub hint: String,
    /// The number of the version that brought it.
    pub since: u32,
    /// The form that it was composed in, then the archive entries that it drew on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<String>>", optional)]
    pub drawn_from: Vec<String>,
}

impl Mechanic {
    pub fn new(host: Host, document: &Document, mechanic: &syntax::Mechanic, since: u32) -> Self {
        Self {
            name: mechanic.name.text.clone(),
            title: rules::title_of(&mechanic.name.text),
            hint: rules::describe(document, mechanic, host.words()),
            since,
            drawn_from: Vec::new(),
        }
    }
}
