//! ODD ARMS: a whole run replayed natively, and the same replay as WebAssembly under Node.

use anyhow::{Result, bail};
use xshell::{Shell, cmd};

use crate::bindings;

const NATIVE_BUDGET: f64 = 0.15;
const RATIO_BUDGET: f64 = 1.5;

pub fn run(sh: &Shell) -> Result<()> {
    bindings::wasm(sh, Some("arms"))?;
    let scratch = sh.create_temp_dir()?;
    let native = cmd!(sh, "cargo bench --quiet --package arena --bench replay");
    for row in native.env("REPLAYS", scratch.path()).read()?.lines() {
        let [name, enemies, native] = row.split(' ').collect::<Vec<_>>()[..] else {
            bail!("The arena's benchmark printed \"{row}\", which is not a row.");
        };
        let native: f64 = native.parse()?;
        let node = cmd!(sh, "node xtask/src/bench/replay.mjs")
            .args([
                "web/generated/wasm/arms.js",
                "web/generated/wasm/arms_bg.wasm",
            ])
            .arg(scratch.path().join(format!("{name}.json")));
        let wasm: f64 = node.read()?.parse()?;
        let ratio = wasm / native;
        let verdict = |within: bool| if within { "met" } else { "MISSED" };
        println!("A {name} run, with {enemies} enemies on average:");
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
