//! `oddforge evolve`, its store and the studio's routes. `check.rs` covers the `runtime` signal.

use std::fs;

use serde_json::Value;

use crate::desk::Desk;

const FLYER: &str = include_str!("../../../../content/games/flyer.rules");

/// Runs with no browser to be found.
fn json(desk: &Desk, line: &str) -> Value {
    let args: Vec<_> = line
        .split(' ')
        .chain(["--store", "kept", "--json"])
        .collect();
    let output = desk
        .command(&args)
        .env("ODDFORGE_CHROMIUM", "")
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn a_lineage_is_printed_stored_served_and_scored_again() {
    let desk = Desk::new();
    let run = json(&desk, "evolve flappy --quick --generations 2 --seed 3");
    let (first, second) = (&run["versions"][0], &run["versions"][1]);
    assert_eq!(run["lineage"], "mothlight-1");
    assert_eq!(
        (&first["parent"], &second["parent"]),
        (&Value::Null, &first["id"])
    );
    let keys = |value: &Value| {
        value
            .as_object()
            .unwrap()
            .keys()
            .cloned()
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(keys(&second["plan"]), "preserve add remove recombine");
    assert_eq!(keys(&second["gates"]), "runtime playability");
    assert_eq!(
        keys(&second["signals"]),
        "realization structural_change novelty runtime llm_creativity cosmetic regression"
    );
    assert!(second["signals"]["runtime"].is_null());
    assert!(
        second["notes"]
            .to_string()
            .contains("Runtime was not measured")
    );
    assert!(
        fs::metadata(second["html"].as_str().unwrap())
            .unwrap()
            .len()
            <= 500_000
    );

    let shown = desk
        .run(&["evolve", "show", "mothlight-1", "--store", "kept"])
        .stdout;
    assert_eq!(shown.matches("Runtime was not measured").count(), 1);
    let (_, studio) = shown.split_once("run `oddforge --store ").unwrap();
    assert!(studio.contains(r#"kept"` for the studio"#), "{studio}");

    let by_id = json(&desk, "evolve score mothlight-1-v2 --parent mothlight-1-v1");
    assert_eq!(
        (&by_id["signals"], &by_id["reward"]),
        (&second["signals"], &second["reward"])
    );
    let by_file = json(
        &desk,
        "evolve score kept/mothlight-1/v2.html --parent kept/mothlight-1/v1.rules",
    );
    assert!(by_file["signals"]["realization"].is_null());
    assert_eq!(
        by_file["signals"]["structural_change"],
        second["signals"]["structural_change"]
    );

    let server = desk.serve(&["--store", "kept"]);
    assert!(server.get("/api/lineages").contains(r#""versions":2"#));
    assert!(
        server
            .get("/api/versions/mothlight-1-v2/page")
            .contains("sandbox allow-scripts")
    );
    assert!(
        server
            .get("/api/lineages/other")
            .starts_with("HTTP/1.1 404")
    );
}

#[test]
fn a_users_own_file_reads_the_same_however_it_was_saved() {
    let desk = Desk::new();
    let saved = format!("\u{FEFF}{}", FLYER.replace('\n', "\r\n"));
    fs::write(desk.path("a.rules"), FLYER).unwrap();
    fs::write(
        desk.path("b.rules"),
        saved
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>(),
    )
    .unwrap();
    let [a, b] = ["a", "b"].map(|name| {
        let run = json(
            &desk,
            &format!("evolve --from {name}.rules --generations 1"),
        );
        fs::read_to_string(run["versions"][0]["rules"].as_str().unwrap()).unwrap()
    });
    assert!(a == b && a.contains("mechanic flap"));
}

#[test]
fn with_no_playable_child_the_versions_so_far_are_kept_and_the_exit_code_is_1() {
    let desk = Desk::new();
    // Every run ends at once, whatever is added to it.
    let doomed = FLYER.replace("on edge avatar bottom do", "on every 0.1 do");
    fs::write(desk.path("doomed.rules"), doomed).unwrap();
    let args = [
        "evolve",
        "--from",
        "doomed.rules",
        "--quick",
        "--store",
        "kept",
        "--json",
    ];
    let output = desk
        .command(&args)
        .env("ODDFORGE_CHROMIUM", "")
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{said}");
    assert!(
        said.contains("stopped after version 1: no playable child"),
        "{said}"
    );
    let run: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(run["versions"].as_array().unwrap().len(), 1);
    assert_eq!(run["versions"][0]["gates"]["playability"], 0.25);
    assert!(desk.path("kept/mothlight-1/v1.html").exists());
}

#[test]
fn bad_input_is_refused_by_its_cause_and_nothing_is_written() {
    let desk = Desk::new();
    fs::write(
        desk.path("cut.rules"),
        &FLYER[..FLYER.find("mechanic crash").unwrap()],
    )
    .unwrap();
    fs::write(
        desk.path("typo.rules"),
        FLYER.replace("on press", "on pres"),
    )
    .unwrap();
    fs::write(desk.path("other.html"), "<!doctype html><canvas></canvas>").unwrap();
    for (line, cause) in [
        ("evolve", "PROMPT"),
        ("evolve chess", "Mothlight"),
        ("evolve chess", "--model"),
        ("evolve flappy --generations -1", "1..=50"),
        ("evolve flappy --generations 1000000", "1..=50"),
        (
            "evolve flappy --store cut.rules/store",
            "is a file, not a folder",
        ),
        ("evolve --from cut.rules", "cut short"),
        ("evolve --from typo.rules", "Did you mean `press`?"),
        ("evolve --from absent.rules", "cannot read absent.rules"),
        (
            "evolve score other.html --parent cut.rules",
            "not a whole page",
        ),
        (
            "evolve score nothing-v9 --parent cut.rules",
            "neither a file nor a version",
        ),
    ] {
        desk.run(&line.split(' ').collect::<Vec<_>>())
            .assert_refused(cause);
    }
    assert!(desk.serve(&[]).get("/api/lineages").ends_with("[]"));
    assert!(!desk.path("data").exists());
}
