//! The validator: reading a 100 KB game beside `node --check`, and playing one in a reused browser.

use anyhow::Result;
use xshell::Shell;

use crate::tools;

pub fn run(sh: &Shell) -> Result<()> {
    tools::chromium(sh)?;
    Ok(tools::cargo(
        sh,
        "bench --quiet --profile dist --package html-check --bench validator",
    )
    .run()?)
}
