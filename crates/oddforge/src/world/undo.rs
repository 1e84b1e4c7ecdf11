//! `world undo`: takes back a world's last change.

use std::path::PathBuf;

use world::limits;

use super::store;
use crate::failure::Failure;
use crate::output::say;

#[derive(clap::Args)]
pub struct Undo {
    /// The world. It changes places with FILE.bak, so a second undo redoes
    file: PathBuf,
}

impl Undo {
    pub fn run(self) -> Result<(), Failure> {
        let (backup, file) = (self.file.with_added_extension("bak"), self.file.display());
        if !backup.is_file() {
            let advice = format!(
                "there is no {}, so there is no change to take back.",
                backup.display()
            );
            return Err(Failure::Unusable(advice));
        }
        store::read_valid(&backup)?;
        files::swap(&self.file, &backup, limits::FILE_MB)?;
        say(format_args!("{file} is as it was before its last change."))
    }
}
