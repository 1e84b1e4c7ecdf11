//! Drafts: what a file or folder is until it is whole. A process that is asked to stop finishes
//! its drafts first, and those of one that was killed are cleared away later.

use std::collections::BTreeSet;
use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tempfile::TempPath;

use crate::disk::folder_of;

pub(crate) const PREFIX: &str = ".oddforge-draft-";
/// A younger draft may be another process's, and still growing.
const ABANDONED: Duration = Duration::from_secs(3600);

static WRITERS: Mutex<usize> = Mutex::new(0);
static WRITTEN: Condvar = Condvar::new();
static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// [`stop_between_writes`] waits until this is dropped.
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

/// Waits until no write is under way, gives up every lock, and calls `end`, which ends the process.
pub fn stop_between_writes(end: impl FnOnce()) {
    let _held = WRITTEN.wait_while(locked(&WRITERS), |count| *count > 0);
    crate::lock::release_all();
    end();
}

/// A whole file under a hidden name. Unless it is placed, it is removed.
pub(crate) struct Draft {
    file: File,
    path: TempPath,
}

impl Draft {
    /// From its first byte on, it is as private as the file whose metadata is `like`.
    pub fn beside(
        target: &Path,
        mut contents: impl Read,
        like: Option<&Metadata>,
    ) -> io::Result<Self> {
        // With no file to be like, it has the user's usual permissions.
        let mut options = File::options();
        options.write(true).create_new(true);
        #[cfg(unix)]
        if like.is_some() {
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        }
        let folder = folder_of(target);
        let draft = in_folder(folder).make_in(folder, |name| options.open(name))?;
        let (mut file, path) = draft.into_parts();
        io::copy(&mut contents, &mut file)?;
        if let Some(like) = like {
            share_like(&file, like)?;
        }
        Ok(Self { file, path })
    }

    /// Waits until it would survive a loss of power.
    pub fn flushed(self) -> io::Result<Self> {
        self.file.sync_all()?;
        Ok(self)
    }

    /// Closed, so that thousands can wait to be placed.
    pub fn into_path(self) -> TempPath {
        self.path
    }

    pub fn place(self, target: &Path) -> io::Result<()> {
        let mut path = self.into_path();
        fs::rename(&path, target)?;
        path.disable_cleanup(true);
        Ok(())
    }
}

#[cfg(unix)]
fn share_like(file: &File, like: &Metadata) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

    // Only root may give a file away, and only a member may choose its group.
    let _ = fchown(file, Some(like.uid()), Some(like.gid()))
        .or_else(|_| fchown(file, None, Some(like.gid())));
    let mut mode = like.mode() & 0o777;
    if file.metadata()?.gid() != like.gid() {
        // Another group gets no more than everyone had.
        mode &= 0o707 | ((mode & 0o007) << 3);
    }
    file.set_permissions(fs::Permissions::from_mode(mode))
}

#[cfg(not(unix))]
fn share_like(file: &File, like: &Metadata) -> io::Result<()> {
    file.set_permissions(like.permissions())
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
        crate::overwrite(&root.path().join("world.json"), "").unwrap();
        for (name, _, stays) in files {
            assert_eq!(root.path().join(name).exists(), stays, "{name}");
        }
    }
}
