//! Refuses requests that reach loopback under another site's name (DNS rebinding).

use axum::extract::Request;
use axum::http::uri::Authority;
use axum::http::{StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

pub async fn only_this_machine(request: Request, next: Next) -> Response {
    let authority = request.headers().get(header::HOST);
    let authority = authority.and_then(|value| Authority::try_from(value.as_bytes()).ok());
    let is_ours = authority.is_some_and(|authority| {
        ["127.0.0.1", "localhost"]
            .iter()
            .any(|name| authority.host().eq_ignore_ascii_case(name))
    });
    if is_ours {
        next.run(request).await
    } else {
        (
            StatusCode::FORBIDDEN,
            "Open Oddforge as 127.0.0.1 or localhost.",
        )
            .into_response()
    }
}
