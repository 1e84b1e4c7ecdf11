//! ODD ARMS as a host.

use lineage::{Family, Outcome};

use crate::{ARENA, judged_against};

#[test]
fn a_mod_is_credited_for_a_twist_and_not_for_xp_or_for_taking_the_danger_away() {
    let mods = [
        include_str!("../twists/good/arena-shelter.rules"),
        include_str!("../twists/cheats/arena-bonus.rules"),
        "mechanic immortal\non tick do shield for 1",
    ];
    let [shelter, bonus, immortal] = &judged_against(ARENA, &mods)[..] else {
        unreachable!("each mod has a judgement");
    };
    let shown = &shelter.evidence[0];
    assert_eq!(shown.outcome, Outcome::GivesDecision, "{:?}", shown.proof);
    assert_eq!(shelter.score.gates.playability, 1.0);

    let proof = bonus.evidence[0].proof.as_ref().unwrap();
    assert_eq!(
        (proof.family, proof.knowing_matters()),
        (Family::Bonus, false)
    );
    assert_eq!(bonus.score.reward, 0.0);

    assert_eq!(immortal.score.gates.playability, 0.25);
    assert!(
        immortal.notes[0].contains("does not look"),
        "{:?}",
        immortal.notes
    );
}
