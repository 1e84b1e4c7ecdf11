//! WorldForge: a default world as WebAssembly under Node, and natively large worlds, long ones,
//! an Azgaar import and the odds of an encounter.

use anyhow::Result;
use bench::Row;
use xshell::{Shell, cmd};

use crate::site::Build;
use crate::{bindings, tools};

const BUDGET: f64 = 0.15;
const PLAN_BUDGET: f64 = 0.1;
const SEEDS: u32 = 9;
/// Both packages are selected each time, so that `world` is built once.
const BENCH: &str =
    "bench --quiet --profile dist --package world --package exchange --bench budgets";
const MODULE: [&str; 2] = [
    "web/generated/wasm/world.js",
    "web/generated/wasm/world_bg.wasm",
];

pub fn run(sh: &Shell) -> Result<()> {
    bindings::wasm(sh, Build::Dist)?;
    let median = medians(sh, "world.mjs")?;
    let native = tools::cargo(sh, BENCH).args(["--", "usual"]).read()?;
    let native: f64 = native.parse()?;
    let lore = median(0);
    Row::at_most(
        BUDGET,
        "s",
        "A default world as WebAssembly, the first",
        median(1),
    )
    .beside(format!("Before it, the page reads the lore: {lore:.2} s"))
    .report();
    let later = median(2);
    Row::at_most(BUDGET, "s", "A later one", later)
        .beside(format!("{:.1} times native", later / native))
        .report();
    Row::at_most(
        20.0,
        "ms",
        "The slowest of its first 100 turns",
        median(3) * 1e3,
    )
    .report();
    let plans = medians(sh, "plans.mjs")?;
    for (column, what) in [
        "A lair's plan as WebAssembly, the first, which reads its tables",
        "The slowest of a default world's other lairs",
        "The slowest of its cities",
    ]
    .into_iter()
    .enumerate()
    {
        Row::at_most(PLAN_BUDGET, "s", what, plans(column)).report();
    }
    Ok(tools::cargo(sh, BENCH)
        .args(["--bench", "campaign"])
        .run()?)
}

/// Runs a script of this folder for each seed, and gives the median of each figure that it prints.
fn medians(sh: &Shell, script: &str) -> Result<impl Fn(usize) -> f64 + use<>> {
    let mut runs: Vec<Vec<f64>> = Vec::new();
    for seed in (1..=SEEDS).map(|seed| seed.to_string()) {
        let times = cmd!(sh, "node tools/xtask/src/bench/{script} {MODULE...} {seed}").read()?;
        runs.push(times.split(' ').map(str::parse).collect::<Result<_, _>>()?);
    }
    Ok(move |column: usize| {
        let mut figures: Vec<f64> = runs.iter().map(|it| it[column]).collect();
        figures.sort_by(f64::total_cmp);
        figures[figures.len() / 2]
    })
}
