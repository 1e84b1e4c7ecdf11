//! `oddforge evolve check`, `oddforge evolve score` on free-form games, and the browser check of
//! evolved games.

use std::fs;

use serde_json::{Value, json};

use crate::desk::Desk;

const GAME: &str = include_str!("../../../creative/html-check/tests/games/catcher.html");

fn desk_with(files: &[(&str, &str)]) -> Desk {
    let desk = Desk::new();
    for (name, text) in files {
        files::overwrite(&desk.path(name), text).unwrap();
    }
    desk
}

/// The exit code, the document and what went to stderr, with no browser to be found.
fn without_browser(desk: &Desk, line: &str) -> (i32, Value, String) {
    let args: Vec<_> = line.split(' ').chain(["--json"]).collect();
    let output = desk
        .command(&args)
        .env("ODDFORGE_CHROMIUM", "")
        .output()
        .unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    let document = serde_json::from_slice(&output.stdout).expect(&said);
    (output.status.code().unwrap(), document, said)
}

#[test]
fn with_no_browser_it_says_so_and_the_static_layer_still_gates() {
    let desk = desk_with(&[
        ("good/index.html", GAME),
        ("bad.html", &GAME.replace("\nloop();", "")),
    ]);
    let (code, good, said) = without_browser(&desk, "evolve check good");
    assert_eq!(
        (code, &good["ok"], &good["browser"]),
        (0, &json!(true), &Value::Null)
    );
    assert!(good["static"]["ms"].is_f64() && said.contains("ODDFORGE_CHROMIUM"));

    let (code, bad, said) = without_browser(&desk, "evolve check bad.html --static-only");
    assert_eq!((code, &bad["ok"]), (1, &json!(false)));
    assert_eq!(
        bad["static"]["findings"],
        json!([{
            "severity": "fault",
            "check": "loop",
            "message": "The game loop is never started: `loop` is never called.",
            "hint": "Call it once when the page loads, or from the start button.",
            "file": "bad.html",
            "line": 71,
        }])
    );
    assert_eq!(
        said,
        "error: bad.html has 1 fault. Fix the first, and check it again.\n"
    );
    let plain = desk.run(&["evolve", "check", "bad.html", "--static-only"]);
    assert!(plain.stdout.contains("fault  bad.html:71: The game loop"));
}

#[test]
fn a_page_reads_the_same_however_it_was_saved() {
    let desk = Desk::new();
    let broken = GAME.replace("clock++;", "clock+++;").replace('🍎', "é");
    let marked = format!("\u{FEFF}{}", broken.replace('\n', "\r\n"));
    let saved: [Vec<u8>; 4] = [
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        broken.chars().map(|it| it as u8).collect(),
    ];
    for bytes in saved {
        fs::write(desk.path("GAME.HTM"), bytes).unwrap();
        let (code, report, _) = without_browser(&desk, "evolve check GAME.HTM --static-only");
        assert_eq!(
            (code, &report["static"]["findings"][0]["line"]),
            (1, &json!(31))
        );
    }
}

#[test]
fn what_is_not_a_page_is_refused_by_its_cause() {
    let desk = desk_with(&[
        ("game.html", GAME),
        ("art/ship.txt", ""),
        ("empty.html", " \n"),
        ("game.zip", "PK\x03\x04\0\0<html>"),
        ("main.js", "for (i = 0; i<n; i++);"),
        ("run.json", "{\"run\": 9}"),
        ("huge.html", &" ".repeat((16 << 20) + 1)),
    ]);
    for (line, cause) in [
        ("check", "GAME"),
        ("check absent.html", "cannot read absent.html"),
        ("check art", "art is a folder with no index.html"),
        ("check empty.html", "empty.html is empty"),
        ("check game.zip", "not an HTML page"),
        ("check main.js", "not an HTML page"),
        ("check huge.html", "limit of 16 MB"),
        ("check game.html --screenshots main.js", "main.js is a file"),
        (
            "check game.html --player main.js",
            "declares no `function play(pad)`",
        ),
        ("check game.html --player game.html", "on line 1"),
        (
            "score game.html --parent game.html --parent-player run.json",
            "format 9",
        ),
        (
            "score game.html --parent absent.html",
            "cannot read absent.html",
        ),
    ] {
        let args: Vec<_> = ["evolve"].into_iter().chain(line.split(' ')).collect();
        desk.run(&args).assert_refused(cause);
    }
}

#[test]
fn any_two_pages_can_be_scored() {
    let shrinking = GAME.replace("score++;", "score++; basket.width -= 5;");
    let desk = desk_with(&[
        ("a.html", GAME),
        ("red.html", &GAME.replace("#123", "red")),
        ("b.html", &shrinking),
    ]);
    let [red, shrinking] = ["red", "b"]
        .map(|name| without_browser(&desk, &format!("evolve score {name}.html --parent a.html")).1);
    assert_eq!(
        (&red["signals"]["cosmetic"], &red["reward"]),
        (&json!(1.0), &json!(0.0))
    );
    assert!(
        shrinking["reward"].as_f64() > Some(0.0) && shrinking["signals"]["realization"].is_null()
    );
    assert_eq!(
        shrinking["gates"],
        json!({"runtime": 1.0, "playability": 1.0})
    );
    assert_eq!(shrinking["changed"], json!(["catchFruit"]));
}

#[test]
#[ignore = "needs Chromium"]
fn a_game_is_played_and_its_screenshots_are_saved() {
    let desk = desk_with(&[("my game #1.html", GAME)]);
    let ran = desk.run(&[
        "evolve",
        "check",
        "my game #1.html",
        "--screenshots",
        "shots",
        "--frames=5000",
        "--json",
    ]);
    assert_eq!(ran.code, Some(0), "{}{}", ran.stdout, ran.stderr);
    let browser = &serde_json::from_str::<Value>(&ran.stdout).unwrap()["browser"];
    assert_eq!(browser["findings"], json!([]));
    assert!(browser["reach"]["score"].as_f64() > Some(0.0) && ran.stderr.contains("Searching: 0%"));
    assert_eq!(browser["screenshots"][1], "shots/my game #1-play.png");
    assert!(
        fs::read(desk.path("shots/my game #1-play.png"))
            .unwrap()
            .starts_with(b"\x89PNG")
    );
}

#[test]
#[ignore = "needs Chromium"]
fn a_fault_that_a_player_reaches_comes_with_a_command_that_shows_it_again() {
    let broken = GAME.replace("score++;", "if (++score === 20) levelUp();");
    let player = include_str!("../../../creative/html-check/tests/games/catcher-player.js");
    let desk = desk_with(&[("game.html", &broken), ("bot.js", player)]);
    let line = "evolve check game.html --quick --player bot.js --screenshots out";
    let ran = desk.run(&line.split(' ').collect::<Vec<_>>());
    let again = ran
        .stdout
        .lines()
        .find_map(|it| it.split_once("See it again: oddforge "));
    let again: Vec<_> = again
        .unwrap()
        .1
        .split(' ')
        .map(|it| it.trim_matches('"'))
        .collect();
    assert_eq!(again.last(), Some(&"out/game-fault-1.json"));
    for ran in [
        desk.run(&[&again[..], &["--screenshots", "out"]].concat()),
        ran,
    ] {
        assert_eq!(ran.code, Some(1));
        assert!(
            ran.stdout.contains("game.html:40: ReferenceError: levelUp"),
            "{}",
            ran.stdout
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs Chromium"]
fn no_browser_process_or_profile_outlives_a_kill() {
    use std::thread::sleep;
    use std::time::Duration;

    let desk = desk_with(&[
        ("hung.html", "<script>for (;;);</script>"),
        ("tmp/.keep", ""),
    ]);
    let mark = desk.path("tmp").display().to_string();
    // Every process of the browser's names its profile or inherits the folder that holds it.
    let processes = || -> Vec<String> {
        let folders = fs::read_dir("/proc").unwrap().flatten().map(|it| it.path());
        let texts = folders.map(|it| {
            ["cmdline", "environ"]
                .map(|name| fs::read(it.join(name)).unwrap_or_default())
                .concat()
        });
        let texts = texts.map(|it| String::from_utf8_lossy(&it).into_owned());
        texts.filter(|it| it.contains(&mark)).collect()
    };
    let eventually = |is_so: &dyn Fn() -> bool| {
        (0..600).any(|_| is_so() || (sleep(Duration::from_millis(100)), false).1)
    };

    let mut check = desk
        .command(&["evolve", "check", "hung.html"])
        .env("TMPDIR", &mark)
        .spawn()
        .unwrap();
    assert!(eventually(&|| processes()
        .iter()
        .any(|it| it.contains("--type=renderer"))));
    sleep(Duration::from_secs(1));
    check.kill().unwrap();
    assert_eq!(check.wait().unwrap().code(), None);
    assert!(
        eventually(&|| processes().is_empty()),
        "{} are left",
        processes().len()
    );
    let left = fs::read_dir(&mark)
        .unwrap()
        .flatten()
        .map(|it| it.file_name());
    assert_eq!(
        left.filter(|it| it.to_string_lossy().starts_with("oddforge"))
            .count(),
        0
    );
}

/// `cargo xtask long` sets `ODDFORGE_ALL_BASES`, which adds every other base game, and a child.
#[test]
#[ignore = "needs Chromium"]
fn the_page_of_an_evolved_game_is_small_and_passes_the_browser_check() {
    let lineages = [
        ("flappy bird", "--generations 1 --seed 3"),
        ("flappy bird", "--generations 2 --seed 3 --quick"),
        ("Plants vs. Zombies", "--generations 1 --seed 1"),
        ("Happy Glass", "--generations 1 --seed 1"),
        ("Fireboy and Watergirl", "--generations 1 --seed 1"),
        ("quebrar tijolos", "--generations 1 --seed 1"),
        ("a cat dodging rain", "--generations 1 --seed 1"),
    ];
    let count = std::env::var_os("ODDFORGE_ALL_BASES").map_or(1, |_| lineages.len());
    for (prompt, flags) in &lineages[..count] {
        let (desk, args) = (Desk::new(), ["evolve", prompt, "--json"].into_iter());
        let run = desk
            .run(&Vec::from_iter(args.chain(flags.split(' '))))
            .json(0);
        for version in run["versions"].as_array().unwrap() {
            let passed = [
                &version["signals"]["runtime"],
                &version["gates"]["playability"],
            ];
            assert_eq!(passed, [1.0, 1.0], "{prompt}");
            assert!(*prompt != "flappy bird" || version["notes"] == json!([]));
            let page = fs::metadata(version["html"].as_str().unwrap()).unwrap();
            assert!(page.len() <= 500_000, "{prompt}");
        }
    }
}

#[test]
#[ignore = "needs Chromium"]
fn the_page_of_a_flyer_with_twists_passes_the_browser_check() {
    let desk = desk_with(&[(
        "flyer.json",
        include_str!("../../../../content/examples/flyer.json"),
    )]);
    desk.run(&["evolve", "import", "flyer.json"]);
    let shown = desk
        .run(&["evolve", "show", "mothlight-1", "--json"])
        .json(0);
    let page = shown["versions"][3]["html"].as_str().unwrap();
    let checked = desk.run(&["evolve", "check", page, "--screenshots", "out", "--json"]);
    let browser = &checked.json(0)["browser"];
    assert_eq!(
        (&browser["findings"], &browser["reach"]),
        (&json!([]), &Value::Null)
    );
}
