//! `--from` a user's own HTML game.

use std::fs;

use serde_json::json;

use super::{agent, each, line, page, say, serve};
use crate::desk::Desk;

/// The script's first skeleton, with a catch that scores.
pub fn lantern() -> String {
    let reply = line(|name, _| name == "skeleton");
    let html = &reply[reply.find("<!doctype").unwrap()..reply.rfind("```").unwrap()];
    html.replace(
        "function catchSparks() {",
        "function catchSparks() {\n  if (game.x > 150) game.score += 1;",
    )
}

#[test]
fn a_game_in_a_folder_becomes_one_file_whose_pictures_stay_out_of_prompts() {
    let (desk, server, html) = (Desk::new(), serve(|_| None), lantern());
    let (before, rest) = html.split_once("<script>").unwrap();
    let (script, after) = rest.split_once("</script>").unwrap();
    let script = format!("{script}new Image().src = 'art/moon.png';\nconst tag = '</script>';");
    let linked =
        r#"<link rel="stylesheet" href="art/look.css"><script defer src="main.js?v=2"></script>"#;
    fs::create_dir_all(desk.path("mine/art")).unwrap();
    fs::write(
        desk.path("mine/index.html"),
        format!("\u{FEFF}{before}{linked}{after}"),
    )
    .unwrap();
    fs::write(desk.path("mine/main.js"), script.replace('\n', "\r\n")).unwrap();
    fs::write(
        desk.path("mine/art/look.css"),
        "body { background: url(moon.png) }",
    )
    .unwrap();
    fs::write(desk.path("mine/art/moon.png"), [0; 3000]).unwrap();

    let run = desk.ask(&server.url, "--from mine --generations 2").json(0);
    assert_eq!(
        each(&run, "/authorship/standing"),
        json!(["given", "written"])
    );
    assert_eq!(run["success"]["attempted"], 1);
    assert_eq!(
        run["versions"][0]["authorship"]["code"]["steering"],
        json!(["steer"])
    );
    let (child, data) = (page(&run["versions"][1]), "A".repeat(4000));
    assert_eq!(
        child
            .matches(&format!("data:image/png;base64,{data}"))
            .count(),
        2
    );
    assert!(child.contains("sweepEmbers();") && !child.contains("main.js"));
    assert!(
        server
            .requests()
            .iter()
            .all(|it| !it.user().contains(&data))
    );

    fs::remove_dir_all(desk.path("mine")).unwrap();
    assert_eq!(desk.evolve("replay mine-1 --json").json(0), run);
}

#[test]
fn a_game_that_needs_a_file_from_elsewhere_is_refused_by_that_file() {
    let (desk, server) = (Desk::new(), serve(|_| None));
    let html = lantern().replace("<script>", "<script src='engine.js'></script><script>");
    fs::write(desk.path("mine.html"), html).unwrap();
    desk.ask(&server.url, "--from mine.html")
        .assert_refused("engine.js");

    let html = include_str!("../../../../creative/html-check/tests/games/cdn-game.html");
    fs::write(desk.path("mine.html"), html).unwrap();
    desk.ask(&server.url, "--from mine.html --offline")
        .assert_refused("without phaser@3.90.0");
    assert!(server.requests().is_empty());
    let checked = desk
        .run(&["evolve", "check", "mine.html", "--offline", "--json"])
        .json(1);
    assert_eq!(checked["static"]["findings"][0]["check"], "library");
    assert!(checked["browser"].is_null());
}

#[test]
fn a_run_of_nothing_but_fallbacks_fails_and_a_broken_game_is_no_fallback() {
    let server = serve(|heard| say("Sorry.").filter(|_| agent(heard) == "features"));
    let desk = Desk::new();
    fs::write(desk.path("good.html"), lantern()).unwrap();
    fs::write(
        desk.path("broken.html"),
        lantern().replace("  draw();", "  draw(;"),
    )
    .unwrap();
    for (name, standings) in [
        ("good", json!(["given", "fallback"])),
        ("broken", json!(["given"])),
    ] {
        let line = format!("--from {name}.html --generations 2 --iterations 1");
        let run = desk.ask(&server.url, &line).json(1);
        assert_eq!(each(&run, "/authorship/standing"), standings);
    }
}
