//! `world plan` and `world rooms`.

use std::fs;

use serde_json::Value;

use crate::desk::{Desk, Ran};

fn forged() -> Desk {
    let desk = Desk::new();
    desk.run(&["world", "--seed", "2026", "--lang", "en", "--out", "w.json"]);
    desk
}

fn world(desk: &Desk, line: &str) -> Ran {
    let mut words: Vec<&str> = line.split(' ').collect();
    words.insert(1, "w.json");
    desk.run(&[&["world"], &words[..]].concat())
}

fn key(desk: &Desk, flags: &str) -> Value {
    let ran = world(desk, format!("rooms lugar-001 --json {flags}").trim());
    serde_json::from_str(&ran.stdout).expect(&ran.stderr)
}

#[test]
fn a_plan_is_written_in_each_format_and_the_world_is_unchanged() {
    let desk = forged();
    let before = fs::read(desk.path("w.json")).unwrap();
    for (flags, start) in [
        ("lugar-001 --format svg --out a.svg", &b"<svg"[..]),
        (
            "cidade-001 --formato svg --jogador --preto-e-branco --saida b.svg",
            b"<svg",
        ),
        ("lugar-001 --format png --player --out c.png", b"\x89PNG"),
        (
            "lugar-001 --format uvtt --player --out d.uvtt",
            b"{\"format\":0.3,",
        ),
    ] {
        let ran = world(&desk, &format!("plan {flags}"));
        assert_eq!(ran.code, Some(0), "{}", ran.stderr);
        assert_eq!(
            ran.stderr.contains("have seen no room"),
            flags.contains("--player")
        );
        assert!(
            fs::read(desk.path(flags.rsplit(' ').next().unwrap()))
                .unwrap()
                .starts_with(start)
        );
    }
    assert!(world(&desk, "rooms lugar-001").stdout.contains("\n1. "));
    world(&desk, "plan lugar-001 --format svg --out b.svg")
        .assert_refused("is an export for players");
    world(&desk, "plan lugar-001 --format svg --out w.json").assert_refused("is the world itself");
    world(&desk, "plan Nowhere --format svg --out e.svg")
        .assert_refused("no lair or city is called");
    world(&desk, "rooms lugar-001 --reveal 1,40").assert_refused("there is no room 40");
    world(&desk, "rooms lugar-001 --found 1-1").assert_refused("no secret door joins");
    assert_eq!(fs::read(desk.path("w.json")).unwrap(), before);
}

#[test]
fn rooms_are_edited_rerolled_and_revealed_in_the_file() {
    let desk = forged();
    let fresh = key(&desk, "");
    key(&desk, "--sala 2 --nome Pantry --text Jam. --reveal 2");
    key(&desk, "--room 3 --reroll");
    let (kept, seen) = (key(&desk, ""), key(&desk, "--player"));
    assert_eq!(
        (&fresh["is_kept"], &kept["is_kept"]),
        (&false.into(), &true.into())
    );
    assert_eq!(kept["rooms"][0], fresh["rooms"][0]);
    assert_ne!(kept["rooms"][2]["name"], fresh["rooms"][2]["name"]);
    assert!(kept["rooms"][1].to_string().contains("Jam.") && !seen.to_string().contains("Jam."));
    assert_eq!(
        (&seen["rooms"][0]["name"], &seen["rooms"][1]),
        (&"Pantry".into(), &Value::Null)
    );
    assert_eq!(key(&desk, "--redraw --kind torre")["kind"], "torre");
}
