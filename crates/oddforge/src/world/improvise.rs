//! `world improvise`.

use crate::failure::Failure;

#[derive(clap::Args)]
pub struct Improvise {}

impl Improvise {
    pub fn run(self) -> Result<(), Failure> {
        Err(Failure::Unusable("evenings are not built yet.".into()))
    }
}
