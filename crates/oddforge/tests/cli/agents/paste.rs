//! `--model paste:NAME`: a lineage whose prompts and replies a person carries.

use std::fs;

use serde_json::{Value, json};

use super::{each, line, page, serve};
use crate::desk::{Desk, Ran};
use crate::studio::{body, new_lineage, wait_for_runs};

/// The script's reply to a waiting prompt.
fn reply_to(prompt: &Value) -> String {
    let text = prompt["text"].as_str().unwrap();
    line(|agent, words| prompt["agent"] == agent && text.contains(words))
}

fn give(desk: &Desk, reply: &str) -> Ran {
    fs::write(desk.path("reply.txt"), reply).unwrap();
    desk.evolve("--resume sparks-1 --reply reply.txt --json")
}

#[test]
fn pasted_replies_make_the_lineage_that_a_service_would_and_it_replays() {
    let desk = Desk::new();
    let mut run = desk
        .evolve("sparks --seed 1 --generations 2 --model paste:chat --json")
        .json(0);
    let mut asked = Vec::new();
    while let Some(prompt) = run.get("waiting") {
        let file = fs::read_to_string(prompt["file"].as_str().unwrap()).unwrap();
        assert_eq!(prompt["text"], file);
        asked.push(file);
        // As a Windows editor saves it.
        run = give(
            &desk,
            &format!("\u{FEFF}{}", reply_to(prompt).replace('\n', "\r\n")),
        )
        .json(0);
    }
    assert!(!desk.path("kept/sparks-1/prompt.txt").exists());
    assert_eq!(
        each(&run, "/authorship/model"),
        json!(["paste:chat", "paste:chat"])
    );
    assert_eq!(run["tokens"]["total"]["estimated"], true);

    let (other, server) = (Desk::new(), serve(|_| None));
    let served = other
        .ask(&server.url, "sparks --seed 1 --generations 2")
        .json(0);
    let sent = server.requests().into_iter();
    let sent = sent.map(|it| format!("{}\n\n{}\n", it.system().trim_end(), it.user()));
    assert_eq!(asked, sent.collect::<Vec<_>>());
    assert_eq!(page(&run["versions"][1]), page(&served["versions"][1]));

    assert_eq!(desk.evolve("replay sparks-1 --json").json(0), run);
    let transcript = desk.evolve("transcript sparks-1 --json").json(0);
    assert_eq!(
        transcript["exchanges"].as_array().unwrap().len(),
        asked.len()
    );
    give(&desk, "More").assert_refused("no prompt of sparks-1 waits");
}

#[test]
fn a_wrong_or_unusable_reply_loses_nothing_however_often_it_comes() {
    let desk = Desk::new();
    let told = desk.evolve("sparks --generations 1 --model paste:chat");
    assert_eq!(told.code, Some(0));
    for step in [
        "prompt.txt",
        "Run: oddforge evolve --resume sparks-1 --reply reply.txt --store \"kept\"",
    ] {
        assert!(told.stdout.contains(step), "{}", told.stdout);
    }
    let waiting = || {
        desk.evolve("--resume sparks-1 --model paste:chat --json")
            .json(0)["waiting"]
            .take()
    };
    let plan = reply_to(&waiting());
    let prompt = give(&desk, &plan).json(0)["waiting"].take();

    give(&desk, " \n").assert_refused("is empty");
    give(&desk, &plan).assert_refused("the same as the last one");
    give(&desk, prompt["text"].as_str().unwrap()).assert_refused("the prompt itself");
    for (flags, cause) in [
        ("--reply absent.txt", "cannot read absent.txt"),
        ("--reply reply.txt --model paste:other", "from paste:chat"),
        (
            "--model paste:chat --budget 9k",
            "--budget is for a service",
        ),
    ] {
        desk.evolve(&format!("--resume sparks-1 {flags}"))
            .assert_refused(cause);
    }
    assert_eq!(waiting(), prompt);

    // A service would be given up after three.
    for count in 1..=4 {
        let again = give(&desk, &format!("Sorry, number {count}.")).json(1)["waiting"].take();
        assert_eq!(again["agent"], "skeleton");
        assert_eq!(
            again["discarded"],
            "it held neither a whole file nor an edit"
        );
        assert_eq!(again["discarded_reply"], format!("Sorry, number {count}."));
        assert_eq!(again["answered"], json!(["planner"]));
    }
    let mut run = json!({"waiting": waiting()});
    while let Some(prompt) = run.get("waiting") {
        run = give(&desk, &reply_to(prompt)).json(0);
    }
    assert_eq!(each(&run, "/authorship/iterations/0/faults"), json!([[]]));
    assert_eq!(desk.evolve("replay sparks-1 --json").json(0), run);
}

#[test]
fn the_server_and_the_command_line_answer_the_same_waiting_prompt() {
    let desk = Desk::new();
    let server = desk.serve(&["--static-only", "--store", "kept", "--model", "paste:chat"]);
    assert_eq!(body(&server.get("/api/studio"), 200)["model"], "paste:chat");
    let mut start = new_lineage("sparks", 1);
    start["written_in"] = json!("html");
    body(&server.post("/api/lineages", &start.to_string()), 200);
    let waiting = || {
        assert_eq!(wait_for_runs(&server), json!([]));
        body(&server.get("/api/lineages/sparks-1/prompt"), 200)
    };
    let answer = |prompt: &Value| {
        let reply = json!({"prompt": prompt["id"], "text": reply_to(prompt)});
        server.post("/api/lineages/sparks-1/reply", &reply.to_string())
    };

    let first = waiting();
    give(&desk, &reply_to(&first)).json(0);
    assert_eq!(body(&answer(&first), 409)["cause"], "busy");
    let mut agents = Vec::new();
    while let prompt @ Value::Object(_) = waiting() {
        body(&answer(&prompt), 200);
        agents.push(prompt["agent"].clone());
    }
    assert_eq!(
        agents,
        ["skeleton", "features", "visuals", "evaluator", "reflector"]
    );
    assert_eq!(
        body(&server.get("/api/lineages"), 200)[0]["state"],
        "settled"
    );
}

#[test]
#[ignore = "needs Chromium"]
fn visuals_gets_a_screenshot_that_is_not_kept_and_a_missing_thumbnail_is_taken_again() {
    let desk = Desk::new();
    let evolve = |line| Ran::of(&mut desk.evolving(line)).json(0);
    let mut run = evolve("sparks --generations 1 --quick --model paste:chat --json");
    let mut pictured = Vec::new();
    while let Some(prompt) = run.get("waiting") {
        if let Some(file) = prompt["picture"].as_str() {
            assert!(fs::read(file).unwrap().starts_with(b"\x89PNG"));
            pictured.push(prompt["agent"].clone());
        }
        fs::write(desk.path("reply.txt"), reply_to(prompt)).unwrap();
        run = evolve("--resume sparks-1 --reply reply.txt --json");
    }
    assert_eq!(pictured, ["visuals"]);
    assert!(
        desk.path("kept/sparks-1/v1.png").exists()
            && !desk.path("kept/sparks-1/prompt.png").exists()
    );
    let transcript = desk.evolve("transcript sparks-1 --json").stdout;
    assert!(!transcript.contains("\"picture\""));

    fs::remove_file(desk.path("kept/sparks-1/v1.png")).unwrap();
    let picture = desk
        .serve(&["--store", "kept"])
        .get("/api/versions/sparks-1-v1/picture");
    assert!(picture.contains("data:image/png") && desk.path("kept/sparks-1/v1.png").exists());
}

#[test]
fn a_recorded_run_is_used_from_the_first_version_whose_building_has_not_begun() {
    let desk = Desk::new();
    let run = json!({"run": 1, "seed": 0, "window": [400, 300], "frames": 9, "inputs": []});
    let mut step = desk
        .evolve("sparks --generations 3 --model paste:chat --json")
        .json(0);
    while let Some(prompt) = step.get("waiting").filter(|it| it["version"] != 3) {
        if (&prompt["version"], &prompt["agent"]) == (&json!(2), &json!("features")) {
            let server = desk.serve(&["--static-only", "--store", "kept"]);
            let keep = |run: &str| server.post("/api/versions/sparks-1-v1/run", run);
            assert_eq!(body(&keep("{}"), 422)["cause"], "unknown_file");
            assert_eq!(body(&keep(&run.to_string()), 200)["played"], false);
        }
        step = give(&desk, &reply_to(prompt)).json(0);
    }
    desk.evolve("export sparks-1 --out kept.json");
    let file: Value = serde_json::from_slice(&fs::read(desk.path("kept.json")).unwrap()).unwrap();
    assert_eq!(
        file["lineage"]["commission"]["runs"],
        json!({"3": [run.to_string()]})
    );
}
