//! The studio's routes. They only read, and nothing but the store's database.

use std::path::PathBuf;
use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use evolve::Store;

use crate::failure::Failure;

/// Even opened in a tab of its own, a game has no origin, so it cannot read the workshop's data.
const SANDBOX: &str = "sandbox allow-scripts";
/// A free-form game brings its own code, which gets no network either.
const OFFLINE: &str =
    "sandbox allow-scripts; default-src 'unsafe-inline' 'unsafe-eval' data: blob:";
/// Without an origin, touching storage throws, which would stop a game that keeps a best score.
const STORAGE: &str = r#"<script>for (const name of ["localStorage", "sessionStorage"]) try { window[name]; } catch {
const kept = {}, value = Object.setPrototypeOf(kept, { getItem: (key) => (Object.hasOwn(kept, key) ? kept[key] : null),
setItem(key, text) { kept[key] = String(text); }, removeItem(key) { delete kept[key]; },
clear() { for (const key of Object.keys(kept)) delete kept[key]; } });
Object.defineProperty(window, name, { value }); }</script>"#;

type Folder = State<Arc<PathBuf>>;

pub fn routes(folder: PathBuf) -> Router {
    Router::new()
        .route("/api/lineages", get(lineages))
        .route("/api/lineages/{id}", get(versions))
        .route("/api/versions/{id}/page", get(page))
        .with_state(Arc::new(folder))
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let (Self::Check(message) | Self::Unusable(message)) = self;
        (StatusCode::INTERNAL_SERVER_ERROR, message).into_response()
    }
}

fn not_found() -> Response {
    (
        StatusCode::NOT_FOUND,
        "The store holds nothing with that id.",
    )
        .into_response()
}

async fn lineages(State(folder): Folder) -> Result<Response, Failure> {
    let headings = Store::open(&folder)?
        .map(|store| store.lineages())
        .transpose()?;
    Ok(Json(headings.unwrap_or_default()).into_response())
}

async fn versions(State(folder): Folder, Path(id): Path<String>) -> Result<Response, Failure> {
    let versions = Store::open(&folder)?
        .map(|store| store.versions(&id))
        .transpose()?;
    let found = versions.filter(|it| !it.is_empty());
    Ok(found.map_or_else(not_found, |it| Json(it).into_response()))
}

async fn page(State(folder): Folder, Path(id): Path<String>) -> Result<Response, Failure> {
    let found = Store::open(&folder)?
        .map(|store| store.version(&id))
        .transpose()?;
    let Some((_, version)) = found.flatten() else {
        return Ok(not_found());
    };
    if version.is_free_form() {
        let html = Html(with_storage(version.source));
        return Ok(([(header::CONTENT_SECURITY_POLICY, OFFLINE)], html).into_response());
    }
    let html = evolve::page::write(&super::template()?, &version)?;
    Ok(([(header::CONTENT_SECURITY_POLICY, SANDBOX)], Html(html)).into_response())
}

/// The stand-in goes before all but the doctype, which must stay first.
fn with_storage(mut html: String) -> String {
    if html.contains("localStorage") || html.contains("sessionStorage") {
        let doctype = html.to_ascii_lowercase().find("<!doctype");
        let end = doctype.filter(|at| !html[..*at].contains("<script"));
        let end = end.and_then(|at| Some(at + html[at..].find('>')? + 1));
        html.insert_str(end.unwrap_or(0), STORAGE);
    }
    html
}
