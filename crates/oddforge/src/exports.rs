//! How a command writes what it makes: an export, a replay, a screenshot or the site.
//! `docs/files.md` has the rules. A world is saved by `world::store`.

use std::path::{Path, PathBuf};

use files::{Receipts, Sharing};
use serde_json::Value;

use crate::failure::Failure;

/// They are in the cache folder, because losing them loses no work.
pub fn receipts() -> Receipts {
    let cache = dirs::cache_dir().unwrap_or_else(std::env::temp_dir);
    Receipts::in_folder(cache.join("oddforge").join("receipts"))
}

/// Writes one file. An unedited earlier one from the same `source` is simply replaced.
pub fn write_file(path: &Path, source: &str, bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
    write_file_over(path, source, bytes.as_ref(), |earlier| earlier == source)
}

/// For an export that may outlive its source. `can_be_made_again` is given the earlier one's.
pub fn write_file_over(
    path: &Path,
    source: &str,
    bytes: &[u8],
    can_be_made_again: impl FnOnce(&str) -> bool,
) -> Result<(), Failure> {
    refuse_a_slip(path, source, bytes)?;
    let kept = receipts().export(path, bytes, source, can_be_made_again)?;
    tell_of_copy(path, kept);
    Ok(())
}

/// Writes files, by their `/`-separated paths, into a folder.
pub fn write_folder<'a>(
    folder: &Path,
    source: &str,
    sharing: Sharing,
    files: impl IntoIterator<Item = (&'a str, &'a [u8])>,
) -> Result<(), Failure> {
    let files: Vec<_> = files.into_iter().collect();
    let kept = receipts().export_folder(folder, &files, source, sharing)?;
    tell_of_copy(folder, kept);
    Ok(())
}

fn tell_of_copy(path: &Path, kept: Option<PathBuf>) {
    if let Some(kept) = kept {
        let (path, kept) = (path.display(), kept.display());
        eprintln!("warning: {path} held other work, which is kept for good as {kept}.");
    }
}

/// A world and its backup must stay where they are, so for them a lasting copy is not enough.
fn refuse_a_slip(path: &Path, source: &str, bytes: &[u8]) -> Result<(), Failure> {
    let real = path.canonicalize().unwrap_or_else(|_| path.into());
    let ends = |ending| (real.extension()).is_some_and(|it| it.eq_ignore_ascii_case(ending));
    let shown = path.display();
    if ends("bak") {
        return Err(Failure::Unusable(format!(
            "{shown} is the name of a backup. Choose another name."
        )));
    }
    if !path.is_file() || receipts().source_of(path).is_some_and(|it| it == source) {
        return Ok(());
    }
    let old = files::read_text(path, world::limits::FILE_MB)?;
    let is_json = old.trim_start().starts_with('{') || ends("json") && !old.is_empty();
    let is_same_kind = || {
        let new = kind_of_json(&String::from_utf8_lossy(bytes));
        new.is_some() && new == kind_of_json(&old)
    };
    if is_json && !is_same_kind() {
        return Err(Failure::Unusable(format!(
            "{shown} may be another world, and an export would replace it. Choose another name."
        )));
    }
    Ok(())
}

/// Which of our JSON exports this is, if any.
fn kind_of_json(text: &str) -> Option<String> {
    if arena::Replay::from_json(text).is_ok() {
        return Some("replay".into());
    }
    if toy_recipe::Recipe::read(text).is_ok() {
        return Some("toy".into());
    }
    let json: Value = serde_json::from_str(text).ok()?;
    match json["pages"].is_array() {
        true => Some("journal".into()),
        false => json["oddforge"].as_str().map(String::from),
    }
}
