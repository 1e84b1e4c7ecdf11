//! The routes that take a designer's file: a lineage to import, or a page to check or play.

use axum::Json;
use axum::body::Bytes;
use axum::extract::State;
use axum::response::Response;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use lineage::report::{PageFinding, PageReport};
use lineage::transfer;
use runner::{PageChecker, uploaded_page};
use store::Store;

use super::{Shared, answer};

pub async fn import(State(studio): Shared, file: Bytes) -> Response {
    answer(move || {
        let mut lineage = transfer::read_lineage(&files::decode(&file))?;
        Store::create(&studio.folder)?.add(&mut lineage)?;
        Ok(Json(lineage.state.id))
    })
    .await
}

pub fn data_address(png: &[u8]) -> String {
    format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png))
}

pub async fn check(State(studio): Shared, file: Bytes) -> Response {
    answer(move || {
        let page = uploaded_page(&files::decode(&file))?;
        let verdict = match studio.runner.uses_browser {
            true => PageChecker::start().examine(&page),
            false => html_check::examine(&page, None),
        };
        let findings = verdict.findings().map(|it| PageFinding {
            is_fault: it.is_fault(),
            line: it.line,
            message: it.message.clone(),
            hint: it.hint.clone(),
        });
        let shots = verdict.browser.iter().flat_map(|it| &it.screenshots);
        let pictures = shots.map(|it| (it.name.to_string(), data_address(&it.png)));
        Ok(Json(PageReport {
            played: verdict.browser.is_some(),
            findings: findings.collect(),
            pictures: pictures.collect(),
        }))
    })
    .await
}

/// A free-form game for a frame that has no network, with its libraries inside.
pub async fn frame(file: Bytes) -> Response {
    answer(move || runner::sandboxed(&files::decode(&file)).map(Json)).await
}
