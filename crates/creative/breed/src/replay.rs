//! Picks the few seconds of a bot's play that show a mechanic best.

use playtest::Game;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::trial::{Ground, Input};

/// In ticks: how long a clip is at most, and how long it goes on after the moment that it is for.
const CLIP: usize = 480;
const AFTERMATH: usize = 75;

/// A bot's run, which ends shortly after it has used a mechanic.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(export_to = "evolve/")]
pub struct Replay {
    /// In decimal. For a mod, it also decides the hero, the weapons and when the stretch begins.
    pub seed: String,
    /// From 0.
    pub level: u32,
    /// Steps, written as those of a level's `solution` are.
    pub inputs: String,
    /// The tick from which it is worth watching.
    pub from: u32,
}

/// One episode of the planning bot.
pub(crate) struct Recording<G: Ground> {
    pub seed: u64,
    pub start: G::Game,
    pub inputs: Vec<Input<G>>,
}

impl Replay {
    /// The clip in which most of these rules fire, and then the one where they fire most.
    pub(crate) fn of<G: Ground>(rules: &[usize], recordings: &[Recording<G>]) -> Option<Self> {
        let clips = recordings.iter().flat_map(|recording| {
            let firings = recording.firings(rules);
            let clip = |&(end, _): &(usize, usize)| {
                let within = |it: &&(usize, usize)| it.0 <= end && it.0 + CLIP > end + AFTERMATH;
                let mut rules: Vec<_> = firings.iter().filter(within).map(|it| it.1).collect();
                let count = rules.len().min(8);
                rules.sort_unstable();
                rules.dedup();
                // The earlier the better, since a page holds every input up to its end.
                ((rules.len(), count, usize::MAX - end), recording, end)
            };
            // A rule that fires on every tick would make this slow, and its first seconds will do.
            firings.iter().take(200).map(clip).collect::<Vec<_>>()
        });
        let (_, recording, moment) = clips.max_by_key(|it| it.0)?;
        let end = recording.inputs.len().min(moment + AFTERMATH);
        let (level, inputs) = G::transcribe(&recording.start, &recording.inputs[..end]);
        Some(Self {
            seed: recording.seed.to_string(),
            level,
            inputs,
            from: end.saturating_sub(CLIP) as u32,
        })
    }
}

impl<G: Ground> Recording<G> {
    /// Each tick at which one of these rules fired, with that rule.
    fn firings(&self, rules: &[usize]) -> Vec<(usize, usize)> {
        let mut counts: Vec<_> = rules.iter().map(|&rule| (rule, 0)).collect();
        let (mut game, mut firings) = (self.start.clone(), Vec::new());
        for (tick, &input) in self.inputs.iter().enumerate() {
            game.step(input);
            for (rule, before) in &mut counts {
                let now = G::machine(&game).firings()[*rule];
                if now > std::mem::replace(before, now) {
                    firings.push((tick, *rule));
                }
            }
        }
        firings
    }
}
