//! Picks the few seconds of a bot's play that show a mechanic best.

use lineage::replay::Replay;
use playtest::Game;

use super::testable::{Input, Testable};

/// The length of the longest clip.
const MAX_CLIP_TICKS: usize = 480;
const TICKS_AFTER_FIRING: usize = 75;

/// One episode of the planning bot.
pub(crate) struct Recording<G: Testable> {
    pub seed: u64,
    pub start: G::Game,
    pub inputs: Vec<Input<G>>,
}

/// The clip in which the most of these rules fire. Among equals, it is the one with the most
/// firings.
pub fn best_replay<G: Testable>(rules: &[usize], recordings: &[Recording<G>]) -> Option<Replay> {
    let clips = recordings.iter().flat_map(|recording| {
        let firings = recording.firings(rules);
        let clip = |&(end, _): &(usize, usize)| {
            let within = |it: &&(usize, usize)| {
                it.0 <= end && it.0 + MAX_CLIP_TICKS > end + TICKS_AFTER_FIRING
            };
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
    let end = recording.inputs.len().min(moment + TICKS_AFTER_FIRING);
    let (level, inputs) = G::transcribe(&recording.start, &recording.inputs[..end]);
    Some(Replay {
        seed: recording.seed.to_string(),
        level,
        inputs,
        from: end.saturating_sub(MAX_CLIP_TICKS) as u32,
    })
}

impl<G: Testable> Recording<G> {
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
