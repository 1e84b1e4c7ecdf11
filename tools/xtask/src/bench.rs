//! Runs the benchmarks, and gathers their rows into one table.

mod app;
mod check;
mod evolve;
mod page;
mod replay;
mod studio;
mod table;
mod toys;
mod world;

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use bench::Row;
use xshell::Shell;

type Benchmark = fn(&Shell) -> Result<()>;

/// In the table's order.
const BENCHMARKS: &[(&str, Benchmark)] = &[
    ("replay", replay::run),
    ("page", page::run),
    ("toys", toys::run),
    ("world", world::run),
    ("app", app::run),
    ("evolve", evolve::run),
    ("check", check::run),
    ("studio", studio::run),
];
/// With this, one benchmark runs in this process and its rows are left as they come.
const RAW: &str = "--raw";
const RECORD: &str = "--record";

pub fn run(sh: &Shell, arguments: &[String]) -> Result<()> {
    let has = |word: &str| arguments.iter().any(|it| it == word);
    let names: Vec<_> = BENCHMARKS.iter().map(|(name, _)| *name).collect();
    for argument in arguments.iter().map(String::as_str) {
        ensure!(
            names.contains(&argument) || [RAW, RECORD].contains(&argument),
            "There is no benchmark \"{argument}\". These exist: {}.",
            names.join(", ")
        );
    }
    let wants_all = !names.iter().any(|name| has(name));
    let mut wanted = BENCHMARKS.iter().filter(|(name, _)| wants_all || has(name));
    if has(RAW) {
        sh.set_var("ODDFORGE_SITE", "dist");
        return wanted.try_for_each(|(_, benchmark)| benchmark(sh));
    }
    let mut lines = Vec::new();
    for (name, _) in wanted {
        let own = table::lines(name, &gather(name)?);
        if has(RECORD) {
            table::record(sh, name, &own, &names)?;
        }
        lines.extend(own);
    }
    println!("\n{}\n{}", table::HEAD, lines.join("\n"));
    Ok(())
}

/// Rows come from xtask, cargo, Node and Playwright, so they are read from a process that holds all.
fn gather(name: &str) -> Result<Vec<Row>> {
    eprintln!("== {name}");
    let mut child = Command::new(std::env::current_exe()?)
        .args(["bench", name, RAW])
        .stdout(Stdio::piped())
        .spawn()?;
    let mut rows = Vec::new();
    for line in BufReader::new(child.stdout.take().context("no pipe")?).lines() {
        let line = line?;
        let row = Row::read(&line);
        eprintln!(
            "{}",
            row.as_ref().map_or(line, |row| row.cells().join(" | "))
        );
        rows.extend(row);
    }
    ensure!(child.wait()?.success(), "The benchmark \"{name}\" failed.");
    ensure!(!rows.is_empty(), "The benchmark \"{name}\" gave no figure.");
    Ok(rows)
}
