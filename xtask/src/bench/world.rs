//! WorldForge: a default world as WebAssembly under Node, and natively large worlds, long ones,
//! an Azgaar import and the odds of an encounter.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::tools;

use crate::bindings;

const BUDGET: f64 = 0.15;
const SEEDS: u32 = 9;
const MODULE: [&str; 2] = [
    "web/generated/wasm/world.js",
    "web/generated/wasm/world_bg.wasm",
];

pub fn run(sh: &Shell) -> Result<()> {
    bindings::wasm(sh, Some("world"))?;
    let mut runs: Vec<Vec<f64>> = Vec::new();
    for seed in (1..=SEEDS).map(|seed| seed.to_string()) {
        let times = cmd!(sh, "node xtask/src/bench/world.mjs {MODULE...} {seed}").read()?;
        runs.push(times.split(' ').map(str::parse).collect::<Result<_, _>>()?);
    }
    let mut median = |column: usize| {
        runs.sort_by(|a, b| a[column].total_cmp(&b[column]));
        runs[runs.len() / 2][column]
    };
    println!(
        "Reading the lore, once as the page loads: {:.3} s",
        median(0)
    );
    for (what, seconds) in [("the first", median(1)), ("a later one", median(2))] {
        let verdict = if seconds <= BUDGET { "met" } else { "MISSED" };
        println!(
            "A default world as WebAssembly, {what}: {seconds:.3} s, budget {BUDGET} s: {verdict}"
        );
    }
    // One selection of packages for both, so that `world` is built once.
    let bench = "bench --quiet --package world --package ferry --bench budgets --bench campaign";
    Ok(tools::cargo(sh, bench).run()?)
}
