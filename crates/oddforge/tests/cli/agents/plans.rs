//! `--plans`: the designer chooses among a model's plans before anything is built.

use std::fs;

use mock_llm::{Request, Server};
use serde_json::{Value, json};

use super::{agent, each, prompts, say, scripted, serve};
use crate::desk::Desk;

/// The script's plan comes second. The first is another, and the third cannot be built.
fn three(scripted: &str) -> String {
    let plan: Value = serde_json::from_str(scripted.rsplit("</think>").next().unwrap()).unwrap();
    let (mut other, mut faulty) = (plan.clone(), plan.clone());
    let tide = json!({"name": "tide", "rule": "It rises.", "hint": "Wait.", "draws_on": ["close_shave"], "functions": ["tide"]});
    (other["add"], other["twist"]["pressure"]) = (json!([tide]), json!("Water rises."));
    faulty["add"] = json!([]);
    json!({"plans": [other, plan, faulty]}).to_string()
}

fn offering() -> Server {
    serve(|heard: &Request| {
        let is_offer = agent(heard) == "planner" && heard.user().contains("in 3 ways");
        say(&is_offer.then(|| three(&scripted(heard)))?)
    })
}

fn names(run: &Value) -> Vec<&str> {
    let plans = run["plans"].as_array().unwrap().iter();
    plans.map(|it| it["name"].as_str().unwrap()).collect()
}

#[test]
fn nothing_is_built_until_a_plan_is_chosen_and_each_verdict_is_remembered() {
    let (desk, server) = (Desk::new(), offering());
    let ask = |line: &str| desk.ask(&server.url, line);
    let offered = ask("sparks --generations 3 --plans").json(0);
    assert_eq!(names(&offered), ["Tide", "Catching"]);
    assert_eq!(ask("--resume sparks-1").json(0), offered);
    ask("--resume sparks-1 --choose 3").assert_refused("from 1 to 2");
    assert_eq!(server.requests().len(), 1);

    ask("--resume sparks-1 --replan --note Drier.").json(0);
    let told = prompts(&server, "planner").pop().unwrap();
    assert!(
        told.contains("Passed over Tide (Water rises.") && told.contains("Said: \"Drier.\""),
        "{told}"
    );

    let run = ask("--resume sparks-1 --choose 2 --note Slower.").json(0);
    assert_eq!(each(&run, "/plan/add"), json!([["steering", "catching"]]));
    assert!(prompts(&server, "features")[0].contains("said: \"Slower.\""));
    let told = prompts(&server, "planner").pop().unwrap();
    assert!(told.contains("- v1: Chose Catching ("), "{told}");

    assert_eq!(
        names(&ask("--resume sparks-1 --ban close_shave").json(0)),
        ["Embers"]
    );
    let run = ask("--resume sparks-1 --choose 1 --no-plans").json(0);
    assert_eq!(
        each(&run, "/plan/add/0"),
        json!(["steering", "embers", "thermals"])
    );
    ask("--resume sparks-1 --choose 1").assert_refused("no plans wait");
    desk.evolve("export sparks-1 --out kept.json");
    let file: Value = serde_json::from_slice(&fs::read(desk.path("kept.json")).unwrap()).unwrap();
    let lessons = file["lineage"]["notebook"]["lessons"].as_array().unwrap();
    let verdicts = |chosen: bool| lessons.iter().filter(move |it| it["chosen"] == chosen);
    assert_eq!(verdicts(true).count(), 3);
    assert!(verdicts(false).any(|it| it["ingredients"] == json!(["close_shave"])));
    assert_eq!(desk.evolve("replay sparks-1 --json").json(0), run);
}

#[test]
fn a_pasted_lineage_shows_its_plans_and_goes_on_with_no_model_named() {
    let desk = Desk::new();
    desk.evolve("sparks --model paste:chat --plans");
    let plan = super::line(|name, words| name == "planner" && words.ends_with('1'));
    fs::write(desk.path("reply.txt"), three(&plan)).unwrap();
    let shown = desk.evolve("--resume sparks-1 --reply reply.txt").stdout;
    for words in [
        "2. Catching\n",
        "Pressure: Water rises.",
        "--resume sparks-1 --choose 1",
    ] {
        assert!(shown.contains(words), "{shown}");
    }
    let waiting = desk.evolve("--resume sparks-1 --choose 2 --json").json(0)["waiting"].take();
    assert_eq!(
        [&waiting["agent"], &waiting["answered"]],
        [&json!("skeleton"), &json!(["planner"])]
    );
    desk.evolve("flappy --plans")
        .assert_refused("only a model offers plans");
}
