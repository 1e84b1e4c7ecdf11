//! Tunes one recipe, and tries it against the rivals of the proof on the search's own seeds.

use lineage::PLAYABLE;
use lineage::progress::Stage;
use playtest::Estimate;

use crate::compose::{Dials, Draft, Recipe};
use crate::judge::{Rivals, Twist, lost_mechanics};
use crate::planner::Brief;
use crate::play::{Interrupted, Player, Subject, Tester};
use crate::trial::{Scenes, Trial, mean_progress};

/// For each round against a rival: the pairs played by its end, the effect size below which the draft
/// is given up, and the effect size that settles it. An effect size is the mean lead over its
/// standard deviation.
const ROUNDS: [(u32, f32, f32); 3] = [(4, 0.35, 2.5), (8, 0.6, 1.3), (16, 0.8, 0.8)];
/// A lead smaller than this share of the parent's progress is too slight for a person to feel.
const LEAST_LEAD: f32 = 0.1;
/// A mod under which a beginner wins more than this share of battles has taken the danger away.
const MAX_SHARE_WON: f32 = 0.75;

/// About what the bot makes in a scene of the plain arena. A mod is held to this and not to a harder
/// parent, because a hero's HP must last a whole battle however many twists it has.
const PLAIN_ARENA_PROGRESS: f32 = 55.0;
/// With less progress than this, a mod takes more HP over a battle than a hero can spare.
const LEAST_MOD_PROGRESS: f32 = 45.0;

/// Why a draft was given up, in the order that it is found out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Failure {
    DoesNotFit,
    Unfair,
    NoAnswer,
    /// The bot does as well without the answer.
    NeverWillDo,
    /// The bot does as well using it all the time, or repeating one move.
    AlwaysWillDo,
    OldHabitsWillDo,
    /// It fails the playability gate, makes a mod too easy, or stops another mechanic from firing.
    SpoilsTheGame,
}

/// What the search found out about a recipe.
pub struct Assessment {
    /// `None` if no setting of the dials gave a fair game.
    pub draft: Option<(Draft, Dials)>,
    pub failure: Option<Failure>,
    /// As shares of the parent's progress: the bot's own, and then its lead over each rival that it met.
    pub shares: Vec<f32>,
}

impl Assessment {
    /// From 0 to 1. It is at least a half for a draft that passed, and grows with its smallest lead.
    pub fn reward(&self) -> f32 {
        let least_lead = self.shares.iter().skip(1).copied().fold(0.5, f32::min);
        match self.failure {
            None => 0.5 + least_lead,
            Some(failure) => 0.04 * failure as u8 as f32,
        }
    }
}

pub struct Assessor<'a> {
    pub tester: &'a Tester<'a>,
    pub brief: &'a Brief<'a>,
    /// The parent's trial, on the search's seeds.
    pub parent: &'a Trial,
}

impl Assessor<'_> {
    pub(super) fn parent_progress(&self) -> f32 {
        let least = self.parent.battles.map_or(1.0, |_| PLAIN_ARENA_PROGRESS);
        mean_progress(&self.parent.runs).max(least)
    }

    /// If the answer is best used all the time, it is tried once more at the highest price.
    pub fn assess(&self, recipe: &Recipe, dials: Dials) -> Result<Assessment, Interrupted> {
        let first = self.assess_at(recipe, dials)?;
        let has_price = matches!(recipe, Recipe::Joined(it) if it.cost.is_some());
        match first.failure {
            Some(Failure::AlwaysWillDo) if has_price => self.assess_at(
                recipe,
                Dials {
                    price: 1.0,
                    ..dials
                },
            ),
            _ => Ok(first),
        }
    }

    fn assess_at(&self, recipe: &Recipe, dials: Dials) -> Result<Assessment, Interrupted> {
        self.tester.enter(Stage::Tuning);
        let tuned = match self.parent.subject.is_puzzle() {
            true => self.find_levels(recipe, dials)?,
            false => self.tune_pressure(recipe, dials)?,
        };
        let (draft, dials) = match tuned {
            Ok(tuned) => tuned,
            Err(failure) => {
                return Ok(Assessment {
                    draft: None,
                    failure: Some(failure),
                    shares: Vec::new(),
                });
            }
        };
        self.tester.enter(Stage::Playtesting { finalists: 1 });
        let subject = Subject::new(draft.design.clone(), &self.brief.base);
        let twist = Twist::new(&subject, draft.mechanic(), &self.brief.kept.document);
        let mut shares = Vec::new();
        let failure = match self.meet_rivals(&twist, &mut shares)? {
            None if !self.is_sound(&draft)? => Some(Failure::SpoilsTheGame),
            failure => failure,
        };
        Ok(Assessment {
            draft: Some((draft, dials)),
            failure,
            shares,
        })
    }

    fn meet_rivals(
        &self,
        twist: &Twist,
        shares: &mut Vec<f32>,
    ) -> Result<Option<Failure>, Interrupted> {
        let scenes = &Scenes {
            levels: twist.levels(),
            ..self.parent.scenes.clone()
        };
        let rivals = Rivals {
            tester: self.tester,
            twist,
            scenes,
        };
        let runs = self
            .tester
            .runs(twist.subject, &Player::Aware, &scenes.take(0..ROUNDS[0].0))?;
        shares.push(mean_progress(&runs) / self.parent_progress());
        if self.parent.battles.is_some() {
            let scenes = scenes.take(0..ROUNDS[1].0);
            let runs = self.tester.runs(twist.subject, &Player::Aware, &scenes)?;
            if mean_progress(&runs) < LEAST_MOD_PROGRESS {
                return Ok(Some(Failure::Unfair));
            }
        }
        let Some((answer, sets)) = twist.answers(|rule| runs.iter().any(|it| it.firings[rule] > 0))
        else {
            return Ok(Some(Failure::NoAnswer));
        };
        let mut loses_to = |rival: &Player| {
            let (lead, has_won) = self.race(&rivals, rival)?;
            shares.push(lead);
            Ok(!has_won)
        };
        if loses_to(&rivals.never(&sets)?)? {
            return Ok(Some(Failure::NeverWillDo));
        } else if loses_to(&rivals.always(answer)?)? {
            return Ok(Some(Failure::AlwaysWillDo));
        }
        for blind in rivals.blind() {
            if loses_to(&blind)? {
                return Ok(Some(Failure::OldHabitsWillDo));
            }
        }
        Ok(None)
    }

    /// The lead over a rival as a share of the parent's progress, and whether it is clear enough to
    /// be proven on other seeds.
    fn race(&self, rivals: &Rivals, rival: &Player) -> Result<(f32, bool), Interrupted> {
        let mut outcome = (0.0, false);
        for (pairs, least, enough) in ROUNDS {
            let lead = Estimate::of(&rivals.leads(rival, 0..pairs)?);
            let effect = lead.mean / (lead.error * (pairs as f32).sqrt()).max(1e-3);
            let share = lead.mean / self.parent_progress();
            outcome = (share, effect >= enough && share >= LEAST_LEAD);
            if outcome.1 || effect < least || share < LEAST_LEAD / 2.0 {
                break;
            }
        }
        Ok(outcome)
    }

    /// Whether the whole game still holds up.
    pub fn is_sound(&self, draft: &Draft) -> Result<bool, Interrupted> {
        let trial = Trial::run(
            self.tester,
            draft.design.clone(),
            &self.brief.base,
            &self.parent.scenes.dice,
        )?;
        let won = |trial: &Trial| trial.battles.map_or(0.0, |it| it.share_won());
        Ok(trial.sound
            && trial.playability() >= PLAYABLE
            && won(&trial) <= won(self.parent).max(MAX_SHARE_WON)
            && !trial.goes_unnoticed(self.tester, self.parent)?
            && lost_mechanics(&trial, self.parent, Some(&draft.plan)).is_empty())
    }
}
