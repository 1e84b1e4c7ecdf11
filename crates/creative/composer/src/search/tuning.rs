//! Fits a recipe's pressure to an action game.

use super::assess::{Assessor, Failure};
use crate::compose::{Dials, Draft, Recipe};
use crate::play::{Interrupted, Player, Subject};
use crate::trial::mean_progress;

/// The bot should make about this share of its progress in the parent.
const TARGET_SHARE: f32 = 0.85;
/// A draft is dropped if the bot makes less than this share under the gentlest pressure.
const LEAST_SHARE: f32 = 0.68;
const TUNING_RUNS: u32 = 4;
const BISECTIONS: u32 = 2;

pub(super) type Tuned = Result<Result<(Draft, Dials), Failure>, Interrupted>;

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
}
