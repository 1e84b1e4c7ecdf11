//! Bounded reads and atomic writes, with errors that name the file and the next step.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::draft::{self, Writing};

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("cannot read {}: {cause}. Check the path and its permissions.", path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error("{} is over the limit of {limit_mb} MB. Check that it is the right file.", path.display())]
    TooLarge { path: PathBuf, limit_mb: u64 },
    #[error("cannot write {}: {cause}. Choose a place in a folder that you can write to.", path.display())]
    Write { path: PathBuf, cause: io::Error },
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

/// Replaces `path` in one step, creating missing folders. On failure the old file is untouched.
pub fn write(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), FileError> {
    replace(path, bytes.as_ref()).map_err(unwritten(path))
}

/// Makes a folder of files, by their paths inside it, whole or not at all. An empty one gives way.
pub fn write_folder<'a>(
    folder: &Path,
    files: impl IntoIterator<Item = (&'a str, &'a [u8])>,
) -> Result<(), FileError> {
    let write = || {
        let _writing = Writing::begin();
        let folder = std::path::absolute(folder)?;
        let parent = folder.parent().unwrap_or(&folder);
        fs::create_dir_all(parent)?;
        let scratch = draft::in_folder(parent).tempdir_in(parent)?;
        let draft = scratch.path().join("whole");
        fs::create_dir(&draft)?;
        for (path, bytes) in files {
            let path = draft.join(path);
            fs::create_dir_all(path.parent().unwrap_or(&draft))?;
            fs::write(path, bytes)?;
        }
        if folder.exists() {
            fs::remove_dir(&folder)?;
        }
        fs::rename(draft, folder)
    };
    write().map_err(unwritten(folder))
}

/// Exchanges the contents of two files. Until that is done, what `path` held is also in
/// `PATH.swap`, so a process that is killed half way loses neither.
pub fn swap(path: &Path, other: &Path, limit_mb: u64) -> Result<(), FileError> {
    let (ours, theirs) = (read(path, limit_mb)?, read(other, limit_mb)?);
    let _writing = Writing::begin();
    let spare = path.with_added_extension("swap");
    // Equal files are what a kill half way leaves, and the spare is then the only other copy.
    if ours != theirs || !spare.is_file() {
        write(&spare, ours)?;
        write(path, theirs).inspect_err(|_| drop(fs::remove_file(&spare)))?;
    }
    fs::rename(&spare, other).map_err(unwritten(other))
}

fn unwritten(path: &Path) -> impl Fn(io::Error) -> FileError {
    move |cause| FileError::Write {
        path: path.into(),
        cause,
    }
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    match &existing {
        Some(old) if old.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        // A device or a pipe is written through: a rename would put a file in its place.
        Some(old) if !old.is_file() => return fs::write(path, bytes),
        Some(old) if old.permissions().readonly() => {
            return Err(io::Error::new(
                io::ErrorKind::PermissionDenied,
                "it is read-only",
            ));
        }
        _ => {}
    }
    // Follow a link, so that it is the linked file that changes.
    let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = target.parent().ok_or(io::ErrorKind::IsADirectory)?;
    if let Some(file) = folder.ancestors().find(|ancestor| ancestor.is_file()) {
        return Err(io::Error::other(format!(
            "{} is a file, not a folder",
            file.display()
        )));
    }
    let _writing = Writing::begin();
    fs::create_dir_all(folder)?;
    // `create_new` gives the user's usual permissions, where a temporary file would be private.
    let mut draft = draft::in_folder(folder).make_in(folder, |name| File::create_new(name))?;
    draft.as_file_mut().write_all(bytes)?;
    if let Some(old) = existing {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(&target).map_err(|failure| failure.error)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writing_creates_folders_and_leaves_no_draft() {
        let root = tempfile::tempdir().unwrap();
        let path = root.path().join("a/b/world.json");
        write(&path, "old").unwrap();
        write(&path, "new").unwrap();
        assert_eq!(read_text(&path, 1).unwrap(), "new");
        assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
    }

    #[test]
    fn a_file_in_place_of_a_folder_is_named_and_kept() {
        let root = tempfile::tempdir().unwrap();
        let notes = root.path().join("notes");
        write(&notes, "mine").unwrap();
        let message = write(&notes.join("world.json"), "")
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
        write(&path, "mine").unwrap();
        let mut permissions = fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        assert!(
            write(&path, "")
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
        write(&real, "old").unwrap();
        std::os::unix::fs::symlink(&real, &link).unwrap();
        write(&link, "new").unwrap();
        assert_eq!(read_text(&real, 1).unwrap(), "new");
    }

    #[test]
    fn a_swap_that_was_cut_short_is_finished_by_the_next() {
        let root = tempfile::tempdir().unwrap();
        let [file, backup, spare] = ["w", "w.bak", "w.swap"].map(|name| root.path().join(name));
        let both = || [&file, &backup].map(|path| read_text(path, 1).unwrap());
        for (path, text) in [(&file, "old"), (&backup, "old"), (&spare, "new")] {
            write(path, text).unwrap();
        }
        swap(&file, &backup, 1).unwrap();
        assert_eq!(both(), ["old", "new"]);
        swap(&file, &backup, 1).unwrap();
        assert_eq!(both(), ["new", "old"]);
        assert!(!spare.exists());
    }

    #[test]
    fn the_size_limit_holds_from_both_sides() {
        let root = tempfile::tempdir().unwrap();
        let path = root.path().join("big");
        write(&path, vec![0; 1 << 20]).unwrap();
        assert_eq!(read(&path, 1).unwrap().len(), 1 << 20);
        write(&path, vec![0; (1 << 20) + 1]).unwrap();
        assert!(matches!(read(&path, 1), Err(FileError::TooLarge { .. })));
    }
}
