//! A draft in a race, and how its lead is reckoned.

use playtest::{Estimate, Verdict};

use crate::compose::Draft;
use crate::{Outcome, Tryout};

/// The pairs that a draft has played by the end of its heat.
pub const RACED: u32 = 8;
/// A lead so clear that tuning has nothing to add.
pub const CLEAR: f32 = 2.4;
/// What a standard error of lead counts for, beside a draft's graph signals.
pub const LEAD: f32 = 0.12;

/// A draft whose rules all fire.
pub struct Runner {
    pub draft: Draft,
    pub trial: Tryout,
    /// From its graph and its appeal.
    pub worth: f32,
    /// For each pair, how much better the bot did for knowing of the new mechanic.
    pub gains: Vec<f32>,
}

impl Runner {
    pub fn lead(&self) -> f32 {
        lead(&self.gains)
    }

    pub fn merit(&self) -> f32 {
        self.worth + LEAD * self.lead().min(CLEAR)
    }

    /// About half of a winner's lead is luck.
    pub fn hope(&self) -> f32 {
        self.lead() / 2.0
    }

    pub fn outcome(&self) -> Outcome {
        match Estimate::of(&self.gains).verdict() {
            Verdict::Better if self.gains.len() >= RACED as usize => Outcome::GivesDecision,
            _ if self.lead() > 0.0 => Outcome::ChangesResults,
            _ => Outcome::NoEffect,
        }
    }
}

/// A draft that is fit to be a version, as seeds that it was not picked on have shown.
pub struct Child {
    pub draft: Draft,
    pub trial: Tryout,
    pub merit: f32,
    /// Whether it gave a decision on those seeds.
    pub proven: bool,
    /// The lead that it can be expected to show on another heat's pairs.
    pub hope: f32,
}

/// Like Student's t, but a few pairs that happen to agree cannot make it large.
fn lead(gains: &[f32]) -> f32 {
    let squares: f32 = gains.iter().map(|it| it * it).sum();
    gains.iter().sum::<f32>() / (squares + 1.0).sqrt()
}

/// The mean gain over its root mean square.
pub fn size(gains: &[f32]) -> f32 {
    lead(gains) / (gains.len() as f32).sqrt()
}
