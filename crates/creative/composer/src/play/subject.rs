//! A game under test, with the rules that were added to its base game marked.

use std::cmp::Ordering;
use std::ops::Deref;
use std::sync::Arc;

use lineage::{Engine, Ruleset};
use rules::{Document, Usage};
use serde::{Deserialize, Serialize};

/// Some of a game's rules, as one bit for each index.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "Vec<usize>", into = "Vec<usize>")]
pub struct Rules(pub u128);

impl Rules {
    pub fn has(self, rule: usize) -> bool {
        self.0 >> rule & 1 == 1
    }

    pub fn each(self) -> impl Iterator<Item = usize> {
        (0..128).filter(move |&it| self.has(it))
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl FromIterator<usize> for Rules {
    fn from_iter<T: IntoIterator<Item = usize>>(rules: T) -> Self {
        Self(rules.into_iter().fold(0, |set, it| set | 1 << (it % 128)))
    }
}

impl From<Vec<usize>> for Rules {
    fn from(rules: Vec<usize>) -> Self {
        rules.into_iter().collect()
    }
}

impl From<Rules> for Vec<usize> {
    fn from(rules: Rules) -> Self {
        rules.each().collect()
    }
}

/// It is cheap to clone, and crosses to a worker as text.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct Subject {
    design: Arc<Ruleset>,
    source: Arc<str>,
    /// The rules whose points are no part of progress.
    pub evolved: Rules,
}

#[derive(Serialize, Deserialize)]
struct Written {
    source: String,
    evolved: Rules,
}

impl Subject {
    pub fn new(design: Ruleset, base: &Document) -> Self {
        let added = added_rules(&design.document, base);
        let rules = design.document.rules().enumerate();
        let own = rules
            .filter(|it| !added.has(it.0))
            .map(|(_, it)| Usage::of(it.1));
        let own: Vec<_> = own.collect();
        // A game whose base no longer pays anything has only its new rules to be measured by.
        let has_progress = matches!(design.engine, Engine::Arena(_))
            || own
                .iter()
                .any(|it| it.changes_any(&["score"]) || it.does_any(&["win"]));
        Self {
            source: design.print().into(),
            evolved: if has_progress { added } else { Rules(0) },
            design: Arc::new(design),
        }
    }

    pub fn is_puzzle(&self) -> bool {
        matches!(&self.engine, Engine::Arcade(design) if design.is_puzzle)
    }

    pub fn rules_of(&self, mechanic: usize) -> Rules {
        let rules = self.document.rules().enumerate();
        rules
            .filter(|(_, it)| it.0 == mechanic)
            .map(|it| it.0)
            .collect()
    }
}

/// The rules that are neither the base's, nor an edit of one that it had in the same mechanic.
fn added_rules(game: &Document, base: &Document) -> Rules {
    let rules: Vec<_> = game.rules().collect();
    let mut added: Vec<_> = (0..rules.len()).collect();
    let mut claim = |is_match: &dyn Fn(usize) -> bool| {
        let found = added.iter().position(|&it| is_match(it));
        found.map(|at| added.remove(at)).is_some()
    };
    let edited: Vec<_> = base
        .rules()
        .filter(|(_, old)| !claim(&|it| rules[it].1 == *old))
        .collect();
    for (owner, old) in edited {
        claim(&|it| {
            game.mechanics[rules[it].0].name == base.mechanics[owner].name
                && rules[it].1.trigger == old.trigger
        });
    }
    added.into()
}

impl Deref for Subject {
    type Target = Ruleset;

    fn deref(&self) -> &Ruleset {
        &self.design
    }
}

impl From<Subject> for Written {
    fn from(subject: Subject) -> Self {
        Self {
            source: subject.source.to_string(),
            evolved: subject.evolved,
        }
    }
}

impl TryFrom<Written> for Subject {
    type Error = rules::RuleError;

    fn try_from(Written { source, evolved }: Written) -> Result<Self, Self::Error> {
        Ok(Self {
            design: Arc::new(Ruleset::read(&source)?),
            source: source.into(),
            evolved,
        })
    }
}

impl Ord for Subject {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.source.len(), self.evolved, &self.source).cmp(&(
            other.source.len(),
            other.evolved,
            &other.source,
        ))
    }
}

impl PartialOrd for Subject {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Subject {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Subject {}
