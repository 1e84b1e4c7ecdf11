//! What is sent, and how each protocol's replies are read.

use llm::{Budget, Client, Ending, Endpoint, Limits, Request, Usage};
use mock_llm::{CONTEXT, Response, Server};
use serde_json::json;

use crate::{KEY, PROVIDERS, ask, client, client_with, error_response, raw, request, say};

#[test]
fn each_protocol_streams_text_without_reasoning_and_counts_its_tokens() {
    let text = "Maçã, 月, 🦋: sixty-four bytes that arrive in many a piece";
    for provider in PROVIDERS {
        let (server, mut budget) = (Server::responding([say(text)]), Budget::of(10_000));
        let reply = client(provider, &server.url).ask(&request(), &mut budget, &mut |_| {});
        let reply = reply.unwrap();
        assert_eq!(
            (reply.text.as_str(), reply.ending),
            (text, Ending::Complete)
        );
        let Usage {
            input,
            output,
            estimated,
        } = budget.spent;
        assert_eq!((input, output, estimated), (4, 16, false), "{provider}");

        let sent = &server.requests()[0];
        assert_eq!((sent.system(), sent.user()), ("Be brief", "A rhyme?"));
        assert_eq!(sent.body["model"], "toy:1b");
        let header = match provider {
            "anthropic" => "x-api-key:",
            _ => "authorization: bearer",
        };
        assert!(sent.headers.contains(&format!("{header} {KEY}")));
    }
}

#[test]
fn a_cut_off_or_refused_reply_says_so() {
    let ending = |provider, response| {
        let server = Server::responding([response]);
        ask(&mut client(provider, &server.url), &request())
            .unwrap()
            .ending
    };
    for provider in PROVIDERS {
        assert_eq!(
            ending(provider, Response::CutOff("Once".into())),
            Ending::CutOff
        );
    }
    for provider in ["openai", "anthropic"] {
        assert_eq!(
            ending(provider, Response::Refuse("No".into())),
            Ending::Refused
        );
    }
    let filtered = r#"data: {"choices":[{"delta":{},"finish_reason":"content_filter"}]}"#;
    assert_eq!(ending("openai", raw(filtered)), Ending::Refused);
    let full = r#"data: {"type":"message_start"}
        data: {"type":"message_delta","delta":{"stop_reason":"model_context_window_exceeded"}}"#;
    assert_eq!(ending("anthropic", raw(full)), Ending::CutOff);
}

#[test]
fn a_server_that_neither_streams_nor_counts_is_understood_and_estimated() {
    let whole =
        json!({"choices": [{"message": {"content": "Twelve bytes"}, "finish_reason": "stop"}]});
    let server = Server::responding([raw(&format!("{whole:#}"))]);
    let mut budget = Budget::of(10_000);
    let reply = client("openai", &server.url).ask(&request(), &mut budget, &mut |_| {});
    assert_eq!(reply.unwrap().text, "Twelve bytes");
    let Usage {
        input,
        output,
        estimated,
    } = budget.spent;
    assert_eq!((input, output, estimated), (6, 4, true));
}

#[test]
fn a_schema_is_sent_in_each_services_form_and_repeated_in_the_prompt() {
    let schema = json!({"type": "object", "required": ["rhyme"]});
    for (provider, place) in [
        ("openai", "/response_format/json_schema/schema"),
        ("ollama", "/format"),
    ] {
        let server = Server::responding([say("{}")]);
        let request = request().expecting(schema.clone());
        ask(&mut client(provider, &server.url), &request).unwrap();
        let sent = &server.requests()[0];
        assert_eq!(sent.body.pointer(place), Some(&schema));
        assert!(sent.user().ends_with(&schema.to_string()));
    }
}

#[test]
fn a_field_that_the_model_rejects_is_changed_and_stays_changed() {
    let server = Server::start(|sent| match &sent.body {
        body if body.get("max_tokens").is_some() => error_response(
            400,
            "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.",
        ),
        body if body.get("temperature").is_some() => error_response(400, "'temperature' must be 1"),
        body if body.get("stream_options").is_some() => {
            error_response(422, "extra: stream_options")
        }
        _ => say("Fine"),
    });
    let mut client = client("openai", &server.url);
    for _ in 0..2 {
        assert_eq!(ask(&mut client, &request()).unwrap().text, "Fine");
    }
    let sent = server.requests();
    assert_eq!(sent.len(), 5);
    assert_eq!(sent[4].body["max_completion_tokens"], 4096);
}

#[test]
fn anthropic_is_asked_again_without_temperature_and_for_less() {
    let server = Server::start(|sent| match &sent.body {
        body if body.get("temperature").is_some() => {
            error_response(400, "`temperature` is deprecated")
        }
        body if body["max_tokens"] == 4096 => error_response(400, "max_tokens: 4096 > 2048"),
        _ => say("Fine"),
    });
    ask(&mut client("anthropic", &server.url), &request()).unwrap();
    assert_eq!(server.requests()[2].body["max_tokens"], 2048);
}

#[test]
fn ollama_gets_a_context_that_holds_the_prompt_and_is_told_not_to_cut_it() {
    let server = Server::responding([say("Fine")]);
    let mut client = client("ollama", &server.url);
    for words in [1, 4000, 1, 18_000] {
        let user = "word ".repeat(words);
        ask(&mut client, &Request { user, ..request() }).unwrap();
    }
    let sent = server.requests();
    let windows: Vec<_> = sent
        .iter()
        .map(|it| &it.body["options"]["num_ctx"])
        .collect();
    assert_eq!(windows, [8192, 16_384, 16_384, CONTEXT]);
    assert!(sent[0].body["truncate"] == false && sent[0].body["shift"] == false);
    // 90,008 bytes are taken as 30,003 tokens, and the reply gets what is left.
    assert_eq!(sent[3].body["options"]["num_predict"], CONTEXT - 30_003);
}

#[test]
fn a_server_that_ignores_the_limit_is_hung_up_on() {
    let server = Server::responding([say(&"and on ".repeat(10_000))]);
    let request = Request {
        max_tokens: 10,
        ..request()
    };
    let reply = ask(&mut client("openai", &server.url), &request).unwrap();
    assert_eq!((reply.ending, reply.text.len()), (Ending::CutOff, 240));
}

/// A service with a model that chat completions refuse, in these words.
fn responses_only(words: &'static str, streams: bool, response: Response) -> Server {
    Server::start(move |sent| match sent.route.as_str() {
        "/v1/chat/completions" => error_response(404, words),
        _ if !streams && sent.body["stream"] == true => error_response(400, UNVERIFIED),
        _ => response.clone(),
    })
}

const RESPONSES_ONLY: &str =
    "This model is only supported in v1/responses and not in v1/chat/completions.";
const UNVERIFIED: &str = "Your organization must be verified to stream this model.";

#[test]
fn a_model_that_answers_only_on_the_responses_api_is_asked_there_from_then_on() {
    let schema = json!({"type": "object"});
    for (words, streams) in [(RESPONSES_ONLY, true), ("This is not a chat model", false)] {
        let server = responses_only(words, streams, say("Thirty-two bytes, in two pieces."));
        let (mut client, mut budget) = (client("openai", &server.url), Budget::of(10_000));
        let reply = client.ask(&request(), &mut budget, &mut |_| {}).unwrap();
        assert_eq!(reply.text, "Thirty-two bytes, in two pieces.");
        assert_eq!((budget.spent.input, budget.spent.output), (4, 8));

        let before = server.requests().len();
        ask(&mut client, &request().expecting(schema.clone())).unwrap();
        let [sent] = &server.requests()[before..] else {
            panic!("it was asked more than once")
        };
        assert_eq!((sent.system(), sent.limit()), ("Be brief", 4096));
        assert!(sent.body["store"] == false && sent.body["text"]["format"]["schema"] == schema);
    }
}

#[test]
fn the_responses_api_tells_a_cut_off_a_refusal_and_a_failure_apart() {
    let once = Limits {
        retries: 0,
        ..Limits::default()
    };
    let ending = |streams, response| {
        let server = responses_only(RESPONSES_ONLY, streams, response);
        let reply = ask(&mut client_with("openai", &server.url, once), &request());
        reply.map(|it| it.ending).map_err(|it| it.to_string())
    };
    for streams in [true, false] {
        assert_eq!(
            ending(streams, Response::CutOff("Once".into())),
            Ok(Ending::CutOff)
        );
        assert_eq!(
            ending(streams, Response::Refuse("No".into())),
            Ok(Ending::Refused)
        );
        let failed = ending(streams, Response::Overload("Half".into()));
        assert!(failed.unwrap_err().contains("500: Overloaded"));
    }
    assert!(
        ending(true, Response::HangUp("Half".into()))
            .unwrap_err()
            .contains("broke off")
    );
    let event = r#"data: {"type": "error", "code": "invalid_prompt", "message": "Not that"}"#;
    assert!(
        ending(true, raw(event))
            .unwrap_err()
            .contains("400: Not that")
    );
}

#[test]
fn an_account_that_may_not_stream_gets_the_whole_reply_at_once() {
    let server = Server::start(|sent| match sent.body["stream"] == true {
        true => error_response(400, UNVERIFIED),
        false => say("Fine"),
    });
    let mut client = client("openai", &server.url);
    for _ in 0..2 {
        assert_eq!(ask(&mut client, &request()).unwrap().text, "Fine");
    }
    assert_eq!(server.requests().len(), 3);
}

#[test]
fn an_ollama_that_listens_on_every_address_is_dialled_on_loopback() {
    let server = Server::responding([say("Fine")]);
    let host = server.url.replace("http://127.0.0.1", "0.0.0.0");
    let variable = |name: &str| (name == "OLLAMA_HOST").then(|| host.clone());
    let endpoint = Endpoint::new("ollama:toy".parse().unwrap(), None, variable).unwrap();
    assert_eq!(endpoint.host(), "127.0.0.1");
    let mut client = Client::new(endpoint, Limits::default()).unwrap();
    assert_eq!(ask(&mut client, &request()).unwrap().text, "Fine");
}
