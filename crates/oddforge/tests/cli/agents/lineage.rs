//! Whole lineages: each protocol, the browser's evidence, memory, resuming and replaying.

use std::fs;
use std::process::Stdio;
use std::sync::mpsc;

use mock_llm::Response;
use serde_json::{Value, json};

use super::own_game::lantern;
use super::{KEY, agent, each, edit, is, page, prompts, say, scripted, serve};
use crate::desk::{Desk, Ran};

/// Version 1 of the script's lineage, as the first release made and exported it.
const FIRST_RELEASE: &str = include_str!("../../fixtures/lantern-v1.json");

#[test]
fn four_generations_with_a_repair_come_out_the_same_in_each_protocol() {
    let mut last_pages = Vec::new();
    for provider in ["openai", "anthropic", "ollama"] {
        // One of them ends its lines as Windows does.
        let line_end = if provider == "ollama" { "\r\n" } else { "\n" };
        let desk = Desk::new();
        let server = serve(move |heard| say(&scripted(heard).replace('\n', line_end)));
        let ran = desk.evolve(&format!(
            "sparks --model {provider}:toy:1b --base-url {} --json",
            server.url
        ));
        let run = ran.json(0);
        assert_eq!(
            each(&run, "/parent"),
            json!([null, "sparks-1-v1", "sparks-1-v2", "sparks-1-v3"])
        );
        assert_eq!(each(&run, "/rules"), json!([null, null, null, null]));
        assert_eq!(
            each(&run, "/authorship/iterations/0/repairs"),
            json!([0, 1, 0, 0])
        );
        assert_eq!(
            (&run["success"]["written"], &run["success"]["rate"]),
            (&json!(4), &json!(1.0))
        );
        let last = &run["versions"][3];
        assert_eq!(
            last["plan"],
            json!({"preserve": ["steering", "catching", "embers"], "add": ["stillness"],
                "remove": ["thermals"], "recombine": ["catching"]})
        );
        assert_eq!(
            last["authorship"]["changed"],
            json!(["stillness", "thermals"])
        );
        assert_eq!(
            last["signals"]["llm_creativity"]
                .as_f64()
                .map(|it| it as f32),
            Some(1.0 / 7.0)
        );
        assert!(last["signals"]["runtime"].is_null());
        assert!(last["signals"]["structural_change"].as_f64() > Some(0.0));
        last_pages.push(page(last));

        // The repairer saw the parser's own finding, its line, and the checker's diagnosis.
        let repair = &prompts(&server, "repair")[0];
        for told in [
            "game.html:",
            "The line is: for (const spark",
            "is never closed",
        ] {
            assert!(repair.contains(told), "{repair}");
        }
        let planning = server
            .requests()
            .into_iter()
            .filter(|it| agent(it) == "planner");
        assert_eq!(
            run["tokens"]["agents"]["planner"]["input"],
            planning.map(|it| it.tokens()).sum::<u64>()
        );

        let stored = fs::read(desk.path("kept/store.sqlite")).unwrap();
        let everything = [
            String::from_utf8_lossy(&stored).into(),
            ran.stdout,
            ran.stderr,
            page(last),
        ];
        assert!(server.requests()[0].headers.contains(KEY) && !everything.concat().contains(KEY));
    }
    assert!(last_pages.iter().all(|it| *it == last_pages[0]));
    assert!(last_pages[0].starts_with("<!doctype html>") && last_pages[0].ends_with("</html>\n"));
    assert!(last_pages[0].contains("lureSparks()") && !last_pages[0].contains("blowSparks"));
}

#[test]
#[ignore = "needs Chromium"]
fn in_a_browser_evidence_finds_the_fault_and_fills_the_archive() {
    let server = serve(|heard| match heard {
        // It throws, though only once it is played.
        _ if is(heard, "visuals", "ADD embers") => edit("far.slice(-8)", "far.slice(-most)"),
        // The script's embers only pay points, which would keep them out of the archive.
        _ if is(heard, "repair", "most is not defined") => {
            edit("(-most)", "(-8);\n  game.x -= far.length")
        }
        _ => None,
    });
    let desk = Desk::new();
    fs::write(desk.path("mine.html"), lantern()).unwrap();
    let line = format!(
        "--from mine.html --generations 2 --seed 1 --quick --model anthropic:toy --base-url {} --json",
        server.url
    );
    let run = Ran::of(&mut desk.evolving(&line)).json(0);
    assert_eq!(each(&run, "/signals/runtime"), json!([1.0, 1.0]), "{run:#}");
    // The script's syntax error takes the first repair.
    assert_eq!(
        run["versions"][1]["authorship"]["iterations"][0]["repairs"],
        2
    );
    assert_eq!(prompts(&server, "tester").len(), 1);

    // Another lineage finds the mechanic in the archive, so it is no longer new.
    let again = desk.ask(&server.url, "ember --generations 2").json(0);
    let novelty = |run: &Value| run["versions"][1]["signals"]["novelty"].as_f64().unwrap();
    // Unknown, its rules would earn at least 5/11 without a browser.
    assert!(novelty(&run) > 0.0, "{run:#}");
    assert!(novelty(&again) < 0.3, "{again:#}");
    desk.ask(&server.url, "--resume mine-1 --generations 3")
        .json(0);
    let planning = prompts(&server, "planner");
    let is_offered = |prompt: &str| {
        let archive = prompt.split("</archive>").next().unwrap();
        archive.contains("- embers: A missed spark stays as an ember")
    };
    assert!(
        is_offered(&planning[2]) && !is_offered(&planning[4]),
        "{}",
        planning[2]
    );
}

#[test]
fn memory_reaches_later_versions_and_never_another_lineage() {
    let (desk, server) = (Desk::new(), serve(|_| None));
    let run = desk.ask(&server.url, "comets --generations 4").json(0);
    assert_eq!(run["versions"][3]["authorship"]["recalled"], json!([2]));
    desk.ask(&server.url, "comets --generations 2").json(0);
    let planning = prompts(&server, "planner");
    let remembers = |it: &String| it.contains("v2, failed: An unclosed call cost a repair.");
    assert_eq!(
        planning.iter().map(remembers).collect::<Vec<_>>(),
        [false, false, true, true, false, false]
    );
    assert!(
        planning[0].contains("<archive>\nRelevant to this game:\n- "),
        "{}",
        planning[0]
    );
    // All that the second lineage knows of the first is which entries it drew on.
    desk.evolve("export comets-2 --out second.json");
    let second: Value =
        serde_json::from_slice(&fs::read(desk.path("second.json")).unwrap()).unwrap();
    assert_eq!(
        second["lineage"]["commission"]["store_uses"],
        json!({"death_echo": 1})
    );
    let stats = desk.evolve("stats --json").json(0);
    assert_eq!(
        (&stats["lineages"], &stats["success"]["written"]),
        (&json!(2), &json!(6))
    );
}

#[test]
fn a_branch_grows_from_an_earlier_version_and_shares_the_memory() {
    let second = super::line(|_, words| words == "Plan version 2");
    let server = serve(move |heard| say(&second).filter(|_| is(heard, "planner", "version 3")));
    let desk = Desk::new();
    desk.ask(&server.url, "sparks --generations 2").json(0);
    desk.ask(&server.url, "--resume sparks-1 --parent v9")
        .assert_refused("from 1 to 2");
    let run = desk
        .ask(&server.url, "--resume sparks-1 --parent v1")
        .json(0);
    assert_eq!(
        each(&run, "/parent"),
        json!([null, "sparks-1-v1", "sparks-1-v1"])
    );
    let newest = run["versions"][2]["mechanics"].as_array().unwrap().last();
    assert_eq!(newest.unwrap()["since"], 3);
    let planning = &prompts(&server, "planner")[2];
    assert!(planning.contains("v2, failed: ") && !planning.contains("sweepEmbers"));
    assert!(
        desk.evolve("replay sparks-1")
            .stdout
            .contains("sparks-1-v3, from sparks-1-v1")
    );
}

#[test]
fn a_killed_run_resumes_without_paying_twice_and_replays_with_no_service() {
    let (unbroken, other, desk) = (serve(|_| None), Desk::new(), Desk::new());
    let whole = other.ask(&unbroken.url, "whole --seed 5").json(0);

    let (reached, wait) = mpsc::channel();
    let stalling = serve(move |heard| {
        is(heard, "repair", "").then(|| reached.send(()).map(|()| Response::Stall).unwrap())
    });
    let mut command = desk.evolving(&format!(
        "whole --seed 5 --model openai:toy --base-url {}",
        stalling.url
    ));
    let mut child = command
        .env("ODDFORGE_CHROMIUM", "")
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    wait.recv_timeout(std::time::Duration::from_secs(120))
        .unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();

    let rest = serve(|_| None);
    let resumed = desk.ask(&rest.url, "--resume whole-1").json(0);
    assert_eq!(agent(&rest.requests()[0]), "repair");
    assert_eq!(
        stalling.requests().len() - 1 + rest.requests().len(),
        unbroken.requests().len()
    );
    assert_eq!(resumed["tokens"], whole["tokens"]);
    assert_eq!(page(&resumed["versions"][3]), page(&whole["versions"][3]));

    drop((stalling, rest));
    assert_eq!(desk.evolve("replay whole-1 --json").json(0), resumed);
    let said = desk.evolve("transcript whole-1 --json").json(0);
    assert_eq!(
        said["exchanges"].as_array().unwrap().len(),
        unbroken.requests().len()
    );
    assert!(
        desk.evolve("transcript whole-1")
            .stdout
            .contains("===== v2, repair 1, openai:toy")
    );
}

#[test]
fn a_lineage_from_the_first_release_keeps_its_scores_grows_and_says_why_it_cannot_be_replayed() {
    let (desk, server) = (Desk::new(), serve(|_| None));
    fs::write(desk.path("old.json"), FIRST_RELEASE).unwrap();
    desk.evolve("import old.json --json").json(0);
    let shown = desk.evolve("show lantern-1 --json").json(0);
    assert_eq!(
        shown["versions"][0]["signals"]["llm_creativity"]
            .as_f64()
            .map(|it| it as f32),
        Some(0.4)
    );
    assert!(page(&shown["versions"][0]).contains("function catchSparks()"));
    desk.evolve("replay lantern-1")
        .assert_refused("predates today's pipeline");

    let run = desk
        .ask(&server.url, "--resume lantern-1 --generations 2")
        .json(0);
    assert_eq!(run["versions"][0], shown["versions"][0]);
    assert_eq!(run["versions"][1]["authorship"]["standing"], "written");
    // It stored no rule for its mechanics, so their hints stand in.
    assert!(prompts(&server, "features")[0].contains("PRESERVE catching: Catch a spark"));
    desk.evolve("replay lantern-1")
        .assert_refused("version 1 predates");
}

#[test]
fn a_free_form_version_is_served_in_a_sandbox_and_scored_again_by_its_id() {
    let (desk, server) = (Desk::new(), serve(|_| None));
    let run = desk.ask(&server.url, "sparks --generations 2").json(0);
    let studio = desk.serve(&["--store", "kept"]);
    assert!(studio.get("/api/lineages").contains(r#""title":"Lantern""#));
    let served = studio.get("/api/versions/sparks-1-v2/page");
    assert!(served.contains("sandbox allow-scripts; default-src"));
    assert!(served.ends_with(&page(&run["versions"][1])));
    let scored = desk
        .evolve("score sparks-1-v2 --parent sparks-1-v1 --json")
        .json(0);
    assert_eq!(scored["signals"], run["versions"][1]["signals"]);
}
