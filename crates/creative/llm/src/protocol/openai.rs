//! OpenAI's chat completions, and the servers that copy them.

use serde_json::{Value, json};

use super::{PartialReply, RejectedFields};
use crate::{Ending, Endpoint, Request};

pub const ROUTE: &str = "/chat/completions";

pub fn body(endpoint: &Endpoint, request: &Request, rejected_fields: &RejectedFields) -> Value {
    // A server that knows only the older name would ignore the newer, and write without limit.
    let limit = match rejected_fields.newer_limit || endpoint.host == "api.openai.com" {
        true => "max_completion_tokens",
        false => "max_tokens",
    };
    let format = request.schema.as_ref().map(|schema| {
        let named = json!({"name": "answer", "strict": true, "schema": schema});
        json!({"type": "json_schema", "json_schema": named})
    });
    // OpenRouter drops the middle of a prompt that is too long, unless it is told not to.
    let plugins = (endpoint.host == "openrouter.ai")
        .then(|| json!([{"id": "context-compression", "enabled": false}]));
    let content = request
        .picture_address()
        .map_or(json!(request.user), |url| {
            let picture = json!({"type": "image_url", "image_url": {"url": url}});
            json!([picture, {"type": "text", "text": request.user}])
        });
    json!({
        "model": endpoint.model.name,
        "messages": [
            {"role": "system", "content": request.system},
            {"role": "user", "content": content},
        ],
        limit: request.max_tokens,
        "temperature": request.temperature,
        "seed": request.seed,
        "response_format": format,
        "plugins": plugins,
        "stream": true,
        "stream_options": {"include_usage": true},
    })
}

pub fn read(event: &Value, partial: &mut PartialReply) {
    partial.is_recognised |= event["choices"].is_array();
    let (choice, usage) = (&event["choices"][0], &event["usage"]);
    // A server that cannot stream sends one whole message.
    let part = choice.get("delta").unwrap_or(&choice["message"]);
    partial.add_text(&part["content"]);
    partial.add_text(&part["refusal"]);
    let thought = [&part["reasoning_content"], &part["reasoning"]];
    partial.count_piece(thought[usize::from(thought[0].is_null())]);
    partial.refused |= part["refusal"].as_str().is_some_and(|it| !it.is_empty());
    partial.count(
        usage["prompt_tokens"].as_u64(),
        usage["completion_tokens"].as_u64(),
    );
    partial.ending = match choice["finish_reason"].as_str() {
        None | Some("" | "error" | "abort") => partial.ending,
        Some("length" | "model_length") => Some(Ending::CutOff),
        Some("content_filter") => Some(Ending::Refused),
        Some(_) => Some(Ending::Complete),
    };
}
