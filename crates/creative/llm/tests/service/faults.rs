//! Which faults are retried, which end a request at once, and what the user is told.

use std::ops::ControlFlow;
use std::time::Duration;

use llm::{Budget, Error, Limits, Progress, Request};
use mock_llm::{ClosedPort, Response, Server};
use serde_json::json;

use crate::{KEY, PROVIDERS, ask, client, client_with, error_response, raw, request, say};

#[test]
fn a_fault_that_may_pass_is_retried_after_the_wait_that_was_asked_for() {
    for status in [408, 409, 429, 500, 503, 529] {
        let headers = "retry-after: 100\r\nretry-after-ms: 3\r\n".into();
        let server =
            Server::responding([Response::Raw(status, headers, "Busy".into()), say("Fine")]);
        let mut waits = Vec::new();
        let mut note = |progress: Progress| {
            if let Progress::Retrying { wait, .. } = progress {
                waits.push(wait);
            }
        };
        let reply =
            client("anthropic", &server.url).ask(&request(), &mut Budget::of(9999), &mut note);
        assert_eq!(reply.unwrap().text, "Fine");
        assert_eq!(waits, [Duration::from_millis(3)]);
    }
}

#[test]
fn geminis_error_is_found_in_its_array_with_the_wait_in_its_details() {
    let error = |delay: &str| {
        let retry =
            json!({"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": delay});
        let error = json!({"code": 429, "message": "Slow down", "details": [{"links": []}, retry]});
        format!("{:#}", json!([{"error": error}]))
    };
    // As a status, and in a stream that began well.
    for status in [429, 200] {
        let busy = |delay| Response::Raw(status, String::new(), error(delay));
        let server = Server::responding([busy("0.004s"), busy("7200s")]);
        let mut retries = Vec::new();
        let mut note = |progress: Progress| {
            if let Progress::Retrying { cause, wait } = progress {
                retries.push((cause.to_owned(), wait.as_millis()));
            }
        };
        let error = client("openai", &server.url).ask(&request(), &mut Budget::of(9999), &mut note);
        assert!(error.unwrap_err().to_string().contains("a wait of 7200 s"));
        assert_eq!(retries, [("status 429: Slow down".into(), 4)]);
    }
}

#[test]
fn a_stream_that_breaks_is_asked_for_again_and_both_tries_are_charged() {
    for provider in PROVIDERS {
        for response in [Response::HangUp, Response::Overload] {
            let server = Server::responding([response("Half a".into()), say("Fine")]);
            let mut budget = Budget::of(10_000);
            let reply = client(provider, &server.url).ask(&request(), &mut budget, &mut |_| {});
            assert_eq!(reply.unwrap().text, "Fine");
            assert!(budget.spent.input >= 8 && budget.spent.output > 2 && budget.spent.estimated);
        }
    }
}

#[test]
fn retries_are_bounded() {
    let server = Server::responding([error_response(503, "Down")]);
    let error = ask(&mut client("openai", &server.url), &request()).unwrap_err();
    assert!(error.to_string().contains("status 503: Down"));
    assert_eq!(server.requests().len(), 5);
}

#[test]
fn a_fault_that_will_not_pass_ends_the_request_at_once_with_the_next_step() {
    let with = |status, header: &str| Response::Raw(status, format!("{header}\r\n"), String::new());
    for (provider, response, advice) in [
        (
            "openai",
            error_response(401, &format!("Bad key {KEY}")),
            "Set OPENAI_API_KEY",
        ),
        (
            "anthropic",
            error_response(401, "invalid x-api-key"),
            "Set ANTHROPIC_API_KEY",
        ),
        (
            "openai",
            error_response(404, "The model does not exist"),
            "no model \"toy:1b\"",
        ),
        (
            "ollama",
            error_response(404, "model not found"),
            "`ollama pull toy:1b`",
        ),
        (
            "openai",
            error_response(404, "File Not Found"),
            "Check --base-url",
        ),
        (
            "openai",
            raw("<!doctype html>\n<h1>Welcome"),
            "Check --base-url",
        ),
        ("openai", raw(r#"{"hello": 1}"#), "Check --base-url"),
        (
            "anthropic",
            with(307, "location: /v1/messages"),
            "Check --base-url",
        ),
        (
            "openai",
            error_response(429, "insufficient_quota"),
            "no credit",
        ),
        ("openai", with(429, "retry-after: 3600"), "a wait of 3600 s"),
        (
            "openai",
            with(500, "x-should-retry: false"),
            "Try again later",
        ),
        (
            "openai",
            error_response(400, "Odd\u{1b}[2J"),
            "status 400: Odd [2J",
        ),
        (
            "openai",
            error_response(400, "exceeds the available context size"),
            "too long",
        ),
        (
            "anthropic",
            error_response(400, "prompt is too long"),
            "too long for the model",
        ),
        (
            "ollama",
            error_response(500, "the input exceeds the context length"),
            "too long",
        ),
    ] {
        let server = Server::responding([response]);
        let error = ask(&mut client(provider, &server.url), &request()).unwrap_err();
        let both = format!("{error} {error:?}");
        assert!(
            error.to_string().contains(advice) && !both.contains(KEY),
            "{both}"
        );
        assert_eq!(server.requests().len(), 1, "{both}");
    }
}

#[test]
fn an_unreachable_server_is_not_waited_for() {
    let closed = ClosedPort::new().unwrap();
    for provider in PROVIDERS {
        let mut no_wait = |progress: Progress| panic!("{progress:?}");
        let error =
            client(provider, &closed.url).ask(&request(), &mut Budget::of(9999), &mut no_wait);
        assert!(matches!(error, Err(Error::Unreachable { .. })), "{error:?}");
    }
}

#[test]
fn an_event_that_never_ends_is_given_up() {
    let server = Server::responding([crate::raw(&format!("[{}", "1,\n".repeat(100_000)))]);
    let error = ask(&mut client("openai", &server.url), &request()).unwrap_err();
    assert!(matches!(error, Error::NotAService { .. }), "{error}");
}

#[test]
fn a_silent_server_is_given_up() {
    let server = Server::responding([Response::Stall]);
    let limits = Limits {
        silence: Duration::from_millis(50),
        retries: 0,
        context: None,
    };
    let error = ask(&mut client_with("openai", &server.url, limits), &request()).unwrap_err();
    assert!(error.to_string().contains("--timeout"), "{error}");
}

#[test]
fn a_prompt_is_never_cut_in_silence() {
    let long = |words| Request {
        user: "word ".repeat(words),
        ..request()
    };
    // The last reads exactly as much as the context that it was given.
    for (provider, read) in [("openai", 4096), ("ollama", 4096), ("ollama", 32_768)] {
        let server = Server::responding([Response::PartlyRead("Fine".into(), read)]);
        let error = ask(&mut client(provider, &server.url), &long(9000)).unwrap_err();
        assert!(
            error.to_string().contains(&format!("read only {read}")),
            "{error}"
        );
    }
    let server = Server::responding([say("Fine")]);
    let small = Limits {
        context: Some(2048),
        ..Limits::default()
    };
    for mut client in [
        client("ollama", &server.url),
        client_with("openai", &server.url, small),
    ] {
        assert!(matches!(
            ask(&mut client, &long(40_000)),
            Err(Error::TooLong { .. })
        ));
    }
    assert!(server.requests().is_empty());
}

#[test]
fn nothing_is_sent_that_could_break_the_budget() {
    let server = Server::responding([say("Fine")]);
    // Sixteen bytes, a chat template, and the longest reply.
    let (mut client, mut budget) = (client("openai", &server.url), Budget::of(16 + 256 + 4096));
    let mut ask = || client.ask(&request(), &mut budget, &mut |_| {});
    assert!(ask().is_ok());
    assert!(matches!(ask(), Err(Error::OverBudget { left: 4363, .. })));
    assert_eq!(server.requests().len(), 1);
}

#[test]
fn a_key_that_comes_back_in_a_reply_is_struck_out() {
    let server = Server::responding([say(&format!("const key = '{KEY}';"))]);
    let reply = ask(&mut client("openai", &server.url), &request()).unwrap();
    assert_eq!(reply.text, "const key = '[key]';");
}

#[test]
fn a_cancelled_request_stops_at_once_and_is_charged_for_what_arrived() {
    let mut cancel = |progress: Progress| match progress {
        Progress::Received(0) => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    };
    for provider in PROVIDERS {
        let server = Server::responding([say(&"word ".repeat(800))]);
        let mut budget = Budget::of(10_000);
        let reply =
            client(provider, &server.url).ask_cancellable(&request(), &mut budget, &mut cancel);
        assert_eq!(reply.unwrap(), None);
        // The whole reply is 1,000 tokens.
        assert!(
            (1..100).contains(&budget.spent.output),
            "{:?}",
            budget.spent
        );
        assert_eq!(server.requests().len(), 1);
    }
}

#[test]
fn a_request_cancelled_before_a_retry_is_not_sent_again() {
    let server = Server::responding([error_response(503, "Down"), say("Fine")]);
    let mut cancel = |_: Progress| ControlFlow::Break(());
    let reply = client("openai", &server.url).ask_cancellable(
        &request(),
        &mut Budget::of(9999),
        &mut cancel,
    );
    assert_eq!((reply.unwrap(), server.requests().len()), (None, 1));
}
