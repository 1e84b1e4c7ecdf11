//! Scores any child against any parent, outside a run.

use agents::evidence::{self, Evidence};
use composer::{Judge, base_of};
use html_check::{Page, Player};
use lineage::{Archive, Host, Judgement, Pace, Refusal, Ruleset, Score, Version, page};
use store::Store;

use crate::page_checker::PageChecker;
use crate::run::Runner;

/// A child that is in a store. It is scored with its own lineage's seed and archive.
pub struct StoredChild<'a> {
    pub store: &'a Store,
    pub lineage: &'a str,
    pub version: &'a Version,
    /// What the user called the parent: a version's id, or a path.
    pub parent_name: &'a str,
}

impl StoredChild<'_> {
    /// The version, if it is being compared with its own parent. Its plan, and a model's opinion of
    /// it, say nothing about any other.
    fn against_own_parent(&self) -> Option<&Version> {
        Some(self.version).filter(|it| it.parent.as_deref() == Some(self.parent_name))
    }
}

impl Runner {
    /// Has the bots play two rule games, or two mods. `seed` replaces a stored child's own.
    pub fn score_rules(
        &self,
        child: Ruleset,
        parent: Ruleset,
        stored: Option<&StoredChild>,
        seed: Option<u64>,
    ) -> Result<Judgement, Refusal> {
        let (archive, own_seed) = match stored {
            Some(it) => (
                it.store.archive(it.lineage)?,
                it.store.lineage(it.lineage)?.state.seed,
            ),
            None => (Archive::shipped(), 0),
        };
        let planned = stored.and_then(StoredChild::against_own_parent);
        let base = stored.map_or(parent.document.clone(), |it| {
            base_of(it.version, &parent.document)
        });
        let judge = Judge::new(&archive, seed.unwrap_or(own_seed));
        let [child, parent] = [child, parent].map(|it| judge.trial(it, &base));
        let mut judgement = judge.score(&child, &parent, planned.map(|it| &it.plan));
        judgement.score.signals.llm_creativity =
            planned.and_then(|it| it.judgement.score.signals.llm_creativity);
        if child.design().host() == Host::Arcade {
            let html = page::write_rules(&(self.template)(Host::Arcade)?, &child.design().print())?;
            PageChecker::start().measure_runtime(&html, &mut judgement);
        }
        Ok(judgement)
    }
}

/// Compares the code of two free-form games, and plays them in Chromium if there is one. `players` are
/// the child's and the parent's, besides any that the pages carry.
pub fn score_pages(
    child: &Page,
    parent: &Page,
    stored: Option<&StoredChild>,
    players: [&[Player]; 2],
) -> Result<(Score, Evidence), Refusal> {
    let (mut known, mut claims, mut opinion) = (Vec::new(), Vec::new(), None);
    let mut pace = Pace::Full;
    if let Some(stored) = stored {
        pace = stored.store.lineage(stored.lineage)?.state.effort;
        let discoveries = stored.store.discoveries(stored.lineage)?.into_iter();
        known.extend(discoveries.map(|it| it.fingerprint));
        if let Some(version) = stored.against_own_parent()
            && let Some((_, parent)) = stored.store.version(stored.parent_name)?
        {
            claims = agents::claims_of(version, &parent);
            opinion = version.judgement.score.signals.llm_creativity;
        }
    }
    let mut checker = PageChecker::start();
    let [child, parent] = [(child, players[0]), (parent, players[1])]
        .map(|(page, players)| checker.check(|it| evidence::playtest(page, players, pace, it)));
    let evidence = evidence::weigh(Some(&parent), &child, &claims, &known, checker.browser());
    Ok((evidence.score(opinion), evidence))
}
