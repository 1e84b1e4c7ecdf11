//! `world undo`: takes back a world's last change.

use std::path::PathBuf;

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
        let beside = self.file.with_added_extension("bak");
        if !self.file.exists() && beside.is_file() {
            let (file, beside) = (self.file.display(), beside.display());
            return Err(Failure::Unusable(format!(
                "there is no {file}. Its state before its last change is in {beside}: copy that to {file}."
            )));
        }
        let mut document = store::lock_existing(&self.file)?;
        let (backup, file) = (document.backup(), self.file.display());
        let nothing =
            |why| Failure::Unusable(format!("{why}, so there is no change to take back."));
        if !backup.is_file() {
            return Err(nothing(format!("there is no {}", backup.display())));
        }
        store::read_valid(&backup)?;
        if !store::undo(&mut document)? {
            let backup = backup.display();
            return Err(nothing(format!("{backup} is the same as {file}")));
        }
        let world = store::open(&self.file, world::Lore::built_in())?;
        let (turn, date) = (world.turn(), world.date_of_day(world.day().into()));
        say(format_args!(
            "{file} is as it was before its last save, at turn {turn}, {date}."
        ))
    }
}
