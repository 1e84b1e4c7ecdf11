//! The binary container: a 12-byte header, a JSON chunk, then an optional binary chunk.

use crate::Refusal;

pub struct Chunks<'a> {
    pub json: &'a [u8],
    pub binary: &'a [u8],
}

pub fn split(bytes: &[u8]) -> Result<Chunks<'_>, Refusal> {
    if !bytes.starts_with(b"glTF") {
        let opening = String::from_utf8_lossy(&bytes[..bytes.len().min(4096)]);
        let is_json = opening
            .trim_start_matches('\u{FEFF}')
            .trim_start()
            .starts_with('{');
        let is_gltf = is_json
            && ["\"asset\"", "\"accessors\""]
                .iter()
                .any(|k| opening.contains(k));
        return Err(if is_gltf {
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
        // A loader might read the one that was not checked.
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

fn word(bytes: &[u8], at: usize) -> Result<u32, Refusal> {
    let word = bytes
        .get(at..)
        .and_then(<[u8]>::first_chunk)
        .ok_or(Refusal::Truncated)?;
    Ok(u32::from_le_bytes(*word))
}
