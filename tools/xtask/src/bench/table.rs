//! The table of budgets, and its place in the docs.

use anyhow::{Context, Result};
use bench::Row;
use xshell::Shell;

const PAGE: &str = "docs/contributing/performance.md";
pub const HEAD: &str = "\
| Benchmark | What | Budget | Measured | Beside it, in the same run |
|---|---|---|---|---|";

pub fn lines(name: &str, rows: &[Row]) -> Vec<String> {
    let line = |row: &Row| format!("{}{} |", start(name), row.cells().join(" | "));
    rows.iter().map(line).collect()
}

fn start(name: &str) -> String {
    format!("| `{name}` | ")
}

/// Puts one benchmark's lines in place of those that it had. `order` names every benchmark.
pub fn record(sh: &Shell, name: &str, lines: &[String], order: &[&str]) -> Result<()> {
    let page = sh.read_file(PAGE)?;
    let lost = || format!("{PAGE} has lost the head of its table.");
    let (before, rest) = page.split_once(HEAD).with_context(lost)?;
    let (old, after) = rest.split_once("\n\n").with_context(lost)?;
    let mut table = vec![HEAD];
    for &each in order {
        match each == name {
            true => table.extend(lines.iter().map(String::as_str)),
            false => table.extend(old.lines().filter(|line| line.starts_with(&start(each)))),
        }
    }
    Ok(sh.write_file(PAGE, format!("{before}{}\n\n{after}", table.join("\n")))?)
}
