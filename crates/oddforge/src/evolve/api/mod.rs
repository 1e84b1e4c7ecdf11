//! The studio's routes. They reach the store, and no file by a name that they are given.

mod archive;
mod lineages;
mod runs;
mod uploads;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::extract::{DefaultBodyLimit, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use evolve::Store;
use evolve::studio::{Catalogue, Cause, Refusal, transfer};
use serde_json::json;

use self::runs::Runs;
use super::ModelArgs;
use crate::failure::Failure;

pub struct Studio {
    folder: PathBuf,
    model: ModelArgs,
    /// Whether pages are tried in a browser.
    checks: bool,
    runs: Runs,
    /// With the edition of the store that it was read from.
    catalogue: Mutex<Option<(i64, Catalogue)>>,
}

type Shared = State<Arc<Studio>>;

pub fn routes(folder: PathBuf, model: ModelArgs, checks: bool) -> Router {
    let studio = Studio {
        folder,
        model,
        checks,
        runs: Runs::default(),
        catalogue: Mutex::default(),
    };
    Router::new()
        .route("/api/studio", get(about))
        .route("/api/lineages", get(lineages::list).post(runs::start))
        .route(
            "/api/lineages/{id}",
            get(lineages::versions).delete(lineages::delete),
        )
        .route("/api/lineages/{id}/outline", get(lineages::outline))
        .route("/api/lineages/{id}/file", get(lineages::export))
        .route("/api/lineages/{id}/orders", post(runs::order))
        .route("/api/lineages/{id}/cancel", post(runs::cancel))
        .route("/api/versions/{id}", get(lineages::version))
        .route("/api/versions/{id}/page", get(lineages::page))
        .route("/api/versions/{id}/picture", get(lineages::picture))
        .route("/api/runs", get(runs::list))
        .route("/api/archive/search", post(archive::search))
        .route(
            "/api/archive/file",
            get(archive::export).post(archive::merge),
        )
        .route("/api/imports", post(uploads::import))
        .route("/api/checks", post(uploads::check))
        .layer(DefaultBodyLimit::max((transfer::LIMIT_MB as usize) << 20))
        .with_state(Arc::new(studio))
}

async fn about(State(studio): Shared) -> Response {
    let model = studio.model.model.as_ref().map(ToString::to_string);
    Json(json!({"model": model})).into_response()
}

impl Studio {
    /// The store that should hold `id`. Looking makes none.
    fn holding(&self, id: &str) -> Result<Store, Refusal> {
        Store::open(&self.folder)?.ok_or_else(|| Store::lacks(&self.folder, id))
    }
}

/// Does `work` off the server's one thread, and sends a refusal as JSON.
async fn answer<T: IntoResponse>(
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Response {
    let respond = move || work().map(IntoResponse::into_response);
    let done = tokio::task::spawn_blocking(respond).await;
    done.unwrap_or_else(|_| Err(own_fault()))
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

fn own_fault() -> Refusal {
    Cause::Failed.because("Oddforge met a fault of its own. Please report what its terminal says.")
}

fn refusal(failure: Failure) -> Refusal {
    let (Failure::Check(message) | Failure::Unusable(message)) = failure;
    Cause::Failed.because(message)
}

/// What our locks guard is whole between any two statements, so a panic cannot have spoilt it.
fn locked<T>(lock: &Mutex<T>) -> MutexGuard<'_, T> {
    lock.lock().unwrap_or_else(PoisonError::into_inner)
}
