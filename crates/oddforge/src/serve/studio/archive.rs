//! The routes that search, export and merge the archive.

use std::sync::PoisonError;

use axum::Json;
use axum::extract::State;
use axum::response::Response;
use lineage::catalogue::{Catalogue, SearchQuery};
use lineage::transfer;
use serde::Deserialize;
use store::Store;

use super::{Shared, answer};

#[derive(Deserialize)]
pub struct File {
    name: String,
    text: String,
}

pub async fn search(State(studio): Shared, Json(query): Json<SearchQuery>) -> Response {
    answer(move || {
        let Some(store) = Store::open(&studio.folder)? else {
            return Ok(Json(Catalogue::default().search(&query, None)));
        };
        // The cache is valid between any two statements, so a panic cannot have spoilt it.
        let mut kept = studio
            .catalogue
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        let edition = store.edition()?;
        let catalogue = match kept.take().filter(|it| it.0 == edition) {
            Some((_, catalogue)) => catalogue,
            None => store.catalogue()?,
        };
        let (_, catalogue) = kept.insert((edition, catalogue));
        let seen = query.lineage.as_deref().map(|it| store.seen_by(it));
        Ok(Json(catalogue.search(&query, seen.transpose()?)))
    })
    .await
}

pub async fn export(State(studio): Shared) -> Response {
    answer(move || {
        let mechanics = Store::open(&studio.folder)?.map(|it| it.mechanics());
        Ok(transfer::write_archive(
            mechanics.transpose()?.unwrap_or_default(),
        ))
    })
    .await
}

pub async fn merge(State(studio): Shared, Json(file): Json<File>) -> Response {
    answer(move || {
        let (listed, fresh) = transfer::read_archive(&file.text, &file.name)?;
        Store::create(&studio.folder)?
            .merge(listed, &fresh)
            .map(Json)
    })
    .await
}
