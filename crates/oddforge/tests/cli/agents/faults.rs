//! Bad replies, bad services and bad flags.

use mock_llm::{ClosedPort, Response};
use serde_json::json;

use super::{KEY, agent, each, edit, is, page, prompts, say, scripted, serve};
use crate::desk::Desk;

fn complaint(status: u16, message: &str) -> Response {
    Response::Raw(
        status,
        String::new(),
        json!({"error": {"message": message}}).to_string(),
    )
}

#[test]
fn a_bad_reply_is_never_a_success_and_its_version_is_reported_as_a_fallback() {
    let whole = super::line(|name, _| name == "skeleton");
    for (cue, cause) in [
        // Even a cut-off reply that happens to look whole.
        (Some(Response::CutOff(whole.clone())), "cut off"),
        (
            say(&whole[..whole.len() / 2]),
            "neither a whole file nor an edit",
        ),
        (say("```html\n```"), "neither a whole file nor an edit"),
        (say("```\n<script>go()</script>\n```"), "a part of the game"),
        (say("<think>Hmm."), "empty"),
        (Some(Response::Refuse("No.".into())), "a refusal"),
        (
            say("I cannot help with that."),
            "neither a whole file nor an edit",
        ),
        (say("NO CHANGES"), "unchanged"),
        (edit("  steer();", "      steer();"), "unchanged"),
        (edit("  fly();", "  soar();"), "applies nowhere"),
    ] {
        let server =
            serve(move |heard| cue.clone().filter(|_| is(heard, "features", "ADD embers")));
        let (desk, line) = (Desk::new(), "sparks --generations 2 --iterations 2");
        let ran = desk.ask(&server.url, line);
        let run = ran.json(0);
        assert_eq!(
            each(&run, "/authorship/standing"),
            json!(["written", "fallback"]),
            "{cause}"
        );
        let fallback = &run["versions"][1];
        assert_eq!(
            (page(fallback), &fallback["reward"]),
            (page(&run["versions"][0]), &json!(0.0))
        );
        assert!(fallback["notes"].to_string().contains(cause) && ran.stderr.contains("FALLBACK"));
        let rates = [
            &run["success"]["rate"],
            &run["success"]["rate_with_fallbacks"],
        ];
        assert_eq!(rates, [0.5, 1.0]);
        // One for version 1, then three tries in each iteration, the later ones told why.
        let asked = prompts(&server, "features");
        assert!(asked.len() == 7 && asked[2].contains(cause), "{cause}");
    }
}

#[test]
fn a_bad_reply_that_is_put_right_costs_only_a_retry() {
    let server = serve(|heard| match heard.user().contains("Your last answer") {
        true => None,
        false if agent(heard) == "planner" => say(r#"{"concept": "", "add": []}"#),
        false if agent(heard) == "evaluator" => say(r#"{"reasons": "Superb", "score": 100}"#),
        false => Some(Response::CutOff(scripted(heard))),
    });
    let run = Desk::new()
        .ask(&server.url, "sparks --generations 1")
        .json(0);
    let faults = &run["versions"][0]["authorship"]["iterations"][0]["faults"];
    assert_eq!(
        (faults.as_array().unwrap().len(), server.requests().len()),
        (6, 12)
    );
}

#[test]
fn a_limit_that_reasoning_fills_grows_unless_the_user_set_it() {
    for (flags, limits, code) in [
        ("", &[25_000, 50_000][..], 0),
        (" --reply-tokens planner=9k", &[9000; 3], 1),
    ] {
        let server = serve(|heard| Some(Response::Reasoned(30_000, scripted(heard))));
        Desk::new()
            .ask(&server.url, &format!("sparks --generations 1{flags}"))
            .json(code);
        let planning = server
            .requests()
            .into_iter()
            .filter(|it| agent(it) == "planner");
        assert_eq!(planning.map(|it| it.limit()).collect::<Vec<_>>(), limits);
    }
}

#[test]
fn repairs_are_bounded_and_the_next_plan_hears_of_the_failure() {
    let mut count = 0;
    let server = serve(move |heard| {
        count += 1;
        match agent(heard) {
            "repair" => edit(
                "function draw() {",
                &format!("// Try {count}\nfunction draw() {{"),
            ),
            "planner" if heard.user().contains("version 3") => say("No idea."),
            _ => None,
        }
    });
    let desk = Desk::new();
    let run = desk.ask(&server.url, "sparks --generations 3").json(0);
    assert_eq!(
        each(&run, "/authorship/standing"),
        json!(["written", "fallback", "fallback"])
    );
    assert_eq!(prompts(&server, "repair").len(), 6);
    assert!(prompts(&server, "planner")[2].contains("embers could not be built"));
    assert!(!page(&run["versions"][2]).contains("sweepEmbers"));
}

#[test]
fn a_game_that_lacks_the_contracts_code_goes_to_repair() {
    let server = serve(|heard| {
        edit("  steer();", "  steer();\n  steer();").filter(|_| is(heard, "features", "ADD embers"))
    });
    let run = Desk::new()
        .ask(&server.url, "sparks --generations 2 --iterations 1")
        .json(0);
    assert!(prompts(&server, "repair")[0].contains("puts `embers` in sweepEmbers"));
    assert_eq!(run["success"]["fallbacks"], 1);
}

#[test]
fn a_first_version_that_fails_has_no_fallback() {
    let server = serve(|heard| say("").filter(|_| agent(heard) == "skeleton"));
    let desk = Desk::new();
    let ran = desk.ask(&server.url, "sparks");
    let run = ran.json(1);
    assert_eq!(
        (&run["versions"], &run["success"]["rate_with_fallbacks"]),
        (&json!([]), &json!(0.0))
    );
    assert!(
        ran.stderr.contains("no good version to fall back on")
            && !desk.path("kept/sparks-1").exists()
    );
    assert_eq!(desk.evolve("replay sparks-1 --json").json(0), run);
}

#[test]
fn a_wrong_key_an_unknown_model_or_no_server_fails_at_once_and_leaves_nothing() {
    let desk = Desk::new();
    for (cue, advice) in [
        (
            complaint(401, &format!("Incorrect API key: {KEY}")),
            "Set OPENAI_API_KEY",
        ),
        (
            complaint(404, "The model `toy` does not exist"),
            "no model \"toy\"",
        ),
    ] {
        let server = serve(move |_| Some(cue.clone()));
        let ran = desk.ask(&server.url, "sparks");
        ran.assert_refused(advice);
        assert!(server.requests().len() == 1 && !ran.stderr.contains(KEY));
    }
    let door = ClosedPort::new().unwrap();
    desk.ask(&door.url, "sparks")
        .assert_refused("Start the server");
    desk.evolve("transcript sparks-1")
        .assert_refused("no lineage sparks-1");
}

#[test]
fn a_game_that_outgrows_the_context_stops_the_run_and_keeps_what_was_made() {
    let skimmed = Response::PartlyRead("{}".into(), 100);
    for cue in [
        complaint(400, "This exceeds the model's context length"),
        skimmed,
    ] {
        let desk = Desk::new();
        let server = serve(move |heard| is(heard, "planner", "version 3").then(|| cue.clone()));
        let ran = desk.ask(&server.url, "sparks");
        ran.assert_refused("too long for the model");
        assert!(
            ran.stderr.contains("--resume sparks-1") && desk.path("kept/sparks-1/v2.html").exists()
        );
        let larger = serve(|_| None);
        assert_eq!(
            desk.ask(&larger.url, "--resume sparks-1").json(0)["success"]["written"],
            4
        );
    }
}

#[test]
fn the_budget_is_never_passed_and_counts_earlier_runs() {
    let (desk, server) = (Desk::new(), serve(|_| None));
    let limits = "--budget 20k --reply-tokens 1000,planner=1500";
    desk.ask(&server.url, &format!("sparks {limits}"))
        .assert_refused("Raise --budget");
    let heard = server.requests();
    assert_eq!(
        [&heard[0].body["max_tokens"], &heard[1].body["max_tokens"]],
        [1500, 1000]
    );
    let spent = &desk.evolve("stats --json").json(0)["tokens"]["total"];
    let spent = spent["input"].as_u64().unwrap() + spent["output"].as_u64().unwrap();
    assert!((10_000..=20_000).contains(&spent), "{spent}");
    desk.ask(&server.url, &format!("--resume sparks-1 {limits}"))
        .assert_refused("Raise --budget");
    assert_eq!(server.requests().len(), heard.len());
}

#[test]
fn bad_flags_are_refused_before_anything_is_sent() {
    let (desk, server) = (Desk::new(), serve(|_| None));
    for (line, cause) in [
        ("sparks --iterations 4", "1..=3"),
        ("sparks --budget lots", "whole number of tokens"),
        ("sparks --reply-tokens painter=9", "Use one of: planner"),
        ("sparks --reply-tokens 32,500", "no comma"),
        ("sparks --context 500", "too long for the model"),
        ("sparks --resume sparks-1", "cannot be used with"),
        ("--resume nothing-9", "no lineage nothing-9"),
        ("--from absent.html", "cannot read absent.html"),
        ("", "the idea is empty"),
    ] {
        desk.ask(&server.url, line).assert_refused(cause);
    }
    let url = &server.url;
    desk.evolve(&format!("sparks --model toy --base-url {url}"))
        .assert_refused("PROVIDER:NAME");
    desk.evolve(&format!("sparks --base-url {url}"))
        .assert_refused("--model");
    assert!(server.requests().is_empty());
}
