//! Asks language models, over the OpenAI, Anthropic and Ollama protocols.
//!
//! An [`Endpoint`] says where a [`Model`] is served. A [`Client`] streams each [`Request`] to it
//! under a [`Budget`], retrying what is worth retrying. [`text`] and [`edit`] get the useful part
//! out of a [`Reply`]. The key goes into one header, and is struck from all that comes back.

mod client;
pub mod edit;
mod endpoint;
mod error;
mod http;
mod protocol;
mod retry;
pub mod text;
mod tokens;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use client::{Client, Limits, Progress};
pub use endpoint::{Endpoint, Model, Provider};
pub use error::Error;
pub use tokens::{Budget, Usage};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub system: String,
    pub user: String,
    /// The most tokens in the reply, reasoning included.
    pub max_tokens: u32,
    pub temperature: Option<f64>,
    pub seed: Option<u32>,
    /// Enforced by the services that can. Set it with [`Request::expecting`].
    pub schema: Option<Value>,
}

impl Request {
    /// Asks for JSON. A service may hold the model to a schema without showing it, or ignore it,
    /// so the prompt repeats it.
    pub fn expecting(mut self, schema: Value) -> Self {
        self.user +=
            &format!("\n\nAnswer with one JSON object, and nothing else. Its schema:\n{schema}");
        self.schema = Some(schema);
        self
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reply {
    /// As it was sent, less any reasoning that came in a field of its own.
    pub text: String,
    pub ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Complete,
    /// It ran out of tokens or of context.
    CutOff,
    Refused,
}
