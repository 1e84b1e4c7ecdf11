//! The client against scripted loopback servers, and the clean-up of replies.

mod faults;
mod pictures;
mod protocols;
mod reasoning;
mod replies;

use llm::{Budget, Client, Endpoint, Error, Limits, Reply, Request};
use mock_llm::Response;

const PROVIDERS: [&str; 3] = ["openai", "anthropic", "ollama"];
const KEY: &str = "sk-made-up-for-this-test";

fn client_with(provider: &str, url: &str, limits: Limits) -> Client {
    let model = format!("{provider}:toy:1b").parse().unwrap();
    let endpoint = Endpoint::new(model, Some(url), |_| Some(KEY.into())).unwrap();
    Client::new(endpoint, limits).unwrap()
}

fn client(provider: &str, url: &str) -> Client {
    client_with(provider, url, Limits::default())
}

/// Sixteen bytes, which the server counts as four tokens.
fn request() -> Request {
    Request {
        system: "Be brief".into(),
        user: "A rhyme?".into(),
        max_tokens: 4096,
        temperature: Some(0.5),
        seed: Some(7),
        schema: None,
        picture: None,
    }
}

fn ask(client: &mut Client, request: &Request) -> Result<Reply, Error> {
    client.ask(request, &mut Budget::of(u64::MAX), &mut |_| {})
}

fn say(text: &str) -> Response {
    Response::Text(text.into())
}

/// It asks for no wait, so that a retry costs the test no time.
fn error_response(status: u16, message: &str) -> Response {
    let body = serde_json::json!({"error": {"message": message}});
    Response::Raw(status, "retry-after-ms: 0\r\n".into(), body.to_string())
}

fn raw(body: &str) -> Response {
    Response::Raw(200, String::new(), body.into())
}
