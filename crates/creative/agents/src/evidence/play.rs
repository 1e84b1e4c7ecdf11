//! Tests claims and changes by playing the games. Each game is recorded at most once with all its
//! rules on.

use html_check::{Browser, BrowserError, Recording, Replay, Verdict};

use super::rulebook::{Rule, Rulebook, without};
use super::{Claim, Fingerprint, Intent, Proof};

/// A mechanic counts as still there if the child has lost less than this share of its rules.
const MOSTLY: f32 = 0.5;

pub struct Game<'a> {
    pub verdict: &'a Verdict,
    pub book: Rulebook<'a>,
    recording: std::cell::OnceCell<Option<Recording>>,
}

pub struct PlayTester<'b> {
    browser: Option<&'b mut Browser>,
    pub failure: Option<BrowserError>,
}

impl<'a> Game<'a> {
    pub fn new(verdict: &'a Verdict) -> Self {
        Self {
            verdict,
            book: Rulebook::of(verdict.code()),
            recording: Default::default(),
        }
    }

    fn rules_in<'r>(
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
}

impl<'b> PlayTester<'b> {
    pub fn new(browser: Option<&'b mut Browser>) -> Self {
        Self {
            browser,
            failure: None,
        }
    }

    fn with_browser<T>(
        &mut self,
        work: impl FnOnce(&mut Browser) -> Result<T, BrowserError>,
    ) -> Option<T> {
        let result = work(self.browser.as_deref_mut()?);
        result.map_err(|error| self.failure = Some(error)).ok()
    }

    fn recording<'g>(&mut self, game: &'g Game) -> Option<&'g Recording> {
        let verdict = game.verdict;
        let hangs = verdict.browser.as_ref().is_some_and(|it| !it.checks.loads);
        let record = || {
            (!hangs).then(|| self.with_browser(|it| it.record(verdict.page(), verdict.code())))?
        };
        game.recording.get_or_init(record).as_ref()
    }

    /// The rules among `rules` that fired in play, or `None` if the game could not be played.
    pub fn fired<'r, 'a>(
        &mut self,
        game: &Game,
        rules: &[&'r Rule<'a>],
    ) -> Option<Vec<&'r Rule<'a>>> {
        if rules.is_empty() {
            return Some(Vec::new());
        }
        let recording = self.recording(game)?;
        Some(
            rules
                .iter()
                .copied()
                .filter(|it| game.book.fired(it, recording))
                .collect(),
        )
    }

    fn matters(&mut self, game: &Game, rules: &[&Rule]) -> Option<bool> {
        let (recording, page) = (self.recording(game)?, game.verdict.page());
        let altered = without(page, rules)?;
        match self.with_browser(|it| it.replay(&altered, recording, usize::MAX))? {
            Replay::Same => Some(false),
            // A difference is evidence only if the unaltered game repeats itself that far.
            Replay::Differs(at) => (self.with_browser(|it| it.replay(page, recording, at))?
                == Replay::Same)
                .then_some(true),
            Replay::Broke => None,
        }
    }

    /// `added` are the child's rules that the parent lacks, and `lost` the reverse.
    pub fn prove<'a>(
        &mut self,
        claim: &Claim,
        child: &Game<'a>,
        added: &[&Rule<'a>],
        parent: Option<(&Game<'a>, &[&Rule<'a>])>,
    ) -> Proof {
        let functions = child.book.find(&claim.functions);
        let all = child.rules_in(&claim.functions, &child.book.rules);
        let mut proof = Proof {
            name: claim.name.clone(),
            intent: claim.intent,
            present: !all.is_empty(),
            ran: None,
            matters: None,
            holds: None,
            fingerprint: Fingerprint::of(&all),
            code: functions
                .iter()
                .map(|it| source(*it))
                .collect::<Vec<_>>()
                .join("\n\n"),
        };
        if claim.intent == Intent::Add {
            // A plan that names the main loop gets no credit for what was in it already.
            let new = child.rules_in(&claim.functions, added.iter().copied());
            (proof.present, proof.fingerprint) =
                (new.iter().any(|it| it.counts()), Fingerprint::of(&new));
            let fired = self.fired(child, if proof.present { &new } else { &[] });
            let acts = new.iter().any(|it| it.acts());
            proof.ran = fired
                .as_ref()
                .map(|rules| rules.iter().any(|it| it.acts() || !acts));
            proof.matters = match proof.ran {
                Some(true) => self.matters(child, &new),
                other => other,
            };
            proof.holds = proof.matters;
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
        let gone = parent
            .rules_in(&claim.functions, lost.iter().copied())
            .len();
        let remains = (gone as f32) < before.len() as f32 * MOSTLY;
        let acted = |rules: Vec<&Rule>| !rules.is_empty();
        proof.ran = proof
            .present
            .then(|| self.fired(child, &all).map(acted))
            .flatten();
        let fell_silent =
            proof.ran == Some(false) && self.fired(parent, &before).is_some_and(acted);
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
