//! ODD ARMS in Chromium: the first screen's transfer, and a full battle's draw calls and script.

use anyhow::Result;
use xshell::Shell;

use crate::test;

pub fn run(sh: &Shell) -> Result<()> {
    test::browser_project(sh, "bench", &["arms/"])
}
