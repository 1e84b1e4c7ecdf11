//! Checks that all of a model's data is inside its file, and fits in memory once unpacked.

use crate::Refusal;
use crate::document::{Document, item};

/// A million-triangle scan has about 4.5 million elements, and unpacks to 30 MB.
const MAX_ELEMENTS: u64 = 40_000_000;
const MAX_UNPACKED_BYTES: u64 = 400 << 20;

pub fn check(document: &Document, binary_length: u64) -> Result<(), Refusal> {
    if let Some(uri) = document
        .images
        .iter()
        .find_map(|image| external_address(&image.uri))
    {
        return Err(Refusal::ExternalTexture(uri));
    }
    if let Some(uri) = document
        .buffers
        .iter()
        .find_map(|buffer| external_address(&buffer.uri))
    {
        return Err(Refusal::ExternalData(uri));
    }
    // Only the first buffer is the binary chunk; meshopt declares a second for what it unpacks.
    let chunk = document
        .buffers
        .first()
        .filter(|buffer| buffer.uri.is_none());
    if chunk.is_some_and(|buffer| u64::from(buffer.byte_length) > binary_length) {
        return Err(Refusal::Truncated);
    }
    for (index, view) in document.buffer_views.iter().enumerate() {
        let buffer = item(&document.buffers, "buffers", view.buffer)?;
        if u64::from(view.byte_offset) + u64::from(view.byte_length) > buffer.byte_length.into() {
            return Err(Refusal::Damaged(format!("bufferViews[{index}]")));
        }
    }
    for view in document
        .accessors
        .iter()
        .filter_map(|accessor| accessor.buffer_view)
    {
        item(&document.buffer_views, "bufferViews", view)?;
    }

    let elements: u64 = document.accessors.iter().map(|a| u64::from(a.count)).sum();
    let unpacked: u64 = document
        .buffer_views
        .iter()
        .map(|v| u64::from(v.byte_length))
        .sum();
    if elements > MAX_ELEMENTS || unpacked > MAX_UNPACKED_BYTES {
        return Err(Refusal::TooComplex);
    }
    Ok(())
}

/// The start of an address, if it is anything but embedded data.
fn external_address(uri: &Option<String>) -> Option<String> {
    let uri = uri.as_ref()?;
    let is_embedded = uri.starts_with("data:") && uri.contains(',');
    (!is_embedded).then(|| uri.chars().take(80).collect())
}
