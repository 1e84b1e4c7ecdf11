//! Serves the game's folder to the browser, and refuses every other request.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use crate::address::Address;
use crate::{Check, Finding, Page};

/// Each tab has its own origin, so that nothing stored carries over. It is this prefix, a number,
/// and a suffix that can never resolve. Under `https` a game has modules, storage and `fetch`.
pub const ORIGIN_PREFIX: &str = "https://game-";
const ORIGIN_SUFFIX: &str = ".invalid/";
const MAX_REFUSALS: usize = 20;

pub struct FileServer {
    page: Page,
    pub refusals: Vec<Finding>,
}

/// The path in the game's folder that an address names.
pub fn local_path(url: &str) -> Option<String> {
    let numbered = url.strip_prefix(ORIGIN_PREFIX)?;
    let path = numbered
        .trim_start_matches(|it: char| it.is_ascii_digit())
        .strip_prefix(ORIGIN_SUFFIX)?;
    match Address::resolve("", &format!("./{path}")) {
        Address::Local(path) => Some(path),
        _ => None,
    }
}

impl FileServer {
    pub fn new(page: &Page) -> Self {
        Self {
            page: page.clone(),
            refusals: Vec::new(),
        }
    }

    pub fn url(&self, tab: u64) -> String {
        format!(
            "{ORIGIN_PREFIX}{tab}{ORIGIN_SUFFIX}{}",
            utf8_percent_encode(self.page.name(), NON_ALPHANUMERIC)
        )
    }

    /// The protocol call that answers an intercepted request.
    pub fn answer(&mut self, paused: &Value) -> (&'static str, Value) {
        let (id, kind) = (
            &paused["requestId"],
            paused["resourceType"].as_str().unwrap_or_default(),
        );
        let url = paused["request"]["url"].as_str().unwrap_or_default();
        let Some(path) = local_path(url) else {
            self.refuse(url, kind, "is remote, and the game gets no network");
            return (
                "Fetch.failRequest",
                json!({"requestId": id, "errorReason": "Aborted"}),
            );
        };
        let path = if path.is_empty() {
            self.page.name().into()
        } else {
            path
        };
        let guess = mime_guess::from_path(&path).first_or_octet_stream();
        // Code is sent as the static check read it, in UTF-8, whatever encoding it was saved in or
        // declares.
        let as_text = |kind: &str| {
            let bytes = self.page.text(&path).map(|it| it.as_bytes().to_vec());
            (bytes, format!("{kind}; charset=utf-8"))
        };
        let (body, media) = match kind {
            "Document" => as_text("text/html"),
            "Script" if guess.subtype() != "json" && guess.subtype() != "css" => {
                as_text("text/javascript")
            }
            _ => (self.page.bytes(&path), guess.to_string()),
        };
        if body.is_none() {
            self.refuse(&path, kind, "is missing");
        }
        let response = json!({
            "requestId": id,
            "responseCode": if body.is_some() { 200 } else { 404 },
            "responseHeaders": [{"name": "Content-Type", "value": media}],
            "body": STANDARD.encode(body.unwrap_or_default()),
        });
        ("Fetch.fulfillRequest", response)
    }

    fn refuse(&mut self, name: &str, kind: &str, problem: &str) {
        let is_needed = match kind {
            _ if name.contains("favicon") => return,
            "Script" | "Image" => true,
            // These are only notes: a game that needs one of them will fail some other check.
            "Stylesheet" | "Font" | "Media" | "Fetch" | "XHR" | "Document" => false,
            _ => return,
        };
        let hint = "Keep all that the game needs in its page or its folder.";
        let mut finding =
            Finding::fault(Check::File, format!("{name} {problem}."), hint).fault_if(is_needed);
        if let Some(offset) = self.page.html().find(name) {
            finding = finding.at(
                self.page.name(),
                crate::code::line_at(self.page.html(), offset),
            );
        }
        if self.refusals.len() < MAX_REFUSALS && !self.refusals.contains(&finding) {
            self.refusals.push(finding);
        }
    }
}
