//! What a model service sends: each protocol's stream, and the page, JSON or edits in its text.

use std::sync::LazyLock;

use llm::{Client, Endpoint, Limits, edit, text};
use serde_json::{Map, Value};

use super::files_in;

const PAGE: &str = "<!doctype html>\n<html>\n  <script>\n  let é = 1;\n\n  é += 1;\n</html>";

/// They are never asked, so they connect to nothing.
static CLIENTS: LazyLock<[Client; 3]> = LazyLock::new(|| {
    ["openai:m", "anthropic:m", "ollama:m"].map(|model| {
        let key = |name: &str| name.ends_with("KEY").then(|| "sk-a-made-up-key".into());
        let endpoint = Endpoint::new(model.parse().unwrap(), Some("http://127.0.0.1"), key);
        Client::new(endpoint.unwrap(), Limits::default()).unwrap()
    })
});

pub fn seeds() -> Vec<Vec<u8>> {
    let script = files::decode(&files_in("crates/oddforge/tests/fixtures", ".script")[0]);
    let replies = script.split("\n=== ").filter(|it| it.contains("{\""));
    let mut seeds = files_in("tools/fuzz/seeds/replies", "");
    seeds.extend(replies.map(Vec::from));
    seeds
}

pub fn run(input: &[u8]) -> Option<()> {
    let streamed = CLIENTS.iter().map(|client| client.read_response(input));
    let mut replies: Vec<_> = streamed.flatten().map(|it| it.text).collect();
    replies.push(String::from_utf8_lossy(input).into());
    let mut is_read = replies.len() > 1;
    for reply in replies {
        let answer = text::answer(&reply);
        is_read |= text::fenced(&answer).is_some()
            | text::document(&answer, &["<!doctype", "<html"], "</html>").is_some()
            | text::document(&answer, &["rules 1"], "end").is_some()
            | text::json::<Map<String, Value>>(&answer).is_ok()
            | edit::apply(&answer, PAGE).is_some();
    }
    is_read.then_some(())
}
