//! Writes what is made from something else. It replaces our own unedited output freely, and
//! anything else only after giving it a lasting copy.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::digest::{self, Digest};
use crate::disk::{self, FileError, write_error};
use crate::draft::{self, Draft};
use crate::lasting;
use crate::lock::{self, Lock};
use crate::paths::{existing, folder_of, is_stream};
use crate::receipt::{Receipt, Receipts};
use crate::writing::Writing;

/// What else a folder may hold besides the export.
#[derive(Clone, Copy, PartialEq)]
pub enum Sharing {
    /// The folder may hold anything else, which is left alone.
    WithOthers,
    /// The folder holds only the export, since it is handed on whole. A file from elsewhere is
    /// refused, and files that only the last export had are removed. Hidden files, such as an
    /// editor's settings, may stay only while the source is the same, because they can quote the
    /// last export.
    Alone,
}

/// A file's `/`-separated path inside a folder, and its contents.
type Entry<'a> = (&'a str, &'a [u8]);

impl Receipts {
    /// Writes one file, made from `source`, and gives the lasting copy of the old one if it needed
    /// one. `can_be_made_again` is asked about the source of an unedited earlier export.
    pub fn export(
        &self,
        path: &Path,
        bytes: &[u8],
        source: &str,
        can_be_made_again: impl FnOnce(&str) -> bool,
    ) -> Result<Option<PathBuf>, FileError> {
        let write = || {
            if is_stream(path) {
                return fs::write(path, bytes).map(|()| None);
            }
            let target = disk::prepare(path)?;
            let (_lock, _writing) = (Lock::of_file(&target)?, Writing::begin());
            let draft = Draft::beside(&target, bytes, existing(&target).as_ref())?.flushed()?;
            let loses_nothing = digest::of_file(&target)? == Some(digest::of_bytes(bytes))
                || (self.source_of(&target)).is_some_and(|it| can_be_made_again(&it));
            let kept = match loses_nothing {
                true => None,
                false => lasting::copy(&target, &target)?,
            };
            draft.place(&target)?;
            self.note(&target, source, bytes);
            Ok(kept)
        };
        write().map_err(write_error(path))
    }

    /// Removes a file if it is our own unedited output, or holds just what `expected` gives.
    /// False if it stays.
    pub fn remove(&self, path: &Path, expected: impl FnOnce() -> Option<Vec<u8>>) -> bool {
        let Ok(Some(found)) = digest::of_file(path) else {
            return !path.exists();
        };
        let is_ours = self.source_of(path).is_some()
            || expected().is_some_and(|it| digest::of_bytes(&it) == found);
        if is_ours {
            self.forget(path);
        }
        is_ours && fs::remove_file(path).is_ok()
    }

    /// Writes many files, and gives the folder `FOLDER.N.bak` if any old ones were copied to it.
    /// A new folder appears whole. In an old one, no file is replaced until all are drafted.
    pub fn export_folder(
        &self,
        folder: &Path,
        files: &[Entry],
        source: &str,
        sharing: Sharing,
    ) -> Result<Option<PathBuf>, FileError> {
        let digests = |(name, bytes): &Entry| (digest::of_name(name), digest::of_bytes(bytes));
        let mut new = Receipt {
            source: source.into(),
            files: files.iter().map(digests).collect(),
        };
        let failed = write_error(folder);
        if !folder.exists() {
            let _writing = Writing::begin();
            write_new_folder(folder, files).map_err(&failed)?;
            self.put(folder, &new);
            return Ok(None);
        }
        disk::make_folder(folder).map_err(&failed)?;
        let _lock = Lock::of_folder(folder).map_err(&failed)?;
        let _writing = Writing::begin();
        let old = self.find(folder).unwrap_or_default();
        let stale = match sharing {
            Sharing::WithOthers => Vec::new(),
            Sharing::Alone => stale_files(folder, &old, &new)?,
        };
        let names = (files.iter().map(|it| it.0)).chain(stale.iter().map(String::as_str));
        let (unchanged, edited) = compare(folder, names, &old, &new).map_err(&failed)?;

        // If this is cut short, the folder has files of both exports, and all are known as ours.
        let both = Receipt {
            source: source.into(),
            files: &old.files | &new.files,
        };
        self.put(folder, &both);
        let changed = files.iter().filter(|it| !unchanged.contains(it.0));
        let kept = update(folder, changed, &stale, &edited)?;
        if sharing == Sharing::WithOthers {
            let left = old.files.iter().filter(|it| !new.lists(it.0));
            new.files.extend(left.collect::<Vec<_>>());
        }
        self.put(folder, &new);
        Ok(kept)
    }
}

fn write_new_folder(folder: &Path, files: &[Entry]) -> io::Result<()> {
    let folder = std::path::absolute(folder)?;
    let parent = folder_of(&folder);
    disk::make_folder(parent)?;
    let scratch = draft::in_folder(parent).tempdir_in(parent)?;
    let whole = scratch.path().join("whole");
    fs::create_dir(&whole)?;
    for (name, bytes) in files {
        let path = whole.join(name);
        fs::create_dir_all(folder_of(&path))?;
        fs::write(path, bytes)?;
    }
    fs::rename(whole, folder)
}

/// The files that the old export had and the new one lacks, or a refusal if the folder holds another's.
fn stale_files(folder: &Path, old: &Receipt, new: &Receipt) -> Result<Vec<String>, FileError> {
    let failed = write_error(folder);
    let (mut stale, mut unvisited) = (Vec::new(), vec![String::new()]);
    while let Some(prefix) = unvisited.pop() {
        for entry in fs::read_dir(folder.join(&prefix)).map_err(&failed)? {
            let entry = entry.map_err(&failed)?;
            let own = entry.file_name().to_string_lossy().into_owned();
            let (name, kind) = (
                format!("{prefix}{own}"),
                entry.file_type().map_err(&failed)?,
            );
            let key = digest::of_name(&name);
            let is_hidden = own.starts_with('.') || ["Thumbs.db", "desktop.ini"].contains(&&*own);
            if kind.is_file() && old.lists(key) {
                stale.extend((!new.lists(key)).then_some(name));
            } else if kind.is_file() && own.starts_with(draft::PREFIX) {
                // A killed export left it, and it may hold what this one leaves out.
                fs::remove_file(entry.path()).map_err(&failed)?;
            } else if kind.is_dir() && !is_hidden {
                unvisited.push(name + "/");
            } else {
                // A note that was renamed or added, and imported since, is one of the new export's.
                let is_harmless = name == lock::OF_FOLDER
                    || (is_hidden || kind.is_file() && new.lists(key)) && old.source == new.source
                    || kind.is_file() && holds(&entry.path(), key, new);
                if !is_harmless {
                    let (folder, stranger) = (folder.into(), name.into());
                    return Err(FileError::Occupied { folder, stranger });
                }
            }
        }
    }
    Ok(stale)
}

fn holds(path: &Path, name: Digest, receipt: &Receipt) -> bool {
    let contents = receipt.lists(name).then(|| digest::of_file(path));
    matches!(contents, Some(Ok(Some(it))) if receipt.files.contains(&(name, it)))
}

/// The files that are already as the new export has them, and those that neither export wrote.
fn compare<'a>(
    folder: &Path,
    names: impl Iterator<Item = &'a str>,
    old: &Receipt,
    new: &Receipt,
) -> io::Result<(BTreeSet<&'a str>, Vec<&'a str>)> {
    let (mut unchanged, mut edited) = (BTreeSet::new(), Vec::new());
    for name in names {
        let Some(contents) = digest::of_file(&folder.join(name))? else {
            continue;
        };
        let entry = (digest::of_name(name), contents);
        if new.files.contains(&entry) {
            unchanged.insert(name);
        } else if !old.files.contains(&entry) && contents != digest::of_bytes(b"") {
            edited.push(name);
        }
    }
    Ok((unchanged, edited))
}

fn update<'a>(
    folder: &Path,
    changed: impl Iterator<Item = &'a Entry<'a>>,
    stale: &[String],
    edited: &[&str],
) -> Result<Option<PathBuf>, FileError> {
    let mut drafts = Vec::new();
    for (name, bytes) in changed {
        let path = folder.join(name);
        let target = disk::prepare(&path).map_err(write_error(&path))?;
        let draft = Draft::beside(&target, *bytes, existing(&target).as_ref());
        drafts.push((draft.map_err(write_error(&path))?.into_path(), target));
    }
    let kept = (!edited.is_empty()).then(|| keep_edited(folder, edited));
    let kept = kept.transpose().map_err(write_error(folder))?;
    // First, so that where letter case does not count, a renamed file is not removed under its old name.
    for name in stale {
        fs::remove_file(folder.join(name)).map_err(write_error(&folder.join(name)))?;
        let inner = Path::new(name).ancestors().skip(1);
        for inner in inner.filter(|it| !it.as_os_str().is_empty()) {
            disk::remove_empty_folder(&folder.join(inner));
        }
    }
    for (draft, target) in drafts {
        (draft.persist(&target)).map_err(|failure| write_error(&target)(failure.error))?;
    }
    Ok(kept)
}

/// Copies the edited files to a new folder beside `folder`, where they are not handed on or
/// published with it.
fn keep_edited(folder: &Path, names: &[&str]) -> io::Result<PathBuf> {
    let real = folder.canonicalize()?;
    let parent = folder_of(&real);
    let scratch = draft::in_folder(parent).tempdir_in(parent)?;
    // Only the user can enter it, since the folders that it copies from may be private.
    #[cfg(unix)]
    fs::set_permissions(
        &scratch,
        std::os::unix::fs::PermissionsExt::from_mode(0o700),
    )?;
    for name in names {
        let (original, copy) = (real.join(name), scratch.path().join(name));
        fs::create_dir_all(folder_of(&copy))?;
        let like = existing(&original);
        let draft = Draft::beside(&copy, File::open(&original)?, like.as_ref())?;
        draft.flushed()?.place(&copy)?;
    }
    let mut names = (1..).map(|number| lasting::numbered(&real, number));
    let kept = names.find(|it| !it.exists()).expect("numbers never end");
    fs::rename(scratch.path(), &kept)?;
    let _ = scratch.keep();
    Ok(kept)
}

#[cfg(test)]
mod tests;
