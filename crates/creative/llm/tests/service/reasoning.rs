//! Models that reason: long waits with no text, and reply limits that must hold the reasoning too.

use std::ops::ControlFlow;
use std::time::Duration;

use llm::{Budget, Ending, Error, Limits, Progress, REASONING_REPLY_TOKENS, Request};
use mock_llm::{Response, Server};

use crate::{PROVIDERS, ask, client, client_with, error_response, raw, request, say};

/// How Anthropic streams thinking that it does not show.
const HIDDEN_THINKING: &str = r#"data: {"type": "message_start"}
    data: {"type": "content_block_start", "content_block": {"type": "thinking", "thinking": ""}}
    data: {"type": "ping"}
    data: {"type": "content_block_delta", "delta": {"type": "signature_delta", "signature": "x"}}
"#;

fn roomy() -> Request {
    Request {
        max_tokens: REASONING_REPLY_TOKENS,
        ..request()
    }
}

fn limits_sent(server: &Server) -> Vec<u64> {
    server.requests().iter().map(|it| it.limit()).collect()
}

#[test]
fn pings_and_empty_blocks_are_not_silence() {
    // Any time at all without text is longer than this.
    let limits = Limits {
        silence: Duration::from_nanos(1),
        ..Limits::default()
    };
    let stream = format!(
        r#"{HIDDEN_THINKING}
        data: {{"type": "content_block_delta", "delta": {{"text": "Fine"}}}}
        data: {{"type": "message_delta", "delta": {{"stop_reason": "end_turn"}}}}"#
    );
    let server = Server::responding([Response::Stall]);
    let reply = client_with("anthropic", &server.url, limits).read_response(stream.as_bytes());
    assert_eq!(reply.unwrap().text, "Fine");
}

#[test]
fn a_request_can_be_cancelled_while_the_model_reasons_in_secret() {
    let server = Server::responding([raw(HIDDEN_THINKING)]);
    let mut cancel = |progress: Progress| {
        assert!(matches!(progress, Progress::Received(0)), "{progress:?}");
        ControlFlow::Break(())
    };
    let mut client = client("anthropic", &server.url);
    let reply = client.ask_cancellable(&request(), &mut Budget::of(9999), &mut cancel);
    assert_eq!(reply.unwrap(), None);
}

#[test]
fn a_limit_that_reasoning_fills_is_doubled_and_every_try_is_charged() {
    for provider in PROVIDERS {
        let server = Server::responding([Response::Reasoned(10_000, "Fine".into())]);
        let (mut client, mut budget) = (client(provider, &server.url), Budget::of(100_000));
        let reply = client.ask_with_growing_limit(&request(), &mut budget, &mut |_| {});
        assert_eq!(reply.unwrap().text, "Fine");
        assert_eq!(limits_sent(&server), [4096, 8192, 16_384]);
        assert_eq!(budget.spent.output, 4096 + 8192 + 10_001);
    }
}

#[test]
fn a_limit_grows_only_as_far_as_the_ceiling_the_budget_and_the_context_allow() {
    // The prompt may cost 272 tokens, and does cost 4. Ollama's context is 32,768.
    for (provider, budget, expected) in [
        ("openai", u64::MAX, &[25_000, 50_000, 100_000, 128_000][..]),
        ("openai", 60_276, &[25_000, 35_000]),
        ("openai", 10_272, &[10_000]),
        ("ollama", u64::MAX, &[25_000, 32_762]),
    ] {
        let server = Server::responding([Response::Reasoned(u64::MAX, String::new())]);
        let mut client = client(provider, &server.url);
        let reply = client.ask_with_growing_limit(&roomy(), &mut Budget::of(budget), &mut |_| {});
        assert_eq!(reply.unwrap().ending, Ending::CutOff);
        assert_eq!(limits_sent(&server), expected);
    }
}

#[test]
fn an_error_that_asks_for_a_higher_limit_is_a_cut_off() {
    let words = "Could not finish the message because max_tokens or model output limit was \
        reached. Please try again with higher max_tokens.";
    let server = Server::responding([error_response(400, words), say("Fine")]);
    let (mut client, mut budget) = (client("openai", &server.url), Budget::of(100_000));
    let reply = client.ask_with_growing_limit(&roomy(), &mut budget, &mut |_| {});
    assert_eq!(reply.unwrap().text, "Fine");
    assert_eq!(
        (limits_sent(&server), budget.spent.output),
        (vec![25_000, 50_000], 25_001)
    );
}

#[test]
fn a_limit_that_is_too_large_becomes_the_one_that_the_service_states_or_else_half() {
    let (stated, halved) = (
        &[25_000, 8192, 8192][..],
        &[25_000, 12_500, 25_000, 12_500][..],
    );
    for (status, words, expected) in [
        (
            400,
            "max_tokens: 25000 > 8192, the most for toy-2024-10-22",
            stated,
        ),
        (400, "the valid range of max_tokens is [1, 8192]", stated),
        (
            402,
            "Use fewer max_tokens. You requested 25000, but can only afford 8192.",
            stated,
        ),
        (400, "max_tokens is too large", halved),
        (
            400,
            "The context holds 16384, and you asked for 25000 in the completion",
            halved,
        ),
    ] {
        let server = Server::start(move |sent| match sent.limit() {
            ..=12_500 => say("Fine"),
            _ => error_response(status, words),
        });
        let mut client = client("openai", &server.url);
        for _ in 0..2 {
            ask(&mut client, &roomy()).unwrap();
        }
        assert_eq!(limits_sent(&server), expected, "{words}");
    }
    let poor = error_response(402, "Use fewer max_tokens. You can only afford 59.");
    let server = Server::responding([poor]);
    let error = ask(&mut client("openai", &server.url), &roomy());
    assert!(matches!(error, Err(Error::NoCredit { .. })) && server.requests().len() == 1);
}
