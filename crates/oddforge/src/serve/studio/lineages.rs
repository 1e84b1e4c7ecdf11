//! The routes that read or delete stored lineages.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::header;
use axum::response::{Html, Response};
use lineage::{Lineage, Refusal, Version, page, transfer};
use store::Store;

use super::uploads::data_address;
use super::{Shared, Studio, answer};

/// Even opened in a tab of its own, a game has no origin, so it cannot read the workshop's data.
const SANDBOX: &str = "sandbox allow-scripts";

pub async fn list(State(studio): Shared) -> Response {
    answer(move || {
        let summaries = Store::open(&studio.folder)?.map(|it| it.lineages());
        Ok(Json(summaries.transpose()?.unwrap_or_default()))
    })
    .await
}

pub async fn versions(State(studio): Shared, Path(id): Path<String>) -> Response {
    answer(move || Ok(Json(read(&studio, &id)?.state.versions))).await
}

pub async fn overview(State(studio): Shared, Path(id): Path<String>) -> Response {
    answer(move || Ok(Json(read(&studio, &id)?.overview()))).await
}

pub async fn export(State(studio): Shared, Path(id): Path<String>) -> Response {
    answer(move || Ok(transfer::write_lineage(&read(&studio, &id)?))).await
}

pub async fn delete(State(studio): Shared, Path(id): Path<String>) -> Response {
    answer(move || studio.runs.delete(&id).map(Json)).await
}

fn read(studio: &Studio, id: &str) -> Result<Lineage, Refusal> {
    Store::open_for(&studio.folder, id)?.lineage(id)
}

fn find(studio: &Studio, id: &str) -> Result<Version, Refusal> {
    let found = Store::open_for(&studio.folder, id)?.version(id)?;
    found
        .map(|it| it.1)
        .ok_or_else(|| Store::missing(&studio.folder, id))
}

pub async fn version(State(studio): Shared, Path(id): Path<String>) -> Response {
    answer(move || find(&studio, &id).map(Json)).await
}

pub async fn page(State(studio): Shared, Path(id): Path<String>) -> Response {
    answer(move || {
        let version = find(&studio, &id)?;
        let (policy, html) = match version.is_free_form() {
            true => (
                format!("{SANDBOX}; {}", page::OFFLINE_POLICY),
                runner::sandboxed(&version.source)?,
            ),
            false => (SANDBOX.into(), studio.runner.page(&version)?),
        };
        Ok(([(header::CONTENT_SECURITY_POLICY, policy)], Html(html)))
    })
    .await
}

/// A free-form version's screenshot as a data address, or null if no browser can play it.
pub async fn picture(State(studio): Shared, Path(id): Path<String>) -> Response {
    answer(move || {
        let store = Store::open_for(&studio.folder, &id)?;
        let found = store.version(&id)?;
        let png = found.and_then(|(lineage, it)| studio.runner.picture(&store, &lineage, &it));
        Ok(Json(png.as_deref().map(data_address)))
    })
    .await
}
