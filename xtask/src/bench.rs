//! Runs the benchmarks. Each prints its own rows: what it measured, beside the budget.

mod app;
mod check;
mod evolve;
mod page;
mod replay;
mod studio;
mod world;

use anyhow::{Result, ensure};
use xshell::Shell;

type Benchmark = fn(&Shell) -> Result<()>;

const BENCHMARKS: &[(&str, Benchmark)] = &[
    ("app", app::run),
    ("check", check::run),
    ("evolve", evolve::run),
    ("page", page::run),
    ("replay", replay::run),
    ("studio", studio::run),
    ("world", world::run),
];

pub fn run(sh: &Shell, only: Option<&str>) -> Result<()> {
    let names: Vec<_> = BENCHMARKS.iter().map(|(name, _)| *name).collect();
    ensure!(
        only.is_none_or(|only| names.contains(&only)),
        "No such benchmark. These exist: {}.",
        names.join(", ")
    );
    for (name, benchmark) in BENCHMARKS {
        if only.is_none_or(|only| only == *name) {
            println!("\n== {name}");
            benchmark(sh)?;
        }
    }
    Ok(())
}
