//! A picture in a request. The forms are those of the makers' SDKs, and the errors' words are from
//! public bug reports.

use llm::Request;
use mock_llm::Server;
use serde_json::json;

use crate::{ask, client, error_response, request, say};

const ADDRESS: &str = "data:image/png;base64,AAAA";

fn pictured() -> Request {
    Request {
        picture: Some("AAAA".into()),
        ..request()
    }
}

#[test]
fn each_protocol_carries_a_picture_in_its_own_form() {
    let source = json!({"type": "base64", "media_type": "image/png", "data": "AAAA"});
    for (provider, place, expected) in [
        (
            "openai",
            "/messages/1/content/0",
            json!({"type": "image_url", "image_url": {"url": ADDRESS}}),
        ),
        (
            "openai",
            "/input/0/content/0",
            json!({"type": "input_image", "image_url": ADDRESS, "detail": "auto"}),
        ),
        (
            "anthropic",
            "/messages/0/content/0",
            json!({"type": "image", "source": source}),
        ),
        ("ollama", "/messages/1/images", json!(["AAAA"])),
    ] {
        let server = Server::start(move |heard| {
            match place.starts_with("/input") && heard.body.get("input").is_none() {
                true => error_response(404, "This model is only supported in v1/responses."),
                false => say("Seen."),
            }
        });
        ask(&mut client(provider, &server.url), &pictured()).unwrap();
        let heard = server.requests().pop().unwrap();
        assert_eq!(heard.body.pointer(place), Some(&expected), "{provider}");
        assert_eq!(heard.user(), "A rhyme?");
    }
}

#[test]
fn a_model_that_cannot_see_is_asked_without_the_picture_from_then_on() {
    for (status, message) in [
        (
            400,
            "Invalid content type. image_url is only supported by certain models.",
        ),
        (404, "No endpoints found that support image input"),
        (
            500,
            "image input is not supported - hint: you may need to provide the mmproj",
        ),
    ] {
        let server = Server::start(move |heard| match heard.body.to_string().contains("AAAA") {
            true => error_response(status, message),
            false => say("Read."),
        });
        let mut client = client("openai", &server.url);
        for _ in 0..2 {
            assert_eq!(ask(&mut client, &pictured()).unwrap().text, "Read.");
        }
        assert_eq!(server.requests().len(), 3, "{message}");
    }
}
