//! What the tutorial says will happen does.

use composer::{Judge, survey};
use lineage::{Outcome, Ruleset};

use crate::ARCHIVE;

const TUTORIAL: &str = include_str!("../../../../../docs/creative/rules-tutorial.md");

/// The game after this many of its steps.
fn after(steps: usize) -> Ruleset {
    let blocks = TUTORIAL.split("```rules").skip(1).take(steps);
    let pieces = blocks.map(|it| it.split("```").next().unwrap().replace("\nend\n", "\n"));
    Ruleset::read(&(pieces.collect::<String>() + "end")).unwrap()
}

#[test]
fn the_game_becomes_playable_and_then_gains_a_twist() {
    let (judge, base) = (Judge::new(&ARCHIVE, 0), after(2));
    let [bare, plain, twisted] = [1, 2, 3].map(|it| judge.trial(after(it), &base.document));
    assert_eq!([bare.playability(), plain.playability()], [0.0, 1.0]);
    let evidence = judge.score(&twisted, &plain, None).evidence;
    assert_eq!(evidence[0].outcome, Outcome::GivesDecision, "{evidence:?}");
    let mut fitting = 0;
    survey(
        &ARCHIVE,
        after(3),
        1,
        false,
        |it| it[1] == "wasp",
        |it| fitting += u32::from(it.design.is_some()),
    );
    assert!(fitting >= 2);
}
