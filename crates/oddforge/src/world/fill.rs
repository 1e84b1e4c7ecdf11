//! `world fill`: adds what a world lacks for play.

use std::path::PathBuf;

use world::Edit;

use super::store::{self, LoreFiles};
use crate::failure::Failure;

#[derive(clap::Args)]
pub struct Fill {
    /// The world
    file: PathBuf,
    /// Make the additions. The world as it was is kept as FILE.bak
    #[arg(long, visible_alias = "aplicar")]
    apply: bool,
    #[command(flatten)]
    lore: LoreFiles,
}

impl Fill {
    pub fn run(self) -> Result<(), Failure> {
        let lore = self.lore.load()?;
        let (world, locked) = store::open_locked_if(self.apply, &self.file, &lore)?;
        locked.map_or(Ok(()), |it| it.change(world, &lore, Edit::Fill).map(drop))
    }
}
