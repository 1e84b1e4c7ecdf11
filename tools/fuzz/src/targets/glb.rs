//! The check of a GLB file. An input that begins with `{` is put in a sound container first.

use super::files_in;

pub fn seeds() -> Vec<Vec<u8>> {
    let documents = files_in("tools/fuzz/seeds/glb", "");
    let whole = documents.iter().map(|it| contained(it)).collect();
    [documents, whole].concat()
}

pub fn run(input: &[u8]) -> Option<()> {
    match input.first()? {
        b'{' => glb_check::check(&contained(input)).ok(),
        _ => glb_check::check(input).ok(),
    }
}

fn contained(json: &[u8]) -> Vec<u8> {
    let word = |value: usize| (value as u32).to_le_bytes();
    let (whole, length) = (word(28 + json.len() + 48), word(json.len()));
    let header = [*b"glTF", word(2), whole, length, *b"JSON"];
    [header.as_flattened(), json, &word(48), b"BIN\0", &[0; 48]].concat()
}
