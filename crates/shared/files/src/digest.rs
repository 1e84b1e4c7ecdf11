//! Tells contents apart without holding them in memory. It guards against accidents, not forgery.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use xxhash_rust::xxh64::{Xxh64, xxh64};

use crate::paths::existing;

pub(crate) type Digest = u64;

pub(crate) fn of_bytes(bytes: &[u8]) -> Digest {
    xxh64(bytes, 0)
}

pub(crate) fn of_name(name: impl AsRef<OsStr>) -> Digest {
    of_bytes(name.as_ref().as_encoded_bytes())
}

/// The digest of a file. `None` if no ordinary file is there.
pub(crate) fn of_file(path: &Path) -> io::Result<Option<Digest>> {
    if existing(path).is_none() {
        return Ok(None);
    }
    let mut reader = BufReader::with_capacity(1 << 16, File::open(path)?);
    let mut state = Xxh64::new(0);
    loop {
        let chunk = reader.fill_buf()?;
        if chunk.is_empty() {
            return Ok(Some(state.digest()));
        }
        state.update(chunk);
        let length = chunk.len();
        reader.consume(length);
    }
}
