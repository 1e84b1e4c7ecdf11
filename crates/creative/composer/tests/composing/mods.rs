//! ODD ARMS as a host.

use composer::{Effort, Trial, judge};
use lineage::{Archive, Outcome, PLAYABLE, Ruleset};
use rng::Dice;

fn tried(body: &str) -> Trial {
    let effort = Effort {
        episodes: 3,
        ..Effort::SEARCH
    };
    let rules = Ruleset::read(&format!("rules 1 for arena\n{body}\nend")).unwrap();
    Trial::run(rules, &Dice::new(1), effort)
}

#[test]
fn a_mod_is_judged_by_play_as_any_game_is() {
    let (plain, archive) = (tried(""), Archive::shipped());
    assert!(plain.playability() >= PLAYABLE);
    let judged = |rule: &str| {
        judge(
            &tried(&format!("mechanic m\n{rule}")),
            &plain,
            None,
            &archive,
        )
    };

    let dead = judged("on dash if time > 999 do shield for 1");
    assert_eq!(
        dead.evidence
            .last()
            .map_or(Outcome::NeverFires, |it| it.outcome),
        Outcome::NeverFires
    );
    assert_eq!(dead.score.reward, 0.0);
    let immortal = judged("on tick do shield for 1");
    assert_eq!(immortal.score.gates.playability, 0.25);
    assert!(
        immortal.notes[0].contains("does not look"),
        "{:?}",
        immortal.notes
    );
    let tempting = judged("on stand do add 20 to xp");
    assert_eq!(tempting.evidence[0].outcome, Outcome::GivesDecision);
}
