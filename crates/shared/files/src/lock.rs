//! One writer at a time. The lock is the operating system's, so it ends with a killed process. It
//! is taken on a hidden file of its own, because every save replaces the file that it guards.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use same_file::Handle;

use crate::digest;
use crate::writing::{Writing, between_writes, locked};

/// The lock of a whole folder, inside it.
pub(crate) const OF_FOLDER: &str = ".oddforge-lock";
/// How long to wait for a lock. No command holds one while it waits for a person, so a longer wait
/// means that one is stuck.
const MAX_WAIT: Duration = Duration::from_secs(60);
const RETRY_PAUSE: Duration = Duration::from_millis(10);

static HELD: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// A hidden file that belongs to `file`. Its name is short however long that file's is.
pub(crate) fn hidden_companion(file: &Path, role: &str) -> PathBuf {
    // The real name, where letter case does not count.
    let real = file.canonicalize().unwrap_or_else(|_| file.into());
    let name = digest::of_name(real.file_name().unwrap_or_default());
    file.with_file_name(format!(".oddforge-{role}-{name:016x}"))
}

pub(crate) struct Lock {
    path: PathBuf,
    _open: Handle,
}

impl Lock {
    pub fn of_file(file: &Path) -> io::Result<Self> {
        Self::wait_for(&hidden_companion(file, "lock"), MAX_WAIT)
    }

    pub fn of_folder(folder: &Path) -> io::Result<Self> {
        Self::wait_for(&folder.join(OF_FOLDER), MAX_WAIT)
    }

    fn wait_for(path: &Path, patience: Duration) -> io::Result<Self> {
        let began = Instant::now();
        loop {
            if let Some(lock) = Self::attempt(path)? {
                return Ok(lock);
            }
            if began.elapsed() >= patience {
                return Err(io::ErrorKind::ResourceBusy.into());
            }
            std::thread::sleep(RETRY_PAUSE);
        }
    }

    fn attempt(path: &Path) -> io::Result<Option<Self>> {
        let _writing = Writing::begin();
        let mut options = File::options();
        let file = (options.write(true).create(true).truncate(false).open(path))
            // Another user's lock file can still be locked.
            .or_else(|cause| File::open(path).map_err(|_| cause))?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => return Ok(None),
            // On a disk without locks, a save still refuses a file that changed after it was read.
            Err(TryLockError::Error(_)) | Ok(()) => {}
        }
        // The last holder removes the file, and a lock on a removed file keeps nobody out.
        let open = Handle::from_file(file)?;
        if !Handle::from_path(path).is_ok_and(|named| named == open) {
            return Ok(None);
        }
        locked(&HELD).insert(path.into());
        Ok(Some(Self {
            path: path.into(),
            _open: open,
        }))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        let mut held = locked(&HELD);
        if held.remove(&self.path) {
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// Waits until no write is under way, gives up every lock, and calls `end`, which ends the process.
pub fn stop_between_writes(end: impl FnOnce()) {
    between_writes(|| {
        for path in std::mem::take(&mut *locked(&HELD)) {
            let _ = fs::remove_file(path);
        }
        end();
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lock_keeps_others_out_until_it_is_dropped_and_leaves_no_file() {
        let root = tempfile::tempdir().unwrap();
        let path = root.path().join(OF_FOLDER);
        fs::write(&path, "").unwrap(); // As a killed process leaves it.
        let lock = Lock::wait_for(&path, Duration::ZERO).unwrap();
        let refusal = Lock::wait_for(&path, Duration::ZERO).err().unwrap();
        assert_eq!(refusal.kind(), io::ErrorKind::ResourceBusy);
        drop(lock);
        drop(Lock::wait_for(&path, Duration::ZERO).unwrap());
        assert!(!path.exists());
    }
}
