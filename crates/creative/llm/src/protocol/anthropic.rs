//! Anthropic's Messages API.

use serde_json::{Value, json};

use super::PartialReply;
use crate::{Ending, Endpoint, Request};

pub const ROUTE: &str = "/v1/messages";

pub fn body(endpoint: &Endpoint, request: &Request) -> Value {
    let content = request
        .picture
        .as_ref()
        .map_or(json!(request.user), |data| {
            let source = json!({"type": "base64", "media_type": "image/png", "data": data});
            json!([{"type": "image", "source": source}, {"type": "text", "text": request.user}])
        });
    json!({
        "model": endpoint.model.name,
        "system": request.system,
        "messages": [{"role": "user", "content": content}],
        "max_tokens": request.max_tokens,
        "temperature": request.temperature,
        "stream": true,
    })
}

pub fn read(event: &Value, partial: &mut PartialReply) {
    let delta = &event["delta"];
    match event["type"].as_str() {
        Some("message_start") => {
            partial.is_recognised = true;
            count(&event["message"]["usage"], partial);
        }
        Some("content_block_start") => partial.add_text(&event["content_block"]["text"]),
        Some("content_block_delta") => {
            partial.add_text(&delta["text"]);
            partial.count_piece(&delta["thinking"]);
        }
        Some("message_delta") => {
            count(&event["usage"], partial);
            partial.ending = match delta["stop_reason"].as_str() {
                None => partial.ending,
                Some("end_turn" | "stop_sequence") => Some(Ending::Complete),
                Some("refusal") => Some(Ending::Refused),
                // `max_tokens`, `model_context_window_exceeded`, and whatever else stops it early.
                Some(_) => Some(Ending::CutOff),
            };
        }
        _ => {}
    }
}

/// The counts are cumulative, and `input_tokens` leaves out what was cached.
fn count(usage: &Value, partial: &mut PartialReply) {
    let cached = ["cache_creation_input_tokens", "cache_read_input_tokens"];
    let input = usage["input_tokens"].as_u64().map(|fresh| {
        let cached = cached.iter().filter_map(|it| usage[it].as_u64());
        cached.fold(fresh, u64::saturating_add)
    });
    partial.count(input.max(partial.input), usage["output_tokens"].as_u64());
}
