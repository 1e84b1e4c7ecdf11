//! Puts a child's new rules to the test in a browser: which of them matter, and whether they are a
//! twist.

use html_check::{Browser, BrowserError, Player, named_keys};
use lineage::PLAYABLE;

use super::contests::{self, Board, Twist};
use super::effects::{Effect, Subject};
use super::play::Game;
use super::rulebook::Rule;
use super::{Claim, Evidence, Intent};

const NO_PLAYERS: &str = "The proof was not taken. It needs a player's script for the game with its \
    twist, and one for the game without.";
const NO_SCORE: &str =
    "The proof was not taken, since no score or level could be read on the screen.";

/// A child and its parent, with the rules that each has and the other lacks.
pub struct Change<'g, 'a> {
    pub child: &'g Game<'a>,
    pub added: &'g [&'g Rule<'a>],
    pub parent: Option<&'g Game<'a>>,
    pub lost: &'g [&'g Rule<'a>],
}

impl<'g, 'a> Change<'g, 'a> {
    fn twist_rules(&self, claims: &[Claim]) -> Vec<&'g Rule<'a>> {
        let twists = claims
            .iter()
            .filter(|it| it.intent == Intent::Add && it.is_twist);
        let functions: Vec<_> = twists.flat_map(|it| it.functions.clone()).collect();
        self.child.rules_in(&functions, self.added.iter().copied())
    }

    /// The new rules that pay points. All of a first version's rules are new, so only its twist's
    /// count, and not even those if nothing else pays.
    pub fn paying(&self, claims: &[Claim]) -> Vec<&'g Rule<'a>> {
        let label = self
            .child
            .report()
            .and_then(|it| it.scoreboard.score.as_deref());
        let paying = |rules: &[&'g Rule<'a>]| {
            let rules = rules.iter().copied();
            Vec::from_iter(rules.filter(|it| it.pays(label.unwrap_or_default())))
        };
        let (all, own) = (paying(self.added), paying(&self.twist_rules(claims)));
        match self.parent {
            Some(_) => all,
            None if own.len() < all.len() => own,
            None => Vec::new(),
        }
    }

    /// Settles whether each added mechanic matters, takes the proof, and gives the added and the
    /// lost rules that matter.
    pub fn try_out(
        &self,
        browser: &mut Browser,
        claims: &[Claim],
        evidence: &mut Evidence,
    ) -> Result<[Vec<&'g Rule<'a>>; 2], BrowserError> {
        let paying = self.paying(claims);
        let mut child = Subject::new(self.child, &paying);
        let mut parent = self.parent.map(|it| Subject::new(it, &[]));
        let mut has_twist = false;
        let fired = claims.iter().zip(&mut evidence.mechanics);
        for (claim, proof) in
            fired.filter(|it| it.0.intent == Intent::Add && it.1.ran == Some(true))
        {
            let rules = self
                .child
                .rules_in(&claim.functions, self.added.iter().copied());
            proof.pays_points = rules
                .iter()
                .any(|it| paying.iter().any(|paid| paid.node == it.node));
            let fired = self.child.fired(&rules).unwrap_or_default();
            let acted = Vec::from_iter(fired.into_iter().filter(|it| it.acts()));
            let is_all_reached = acted.len() == rules.iter().filter(|it| it.acts()).count();
            proof.fired_per_minute = child.rate_of(browser, &acted)?;
            let mut effect = child.effect_of(browser, &rules)?;
            // An old rule that was only rewritten is missed when it is switched off, but is no change.
            if let Some(parent) = parent.as_ref().filter(|_| effect == Effect::Results)
                && child.runs_that_differ(browser, parent, &rules)?.is_empty()
            {
                effect = Effect::Nothing;
            }
            proof.matters = match effect {
                Effect::Results => Some(true),
                // The part that was not reached may be the one that matters.
                _ if !is_all_reached => None,
                Effect::Nothing => Some(false),
                Effect::Looks | Effect::Unknown => None,
            };
            has_twist |= claim.is_twist && proof.matters != Some(false);
        }

        if has_twist && self.child.verdict.ok() {
            self.prove(browser, (&child, parent.as_ref()), claims, evidence)?;
        }
        for (claim, mechanic) in claims.iter().zip(&mut evidence.mechanics) {
            if let Some(proof) = evidence.proof.as_ref().filter(|_| claim.is_twist) {
                // What only changes the view can still change how well a player does.
                let is_known = mechanic.ran == Some(true) && proof.knowing_matters();
                mechanic.matters = mechanic.matters.or(is_known.then_some(true));
                mechanic.gives_decision = mechanic.matters == Some(true) && proof.is_whole();
            }
            mechanic.holds = mechanic.holds.or(mechanic.matters);
        }

        let mut mattering = [Vec::new(), Vec::new()];
        if let Some(parent) = &mut parent {
            mattering[0] = rules_that_matter(browser, &mut child, parent, self.added)?;
            mattering[1] = rules_that_matter(browser, parent, &child, self.lost)?;
        }
        Ok(mattering)
    }

    fn prove(
        &self,
        browser: &mut Browser,
        (child, parent): (&Subject<'g, 'a>, Option<&Subject>),
        claims: &[Claim],
        evidence: &mut Evidence,
    ) -> Result<(), BrowserError> {
        let scripts = |game: &Game<'a>| {
            Vec::from_iter(game.verdict.players.iter().filter_map(Player::script))
        };
        let mut own = scripts(self.child);
        // A game whose parent has no player carries one with the old habits, ahead of its own.
        let aware = own.pop();
        let habits = self.parent.and_then(|it| scripts(it).pop()).or(own.pop());
        let Some((aware, habits)) = aware.zip(habits) else {
            evidence.notes.push(NO_PLAYERS.into());
            return Ok(());
        };
        let plain = child.lacking(&self.twist_rules(claims));
        let plain = Board(plain.as_ref().unwrap_or(&child.page), &child.scoreboard);
        let twist = Twist {
            child: Board(&child.page, &child.scoreboard),
            plain,
            parent: parent.map_or(plain, |it| Board(&it.page, &it.scoreboard)),
            aware,
            habits,
            old_keys: self
                .parent
                .map(|it| named_keys(it.verdict.code()))
                .unwrap_or_default(),
            is_playable: evidence.playability >= Some(PLAYABLE),
            pays_points: !self.paying(claims).is_empty(),
        };
        if !(twist.child.1.shows_progress() && twist.parent.1.shows_progress()) {
            evidence.notes.push(NO_SCORE.into());
            return Ok(());
        }
        let (proof, failures) = contests::prove(browser, &twist)?;
        evidence.proof = Some(proof);
        evidence.notes.extend(failures);
        Ok(())
    }
}

/// Those of a game's own rules that matter. None does if the other game plays just the same, as
/// after a rewriting.
fn rules_that_matter<'r, 'a>(
    browser: &mut Browser,
    subject: &mut Subject<'_, 'a>,
    other: &Subject,
    rules: &[&'r Rule<'a>],
) -> Result<Vec<&'r Rule<'a>>, BrowserError> {
    let mut fired = subject.game.fired(rules).unwrap_or_default();
    fired.retain(|it| it.counts());
    let runs = subject.runs_that_differ(browser, other, &fired)?;
    subject.rules_that_matter(browser, &fired, &runs)
}
