//! `world prepare`, `played`, `improvise` and `stats`.

use std::fs;

use serde_json::Value;

use crate::desk::{Desk, Ran};

fn run(desk: &Desk, line: &str) -> Ran {
    desk.run(&format!("world {line}").split(' ').collect::<Vec<_>>())
}

#[track_caller]
fn json(desk: &Desk, line: &str) -> Value {
    let ran = run(desk, &format!("{line} --json"));
    assert_eq!(ran.code, Some(0), "{line}: {}", ran.stderr);
    serde_json::from_str(&ran.stdout).unwrap()
}

#[test]
fn an_evening_is_prepared_printed_played_and_undone() {
    let desk = Desk::new();
    let read = |name| fs::read_to_string(desk.path(name)).unwrap();
    run(&desk, "--seed 2026 --idioma pt-BR --saida w.json");
    let forged = read("w.json");
    run(&desk, "played w.json").assert_refused("no evening is prepared");
    run(&desk, "prepare w.json --level 0 --out p.html").assert_refused("no level 0");
    run(&desk, "prepare w.json --city Atlantis --out p.html").assert_refused("Atlantis");
    run(&desk, "prepare w.json --out w.json").assert_refused("the world itself");
    json(
        &desk,
        "prepare w.json --cidade cidade-002 --nivel 3 --saida j.html --jogador",
    );
    run(&desk, "prepare w.json --out j.html").assert_refused("holds secrets");
    assert_eq!(read("w.json"), forged);

    let order = "prepare w.json --cidade cidade-002 --nivel 3 --herois 5 --saida p.html";
    let pack = &json(&desk, order)["pack"];
    let (page, prepared) = (read("p.html"), read("w.json"));
    assert!(page.contains("Para 5 heróis de nível 3") && page.contains("<svg"));
    json(&desk, order);
    assert!(read("p.html") == page && read("w.json") == prepared);

    assert_eq!(json(&desk, "played w.json")["ticks"], pack["ticks"]);
    run(&desk, "played w.json A1 dragon").assert_refused("dragon");
    json(&desk, "played w.json a1 met1");
    let world: Value = serde_json::from_str(&read("w.json")).unwrap();
    let mut quests = world["missoes"].as_array().unwrap().iter();
    assert_eq!(
        quests.find(|it| it["id"] == pack["main"]).unwrap()["estado"],
        "concluída"
    );
    run(&desk, "undo w.json");
    assert_eq!(read("w.json"), prepared);
}

#[test]
fn a_guard_is_improvised_kept_and_given_numbers() {
    let desk = Desk::new();
    run(&desk, "--seed 2026 --lang en --out w.json");
    let guard = json(&desk, "improvise w.json guard");
    let name = guard["topics"][0]["title"].as_str().unwrap();
    let stats = || desk.run(&["world", "stats", "w.json", name]);
    stats().assert_refused(name);
    assert_eq!(json(&desk, "improvise w.json guarda --guardar"), guard);
    assert!(
        stats().stdout.contains("AC 15, HP 12, 30 ft"),
        "{}",
        stats().stdout
    );
}
