//! `world plan`: the plan of a lair or a city, as a file.

use crate::failure::Failure;

#[derive(clap::Args)]
pub struct Plan {}

impl Plan {
    pub fn run(self) -> Result<(), Failure> {
        Err(Failure::Unusable("plans are not built yet.".into()))
    }
}
