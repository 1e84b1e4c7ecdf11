//! The reward's signals for a free-form game, from its code and from play, not from its author.
//!
//! Each version's syntax trees are cut down to its rules, and the two sets are compared. Coverage
//! shows which of the differences fired, and a replay with a mechanic switched off whether it matters.

mod claim;
mod fingerprint;
mod places;
mod play;
mod presentation;
mod rulebook;
mod shape;
mod slice;

use std::collections::BTreeSet;

use html_check::code::Code;
use html_check::{Browser, Page, Report, Verdict};
use lineage::{PLAYABLE, Score, Signals};
use serde::{Deserialize, Serialize};

use play::{Game, PlayTester};
use rulebook::{Rule, Rulebook};

pub use claim::{Claim, Intent, Proof};
pub use fingerprint::Fingerprint;

/// The number of changed rules that earns half of a distance signal.
const HALF_WAY: f32 = 6.0;
/// The credit for a new mechanic that changes the game. The other half is for giving the player a
/// decision. Proving that takes bots that plan on copies of the game, and a page cannot be copied.
const MATTERS: f32 = 0.5;
const STILL_SCORE: &str = "The score never moved: no number on the screen changed in blind play. \
    Either scoring takes skill, or nobody can score, or the score is not shown as text.";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    /// All but `llm_creativity`.
    pub signals: Signals,
    /// Whether the validator found no fault, by reading or by playing.
    pub sound: bool,
    pub playability: Option<f32>,
    /// One for each claim.
    pub mechanics: Vec<Proof>,
    /// The functions in which rules came or went.
    pub changed: Vec<String>,
    pub notes: Vec<String>,
}

impl Evidence {
    pub fn score(&self, llm_creativity: Option<f32>) -> Score {
        let signals = Signals {
            llm_creativity,
            ..self.signals
        };
        Score::new(signals, self.sound, self.playability.unwrap_or(1.0))
    }
}

/// The names of the page's functions that hold rules, in the order of the source.
pub fn functions(page: &Page) -> Vec<String> {
    let code = Code::read(page);
    let book = Rulebook::of(&code);
    let mut rules: Vec<_> = book.rules.iter().collect();
    rules.sort_by_key(|it| it.node.id());
    homes(&rules)
}

/// Measures `child` against its parent, the plan's `claims` and the archive's `known` mechanics.
pub fn weigh(
    parent: Option<&Verdict>,
    child: &Verdict,
    claims: &[Claim],
    known: &[Fingerprint],
    browser: Option<&mut Browser>,
) -> Evidence {
    let mut evidence = Evidence {
        signals: Signals {
            runtime: child.browser.as_ref().map(Report::runtime),
            ..Signals::default()
        },
        sound: child.ok(),
        playability: playability(child),
        mechanics: Vec::new(),
        changed: Vec::new(),
        notes: child.faults().map(ToString::to_string).collect(),
    };
    evidence.notes.extend(
        child
            .unchecked
            .iter()
            .map(|why| format!("The game was not played: {why}.")),
    );
    if child
        .browser
        .as_ref()
        .is_some_and(|it| it.checks.loads && !it.checks.advances)
    {
        evidence.notes.push(STILL_SCORE.into());
    }
    let got_worse =
        parent.is_some_and(|parent| match (playability(parent), evidence.playability) {
            (Some(before), Some(now)) => before >= PLAYABLE && now < PLAYABLE,
            _ => parent.ok() && !child.ok(),
        });

    let mut tester = PlayTester::new(browser);
    let (child, parent) = (Game::new(child), parent.map(Game::new));
    let added = parent
        .as_ref()
        .map_or(child.book.rules.iter().collect(), |it| {
            child.book.beyond(&it.book)
        });
    let lost = parent
        .as_ref()
        .map_or(Vec::new(), |it| it.book.beyond(&child.book));
    let before = parent.as_ref().map(|it| (it, lost.as_slice()));
    evidence.mechanics = claims
        .iter()
        .map(|it| tester.prove(it, &child, &added, before))
        .collect();
    evidence.signals.realization = realization(&evidence.mechanics);

    if let Some(parent) = &parent {
        let was_lost = |it: &Proof| it.intent == Intent::Preserve && it.holds == Some(false);
        let regressed = got_worse || evidence.mechanics.iter().any(was_lost);
        let is_known = regressed || evidence.playability.is_some();
        evidence.signals.regression = is_known.then_some(f32::from(regressed));
        match obscurity(
            parent.verdict.code(),
            child.verdict.code(),
            added.len() + lost.len(),
        ) {
            Some(why) => evidence
                .notes
                .push(format!("The rules could not be compared: {why}.")),
            None => compare(
                &mut evidence,
                &mut tester,
                [(&child, &added), (parent, &lost)],
                known,
            ),
        }
    }
    evidence.notes.extend(
        tester
            .failure
            .map(|why| format!("Some play was not measured: {why}.")),
    );
    evidence
}

/// Sets the signals that come from the rules that each side has and the other lacks.
fn compare(
    evidence: &mut Evidence,
    tester: &mut PlayTester,
    sides: [(&Game, &[&Rule]); 2],
    known: &[Fingerprint],
) {
    let [(child, _), (parent, _)] = sides;
    let mut silent = Vec::new();
    let [added, lost] = sides.map(|(game, rules)| {
        let rules: Vec<_> = rules.iter().copied().filter(|it| it.counts()).collect();
        let fired = tester.fired(game, &rules).unwrap_or(rules.clone());
        if std::ptr::eq(game, child) {
            silent.extend(
                rules
                    .iter()
                    .filter(|it| !fired.iter().any(|fired| fired.node == it.node))
                    .map(|it| it.node.line()),
            );
        }
        fired
    });
    let changes = added.len() + lost.len();
    let is_edited = child.verdict.page().html() != parent.verdict.page().html()
        || !child
            .verdict
            .code()
            .sources()
            .eq(parent.verdict.code().sources());
    let signals = &mut evidence.signals;
    signals.structural_change = Some(saturate(changes));
    signals.novelty = Some(saturate(Fingerprint::of(&added).distance(known)));
    signals.cosmetic = Some(f32::from(is_edited && changes == 0));

    evidence.changed = homes(&added);
    let only_lost: Vec<_> = homes(&lost)
        .into_iter()
        .filter(|it| !evidence.changed.contains(it))
        .collect();
    evidence.changed.extend(only_lost);
    let within = match evidence.changed.as_slice() {
        [] => String::new(),
        names => format!(", in {}", names.join(", ")),
    };
    evidence.notes.push(match (changes, is_edited) {
        (0, false) => "The child is the same as its parent.".into(),
        (0, true) if !silent.is_empty() => "Play reached none of the changed rules.".into(),
        (0, true) => {
            "No rule changed: only names, looks, numbers or code that does not run.".into()
        }
        _ => format!(
            "Rules added: {}. Rules removed: {}{within}.",
            added.len(),
            lost.len()
        ),
    });
    if let Some(line) = silent.iter().min() {
        evidence.notes.push(format!(
            "New rules that blind play did not reach, and so cannot credit: {}, from line {line}.",
            silent.len()
        ));
    }
}

/// The reason, if there is one, why comparing the two games' readable rules would mislead.
fn obscurity(parent: &Code, child: &Code, changes: usize) -> Option<&'static str> {
    let is_packed = child.packing().or(parent.packing()).is_some();
    match (parent.is_whole(), child.is_whole()) {
        (_, false) => Some("the child has a script that is missing or does not parse"),
        (false, _) => Some("the parent has a script that is missing or does not parse"),
        _ if is_packed && changes == 0 && !child.sources().eq(parent.sources()) => {
            Some("the code is packed, or made as the game runs")
        }
        _ => None,
    }
}

/// The share of the plan's other clauses that hold, times the mean credit of its new mechanics.
fn realization(proofs: &[Proof]) -> Option<f32> {
    let mean = |is_added: bool| {
        let judged = proofs
            .iter()
            .filter(|it| (it.intent == Intent::Add) == is_added)
            .filter_map(|it| it.holds);
        let (count, held) = judged.fold((0.0, 0.0), |(count, held), it| {
            (count + 1.0, held + f32::from(it))
        });
        (count > 0.0).then(|| held / count)
    };
    match proofs.iter().any(|it| it.intent == Intent::Add) {
        true => Some(mean(true)? * MATTERS * mean(false).unwrap_or(1.0)),
        // Keeping what was there realises nothing by itself.
        false if proofs.iter().all(|it| it.intent == Intent::Preserve) => mean(false).map(|_| 0.0),
        false => mean(false).map(|it| it * MATTERS),
    }
}

fn playability(verdict: &Verdict) -> Option<f32> {
    verdict.browser.as_ref().map(Report::playability)
}

fn saturate(count: usize) -> f32 {
    count as f32 / (count as f32 + HALF_WAY)
}

fn homes(rules: &[&Rule]) -> Vec<String> {
    let mut seen = BTreeSet::new();
    let names = rules.iter().filter_map(|it| it.home());
    names
        .filter(|it| seen.insert(*it))
        .map(Into::into)
        .collect()
}
