//! Checks bytes against a Subresource Integrity value, as npm and `<script integrity>` give it.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use ring::digest::{self, SHA1_FOR_LEGACY_USE_ONLY, SHA256, SHA384, SHA512};

/// Only the strongest kind of hash in `integrity` counts. `None` if it has none of a known kind.
pub fn matches(integrity: &str, bytes: &[u8]) -> Option<bool> {
    let kinds = [
        ("sha512-", &SHA512),
        ("sha384-", &SHA384),
        ("sha256-", &SHA256),
        ("sha1-", &SHA1_FOR_LEGACY_USE_ONLY),
    ];
    let hashes = |prefix| {
        let words = integrity.split_whitespace();
        words.filter_map(move |it| it.strip_prefix(prefix)?.split('?').next())
    };
    let (prefix, kind) = kinds.into_iter().find(|it| hashes(it.0).count() > 0)?;
    let actual = STANDARD.encode(digest::digest(kind, bytes));
    Some(hashes(prefix).any(|it| it.trim_end_matches('=') == actual.trim_end_matches('=')))
}

/// Packages from before 2017 have only a SHA-1 sum, in hexadecimal.
pub fn matches_sum(sum: &str, bytes: &[u8]) -> bool {
    let actual = digest::digest(&SHA1_FOR_LEGACY_USE_ONLY, bytes);
    let digits = actual.as_ref().iter().map(|it| format!("{it:02x}"));
    sum.eq_ignore_ascii_case(&digits.collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The hashes of "abc" are those of FIPS 180.
    #[test]
    fn only_the_strongest_hash_counts() {
        let sha256 = "sha256-ungWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0=";
        assert_eq!(matches(&format!("sha1-AA {sha256}"), b"abc"), Some(true));
        assert_eq!(matches(&format!("{sha256} sha512-AA"), b"abc"), Some(false));
        assert_eq!(matches(sha256, b"abd"), Some(false));
        assert_eq!(matches("md5-AA", b"abc"), None);
        let sum = "a9993e364706816aba3e25717850c26c9cd0d89d";
        assert!(matches_sum(sum, b"abc") && !matches_sum(sum, b"abd"));
    }
}
