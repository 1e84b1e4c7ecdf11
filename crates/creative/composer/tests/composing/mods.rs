//! ODD ARMS as a host.

use lineage::Outcome;

use crate::{ARENA, judged_against};

#[test]
fn a_mod_is_judged_by_play_as_any_game_is() {
    let mods = [
        "on dash if time > 999 do shield for 1",
        "on tick do shield for 1",
    ];
    let judged = judged_against(ARENA, &mods.map(|it| format!("mechanic m\n{it}")));
    let (dead, immortal) = (&judged[0], &judged[1]);
    assert!(
        dead.evidence
            .iter()
            .all(|it| it.outcome == Outcome::NeverFires)
    );
    assert_eq!(
        (dead.score.reward, dead.score.gates.playability),
        (0.0, 1.0)
    );
    assert_eq!(immortal.score.gates.playability, 0.25);
    assert!(
        immortal.notes[0].contains("does not look"),
        "{:?}",
        immortal.notes
    );
}
