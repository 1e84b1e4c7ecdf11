//! Which agents are asked, in what order, and what each is told.

use mock_llm::Server;
use serde_json::json;

use super::{agent, each, edit, is, page, prompts, say, scripted, serve};
use crate::desk::Desk;

/// The agents that were asked, with a line for each version.
fn order(server: &Server) -> Vec<String> {
    let requests = server.requests();
    let agents: Vec<_> = requests.iter().map(agent).collect();
    let versions = agents.chunk_by(|_, next| *next != "planner");
    versions.map(|it| it.join(" ")).collect()
}

#[test]
fn only_agents_with_work_are_asked_and_each_sees_the_evidence_that_it_needs() {
    let server = serve(|_| None);
    Desk::new().ask(&server.url, "sparks").json(0);
    assert_eq!(
        order(&server),
        [
            "planner skeleton features visuals evaluator reflector",
            "planner features visuals checker repair evaluator reflector",
            "planner features evaluator reflector",
            "planner skeleton features evaluator reflector",
        ]
    );
    let building = &prompts(&server, "features")[2];
    for told in [
        "PRESSURE Sparks fall too far apart",
        "PRESERVE catching: A spark that meets the lantern scores 1.",
        "embers: A missed spark stays as an ember",
    ] {
        assert!(building.contains(told), "{building}");
    }
    let planning = &prompts(&server, "planner")[2];
    assert!(planning.contains("game.embers.push") && !planning.contains("fillRect"));
    for judge in ["evaluator", "reflector"] {
        let [first, _, third, _] = &prompts(&server, judge)[..] else {
            panic!("{judge}")
        };
        assert!(
            first.contains("function frame()") && !first.contains("fillRect"),
            "{first}"
        );
        assert!(
            third.contains("\n+function blowSparks() {") && !third.contains("function frame()")
        );
    }
}

#[test]
fn visuals_is_not_asked_for_what_features_has_drawn() {
    let drawing = "\n<<<<<<< SEARCH\nfunction draw() {\n=======\n\
        function drawEmbers() { for (const x of game.embers) pen.fillRect(x, 314, 8, 6); }\n\
        function draw() {\n  drawEmbers();\n>>>>>>> REPLACE";
    let server = serve(move |heard| {
        let reply = scripted(heard).replace("spark.x;", "spark.x);") + drawing;
        say(&reply).filter(|_| is(heard, "features", "ADD embers"))
    });
    Desk::new()
        .ask(&server.url, "sparks --generations 2")
        .json(0);
    assert_eq!(order(&server)[1], "planner features evaluator reflector");
}

#[test]
fn a_mechanic_that_nothing_calls_overrules_the_reflector_and_is_refined() {
    let server = serve(|heard| match agent(heard) {
        "features" if heard.user().contains("ADD embers") => say(&scripted(heard)
            .replace("  sweepEmbers();\n", "")
            .replace("spark.x;", "spark.x);")),
        _ if is(heard, "refinement", "its code is never called") => {
            edit("  steer();", "  steer();\n  sweepEmbers();")
        }
        _ => None,
    });
    let run = Desk::new()
        .ask(&server.url, "sparks --generations 2")
        .json(0);
    assert_eq!(
        order(&server)[1],
        "planner features visuals reflector refinement evaluator reflector"
    );
    let last = &run["versions"][1];
    let [first, second] = [0, 1].map(|index| &last["authorship"]["iterations"][index]);
    assert_eq!(
        [&first["decision"], &second["decision"]],
        ["continue", "stop"]
    );
    assert!(
        first["reward"].as_f64() < second["reward"].as_f64() && second["reward"] == last["reward"]
    );
}

#[test]
fn a_reflector_that_always_continues_gets_three_iterations_and_the_best_is_kept() {
    let mut marks = [5, 9, 2].into_iter();
    let server = serve(move |heard| match agent(heard) {
        "reflector" => say(r#"{"advice": "Try faster sparks.", "decision": "Continue"}"#),
        "evaluator" => say(&json!({"reasons": "", "score": marks.next()}).to_string()),
        _ if is(heard, "refinement", "Try faster") => edit("  steer();", "  steer();\n  steer() ;"),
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
fn a_refinement_that_changes_nothing_ends_the_version() {
    let go_on = r#"{"decision": "continue"}"#;
    let server = serve(move |heard| say(go_on).filter(|_| agent(heard) == "reflector"));
    let run = Desk::new()
        .ask(&server.url, "sparks --generations 1")
        .json(0);
    assert!(order(&server)[0].ends_with("visuals evaluator reflector refinement"));
    assert_eq!(
        each(&run, "/authorship/iterations/1/decision"),
        json!(["stop"])
    );
}
