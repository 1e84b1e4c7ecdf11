//! A model writing in the rule language. Its replies here are model-written.

use serde_json::json;

use super::{agent, each, edit, is, page, prompts, say, serve};
use crate::desk::Desk;

const FLYER: &str = include_str!("../../../../../content/games/flyer.rules");
const PHASE: &str =
    include_str!("../../../../creative/composer/tests/twists/good/flyer-phase.rules");
const FLAP: &str = "on press do set avatar.vy to -430";

fn plan(name: &str) -> String {
    let clause = json!({"name": name, "rule": "As its name says.", "hint": "Try it."});
    let twist = json!({"pressure": "Reeds.", "answer": "Flap.", "cost": "Height."});
    json!({"concept": "A flyer.", "twist": twist, "title": "Moth", "add": [clause]}).to_string()
}

#[test]
fn a_base_game_and_a_mechanic_are_type_checked_and_then_judged_by_the_bots() {
    let server = serve(|heard| match agent(heard) {
        "planner" if heard.user().contains("version 1") => say(&plan("flap")),
        "planner" => say(&plan("phase")),
        // It type-checks, but a flap does nothing.
        "skeleton" if heard.user().contains("no game yet") => say(&format!(
            "```\n{}```",
            FLYER.replace(FLAP, "on press do add 0 to score")
        )),
        "features" if heard.user().contains("ADD phase") => edit(
            "mechanic crash",
            &format!("{}\nmechanic crash", PHASE.replace("on switch", "on swich")),
        ),
        "features" => say("NO CHANGES"),
        _ if is(heard, "repair", "Skill does not clearly pay") => {
            edit("on press do add 0 to score", FLAP)
        }
        _ if is(heard, "repair", "Did you mean `switch`?") => edit("on swich if", "on switch if"),
        _ => None,
    });
    let desk = Desk::new();
    let archive = |desk: &Desk| {
        desk.evolve("stats --json").json(0)["archive"]
            .as_u64()
            .unwrap()
    };
    desk.ask(&server.url, "moth --rules --generations 1 --seed 5")
        .json(0);
    let before = archive(&desk);
    let run = desk
        .ask(&server.url, "--resume moth-1 --generations 2")
        .json(0);
    assert_eq!(
        each(&run, "/authorship/iterations/0/repairs"),
        json!([1, 1])
    );
    assert_eq!(
        [
            prompts(&server, "tester").len(),
            prompts(&server, "checker").len()
        ],
        [1, 1]
    );
    let child = &run["versions"][1];
    assert_eq!(child["evidence"][0]["outcome"], "gives_decision");
    assert_eq!(child["authorship"]["changed"], json!(["phase"]));
    assert!(child["rules"].is_string() && page(child).contains("mechanic phase"));
    assert_eq!(archive(&desk), before + 1);

    let manual = server.requests()[0].system().to_owned();
    for word in arcade::WORDS.events.iter().chain(arcade::WORDS.verbs) {
        assert!(
            manual.contains(word.name()),
            "the prompt never mentions `{}`",
            word.name()
        );
    }
}

#[test]
fn a_first_versions_twist_is_proven_against_the_game_without_it() {
    let server = serve(|heard| match agent(heard) {
        "planner" => {
            let clause = |name, is_twist| json!({"name": name, "rule": "So.", "hint": "", "is_twist": is_twist});
            let mut plan: serde_json::Value = serde_json::from_str(&plan("")).unwrap();
            plan["add"] = json!([clause("phase", true), clause("flap", false)]);
            say(&plan.to_string())
        }
        "skeleton" => say(&FLYER.replace("mechanic crash", &format!("{PHASE}\nmechanic crash"))),
        "features" => say("NO CHANGES"),
        _ => None,
    });
    let run = Desk::new().ask(&server.url, "moth --rules --generations 1 --seed 5");
    let first = &run.json(0)["versions"][0];
    let evidence = first["evidence"].as_array().unwrap().iter();
    let proven: Vec<_> = evidence
        .map(|it| [&it["mechanic"], &it["outcome"]])
        .collect();
    assert_eq!(proven, [["phase", "gives_decision"]]);
    assert_eq!(first["signals"]["realization"], 1.0);
}
