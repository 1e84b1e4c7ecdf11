//! A game's rules beside what play reached of them, and the test of each of a plan's claims.

use html_check::{Counts, Coverage, PlayedRun, Report, Verdict};

use super::rulebook::{Rule, Rulebook};
use super::{Claim, Fingerprint, Intent, Proof};

/// A mechanic counts as still there if the child has lost less than this share of its rules.
const MOSTLY: f32 = 0.5;
/// A mechanic that fired in every run of at least this many frames takes no skill.
const LONG_RUN: u32 = 600;

pub struct Game<'a> {
    pub verdict: &'a Verdict,
    pub book: Rulebook<'a>,
    /// The runs that the check kept, the best first, each with what ran in it.
    pub runs: Vec<(&'a PlayedRun, Counts)>,
    /// What ran in any of them. `None` if there are none.
    counts: Option<Counts>,
}

impl<'a> Game<'a> {
    pub fn new(verdict: &'a Verdict) -> Self {
        let (code, mut all) = (verdict.code(), Coverage::default());
        let runs = verdict.browser.iter().flat_map(|it| &it.runs);
        let runs: Vec<_> = runs.map(|it| (it, it.coverage.counts(code))).collect();
        for (played, _) in &runs {
            all.add(&played.coverage);
        }
        Self {
            verdict,
            book: Rulebook::of(code),
            counts: (!runs.is_empty()).then(|| all.counts(code)),
            runs,
        }
    }

    pub fn report(&self) -> Option<&'a Report> {
        self.verdict.browser.as_ref()
    }

    pub fn rules_in<'r>(
        &self,
        names: &[String],
        among: impl IntoIterator<Item = &'r Rule<'a>>,
    ) -> Vec<&'r Rule<'a>> {
        let functions = self.book.find(names);
        among
            .into_iter()
            .filter(|rule| functions.iter().any(|it| it.contains(rule.node)))
            .collect()
    }

    /// The rules among `rules` that fired in play, or `None` if the game was not played.
    pub fn fired<'r>(&self, rules: &[&'r Rule<'a>]) -> Option<Vec<&'r Rule<'a>>> {
        let counts = self.counts.as_ref()?;
        let fired = rules.iter().filter(|it| self.book.fired(it, counts));
        Some(fired.copied().collect())
    }

    fn always_fires(&self, rules: &[&Rule]) -> bool {
        let mut long = (self.runs.iter())
            .filter(|it| it.0.run.frames >= LONG_RUN)
            .peekable();
        long.peek().is_some() && long.all(|run| rules.iter().any(|it| self.book.fired(it, &run.1)))
    }

    /// What the code and the check's runs show of a claim. `added` are this game's rules that the
    /// parent lacks, and `lost` the reverse. Whether an added mechanic matters is left open.
    pub fn test(
        &self,
        claim: &Claim,
        added: &[&Rule<'a>],
        parent: Option<(&Game<'a>, &[&Rule<'a>])>,
    ) -> Proof {
        let functions = self.book.find(&claim.functions);
        let all = self.rules_in(&claim.functions, &self.book.rules);
        let sources: Vec<_> = functions.iter().map(|it| source(*it)).collect();
        let mut proof = Proof {
            name: claim.name.clone(),
            intent: claim.intent,
            present: !all.is_empty(),
            fingerprint: Fingerprint::of(&all),
            code: sources.join("\n\n"),
            ..Proof::default()
        };
        if claim.intent == Intent::Add {
            // A plan that names the main loop gets no credit for what was in it already.
            let new = self.rules_in(&claim.functions, added.iter().copied());
            (proof.present, proof.fingerprint) =
                (new.iter().any(|it| it.counts()), Fingerprint::of(&new));
            let acts = new.iter().any(|it| it.acts());
            let fired = self.fired(&new).filter(|_| proof.present);
            proof.ran = fired.map(|rules| rules.iter().any(|it| it.acts() || !acts));
            proof.holds = (!proof.present).then_some(false);
            return proof;
        }

        let Some((parent, lost)) = parent else {
            return proof;
        };
        let before = parent.rules_in(&claim.functions, &parent.book.rules);
        if before.is_empty() {
            return proof;
        }
        // Its functions may have been renamed or merged, with its rules still there.
        let gone = parent.rules_in(&claim.functions, lost.iter().copied());
        let remains = (gone.len() as f32) < before.len() as f32 * MOSTLY;
        proof.ran = (self.fired(&all).filter(|_| proof.present)).map(|it| !it.is_empty());
        // One that takes skill may only not have been reached this time.
        let fell_silent = proof.ran == Some(false) && parent.always_fires(&before);
        proof.present = match claim.intent {
            Intent::Remove => remains && (proof.present || functions.is_empty()),
            _ => proof.present || (remains && functions.is_empty()),
        };
        proof.holds = Some((proof.present && !fell_silent) == (claim.intent == Intent::Preserve));
        proof
    }
}

/// A function's source, including the declaration or assignment that names it.
fn source(function: html_check::code::Node<'_>) -> &str {
    function
        .holder()
        .and_then(|it| it.parent())
        .unwrap_or(function)
        .text()
}
