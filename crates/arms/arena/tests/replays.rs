//! Replay files: the frozen one, and what is refused.

use arena::{Input, Loadout, Outcome, Recorder, Replay, ReplayError, Setup};
use serde_json::{Value, json};

/// Recorded by the novice bot in format 1 under rules 1. It is never written again.
const FROZEN: &str = include_str!("fixtures/replay-v1.json");

fn edited(edit: impl FnOnce(&mut Value)) -> Result<Replay, ReplayError> {
    let mut file = serde_json::from_str(FROZEN).unwrap();
    edit(&mut file);
    Replay::from_json(&file.to_string())
}

fn with_inputs(edit: impl FnOnce(&str) -> String) -> Result<Replay, ReplayError> {
    edited(|file| file["inputs"] = edit(file["inputs"].as_str().unwrap()).into())
}

#[test]
fn the_frozen_replay_opens_whole_and_verifies() {
    let replay = Replay::from_json(FROZEN).unwrap();
    let loadout = Loadout::new("frog", "pizza", "duck").unwrap();
    assert_eq!((replay.seed(), replay.setup().loadout), (7, loadout));
    assert_eq!(replay.inputs().count(), 5967);
    assert_eq!(replay.to_json(), FROZEN);
    let result = replay.verify().unwrap();
    assert_eq!((result.outcome, result.seconds), (Outcome::Lost, 99.45));
}

#[test]
fn a_recording_keeps_a_64_bit_seed_and_ignores_steps_after_the_end() {
    let mut recorder = Recorder::new(Setup::default(), u64::MAX);
    assert_eq!(recorder.replay(), None);
    for _ in 0..11_000 {
        recorder.step(Input::default());
    }
    let replay = Replay::from_json(&recorder.replay().unwrap().to_json()).unwrap();
    assert_eq!(replay.seed(), u64::MAX);
    assert_eq!(replay.verify().ok(), recorder.battle().summary());
}

#[test]
fn other_rules_open_but_never_play_and_a_newer_format_does_not_open() {
    let replay = edited(|file| file["rules"] = json!(900)).unwrap();
    assert_eq!(replay.start().err(), Some(ReplayError::OtherRules(900)));
    assert_eq!(replay.verify(), Err(ReplayError::OtherRules(900)));
    let newer = edited(|file| *file = json!({"format": file["format"], "version": 99}));
    assert_eq!(newer, Err(ReplayError::NewerFormat(99)));
}

#[test]
fn a_change_to_the_seed_the_loadout_the_inputs_or_the_result_is_caught() {
    for changed in [
        edited(|file| file["seed"] = json!("8")),
        edited(|file| file["setup"]["loadout"]["hero"] = json!("snail")),
        edited(|file| file["result"]["defeated"] = json!(9999)),
        edited(|file| file["result"]["damage"]["dash"] = json!(1)),
        edited(|file| file["result"]["digest"] = json!("0123456789012345")),
        edited(|file| file["result"]["endless"] = json!(true)),
        // Sixteen letters are three runs.
        with_inputs(|inputs| inputs[16..].into()),
        with_inputs(|inputs| inputs[..160].into()),
        with_inputs(|inputs| inputs[..160].repeat(1000)),
    ] {
        let verdict = changed.unwrap().verify();
        assert!(
            matches!(verdict, Err(ReplayError::Untrue(_))),
            "{verdict:?}"
        );
    }
}

#[test]
fn a_file_cut_anywhere_is_called_cut_short() {
    for length in 0..FROZEN.trim_end().len() {
        let cut = Replay::from_json(&FROZEN[..length]);
        assert_eq!(cut, Err(ReplayError::Truncated), "at {length}");
    }
}

#[test]
fn damage_is_named_with_its_place() {
    for (damaged, cause) in [
        (with_inputs(|inputs| inputs[1..].into()), "\"inputs\""),
        (with_inputs(|_| "AAAAAA==".into()), "\"inputs\""),
        (edited(|file| file["seed"] = json!(-1)), "\"seed\""),
        (edited(|file| file["result"] = json!(null)), "\"result\""),
        (
            edited(|file| file["setup"]["loadout"]["shooter"] = json!("pizza")),
            "no shooter weapon called \"pizza\"",
        ),
    ] {
        let message = damaged.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    for other in ["[1, 2]", "3", "<html>", "{}"] {
        assert_eq!(Replay::from_json(other), Err(ReplayError::NotAReplay));
    }
}

#[test]
fn a_number_that_could_not_be_written_again_is_refused() {
    let read = edited(|file| file["result"]["damage"]["orbit"] = json!(1e308));
    let said = read.unwrap_err().to_string();
    assert!(said.contains("1e308 is too large"), "{said}");
}

#[test]
fn numbers_in_quotes_and_words_in_capitals_read_the_same() {
    let retyped = edited(|file| {
        (file["version"], file["rules"], file["seed"]) = (json!("1"), json!(1.0), json!(7));
        file["result"]["outcome"] = json!("LOST");
        file["result"]["seconds"] = json!(" 99.45");
        file["setup"]["loadout"]["hero"] = json!("Frog ");
    });
    assert_eq!(retyped, Replay::from_json(FROZEN));
    let [typed, clean] = [
        (json!("2"), "Crown-Bear", json!("true")),
        (json!(2), "crown-bear", json!(true)),
    ]
    .map(|(level, toy, chief)| {
        let foe = json!({ "name": "7", "toy": toy, "chief": chief });
        let quest =
            json!({ "world": "W", "id": "1", "name": "N", "stakes": "", "level": level, "foe": foe });
        edited(|file| file["setup"]["quest"] = quest.clone()).unwrap()
    });
    assert_eq!(typed, clean);
}
