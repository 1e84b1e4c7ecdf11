//! WorldForge: a default world as WebAssembly under Node, and natively large worlds, long ones,
//! an Azgaar import and the odds of an encounter.

use anyhow::Result;
use bench::Row;
use xshell::{Shell, cmd};

use crate::site::Build;
use crate::{bindings, tools};

const BUDGET: f64 = 0.15;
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
    let mut runs: Vec<Vec<f64>> = Vec::new();
    for seed in (1..=SEEDS).map(|seed| seed.to_string()) {
        let times = cmd!(
            sh,
            "node tools/xtask/src/bench/world.mjs {MODULE...} {seed}"
        )
        .read()?;
        runs.push(times.split(' ').map(str::parse).collect::<Result<_, _>>()?);
    }
    let mut median = |column: usize| {
        runs.sort_by(|a, b| a[column].total_cmp(&b[column]));
        runs[runs.len() / 2][column]
    };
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
    Ok(tools::cargo(sh, BENCH)
        .args(["--bench", "campaign"])
        .run()?)
}
