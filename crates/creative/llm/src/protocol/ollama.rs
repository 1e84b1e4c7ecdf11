//! Ollama's own chat API, the only one of its two that can set the context's size.

use serde_json::{Value, json};

use super::Arrival;
use crate::{Ending, Endpoint, Request};

pub const ROUTE: &str = "/api/chat";
pub const SHOW: &str = "/api/show";
const SMALLEST_WINDOW: u64 = 8192;

/// The longest context that the model was trained for, from the answer to [`SHOW`].
pub fn context_of(shown: &Value) -> Option<u64> {
    let facts = &shown["model_info"];
    let family = facts["general.architecture"].as_str()?;
    facts[format!("{family}.context_length")].as_u64()
}

/// A context with room to spare. Each new size reloads the model, so sizes are few.
pub fn window_for(request: &Request) -> u64 {
    let needed = request.likely_tokens() * 5 / 4 + u64::from(request.max_tokens);
    needed.next_power_of_two().max(SMALLEST_WINDOW)
}

pub fn body(endpoint: &Endpoint, request: &Request, window: u64) -> Value {
    let mut options = json!({"num_ctx": window, "num_predict": request.max_tokens});
    if let Some(temperature) = request.temperature {
        options["temperature"] = temperature.into();
    }
    if let Some(seed) = request.seed {
        options["seed"] = seed.into();
    }
    json!({
        "model": endpoint.model.name,
        "messages": [
            {"role": "system", "content": request.system},
            {"role": "user", "content": request.user},
        ],
        "options": options,
        "format": request.schema,
        // Otherwise it makes room by forgetting some of the prompt, and answers 200.
        "truncate": false,
        "shift": false,
        "stream": true,
    })
}

pub fn read(event: &Value, arrival: &mut Arrival) {
    arrival.understood |= event["done"].is_boolean();
    arrival.write(&event["message"]["content"]);
    arrival.think(&event["message"]["thinking"]);
    if event["done"] == true {
        arrival.count(
            event["prompt_eval_count"].as_u64(),
            event["eval_count"].as_u64(),
        );
        arrival.ending = Some(match event["done_reason"].as_str() {
            Some("length") => Ending::CutOff,
            _ => Ending::Complete,
        });
    }
}
