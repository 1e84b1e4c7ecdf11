//! `oddforge world reveal`, as the players' exports show it.

use std::fs;

use serde_json::{Value, json};

use crate::desk::{Desk, Ran};

fn forged() -> (Desk, Value) {
    let desk = Desk::new();
    desk.run(&["world", "--seed", "2026", "--lang", "en", "--out", "w.json"]);
    let world = serde_json::from_slice(&fs::read(desk.path("w.json")).unwrap()).unwrap();
    (desk, world)
}

fn world(desk: &Desk, command: &str, words: &[&str]) -> Ran {
    desk.run(&[&["world", command, "w.json"], words].concat())
}

fn players_know(desk: &Desk, texts: &[&Value]) -> Vec<bool> {
    let ran = world(
        desk,
        "export",
        &["--format", "html", "--player", "--out", "p.html"],
    );
    assert_eq!(ran.code, Some(0), "{}", ran.stderr);
    let page = fs::read_to_string(desk.path("p.html")).unwrap();
    let known = texts.iter().map(|it| page.contains(it.as_str().unwrap()));
    known.collect()
}

#[test]
fn a_record_a_field_a_town_and_everything_are_revealed_and_forgotten() {
    let (desk, file) = forged();
    let (npc, neighbour) = (&file["npcs"][1], &file["npcs"][2]);
    let texts = [
        &npc["nome"],
        &npc["segredo"],
        &neighbour["nome"],
        &file["missoes"][0]["titulo"],
    ];
    let name = npc["nome"].as_str().unwrap().to_uppercase();
    assert_eq!(players_know(&desk, &texts), [false; 4]);
    for (words, expected) in [
        (&[&*name][..], [true, false, false, false]),
        (
            &["npc-0002", "--campo", "segredo"],
            [true, true, false, false],
        ),
        (&["npc-0002", "--forget"], [false; 4]),
        (&["cidade-001", "--town"], [true, false, true, false]),
        (&["--all"], [true, false, true, true]),
    ] {
        let ran = world(&desk, "reveal", words);
        assert_eq!(
            players_know(&desk, &texts),
            expected,
            "{words:?} {}",
            ran.stderr
        );
    }
    let ran = world(
        &desk,
        "reveal",
        &["monstro-01", "--field", "weakness", "--json"],
    );
    assert_eq!(
        serde_json::from_str::<Value>(&ran.stdout).unwrap()["changed"],
        json!([{ "list": "monstros", "id": "monstro-01", "known": true, "fields": ["estatisticas", "fraqueza"] }])
    );
}

#[test]
fn a_reveal_that_cannot_be_made_names_its_cause_and_writes_nothing() {
    let (desk, mut file) = forged();
    file["npcs"][1]["mestre"]["oculto"] = true.into();
    fs::write(desk.path("w.json"), file.to_string()).unwrap();
    world(&desk, "reveal", &["npc-0003", "npc-0002"]).assert_refused("is marked hidden");
    world(&desk, "reveal", &["Nobody"]).assert_refused("no record is called");
    world(&desk, "reveal", &["npc-0003", "--town"]).assert_refused("no city is called");
    world(&desk, "reveal", &["missao-001", "--field", "escolhas"])
        .assert_refused("ameaca, complicacao");
    assert_eq!(
        fs::read_to_string(desk.path("w.json")).unwrap(),
        file.to_string()
    );
}

#[test]
fn an_unrevealed_record_can_be_expanded_and_a_quest_that_is_sent_is_revealed() {
    let (desk, file) = forged();
    let (npc, quest) = (&file["npcs"][1], &file["missoes"][0]);
    let brief = world(&desk, "expand", &["npc-0002"]).stdout;
    let is_sent = |key: &str| brief.contains(npc[key].as_str().unwrap());
    assert_eq!(
        ["nome", "objetivo_pessoal", "segredo"].map(is_sent),
        [true, true, false]
    );

    let link = ["--quest", "missao-001", "--link", "https://example.org/"];
    assert!(world(&desk, "battle", &link).stdout.contains("#quest="));
    assert_eq!(players_know(&desk, &[&quest["titulo"]]), [false]);
    world(&desk, "battle", &[&link[..], &["--out", "w.json"]].concat());
    assert_eq!(
        players_know(&desk, &[&quest["titulo"], &quest["ameaca"]]),
        [true; 2]
    );
}

#[test]
fn check_lists_the_text_that_a_change_put_in_doubt() {
    let (desk, mut file) = forged();
    let doubt = json!({ "campo": "aparencia", "motivo": "nome", "trecho": "Vexmoors" });
    file["npcs"][1]["mestre"]["rever"] = json!([doubt]);
    fs::write(desk.path("w.json"), file.to_string()).unwrap();
    let ran = world(&desk, "check", &[]);
    assert!(
        ran.stdout
            .contains("(npc-0002), aparencia: \"Vexmoors\" may mean"),
        "{}",
        ran.stdout
    );
    assert_eq!(ran.code, Some(0));
}

#[test]
fn secrets_never_replace_a_handout() {
    let (desk, file) = forged();
    for (format, out) in [("html", "p.html"), ("obsidian", "vault")] {
        let export = ["--format", format, "--out", out];
        world(&desk, "export", &[&export[..], &["--player"]].concat());
        world(&desk, "export", &export).assert_refused("Add --player");
    }
    let page = fs::read_to_string(desk.path("p.html")).unwrap();
    assert!(!page.contains(file["npcs"][0]["segredo"].as_str().unwrap()));
}
