//! A draft that is being raced, and how its lead is worked out.

use lineage::Outcome;
use playtest::{Estimate, Verdict};

use crate::Trial;
use crate::compose::Draft;

/// How many paired episodes a leading draft has played by the end of its heat.
pub const PAIRS_PER_HEAT: u32 = 8;
/// A lead so clear that tuning has nothing to add.
pub const CLEAR_LEAD: f32 = 2.4;
/// What a standard error of lead counts for, beside a draft's graph signals.
pub const LEAD_WEIGHT: f32 = 0.12;

/// A draft whose rules all fire.
pub struct Candidate {
    pub draft: Draft,
    pub trial: Trial,
    /// Its merit before racing, from its rule graph and its appeal.
    pub prior: f32,
    /// For each pair, how much better the bot did for knowing of the new mechanic.
    pub gains: Vec<f32>,
}

impl Candidate {
    pub fn lead(&self) -> f32 {
        lead(&self.gains)
    }

    pub fn merit(&self) -> f32 {
        self.prior + LEAD_WEIGHT * self.lead().min(CLEAR_LEAD)
    }

    /// The lead to expect on fresh seeds. About half of a winner's lead is luck.
    pub fn expected_lead(&self) -> f32 {
        self.lead() / 2.0
    }

    pub fn outcome(&self) -> Outcome {
        match Estimate::of(&self.gains).verdict() {
            Verdict::Better if self.gains.len() >= PAIRS_PER_HEAT as usize => {
                Outcome::GivesDecision
            }
            _ if self.lead() > 0.0 => Outcome::ChangesResults,
            _ => Outcome::NoEffect,
        }
    }
}

/// A draft that proved playable on seeds that it was not picked on.
pub struct Child {
    pub draft: Draft,
    pub trial: Trial,
    pub merit: f32,
    /// Whether it gave a decision on those seeds.
    pub proven: bool,
    /// The lead that it can be expected to show on another heat's pairs.
    pub expected_lead: f32,
}

/// Like Student's t, but a few pairs that happen to agree cannot make it large.
fn lead(gains: &[f32]) -> f32 {
    let squares: f32 = gains.iter().map(|it| it * it).sum();
    gains.iter().sum::<f32>() / (squares + 1.0).sqrt()
}

/// The mean gain over its root mean square.
pub fn effect_size(gains: &[f32]) -> f32 {
    lead(gains) / (gains.len() as f32).sqrt()
}
