//! `world calendar` and `world journey`.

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
fn a_journey_is_previewed_made_and_undone() {
    let desk = Desk::new();
    done(&desk, "--seed 2026 --lang en --out w.json");
    let start = fs::read(desk.path("w.json")).unwrap();
    let nearest = &json(&desk, "journey w.json")["distances"][0];
    assert!(nearest["record"]["id"] == "cidade-001" && nearest["days"] == 0);

    let preview = json(&desk, "journey w.json cidade-008");
    assert!(preview["made"] == false && fs::read(desk.path("w.json")).unwrap() == start);
    let mut days = preview["log"]["days"].as_array().unwrap().iter();
    let truth = days
        .find_map(|it| it["encounter"]["truth"].as_str())
        .unwrap();
    assert!(done(&desk, "journey w.json cidade-008").contains(truth));
    let aloud = done(&desk, "journey w.json cidade-008 --jogador");
    assert!(aloud.contains("Day 1") && !aloud.contains(truth) && !aloud.contains("GM |"));

    let made = json(&desk, "journey w.json cidade-008 --ir");
    assert!(made["log"] == preview["log"] && made["today"]["party"]["city"] == "cidade-008");
    assert_eq!(
        done(&desk, "journey w.json cidade-008 --go"),
        "The party is there already.\n"
    );
    done(&desk, "undo w.json");
    assert!(fs::read(desk.path("w.json")).unwrap() == start);

    assert!(json(&desk, "journey w.json 50,50 --colocar")["today"]["party"]["point"].is_array());
    run(&desk, "journey w.json 50,150 --go").assert_refused("off the map");
    run(&desk, "journey w.json Atlantis").assert_refused("no city or lair is called");
}

#[test]
fn a_calendar_is_printed_edited_and_put_back() {
    let desk = Desk::new();
    done(&desk, "--seed 2026 --lang en --out w.json");
    let told = done(
        &desk,
        "calendar w.json --terra --hoje 1492-2-27 --esperar 9 --unidade milhas",
    );
    assert!(
        told.contains("8 March 1492 · Turn 1") && told.contains("°F"),
        "{told}"
    );
    assert!(done(&desk, "travel w.json cidade-001 cidade-002").contains(" mi, "));

    let printed = done(&desk, "calendar w.json --json");
    fs::write(desk.path("mine.json"), printed.replace("March", "Ches")).unwrap();
    assert!(done(&desk, "calendar w.json --replace mine.json").contains("8 Ches 1492"));
    fs::write(
        desk.path("mine.json"),
        printed.replace("\"dias\": 28", "\"dias\": \"few\""),
    )
    .unwrap();
    run(&desk, "calendar w.json --substituir mine.json").assert_refused("meses[1].dias");
    run(&desk, "calendar w.json --today 1492-2-30").assert_refused("day 30 of month 2");
    assert!(done(&desk, "calendar w.json --ano").contains("3. Ches (31 d, Spring)"));
}
