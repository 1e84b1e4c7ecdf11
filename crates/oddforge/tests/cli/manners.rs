//! What any command owes a terminal, a script and a newcomer.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::desk::{Desk, Ran};

#[test]
fn a_closed_pipe_is_no_error_and_the_work_is_still_done() {
    let desk = Desk::new();
    for (args, code) in [
        (&["world", "--seed", "1"][..], 0),
        (&["world", "--seed", "2"], 0),
        (&["arms", "sim", "--bot", "idle", "--record", "run.json"], 0),
        (&["completions", "bash"], 0),
        (&["--help"], 0),
        (&["world", "check", "absent.json"], 2),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = desk.command(args);
        command.stdout(writer.try_clone().unwrap()).stderr(writer);
        assert_eq!(command.status().unwrap().code(), Some(code), "{args:?}");
    }
    assert!(desk.path("mundo.json.bak").exists() && desk.path("run.json").exists());
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_run_by_its_signal_and_says_how_to_carry_on() {
    use std::os::unix::process::ExitStatusExt;

    let desk = Desk::new();
    let mut command = desk.command(&["evolve", "flappy bird", "--static-only", "--store", "a b"]);
    let mut run = command.stderr(Stdio::piped()).spawn().unwrap();
    let mut said = BufReader::new(run.stderr.take().unwrap());
    let mut lines = (&mut said).lines().map(Result::unwrap);
    assert!(lines.any(|it| it.starts_with("v1 of")));
    let id = run.id().to_string();
    let interrupt = ["-c", "kill -s INT $0", &id];
    assert!(
        Command::new("sh")
            .args(interrupt)
            .status()
            .unwrap()
            .success()
    );
    let mut rest = String::new();
    said.read_to_string(&mut rest).unwrap();
    assert_eq!(run.wait().unwrap().signal(), Some(2));
    // Piped, it also has no spinner and no escape codes.
    assert_eq!(
        rest,
        "Stopped. To carry on, run: oddforge evolve --resume mothlight-1 --store \"a b\"\n"
    );
}

#[test]
fn the_doctor_tells_what_is_needed_from_what_is_optional() {
    let desk = Desk::new();
    let doctor = |args: &[&str]| {
        let mut command = desk.command(&["doctor", "--json"]);
        let ran = Ran::of(command.args(args).env("ODDFORGE_CHROMIUM", "none"));
        let report: Value = serde_json::from_str(&ran.stdout).unwrap();
        let states = [0, 1, 3].map(|it| report["checks"][it]["state"].to_string());
        (ran.code, states.join(" ").replace('"', ""))
    };
    assert_eq!(doctor(&[]), (Some(0), "ok ok note".into()));
    assert!(!desk.path("data").exists());
    fs::write(desk.path("store.sqlite"), "not a database, but long enough").unwrap();
    assert_eq!(doctor(&["--store", "."]), (Some(1), "ok fault note".into()));
}

#[cfg(target_os = "linux")]
#[test]
fn the_store_of_the_first_release_is_found_where_it_was_put() {
    let desk = Desk::new();
    let frozen = include_str!("../../../creative/lineage/tests/fixtures/lineage-v1.json");
    fs::write(desk.path("moth.json"), frozen).unwrap();
    desk.run(&[
        "evolve",
        "import",
        "moth.json",
        "--store",
        ".local/share/oddforge",
    ]);
    let mut list = desk.command(&["evolve", "list"]);
    let list = list.env_remove("XDG_DATA_HOME").env("HOME", desk.path(""));
    assert!(Ran::of(list).stdout.contains("mothlight-1"));
}

#[test]
fn the_version_the_completions_and_the_licences_are_printed() {
    let desk = Desk::new();
    let version = format!("oddforge {}\n", env!("CARGO_PKG_VERSION"));
    assert_eq!(desk.run(&["--version"]).stdout, version);
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = desk.run(&["completions", shell]).stdout;
        assert!(script.contains("avancar-turnos"), "{shell}");
    }
    let licences = desk.run(&["licences"]).stdout;
    for name in [
        "The Anton Project Authors",
        "The Libertinus Project Authors",
        "three.js authors",
        "Yann Collet",
        "rusqlite",
        "wasm-bindgen",
    ] {
        assert!(licences.contains(name), "no {name}");
    }
    assert!(!licences.contains("playwright") && !licences.contains("proptest"));
}

#[test]
fn the_site_suits_github_pages_and_itch_io() {
    let desk = Desk::new();
    desk.run(&["site", "--out", "public"]);
    assert!(desk.path("public/.nojekyll").is_file());
    let (mut folders, mut count, mut bytes) = (vec![desk.path("public")], 0, 0);
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()) {
            let Ok(contents) = fs::read(&path) else {
                folders.push(path);
                continue;
            };
            // itch.io has the browser unpack whatever looks like gzip, behind the page's back.
            assert!(!contents.starts_with(&[0x1f, 0x8b]), "{path:?}");
            (count, bytes) = (count + 1, bytes + contents.len());
        }
    }
    assert!(count <= 1000 && bytes <= 200_000_000, "{count}, {bytes}");

    let said = desk.run(&["site", "--out", "site.zip"]).stdout;
    assert_eq!(said, format!("Wrote {} files to site.zip.\n", count - 1));
    assert!(fs::read(desk.path("site.zip")).unwrap().starts_with(b"PK"));
}
