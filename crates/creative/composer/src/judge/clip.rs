//! Picks the few seconds of a bot's play that show a mechanic best.

use std::sync::Arc;

use lineage::replay::Replay;
use rules::Usage;

use crate::play::{Played, Rules, Scene, Subject};

const MAX_CLIP_TICKS: usize = 480;
const TICKS_AFTER_FIRING: usize = 75;
/// Firings of one rule that come sooner than this after the last count as one.
const PAUSE_TICKS: usize = 20;

/// The rules that mark a moment of play: those that do not fire on most ticks, if there are any.
pub fn eventful(rules: Rules, runs: &[Arc<Played>]) -> Rules {
    let is_rare = |&rule: &usize| runs.iter().all(|it| 2 * it.firings[rule] < it.ticks);
    let rare: Rules = rules.each().filter(is_rare).collect();
    if rare.is_empty() { rules } else { rare }
}

/// The clip in which the most of these rules fire, from a run that went well. Among equals, it is
/// one in which no life is lost, and then the one with the most firings.
pub fn best_clip(
    subject: &Subject,
    rules: Rules,
    scenes: &[Scene],
    runs: &[Arc<Played>],
) -> Option<Replay> {
    let all = subject.document.rules().enumerate();
    let harms: Rules = all
        .filter(|(_, it)| Usage::of(it.1).does_any(&["lose", "hurt"]))
        .map(|it| it.0)
        .collect();
    let rules = Some(Rules(rules.0 & !harms.0))
        .filter(|it| !it.is_empty())
        .unwrap_or(rules);
    let mut ranked: Vec<_> = scenes.iter().zip(runs).collect();
    ranked.sort_by(|a, b| b.1.progress.total_cmp(&a.1.progress));
    ranked.truncate(runs.len().div_ceil(2));
    let clips = ranked.into_iter().flat_map(|(&scene, run)| {
        let losses = firings(subject, harms, scene, run);
        let firings = firings(subject, rules, scene, run);
        let clip = |&(end, _): &(usize, usize)| {
            let within = |it: &&(usize, usize)| {
                it.0 <= end && it.0 + MAX_CLIP_TICKS > end + TICKS_AFTER_FIRING
            };
            let fired = firings.iter().filter(within).map(|it| it.1);
            let variety = fired.clone().collect::<Rules>().each().count();
            let shown =
                (end + TICKS_AFTER_FIRING).saturating_sub(MAX_CLIP_TICKS)..end + TICKS_AFTER_FIRING;
            let is_clean = losses.iter().all(|it| !shown.contains(&it.0));
            // The earlier the better, since a page holds every input up to its end.
            (
                (variety, is_clean, fired.count().min(8), usize::MAX - end),
                scene,
                run,
                end,
            )
        };
        firings.iter().map(clip).collect::<Vec<_>>()
    });
    let (_, scene, run, moment) = clips.max_by_key(|it| it.0)?;
    let inputs: Vec<_> = arcade::inputs_of(&run.inputs)
        .take(moment + TICKS_AFTER_FIRING)
        .collect();
    Some(Replay {
        seed: scene.seed.to_string(),
        level: scene.level,
        inputs: arcade::steps_of(&inputs),
        from: inputs.len().saturating_sub(MAX_CLIP_TICKS) as u32,
    })
}

/// Each tick at which one of these rules began to fire, with that rule.
fn firings(subject: &Subject, rules: Rules, scene: Scene, run: &Played) -> Vec<(usize, usize)> {
    let mut states: Vec<_> = rules.each().map(|rule| (rule, 0, None)).collect();
    let (mut firings, mut tick) = (Vec::new(), 0);
    subject.retrace(scene, &run.inputs, |machine| {
        for (rule, count, last) in &mut states {
            let now = machine.firings()[*rule];
            if now > std::mem::replace(count, now)
                && last.replace(tick).is_none_or(|it| it + PAUSE_TICKS < tick)
            {
                firings.push((tick, *rule));
            }
        }
        tick += 1;
    });
    firings
}
