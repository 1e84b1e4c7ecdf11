//! Whole runs.

use arena::{Battle, Input, Outcome, Setup};
use dice::Dice;

#[test]
fn a_hero_who_stands_still_fights_and_loses() {
    let mut battle = Battle::new(Setup::default(), Dice::new(1));
    while battle.outcome().is_none() {
        battle.step(Input::default());
    }
    let summary = battle.summary().unwrap();
    assert_eq!(summary.outcome, Outcome::Lost);
    assert!(summary.defeated > 20, "{summary:?}");
}
