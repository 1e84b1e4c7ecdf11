//! Lasting copies: `FILE.1.bak`, `FILE.2.bak` and so on, which nothing replaces.

use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::digest::{self, Digest};
use crate::disk::{FileError, write_error};
use crate::draft::Draft;
use crate::paths::{existing, followed};
use crate::writing::Writing;

pub(crate) fn numbered(path: &Path, number: u32) -> PathBuf {
    path.with_added_extension(format!("{number}.bak"))
}

/// Puts `bytes`, which could not go into `path`, in a lasting file beside it, and as private.
pub fn keep_beside(path: &Path, bytes: &[u8]) -> Result<PathBuf, FileError> {
    let target = followed(path);
    let like = existing(&target);
    keep(&target, bytes, digest::of_bytes(bytes), like.as_ref()).map_err(write_error(path))
}

/// Copies `original` to a lasting file that is named after `path`. A missing or empty one needs none.
pub(crate) fn copy(original: &Path, path: &Path) -> io::Result<Option<PathBuf>> {
    let like = existing(original).filter(|it| it.len() > 0);
    let Some((like, digest)) = like.zip(digest::of_file(original)?) else {
        return Ok(None);
    };
    keep(path, File::open(original)?, digest, Some(&like)).map(Some)
}

/// Writes a lasting copy, unless an identical one exists already.
fn keep(
    path: &Path,
    contents: impl Read,
    digest: Digest,
    like: Option<&Metadata>,
) -> io::Result<PathBuf> {
    let _writing = Writing::begin();
    let mut draft = Draft::beside(path, contents, like)?.flushed()?.into_path();
    let length = draft.metadata()?.len();
    let mut number = 1;
    loop {
        let name = numbered(path, number);
        let is_as_long = existing(&name).is_some_and(|it| it.len() == length);
        if is_as_long && digest::of_file(&name).is_ok_and(|it| it == Some(digest)) {
            return Ok(name);
        }
        match draft.persist_noclobber(&name) {
            Ok(()) => return Ok(name),
            Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => draft = taken.path,
            Err(failure) => return Err(failure.error),
        }
        number += 1;
    }
}
