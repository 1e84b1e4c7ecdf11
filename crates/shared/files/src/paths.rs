//! What is at a path, and where a path leads.

use std::fs::Metadata;
use std::path::{Path, PathBuf};

/// Whether the path is a device or a pipe. Those are written directly, since a rename would put a
/// file in their place.
pub(crate) fn is_stream(path: &Path) -> bool {
    (path.metadata()).is_ok_and(|it| !it.is_file() && !it.is_dir())
}

/// The metadata of an ordinary file.
pub(crate) fn existing(path: &Path) -> Option<Metadata> {
    path.metadata().ok().filter(Metadata::is_file)
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}

/// Follows a link, so that a write changes the linked file.
pub(crate) fn followed(path: &Path) -> PathBuf {
    match path.canonicalize() {
        Ok(linked) if path.is_symlink() => linked,
        _ => path.into(),
    }
}
