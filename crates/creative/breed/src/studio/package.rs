//! A version as something to hand on: one page, that page for a sandboxed frame, or a zip.

use std::io::Write;

use rawzip::time::UtcDateTime;
use rawzip::{CompressionMethod, DataDescriptorOutput, ZipArchiveWriter};

use super::Refusal;
use crate::{Version, page};

/// What a free-form game may load: nothing from any network.
pub const OFFLINE: &str = "default-src 'unsafe-inline' 'unsafe-eval' data: blob:";

/// Without an origin, touching storage throws, which would stop a game that keeps a best score.
/// No policy that browsers obey covers WebRTC, so it is taken away.
const PRELUDE: &str = r#"<script>for (const name of ["localStorage", "sessionStorage"]) try { window[name]; } catch {
const kept = {}, value = Object.setPrototypeOf(kept, { getItem: (key) => (Object.hasOwn(kept, key) ? kept[key] : null),
setItem(key, text) { kept[key] = String(text); }, removeItem(key) { delete kept[key]; },
clear() { for (const key of Object.keys(kept)) delete kept[key]; } });
Object.defineProperty(window, name, { value }); }
delete window.RTCPeerConnection; delete window.webkitRTCPeerConnection;</script>"#;

/// The one file that plays a version. `template` is the built player page.
pub fn page(template: &str, version: &Version) -> Result<String, Refusal> {
    match version.is_free_form() {
        true => Ok(version.source.clone()),
        false => Ok(page::write(template, version)?),
    }
}

/// A free-form game for a sandboxed frame. The policy comes before anything of the game's.
pub fn sealed(html: &str) -> String {
    let has_doctype = html.to_ascii_lowercase().contains("<!doctype");
    let doctype = if has_doctype { "<!doctype html>" } else { "" };
    let policy = format!(r#"<meta http-equiv="Content-Security-Policy" content="{OFFLINE}">"#);
    format!("{doctype}{policy}{PRELUDE}{html}")
}

/// As itch.io takes an HTML5 game: `index.html`, at the top.
pub fn zip(html: &str) -> Vec<u8> {
    let write = || -> Result<Vec<u8>, rawzip::Error> {
        let mut archive = ZipArchiveWriter::new(Vec::new());
        let file = archive.new_file("index.html").unix_permissions(0o644);
        // A fixed date, so that the same version always gives the same bytes.
        let file = file.last_modified(UtcDateTime::from_unix(1_767_225_600));
        let file = file.compression_method(CompressionMethod::DEFLATE);
        let (mut entry, _) = file.start()?;
        entry.write_all(&miniz_oxide::deflate::compress_to_vec(html.as_bytes(), 6))?;
        let sum = rawzip::crc32(html.as_bytes());
        entry.finish(DataDescriptorOutput::new(sum, html.len() as u64))?;
        archive.finish()
    };
    write().expect("writing to memory does not fail")
}
