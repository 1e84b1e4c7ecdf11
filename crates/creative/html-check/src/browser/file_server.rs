//! Serves the game's folder and its libraries to the browser, and refuses every other request.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use std::collections::BTreeMap;

use crate::address::Address;
use crate::code::without_library_hashes;
use crate::libraries::{Request, Unavailable, vendored};
use crate::{Check, Finding, Page};

/// Each tab has its own origin, so that nothing stored carries over. It is this prefix, a number,
/// and a suffix that can never resolve. Under `https` a game has modules, storage and `fetch`.
pub const ORIGIN_PREFIX: &str = "https://game-";
const ORIGIN_SUFFIX: &str = ".invalid/";
const MAX_REFUSALS: usize = 20;

pub struct FileServer {
    page: Page,
    pub refusals: Vec<Finding>,
    /// The response for each CDN address that has been asked for, since each tab asks again.
    library_responses: BTreeMap<String, Result<Value, Unavailable>>,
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
            library_responses: BTreeMap::new(),
        }
    }

    pub fn serves(&self, page: &Page) -> bool {
        self.page == *page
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
            return match self.library(url, kind) {
                Some(mut response) => {
                    response["requestId"] = id.clone();
                    ("Fetch.fulfillRequest", response)
                }
                None => (
                    "Fetch.failRequest",
                    json!({"requestId": id, "errorReason": "Aborted"}),
                ),
            };
        };
        let path = if path.is_empty() {
            self.page.name().into()
        } else {
            path
        };
        let guess = mime_guess::from_path(&path).first_or_octet_stream();
        // Code is sent as the static check read it, in UTF-8, whatever encoding it was saved in or
        // declares.
        let as_text = |kind: &str, adapt: &dyn Fn(&str) -> String| {
            let bytes = self.page.text(&path).map(|it| adapt(&it).into_bytes());
            (bytes, format!("{kind}; charset=utf-8"))
        };
        let (body, media) = match kind {
            "Document" => as_text("text/html", &without_library_hashes),
            "Script" if guess.subtype() != "json" && guess.subtype() != "css" => {
                as_text("text/javascript", &|it| match self.page.is_library(&path) {
                    true => vendored::named(it, &path),
                    false => it.into(),
                })
            }
            _ => (self.page.bytes(&path), guess.to_string()),
        };
        if body.is_none() {
            self.refuse(&path, kind, "is missing");
        }
        let status = if body.is_some() { 200 } else { 404 };
        // Opened as a file, a game may load a library over plain `http:`. Under `https:` it may not.
        let upgrade = ("Content-Security-Policy", "upgrade-insecure-requests");
        let headers = [("Content-Type", media.as_str()), upgrade];
        let mut response = response(status, &headers, &body.unwrap_or_default());
        response["requestId"] = id.clone();
        ("Fetch.fulfillRequest", response)
    }

    /// The response for a remote address, if it is a library's that can be had.
    fn library(&mut self, url: &str, kind: &str) -> Option<Value> {
        let Some(request) = Request::parse(url).filter(|_| kind != "Document") else {
            self.refuse(url, kind, "is remote, and the game gets no network");
            return None;
        };
        if !self.library_responses.contains_key(url) {
            let response = self.library_response(&request);
            self.library_responses.insert(url.into(), response);
        }
        let failure = match self.library_responses[url].clone() {
            Ok(response) => return Some(response),
            Err(failure) => failure,
        };
        self.add_refusal(url, failure.finding(&request, kind == "Script"));
        None
    }

    fn library_response(&self, request: &Request) -> Result<Value, Unavailable> {
        let (file, anyone) = (
            self.page.library(request)?,
            ("Access-Control-Allow-Origin", "*"),
        );
        Ok(match &file.moved_to {
            Some(address) => response(302, &[("Location", address), anyone], &[]),
            None => response(200, &[("Content-Type", &file.kind), anyone], &file.bytes),
        })
    }

    fn refuse(&mut self, name: &str, kind: &str, problem: &str) {
        let is_needed = match kind {
            _ if name.contains("favicon") => return,
            // The static check has judged each remote script that the page cannot start without.
            // One that is added later is most often for advertising or statistics.
            "Script" => !name.contains("://"),
            "Image" => true,
            // These are only notes: a game that needs one of them will fail some other check.
            "Stylesheet" | "Font" | "Media" | "Fetch" | "XHR" | "Document" => false,
            _ => return,
        };
        let hint = "Keep all that the game needs in its page or its folder.";
        let finding = Finding::fault(Check::File, format!("{name} {problem}."), hint);
        self.add_refusal(name, finding.fault_if(is_needed));
    }

    fn add_refusal(&mut self, name: &str, mut finding: Finding) {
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

fn response(status: u16, headers: &[(&str, &str)], body: &[u8]) -> Value {
    let headers = headers
        .iter()
        .map(|it| json!({"name": it.0, "value": it.1}));
    let headers: Vec<_> = headers.collect();
    json!({"responseCode": status, "responseHeaders": headers, "body": STANDARD.encode(body)})
}
