//! Resolves an address that is written in a page or a module.

use percent_encoding::percent_decode_str;

#[derive(Clone, Debug, PartialEq)]
pub enum Address {
    /// A path from the game's folder, with `/` between its parts.
    Local(String),
    /// On this machine, but not under the game's folder.
    Outside,
    Remote,
    /// Nothing to fetch: `data:`, `blob:`, a fragment, or no address at all.
    Inline,
}

impl Address {
    /// Resolves `reference`, which is written in the file at the local path `from`.
    pub fn resolve(from: &str, reference: &str) -> Self {
        let reference = reference.trim().replace('\\', "/");
        let path = reference.split(['?', '#']).next().unwrap_or_default();
        if let Some((scheme, _)) = path.split_once(':').filter(|(it, _)| !it.contains('/')) {
            return match scheme.to_ascii_lowercase().as_str() {
                "data" | "blob" | "about" | "javascript" => Self::Inline,
                "file" => Self::Outside,
                drive if drive.len() == 1 => Self::Outside,
                _ => Self::Remote,
            };
        }
        if path.is_empty() {
            return Self::Inline;
        }
        if path.starts_with("//") {
            return Self::Remote;
        }
        let path = percent_decode_str(path).decode_utf8_lossy();
        let mut parts: Vec<_> = from.split('/').collect();
        parts.truncate(if path.starts_with('/') {
            0
        } else {
            parts.len() - 1
        });
        for part in path.split('/') {
            match part {
                "" | "." => {}
                ".." if parts.pop().is_none() => return Self::Outside,
                ".." => {}
                _ => parts.push(part),
            }
        }
        Self::Local(parts.join("/"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn references_lead_where_a_browser_would_go() {
        let local = |path: &str| Address::Local(path.into());
        for (reference, address) in [
            ("./b.js?v=2#top", local("src/b.js")),
            ("../art/my%20ship.png", local("art/my ship.png")),
            ("..\\art\\a.png", local("art/a.png")),
            ("/main.js", local("main.js")),
            ("../../secret", Address::Outside),
            ("%2e%2e/%2e%2e/secret", Address::Outside),
            ("file:///a.js", Address::Outside),
            ("C:\\games\\a.js", Address::Outside),
            ("//cdn.invalid/a.js", Address::Remote),
            (" HTTPS://cdn.invalid/a.js", Address::Remote),
            ("data:image/png;base64,AA//", Address::Inline),
            ("#shape", Address::Inline),
        ] {
            assert_eq!(
                Address::resolve("src/a.js", reference),
                address,
                "{reference}"
            );
        }
    }
}
