//! `oddforge world`, as a game master types it.

use std::fs;

use serde_json::Value;

use crate::desk::{Desk, Ran};

const OLD_WORLD: &str = include_str!("../../../world/world/tests/fixtures/world-1.2.json");

fn run(desk: &Desk, line: &str) -> Ran {
    desk.run(
        &["world"]
            .into_iter()
            .chain(line.split_whitespace())
            .collect::<Vec<_>>(),
    )
}

#[track_caller]
fn done(desk: &Desk, line: &str) -> Ran {
    let ran = run(desk, line);
    assert_eq!(ran.code, Some(0), "{}", ran.stderr);
    ran
}

/// A world's file, without the one field that two runs may differ in.
fn undated(desk: &Desk, name: &str) -> Value {
    let mut world: Value = serde_json::from_slice(&fs::read(desk.path(name)).unwrap()).unwrap();
    assert!(
        world["metadata"]["gerado_em_utc"]
            .take()
            .as_str()
            .unwrap()
            .ends_with("+00:00")
    );
    world
}

fn count(world: &Value, list: &str) -> usize {
    world[list].as_array().unwrap().len()
}

#[test]
fn the_briefs_example_gives_its_counts_each_time_in_either_spelling() {
    let desk = Desk::new();
    done(
        &desk,
        "--seed 2026 --reinos 3 --cidades 2 --npcs 3 --missoes 5 --eventos 4 --idioma pt-BR --saida a/b/mundo.json",
    );
    done(
        &desk,
        "--seed 2026 --kingdoms 3 --cities 2 --npcs 3 --quests 5 --events 4 --lang pt-br --out again.json",
    );
    let world = undated(&desk, "a/b/mundo.json");
    assert_eq!(
        ["reinos", "cidades", "npcs", "missoes", "eventos"].map(|list| count(&world, list)),
        [3, 6, 18, 5, 4]
    );
    assert!(world == undated(&desk, "again.json"));
}

#[test]
fn a_seed_is_always_recorded_and_an_overwritten_world_is_kept() {
    let desk = Desk::new();
    done(&desk, "");
    let first = undated(&desk, "mundo.json");
    let seed = first["metadata"]["seed"].as_u64().unwrap();
    let ran = done(&desk, &format!("--seed {seed} --avancar-turnos 8 --json"));
    assert!(ran.stderr.contains("mundo.json.bak") && undated(&desk, "mundo.json.bak") == first);
    assert_eq!(
        serde_json::from_str::<Value>(&ran.stdout).unwrap()["turn"],
        8
    );

    done(
        &desk,
        "--entrada mundo.json.bak --turns 3 --saida three.json",
    );
    done(&desk, "--in three.json --turns 5 --saida eight.json");
    assert!(undated(&desk, "eight.json") == undated(&desk, "mundo.json"));
}

#[test]
fn a_campaign_outlasts_any_number_of_worlds_written_over_it() {
    let desk = Desk::new();
    let kept = |number: u32| fs::read(desk.path(&format!("mundo.json.{number}.bak"))).ok();
    let current = || fs::read(desk.path("mundo.json")).ok();
    done(&desk, "--seed 9 --saida other.json");
    for line in [
        "--seed 1",
        "--seed 2",
        "--in mundo.json --turns 1",
        "--in ./mundo.json --turns 1",
    ] {
        done(&desk, line);
    }
    assert_eq!(kept(1), None, "untouched or continued worlds need no copy");

    let played = current();
    assert!(
        done(&desk, "--seed 2")
            .stderr
            .contains("as mundo.json.1.bak")
    );
    done(&desk, "resolve mundo.json --quest missao-001 --failed");
    let resolved = current();
    done(&desk, "--in other.json");
    fs::write(
        desk.path("mundo.json"),
        &OLD_WORLD[..OLD_WORLD.find("cidades").unwrap()],
    )
    .unwrap();
    let damaged = current();
    done(
        &desk,
        "battle other.json --quest missao-001 --bot idle --saida mundo.json",
    );
    fs::write(desk.path("mundo.json"), OLD_WORLD).unwrap();
    done(&desk, "--seed 3");
    done(&desk, "--seed 4");
    let old = Some(OLD_WORLD.into());
    assert!([1, 2, 3, 4, 5].map(kept) == [played, resolved, damaged, old, None]);
}

#[test]
fn a_newcomers_slips_get_the_advice_that_fits() {
    let desk = Desk::new();
    fs::write(desk.path("page.html"), "<!doctype html>").unwrap();
    for (line, advice) in [
        ("mundo.json", "use '--entrada FILE --saida FILE'"),
        ("exprot", "'export'"),
        ("--in page.html", "Check that it is the right file."),
    ] {
        let ran = run(&desk, line);
        assert!(
            ran.code == Some(2) && ran.stderr.contains(advice),
            "{}",
            ran.stderr
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_language_follows_the_locale() {
    let desk = Desk::new();
    for (locale, language) in [("pt_BR.UTF-8", "pt-BR"), ("en_GB.UTF-8", "en"), ("C", "en")] {
        let ran = desk
            .command(&["world"])
            .env_remove("LANGUAGE")
            .env("LC_ALL", locale)
            .output()
            .unwrap();
        assert!(ran.status.success());
        assert_eq!(undated(&desk, "mundo.json")["metadata"]["idioma"], language);
    }
}

#[test]
fn bad_input_is_refused_and_touches_nothing() {
    let desk = Desk::new();
    done(&desk, "--seed 1 --lang en");
    let before = fs::read(desk.path("mundo.json")).unwrap();
    fs::write(desk.path("half.json"), &before[..before.len() / 2]).unwrap();
    fs::write(desk.path("newer.json"), r#"{"versao_formato": 9}"#).unwrap();
    fs::write(
        desk.path("broken.json"),
        OLD_WORLD.replace("\"intensidade\": 3", "\"intensidade\": 9"),
    )
    .unwrap();
    fs::File::create(desk.path("huge.json"))
        .unwrap()
        .set_len(513 << 20)
        .unwrap();
    for (line, cause) in [
        ("--reinos -1", "not negative"),
        ("--reinos 0", "at least one kingdom"),
        ("--npcs 99999999999999", "over the limit"),
        ("--reinos 500 --cidades 500", "limit of 10000"),
        ("--avancar-turnos 10001", "limit of 10000"),
        ("--idioma fr", "pt-BR and en"),
        ("--saida mundo.json/x.json", "is a file, not a folder"),
        ("--entrada half.json", "half.json: it is cut short"),
        ("--entrada newer.json", "newer version"),
        ("--entrada huge.json", "limit of 512 MB"),
        ("--entrada broken.json", "relacoes[0].intensidade"),
        ("--entrada none.json", "cannot read none.json"),
        (
            "--entrada mundo.json --reinos 2",
            "--reinos contradicts --entrada",
        ),
        ("--entrada mundo.json --seed 2", "has the seed 1"),
        ("--entrada mundo.json --idioma pt-BR", "is written in en"),
        ("check half.json", "cut short"),
        (
            "export mundo.json --format svg --out mundo.json",
            "the world itself",
        ),
        ("why mundo.json Atlantis", "no city is called"),
        (
            "resolve mundo.json --quest missao-001 --choice 7",
            "no choice 7",
        ),
    ] {
        run(&desk, line).assert_refused(cause);
    }
    assert!(
        fs::read(desk.path("mundo.json")).unwrap() == before
            && !desk.path("mundo.json.bak").exists()
    );
}

/// A limit on file size fails a write part-way through, as a full disk does.
#[cfg(unix)]
#[test]
fn a_write_that_fails_half_way_leaves_the_old_world_whole() {
    let desk = Desk::new();
    fs::write(desk.path("mundo.json"), OLD_WORLD).unwrap();
    let script = "trap '' XFSZ; ulimit -f 64; exec \"$0\" world --entrada mundo.json";
    let mut shell = std::process::Command::new("sh");
    let ran = shell
        .args(["-c", script, env!("CARGO_BIN_EXE_oddforge")])
        .current_dir(desk.path(""))
        .output()
        .unwrap();
    assert_eq!(ran.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&ran.stderr).contains("cannot write mundo.json:"));
    assert_eq!(
        fs::read_to_string(desk.path("mundo.json")).unwrap(),
        OLD_WORLD
    );
}

#[test]
fn check_lists_every_fault_and_reads_what_windows_saves() {
    let desk = Desk::new();
    let broken = OLD_WORLD
        .replace("\"intensidade\": 3", "\"intensidade\": 9")
        .replace("\"npc_a_id\": \"npc-0002\"", "\"npc_a_id\": \"x\"");
    fs::write(desk.path("broken.json"), broken).unwrap();
    let ran = run(&desk, "check broken.json");
    assert_eq!(ran.code, Some(1));
    assert_eq!(
        ran.stdout
            .lines()
            .map(|line| line.split(':').next().unwrap())
            .collect::<Vec<_>>(),
        ["relacoes[0].npc_a_id", "relacoes[0].intensidade"]
    );

    let windows = OLD_WORLD.replace('\n', "\r\n");
    let marked = format!("\u{FEFF}{windows}");
    let saved: [Vec<u8>; 3] = [
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.chars().map(|letter| letter as u8).collect(),
    ];
    for bytes in saved {
        fs::write(desk.path("old.json"), bytes).unwrap();
        done(&desk, "check old.json");
        done(&desk, "--entrada old.json");
        assert_eq!(
            undated(&desk, "mundo.json")["cidades"][0]["nome"],
            "Porto Garça"
        );
    }
}

#[test]
fn the_self_test_passes_and_can_fail() {
    let desk = Desk::new();
    assert!(
        !done(&desk, "--testar").stdout.contains("FAILED") && !desk.path("mundo.json").exists()
    );
    let ran = desk
        .command(&["world", "--self-test"])
        .envs(["TMPDIR", "TMP"].map(|name| (name, desk.path("absent"))))
        .output()
        .unwrap();
    assert_eq!(ran.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&ran.stdout).contains("FAILED  a world goes to disk and back"));
}

#[test]
fn an_old_world_advances_exports_and_answers_questions() {
    let desk = Desk::new();
    fs::write(
        desk.path("old.json"),
        OLD_WORLD.replace("Porto Garça", "<b>=1+1|../x"),
    )
    .unwrap();
    done(&desk, "--entrada old.json --avancar-turnos 20");
    done(&desk, "check mundo.json");
    for (format, start) in [
        ("svg", &b"<svg"[..]),
        ("png", b"\x89PNG"),
        ("html", b"<!doctype html>"),
    ] {
        done(
            &desk,
            &format!("export mundo.json --format {format} --out out/world --player"),
        );
        assert!(fs::read(desk.path("out/world")).unwrap().starts_with(start));
    }
    assert!(
        done(
            &desk,
            "travel mundo.json <b>=1+1|../x cidade-002-tres-fornos"
        )
        .stdout
        .contains("../x → Três Fornos")
    );
    assert!(
        done(&desk, "resolve mundo.json --quest missao-001 --choice 1")
            .stdout
            .contains("Missão cumprida: O quarto forno")
    );
    assert_eq!(
        undated(&desk, "mundo.json")["missoes"][0]["estado"],
        "concluída"
    );
}

#[test]
fn an_export_does_not_replace_another_world() {
    let desk = Desk::new();
    assert_eq!(desk.run(&["world", "--out", "a.json"]).code, Some(0));
    std::fs::write(desk.path("b.json"), "mine").unwrap();
    let export = [
        "world", "export", "a.json", "--format", "svg", "--out", "b.json",
    ];
    desk.run(&export).assert_refused("may be another world");
    assert_eq!(std::fs::read(desk.path("b.json")).unwrap(), b"mine");
}

#[test]
fn turns_tell_what_happened_in_them() {
    let desk = Desk::new();
    done(&desk, "--seed 4 --out start.json");
    let told = done(&desk, "--in start.json --turns 6 --out later.json").stdout;
    let (start, later) = (undated(&desk, "start.json"), undated(&desk, "later.json"));
    let events = later["eventos"].as_array().unwrap();
    let (earlier, latest) = events.split_at(events.len() - 12);
    let is_told = |event: &Value| {
        let (title, turn) = (event["titulo"].as_str().unwrap(), &event["turno_inicio"]);
        told.contains(&format!("{title} (turn {turn}, "))
    };
    assert!(latest.iter().all(is_told) && !earlier.iter().any(is_told));
    let untold = earlier.len() - count(&start, "eventos");
    assert!(told.starts_with(&format!("{untold} earlier events")));
}
