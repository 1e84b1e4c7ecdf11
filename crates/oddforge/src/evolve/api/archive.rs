//! The routes that search, export and merge the archive.

use axum::Json;
use axum::extract::State;
use axum::response::Response;
use evolve::Store;
use evolve::studio::{Catalogue, Query, transfer};
use serde::Deserialize;

use super::{Shared, answer, locked};

#[derive(Deserialize)]
pub struct File {
    name: String,
    text: String,
}

pub async fn search(State(studio): Shared, Json(query): Json<Query>) -> Response {
    answer(move || {
        let Some(store) = Store::open(&studio.folder)? else {
            return Ok(Json(Catalogue::new(Vec::new(), &[]).search(&query, None)));
        };
        let (mut kept, edition) = (locked(&studio.catalogue), store.edition()?);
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
        let holdings = Store::open(&studio.folder)?.map(|it| it.holdings());
        Ok(transfer::write_archive(
            holdings.transpose()?.unwrap_or_default(),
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
