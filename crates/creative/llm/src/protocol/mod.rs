//! What the three protocols share: the optional parts of a request, and a reply as it arrives.

pub mod anthropic;
pub mod ollama;
pub mod openai;

use serde_json::Value;

use crate::retry::Complaint;
use crate::{Ending, Request, Usage, tokens};

/// Fields that some models reject and that we can do without, with the words that name each.
const OPTIONAL: [(&str, &[&str]); 4] = [
    ("temperature", &["temperature"]),
    ("seed", &["seed"]),
    ("stream_options", &["stream_options", "include_usage"]),
    ("response_format", &["response_format", "json_schema"]),
];

/// What this service has been found not to take.
#[derive(Default)]
pub struct Quirks {
    rejected: Vec<&'static str>,
    /// It wants `max_completion_tokens` in place of `max_tokens`.
    pub newer_limit: bool,
}

impl Quirks {
    pub fn strip(&self, body: &mut Value) {
        if let Some(fields) = body.as_object_mut() {
            fields
                .retain(|name, value| !value.is_null() && !self.rejected.contains(&name.as_str()));
        }
    }

    /// Whether the complaint about `sent` taught us something that makes another try worthwhile.
    pub fn learn(&mut self, complaint: &Complaint, sent: &Value) -> bool {
        let asks_for_newer = complaint.mentions(&["max_completion_tokens"])
            && complaint.mentions(&["unsupported", "not supported"]);
        if asks_for_newer && !self.newer_limit {
            self.newer_limit = true;
            return true;
        }
        let blamed = OPTIONAL
            .iter()
            .find(|(field, words)| sent.get(field).is_some() && complaint.mentions(words));
        self.rejected.extend(blamed.map(|it| it.0));
        blamed.is_some()
    }
}

#[derive(Default)]
pub struct Arrival {
    pub text: String,
    /// Bytes of text and of reasoning.
    pub bytes: usize,
    /// Each holds a token at least.
    pub pieces: u64,
    pub input: Option<u64>,
    pub output: Option<u64>,
    pub refused: bool,
    pub ending: Option<Ending>,
    /// Whether any event was of this protocol.
    pub understood: bool,
}

impl Arrival {
    fn write(&mut self, piece: &Value) {
        self.text += piece.as_str().unwrap_or_default();
        self.think(piece);
    }

    fn think(&mut self, piece: &Value) {
        let bytes = piece.as_str().map_or(0, str::len);
        self.bytes += bytes;
        self.pieces += u64::from(bytes > 0);
    }

    /// Some servers send zeros until the last event, and some always.
    fn count(&mut self, input: Option<u64>, output: Option<u64>) {
        self.input = input.filter(|it| *it > 0).or(self.input);
        self.output = output.filter(|it| *it > 0).or(self.output);
    }

    pub fn usage(&self, request: &Request) -> Usage {
        let likely = tokens::likely(self.bytes).min(request.max_tokens.into());
        // A count that came before the reply's end is not its final count.
        let output = self.output.filter(|_| self.ending.is_some());
        Usage {
            input: self.input.unwrap_or_else(|| request.likely_tokens()),
            output: output.unwrap_or(likely),
            estimated: self.input.is_none() || (output.is_none() && likely > 0),
        }
    }
}
