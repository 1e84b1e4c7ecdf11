//! Text as a token for a link's fragment: a mod, a quest or a replay.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

/// What a token may unpack to. Chromium takes no address over 2 MB.
pub const LIMIT_MB: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error("the link is cut short or damaged. Copy all of it again.")]
    Damaged,
    #[error("the link holds more than {LIMIT_MB} MB. Send a file instead.")]
    TooLarge,
}

/// Zlib in URL-safe Base64. Its checksum catches a link that a chat program has cut or changed.
pub fn pack(text: &str) -> String {
    URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(text.as_bytes(), 6))
}

pub fn unpack(token: &str) -> Result<String, LinkError> {
    let bytes = URL_SAFE_NO_PAD.decode(token.trim());
    let bytes = bytes.map_err(|_| LinkError::Damaged)?;
    let text = decompress_to_vec_zlib_with_limit(&bytes, LIMIT_MB << 20);
    let text = text.map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => LinkError::TooLarge,
        _ => LinkError::Damaged,
    })?;
    String::from_utf8(text).map_err(|_| LinkError::Damaged)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Made with Python's `zlib` and `base64`. Links that people have sent must keep opening.
    #[test]
    fn a_frozen_token_opens() {
        assert_eq!(
            unpack("eJxzVDi8ML00USElVeHFwukAKrgGLA").as_deref(),
            Ok("A água de 街")
        );
    }

    #[test]
    fn a_token_needs_no_escaping_and_no_part_of_one_opens() {
        let text = "rules 1 for arena\n# ÿÿÿ ??? >>>\n";
        let token = pack(text);
        let is_safe = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
        assert!(token.chars().all(is_safe));
        assert_eq!(unpack(&token).as_deref(), Ok(text));
        for length in 0..token.len() {
            assert_eq!(unpack(&token[..length]), Err(LinkError::Damaged));
        }
    }

    #[test]
    fn the_limit_holds_however_well_the_text_packs() {
        let most = "a".repeat(2 << 20);
        assert_eq!(unpack(&pack(&most)).map(|it| it.len()), Ok(2 << 20));
        assert_eq!(unpack(&pack(&(most + "a"))), Err(LinkError::TooLarge));
    }
}
