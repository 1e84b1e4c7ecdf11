//! No command loses what a file held: to another command, to a slip, or to a kill.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

use serde_json::Value;

use crate::desk::{Desk, Ran};

const LINEAGE: &str = include_str!("../../../creative/lineage/tests/fixtures/lineage-v1.json");
const ARCHIVE: &str = include_str!("../../../creative/lineage/tests/fixtures/archive-v1.json");

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

#[track_caller]
fn done(desk: &Desk, line: &str) -> Ran {
    let ran = desk.run(&words(line));
    assert_eq!(ran.code, Some(0), "{line}: {}", ran.stderr);
    ran
}

fn spawn(desk: &Desk, line: &str) -> Child {
    let mut command = desk.command(&words(line));
    command.stdin(Stdio::piped()).stdout(Stdio::null());
    command.stderr(Stdio::piped()).spawn().unwrap()
}

#[track_caller]
fn text(desk: &Desk, name: &str) -> String {
    fs::read_to_string(desk.path(name)).unwrap()
}

fn json(desk: &Desk, name: &str) -> Value {
    serde_json::from_str(&text(desk, name)).unwrap()
}

/// The names in a folder, hidden ones included, but for Oddforge's own two folders.
fn names(desk: &Desk, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(desk.path(folder)).unwrap();
    let names = entries.map(|it| it.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<_> = names.filter(|it| it != "cache" && it != "data").collect();
    names.sort();
    names
}

fn with_a_world() -> Desk {
    let desk = Desk::new();
    done(&desk, "world --seed 2026 --lang en");
    desk
}

#[test]
fn commands_at_once_all_keep_their_change() {
    let desk = with_a_world();
    fs::write(desk.path("npcs.csv"), "Name\nMara Quill").unwrap();
    let lines = [
        "world --in mundo.json --turns 1",
        "world --in ./mundo.json --turns 1",
        "world party mundo.json recruit mage --name Bo",
        "world party mundo.json purse 777",
        "world import mundo.json npcs.csv --apply",
        "world pin mundo.json cidade-001 50 50",
    ];
    for child in lines.map(|line| spawn(&desk, line)) {
        let output = child.wait_with_output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{said}");
    }
    let world = json(&desk, "mundo.json");
    assert_eq!(turn(&desk, "mundo.json"), 2);
    assert_eq!(world["herois"][0]["nome"], "Bo");
    // A recruit brings coins, before or after the purse is set.
    assert!(world["grupo"]["moedas"].as_u64() >= Some(777));
    assert!(world["errantes"].to_string().contains("Mara Quill"));
    assert_eq!(
        names(&desk, ""),
        ["mundo.json", "mundo.json.bak", "npcs.csv"]
    );
}

fn turn(desk: &Desk, name: &str) -> u32 {
    world::World::from_json(&text(desk, name)).unwrap().turn()
}

/// Runs the `others` while a fight waits at its prompt, and then finishes the fight.
fn fight_around(desk: &Desk, others: &[&str]) -> (Option<i32>, String) {
    done(desk, "world party mundo.json muster --level 3");
    let line = "world fight mundo.json --quest missao-002 --step --record";
    let mut fight = spawn(desk, line);
    let mut said = BufReader::new(fight.stderr.take().unwrap()).lines();
    assert!(said.any(|it| it.unwrap().starts_with("Enter plays a round")));
    for line in others {
        done(desk, line);
    }
    fight.stdin.take().unwrap().write_all(b"\nall\n").unwrap();
    let said = said.map(Result::unwrap).collect();
    (fight.wait().unwrap().code(), said)
}

#[test]
fn a_fight_left_at_its_prompt_is_recorded_in_the_world_as_it_then_is() {
    let desk = with_a_world();
    fs::write(desk.path("npcs.csv"), "Name\nMara Quill").unwrap();
    let others = [
        "world import mundo.json npcs.csv --apply",
        "world --in mundo.json --turns 2",
        "world party mundo.json recruit fighter --name Zorblat --level 9",
    ];
    let (code, said) = fight_around(&desk, &others);
    assert_eq!(code, Some(0), "{said}");
    let world = text(&desk, "mundo.json");
    assert!(
        ["Mara Quill", "Zorblat", "Victory over"]
            .iter()
            .all(|it| world.contains(it))
    );
    assert_eq!(turn(&desk, "mundo.json"), 2);
}

#[test]
fn a_fight_whose_world_was_replaced_meanwhile_is_kept_in_a_file_of_its_own() {
    let desk = with_a_world();
    let (code, said) = fight_around(&desk, &["world --seed 5 --lang en --out mundo.json"]);
    assert!(
        code == Some(2) && said.contains("another world") && said.contains("mundo.json.2.bak"),
        "{said}"
    );
    let holds = |name| text(&desk, name).contains("Victory over");
    assert_eq!(["mundo.json", "mundo.json.2.bak"].map(holds), [false, true]);
}

#[test]
fn a_later_state_outlasts_an_earlier_one_written_over_it() {
    let desk = with_a_world();
    fs::copy(desk.path("mundo.json"), desk.path("start.json")).unwrap();
    done(&desk, "world --in mundo.json --turns 5");
    let later = text(&desk, "mundo.json");
    for turns in [0, 0, 1] {
        let line = format!("world --in start.json --turns {turns} --out mundo.json");
        done(&desk, &line);
    }
    assert!(text(&desk, "mundo.json.1.bak") == later);
}

#[test]
fn a_change_in_a_text_editor_outlasts_new_worlds() {
    let desk = with_a_world();
    let mut edited = json(&desk, "mundo.json");
    edited["npcs"][0]["idade"] = 99.into();
    fs::write(desk.path("mundo.json"), edited.to_string()).unwrap();
    for _ in 0..3 {
        done(&desk, "world");
    }
    assert!(json(&desk, "mundo.json.1.bak") == edited);
    assert!(!desk.path("mundo.json.2.bak").exists());
}

#[test]
fn the_backup_of_a_deleted_world_outlasts_a_new_one_and_is_not_its_undo() {
    let desk = with_a_world();
    done(&desk, "world --in mundo.json --turns 1");
    let backup = text(&desk, "mundo.json.bak");
    fs::remove_file(desk.path("mundo.json")).unwrap();
    done(&desk, "world");
    assert!(text(&desk, "mundo.json.1.bak") == backup);
    desk.run(&words("world undo mundo.json"))
        .assert_refused("no change to take back");
}

#[cfg(unix)]
#[test]
fn a_private_world_has_private_backups() {
    use std::os::unix::fs::PermissionsExt;

    let desk = with_a_world();
    done(&desk, "world --in mundo.json --turns 1");
    fs::set_permissions(desk.path("mundo.json"), fs::Permissions::from_mode(0o600)).unwrap();
    done(&desk, "world");
    for name in ["mundo.json", "mundo.json.bak", "mundo.json.1.bak"] {
        let mode = desk.path(name).metadata().unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o600, "{name}");
    }
}

#[test]
fn an_undo_that_would_change_nothing_is_refused() {
    let desk = with_a_world();
    fs::copy(desk.path("mundo.json"), desk.path("mundo.json.bak")).unwrap();
    desk.run(&words("world undo mundo.json"))
        .assert_refused("no change to take back");
}

/// `strace` fails or kills our own child at each of a save's three renames.
#[test]
#[ignore = "needs strace"]
fn a_save_that_strace_fails_or_kills_keeps_the_undo() {
    let strace = |desk: &Desk, arguments: &[&str]| {
        let mut command = std::process::Command::new("strace");
        command.current_dir(desk.path("")).args(arguments).output()
    };
    let desk = with_a_world();
    let traced = strace(&desk, &["true"]).expect("strace is installed");
    assert!(traced.status.success(), "strace cannot trace here");
    for (fault, nth, saved) in [
        ("error=ENOSPC", 1, false),
        ("error=ENOSPC", 2, false),
        ("error=ENOSPC", 3, false),
        ("signal=KILL", 1, false),
        ("signal=KILL", 2, false),
        ("signal=KILL", 3, true),
    ] {
        for coins in [1, 2] {
            done(&desk, &format!("world party mundo.json purse {coins}"));
        }
        let inject = format!("inject=/^rename:{fault}:when={nth}");
        let traced = ["-f", "-e", &inject, env!("CARGO_BIN_EXE_oddforge")];
        let line = [&traced[..], &words("world party mundo.json purse 3")].concat();
        assert!(!strace(&desk, &line).unwrap().status.success(), "{inject}");
        let coins = || json(&desk, "mundo.json")["grupo"]["moedas"].clone();
        let left = if saved { 3 } else { 2 };
        assert_eq!(coins(), left, "{inject}");
        done(&desk, "world undo mundo.json");
        assert_eq!(coins(), left - 1, "{inject}");
    }
}

#[test]
fn no_export_replaces_a_world_or_its_backup() {
    let desk = with_a_world();
    fs::write(desk.path("moth.json"), LINEAGE).unwrap();
    done(&desk, "evolve import moth.json");
    done(&desk, "world party mundo.json purse 1");
    let both = || ["mundo.json", "mundo.json.bak"].map(|it| text(&desk, it));
    let before = both();
    for line in [
        "evolve archive --export mundo.json",
        "evolve archive --export mundo.json.bak",
        "evolve export mothlight-1 --out mundo.json",
        "world export mundo.json --format html --out mundo.json.bak",
        "arms sim --bot idle --record mundo.json",
    ] {
        desk.run(&words(line)).assert_refused("another name");
    }
    assert!(both() == before);
}

#[test]
fn an_export_keeps_a_users_file_once_and_then_replaces_only_itself() {
    let desk = with_a_world();
    fs::write(desk.path("moth.json"), LINEAGE).unwrap();
    done(&desk, "evolve import moth.json");
    for name in ["npcs.csv", "mine.rules"] {
        fs::write(desk.path(name), "mine").unwrap();
    }
    for version in [1, 2, 1] {
        done(&desk, "world --in mundo.json --turns 2");
        done(&desk, "world export mundo.json --format csv --out npcs.csv");
        let line = format!("evolve export mothlight-1-v{version} --out mine.rules");
        done(&desk, &line);
    }
    for name in ["npcs.csv", "mine.rules"] {
        assert_ne!(text(&desk, name), "mine");
        assert_eq!(text(&desk, &format!("{name}.1.bak")), "mine");
        assert!(!desk.path(&format!("{name}.2.bak")).exists());
    }
}

#[test]
fn an_export_that_has_outlived_its_source_is_kept() {
    let desk = Desk::new();
    fs::write(desk.path("moth.json"), LINEAGE).unwrap();
    fs::write(desk.path("theirs.json"), ARCHIVE).unwrap();
    for line in [
        "import moth.json",
        "import moth.json",
        "export mothlight-2 --out lineage.json",
        "export mothlight-1 --out lineage.json",
        "archive --export archive.json",
        "archive --merge theirs.json",
        "archive --export archive.json",
    ] {
        done(&desk, &format!("evolve {line}"));
    }
    assert_eq!(names(&desk, "").len(), 4, "all could be made again");
    let before = ["lineage.json", "archive.json"].map(|it| text(&desk, it));
    done(&desk, "evolve delete mothlight-1");
    done(&desk, "evolve export mothlight-2 --out lineage.json");
    done(&desk, "evolve archive --export archive.json --store empty");
    assert!(["lineage.json.1.bak", "archive.json.1.bak"].map(|it| text(&desk, it)) == before);
}

#[test]
fn a_players_vault_over_the_game_masters_is_the_same_as_a_new_one() {
    let desk = with_a_world();
    let export = "world export mundo.json --format obsidian";
    done(&desk, &format!("{export} --out vault"));
    done(&desk, "world --in mundo.json --turns 2");
    done(&desk, &format!("{export} --out vault"));
    done(&desk, &format!("{export} --player --out vault"));
    done(&desk, &format!("{export} --player --out new"));
    let mut unvisited = vec![String::new()];
    while let Some(name) = unvisited.pop() {
        let [old, new] = ["vault", "new"].map(|it| format!("{it}{name}"));
        if desk.path(&old).is_file() {
            assert!(text(&desk, &old) == text(&desk, &new), "{name}");
            continue;
        }
        assert_eq!(names(&desk, &old), names(&desk, &new));
        unvisited.extend(names(&desk, &old).iter().map(|it| format!("{name}/{it}")));
    }
    assert!(!desk.path("vault.1.bak").exists());
}

#[test]
fn an_edited_model_outlasts_the_next_copy_of_the_models() {
    let desk = Desk::new();
    done(&desk, "arms models --out toys");
    fs::write(desk.path("toys/simple/hero-cat.glb"), "mine").unwrap();
    done(&desk, "arms models --out toys");
    assert_eq!(text(&desk, "toys.1.bak/simple/hero-cat.glb"), "mine");
}

#[test]
fn edited_rules_outlast_their_lineage() {
    let desk = Desk::new();
    fs::write(desk.path("moth.json"), LINEAGE).unwrap();
    done(&desk, "evolve import moth.json --store kept");
    done(&desk, "evolve show mothlight-1 --store kept");
    fs::write(desk.path("kept/mothlight-1/v2.rules"), "mine").unwrap();
    fs::remove_file(desk.path("kept/mothlight-1/v2.html")).unwrap();
    done(&desk, "evolve show mothlight-1 --store kept");
    // Moved, it has no receipts that fit, like a store of the first release.
    fs::rename(desk.path("kept"), desk.path("moved")).unwrap();
    let said = done(&desk, "evolve delete mothlight-1 --store moved").stderr;
    assert!(said.contains("v2.rules"), "{said}");
    assert_eq!(names(&desk, "moved/mothlight-1"), ["v2.rules"]);
    assert_eq!(text(&desk, "moved/mothlight-1/v2.rules"), "mine");
}
