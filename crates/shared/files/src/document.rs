//! A file that is read, changed and saved again, with its previous state in `FILE.bak`.
//!
//! A save changes two files, and can be killed between them. So the old contents first go into a
//! hidden file, then the document is replaced, and only then does the hidden file become the
//! backup. Whoever locks the document next finishes or drops what a killed save left.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::digest::{self, Digest};
use crate::disk::{self, FileError, write_error};
use crate::draft::Draft;
use crate::lasting;
use crate::lock::{self, Lock};
use crate::paths::{existing, is_stream};
use crate::writing::Writing;

/// Parts of the hidden file's name, which say whether a save or an undo left it.
const SAVING: &str = "saving";
const UNDOING: &str = "undoing";

/// A locked file. Other writers wait until this is dropped, so never keep it while asking a person.
pub struct Document {
    path: PathBuf,
    /// The digest of what was read. A save refuses to replace anything else.
    seen: Option<Digest>,
    finished_an_undo: bool,
    /// `None` for a device or a pipe.
    lock: Option<Lock>,
}

impl Document {
    /// Locks a file, which need not exist. Missing folders are made.
    pub fn lock(path: &Path) -> Result<Self, FileError> {
        let mut document = Self {
            path: path.into(),
            seen: None,
            finished_an_undo: false,
            lock: None,
        };
        if !is_stream(path) {
            document.take_lock().map_err(write_error(path))?;
        }
        Ok(document)
    }

    fn take_lock(&mut self) -> io::Result<()> {
        self.path = disk::prepare(&self.path)?;
        self.lock = Some(Lock::of_file(&self.path)?);
        self.recover(SAVING)?;
        self.finished_an_undo = self.recover(UNDOING)?;
        Ok(())
    }

    /// Finishes or drops what a killed process left. Returns true if that process had already
    /// replaced the document, whose backup is now in place.
    fn recover(&self, role: &str) -> io::Result<bool> {
        let previous = lock::hidden_companion(&self.path, role);
        let Some(digest) = digest::of_file(&previous)? else {
            return Ok(false);
        };
        if digest::of_file(&self.path)? == Some(digest) {
            return fs::remove_file(previous).map(|()| false);
        }
        fs::rename(previous, self.backup()).map(|()| true)
    }

    /// The path of the file. If a link was locked, it is the linked file's.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn backup(&self) -> PathBuf {
        self.path.with_added_extension("bak")
    }

    pub fn exists(&self) -> bool {
        existing(&self.path).is_some()
    }

    pub fn read(&mut self, limit_mb: u64) -> Result<Vec<u8>, FileError> {
        let bytes = disk::read(&self.path, limit_mb)?;
        self.seen = Some(digest::of_bytes(&bytes));
        Ok(bytes)
    }

    /// Gives the file a lasting copy, before something unrelated is saved over it.
    pub fn keep(&self) -> Result<Option<PathBuf>, FileError> {
        lasting::copy(&self.path, &self.path).map_err(write_error(&self.path))
    }

    /// Gives the backup a lasting copy, for when the file itself is gone or damaged.
    pub fn keep_backup(&self) -> Result<Option<PathBuf>, FileError> {
        let backup = self.backup();
        let kept = lasting::copy(&backup, &self.path).map_err(write_error(&self.path))?;
        if kept.is_some() && !self.exists() {
            // The next file has no earlier state, and an undo must not take this for one.
            fs::remove_file(&backup).map_err(write_error(&backup))?;
        }
        Ok(kept)
    }

    /// Replaces what was read, and says whether that became the backup. A file that was not read,
    /// or that another program has changed since, is refused. On failure both files are as before.
    pub fn save(&self, bytes: &[u8]) -> Result<bool, FileError> {
        self.replace(bytes, SAVING)
    }

    /// Swaps the file and its backup. Returns false if they are the same.
    pub fn undo(&mut self, limit_mb: u64) -> Result<bool, FileError> {
        // An undo was killed, and taking the lock has just finished it.
        if std::mem::take(&mut self.finished_an_undo) {
            return Ok(true);
        }
        self.read(limit_mb)?;
        self.replace(&disk::read(&self.backup(), limit_mb)?, UNDOING)
    }

    fn replace(&self, bytes: &[u8], role: &str) -> Result<bool, FileError> {
        let (path, backup, failed) = (&self.path, self.backup(), write_error(&self.path));
        if self.lock.is_none() {
            return fs::write(path, bytes).map(|()| false).map_err(failed);
        }
        let (like, _writing) = (existing(path), Writing::begin());
        let draft = Draft::beside(path, bytes, like.as_ref()).and_then(Draft::flushed);
        let draft = draft.map_err(&failed)?;
        let old = (like.as_ref())
            .map(|like| Draft::beside(path, File::open(path)?, Some(like))?.flushed())
            .transpose()
            .map_err(&failed)?;
        // A text editor takes no lock, so look as late as possible.
        if digest::of_file(path).map_err(&failed)? != self.seen {
            return Err(FileError::Changed { path: path.clone() });
        }
        let Some(old) = old else {
            return draft.place(path).map(|()| false).map_err(failed);
        };
        // A save that changes nothing must not use up the undo.
        if self.seen == Some(digest::of_bytes(bytes)) && backup.exists() {
            return Ok(false);
        }
        disk::check_replaceable(&backup).map_err(write_error(&backup))?;

        let previous = lock::hidden_companion(path, role);
        old.place(&previous).map_err(&failed)?;
        if let Err(cause) = draft.place(path) {
            let _ = fs::remove_file(&previous);
            return Err(failed(cause));
        }
        if let Err(cause) = fs::rename(&previous, &backup) {
            // If this fails too, the next lock finishes the save.
            let _ = fs::rename(&previous, path);
            return Err(write_error(&backup)(cause));
        }
        Ok(true)
    }
}

#[cfg(test)]
mod tests;
