//! Fits a recipe to its game: the pressure of an action game, or the new levels of a puzzle.

use rng::Dice;

use super::assess::{Assessor, Failure};
use crate::compose::{Dials, Draft, Recipe, level_variant, with_levels};
use crate::judge::{Rivals, Twist};
use crate::play::{Interrupted, Player, Subject};
use crate::trial::{Scenes, mean_progress};

/// The bot should make about this share of its progress in the parent.
const TARGET_SHARE: f32 = 0.85;
/// A draft is dropped if the bot makes less than this share under the gentlest pressure.
const LEAST_SHARE: f32 = 0.68;
const TUNING_RUNS: u32 = 4;
const BISECTIONS: u32 = 2;
/// How many levels a puzzle's twist gets, and how many layouts are tried for each.
const NEW_LEVELS: usize = 2;
const LAYOUTS_TRIED: u32 = 4;

type Tuned = Result<Result<(Draft, Dials), Failure>, Interrupted>;

impl Assessor<'_> {
    /// Finds by bisection the hardest pressure under which the bot still does about as well as in the
    /// parent.
    pub(super) fn tune_pressure(&self, recipe: &Recipe, mut dials: Dials) -> Tuned {
        let (mut step, mut best, mut last) = (0.32, None, None);
        for _ in 0..=BISECTIONS {
            let Some(draft) = recipe.draft(self.brief, dials) else {
                return Ok(Err(Failure::DoesNotFit));
            };
            let subject = Subject::new(draft.design.clone(), &self.brief.base);
            let runs = self.tester.runs(
                &subject,
                &Player::Aware,
                &self.parent.scenes.take(0..TUNING_RUNS),
            )?;
            let share = mean_progress(&runs) / self.parent_progress();
            if runs.iter().any(|it| !it.sound) {
                return Ok(Err(Failure::DoesNotFit));
            } else if share >= TARGET_SHARE {
                best = Some((draft, dials));
                if dials.strength > 0.99 {
                    break;
                }
                dials.strength += step;
            } else {
                last = (share >= LEAST_SHARE).then_some((draft, dials));
                dials.strength -= step;
            }
            step = 0.18;
        }
        Ok(best.or(last).ok_or(Failure::Unfair))
    }

    /// Finds levels that the bot solves with the twist, and not without it. The first is the gentler.
    pub(super) fn find_levels(&self, recipe: &Recipe, dials: Dials) -> Tuned {
        let (Recipe::Joined(joined), Some(bare)) = (recipe, recipe.draft(self.brief, dials)) else {
            return Ok(Err(Failure::DoesNotFit));
        };
        let (mut levels, mut failure) = (Vec::new(), Failure::DoesNotFit);
        let dice = &mut Dice::new(dials.seed).stream("levels");
        for place in 0..NEW_LEVELS {
            for _ in 0..LAYOUTS_TRIED {
                let level = level_variant(joined, place as f32 / (NEW_LEVELS - 1) as f32, dice);
                let is_new = |it: &rules::syntax::Level| {
                    bare.design
                        .document
                        .levels
                        .iter()
                        .chain(&levels)
                        .all(|old| old.title != it.title)
                };
                let Some(level) = level.filter(is_new) else {
                    continue;
                };
                let Some(draft) = with_levels(&bare, std::slice::from_ref(&level)) else {
                    continue;
                };
                match self.check_level(&draft)? {
                    Some(why) => failure = why,
                    None => {
                        levels.push(level);
                        break;
                    }
                }
            }
            if levels.is_empty() {
                return Ok(Err(failure));
            }
        }
        Ok(with_levels(&bare, &levels)
            .map(|it| (it, dials))
            .ok_or(failure))
    }

    /// Why the draft's last level will not do, if it will not.
    fn check_level(&self, draft: &Draft) -> Result<Option<Failure>, Interrupted> {
        let subject = Subject::new(draft.design.clone(), &self.brief.base);
        let twist = &Twist::new(&subject, draft.mechanic(), &self.brief.kept.document);
        let scenes = &Scenes {
            levels: twist.levels(),
            ..self.parent.scenes.clone()
        };
        let runs = self
            .tester
            .runs(&subject, &Player::Aware, &scenes.take(0..TUNING_RUNS))?;
        if runs.iter().filter(|it| !it.won).count() > 1 {
            return Ok(Some(Failure::Unfair));
        }
        let Some((_, answers)) = twist.answers(|rule| runs.iter().any(|it| it.firings[rule] > 0))
        else {
            return Ok(Some(Failure::NoAnswer));
        };
        let never = Rivals {
            tester: self.tester,
            twist,
            scenes,
        }
        .never(&answers)?;
        let without = self.tester.runs(&subject, &never, &scenes.take(0..2))?;
        Ok(without
            .iter()
            .any(|it| it.won)
            .then_some(Failure::NeverWillDo))
    }
}
