//! WorldForge's app in Chromium: its download, and a search and an edit among 10,000 characters.

use anyhow::Result;
use xshell::Shell;

use crate::test;

pub fn run(sh: &Shell) -> Result<()> {
    test::browser_project(sh, "bench", &["world/"])
}
