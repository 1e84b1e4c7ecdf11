//! `world prepare`.

use crate::failure::Failure;

#[derive(clap::Args)]
pub struct Prepare {}

impl Prepare {
    pub fn run(self) -> Result<(), Failure> {
        Err(Failure::Unusable("evenings are not built yet.".into()))
    }
}
