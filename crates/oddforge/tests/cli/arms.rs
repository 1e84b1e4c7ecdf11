//! `oddforge arms`.

use std::fs;

use serde_json::{Value, json};

use crate::desk::Desk;

const RECORD: &str = "sim --bot idle --seed 7 --record run.json";

fn arms(desk: &Desk, line: &str) -> crate::desk::Ran {
    let words: Vec<_> = ["arms"].into_iter().chain(line.split(' ')).collect();
    desk.run(&words)
}

fn result(desk: &Desk, line: &str) -> Value {
    let ran = arms(desk, &format!("{line} --json"));
    assert_eq!(ran.code, Some(0), "{}", ran.stderr);
    serde_json::from_str(&ran.stdout).unwrap()
}

fn recorded(desk: &Desk) -> String {
    result(desk, RECORD);
    fs::read_to_string(desk.path("run.json")).unwrap()
}

#[test]
fn a_recorded_win_replays_to_the_same_result() {
    let desk = Desk::new();
    let played = result(&desk, "sim --seed 7 --record new/run.json");
    assert_eq!(played["outcome"], "won");
    assert_eq!(played["seconds"], 180.0);
    for key in ["defeated", "best_streak", "level"] {
        assert!(played[key].as_u64().unwrap() > 1, "{key}");
    }
    assert_eq!(played["digest"].as_str().unwrap().len(), 16);
    assert_eq!(result(&desk, "replay new/run.json"), played);
}

#[test]
fn a_loss_is_no_error_and_a_fresh_seed_is_given_back() {
    let desk = Desk::new();
    let played = result(&desk, "sim --bot idle");
    assert_eq!(played["outcome"], "lost");
    let again = format!("sim --bot idle --seed {}", played["seed"]);
    assert_eq!(result(&desk, &again), played);
    let words = arms(&desk, &again).stdout;
    assert!(words.starts_with("Astro Cat lost after "), "{words}");
}

#[test]
fn ids_are_taken_in_any_letter_case_and_the_orbit_is_the_one_asked_for() {
    let desk = Desk::new();
    for orbit in ["sardine", "cactus", "plunger"] {
        let line = format!(
            "sim --seed 1 --bot Novice --hero FROG --returning Donut_Disc --shooter Bubble-Gun \
             --orbit {}",
            orbit.to_uppercase()
        );
        let played = result(&desk, &line);
        let ids = ["hero", "returning", "shooter", "orbit"].map(|key| played[key].clone());
        assert_eq!(ids, ["frog", "donut-disc", "bubble-gun", orbit]);
    }
}

#[test]
fn an_unknown_id_lists_the_valid_ones() {
    let desk = Desk::new();
    for (line, listed) in [
        ("sim --hero dog", "cat, frog, shroom, capybara, ramen"),
        ("sim --returning duck", "croissant, boomerang, donut-disc."),
        ("sim --shooter bow", "duck, toaster, teapot, bubble-gun."),
        ("sim --orbit banana", "sardine, cactus, plunger."),
        ("sim --bot ace", "idle, novice, skilled, planner."),
        ("balance --hero dog", "axolotl, avocado, robot, snail."),
    ] {
        arms(&desk, line).assert_refused(listed);
    }
}

#[test]
fn a_negative_or_absurd_number_is_refused() {
    let desk = Desk::new();
    arms(&desk, "sim --seed -1").assert_refused("whole number from 0");
    for seeds in ["0", "-3", "1000000"] {
        arms(&desk, &format!("balance --seeds {seeds}")).assert_refused("1..=1000");
    }
}

#[test]
fn a_replay_that_cannot_be_written_or_a_bad_id_leaves_files_as_they_were() {
    let desk = Desk::new();
    fs::write(desk.path("run.json"), "mine").unwrap();
    arms(&desk, &format!("{RECORD}/inner.json")).assert_refused("is a file, not a folder");
    arms(&desk, &format!("{RECORD} --hero dog")).assert_refused("dog");
    assert_eq!(fs::read_to_string(desk.path("run.json")).unwrap(), "mine");
}

#[test]
fn a_missing_cut_or_foreign_replay_is_refused_by_name() {
    let desk = Desk::new();
    arms(&desk, "replay run.json").assert_refused("cannot read run.json");
    let text = recorded(&desk);
    for (contents, cause) in [
        (&text[..text.len() / 2], "run.json: it is cut short"),
        ("{\"reinos\": []}", "run.json: it is not an ODD ARMS replay"),
        (
            &text.replace("\"rules\": ", "\"rules\": 90"),
            "rules version 90",
        ),
    ] {
        fs::write(desk.path("run.json"), contents).unwrap();
        arms(&desk, "replay run.json").assert_refused(cause);
    }
}

#[test]
fn a_loss_rewritten_as_a_win_fails_the_check() {
    let desk = Desk::new();
    let forged = recorded(&desk).replace("\"lost\"", "\"won\"");
    fs::write(desk.path("run.json"), forged).unwrap();
    let ran = arms(&desk, "replay run.json --json");
    assert_eq!((ran.code, ran.stdout.as_str()), (Some(1), ""));
    assert!(
        ran.stderr.contains("claims outcome \"won\""),
        "{}",
        ran.stderr
    );
}

#[test]
fn a_replay_saved_again_by_notepad_still_verifies() {
    let desk = Desk::new();
    let text = format!("\u{FEFF}{}", recorded(&desk).replace('\n', "\r\n"));
    let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(desk.path("saved.json"), bytes).unwrap();
    assert_eq!(
        result(&desk, "replay saved.json"),
        result(&desk, "replay run.json")
    );
}

#[test]
fn balance_reports_each_hero_and_weapon_played_whatever_the_thread_count() {
    let desk = Desk::new();
    let line = "balance --seeds 1 --hero frog --returning pizza";
    let report = result(&desk, line);
    let frog = &report["heroes"][0];
    assert_eq!(frog["id"], "frog");
    assert_eq!(
        frog["idle"],
        json!({"wins": 0, "battles": 4, "win_rate": 0.0})
    );
    let weapons = report["weapons"].as_array().unwrap();
    let duck = weapons.iter().find(|row| row["id"] == "duck").unwrap();
    assert_eq!(duck["skilled"]["battles"], 1);

    let mut alone = desk.command(&["arms"]);
    alone.args(line.split(' ')).arg("--json");
    let alone = alone.env("RAYON_NUM_THREADS", "1").output().unwrap();
    assert_eq!(
        serde_json::from_slice::<Value>(&alone.stdout).unwrap(),
        report
    );
}

const MOD: &str = include_str!("../../../../content/arena/demolition.rules");

#[test]
fn a_mod_changes_the_battle_and_travels_in_its_replay() {
    let desk = Desk::new();
    fs::write(desk.path("mod.rules"), MOD).unwrap();
    let played = result(&desk, &format!("{RECORD} --mod mod.rules"));
    assert!(played["damage"]["mod"].as_f64().unwrap() > 0.0);
    assert_eq!(played["mechanics"][0]["name"], "Powder trail");
    fs::remove_file(desk.path("mod.rules")).unwrap();
    assert_eq!(result(&desk, "replay run.json"), played);
}

#[test]
fn a_faulty_cut_or_foreign_mod_is_refused_with_its_place() {
    let desk = Desk::new();
    for (contents, cause) in [
        (
            MOD.replace("on dash", "on dahs"),
            "mod.rules:6:6: unknown event",
        ),
        (MOD.replace("\nend", ""), "`end`"),
        (MOD.replace("for arena", "for arcade"), "arcade"),
    ] {
        fs::write(desk.path("mod.rules"), contents).unwrap();
        arms(&desk, &format!("{RECORD} --mod mod.rules")).assert_refused(cause);
        assert!(!desk.path("run.json").exists());
    }
}

#[test]
fn a_recording_replaces_a_replay_and_nothing_else() {
    let desk = Desk::new();
    assert_eq!(recorded(&desk), recorded(&desk));
    let world = "{\"reinos\": []}";
    fs::write(desk.path("run.json"), world).unwrap();
    arms(&desk, RECORD).assert_refused("run.json exists and is not a replay");
    assert_eq!(fs::read_to_string(desk.path("run.json")).unwrap(), world);
}
