//! Drafts: what a file or folder is until it is whole. A process that is asked to stop finishes
//! its drafts first, and those of one that was killed are cleared away later.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

const PREFIX: &str = ".oddforge-draft-";
/// A younger draft may be another process's, and still growing.
const ABANDONED: Duration = Duration::from_secs(3600);

static WRITERS: Mutex<usize> = Mutex::new(0);
static WRITTEN: Condvar = Condvar::new();
static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// [`between_writes`] waits until this is dropped.
pub(crate) struct Writing(());

impl Writing {
    pub fn begin() -> Self {
        *locked(&WRITERS) += 1;
        Self(())
    }
}

impl Drop for Writing {
    fn drop(&mut self) {
        *locked(&WRITERS) -= 1;
        WRITTEN.notify_all();
    }
}

/// Runs `step` once no write is under way, and lets none begin meanwhile.
pub fn between_writes(step: impl FnOnce()) {
    let _held = WRITTEN.wait_while(locked(&WRITERS), |count| *count > 0);
    step();
}

/// Names drafts in `folder`, which is first rid of abandoned ones.
pub(crate) fn in_folder(folder: &Path) -> tempfile::Builder<'static, 'static> {
    if locked(&SWEPT).insert(folder.into()) {
        let is_old = |entry: &fs::DirEntry| {
            let changed = entry.metadata().and_then(|it| it.modified());
            changed.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > ABANDONED))
        };
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            if entry.file_name().to_string_lossy().starts_with(PREFIX) && is_old(&entry) {
                // One that cannot be removed is no reason to refuse this write.
                let path = entry.path();
                let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
            }
        }
    }
    let mut builder = tempfile::Builder::new();
    builder.prefix(PREFIX);
    builder
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;

    #[test]
    fn a_write_clears_away_abandoned_drafts_and_nothing_else() {
        let root = tempfile::tempdir().unwrap();
        let files = [
            (".oddforge-draft-old", 7200, false),
            (".oddforge-draft-new", 60, true),
            (".hidden", 7200, true),
        ];
        for (name, age, _) in files {
            let file = fs::File::create(root.path().join(name)).unwrap();
            let time = SystemTime::now() - Duration::from_secs(age);
            file.set_modified(time).unwrap();
        }
        crate::write(&root.path().join("world.json"), "").unwrap();
        for (name, _, stays) in files {
            assert_eq!(root.path().join(name).exists(), stays, "{name}");
        }
    }
}
