//! Each protocol's demands on a request, and its framing of a reply.

use serde_json::{Value, json};

use crate::{Cue, Heard};

/// The characters in each streamed piece.
const PIECE: usize = 24;
const THOUGHT: &str = "An example first: ```html\n<html></html>\n```";

pub fn objection(heard: &Heard) -> Option<(u16, &'static str)> {
    let body = &heard.body;
    match heard.route.as_str() {
        _ if !body["model"].is_string() => Some((400, "model: Field required")),
        "/v1/messages" if !heard.headers.contains("anthropic-version: 2023-06-01") => {
            Some((400, "anthropic-version: header is required"))
        }
        "/v1/messages" if !body["max_tokens"].is_u64() => Some((400, "a limit is required")),
        "/v1/messages" if body["messages"][0]["role"] != "user" => Some((400, "Unexpected role")),
        "/v1/messages" | "/v1/chat/completions" | "/api/chat" | "/api/show" => None,
        _ => Some((404, "No such route")),
    }
}

struct Speech<'a> {
    cue: &'a Cue,
    pieces: Vec<String>,
    input: u64,
    output: usize,
}

/// Every reply begins with reasoning, in the protocol's own field for it.
pub fn stream(heard: &Heard, cue: &Cue) -> String {
    let (text, input) = match cue {
        Cue::Skim(text, read) => (text.as_str(), *read),
        Cue::Say(text)
        | Cue::CutOff(text)
        | Cue::Refuse(text)
        | Cue::HangUp(text)
        | Cue::Overload(text) => (text.as_str(), heard.tokens()),
        Cue::Raw(..) | Cue::Stall => ("", 0),
    };
    let letters: Vec<_> = text.chars().collect();
    let speech = Speech {
        cue,
        pieces: letters.chunks(PIECE).map(String::from_iter).collect(),
        input,
        output: text.len().div_ceil(4),
    };
    match heard.route.as_str() {
        "/v1/messages" => anthropic(&speech),
        "/api/chat" => ollama(&speech),
        _ => openai(
            &speech,
            heard.body["stream_options"]["include_usage"] == true,
        ),
    }
}

fn openai(speech: &Speech, with_usage: bool) -> String {
    let chunk = |delta: Value, finish: Option<&str>| json!({"choices": [{"index": 0, "delta": delta, "finish_reason": finish}], "usage": null});
    let (field, finish) = match speech.cue {
        Cue::Refuse(_) => ("refusal", "stop"),
        Cue::CutOff(_) => ("content", "length"),
        _ => ("content", "stop"),
    };
    let opening = json!({"role": "assistant", "content": null, "reasoning_content": THOUGHT});
    let mut events = vec![chunk(opening, None)];
    events.extend(
        speech
            .pieces
            .iter()
            .map(|it| chunk(json!({field: it}), None)),
    );
    let mut last = "";
    match speech.cue {
        Cue::HangUp(_) => {}
        Cue::Overload(_) => events.push(json!({"error": {"code": 502, "message": "Overloaded"}})),
        _ => {
            let usage = json!({"prompt_tokens": speech.input, "completion_tokens": speech.output});
            events.push(chunk(json!({}), Some(finish)));
            events.extend(with_usage.then(|| json!({"choices": [], "usage": usage})));
            last = "data: [DONE]\n\n";
        }
    }
    let events: Vec<_> = events.iter().map(|it| format!("data: {it}\n\n")).collect();
    format!(": PROCESSING\n\n{}{last}", events.concat())
}

fn anthropic(speech: &Speech) -> String {
    let usage = json!({"input_tokens": speech.input, "output_tokens": 1});
    let start = |index, block| json!({"type": "content_block_start", "index": index, "content_block": block});
    let delta =
        |index, delta| json!({"type": "content_block_delta", "index": index, "delta": delta});
    let stop = |index| json!({"type": "content_block_stop", "index": index});
    let mut events = vec![
        json!({"type": "message_start", "message": {"role": "assistant", "usage": usage}}),
        start(0, json!({"type": "thinking", "thinking": ""})),
        delta(0, json!({"type": "thinking_delta", "thinking": THOUGHT})),
        stop(0),
        json!({"type": "ping"}),
        start(1, json!({"type": "text", "text": ""})),
    ];
    let text = |it| delta(1, json!({"type": "text_delta", "text": it}));
    events.extend(speech.pieces.iter().map(text));
    let ending = |reason| {
        let (delta, usage) = (
            json!({"stop_reason": reason}),
            json!({"output_tokens": speech.output}),
        );
        let last = json!({"type": "message_delta", "delta": delta, "usage": usage});
        vec![stop(1), last, json!({"type": "message_stop"})]
    };
    events.extend(match speech.cue {
        Cue::HangUp(_) => Vec::new(),
        Cue::Overload(_) => {
            let error = json!({"type": "overloaded_error", "message": "Overloaded"});
            vec![json!({"type": "error", "error": error})]
        }
        Cue::CutOff(_) => ending("max_tokens"),
        Cue::Refuse(_) => ending("refusal"),
        _ => ending("end_turn"),
    });
    let framed = events.iter().map(|it| {
        let name = it["type"].as_str().unwrap_or_default();
        format!("event: {name}\r\ndata: {it}\r\n\r\n")
    });
    framed.collect::<Vec<_>>().concat()
}

/// It has no way to mark a refusal.
fn ollama(speech: &Speech) -> String {
    let part = |field: &str, text: &str| json!({"message": {field: text}, "done": false});
    let mut events = vec![part("thinking", THOUGHT)];
    events.extend(speech.pieces.iter().map(|it| part("content", it)));
    let ending = |reason| {
        json!({"message": {"content": ""}, "done": true, "done_reason": reason,
            "prompt_eval_count": speech.input, "eval_count": speech.output})
    };
    events.extend(match speech.cue {
        Cue::HangUp(_) => None,
        Cue::Overload(_) => Some(json!({"error": "Overloaded"})),
        Cue::CutOff(_) => Some(ending("length")),
        _ => Some(ending("stop")),
    });
    let lines: Vec<_> = events.iter().map(|it| format!("{it}\n")).collect();
    lines.concat()
}
