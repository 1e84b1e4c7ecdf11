//! Prepares a free-form game for a frame that has no origin and no network.

/// The content security policy of a free-form game: it may load nothing from any network.
pub const OFFLINE_POLICY: &str = "default-src 'unsafe-inline' 'unsafe-eval' data: blob:";

/// Runs before the game. In a frame with no origin, touching storage throws, which would stop a
/// game that keeps a best score, so storage gets a stand-in. No content policy covers WebRTC, so
/// that is removed.
const PRELUDE: &str = r#"<script>for (const name of ["localStorage", "sessionStorage"]) try { window[name]; } catch {
const kept = {}, value = Object.setPrototypeOf(kept, { getItem: (key) => (Object.hasOwn(kept, key) ? kept[key] : null),
setItem(key, text) { kept[key] = String(text); }, removeItem(key) { delete kept[key]; },
clear() { for (const key of Object.keys(kept)) delete kept[key]; } });
Object.defineProperty(window, name, { value }); }
delete window.RTCPeerConnection; delete window.webkitRTCPeerConnection;</script>"#;

/// Puts the policy and the prelude in front of a free-form game's own HTML.
pub fn sandboxed(html: &str) -> String {
    let has_doctype = html.to_ascii_lowercase().contains("<!doctype");
    let doctype = if has_doctype { "<!doctype html>" } else { "" };
    let policy =
        format!(r#"<meta http-equiv="Content-Security-Policy" content="{OFFLINE_POLICY}">"#);
    format!("{doctype}{policy}{PRELUDE}{html}")
}
