//! `world rooms`: prints the key to a plan, and keeps, edits, rerolls or reveals its rooms.

use crate::failure::Failure;

#[derive(clap::Args)]
pub struct Rooms {}

impl Rooms {
    pub fn run(self) -> Result<(), Failure> {
        Err(Failure::Unusable("plans are not built yet.".into()))
    }
}
