//! What each protocol requires of a request, and how it frames a reply.

use serde_json::{Value, json};

use crate::script::{Request, Response};

/// The characters in each streamed piece.
const PIECE_CHARS: usize = 24;
const REASONING: &str = "An example first: ```html\n<html></html>\n```";

/// Fields of chat completions that the Responses API does not have.
const CHAT_ONLY: [&str; 5] = [
    "messages",
    "max_tokens",
    "max_completion_tokens",
    "response_format",
    "seed",
];

/// The status and message with which the real service would refuse this request, if it would.
pub fn rejection(request: &Request) -> Option<(u16, &'static str)> {
    let body = &request.body;
    match request.route.as_str() {
        _ if !body["model"].is_string() => Some((400, "model: Field required")),
        "/v1/messages" if !request.headers.contains("anthropic-version: 2023-06-01") => {
            Some((400, "anthropic-version: header is required"))
        }
        "/v1/messages" if !body["max_tokens"].is_u64() => Some((400, "a limit is required")),
        "/v1/messages" if body["messages"][0]["role"] != "user" => Some((400, "Unexpected role")),
        "/v1/chat/completions" if body["stream"] != true && !body["stream_options"].is_null() => {
            Some((
                400,
                "Options for a stream are only allowed when it is enabled",
            ))
        }
        "/v1/responses" if CHAT_ONLY.iter().any(|it| body.get(it).is_some()) => {
            Some((400, "Unknown parameter"))
        }
        "/v1/messages" | "/v1/chat/completions" | "/v1/responses" | "/api/chat" | "/api/show" => {
            None
        }
        _ => Some((404, "No such route")),
    }
}

struct StreamedReply<'a> {
    response: &'a Response,
    pieces: Vec<String>,
    input: u64,
    output: u64,
    /// The reasoning that is shown. Where it is hidden, its fields are sent empty.
    reasoning: &'a str,
}

/// Every reply begins with reasoning, in the protocol's own field for it.
pub fn stream(request: &Request, response: &Response) -> String {
    let cut_off = Response::CutOff(String::new());
    let (response, hidden) = match response {
        Response::Reasoned(tokens, _) if *tokens >= request.limit() => (&cut_off, request.limit()),
        Response::Reasoned(tokens, _) => (response, *tokens),
        _ => (response, 0),
    };
    let (text, input) = match response {
        Response::PartlyRead(text, read) => (text.as_str(), *read),
        Response::Text(text)
        | Response::Reasoned(_, text)
        | Response::CutOff(text)
        | Response::Refuse(text)
        | Response::HangUp(text)
        | Response::Overload(text) => (text.as_str(), request.tokens()),
        Response::Raw(..) | Response::Stall => ("", 0),
    };
    let letters: Vec<_> = text.chars().collect();
    let reply = StreamedReply {
        response,
        pieces: letters.chunks(PIECE_CHARS).map(String::from_iter).collect(),
        input,
        output: text.len().div_ceil(4) as u64 + hidden,
        reasoning: if hidden > 0 { "" } else { REASONING },
    };
    match request.route.as_str() {
        "/v1/messages" => anthropic(&reply),
        "/api/chat" => ollama(&reply),
        "/v1/responses" => responses(&reply, request.body["stream"] == true),
        _ => openai(&reply, &request.body),
    }
}

fn openai(reply: &StreamedReply, asked: &Value) -> String {
    let chunk = |delta: Value, finish: Option<&str>| json!({"choices": [{"index": 0, "delta": delta, "finish_reason": finish}], "usage": null});
    let (field, finish) = match reply.response {
        Response::Refuse(_) => ("refusal", "stop"),
        Response::CutOff(_) => ("content", "length"),
        _ => ("content", "stop"),
    };
    let usage = json!({"prompt_tokens": reply.input, "completion_tokens": reply.output});
    if asked["stream"] != true {
        let choice = json!({"message": {field: reply.pieces.concat()}, "finish_reason": finish});
        return format!("{:#}", json!({"choices": [choice], "usage": usage}));
    }
    let opening =
        json!({"role": "assistant", "content": null, "reasoning_content": reply.reasoning});
    let mut events = vec![chunk(opening, None)];
    events.extend(
        reply
            .pieces
            .iter()
            .map(|it| chunk(json!({field: it}), None)),
    );
    let mut last = "";
    match reply.response {
        Response::HangUp(_) => {}
        Response::Overload(_) => {
            events.push(json!({"error": {"code": 502, "message": "Overloaded"}}))
        }
        _ => {
            let with_usage = asked["stream_options"]["include_usage"] == true;
            events.push(chunk(json!({}), Some(finish)));
            events.extend(with_usage.then(|| json!({"choices": [], "usage": usage})));
            last = "data: [DONE]\n\n";
        }
    }
    let events: Vec<_> = events.iter().map(|it| format!("data: {it}\n\n")).collect();
    format!(": PROCESSING\n\n{}{last}", events.concat())
}

fn anthropic(reply: &StreamedReply) -> String {
    let usage = json!({"input_tokens": reply.input, "output_tokens": 1});
    let start = |index, block| json!({"type": "content_block_start", "index": index, "content_block": block});
    let delta =
        |index, delta| json!({"type": "content_block_delta", "index": index, "delta": delta});
    let stop = |index| json!({"type": "content_block_stop", "index": index});
    let mut events = vec![
        json!({"type": "message_start", "message": {"role": "assistant", "usage": usage}}),
        start(0, json!({"type": "thinking", "thinking": ""})),
        delta(
            0,
            json!({"type": "thinking_delta", "thinking": reply.reasoning}),
        ),
        stop(0),
        json!({"type": "ping"}),
        start(1, json!({"type": "text", "text": ""})),
    ];
    let text = |it| delta(1, json!({"type": "text_delta", "text": it}));
    events.extend(reply.pieces.iter().map(text));
    let ending = |reason| {
        let (delta, usage) = (
            json!({"stop_reason": reason}),
            json!({"output_tokens": reply.output}),
        );
        let last = json!({"type": "message_delta", "delta": delta, "usage": usage});
        vec![stop(1), last, json!({"type": "message_stop"})]
    };
    events.extend(match reply.response {
        Response::HangUp(_) => Vec::new(),
        Response::Overload(_) => {
            let error = json!({"type": "overloaded_error", "message": "Overloaded"});
            vec![json!({"type": "error", "error": error})]
        }
        Response::CutOff(_) => ending("max_tokens"),
        Response::Refuse(_) => ending("refusal"),
        _ => ending("end_turn"),
    });
    named_events(&events)
}

/// OpenAI's Responses API.
fn responses(reply: &StreamedReply, is_streamed: bool) -> String {
    let (part, field) = match reply.response {
        Response::Refuse(_) => ("refusal", "refusal"),
        _ => ("output_text", "text"),
    };
    let (status, details, error) = match reply.response {
        Response::CutOff(_) => (
            "incomplete",
            json!({"reason": "max_output_tokens"}),
            Value::Null,
        ),
        Response::Overload(_) => (
            "failed",
            Value::Null,
            json!({"code": "server_error", "message": "Overloaded"}),
        ),
        _ => ("completed", Value::Null, Value::Null),
    };
    let thought = json!({"type": "reasoning", "content": [{"type": "reasoning_text", "text": reply.reasoning}]});
    let message =
        json!({"type": "message", "content": [{"type": part, field: reply.pieces.concat()}]});
    let whole = json!({"object": "response", "status": status, "incomplete_details": details,
        "error": error, "output": [thought, message],
        "usage": {"input_tokens": reply.input, "output_tokens": reply.output}});
    if !is_streamed {
        return format!("{whole:#}");
    }
    let delta =
        |part: &str, text: &str| json!({"type": format!("response.{part}.delta"), "delta": text});
    let mut events = vec![
        json!({"type": "response.created", "response": {"status": "in_progress", "error": null}}),
        delta("reasoning_text", reply.reasoning),
    ];
    events.extend(reply.pieces.iter().map(|it| delta(part, it)));
    if !matches!(reply.response, Response::HangUp(_)) {
        events.push(json!({"type": format!("response.{status}"), "response": whole}));
    }
    named_events(&events)
}

fn named_events(events: &[Value]) -> String {
    let framed = events.iter().map(|it| {
        let name = it["type"].as_str().unwrap_or_default();
        format!("event: {name}\r\ndata: {it}\r\n\r\n")
    });
    framed.collect::<Vec<_>>().concat()
}

/// Ollama has no way to mark a refusal.
fn ollama(reply: &StreamedReply) -> String {
    let part = |field: &str, text: &str| json!({"message": {field: text}, "done": false});
    let mut events = vec![part("thinking", reply.reasoning)];
    events.extend(reply.pieces.iter().map(|it| part("content", it)));
    let ending = |reason| {
        json!({"message": {"content": ""}, "done": true, "done_reason": reason,
            "prompt_eval_count": reply.input, "eval_count": reply.output})
    };
    events.extend(match reply.response {
        Response::HangUp(_) => None,
        Response::Overload(_) => Some(json!({"error": "Overloaded"})),
        Response::CutOff(_) => Some(ending("length")),
        _ => Some(ending("stop")),
    });
    let lines: Vec<_> = events.iter().map(|it| format!("{it}\n")).collect();
    lines.concat()
}
