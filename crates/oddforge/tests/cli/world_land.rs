//! The flags of an idea, `world brush`, `world name` and `world pin`.

use std::fs;

use serde_json::{Value, json};

use crate::desk::{Desk, Ran};

fn world(desk: &Desk, line: &str) -> Ran {
    let words = shlex::split(line).unwrap();
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    desk.run(&[&["world"], &words[..]].concat())
}

fn stored(desk: &Desk, file: &str) -> Value {
    serde_json::from_slice(&fs::read(desk.path(file)).unwrap()).unwrap()
}

#[test]
fn an_idea_is_the_same_in_either_language_and_only_for_a_new_world() {
    let desk = Desk::new();
    let english =
        "--land inland-sea --climate arid --tone grim --peoples 'Tidefolk: gilled, shy' --level 3";
    let portuguese = "--terra 'mar interior' --clima Árido --tom sombrio --povos 'Tidefolk: gilled, shy' --nivel 3";
    let [one, other] = [english, portuguese].map(|flags| {
        let ran = world(&desk, &format!("--seed 5 --lang en --out w.json {flags}"));
        assert_eq!(ran.code, Some(0), "{}", ran.stderr);
        stored(&desk, "w.json")
    });
    assert!(one["mapa"] == other["mapa"] && one["npcs"] == other["npcs"]);
    assert_eq!(
        [&one["mapa"]["forma"], &one["mapa"]["clima"]],
        ["mar-interior", "arido"]
    );
    assert_eq!(one["premissa"]["povos"], json!(["Tidefolk: gilled, shy"]));
    for (line, cause) in [
        ("--land atoll", "two-shores (duas-margens)"),
        (
            "--in w.json --land continent",
            "--terra contradicts --entrada",
        ),
        ("--in w.json --god Orun", "--deus contradicts --entrada"),
        ("brush w.json border 50,50", "needs --kingdom"),
        ("brush w.json raise 50,150", "such as 32,61"),
        (
            "name w.json Atlantis Mu",
            "has no sea, range, river or region",
        ),
        ("pin w.json npc-0001 --reveal", "has no pin"),
    ] {
        let ran = world(&desk, line);
        assert!(
            ran.code == Some(2) && ran.stderr.contains(cause),
            "{line}: {}",
            ran.stderr
        );
    }
}

#[test]
fn a_stroke_over_a_city_says_so_and_alters_no_kept_plan() {
    let desk = Desk::new();
    world(
        &desk,
        "--seed 5 --lang en --land continent --climate temperate --out w.json",
    );
    world(&desk, "rooms w.json cidade-001 --keep");
    let before = stored(&desk, "w.json");
    assert_eq!(before["plantas"].as_array().unwrap().len(), 1);
    let (cell, columns) = (before["cidades"][0]["celula"].as_u64().unwrap(), 110);
    let at = format!(
        "{},{}",
        cell % columns * 100 / columns,
        cell / columns * 100 / 90
    );
    let ran = world(&desk, &format!("brush w.json afundar {at} --tamanho 20"));
    let name = before["cidades"][0]["nome"].as_str().unwrap();
    assert!(
        ran.stdout.contains(&format!("{name} would have drowned")),
        "{}",
        ran.stdout
    );
    let after = stored(&desk, "w.json");
    assert!(after["plantas"] == before["plantas"] && after["mapa"] != before["mapa"]);
    let ran = world(&desk, "plan w.json cidade-001 --format svg --out town.svg");
    assert_eq!(ran.code, Some(0), "{}", ran.stderr);
    world(&desk, "undo w.json");
    assert!(stored(&desk, "w.json") == before);
}
