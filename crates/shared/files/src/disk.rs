//! Bounded reads and atomic writes, with errors that name the file and the next step.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::draft::Draft;
use crate::paths::{existing, folder_of, followed, is_stream};
use crate::writing::Writing;

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("cannot read {}: {cause}. Check the path and its permissions.", path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error("{} is over the limit of {limit_mb} MB. Check that it is the right file.", path.display())]
    TooLarge { path: PathBuf, limit_mb: u64 },
    #[error("cannot write {}: {cause}. Choose a place in a folder that you can write to.", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("another command is still writing {}. Let it finish or stop it, then run this one again.", path.display())]
    Busy { path: PathBuf },
    #[error("another program changed {} while this command ran, so nothing was saved. Run the command again.", path.display())]
    Changed { path: PathBuf },
    #[error("{} is already there, and {} in it is no part of an earlier export like this one. Choose a new folder.", folder.display(), stranger.display())]
    Occupied { folder: PathBuf, stranger: PathBuf },
}

/// Reads a whole file, refusing one of more than `limit_mb` mebibytes.
pub fn read(path: &Path, limit_mb: u64) -> Result<Vec<u8>, FileError> {
    let limit = limit_mb << 20;
    let failed = |cause| FileError::Read {
        path: path.into(),
        cause,
    };
    let file = File::open(path).map_err(failed)?;
    let stated = file.metadata().map_err(failed)?.len();
    let mut bytes = Vec::new();
    if stated <= limit {
        // A pipe states no length, so the read is bounded as well.
        file.take(limit + 1)
            .read_to_end(&mut bytes)
            .map_err(failed)?;
    }
    if stated.max(bytes.len() as u64) > limit {
        return Err(FileError::TooLarge {
            path: path.into(),
            limit_mb,
        });
    }
    Ok(bytes)
}

/// [`read`], then [`decode`](crate::decode).
pub fn read_text(path: &Path, limit_mb: u64) -> Result<String, FileError> {
    read(path, limit_mb).map(|bytes| crate::decode(&bytes))
}

/// Replaces `path` in one step and keeps nothing of the old file, so it is only for what a
/// developer's tool generates. A user's file goes through [`Document`](crate::Document) or
/// [`Receipts`](crate::Receipts).
pub fn overwrite(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), FileError> {
    let write = || {
        if is_stream(path) {
            return fs::write(path, &bytes);
        }
        let (target, _writing) = (prepare(path)?, Writing::begin());
        let draft = Draft::beside(&target, bytes.as_ref(), existing(&target).as_ref())?;
        draft.flushed()?.place(&target)
    };
    write().map_err(write_error(path))
}

/// Makes a folder, and those above it.
pub fn make_folder(folder: &Path) -> io::Result<()> {
    if let Some(file) = folder.ancestors().find(|ancestor| ancestor.is_file()) {
        let cause = format!("{} is a file, not a folder", file.display());
        return Err(io::Error::other(cause));
    }
    fs::create_dir_all(folder)
}

/// Removes a folder only if nothing is in it.
pub fn remove_empty_folder(folder: &Path) {
    let _ = fs::remove_dir(folder);
}

pub(crate) fn write_error(path: &Path) -> impl Fn(io::Error) -> FileError {
    move |cause| match cause.kind() {
        io::ErrorKind::ResourceBusy => FileError::Busy { path: path.into() },
        _ => FileError::Write {
            path: path.into(),
            cause,
        },
    }
}

pub(crate) fn check_replaceable(path: &Path) -> io::Result<()> {
    match path.metadata() {
        Ok(old) if old.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(old) if old.permissions().readonly() => Err(io::Error::new(
            io::ErrorKind::PermissionDenied,
            "it is read-only",
        )),
        _ => Ok(()),
    }
}

/// The file that a write to `path` replaces, once its folder is there.
pub(crate) fn prepare(path: &Path) -> io::Result<PathBuf> {
    check_replaceable(path)?;
    let target = followed(path);
    make_folder(folder_of(&target))?;
    Ok(target)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writing_creates_folders_and_leaves_no_draft() {
        let root = tempfile::tempdir().unwrap();
        let path = root.path().join("a/b/world.json");
        overwrite(&path, "old").unwrap();
        overwrite(&path, "new").unwrap();
        assert_eq!(read_text(&path, 1).unwrap(), "new");
        assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
    }

    #[test]
    fn a_file_in_place_of_a_folder_is_named_and_kept() {
        let root = tempfile::tempdir().unwrap();
        let notes = root.path().join("notes");
        overwrite(&notes, "mine").unwrap();
        let message = overwrite(&notes.join("world.json"), "")
            .unwrap_err()
            .to_string();
        assert!(
            message.contains("notes is a file, not a folder"),
            "{message}"
        );
        assert_eq!(read_text(&notes, 1).unwrap(), "mine");
    }

    #[test]
    fn a_read_only_file_is_not_replaced() {
        let root = tempfile::tempdir().unwrap();
        let path = root.path().join("world.json");
        overwrite(&path, "mine").unwrap();
        let mut permissions = fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        assert!(
            overwrite(&path, "")
                .unwrap_err()
                .to_string()
                .contains("read-only")
        );
        assert_eq!(read_text(&path, 1).unwrap(), "mine");
    }

    #[cfg(unix)]
    #[test]
    fn writing_to_a_link_changes_the_linked_file() {
        let root = tempfile::tempdir().unwrap();
        let (real, link) = (root.path().join("real"), root.path().join("link"));
        overwrite(&real, "old").unwrap();
        std::os::unix::fs::symlink(&real, &link).unwrap();
        overwrite(&link, "new").unwrap();
        assert_eq!(read_text(&real, 1).unwrap(), "new");
    }

    #[test]
    fn the_size_limit_holds_from_both_sides() {
        let root = tempfile::tempdir().unwrap();
        let path = root.path().join("big");
        overwrite(&path, vec![0; 1 << 20]).unwrap();
        assert_eq!(read(&path, 1).unwrap().len(), 1 << 20);
        overwrite(&path, vec![0; (1 << 20) + 1]).unwrap();
        assert!(matches!(read(&path, 1), Err(FileError::TooLarge { .. })));
    }
}
