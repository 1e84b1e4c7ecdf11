//! The studio's routes. The browser tests drive them further.

use std::time::Duration;

use serde_json::{Value, json};

use crate::desk::{Desk, Server};

#[track_caller]
pub fn body(response: &str, status: u16) -> Value {
    assert!(
        response.starts_with(&format!("HTTP/1.1 {status}")),
        "{response}"
    );
    serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap()
}

pub fn new_lineage(prompt: &str, generations: u32) -> Value {
    json!({"prompt": prompt, "seed": "3", "generations": generations, "pace": "quick", "choosing": false})
}

/// Waits for the runs to end, and gives those that ended in a fault.
pub fn wait_for_runs(server: &Server) -> Value {
    loop {
        let runs = body(&server.get("/api/runs"), 200);
        if runs
            .as_array()
            .unwrap()
            .iter()
            .all(|it| !it["fault"].is_null())
        {
            return runs;
        }
        std::thread::sleep(Duration::from_millis(50));
    }
}

#[test]
fn a_run_is_started_stopped_and_resumed_by_another_server() {
    let desk = Desk::new();
    let server = desk.serve(&["--static-only"]);
    let started = server.post("/api/lineages", &new_lineage("flappy", 50).to_string());
    assert_eq!(body(&started, 200), "mothlight-1");
    let orders = "/api/lineages/mothlight-1/orders";
    let pin = r#"{"do": "pin", "name": "bubble"}"#;
    assert_eq!(body(&server.post(orders, pin), 409)["cause"], "busy");
    server.post("/api/lineages/mothlight-1/cancel", "");
    assert_eq!(wait_for_runs(&server), json!([]));
    drop(server);

    let server = desk.serve(&["--static-only"]);
    let heading = || body(&server.get("/api/lineages"), 200)[0].take();
    assert_eq!(heading()["state"], "unfinished");
    let made = heading()["versions"].as_u64().unwrap();
    body(&server.post(orders, r#"{"do": "resume"}"#), 200);
    while heading()["versions"] == made {
        std::thread::sleep(Duration::from_millis(50));
    }
    server.post("/api/lineages/mothlight-1/cancel", "");
    assert_eq!(wait_for_runs(&server), json!([]));
    body(&server.post(orders, r#"{"do": "settle"}"#), 200);
    assert_eq!(heading()["state"], "settled");

    let edit =
        json!({"do": "edit", "parent": "1", "source": "rules 1 for arcade\nmechanik m\nend"});
    assert_eq!(
        body(&server.post(orders, &edit.to_string()), 422)["place"],
        json!([2, 1])
    );
}

#[test]
fn bad_requests_are_refused_by_their_cause_and_make_no_store() {
    let desk = Desk::new();
    std::fs::write(desk.path("notes.txt"), "mine").unwrap();
    let server = desk.serve(&["--static-only", "--store", "kept"]);
    for (key, value, cause) in [
        ("prompt", json!("chess"), "no_such_game"),
        ("seed", json!("-1"), "bad_order"),
        ("generations", json!(51), "bad_order"),
        ("source", json!("<html>"), "rules"),
        ("written_in", json!("html"), "needs_model"),
    ] {
        let mut start = new_lineage("flappy", 1);
        start[key] = value;
        assert_eq!(
            body(&server.post("/api/lineages", &start.to_string()), 422)["cause"],
            cause
        );
    }
    assert_eq!(
        body(&server.post("/api/imports", "[]"), 422)["cause"],
        "unknown_file"
    );
    for path in [
        "versions/..%2Fnotes.txt/page",
        "lineages/..%2F..%2Fnotes.txt/file",
    ] {
        assert_eq!(
            body(&server.get(&format!("/api/{path}")), 404)["cause"],
            "missing"
        );
    }
    // An uploaded page has no folder, so a file beside the server is as missing as any other.
    let report = body(
        &server.post("/api/checks", r#"<script src="notes.txt"></script>"#),
        200,
    );
    assert!(
        report["findings"][0]["message"]
            .as_str()
            .unwrap()
            .contains("notes.txt"),
        "{report}"
    );
    assert!(!desk.path("kept").exists());
}
