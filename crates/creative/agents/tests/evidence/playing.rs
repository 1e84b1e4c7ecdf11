//! What play in a browser adds: whether a mechanic fires, and whether it matters.

use agents::evidence::{Intent, weigh};
use html_check::{Browser, Page, examine};

use crate::children::*;

#[test]
#[ignore = "needs Chromium"]
fn only_a_working_mechanic_is_rewarded() {
    let mut browser = Browser::launch().unwrap();
    let parent = examine(&Page::new(PARENT), None);
    let plan = [claim(Intent::Add, "magnet")];
    let mut weighed = |edits: Edits| {
        let child = examine(&child(edits), Some(&mut browser));
        assert!(child.ok(), "{edits:?}");
        weigh(Some(&parent), &child, &plan, &[], Some(&mut browser))
    };

    let working = weighed(WORKING);
    let proof = &working.mechanics[0];
    assert_eq!((proof.ran, proof.matters), (Some(true), Some(true)));
    // 0.20 × ½ realised, (0.25 + 0.20) × 5/11 for its five rules, and 0.10 for running.
    let reward = working.score(None).reward;
    assert!((reward - 0.404_545).abs() < 1e-5, "{working:#?}");

    // `reading.rs` has each of these edits alone.
    let score = weighed(&[NEVER_CALLED, RECOLOURED, RETUNED, RENAMED].concat()).score(None);
    assert_eq!((score.signals.runtime, score.reward), (Some(1.0), 0.0));

    let out_of_reach = weighed(&[
        MAGNET,
        ("  steer();", "  steer(); if (score > 1e9) magnet();"),
    ]);
    let proof = &out_of_reach.mechanics[0];
    assert_eq!((proof.present, proof.ran), (true, Some(false)));
    assert_eq!(
        (
            out_of_reach.signals.cosmetic,
            out_of_reach.score(None).reward
        ),
        (Some(1.0), 0.0)
    );

    let powerless = weighed(&[WORKING, &[(" * 3;", " * 0;")]].concat());
    let proof = &powerless.mechanics[0];
    assert_eq!((proof.ran, proof.matters), (Some(true), Some(false)));
    assert!(powerless.signals.realization == Some(0.0) && powerless.score(None).reward < reward);
}
