//! `oddforge world battle`.

use std::fs;

use serde_json::Value;

use crate::desk::{Desk, Ran};

fn forged() -> Desk {
    let desk = Desk::new();
    let ran = desk.run(&["world", "--seed", "1", "--lang", "en", "--out", "w.json"]);
    assert_eq!(ran.code, Some(0), "{}", ran.stderr);
    desk
}

fn battle(desk: &Desk, quest: &str, flags: &str) -> Ran {
    let start = ["world", "battle", "w.json", "--quest", quest];
    desk.run(
        &start
            .into_iter()
            .chain(flags.split(' '))
            .collect::<Vec<_>>(),
    )
}

#[test]
fn a_bot_and_its_replay_change_the_world_alike() {
    let desk = forged();
    let read = |name| fs::read_to_string(desk.path(name)).unwrap();
    let before = read("w.json");
    let ran = battle(
        &desk,
        "missao-001",
        "--seed 7 --record run.json --saida bot.json --json",
    );
    let report: Value = serde_json::from_str(&ran.stdout).unwrap();
    assert_eq!([&report["outcome"], &report["state"]], ["won", "concluída"]);
    let verified = desk.run(&["arms", "replay", "run.json", "--json"]).stdout;
    assert!(verified.contains(report["digest"].as_str().unwrap()));

    let ran = battle(&desk, "missao-001", "--replay run.json");
    // A win against a band, or against a lone monster.
    let is_told =
        ["held out to the end", "brought the giant down"].map(|it| ran.stdout.contains(it));
    assert!(is_told.contains(&true), "{}", ran.stdout);
    assert!(ran.stderr.contains("  --choice 2: "), "{}", ran.stderr);
    assert_eq!(read("w.json"), before);
    let page = battle(&desk, "missao-001", "--link https://example.org/world").stderr;
    assert!(
        page.ends_with("home page: https://example.org/\n"),
        "{page}"
    );
    let link = || battle(&desk, "missao-001", "--link https://example.org/play").stdout;
    assert!(link().starts_with("https://example.org/play/arms/#quest="));

    battle(&desk, "missao-001", "--replay run.json --saida w.json");
    assert_eq!(read("w.json"), read("bot.json"));
    assert_eq!(desk.run(&["world", "check", "w.json"]).code, Some(0));
    assert!(link().starts_with("https://example.org/play/arms/#watch="));
    battle(&desk, "missao-001", "--replay run.json --saida w.json").assert_refused("only once");
    desk.run(&["world", "undo", "w.json"]);
    assert_eq!(read("w.json"), before);
}

#[test]
fn a_refused_battle_writes_nothing() {
    let desk = forged();
    let ran = battle(&desk, "missao-001", "--bot idle --record run.json");
    assert_eq!(ran.code, Some(0), "a lost battle is no failure");
    let run = fs::read_to_string(desk.path("run.json")).unwrap();
    fs::write(desk.path("won.json"), run.replace("\"lost\"", "\"won\"")).unwrap();
    fs::write(desk.path("bad.rules"), "rules 1 for arena\nmechanic").unwrap();

    let refused = |quest, flags| battle(&desk, quest, &format!("{flags} --saida new.json"));
    refused("missao-002", "--replay run.json").assert_refused("another quest");
    refused("missao-001", "--replay w.json").assert_refused("not an ODD ARMS replay");
    refused("missao-001", "--mod bad.rules").assert_refused("bad.rules");
    refused("missao-001", "--replay run.json --seed 1").assert_refused("cannot be used with");
    refused("missao-001", "--seed 7 --choice 9").assert_refused("no choice 9");
    let untrue = refused("missao-001", "--replay won.json");
    assert_eq!(untrue.code, Some(1));
    assert!(
        untrue.stderr.contains("claims outcome \"won\""),
        "{}",
        untrue.stderr
    );
    assert!(!desk.path("new.json").exists());
}
