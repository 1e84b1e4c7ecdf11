//! The routes of a run whose replies are pasted: the prompt that waits, and its reply.

use agents::WaitingPrompt;
use axum::Json;
use axum::extract::{Path, State};
use axum::response::Response;
use serde::Deserialize;
use store::Store;

use super::{Shared, answer};

#[derive(Deserialize)]
pub struct PastedReply {
    /// The `id` of the prompt that it answers.
    prompt: u32,
    text: String,
}

/// Null if no prompt waits.
pub async fn prompt(State(studio): Shared, Path(id): Path<String>) -> Response {
    answer(move || {
        let lineage = Store::open_for(&studio.folder, &id)?.lineage(&id)?;
        Ok(Json(WaitingPrompt::of(&lineage)))
    })
    .await
}

pub async fn reply(
    State(studio): Shared,
    Path(id): Path<String>,
    Json(reply): Json<PastedReply>,
) -> Response {
    answer(move || studio.runs.reply(&id, reply.prompt, &reply.text).map(Json)).await
}
