//! The reward's weights and penalty multipliers (gates), from the CreativeGame paper.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Playability below this trips its gate.
pub const PLAYABLE: f32 = 0.6;

/// The measurements that a reward is made of. Each is in 0..1, or `None` where it was not measured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[ts(export_to = "evolve/")]
pub struct Signals {
    pub realization: Option<f32>,
    pub structural_change: Option<f32>,
    pub novelty: Option<f32>,
    pub runtime: Option<f32>,
    pub llm_creativity: Option<f32>,
    pub cosmetic: Option<f32>,
    pub regression: Option<f32>,
}

/// Multipliers of the reward. Each is 1 where its gate was passed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(export_to = "evolve/")]
pub struct Gates {
    pub runtime: f32,
    pub playability: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(export_to = "evolve/")]
pub struct Score {
    pub signals: Signals,
    pub gates: Gates,
    pub reward: f32,
}

impl Signals {
    /// The weighted sum, before the gates. An unmeasured signal adds nothing.
    pub fn sum(&self) -> f32 {
        [
            (0.20, self.realization),
            (0.25, self.structural_change),
            (0.20, self.novelty),
            (0.10, self.runtime),
            (0.15, self.llm_creativity),
            (-0.15, self.cosmetic),
            (-0.10, self.regression),
        ]
        .iter()
        .map(|(weight, signal)| weight * signal.unwrap_or(0.0))
        .sum()
    }
}

impl Score {
    /// `sound` is false for a fault found without a browser, which trips the runtime gate too.
    pub fn new(signals: Signals, sound: bool, playability: f32) -> Self {
        let runs = sound && signals.runtime.is_none_or(|share| share == 1.0);
        let gates = Gates {
            runtime: if runs { 1.0 } else { 0.5 },
            playability: if playability < PLAYABLE { 0.25 } else { 1.0 },
        };
        let reward = signals.sum().max(0.0) * gates.runtime * gates.playability;
        Self {
            signals,
            gates,
            reward,
        }
    }

    /// The same measurements and gates, with a model's opinion.
    pub fn with_creativity(mut self, opinion: Option<f32>) -> Self {
        self.signals.llm_creativity = opinion;
        self.reward = self.signals.sum().max(0.0) * self.gates.runtime * self.gates.playability;
        self
    }
}
