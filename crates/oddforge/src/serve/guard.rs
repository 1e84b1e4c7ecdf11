//! Keeps other sites out: those that reach loopback under their own name (DNS rebinding), and
//! those that a browser on this machine has open.

use axum::extract::Request;
use axum::http::uri::Authority;
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

pub async fn only_our_pages(request: Request, next: Next) -> Response {
    if let Some(reason) = objection(&request) {
        return (StatusCode::FORBIDDEN, reason).into_response();
    }
    let mut response = next.run(request).await;
    // In another site's frame, a click meant for that site could start a run.
    let only_ours = HeaderValue::from_static("SAMEORIGIN");
    (response.headers_mut()).insert(header::X_FRAME_OPTIONS, only_ours);
    response
}

fn objection(request: &Request) -> Option<&'static str> {
    let said = |name: &str| request.headers().get(name)?.to_str().ok();
    let is_ours = |host: &&str| {
        let names = ["127.0.0.1", "localhost"];
        Authority::try_from(*host).is_ok_and(|it| {
            names
                .iter()
                .any(|name| it.host().eq_ignore_ascii_case(name))
        })
    };
    let Some(host) = said("host").filter(is_ours) else {
        return Some("Open Oddforge as 127.0.0.1 or localhost.");
    };
    let origin = said("origin").and_then(|it| it.strip_prefix("http://"));
    let is_change = ![Method::GET, Method::HEAD].contains(request.method());
    if is_change && !origin.is_some_and(|it| it.eq_ignore_ascii_case(host)) {
        return Some("Only Oddforge's own pages may change anything. Send its address as Origin.");
    }
    // Another site may link to a page, but may not load the API as a script or a picture.
    let is_foreign =
        said("sec-fetch-site").is_some_and(|it| !["same-origin", "none"].contains(&it));
    (is_foreign && request.uri().path().starts_with("/api/"))
        .then_some("Only Oddforge's own pages may read this.")
}
