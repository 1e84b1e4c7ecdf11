//! `world played`.

use crate::failure::Failure;

#[derive(clap::Args)]
pub struct Played {}

impl Played {
    pub fn run(self) -> Result<(), Failure> {
        Err(Failure::Unusable("evenings are not built yet.".into()))
    }
}
