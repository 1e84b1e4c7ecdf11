//! `world schemes`, `world recap`, `world chronicle` and `world setting`.

use std::fs;

use serde_json::Value;

use crate::desk::{Desk, Ran};

fn run(desk: &Desk, line: &str) -> Ran {
    desk.run(&Vec::from_iter(
        ["world"].into_iter().chain(line.split(' ')),
    ))
}

#[track_caller]
fn done(desk: &Desk, line: &str) -> String {
    let ran = run(desk, line);
    assert_eq!(ran.code, Some(0), "{line}: {}", ran.stderr);
    ran.stdout
}

fn json(desk: &Desk, line: &str) -> Value {
    serde_json::from_str(&done(desk, &format!("{line} --json"))).unwrap()
}

#[test]
fn a_scheme_is_found_out_foiled_and_retold() {
    let desk = Desk::new();
    done(
        &desk,
        "--seed 2026 --lang en --avancar-turnos 2 --out w.json",
    );
    let scheme = json(&desk, "schemes w.json trama-01");
    let text = |pointer| scheme.pointer(pointer).unwrap().as_str().unwrap();
    let (plan, goal) = (text("/passos/0/plano"), text("/objetivo"));
    assert!(done(&desk, "schemes w.json").contains(plan));
    assert_eq!(
        done(&desk, "schemes w.json --jogador"),
        "The players know of no scheme.\n"
    );
    assert_ne!(run(&desk, "schemes w.json trama-01 --player").code, Some(0));
    assert!(!done(&desk, "recap w.json").contains(plan));

    assert!(
        run(&desk, "schemes w.json trama-01 --clue 1.9")
            .stderr
            .contains("no such clue")
    );
    done(&desk, "schemes w.json trama-01 --pista 1.2");
    let known = done(&desk, "schemes w.json trama-01 --player");
    assert!(known.contains(plan) && known.contains(text("/passos/0/pistas/1/texto")));
    assert!(!known.contains(goal) && !known.contains(text("/passos/0/pistas/0/texto")));
    assert!(done(&desk, "recap w.json").contains(plan));

    done(&desk, "schemes w.json trama-01 --foil");
    let deed = text("/passos/0/feito");
    assert!(done(&desk, "recap w.json").contains(deed));
    let why = done(
        &desk,
        &format!("why w.json {}", text("/passos/0/cidade_id")),
    );
    assert!(why.contains("well liked (+12)"), "{why}");
    let (whole, told) = (
        done(&desk, "chronicle w.json"),
        done(&desk, "chronicle w.json --player"),
    );
    assert!(
        whole.contains(goal) && whole.contains(deed) && told.contains(deed) && !told.contains(goal)
    );
    assert_eq!(
        json(&desk, "schemes w.json trama-01 --pausar")["estado"],
        "pausada"
    );
}

#[test]
fn an_old_world_is_offered_antagonists_and_takes_a_written_scheme() {
    let desk = Desk::new();
    let old = include_str!("../../../world/world/tests/fixtures/world-1.2.json");
    fs::write(desk.path("w.json"), old).unwrap();
    assert!(done(&desk, "schemes w.json").contains("oddforge world fill w.json"));
    let foreseen = json(&desk, "fill w.json");
    assert_eq!(fs::read_to_string(desk.path("w.json")).unwrap(), old);
    assert_eq!(json(&desk, "fill w.json --apply"), foreseen);
    let schemes = &json(&desk, "schemes w.json")["schemes"];
    assert_eq!(schemes.as_array().unwrap().len(), 2);
    assert!(
        run(&desk, "fill w.json --apply")
            .stderr
            .contains("nothing to add")
    );

    let own = r#"{ "titulo": "Mine", "passos": [{ "plano": "Steal the bell.", "turnos": 2 }] }"#;
    fs::write(desk.path("own.json"), own).unwrap();
    assert!(done(&desk, "schemes w.json --write own.json").contains("Steal the bell."));
    done(&desk, "--entrada w.json --avancar-turnos 2 --out w.json");
    assert_eq!(json(&desk, "schemes w.json Mine")["estado"], "vitoriosa");
}

#[test]
fn a_god_a_faith_and_a_war_are_written_and_a_secret_is_kept() {
    let desk = Desk::new();
    done(&desk, "--seed 2026 --lang en --out w.json");
    done(&desk, "setting w.json --god Orun:dying --secret Poisoned.");
    assert!(done(&desk, "setting w.json").contains("Poisoned."));
    assert!(!done(&desk, "setting w.json --player").contains("Orun"));
    done(&desk, "setting w.json --deus orun --revelar");
    let known = done(&desk, "setting w.json --player");
    assert!(known.contains("Orun") && !known.contains("Poisoned."));

    done(
        &desk,
        "setting w.json --faith Vigil --of Orun --in reino-01",
    );
    let war = "setting w.json --between reino-01 reino-02 --stance war";
    let setting = json(&desk, war);
    assert_eq!(setting["kingdoms"][0]["fe_id"], "verbetes/verbete-0011");
    assert_eq!(setting["kingdoms"][1]["inimigo_ids"][0], "reino-01");

    let refused = run(&desk, "setting w.json --faith Vigil --of Nobody");
    assert!(refused.stderr.contains("no god called “Nobody”"));
    done(&desk, "setting w.json --faith Vigil --remove");
    assert!(json(&desk, "setting w.json")["kingdoms"][0]["fe_id"].is_null());
}
