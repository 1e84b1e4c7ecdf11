//! What the protocols share: the optional parts of a request, and a reply as it arrives.

pub mod anthropic;
pub mod ollama;
pub mod openai;
pub mod responses;

use serde_json::Value;

use crate::retry::ErrorResponse;
use crate::{Ending, Request, Usage, tokens};

/// Fields that some models reject and that we can do without, with the words that name each.
const OPTIONAL: [(&str, &[&str]); 6] = [
    ("temperature", &["temperature"]),
    ("seed", &["seed"]),
    ("stream_options", &["stream_options", "include_usage"]),
    ("response_format", &["response_format", "json_schema"]),
    ("text", &["text.format", "json_schema"]),
    // OpenAI streams some models only to organisations that it has verified.
    ("stream", &["to stream", "'stream'"]),
];

/// The fields that this service has been found to reject.
#[derive(Default)]
pub struct RejectedFields {
    rejected: Vec<&'static str>,
    /// The service wants `max_completion_tokens` in place of `max_tokens`.
    pub newer_limit: bool,
}

impl RejectedFields {
    pub fn strip(&self, body: &mut Value) {
        if let Some(fields) = body.as_object_mut() {
            fields
                .retain(|name, value| !value.is_null() && !self.rejected.contains(&name.as_str()));
            if !fields.contains_key("stream") {
                fields.shift_remove("stream_options");
            }
        }
    }

    /// Records the field of `sent` that the error blames. Returns whether there was one, so that
    /// another try is worthwhile.
    pub fn learn(&mut self, response: &ErrorResponse, sent: &Value) -> bool {
        let asks_for_newer = response.mentions(&["max_completion_tokens"])
            && response.mentions(&["unsupported", "not supported"]);
        if asks_for_newer && !self.newer_limit {
            self.newer_limit = true;
            return true;
        }
        let blamed = OPTIONAL
            .iter()
            .find(|(field, words)| sent.get(field).is_some() && response.mentions(words));
        self.rejected.extend(blamed.map(|it| it.0));
        blamed.is_some()
    }
}

/// What has arrived of a reply so far.
#[derive(Default)]
pub struct PartialReply {
    pub text: String,
    /// Bytes of text and of reasoning.
    pub bytes: usize,
    /// How many pieces of text have arrived. Each is at least one token.
    pub pieces: u64,
    /// The service's own counts of tokens, where it has sent them.
    pub input: Option<u64>,
    pub output: Option<u64>,
    pub refused: bool,
    pub ending: Option<Ending>,
    /// Whether any event was of this protocol.
    pub is_recognised: bool,
    /// Whether the caller asked to stop while it was arriving.
    pub is_cancelled: bool,
}

impl PartialReply {
    fn add_text(&mut self, piece: &Value) {
        self.text += piece.as_str().unwrap_or_default();
        self.count_piece(piece);
    }

    fn count_piece(&mut self, piece: &Value) {
        let bytes = piece.as_str().map_or(0, str::len);
        self.bytes += bytes;
        self.pieces += u64::from(bytes > 0);
    }

    /// Records token counts. Zeros are ignored: some servers send them until the last event, and
    /// some always.
    fn count(&mut self, input: Option<u64>, output: Option<u64>) {
        self.input = input.filter(|it| *it > 0).or(self.input);
        self.output = output.filter(|it| *it > 0).or(self.output);
    }

    pub fn usage(&self, request: &Request) -> Usage {
        let estimate = tokens::estimate(self.bytes).min(request.max_tokens.into());
        // A count that came before the reply's end is not its final count.
        let output = self.output.filter(|_| self.ending.is_some());
        Usage {
            input: self.input.unwrap_or_else(|| request.estimated_tokens()),
            output: output.unwrap_or(estimate),
            estimated: self.input.is_none() || (output.is_none() && estimate > 0),
        }
    }
}
