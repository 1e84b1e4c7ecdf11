//! The studio's routes. They look ids up in the store, and never open a file by a name from a
//! request.

mod archive;
mod lineages;
mod paste;
mod recorded;
mod runs;
mod uploads;

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use axum::extract::{DefaultBodyLimit, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use lineage::catalogue::Catalogue;
use lineage::{Cause, Refusal, transfer};
use runner::{BackgroundRuns, Runner};
use serde_json::json;

pub struct Studio {
    folder: PathBuf,
    runner: Runner,
    runs: BackgroundRuns,
    /// The archive's search index, with the edition of the store that it was built from.
    catalogue: Mutex<Option<(i64, Catalogue)>>,
}

type Shared = State<Arc<Studio>>;

pub fn routes(folder: PathBuf, runner: Runner) -> Router {
    let studio = Studio {
        runs: BackgroundRuns::new(folder.clone(), runner.clone()),
        folder,
        runner,
        catalogue: Mutex::default(),
    };
    Router::new()
        .route("/api/studio", get(about))
        .route("/api/lineages", get(lineages::list).post(runs::start))
        .route(
            "/api/lineages/{id}",
            get(lineages::versions).delete(lineages::delete),
        )
        .route("/api/lineages/{id}/outline", get(lineages::overview))
        .route("/api/lineages/{id}/file", get(lineages::export))
        .route("/api/lineages/{id}/orders", post(runs::order))
        .route("/api/lineages/{id}/cancel", post(runs::cancel))
        .route("/api/lineages/{id}/prompt", get(paste::prompt))
        .route("/api/lineages/{id}/reply", post(paste::reply))
        .route("/api/versions/{id}", get(lineages::version))
        .route("/api/versions/{id}/page", get(lineages::page))
        .route("/api/versions/{id}/picture", get(lineages::picture))
        .route(
            "/api/versions/{id}/run",
            (get(recorded::read).post(recorded::keep)).delete(recorded::remove),
        )
        .route("/api/runs", get(runs::list))
        .route("/api/archive/search", post(archive::search))
        .route(
            "/api/archive/file",
            get(archive::export).post(archive::merge),
        )
        .route("/api/imports", post(uploads::import))
        .route("/api/checks", post(uploads::check))
        .route("/api/frames", post(uploads::frame))
        .layer(DefaultBodyLimit::max((transfer::LIMIT_MB as usize) << 20))
        .with_state(Arc::new(studio))
}

async fn about(State(studio): Shared) -> Response {
    let model = studio.runner.model.as_ref().map(|it| it.name());
    Json(json!({"model": model})).into_response()
}

/// Does `work` off the server's one thread, and sends a refusal as JSON.
async fn answer<T: IntoResponse>(
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Response {
    let respond = move || work().map(IntoResponse::into_response);
    let done = tokio::task::spawn_blocking(respond).await;
    done.unwrap_or_else(|_| Err(Refusal::own_fault()))
        .unwrap_or_else(|refusal| {
            let status = match refusal.cause {
                Cause::Missing => StatusCode::NOT_FOUND,
                Cause::Busy => StatusCode::CONFLICT,
                Cause::Failed => StatusCode::INTERNAL_SERVER_ERROR,
                _ => StatusCode::UNPROCESSABLE_ENTITY,
            };
            (status, Json(refusal)).into_response()
        })
}
