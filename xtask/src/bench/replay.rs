//! ODD ARMS: a whole run replayed natively, and the same replay as WebAssembly under Node.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use xshell::{Shell, cmd};

use crate::tools;

use crate::bindings;

const NATIVE_BUDGET: f64 = 0.15;
const RATIO_BUDGET: f64 = 1.5;
/// The two take turns, so that a busy spell on the machine does not fall on one of them alone.
const ROUNDS: usize = 8;
const MODULE: [&str; 2] = [
    "web/generated/wasm/arms.js",
    "web/generated/wasm/arms_bg.wasm",
];

pub fn run(sh: &Shell) -> Result<()> {
    bindings::wasm(sh, Some("arms"))?;
    let scratch = sh.create_temp_dir()?;
    let mut best = BTreeMap::new();
    for _ in 0..ROUNDS {
        let native = tools::cargo(sh, "bench --quiet --package arena --bench replay");
        for row in native.env("REPLAYS", scratch.path()).read()?.lines() {
            let [name, mean, most, native] = row.split(' ').collect::<Vec<_>>()[..] else {
                bail!("The arena's benchmark printed \"{row}\", which is not a row.");
            };
            let replay = scratch.path().join(format!("{name}.json"));
            let wasm = cmd!(sh, "node xtask/src/bench/replay.mjs {MODULE...} {replay}").read()?;
            let title = format!("A {name} run, with {mean} enemies on average and {most} at most:");
            let times = best.entry(title).or_insert([f64::INFINITY; 2]);
            *times = [times[0].min(native.parse()?), times[1].min(wasm.parse()?)];
        }
    }
    for (title, [native, wasm]) in best {
        let ratio = wasm / native;
        let verdict = |within: bool| if within { "met" } else { "MISSED" };
        println!("{title}");
        println!(
            "  native       {native:.3} s   budget {NATIVE_BUDGET} s, {}",
            verdict(native <= NATIVE_BUDGET)
        );
        println!(
            "  WebAssembly  {wasm:.3} s   {ratio:.2} times native, budget {RATIO_BUDGET}, {}",
            verdict(ratio <= RATIO_BUDGET)
        );
    }
    Ok(())
}
