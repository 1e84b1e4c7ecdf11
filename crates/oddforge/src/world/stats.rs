//! `world stats`.

use crate::failure::Failure;

#[derive(clap::Args)]
pub struct Stats {}

impl Stats {
    pub fn run(self) -> Result<(), Failure> {
        Err(Failure::Unusable("evenings are not built yet.".into()))
    }
}
