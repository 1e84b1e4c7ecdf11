//! Tells temporary failures from permanent ones, and decides how long to wait before a retry.

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};
use ureq::http::HeaderMap;

use crate::{Endpoint, Error, Provider, Request};

/// If a service asks for a longer wait than this, the request fails instead, as in the providers'
/// SDKs.
pub const MAX_RETRY_WAIT: Duration = Duration::from_secs(120);
const MAX_MESSAGE_CHARS: usize = 300;

/// How one attempt failed.
pub enum Fault {
    /// The service answered with an error, as a status or in the stream.
    ErrorResponse(ErrorResponse),
    /// The connection could not be made.
    NoConnection(String),
    /// The connection broke, or the service fell silent.
    Broken(String),
    /// The response is not in this provider's protocol.
    WrongProtocol(String),
}

pub struct ErrorResponse {
    pub status: u16,
    pub body: String,
    pub wait: Option<Duration>,
    /// The `x-should-retry` header.
    pub should_retry: Option<bool>,
}

impl ErrorResponse {
    pub fn of_response(status: u16, headers: &HeaderMap, body: String) -> Self {
        let header = |name| Some(headers.get(name)?.to_str().ok()?.trim());
        let seconds = |name, unit| duration(header(name)?, unit);
        let date = || {
            let date = httpdate::parse_http_date(header("retry-after")?).ok()?;
            Some(date.duration_since(SystemTime::now()).unwrap_or_default())
        };
        let json = serde_json::from_str(&body).unwrap_or_default();
        Self {
            status,
            body,
            wait: seconds("retry-after-ms", 0.001)
                .or_else(|| seconds("retry-after", 1.0))
                .or_else(date)
                .or_else(|| retry_delay(error_in(&json)?)),
            should_retry: header("x-should-retry").and_then(|it| it.parse().ok()),
        }
    }

    /// The error that an event reports, if any, in a stream that began with status 200. It may carry
    /// a status of its own.
    pub fn in_stream(event: &Value) -> Option<Self> {
        let error = error_in(event)?;
        let status = match (error["type"].as_str(), error["code"].as_str()) {
            (Some("invalid_request_error"), _) | (_, Some("invalid_prompt")) => 400,
            (Some("authentication_error"), _) => 401,
            (Some("billing_error"), _) => 402,
            (Some("overloaded_error"), _) => 529,
            _ => 500,
        };
        let own = error["code"].as_u64().filter(|it| (400..600).contains(it));
        Some(Self {
            status: own.map_or(status, |it| it as u16),
            // The rest of the event may repeat the prompt, whose words say nothing of the fault.
            body: json!({"error": error}).to_string(),
            wait: retry_delay(error),
            should_retry: None,
        })
    }

    pub fn mentions(&self, phrases: &[&str]) -> bool {
        let body = self.body.to_lowercase();
        phrases.iter().any(|it| body.contains(it))
    }

    pub fn is_about_the_request(&self) -> bool {
        matches!(self.status, 400 | 422)
    }

    /// Whether OpenAI's chat completions do not serve this model.
    pub fn asks_for_responses_api(&self) -> bool {
        matches!(self.status, 400 | 404) && self.mentions(&["v1/responses", "not a chat model"])
    }

    /// OpenAI may answer with an error, and no `finish_reason`, when reasoning fills the limit.
    pub fn is_cut_off(&self) -> bool {
        self.status == 400 && self.mentions(&["with higher max_tokens"])
    }

    /// The largest number in the message that is under `limit`.
    pub fn largest_number_under(&self, limit: u32) -> Option<u32> {
        let message = self.message();
        let words = message.split(|it: char| !it.is_alphanumeric() && it != '-');
        let numbers = words.filter_map(|it| it.parse().ok());
        numbers.filter(|it| *it < limit).max()
    }

    pub fn is_temporary(&self) -> bool {
        let by_status = matches!(self.status, 408 | 409 | 429 | 500..);
        self.should_retry.unwrap_or(by_status) && !self.is_too_long() && !self.is_unpaid()
    }

    fn is_unpaid(&self) -> bool {
        self.status == 402 || self.mentions(&["insufficient_quota", "credit balance"])
    }

    fn is_too_long(&self) -> bool {
        self.status == 413
            || self.mentions(&[
                "context_length_exceeded",
                "context length",
                "context size",
                "context window",
                "prompt is too long",
                "maximum model length",
            ])
    }

    fn message(&self) -> String {
        let json: Value = serde_json::from_str(&self.body).unwrap_or_default();
        let error = error_in(&json).unwrap_or(&json);
        let places = ["/message", "", "/detail"];
        let message = places.iter().find_map(|it| error.pointer(it)?.as_str());
        message.unwrap_or(&self.body).into()
    }

    pub fn said(&self, endpoint: &Endpoint) -> String {
        let message = quote(&self.message(), endpoint);
        match message.is_empty() {
            true => format!("status {}", self.status),
            false => format!("status {}: {message}", self.status),
        }
    }

    pub fn into_error(self, endpoint: &Endpoint, request: &Request) -> Error {
        let (said, model) = (self.said(endpoint), &endpoint.model);
        let names_model = self.mentions(&["model_not_found", "not a valid model", "invalid model"])
            || (self.status == 404 && self.mentions(&["model"]));
        match self.status {
            _ if self.is_unpaid() => Error::NoCredit { said },
            _ if self.is_too_long() => Error::TooLong {
                tokens: request.estimated_tokens(),
                said,
            },
            _ if names_model => Error::UnknownModel {
                name: model.name.clone(),
                said,
                advice: match model.provider {
                    Provider::Ollama => format!("Run `ollama pull {}`.", model.name),
                    _ => "Check its name in the service's list of models.".into(),
                },
            },
            401 | 403 => Error::WrongKey {
                variable: model.provider.key_variable(),
                said,
            },
            300..=399 | 404 | 405 => Error::NotAService {
                url: endpoint.url.clone(),
                said,
            },
            408 | 409 | 429 | 500.. => Error::Unavailable { said },
            _ => Error::Rejected { said },
        }
    }
}

/// The error in a body or an event. Gemini wraps it in an array. The Responses API sends it as an
/// event of its own, or inside the response that failed.
fn error_in(json: &Value) -> Option<&Value> {
    let places = ["/error", "/0/error", "/response/error"].iter();
    let mut found = places.filter_map(|it| json.pointer(it));
    let bare = Some(json).filter(|it| it["type"] == "error");
    found.find(|it| !it.is_null()).or(bare)
}

/// The wait that Gemini asks for among an error's details, such as `"retryDelay": "37s"`.
fn retry_delay(error: &Value) -> Option<Duration> {
    let mut details = error["details"].as_array()?.iter();
    let delay = details.find_map(|it| it["retryDelay"].as_str())?;
    duration(delay.strip_suffix('s')?, 1.0)
}

/// `unit` is in seconds.
fn duration(number: &str, unit: f64) -> Option<Duration> {
    let number = number.parse::<f64>().ok().filter(|it| *it >= 0.0)?;
    Some(Duration::try_from_secs_f64(number * unit).unwrap_or(Duration::MAX))
}

/// A service's message as one short line for a terminal, with the key removed.
pub fn quote(text: &str, endpoint: &Endpoint) -> String {
    let text = endpoint.redact(text).replace(char::is_control, " ");
    let words: Vec<_> = text.split_whitespace().collect();
    words.join(" ").chars().take(MAX_MESSAGE_CHARS).collect()
}

/// The wait before a retry: half a second, doubling up to eight. Up to a quarter is taken off at
/// random, so that clients do not all retry together.
pub fn backoff(failures: u32) -> Duration {
    let jitter = (RandomState::new().hash_one(failures) % 1000) as f64 / 4000.0;
    Duration::from_millis(250 << failures.min(5)).mul_f64(1.0 - jitter)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wait(headers: &[(&'static str, &str)]) -> Option<Duration> {
        let headers = headers
            .iter()
            .map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap()));
        ErrorResponse::of_response(429, &headers.collect(), String::new()).wait
    }

    #[test]
    fn milliseconds_come_before_seconds_and_seconds_may_be_a_date() {
        let both = [("retry-after", "9"), ("retry-after-ms", "250")];
        assert_eq!(wait(&both), Some(Duration::from_millis(250)));
        assert_eq!(wait(&both[..1]), Some(Duration::from_secs(9)));
        let past = "Sun, 06 Nov 1994 08:49:37 GMT";
        assert_eq!(wait(&[("retry-after", past)]), Some(Duration::ZERO));
        let far = "Fri, 01 Jan 2500 00:00:00 GMT";
        for excessive in [far, "1e99"] {
            assert!(wait(&[("retry-after", excessive)]) > Some(MAX_RETRY_WAIT));
        }
        for nonsense in ["soon", "-1", "NaN"] {
            assert_eq!(wait(&[("retry-after", nonsense)]), None);
        }
    }
}
