//! Turns a file's bytes into text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// The detector takes its expectation from a country's domain. Portugal's is Western European.
const EXPECTED_REGION: &[u8] = b"pt";

/// Decodes by the byte order mark (UTF-8 or UTF-16), or else in the likeliest encoding. Line ends
/// become `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // Not marked as the end, so that a UTF-8 file which was cut inside a letter is still UTF-8.
    detector.feed(bytes, false);
    let encoding = detector.guess(Some(EXPECTED_REGION), Utf8Detection::Allow);
    let (text, ..) = encoding.decode(bytes);
    text.replace("\r\n", "\n").replace('\r', "\n")
}

#[cfg(test)]
mod tests {
    use encoding_rs::WINDOWS_1252;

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
            "nome;cidade\nJoão;Itaúçú",
            "Sessão 1\n——————\nO dragão fugiu.",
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
