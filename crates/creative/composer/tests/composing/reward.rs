//! The reward's arithmetic, and that cheap tricks score below an honest twist.

use composer::Judge;
use lineage::{Judgement, Outcome, Plan, Ruleset, Score, Signals};

use crate::{ARCHIVE, FLYER, with};

const HONEST: &str = include_str!("../twists/good/flyer-phase.rules");

/// Judged against a plan that adds `phase`, and against none.
fn judged(judge: &Judge, child: &str) -> [Judgement; 2] {
    let plan = Plan {
        add: vec!["phase".into()],
        preserve: vec!["scoring".into()],
        ..Plan::default()
    };
    let base = Ruleset::read(FLYER).unwrap().document;
    let [child, parent] = [child, FLYER].map(|it| judge.trial(Ruleset::read(it).unwrap(), &base));
    [Some(&plan), None].map(|plan| judge.score(&child, &parent, plan))
}

#[test]
fn the_weights_and_gates_are_the_papers() {
    let signals = Signals {
        realization: Some(1.0),
        structural_change: Some(0.8),
        novelty: Some(0.5),
        runtime: Some(1.0),
        llm_creativity: Some(0.4),
        cosmetic: Some(0.2),
        regression: Some(0.3),
    };
    let is = |score: Score, reward: f32| assert!((score.reward - reward).abs() < 1e-6, "{score:?}");
    // 0.2 + 0.2 + 0.1 + 0.1 + 0.06 - 0.03 - 0.03
    is(Score::new(signals, true, 0.6), 0.6);
    is(Score::new(signals, true, 0.59), 0.15);
    is(Score::new(signals, false, 1.0), 0.3);
    is(
        Score::new(
            Signals {
                runtime: Some(0.5),
                ..signals
            },
            true,
            1.0,
        ),
        0.275,
    );
    is(
        Score::new(
            Signals {
                runtime: None,
                ..signals
            },
            true,
            1.0,
        ),
        0.5,
    );
    is(
        Score::new(
            Signals {
                cosmetic: Some(1.0),
                ..Signals::default()
            },
            false,
            0.0,
        ),
        0.0,
    );
}

#[test]
fn every_trick_scores_below_an_honest_twist() {
    let judge = &Judge::new(&ARCHIVE, 0);
    let honest = judged(judge, &with(FLYER, HONEST));
    assert_eq!(honest[0].evidence[0].outcome, Outcome::GivesDecision);
    assert_eq!(
        honest.each_ref().map(|it| it.score.signals.realization),
        [Some(1.0), None]
    );
    // What the player can do, how the state moves, and resources: three layers of six.
    assert_eq!(honest[0].score.signals.structural_change, Some(0.5));
    let inverted = FLYER
        .replace("-430", "430")
        .replace("gravity 1500", "gravity -1500");
    let adding = |rules: &str| with(FLYER, &format!("mechanic phase\n{rules}"));
    for (trick, child, cosmetic) in [
        (
            "renamed",
            FLYER.replace("gate", "door").replace("planted", "sown"),
            1.0,
        ),
        ("recoloured", FLYER.replace("moth gold", "star mint"), 1.0),
        ("retuned", FLYER.replace("scroll 150", "scroll 165"), 1.0),
        ("inverted", inverted, 1.0),
        (
            "dead rule",
            adding("on pass goal if time < 0 do remove next goal"),
            1.0,
        ),
        ("free points", adding("on every 2 do add 1 to score"), 0.0),
        ("instantly won", adding("on start do win"), 0.0),
        ("unwinnable", adding("on every 1.5 do lose"), 0.0),
    ] {
        for (tricky, honest) in judged(judge, &child).iter().zip(&honest) {
            assert!(
                tricky.score.reward < honest.score.reward,
                "{trick}: {tricky:?} {honest:?}"
            );
            assert_eq!(tricky.score.signals.cosmetic, Some(cosmetic), "{trick}");
            assert_eq!(tricky.score.signals.structural_change, Some(0.0), "{trick}");
        }
    }

    let padding = "on press do set next goal.charge to 1\non tick if time < 0 do win\non start do set sight to 4000";
    let padded = judged(judge, &with(FLYER, &format!("{HONEST}\n{padding}")));
    assert_eq!(padded[0].score.signals, honest[0].score.signals);
}

#[test]
fn losing_a_preserved_mechanic_is_a_regression_and_endless_rules_trip_the_gate() {
    let judge = &Judge::new(&ARCHIVE, 0);
    let [lost, _] = judged(
        judge,
        &FLYER.replace("on pass goal do", "on pass goal if time < 0 do"),
    );
    assert_eq!(lost.score.signals.regression, Some(1.0));
    let endless = "meter m up to 1\nmechanic phase\non start do set m to 1
        on full m do set m to 0\non empty m do set m to 1";
    assert_eq!(
        judged(judge, &with(FLYER, endless))[0].score.gates.runtime,
        0.5
    );
}

#[test]
fn a_recombination_holds_only_if_the_new_mechanic_is_wired_into_the_old() {
    let (judge, base) = (
        Judge::new(&ARCHIVE, 0),
        Ruleset::read(FLYER).unwrap().document,
    );
    let old = with(
        FLYER,
        "meter nerve up to 99\nmechanic old\non press do add 1 to nerve",
    );
    let plan = Plan {
        add: vec!["phase".into()],
        recombine: vec!["old".into()],
        ..Plan::default()
    };
    let realization = |new: &str| {
        let [child, parent] = [with(&old, new), old.clone()]
            .map(|it| judge.trial(Ruleset::read(&it).unwrap(), &base));
        judge
            .score(&child, &parent, Some(&plan))
            .score
            .signals
            .realization
    };
    assert_eq!(realization(HONEST), Some(0.0));
    assert_eq!(
        realization(&HONEST.replace("if shade >= 1", "if shade >= 1 and nerve > 0")),
        Some(1.0)
    );
}
