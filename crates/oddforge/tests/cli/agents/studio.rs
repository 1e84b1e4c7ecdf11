//! A model's run, as the studio's page starts and steers it.

use std::sync::mpsc;

use serde_json::json;

use super::{agent, prompts, serve};
use crate::desk::Desk;
use crate::studio::{body, new_lineage, wait_for_runs};

#[test]
fn a_models_run_is_stopped_resumed_and_branched_and_pays_for_no_reply_twice() {
    let ((asked, wait), (answer, held)) = (mpsc::channel(), mpsc::channel::<()>());
    let service = serve(move |heard| {
        if agent(heard) == "features" && asked.send(()).is_ok() {
            let _ = held.recv();
        }
        None
    });
    let desk = Desk::new();
    let server = desk.serve(&[
        "--static-only",
        "--model",
        "ollama:toy",
        "--base-url",
        &service.url,
    ]);
    let mut start = new_lineage("sparks", 2);
    start["written_in"] = json!("html");
    assert_eq!(
        body(&server.post("/api/lineages", &start.to_string()), 200),
        "sparks-1"
    );
    wait.recv().unwrap();
    assert_eq!(
        body(&server.get("/api/runs"), 200)[0]["doing"]["agent"],
        "features"
    );
    server.post("/api/lineages/sparks-1/cancel", "");
    drop((wait, answer));
    assert_eq!(wait_for_runs(&server), json!([]));
    let outline = || body(&server.get("/api/lineages/sparks-1/outline"), 200);
    assert_eq!(
        (&outline()["nodes"], &outline()["spent"][0]["agent"]),
        (&json!([]), &json!("planner"))
    );

    let order =
        |order: serde_json::Value| server.post("/api/lineages/sparks-1/orders", &order.to_string());
    body(&order(json!({"do": "resume"})), 200);
    assert_eq!(wait_for_runs(&server), json!([]));
    assert_eq!(
        (
            prompts(&service, "planner").len(),
            &outline()["heading"]["state"]
        ),
        (2, &json!("settled"))
    );
    assert_eq!(
        body(&order(json!({"do": "choose", "finalist": 0})), 422)["cause"],
        "composer_only"
    );
    body(
        &order(json!({"do": "grow", "parent": "1", "generations": 1, "choosing": false})),
        200,
    );
    wait_for_runs(&server);
    assert_eq!(outline()["nodes"][2]["parent"], 1);
}

#[test]
fn a_plan_that_keeps_a_banned_mechanic_is_sent_back_and_earlier_versions_still_replay() {
    let (desk, service) = (Desk::new(), serve(|_| None));
    desk.ask(&service.url, "sparks --generations 2").json(0);
    let line = "--resume sparks-1 --generations 3 --ban embers --pin steering";
    let run = desk.ask(&service.url, line).json(0);
    assert_eq!(run["versions"][2]["authorship"]["standing"], "fallback");
    let asked = prompts(&service, "planner").pop().unwrap();
    assert!(
        asked.contains("game lacks them: steering.") && asked.contains("banned `embers`"),
        "{asked}"
    );
    assert_eq!(desk.evolve("replay sparks-1").code, Some(0));
}
