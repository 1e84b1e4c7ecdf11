//! The routes of a person's recorded run of a free-form version.

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::response::Response;
use lineage::{Refusal, Version};
use store::Store;

use super::{Shared, Studio, answer};

fn find(studio: &Studio, id: &str) -> Result<(Store, String, Version), Refusal> {
    let store = Store::open_for(&studio.folder, id)?;
    let found = store.version(id)?;
    let (lineage, version) = found.ok_or_else(|| Store::missing(&studio.folder, id))?;
    Ok((store, lineage, version))
}

/// The text of the run's file, or null.
pub async fn read(State(studio): Shared, Path(id): Path<String>) -> Response {
    answer(move || {
        let (store, lineage, version) = find(&studio, &id)?;
        Ok(Json(store.run(&lineage, &version)))
    })
    .await
}

pub async fn keep(State(studio): Shared, Path(id): Path<String>, file: Bytes) -> Response {
    answer(move || {
        let (store, lineage, version) = find(&studio, &id)?;
        let text = files::decode(&file);
        (studio.runner.keep_run(&store, (&lineage, &version), &text)).map(Json)
    })
    .await
}

pub async fn remove(State(studio): Shared, Path(id): Path<String>) -> Response {
    answer(move || {
        let (store, lineage, version) = find(&studio, &id)?;
        store.remove_run(&lineage, &version);
        Ok(Json(()))
    })
    .await
}
