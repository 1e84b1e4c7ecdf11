//! Resuming, steering and exchanging the composer's lineages on the command line.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::desk::{Desk, Ran};

/// This seed finds its third version after a short search.
const START: &str = "flappy --quick --static-only --seed 4 --generations 3";
const RESUME: &str = "--resume mothlight-1 --static-only";

fn command(desk: &Desk, store: &str, line: &str) -> Command {
    let mut command = desk.command(&["evolve"]);
    command.args(line.split(' ')).args(["--store", store]);
    command
}

fn run(desk: &Desk, store: &str, line: &str) -> Ran {
    Ran::of(&mut command(desk, store, line))
}

#[track_caller]
fn json(desk: &Desk, store: &str, line: &str) -> Value {
    let ran = run(desk, store, &format!("{line} --json"));
    assert_eq!(ran.code, Some(0), "{}", ran.stderr);
    serde_json::from_str(&ran.stdout).unwrap()
}

fn spawn(desk: &Desk, store: &str, line: &str) -> Child {
    let mut command = command(desk, store, line);
    command
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

/// All that a store holds of its first lineage: the records, the memory, the pages and the archive.
fn contents(desk: &Desk, store: &str) -> Vec<String> {
    for line in ["export mothlight-1 --out l.json", "archive --export a.json"] {
        assert_eq!(run(desk, store, line).code, Some(0));
    }
    let pages = (1..=3).map(|it| format!("{store}/mothlight-1/v{it}.html"));
    let files = pages.chain(["l.json".into(), "a.json".into()]);
    files
        .map(|it| fs::read_to_string(desk.path(&it)).unwrap())
        .collect()
}

#[test]
fn a_run_that_is_killed_again_and_again_resumes_to_what_an_unbroken_one_makes() {
    let desk = Desk::new();
    json(&desk, "whole", START);
    let journal = desk.path("broken/store.sqlite-journal");
    // Each run is killed once it has said so much, and then at once or in the middle of a save.
    for (line, said, in_a_save) in [
        (START, "Evolving", false),
        (RESUME, "Evolving", true),
        (RESUME, "v1 of", false),
        (RESUME, "Evolving", true),
        (RESUME, "v2 of", false),
    ] {
        let mut child = spawn(&desk, "broken", line);
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines();
        lines.find(|it| it.as_ref().unwrap().starts_with(said));
        while in_a_save && !journal.exists() && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_micros(200));
        }
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!(
            json(&desk, "broken", "list")["lineages"][0]["id"],
            "mothlight-1"
        );
        // A journal that SQLite had not begun to use stays behind, and would look like a save.
        let _ = fs::remove_file(&journal);
    }
    json(&desk, "broken", RESUME);
    assert!(contents(&desk, "broken") == contents(&desk, "whole"));
}

#[test]
fn two_runs_share_a_store_that_neither_found_there() {
    let desk = Desk::new();
    let line = "flappy --quick --static-only --seed 3 --generations 2";
    for child in [(); 2].map(|()| spawn(&desk, "kept", line)) {
        let output = child.wait_with_output().unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
    }
    let listed = json(&desk, "kept", "list");
    for (heading, id) in listed["lineages"].as_array().unwrap().iter().zip([2, 1]) {
        assert_eq!(heading["id"], format!("mothlight-{id}"));
        assert_eq!(
            (&heading["versions"], &heading["state"]),
            (&json!(2), &json!("settled"))
        );
    }
}

#[test]
fn a_lineage_is_imported_chosen_from_steered_branched_and_handed_on() {
    let desk = Desk::new();
    let frozen = include_str!("../../../creative/lineage/tests/fixtures/lineage-v1.json");
    let saved = format!("\u{FEFF}{frozen}").replace('\n', "\r\n");
    let saved: Vec<_> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(desk.path("theirs.json"), saved).unwrap();
    let json = |line: &str| json(&desk, "kept", line);
    assert_eq!(json("import theirs.json")["lineage"], "mothlight-1");
    let waiting = json("show mothlight-1");
    assert_eq!(waiting["state"], "choosing");
    assert!(fs::exists(waiting["versions"][1]["html"].as_str().unwrap()).unwrap());

    let chosen = json(&format!("{RESUME} --choose 2 --generations 3"));
    assert_eq!(
        chosen["versions"][2]["plan"],
        waiting["finalists"][1]["plan"]
    );
    let branched = json(&format!(
        "{RESUME} --parent v2 --ban Close-Shave --release bubble"
    ));
    let child = &branched["versions"][3];
    assert_eq!(
        branched["taste"],
        json!({"pinned": [], "banned": ["close_shave"]})
    );
    assert_eq!(child["parent"], "mothlight-1-v2");
    assert_eq!(child["plan"]["remove"], json!(["close_shave"]));
    let shown = run(&desk, "kept", "show mothlight-1-v4").stdout;
    assert!(shown.contains("\n- mechanic close_shave"), "{shown}");

    for name in ["game.HTML", "game.zip", "game.rules"] {
        let line = format!("export mothlight-1-v4 --out {name}");
        assert_eq!(run(&desk, "kept", &line).code, Some(0));
    }
    let read = |name: &str| fs::read(desk.path(name)).unwrap();
    assert!(read("game.HTML") == read("kept/mothlight-1/v4.html"));
    assert!(read("game.rules") == read("kept/mothlight-1/v4.rules"));
    assert_eq!(&read("game.zip")[30..40], b"index.html");

    for (line, cause) in [
        ("--resume mothlight-1 --parent 9", "from 1 to 4"),
        ("--resume mothlight-1 --choose 1", "no such finalist"),
        ("--resume mothlight-1 --pin nothing", "no mechanic"),
        ("--resume mothlight-1-v2", "--parent 2"),
        ("export mothlight-1 --out game.html", "name a version"),
        ("export mothlight-1-v2 --out game.exe", ".html or .zip"),
    ] {
        run(&desk, "kept", line).assert_refused(cause);
    }
    assert_eq!(run(&desk, "kept", "delete mothlight-1").code, Some(0));
    assert_eq!(json("list"), json!({"lineages": []}));
}

#[test]
fn archives_are_searched_and_pooled_and_nothing_bad_makes_a_store() {
    let desk = Desk::new();
    let frozen = include_str!("../../../creative/lineage/tests/fixtures/archive-v1.json");
    fs::write(desk.path("theirs.json"), frozen).unwrap();
    fs::write(
        desk.path("bad.json"),
        frozen.replace("on full shine", "on ful shine"),
    )
    .unwrap();
    for (line, cause) in [
        (
            "archive --merge bad.json",
            "bad.json: it is damaged: in mechanic 3",
        ),
        ("import theirs.json", "it is an archive"),
        ("flappy --pin nothing", "has a mechanic \"nothing\""),
        ("--resume mothlight-1", "holds no lineage"),
        ("show mothlight-1", "holds no lineage"),
        // Near a command's name, but a prompt all the same.
        ("lists", "no base game matches"),
    ] {
        run(&desk, "kept", line).assert_refused(cause);
    }
    let json = |line: &str| json(&desk, "kept", line);
    assert_eq!(json("archive bolha")["mechanics"][0]["name"], "bubble");
    assert!(!desk.path("kept").exists());

    assert_eq!(
        json("archive --merge theirs.json"),
        json!({"added": 3, "known": 0})
    );
    assert_eq!(
        json("archive --merge theirs.json"),
        json!({"added": 0, "known": 3})
    );
    let found = json("archive rising lul");
    assert_eq!(
        found["mechanics"][0]["origin"]["merged_from"],
        "theirs.json"
    );
    let pinned = json("flappy --static-only --generations 1 --pin rising_lull");
    assert_eq!(pinned["taste"]["pinned"], json!(["rising_lull"]));
}
