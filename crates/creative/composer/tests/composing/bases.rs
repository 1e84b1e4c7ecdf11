//! The base games: skill pays in each, each evolves, and puzzles stay solvable.

use arcade::{Arcade, Design, Unsolved};
use composer::{Judge, Trial, judge_first};
use lineage::Outcome;
use playtest::{Game, Status};

use crate::growth::{begin, grow};
use crate::{ARCHIVE, BASES, DEFENCE, GLASS, PLATFORMER};

fn trial(source: &str) -> Trial {
    let design = Design::read(source).unwrap();
    Judge::new(&ARCHIVE, 1).trial(design.clone(), &design.document)
}

/// Plays every level's kept solution, one after another, from the start of the game.
fn solutions_win(source: &str) -> bool {
    let design = Design::read(source).unwrap();
    let mut game = Arcade::new(&design, 99);
    for level in 0..design.level_count() {
        for input in design.solution(level) {
            if game.level() == level {
                game.step(input);
            }
        }
    }
    game.status() == Status::Won
}

#[test]
fn every_base_passes_the_playability_gate_and_uses_all_its_mechanics() {
    for source in BASES {
        let trial = trial(source);
        let game = &trial.design().document;
        assert!(
            trial.sound && trial.playability() >= 0.6,
            "{}: {:?}",
            game.title,
            trial.skill
        );
        for mechanic in &game.mechanics {
            assert!(trial.fires(&mechanic.name.text), "{}", mechanic.name.text);
        }
    }
}

#[test]
fn the_shipped_solutions_win_their_puzzles() {
    for source in [GLASS, PLATFORMER] {
        assert!(Design::read(source).unwrap().level_count() >= 5);
        assert!(solutions_win(source));
    }
}

#[test]
fn a_change_that_breaks_a_solution_gets_a_new_one() {
    let faster = PLATFORMER.replace("steer_x * 165", "steer_x * 185");
    assert!(!solutions_win(&faster));
    let solved = Design::read(&faster).unwrap().solved().unwrap();
    assert!(solutions_win(&rules::print(
        &solved.document,
        &arcade::WORDS
    )));
}

#[test]
fn one_unsolvable_level_makes_a_puzzle_unplayable() {
    let keyless = trial(&PLATFORMER.replace("k..b.b", "...b.b"));
    assert_eq!(
        (keyless.unsolved, keyless.playability()),
        (Some(Unsolved(2)), 0.0)
    );
    let notes = judge_first(&keyless).notes;
    assert_eq!(
        notes,
        ["No solution was found for level 3, \"Separate ways\"."]
    );
}

#[test]
fn a_changed_puzzle_is_stored_with_solutions_that_win_it() {
    let lighter = Design::read(&GLASS.replace("gravity 620", "gravity 420")).unwrap();
    assert!(!solutions_win(&rules::print(
        &lighter.document,
        &arcade::WORDS
    )));
    assert!(solutions_win(
        &begin(&rules::print(&lighter.document, &arcade::WORDS)).versions[0].source
    ));
}

/// The flyer's lineage has a test of its own, and `cargo xtask bench evolve` grows all six.
#[test]
fn a_game_with_no_avatar_evolves_a_mechanic_that_gives_a_decision() {
    let mut state = begin(DEFENCE);
    let child = grow(&mut state).unwrap();
    assert_eq!(
        child.judgement.score.gates.playability, 1.0,
        "{}",
        child.source
    );
    assert_eq!(
        child.judgement.evidence[0].outcome,
        Outcome::GivesDecision,
        "{}",
        child.source
    );
}
