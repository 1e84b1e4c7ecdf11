//! CreativeGame: the engine's speed, and a lineage of each base game.

use anyhow::Result;
use xshell::Shell;

use crate::{site, tools};

pub fn run(sh: &Shell) -> Result<()> {
    site::build(sh, site::Build::Dist, None)?;
    Ok(tools::cargo(
        sh,
        "bench --quiet --profile dist --package composer --bench budgets",
    )
    .run()?)
}
