//! The reward's arithmetic, and that cheap tricks score below an honest mechanic.

use std::sync::LazyLock;

use arcade::Design;
use composer::{Effort, Trial, judge};
use lineage::{Archive, Judgement, Outcome, Plan, Score, Signals};
use rng::Dice;

use crate::FLYER;

const HONEST: &str = "meter aim up to 2
    mechanic added
    on pass goal if goal.offset < 12 do add 1 to aim
    on full aim do set aim to 0, add 5 to score";

fn with(addition: &str) -> String {
    FLYER.replace("\nend", &format!("\n{addition}\nend"))
}

fn trial(source: &str) -> Trial {
    Trial::run(
        Design::read(source).unwrap(),
        &Dice::new(1),
        Effort::CONFIRM,
    )
}

static PARENT: LazyLock<Trial> = LazyLock::new(|| trial(FLYER));

/// Judged against a plan that adds `added`.
fn judged_by_plan(child: &Trial) -> Judgement {
    let plan = Plan {
        add: vec!["added".into()],
        preserve: vec!["scoring".into()],
        ..Plan::default()
    };
    judge(child, &PARENT, Some(&plan), &Archive::shipped())
}

/// With that plan, and with none.
fn judged(child: &str) -> [Judgement; 2] {
    let child = trial(child);
    [
        judged_by_plan(&child),
        judge(&child, &PARENT, None, &Archive::shipped()),
    ]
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
fn every_trick_scores_below_an_honest_mechanic() {
    let honest = judged(&with(HONEST));
    assert_eq!(honest[0].evidence[0].outcome, Outcome::GivesDecision);
    assert_eq!(
        honest.each_ref().map(|it| it.score.signals.realization),
        [Some(1.0), None]
    );
    let inverted = FLYER
        .replace("-430", "430")
        .replace("gravity 1500", "gravity -1500");
    for (trick, child, cosmetic) in [
        (
            "renamed",
            FLYER.replace("gate", "door").replace("planted", "sown"),
            1.0,
        ),
        ("recoloured", FLYER.replace("moth gold", "star mint"), 1.0),
        ("retuned", FLYER.replace("scroll 150", "scroll 165"), 1.0),
        ("inverted", inverted, 1.0),
        ("dead rule", with(&HONEST.replace("< 12", "< -1")), 1.0),
        (
            "free points",
            with("mechanic added\non every 2 do add 1 to score"),
            0.0,
        ),
        (
            "instantly won",
            with(&format!("{HONEST}\non start do win")),
            0.0,
        ),
        (
            "unwinnable",
            with(&format!("{HONEST}\non every 1.5 do lose")),
            0.0,
        ),
    ] {
        for (tricky, honest) in judged(&child).iter().zip(&honest) {
            assert!(
                tricky.score.reward < honest.score.reward,
                "{trick}: {tricky:?} {honest:?}"
            );
            assert_eq!(tricky.score.signals.cosmetic, Some(cosmetic), "{trick}");
        }
    }
}

#[test]
fn free_points_earn_half_and_a_change_of_physics_no_decision() {
    let free = judged_by_plan(&trial(&with(
        "mechanic added\non every 2 do add 1 to score",
    )));
    assert_eq!(free.score.signals.realization, Some(0.5));
    let heavy = judged_by_plan(&trial(&with(
        "mechanic added\non press do scale avatar.vy by 1.3",
    )));
    assert_eq!(heavy.evidence[0].aware_against_blind, None);
}

#[test]
fn losing_a_preserved_mechanic_is_a_regression_and_endless_rules_trip_the_gate() {
    let lost = judged_by_plan(&trial(
        &with(HONEST).replace("on pass goal do", "on pass goal if time < 0 do"),
    ));
    assert_eq!(lost.score.signals.regression, Some(1.0));
    let endless = "meter m up to 1\nmechanic added\non start do set m to 1
        on full m do set m to 0\non empty m do set m to 1";
    assert_eq!(
        judged_by_plan(&trial(&with(endless))).score.gates.runtime,
        0.5
    );
}

#[test]
fn a_recombination_holds_only_if_the_new_mechanic_is_wired_into_the_old() {
    let effort = Effort {
        episodes: 2,
        pairs: 0,
        ..Effort::SEARCH
    };
    let trial = |more: &str| {
        let source = crate::FLYER.replace("\nend", &format!("\n{more}\nend"));
        Trial::run(Design::read(&source).unwrap(), &Dice::new(1), effort)
    };
    let old = "meter nerve up to 99\nmechanic old\non press do add 1 to nerve";
    let plan = Plan {
        add: vec!["new".into()],
        recombine: vec!["old".into()],
        ..Plan::default()
    };
    let realization = |new: &str| {
        let source = crate::FLYER.replace("\nend", &format!("\n{old}\nmechanic new\n{new}\nend"));
        let child = Trial::run(
            Design::read(&source).unwrap(),
            &Dice::new(1),
            Effort::SEARCH,
        );
        judge(&child, &trial(old), Some(&plan), &Archive::shipped())
            .score
            .signals
            .realization
    };
    assert_eq!(realization("on pass goal do add 3 to score"), Some(0.0));
    assert!(realization("on pass goal if nerve > 0 do add 3 to score") >= Some(0.5));
}
