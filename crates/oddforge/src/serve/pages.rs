//! Serves the site's files as a static host would.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::{StatusCode, Uri, header};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::get;

use crate::site::Site;

const NOT_FOUND: &str = "<!doctype html><title>Not found</title>\
    <p>There is no such page. <a href=\"/\">Back to the workshop</a>.";

pub fn routes(site: Site) -> Router {
    Router::new().fallback(get(page)).with_state(Arc::new(site))
}

async fn page(State(site): State<Arc<Site>>, uri: Uri) -> Response {
    let mut path = uri.path().trim_start_matches('/').to_owned();
    if path.is_empty() || path.ends_with('/') {
        path.push_str("index.html");
    }
    if let Some(bytes) = site.file(&path) {
        let kind = mime_guess::from_path(&path).first_or_octet_stream();
        let kind = match kind.as_ref() {
            "text/plain" => "text/plain; charset=utf-8",
            other => other,
        };
        // The names under assets/ hold a hash of their contents.
        let lasting = path.starts_with("assets/");
        let headers = [
            (header::CONTENT_TYPE, kind),
            (
                header::CACHE_CONTROL,
                if lasting {
                    "max-age=31536000, immutable"
                } else {
                    "no-cache"
                },
            ),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        ];
        return (headers, bytes.clone()).into_response();
    }
    if site.file(&format!("{path}/index.html")).is_some() {
        let query = uri
            .query()
            .map(|query| format!("?{query}"))
            .unwrap_or_default();
        return Redirect::temporary(&format!("/{path}/{query}")).into_response();
    }
    (StatusCode::NOT_FOUND, Html(NOT_FOUND)).into_response()
}
