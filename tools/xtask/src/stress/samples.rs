//! Files of any size for the trials of limits.

use serde_json::{Value, json};

pub const MB: usize = 1 << 20;
pub const LINEAGE: &str = include_str!("../../../../content/examples/flyer.json");
pub const ARCHIVE: &str =
    include_str!("../../../../crates/creative/lineage/tests/fixtures/archive-v1.json");
pub const FLYER: &str = include_str!("../../../../content/games/flyer.rules");

pub fn padded(start: impl Into<Vec<u8>>, size: usize) -> Vec<u8> {
    let mut bytes = start.into();
    bytes.resize(size, b' ');
    bytes
}

pub fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}

/// As many numbered lines as fit between `head` and `tail`, then spaces up to `size`.
pub fn filled(head: &str, line: fn(usize) -> String, tail: &str, size: usize) -> Vec<u8> {
    let mut text = String::from(head);
    for line in (0..).map(line) {
        if text.len() + line.len() + 1 + tail.len() > size {
            break;
        }
        text += &(line + "\n");
    }
    padded(text + tail, size)
}

/// A different name, of letters alone, for each number.
pub fn name(number: usize) -> String {
    let letter = |digit: u8| char::from(digit - b'0' + b'a');
    format!(
        "N{}",
        String::from_iter(number.to_string().bytes().map(letter))
    )
}

/// The start of a PNG, which is all that the command line reads of one.
pub fn png(width: usize, height: usize) -> Vec<u8> {
    let [width, height] = [width, height].map(|it| (it as u32).to_be_bytes());
    [
        &b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..],
        &width,
        &height,
        &[8, 2, 0, 0, 0],
    ]
    .concat()
}

/// One triangle, after `change`, in a file of at least `size` bytes.
pub fn glb(size: usize, change: impl FnOnce(&mut Value)) -> Vec<u8> {
    let mut document = json!({
        "asset": {"version": "2.0"},
        "buffers": [{"byteLength": 36}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "accessors": [{"bufferView": 0, "count": 3}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "nodes": [{"mesh": 0}],
        "scenes": [{"nodes": [0]}],
    });
    change(&mut document);
    let json = document.to_string().into_bytes();
    let data = size.saturating_sub(28 + json.len()).max(36);
    let word = |value: usize| (value as u32).to_le_bytes();
    let whole = 28 + json.len() + data;
    let header = [*b"glTF", word(2), word(whole), word(json.len()), *b"JSON"];
    padded(
        [header.as_flattened(), &json, &word(data), b"BIN\0"].concat(),
        whole,
    )
}
