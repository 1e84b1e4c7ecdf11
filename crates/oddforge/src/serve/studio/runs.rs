//! The routes that start, steer and stop runs.

use axum::Json;
use axum::extract::{Path, State};
use axum::response::{IntoResponse, Response};
use lineage::{Order, StartRequest};

use super::{Shared, answer};

pub async fn list(State(studio): Shared) -> Response {
    Json(studio.runs.list()).into_response()
}

pub async fn start(State(studio): Shared, Json(request): Json<StartRequest>) -> Response {
    answer(move || studio.runs.start(&request).map(Json)).await
}

pub async fn order(
    State(studio): Shared,
    Path(id): Path<String>,
    Json(order): Json<Order>,
) -> Response {
    answer(move || studio.runs.order(&id, order).map(Json)).await
}

pub async fn cancel(State(studio): Shared, Path(id): Path<String>) -> Response {
    studio.runs.cancel(&id);
    Json(()).into_response()
}
