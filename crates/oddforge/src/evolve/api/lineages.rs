//! The routes that read or delete stored lineages.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::header;
use axum::response::{Html, Response};
use evolve::studio::{Refusal, package, transfer};
use evolve::{Store, Version};

use super::uploads::data_address;
use super::{Shared, Studio, answer, refusal};
use crate::evolve::page_of;

/// Even opened in a tab of its own, a game has no origin, so it cannot read the workshop's data.
const SANDBOX: &str = "sandbox allow-scripts";

pub async fn list(State(studio): Shared) -> Response {
    answer(move || {
        let headings = Store::open(&studio.folder)?.map(|it| it.lineages());
        Ok(Json(headings.transpose()?.unwrap_or_default()))
    })
    .await
}

pub async fn versions(State(studio): Shared, Path(id): Path<String>) -> Response {
    answer(move || Ok(Json(studio.holding(&id)?.folio(&id)?.notebook.versions))).await
}

pub async fn outline(State(studio): Shared, Path(id): Path<String>) -> Response {
    answer(move || Ok(Json(studio.holding(&id)?.folio(&id)?.outline()))).await
}

pub async fn export(State(studio): Shared, Path(id): Path<String>) -> Response {
    answer(move || Ok(transfer::write_lineage(&studio.holding(&id)?.folio(&id)?))).await
}

pub async fn delete(State(studio): Shared, Path(id): Path<String>) -> Response {
    answer(move || {
        let _claim = studio.runs.claim(&id)?;
        let page = |version: &Version| page_of(version).ok();
        studio.holding(&id)?.delete(&id, page).map(|_| Json(()))
    })
    .await
}

fn find(studio: &Studio, id: &str) -> Result<Version, Refusal> {
    let found = studio.holding(id)?.version(id)?;
    found
        .map(|it| it.1)
        .ok_or_else(|| Store::lacks(&studio.folder, id))
}

pub async fn version(State(studio): Shared, Path(id): Path<String>) -> Response {
    answer(move || find(&studio, &id).map(Json)).await
}

pub async fn page(State(studio): Shared, Path(id): Path<String>) -> Response {
    answer(move || {
        let version = find(&studio, &id)?;
        let (policy, html) = match version.is_free_form() {
            true => (
                format!("{SANDBOX}; {}", package::OFFLINE),
                package::sealed(&version.source),
            ),
            false => (SANDBOX.into(), page_of(&version).map_err(refusal)?),
        };
        Ok(([(header::CONTENT_SECURITY_POLICY, policy)], Html(html)))
    })
    .await
}

/// A free-form version's screenshot as a data address, or null if no browser played it.
pub async fn picture(State(studio): Shared, Path(id): Path<String>) -> Response {
    answer(move || {
        let store = studio.holding(&id)?;
        let path = (store.version(&id)?).map(|(lineage, it)| store.path(&lineage, &it, "png"));
        let png = path.and_then(|it| files::read(&it, transfer::LIMIT_MB).ok());
        Ok(Json(png.as_deref().map(data_address)))
    })
    .await
}
