//! The studio in Chromium: opening pages and searching, among 1,000 versions and 10,000 mechanics.

use anyhow::Result;
use xshell::Shell;

use crate::test;

pub fn run(sh: &Shell) -> Result<()> {
    test::browser_project(sh, "bench", &["evolve/"])
}
