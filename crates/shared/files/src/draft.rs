//! Drafts: files and folders under hidden names, which are renamed into place once they are
//! complete. Drafts that a killed process left are cleared away later.

use std::collections::BTreeSet;
use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use tempfile::TempPath;

use crate::paths::folder_of;
use crate::writing::locked;

pub(crate) const PREFIX: &str = ".oddforge-draft-";
/// A draft is removed once it is this old. A younger one may belong to another running process.
const ABANDONED_AGE: Duration = Duration::from_secs(3600);

static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// A whole file under a hidden name. Unless it is placed, it is removed.
pub(crate) struct Draft {
    file: File,
    path: TempPath,
}

impl Draft {
    /// Writes a draft beside `target`. From its first byte on, it is as private as the file whose
    /// metadata is `like`.
    pub fn beside(
        target: &Path,
        mut contents: impl Read,
        like: Option<&Metadata>,
    ) -> io::Result<Self> {
        // Without `like`, the draft has the user's usual permissions.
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

    /// Waits until the draft is on the disk, and so would survive a loss of power.
    pub fn flushed(self) -> io::Result<Self> {
        self.file.sync_all()?;
        Ok(self)
    }

    /// Closes the file, so that thousands of drafts can wait to be placed.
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

/// A builder of draft names in `folder`. The first call for a folder removes its abandoned drafts.
pub(crate) fn in_folder(folder: &Path) -> tempfile::Builder<'static, 'static> {
    if locked(&SWEPT).insert(folder.into()) {
        let is_old = |entry: &fs::DirEntry| {
            let changed = entry.metadata().and_then(|it| it.modified());
            changed.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > ABANDONED_AGE))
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
