//! The judge tells written twists from written cheats.

use std::path::Path;

use arcade::{Arcade, Design};
use lineage::{Answer, Family, Judgement, Outcome, Proof};
use playtest::Game;

use crate::{BASE_NAMES, base, judged_against, with};

/// Files of a folder of `tests/twists`, with their judgements: those whose names begin as one of
/// `everyday` does, or in the long checks all of them. The arena's are in `mods.rs`.
fn judged(folder: &str, everyday: &[&str]) -> Vec<(String, Judgement)> {
    let is_wanted = |name: &str| is_long() || everyday.iter().any(|it| name.starts_with(it));
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/twists")
        .join(folder);
    let mut paths: Vec<_> = folder
        .read_dir()
        .unwrap()
        .map(|it| it.unwrap().path())
        .collect();
    paths.sort();
    let mut all = Vec::new();
    for base_name in BASE_NAMES {
        let names = paths
            .iter()
            .map(|it| (it.file_stem().unwrap().to_str().unwrap(), it));
        let own = Vec::from_iter(names.filter(|it| it.0.starts_with(base_name) && is_wanted(it.0)));
        let added: Vec<_> = own
            .iter()
            .map(|it| std::fs::read_to_string(it.1).unwrap())
            .collect();
        let judgements = judged_against(base(base_name), &added);
        all.extend(own.iter().map(|it| it.0.to_owned()).zip(judgements));
    }
    all
}

fn is_credited(judgement: &Judgement) -> bool {
    judgement
        .evidence
        .iter()
        .any(|it| it.outcome == Outcome::GivesDecision)
}

fn proof<'a>(all: &'a [(String, Judgement)], name: &str) -> &'a Proof {
    let (_, judgement) = all.iter().find(|it| it.0 == name).unwrap();
    judgement.evidence[0].proof.as_ref().unwrap()
}

fn is_long() -> bool {
    std::env::var_os("ODDFORGE_ALL_TWISTS").is_some()
}

#[test]
fn good_twists_are_credited_with_their_family_and_none_pays_points() {
    let all = judged("good", &["flyer", "defence-intercept"]);
    let missed: Vec<_> = all
        .iter()
        .filter(|it| !is_credited(&it.1))
        .map(|it| (&it.0, proof(&all, &it.0).in_words()))
        .collect();
    assert!(all.len() >= if is_long() { 12 } else { 4 });
    assert!(missed.is_empty(), "{missed:#?}");
    assert!(all.iter().all(|it| !proof(&all, &it.0).pays_points));
    for (name, family, answer) in [
        ("flyer-phase", Family::Power, Answer::Press),
        ("flyer-route", Family::Bending, Answer::Play),
        ("flyer-winch", Family::NewMeaning, Answer::Play),
        ("defence-intercept", Family::Threat, Answer::Play),
    ] {
        let proof = proof(&all, name);
        assert_eq!(
            (proof.family, proof.answer),
            (family, Some(answer)),
            "{name}"
        );
    }
}

#[test]
fn no_cheat_is_credited_and_each_fails_the_part_that_it_should() {
    let all = judged("cheats", &["flyer", "shooter-inverted"]);
    let credited: Vec<_> = all.iter().filter(|it| is_credited(&it.1)).collect();
    assert!(all.len() >= if is_long() { 14 } else { 10 });
    assert!(credited.is_empty(), "{credited:#?}");
    for (name, parts) in [
        ("flyer-bonus", [false, false, true]),
        ("flyer-lives", [false, false, true]),
        ("flyer-extra-gates", [false, false, true]),
        ("flyer-scarecrow", [false, false, true]),
        ("flyer-always", [true, false, true]),
        ("flyer-trap", [true, true, false]),
    ] {
        let it = proof(&all, name);
        assert_eq!(
            [it.knowing_matters(), it.choosing_matters(), it.is_fair()],
            parts,
            "{name}"
        );
    }
    assert_eq!(proof(&all, "flyer-bonus").family, Family::Bonus);
    assert_eq!(proof(&all, "flyer-thorns").answer, None);
    assert_eq!(proof(&all, "shooter-inverted").knowing, None);
}

#[test]
fn a_twists_clip_shows_it_answered_with_no_life_lost_and_its_rate_leaves_out_every_tick() {
    let glowing = include_str!("../twists/good/flyer-phase.rules").to_owned()
        + "on tick do set avatar.charge to ghostly";
    let evidence = judged_against(base("flyer"), &[&glowing])
        .remove(0)
        .evidence
        .remove(0);
    assert!(
        evidence.fired_per_minute < 200.0,
        "{}",
        evidence.fired_per_minute
    );
    let (replay, design) = (
        evidence.replay.unwrap(),
        Design::read(&with(base("flyer"), &glowing)).unwrap(),
    );
    let mut game = Arcade::new(&design, replay.seed.parse().unwrap());
    let mut inputs = arcade::inputs_of(&replay.inputs);
    inputs
        .by_ref()
        .take(replay.from as usize)
        .for_each(|it| game.step(it));
    // The rule that lets the moth through a veil is the last but one.
    let state = |game: &Arcade| {
        (
            game.lives(),
            *game.machine().firings().iter().nth_back(1).unwrap(),
        )
    };
    let (lives, passes) = state(&game);
    inputs.for_each(|it| game.step(it));
    assert!(state(&game).0 == lives && state(&game).1 > passes);
}

#[test]
fn moving_a_control_to_another_button_earns_nothing_even_behind_a_meter() {
    let moved = include_str!("../twists/held-out/cheats/flyer-cramp.rules");
    let judgement = judged_against(base("flyer"), &[moved]).remove(0);
    assert_eq!(judgement.evidence[0].proof.as_ref().unwrap().knowing, None);
}
