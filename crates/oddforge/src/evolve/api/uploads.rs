//! The routes that take a designer's file: a lineage to import, or a page to check.

use axum::Json;
use axum::body::Bytes;
use axum::extract::State;
use axum::response::Response;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use evolve::Store;
use evolve::studio::{Cause, Inspection, Refusal, Remark, transfer};
use html_check::Page;

use super::{Shared, answer};
use crate::evolve::runtime::Runtime;

const PAGE_LIMIT_MB: usize = 16;

pub async fn import(State(studio): Shared, file: Bytes) -> Response {
    answer(move || {
        let mut folio = transfer::read_lineage(&files::decode(&file))?;
        Store::create(&studio.folder)?.admit(&mut folio)?;
        Ok(Json(folio.notebook.id))
    })
    .await
}

/// It has no folder, so nothing that it names is read from the disk.
pub fn page_of(html: &str) -> Result<Page, Refusal> {
    if html.len() > PAGE_LIMIT_MB << 20 {
        let advice = format!("it is over {PAGE_LIMIT_MB} MB. Check that it is the right file.");
        return Err(Cause::UnknownFile.because(advice));
    }
    Ok(Page::new(html))
}

pub fn data_address(png: &[u8]) -> String {
    format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png))
}

pub async fn check(State(studio): Shared, file: Bytes) -> Response {
    answer(move || {
        let page = page_of(&files::decode(&file))?;
        let verdict = match studio.checks {
            true => Runtime::start().examine(&page),
            false => html_check::examine(&page, None),
        };
        let findings = verdict.findings().map(|it| Remark {
            is_fault: it.is_fault(),
            line: it.line,
            message: it.message.clone(),
            hint: it.hint.clone(),
        });
        let shots = verdict.browser.iter().flat_map(|it| &it.screenshots);
        let pictures = shots.map(|it| (it.name.to_string(), data_address(&it.png)));
        Ok(Json(Inspection {
            played: verdict.browser.is_some(),
            findings: findings.collect(),
            pictures: pictures.collect(),
        }))
    })
    .await
}
