//! The reward's signals for a free-form game, from its code and from play, not from its author.
//!
//! Each version's syntax trees are cut down to its rules, and the two sets are compared. Coverage
//! shows which of the differences fired, replays with rules switched off show which matter, and the
//! two games' players take the proof.

mod claim;
mod contests;
mod drawing;
mod effects;
mod fingerprint;
mod places;
mod play;
mod presentation;
mod rate;
mod rulebook;
mod shape;
mod slice;
mod trials;

use std::collections::BTreeSet;

use html_check::code::Code;
use html_check::{Browser, Check, Page, Player, Playtest, Reach, Report, SEARCH_FRAMES, Verdict};
use lineage::{Outcome, PLAYABLE, Pace, Score, Signals};
use serde::{Deserialize, Serialize};

use play::Game;
use rulebook::{Rule, Rulebook};
use trials::Change;

pub use claim::{Claim, Intent, Proof};
pub use drawing::{has_new_drawing, without_drawing};
pub use fingerprint::Fingerprint;
pub use rate::rate_in_words;

/// The number of changed rules that earns half of a distance signal.
const HALF_WAY: f32 = 6.0;
/// The credit for a change that matters. The other half is for passing the whole proof.
const MATTERS: f32 = 0.5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    /// All but `llm_creativity`.
    pub signals: Signals,
    /// Whether the validator found no fault, by reading or by playing.
    pub sound: bool,
    pub playability: Option<f32>,
    pub reach: Option<Reach>,
    /// One for each claim. With no plan, there is one for whatever was added.
    pub mechanics: Vec<Proof>,
    /// The proof of the added mechanics, as one twist.
    pub proof: Option<lineage::Proof>,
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

/// Checks a page as it is checked to be scored. A player that it carries brings skill, so the search
/// then gets half of its effort. A quick pace leaves a quarter of that.
pub fn playtest(
    page: &Page,
    players: &[Player],
    pace: Pace,
    browser: Option<&mut Browser>,
) -> Verdict {
    let has_player = !Player::taken_from(page).1.is_empty();
    let usual = SEARCH_FRAMES / if has_player { 2 } else { 1 };
    let frames = usual / if pace == Pace::Quick { 4 } else { 1 };
    let playtest = Playtest {
        players,
        ..Playtest::of_frames(frames)
    };
    html_check::playtest(page, browser, &playtest)
}

/// Measures `child` against its parent, the plan's `claims` and the archive's `known` mechanics.
pub fn weigh(
    parent: Option<&Verdict>,
    child: &Verdict,
    claims: &[Claim],
    known: &[Fingerprint],
    browser: Option<&mut Browser>,
) -> Evidence {
    let mut evidence = as_checked(child);
    let got_worse =
        parent.is_some_and(|parent| match (playability(parent), evidence.playability) {
            (Some(before), Some(now)) => before >= PLAYABLE && now < PLAYABLE,
            _ => parent.ok() && !child.ok(),
        });
    let (child, parent) = (Game::new(child), parent.map(Game::new));
    let (added, lost) = match &parent {
        Some(it) => (child.book.beyond(&it.book), it.book.beyond(&child.book)),
        None => (child.book.rules.iter().collect(), Vec::new()),
    };
    let change = Change {
        child: &child,
        added: &added,
        parent: parent.as_ref(),
        lost: &lost,
    };
    let browser = browser.filter(|_| !child.runs.is_empty());
    let has_plan = !claims.is_empty();
    let claims = match has_plan || browser.is_none() {
        true => claims.into(),
        false => Vec::from_iter(unplanned_claim(&change)),
    };
    let before = parent.as_ref().map(|it| (it, lost.as_slice()));
    evidence.mechanics = claims
        .iter()
        .map(|it| child.test(it, &added, before))
        .collect();
    let tried = browser.map(|it| change.try_out(it, &claims, &mut evidence));
    let mattering = tried.and_then(|tried| {
        let note = |why: &_| {
            evidence
                .notes
                .push(format!("Some play was not measured: {why}."))
        };
        tried.inspect_err(note).ok()
    });
    evidence.signals.realization = realization(&claims, &evidence.mechanics).filter(|_| has_plan);

    if let Some(parent) = &parent {
        let was_lost = |it: &Proof| it.intent == Intent::Preserve && it.holds == Some(false);
        let regressed = got_worse || evidence.mechanics.iter().any(was_lost);
        let is_known = regressed || evidence.playability.is_some();
        evidence.signals.regression = is_known.then_some(f32::from(regressed));
        let changes = added.len() + lost.len();
        match obscurity(parent.verdict.code(), child.verdict.code(), changes) {
            Some(why) => (evidence.notes).push(format!("The rules could not be compared: {why}.")),
            None => {
                let pays = !change.paying(&claims).is_empty();
                compare(&mut evidence, (&change, parent), mattering, pays, known)
            }
        }
    }
    evidence
}

/// What the validator alone says of a game.
fn as_checked(verdict: &Verdict) -> Evidence {
    let report = verdict.browser.as_ref();
    let reach = report.and_then(|it| it.reach.clone());
    let missed_way_in = report.is_some_and(|it| it.missed_way_in);
    let shortfalls = verdict.findings().filter(|it| match it.check {
        _ if it.is_fault() => false,
        Check::Input | Check::Start => missed_way_in,
        check => check == Check::Reach,
    });
    let notes = (verdict.faults().map(ToString::to_string))
        .chain(
            verdict
                .unchecked
                .iter()
                .map(|why| format!("The game was not played: {why}.")),
        )
        .chain(reach.iter().map(ToString::to_string))
        .chain(shortfalls.map(|it| it.message.clone()));
    Evidence {
        signals: Signals {
            runtime: report.map(Report::runtime),
            ..Signals::default()
        },
        sound: verdict.ok(),
        playability: playability(verdict),
        mechanics: Vec::new(),
        proof: None,
        changed: Vec::new(),
        notes: notes.collect(),
        reach,
    }
}

/// With no plan, the mechanic is taken to be the new functions that hold new rules, or else all that
/// hold any.
fn unplanned_claim(change: &Change) -> Option<Claim> {
    let (parent, mut rules) = (change.parent?, change.added.to_vec());
    rules.retain(|it| it.counts());
    let is_new = |name: &String| parent.book.find(std::slice::from_ref(name)).is_empty();
    let (new, old): (Vec<_>, Vec<_>) = homes(&rules).into_iter().partition(is_new);
    let functions = [new, old].into_iter().find(|it| !it.is_empty())?;
    Some(Claim {
        name: format!("The change in {}", functions.join(", ")),
        functions,
        intent: Intent::Add,
        is_twist: true,
    })
}

/// Sets the signals that come from the rules that each side has and the other lacks. `mattering`
/// are those that matter in play, if that was tried.
fn compare<'a>(
    evidence: &mut Evidence,
    (change, parent): (&Change<'_, 'a>, &Game<'a>),
    mattering: Option<[Vec<&Rule>; 2]>,
    pays_points: bool,
    known: &[Fingerprint],
) {
    let child = change.child;
    let mut unreached = Vec::new();
    let [added, lost] = [(child, change.added), (parent, change.lost)].map(|(game, rules)| {
        let rules: Vec<_> = rules.iter().copied().filter(|it| it.counts()).collect();
        let fired = game.fired(&rules).unwrap_or(rules.clone());
        let silent = rules
            .iter()
            .filter(|it| !fired.iter().any(|fired| fired.node == it.node));
        unreached.push(Vec::from_iter(silent.copied()));
        fired
    });
    evidence.changed = homes(&[&added[..], &lost].concat());
    let reached = added.len() + lost.len();
    let is_proven = evidence.mechanics.iter().any(|it| it.gives_decision);
    let credit = if mattering.is_none() || is_proven {
        1.0
    } else {
        MATTERS
    };
    let [added, lost] = mattering.unwrap_or([added, lost]);
    let (changes, is_all_reached) = (
        added.len() + lost.len(),
        unreached.iter().all(Vec::is_empty),
    );
    let (child, parent) = (child.verdict, parent.verdict);
    let is_edited = child.page().html() != parent.page().html()
        || !child.code().sources().eq(parent.code().sources());

    let signals = &mut evidence.signals;
    // What was not reached is not known to be nothing.
    if changes > 0 || is_all_reached {
        signals.structural_change = Some(credit * saturate(changes));
        signals.novelty = Some(credit * saturate(Fingerprint::of(&added).distance(known)));
    }
    let has_effect =
        changes > 0 || pays_points || evidence.mechanics.iter().any(|it| it.matters == Some(true));
    signals.cosmetic =
        (has_effect || is_all_reached).then_some(f32::from(is_edited && !has_effect));

    evidence.notes.push(match (changes, reached) {
        _ if !is_edited => "The child is the same as its parent.".into(),
        (0, 0) if !is_all_reached => "Play reached none of the changed rules.".into(),
        (0, 0) => "No rule changed: only names, looks, numbers or code that does not run.".into(),
        (0, _) => "No changed rule was seen to make a difference to the results.".into(),
        _ => {
            let parts = [("Rules added", &added), ("Rules removed", &lost)];
            Vec::from_iter(parts.iter().filter_map(|it| counted(it.0, it.1))).join(" ")
        }
    });
    let heading = "New rules that play did not reach, and so cannot credit";
    evidence.notes.extend(counted(heading, &unreached[0]));
}

/// A sentence on how many rules there are, and in which functions. `None` if there are none.
fn counted(heading: &str, rules: &[&Rule]) -> Option<String> {
    let mut rules = rules.to_vec();
    rules.sort_by_key(|it| it.node.id());
    let (count, line) = (rules.len(), rules.first()?.node.line());
    Some(match homes(&rules) {
        names if names.is_empty() => format!("{heading}: {count}, from line {line}."),
        names => format!(
            "{heading}: {count}, in {}, from line {line}.",
            names.join(", ")
        ),
    })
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

/// The share of the plan's other clauses that hold, times the mean credit of its twist's mechanics.
fn realization(claims: &[Claim], proofs: &[Proof]) -> Option<f32> {
    let mean = |values: Vec<f32>| {
        (!values.is_empty()).then(|| values.iter().sum::<f32>() / values.len() as f32)
    };
    let pairs = claims.iter().zip(proofs);
    let (twist, rest): (Vec<_>, Vec<_>) =
        pairs.partition(|it| it.0.intent == Intent::Add && it.0.is_twist);
    let held = mean(
        rest.iter()
            .filter_map(|it| it.1.holds.map(f32::from))
            .collect(),
    );
    let credits = twist
        .iter()
        .filter_map(|it| it.1.outcome())
        .map(|it| match it {
            Outcome::GivesDecision => 1.0,
            Outcome::ChangesResults => MATTERS,
            _ => 0.0,
        });
    match twist.is_empty() {
        false => Some(mean(credits.collect())? * held.unwrap_or(1.0)),
        // Keeping what was there realises nothing by itself.
        true if claims.iter().all(|it| it.intent == Intent::Preserve) => held.map(|_| 0.0),
        true => held.map(|it| it * MATTERS),
    }
}

fn playability(verdict: &Verdict) -> Option<f32> {
    verdict.browser.as_ref()?.playability()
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
