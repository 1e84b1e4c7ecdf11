//! CreativeGame: the engine's speed, and a lineage of each base game.

use anyhow::Result;
use xshell::{Shell, cmd};

pub fn run(sh: &Shell) -> Result<()> {
    Ok(cmd!(sh, "cargo bench --quiet --package breed --bench budgets").run()?)
}
