//! What the tutorial says will happen does.

use arcade::Design;
use composer::{Trial, judge};
use lineage::{Archive, Outcome};

const TUTORIAL: &str = include_str!("../../../../../docs/creative/rules-tutorial.md");

/// The game after this many of its steps.
fn after(steps: usize) -> Trial {
    let blocks = TUTORIAL.split("```rules").skip(1).take(steps);
    let pieces = blocks.map(|it| it.split("```").next().unwrap().replace("\nend\n", "\n"));
    let design = Design::read(&(pieces.collect::<String>() + "end")).unwrap();
    Trial::for_scoring(design, 0)
}

#[test]
fn the_game_becomes_playable_and_then_gains_a_decision() {
    let [bare, plain, jam] = [1, 2, 3].map(after);
    assert_eq!([bare.playability(), plain.playability()], [0.0, 1.0]);
    let archive = Archive::shipped();
    let evidence = judge(&jam, &plain, None, &archive).evidence;
    assert_eq!(evidence[0].outcome, Outcome::GivesDecision);
    assert!(
        archive
            .entries()
            .iter()
            .filter(|it| it.fits(&jam.design))
            .count()
            >= 2
    );
}
