//! Picks the few seconds of a bot's play that show a mechanic best.

use arcade::{Arcade, Input};
use playtest::Game;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// In ticks: how long a clip is at most, and how long it goes on after the moment that it is for.
const CLIP: usize = 480;
const AFTERMATH: usize = 75;

/// A bot's run, which ends shortly after it has used a mechanic.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(export_to = "evolve/")]
pub struct Replay {
    /// In decimal.
    pub seed: String,
    /// From 0.
    pub level: u32,
    /// Steps, written as those of a level's `solution` are.
    pub inputs: String,
    /// The tick from which it is worth watching.
    pub from: u32,
}

/// One episode of the planning bot.
pub(crate) struct Recording {
    pub seed: u64,
    pub start: Arcade,
    pub inputs: Vec<Input>,
}

impl Replay {
    /// The clip in which most of the mechanic's rules fire, and then the one where they fire most.
    pub(crate) fn of(mechanic: usize, recordings: &[Recording]) -> Option<Self> {
        let clips = recordings.iter().flat_map(|recording| {
            let firings = recording.firings(mechanic);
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
        Some(Self {
            seed: recording.seed.to_string(),
            level: recording.start.level() as u32,
            inputs: arcade::steps_of(&recording.inputs[..end]),
            from: end.saturating_sub(CLIP) as u32,
        })
    }
}

impl Recording {
    /// Each tick at which a rule of the mechanic fired, with that rule.
    fn firings(&self, mechanic: usize) -> Vec<(usize, usize)> {
        let rules = self.start.design().document.rules().enumerate();
        let own = rules.filter(|(_, (owner, _))| *owner == mechanic);
        let mut counts: Vec<_> = own.map(|(rule, _)| (rule, 0)).collect();
        let (mut game, mut firings) = (self.start.clone(), Vec::new());
        for (tick, &input) in self.inputs.iter().enumerate() {
            game.step(input);
            for (rule, before) in &mut counts {
                let now = game.machine().firings()[*rule];
                if now > std::mem::replace(before, now) {
                    firings.push((tick, *rule));
                }
            }
        }
        firings
    }
}
