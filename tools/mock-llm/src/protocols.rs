//! What each protocol requires of a request, and how it frames a reply.

use serde_json::{Value, json};

use crate::script::{Request, Response};

/// The characters in each streamed piece.
const PIECE_CHARS: usize = 24;
const REASONING: &str = "An example first: ```html\n<html></html>\n```";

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
        "/v1/messages" | "/v1/chat/completions" | "/api/chat" | "/api/show" => None,
        _ => Some((404, "No such route")),
    }
}

struct StreamedReply<'a> {
    response: &'a Response,
    pieces: Vec<String>,
    input: u64,
    output: usize,
}

/// Every reply begins with reasoning, in the protocol's own field for it.
pub fn stream(request: &Request, response: &Response) -> String {
    let (text, input) = match response {
        Response::PartlyRead(text, read) => (text.as_str(), *read),
        Response::Text(text)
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
        output: text.len().div_ceil(4),
    };
    match request.route.as_str() {
        "/v1/messages" => anthropic(&reply),
        "/api/chat" => ollama(&reply),
        _ => openai(
            &reply,
            request.body["stream_options"]["include_usage"] == true,
        ),
    }
}

fn openai(reply: &StreamedReply, with_usage: bool) -> String {
    let chunk = |delta: Value, finish: Option<&str>| json!({"choices": [{"index": 0, "delta": delta, "finish_reason": finish}], "usage": null});
    let (field, finish) = match reply.response {
        Response::Refuse(_) => ("refusal", "stop"),
        Response::CutOff(_) => ("content", "length"),
        _ => ("content", "stop"),
    };
    let opening = json!({"role": "assistant", "content": null, "reasoning_content": REASONING});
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
            let usage = json!({"prompt_tokens": reply.input, "completion_tokens": reply.output});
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
        delta(0, json!({"type": "thinking_delta", "thinking": REASONING})),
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
    let framed = events.iter().map(|it| {
        let name = it["type"].as_str().unwrap_or_default();
        format!("event: {name}\r\ndata: {it}\r\n\r\n")
    });
    framed.collect::<Vec<_>>().concat()
}

/// Ollama has no way to mark a refusal.
fn ollama(reply: &StreamedReply) -> String {
    let part = |field: &str, text: &str| json!({"message": {field: text}, "done": false});
    let mut events = vec![part("thinking", REASONING)];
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
