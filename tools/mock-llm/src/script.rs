//! What a test's script is given, and what it answers with.

use serde_json::Value;

/// A request for a completion, as the server received it.
#[derive(Clone, Debug)]
pub struct Request {
    pub route: String,
    /// The request line and the headers, in lower case, one a line.
    pub headers: String,
    pub body: Value,
}

/// How the server answers one request.
#[derive(Clone, Debug)]
pub enum Response {
    /// A complete reply.
    Text(String),
    /// Reasons in secret for this many tokens, and then gives the text. If that fills the request's
    /// limit, the reply is cut off with no text.
    Reasoned(u64, String),
    /// Ends as a reply that reached its limit does.
    CutOff(String),
    Refuse(String),
    /// Hangs up before the reply's end.
    HangUp(String),
    /// Sends the protocol's error event after this text.
    Overload(String),
    /// A complete reply, which reports that only this many tokens of the prompt were read.
    PartlyRead(String, u64),
    /// A status, header lines that each end in CRLF, and a body.
    Raw(u16, String, String),
    /// Sends nothing until the client leaves.
    Stall,
}

impl Request {
    pub fn system(&self) -> &str {
        let first = &self.body["messages"][0]["content"];
        let system = self.body.get("system").or(self.body.get("instructions"));
        system.unwrap_or(first).as_str().unwrap_or_default()
    }

    pub fn user(&self) -> &str {
        let messages = self.body.get("messages").unwrap_or(&self.body["input"]);
        let last = messages.as_array().and_then(|it| it.last());
        let content = last.map_or(messages, |it| &it["content"]);
        // With a picture, the text is the last of the content's parts.
        let part = content.as_array().and_then(|it| it.last());
        (part.map_or(content, |it| &it["text"]).as_str()).unwrap_or_default()
    }

    /// The reply limit, under whichever name the protocol gives it.
    pub fn limit(&self) -> u64 {
        let places = [
            "/max_tokens",
            "/max_completion_tokens",
            "/max_output_tokens",
            "/options/num_predict",
        ];
        let limit = places.iter().find_map(|it| self.body.pointer(it)?.as_u64());
        limit.unwrap_or(u64::MAX)
    }

    /// The server counts four bytes as a token.
    pub fn tokens(&self) -> u64 {
        (self.system().len() + self.user().len()).div_ceil(4) as u64
    }
}
