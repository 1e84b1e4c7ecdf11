//! The study of the composer. Arguments replace those that check its pages and write its report.

use anyhow::Result;
use xshell::Shell;

use crate::tools;

const WHOLE: [&str; 7] = [
    "lineages",
    "--oddforge",
    "target/debug/oddforge",
    "--player",
    "web/generated/site/studio/player.template",
    "--report",
    "docs/creative/study.md",
];

pub fn run(sh: &Shell, arguments: &[String]) -> Result<()> {
    let mut arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
    if arguments.is_empty() {
        tools::cargo(sh, "build --quiet").run()?;
        arguments = WHOLE.into();
    }
    let study = tools::cargo(sh, "run --quiet --release --package study --");
    Ok(study.args(arguments).run()?)
}
