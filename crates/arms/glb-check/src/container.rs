//! The binary container: a 12-byte header, a JSON chunk, then an optional binary chunk.

use crate::Refusal;

pub struct Chunks<'a> {
    pub json: &'a [u8],
    pub binary: &'a [u8],
}

pub fn split(bytes: &[u8]) -> Result<Chunks<'_>, Refusal> {
    if !bytes.starts_with(b"glTF") {
        return Err(if is_text_gltf(bytes) {
            Refusal::TextGltf
        } else {
            Refusal::NotGlb
        });
    }
    let version = word(bytes, 4)?;
    if version != 2 {
        return Err(Refusal::Version(format!("{version}.0")));
    }
    let length = word(bytes, 8)? as usize;
    let mut rest = bytes.get(12..length).ok_or(Refusal::Truncated)?;

    let (mut json, mut binary) = (None, None);
    while !rest.is_empty() {
        let size = word(rest, 0)? as usize;
        let kind = word(rest, 4)?.to_le_bytes();
        let (data, after) = rest[8..].split_at_checked(size).ok_or(Refusal::Truncated)?;
        let earlier = match &kind {
            b"JSON" => json.replace(data),
            b"BIN\0" => binary.replace(data),
            _ => None,
        };
        // Of two such chunks, a loader might read the one that was not checked.
        if earlier.is_some() {
            return Err(Refusal::Damaged("a repeated chunk".into()));
        }
        rest = after;
    }
    let json = json.ok_or_else(|| Refusal::Damaged("no JSON chunk".into()))?;
    Ok(Chunks {
        json,
        binary: binary.unwrap_or_default(),
    })
}

/// Whether the file opens like a `.gltf`: a JSON object with one of glTF's keys near its start.
fn is_text_gltf(bytes: &[u8]) -> bool {
    let start = &bytes[..bytes.len().min(4096)];
    let start = start.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(start);
    let has = |key: &str| start.windows(key.len()).any(|it| it == key.as_bytes());
    start.trim_ascii_start().starts_with(b"{") && (has("\"asset\"") || has("\"accessors\""))
}

fn word(bytes: &[u8], at: usize) -> Result<u32, Refusal> {
    let word = bytes
        .get(at..)
        .and_then(<[u8]>::first_chunk)
        .ok_or(Refusal::Truncated)?;
    Ok(u32::from_le_bytes(*word))
}
