//! OpenAI's Responses API, which is the only one that some of its models answer on.

use serde_json::{Value, json};

use super::PartialReply;
use crate::{Ending, Endpoint, Request};

pub const ROUTE: &str = "/responses";

pub fn body(endpoint: &Endpoint, request: &Request) -> Value {
    let text = request.schema.as_ref().map(|schema| {
        json!({"format": {"type": "json_schema", "name": "answer", "strict": true, "schema": schema}})
    });
    let input = request.picture_address().map_or(json!(request.user), |url| {
        let picture = json!({"type": "input_image", "image_url": url, "detail": "auto"});
        json!([{"role": "user", "content": [picture, {"type": "input_text", "text": request.user}]}])
    });
    json!({
        "model": endpoint.model.name,
        "instructions": request.system,
        "input": input,
        "max_output_tokens": request.max_tokens,
        "temperature": request.temperature,
        "text": text,
        // Unlike chat completions, this API keeps every response unless it is told not to.
        "store": false,
        "stream": true,
    })
}

pub fn read(event: &Value, partial: &mut PartialReply) {
    let kind = event["type"].as_str().unwrap_or_default();
    partial.is_recognised |= kind.starts_with("response.") || event["object"] == "response";
    match kind {
        "response.output_text.delta" => partial.add_text(&event["delta"]),
        "response.refusal.delta" => {
            partial.refused = true;
            partial.add_text(&event["delta"]);
        }
        "response.reasoning_text.delta" | "response.reasoning_summary_text.delta" => {
            partial.count_piece(&event["delta"]);
        }
        "response.completed" | "response.incomplete" => finish(&event["response"], partial),
        // Without streaming, the whole response comes at once.
        _ if event["object"] == "response" => {
            let items = event["output"].as_array().into_iter().flatten();
            let messages = items.filter(|it| it["type"] == "message");
            for part in messages.filter_map(|it| it["content"].as_array()).flatten() {
                partial.refused |= part["type"] == "refusal";
                partial.add_text(&part["text"]);
                partial.add_text(&part["refusal"]);
            }
            finish(event, partial);
        }
        _ => {}
    }
}

fn finish(response: &Value, partial: &mut PartialReply) {
    let usage = &response["usage"];
    partial.count(
        usage["input_tokens"].as_u64(),
        usage["output_tokens"].as_u64(),
    );
    let is_filtered = response["incomplete_details"]["reason"] == "content_filter";
    partial.ending = match response["status"].as_str() {
        Some("completed") => Some(Ending::Complete),
        Some("incomplete") if is_filtered => Some(Ending::Refused),
        Some("incomplete") => Some(Ending::CutOff),
        _ => None,
    };
}
