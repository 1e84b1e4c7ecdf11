//! A request to a model, and its reply.

use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub system: String,
    pub user: String,
    /// A PNG file in base64, to go with `user`. It is left out for a model that cannot see.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub picture: Option<String>,
    /// The most tokens in the reply, reasoning included.
    pub max_tokens: u32,
    pub temperature: Option<f64>,
    pub seed: Option<u32>,
    /// A JSON schema for the reply, which some services enforce. Set it with
    /// [`Request::expecting`].
    pub schema: Option<Value>,
}

impl Request {
    pub(crate) fn picture_address(&self) -> Option<String> {
        Some(format!("data:image/png;base64,{}", self.picture.as_ref()?))
    }

    /// Asks for a JSON reply. A service may enforce a schema without showing it to the model, or
    /// may ignore it, so the prompt repeats it.
    pub fn expecting(mut self, schema: Value) -> Self {
        self.user +=
            &format!("\n\nAnswer with one JSON object, and nothing else. Its schema:\n{schema}");
        self.schema = Some(schema);
        self
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reply {
    /// The reply's text, without any reasoning that came in a separate field.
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
