//! The three-part proof of one twist, and which of its rules it shows to matter.

use std::ops::Range;
use std::sync::Arc;

use lineage::{Contest, Evidence, Fairness, Layer, Outcome, PLAYABLE, Proof};
use playtest::{Estimate, FEWEST_PAIRS, Verdict, contest};
use rules::Usage;

use super::clip::{best_clip, eventful};
use super::rivals::Rivals;
use super::twist::{DEEDS, Twist};
use crate::play::{Interrupted, Job, Played, Player, Rules, Tester};
use crate::trial::{Scenes, Trial, mean_progress};

const MOST_PAIRS: u32 = 32;
/// The share of its progress in the parent that the bot must still make.
const FAIR_SHARE: f32 = 0.5;

/// The twist's evidence, and its rules that matter.
pub fn prove(
    tester: &Tester,
    twist: &Twist,
    child: &Trial,
    parent: &Trial,
) -> Result<(Evidence, Rules), Interrupted> {
    let mut evidence = Evidence {
        mechanic: twist.subject.document.mechanics[twist.mechanic]
            .name
            .text
            .clone(),
        outcome: Outcome::NeverFires,
        fired_per_minute: 0.0,
        on_against_off: None,
        aware_against_blind: None,
        proof: None,
        ticks: 0,
        replay: None,
    };
    let is_live = |rule| child.is_live(rule);
    if !twist.subject.rules_of(twist.mechanic).each().any(is_live) {
        return Ok((evidence, Rules(0)));
    }
    evidence.outcome = Outcome::NoEffect;
    if !child.sound {
        return Ok((evidence, Rules(0)));
    }

    let spent = tester.spent();
    let scenes = &Scenes {
        levels: twist.levels(),
        ..child.scenes.clone()
    };
    let (rivals, first) = (
        Rivals {
            tester,
            twist,
            scenes,
        },
        scenes.take(0..FEWEST_PAIRS),
    );
    let runs = tester.runs(twist.subject, &Player::Aware, &first)?;
    let against = |rival: &Player| {
        let lead = contest(MOST_PAIRS, |indices| rivals.leads(rival, indices))?;
        let ours = tester.runs(twist.subject, &Player::Aware, &scenes.take(0..lead.samples))?;
        Ok(Contest::new(mean_progress(&ours), lead))
    };
    let (fairness, change) = fairness(&rivals, child, parent)?;
    let answers = twist.answers(is_live);
    let mut proof = Proof {
        family: twist.family(),
        layers: Vec::new(),
        pays_points: twist.pays_points(),
        answer: answers.as_ref().map(|it| it.0),
        knowing: None,
        never: None,
        always: None,
        fairness: Some(fairness),
    };
    let is_tuning = twist.is_tuning() || remaps_controls(twist, child, parent);
    for blind in rivals.blind().iter().filter(|_| !is_tuning) {
        let contest = against(blind)?;
        if proof
            .knowing
            .is_none_or(|it| it.passed && (!contest.passed || contest.rival > it.rival))
        {
            proof.knowing = Some(contest);
        }
        if !contest.passed {
            break;
        }
    }
    let mut mattering = Rules(0);
    if let Some((answer, sets)) = answers.as_ref().filter(|_| proof.knowing_matters()) {
        proof.never = Some(against(&rivals.never(sets)?)?);
        proof.always = Some(against(&rivals.always(*answer)?)?);
    }
    if proof.knowing_matters() && proof.is_fair() {
        mattering = rules_that_matter(&rivals, is_live)?;
        let rules: Vec<_> = twist
            .each()
            .filter(|it| mattering.has(it.0))
            .map(|it| Usage::of(it.1))
            .collect();
        proof.layers.extend(
            Layer::ALL
                .into_iter()
                .filter(|&layer| rules.iter().any(|it| twist.changes_layer(it, layer))),
        );
    }

    if proof.is_whole() {
        evidence.outcome = Outcome::GivesDecision;
    } else if proof.knowing_matters()
        || matches!(change.verdict(), Verdict::Better | Verdict::Worse)
    {
        evidence.outcome = Outcome::ChangesResults;
    }
    let own = eventful(twist.subject.rules_of(twist.mechanic), &runs);
    let firings = runs
        .iter()
        .flat_map(|run| own.each().map(|it| run.firings[it] as f32));
    let minutes = runs.iter().map(|it| it.ticks as f32).sum::<f32>() / 3600.0;
    evidence.fired_per_minute = firings.sum::<f32>() / minutes.max(1e-3);
    evidence.on_against_off = Some(change.into());
    evidence.aware_against_blind = proof.knowing.map(Into::into);
    evidence.proof = Some(proof);
    evidence.ticks = tester.spent() - spent;
    evidence.replay = best_clip(twist.subject, own, &first, &runs);
    Ok((evidence, mattering))
}

/// Whether the twist brings an input, and an old control no longer does anything. It has then only
/// moved that control, whatever tests and meters it hides behind.
fn remaps_controls(twist: &Twist, child: &Trial, parent: &Trial) -> bool {
    let was_used = |rule| {
        (twist.parent.rules().enumerate()).any(|(index, it)| it.1 == rule && parent.is_live(index))
    };
    let mut rules = twist.subject.document.rules().enumerate();
    !twist.own_inputs().is_empty()
        && rules.any(|(index, (_, rule))| {
            Usage::of(rule).is_on(&DEEDS) && was_used(rule) && !child.is_live(index)
        })
}

/// Whether the twist is fair, and the bot's progress with it less that in the parent. In a puzzle,
/// the bot must solve each new level in at least half of its runs.
fn fairness(
    rivals: &Rivals,
    child: &Trial,
    parent: &Trial,
) -> Result<(Fairness, Estimate), Interrupted> {
    let Rivals {
        tester,
        twist,
        scenes,
    } = *rivals;
    let pairs = |indices: Range<u32>, share: f32| {
        let ours = tester.runs(twist.subject, &Player::Aware, &scenes.take(indices.clone()))?;
        let theirs = tester.runs(
            &parent.subject,
            &Player::Aware,
            &parent.scenes.take(indices),
        )?;
        Ok(Vec::from_iter(ours.iter().zip(theirs).map(
            |(ours, theirs)| ours.progress - share * theirs.progress,
        )))
    };
    let first = scenes.take(0..FEWEST_PAIRS.max(scenes.levels.len() as u32));
    let runs = tester.runs(twist.subject, &Player::Aware, &first)?;
    let is_enough = match twist.subject.is_puzzle() {
        true => scenes.levels.iter().all(|&level| {
            let own = first.iter().zip(&runs).filter(|it| it.0.level == level);
            2 * own.clone().filter(|it| it.1.won).count() >= own.count()
        }),
        false => {
            contest(MOST_PAIRS, |indices| pairs(indices, FAIR_SHARE))?.verdict() == Verdict::Better
        }
    };
    let playable = child.playability() >= PLAYABLE;
    let fairness = Fairness {
        child: mean_progress(&runs),
        parent: mean_progress(&parent.runs),
        playable,
        passed: playable && is_enough,
    };
    Ok((fairness, Estimate::of(&pairs(0..FEWEST_PAIRS, 1.0)?)))
}

/// The rules without which some recorded run, of the bot that knows the twist or of the one that
/// does not, would have ended differently.
fn rules_that_matter(
    rivals: &Rivals,
    is_live: impl Fn(usize) -> bool,
) -> Result<Rules, Interrupted> {
    let Rivals {
        tester,
        twist,
        scenes,
    } = *rivals;
    let (players, scenes) = ([Player::Aware, rivals.blind().remove(0)], scenes.take(0..3));
    let recorded = tester.runs_of_each(twist.subject, &players, &scenes)?;
    let recorded = players.iter().zip(&recorded);
    let recorded: Vec<_> = recorded
        .flat_map(|(player, runs)| scenes.iter().zip(runs).map(move |it| (it.0, it.1, player)))
        .collect();
    let live: Vec<_> = twist.each().filter(|it| is_live(it.0)).collect();
    let jobs = live.iter().flat_map(|&(index, rule)| {
        let without = Rules(1 << index);
        // Darkness acts only on a bot that is looking, so a replay cannot show it.
        let dims = Usage::of(rule).changes_any(&["sight"]);
        recorded.iter().map(move |&(&scene, run, player)| Job {
            scene,
            player: if dims && *player == Player::Aware {
                Player::Without(without)
            } else {
                Player::Replay {
                    inputs: run.inputs.clone(),
                    without,
                }
            },
            subject: twist.subject.clone(),
        })
    });
    let played = tester.play(jobs.collect())?;
    let differs = |again: &[Arc<Played>]| {
        let mut pairs = recorded.iter().zip(again);
        pairs.any(|(before, after)| before.1.progress != after.progress)
    };
    let each = live.iter().zip(played.chunks(recorded.len()));
    Ok(each.filter(|it| differs(it.1)).map(|it| it.0.0).collect())
}
