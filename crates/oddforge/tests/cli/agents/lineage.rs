//! Whole lineages: each protocol, the browser's evidence, memory, resuming and replaying.

use std::fs;
use std::process::Stdio;
use std::sync::mpsc;

use mock_llm::Response;
use serde_json::{Value, json};

use super::{KEY, agent, each, edit, is, page, prompts, say, scripted, serve};
use crate::desk::{Desk, Ran};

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
            Some(0.4)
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
fn in_a_browser_evidence_finds_the_fault_overrules_the_reflector_and_fills_the_archive() {
    let server = serve(|heard| match heard {
        // It throws, though only once it is played.
        _ if is(heard, "refinement", "ADD thermals") => edit("Math.sign(120", "Math.sign(middle"),
        _ if is(heard, "repair", "middle is not defined") => edit("(middle", "(120"),
        // The first iteration leaves its mechanic uncalled, and the reflector says stop.
        _ if is(heard, "features", "<last_iteration>") => {
            edit("  steer();", "  steer();\n  lureSparks();")
        }
        _ if is(heard, "visuals", "ADD stillness") => edit("  lureSparks();", ""),
        _ => None,
    });
    let (desk, model) = (
        Desk::new(),
        format!("--model anthropic:toy --base-url {} --json", server.url),
    );
    let run = Ran::of(&mut desk.evolving(&format!("sparks --seed 1 {model}"))).json(0);
    assert_eq!(
        each(&run, "/signals/runtime"),
        json!([1.0, 1.0, 1.0, 1.0]),
        "{run:#}"
    );
    assert_eq!(
        each(&run, "/authorship/iterations/0/repairs"),
        json!([0, 1, 1, 0])
    );
    assert_eq!(prompts(&server, "tester").len(), 1);
    let last = &run["versions"][3];
    let [first, second] = [0, 1].map(|index| &last["authorship"]["iterations"][index]);
    assert_eq!(
        (&first["decision"], &second["decision"]),
        (&json!("continue"), &json!("stop"))
    );
    assert!(
        first["reward"].as_f64() < second["reward"].as_f64() && second["reward"] == last["reward"]
    );

    // Another lineage finds these mechanics in the archive, so they are no longer new.
    let again =
        Ran::of(&mut desk.evolving(&format!("ember --generations 2 --static-only {model}")))
            .json(0);
    let novelty = |run: &Value| run["versions"][1]["signals"]["novelty"].as_f64().unwrap();
    assert!(novelty(&again) < novelty(&run));
    let planning = prompts(&server, "planner");
    let entry = "- embers: A missed spark stays as an ember";
    assert!(
        planning[4].contains(entry) && !planning[3].contains(entry),
        "{}",
        planning[4]
    );
}

#[test]
fn memory_reaches_later_versions_and_never_another_lineage() {
    let (desk, server) = (Desk::new(), serve(|_| None));
    desk.ask(&server.url, "comets --generations 3").json(0);
    desk.ask(&server.url, "comets --generations 2").json(0);
    let planning = prompts(&server, "planner");
    let remembers = |it: &String| it.contains("v2, failed: An unclosed call cost a repair.");
    assert_eq!(
        planning.iter().map(remembers).collect::<Vec<_>>(),
        [false, false, true, false, false]
    );
    assert!(
        planning[0].contains("<archive>\n- comets: "),
        "{}",
        planning[0]
    );
    let stats = desk.evolve("stats --json").json(0);
    assert_eq!(
        (&stats["lineages"], &stats["success"]["written"]),
        (&json!(2), &json!(5))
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
    let (unbroken, desk) = (serve(|_| None), Desk::new());
    let whole = desk.ask(&unbroken.url, "whole --seed 5").json(0);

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
    let resumed = desk.ask(&rest.url, "--resume whole-2").json(0);
    assert_eq!(agent(&rest.requests()[0]), "repair");
    assert_eq!(
        stalling.requests().len() - 1 + rest.requests().len(),
        unbroken.requests().len()
    );
    assert_eq!(resumed["tokens"], whole["tokens"]);
    assert_eq!(page(&resumed["versions"][3]), page(&whole["versions"][3]));

    drop((stalling, rest));
    assert_eq!(desk.evolve("replay whole-2 --json").json(0), resumed);
    let said = desk.evolve("transcript whole-2 --json").json(0);
    assert_eq!(
        said["exchanges"].as_array().unwrap().len(),
        unbroken.requests().len()
    );
    assert!(
        desk.evolve("transcript whole-2")
            .stdout
            .contains("===== v2, repair 1, openai:toy")
    );
}

#[test]
fn a_reflector_that_always_continues_gets_three_iterations_and_the_best_is_kept() {
    let mut marks = [5, 9, 2].into_iter();
    let server = serve(move |heard| match agent(heard) {
        "reflector" => say(r#"{"advice": "Try faster sparks.", "decision": "Continue"}"#),
        "evaluator" => say(&json!({"reasons": "", "score": marks.next()}).to_string()),
        "features" if heard.user().contains("Try faster") => {
            edit("  steer();", "  steer();\n  steer() ;")
        }
        _ => None,
    });
    let desk = Desk::new();
    let version = &desk.ask(&server.url, "sparks --generations 1").json(0)["versions"][0];
    let iterations = version["authorship"]["iterations"].as_array().unwrap();
    let decisions: Vec<_> = iterations.iter().map(|it| &it["decision"]).collect();
    assert_eq!(decisions, ["continue", "continue", "stop"]);
    assert_eq!(version["reward"], iterations[1]["reward"]);
    assert_eq!(page(version).matches("steer() ;").count(), 1);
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
