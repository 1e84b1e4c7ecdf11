//! Every check, quickest first.

use anyhow::Result;
use xshell::Shell;

use crate::site;
use crate::tools::{self, script};

pub fn run(sh: &Shell) -> Result<()> {
    tools::linters(sh)?;
    tools::packages(sh)?;
    tools::chromium(sh)?;

    tools::cargo(sh, "fmt --all --check").run()?;
    script(sh, "lint")?.run()?;
    tools::cargo(
        sh,
        "clippy --workspace --all-targets --locked -- -D warnings",
    )
    .run()?;

    // This also builds the binary that the browser tests start, and writes the types for tsc.
    sh.remove_path("web/generated/types")?;
    tools::cargo(
        sh,
        "test --workspace --exclude xtask --locked --no-fail-fast",
    )
    .run()?;
    script(sh, "types")?.run()?;
    // Some tests read the site from its folder, which a cached build may lack.
    site::build(sh, site::Build::Quick, None)?;
    // Software WebGL takes every core, but these two products' tests draw none and can run side by side.
    for share in [
        ["--grep", "world/|evolve/", "--workers=2"],
        ["--grep-invert", "world/|evolve/", "--workers=1"],
    ] {
        script(sh, "test:browser")?.args(share).run()?;
    }
    Ok(())
}

/// Runs another project of web/playwright.config.ts against a fresh build.
pub fn browser_project(sh: &Shell, name: &str, filters: &[&str]) -> Result<()> {
    tools::packages(sh)?;
    tools::chromium(sh)?;
    tools::binary(sh)?;
    Ok(script(sh, "playwright")?
        .arg(format!("--project={name}"))
        .args(filters)
        .run()?)
}
