//! The study of the composer. Arguments replace those that check its pages and write its report.

use anyhow::Result;
use xshell::{Shell, cmd};

const WHOLE: [&str; 6] = [
    "--oddforge",
    "target/debug/oddforge",
    "--player",
    "web/generated/site/studio/player.template",
    "--report",
    "docs/study.md",
];

pub fn run(sh: &Shell, arguments: &[String]) -> Result<()> {
    let mut arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
    if arguments.is_empty() {
        cmd!(sh, "cargo build --quiet").run()?;
        arguments = WHOLE.into();
    }
    Ok(cmd!(
        sh,
        "cargo run --quiet --release --package study -- {arguments...}"
    )
    .run()?)
}
