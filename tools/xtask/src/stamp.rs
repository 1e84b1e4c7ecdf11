//! Skips a build step whose inputs have not changed.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use anyhow::Result;
use walkdir::WalkDir;
use xshell::Shell;

/// Runs `step` unless the files at or under `inputs` hold what they held when it last succeeded.
/// Keep `stamp` beside the step's output, so that deleting one deletes the other.
pub fn unless_fresh(
    sh: &Shell,
    stamp: impl AsRef<Path>,
    inputs: &[impl AsRef<Path>],
    step: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let mut hasher = DefaultHasher::new();
    for input in inputs {
        for entry in WalkDir::new(sh.current_dir().join(input)).sort_by_file_name() {
            let entry = entry?;
            if entry.file_type().is_file() {
                (entry.path(), sh.read_binary_file(entry.path())?).hash(&mut hasher);
            }
        }
    }
    let fingerprint = format!("{:016x}", hasher.finish());
    if sh.read_file(&stamp).is_ok_and(|old| old == fingerprint) {
        return Ok(());
    }
    sh.remove_path(&stamp)?;
    step()?;
    Ok(sh.write_file(stamp, fingerprint)?)
}
