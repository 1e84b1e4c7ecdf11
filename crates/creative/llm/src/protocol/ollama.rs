//! Ollama's own chat API. Its OpenAI-compatible API cannot set the context's size.

use serde_json::{Value, json};

use super::PartialReply;
use crate::{Ending, Endpoint, Request};

pub const ROUTE: &str = "/api/chat";
pub const SHOW_ROUTE: &str = "/api/show";
const MIN_CONTEXT_TOKENS: u64 = 8192;

/// The longest context that the model was trained for, from the answer to [`SHOW_ROUTE`].
pub fn context_of(shown: &Value) -> Option<u64> {
    let facts = &shown["model_info"];
    let family = facts["general.architecture"].as_str()?;
    facts[format!("{family}.context_length")].as_u64()
}

/// A context size with room to spare. Each new size reloads the model, so sizes are powers of two.
pub fn window_for(request: &Request) -> u64 {
    let needed = request.estimated_tokens() * 5 / 4 + u64::from(request.max_tokens);
    needed.next_power_of_two().max(MIN_CONTEXT_TOKENS)
}

pub fn body(endpoint: &Endpoint, request: &Request, window: u64) -> Value {
    let mut options = json!({"num_ctx": window, "num_predict": request.max_tokens});
    if let Some(temperature) = request.temperature {
        options["temperature"] = temperature.into();
    }
    if let Some(seed) = request.seed {
        options["seed"] = seed.into();
    }
    let mut message = json!({"role": "user", "content": request.user});
    if let Some(picture) = &request.picture {
        message["images"] = json!([picture]);
    }
    json!({
        "model": endpoint.model.name,
        "messages": [
            {"role": "system", "content": request.system},
            message,
        ],
        "options": options,
        "format": request.schema,
        // Without these, Ollama drops part of a prompt that is too long, and still answers 200.
        "truncate": false,
        "shift": false,
        "stream": true,
    })
}

pub fn read(event: &Value, partial: &mut PartialReply) {
    partial.is_recognised |= event["done"].is_boolean();
    partial.add_text(&event["message"]["content"]);
    partial.count_piece(&event["message"]["thinking"]);
    if event["done"] == true {
        partial.count(
            event["prompt_eval_count"].as_u64(),
            event["eval_count"].as_u64(),
        );
        partial.ending = Some(match event["done_reason"].as_str() {
            Some("length") => Ending::CutOff,
            _ => Ending::Complete,
        });
    }
}
