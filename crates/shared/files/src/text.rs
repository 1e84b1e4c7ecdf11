//! Turns a file's bytes into text.

use encoding_rs::{UTF_8, WINDOWS_1252};

/// Decodes by byte order mark (UTF-8 or UTF-16), else as UTF-8, else as Windows-1252.
/// Line ends become `\n`.
///
/// A statistical detector is not used, since it takes some short Windows-1252 texts for other scripts.
pub fn decode(bytes: &[u8]) -> String {
    // A UTF-8 file cut inside its last letter is still UTF-8: only a bad byte rules that out.
    let is_utf8 = str::from_utf8(bytes).map_or_else(|error| error.error_len().is_none(), |_| true);
    let unmarked = if is_utf8 { UTF_8 } else { WINDOWS_1252 };
    unmarked
        .decode(bytes)
        .0
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_that_windows_saves_text_reads_the_same() {
        let marked = "\u{FEFF}São\r\nJoão";
        let saved: [Vec<u8>; 4] = [
            marked.into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            b"S\xE3o\r\nJo\xE3o".to_vec(),
        ];
        for bytes in saved {
            assert_eq!(decode(&bytes), "São\nJoão");
        }
    }

    #[test]
    fn short_texts_read_the_same_in_windows_1252_and_in_utf_8() {
        for sample in [
            "Inês",
            "é",
            "AÇÃO",
            "1ª e 2º",
            "“Zé” – 5 €…",
            "Itaúçú",
            "——————",
            "ÁÁÁÁÁÁ",
        ] {
            let text = format!("{sample}\n");
            assert_eq!(decode(&WINDOWS_1252.encode(&text).0), text);
            assert_eq!(decode(text.as_bytes()), text);
        }
    }

    #[test]
    fn utf_8_that_is_cut_inside_a_letter_loses_only_that_letter() {
        assert_eq!(decode(b"S\xC3\xA3o Jo\xC3"), "São Jo\u{FFFD}");
    }
}
