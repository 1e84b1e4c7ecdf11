//! The ODD ARMS simulation: replays played natively and as WebAssembly under Node, and a mod's cost.

use anyhow::{Result, bail};
use bench::Row;
use xshell::{Shell, cmd};

use crate::site::Build;
use crate::{bindings, tools};

/// The two take turns, so that a busy spell on the machine does not fall on one of them alone.
const ROUNDS: usize = 4;
const BENCH: &str = "bench --quiet --profile dist --package arena --bench";
const MODULE: [&str; 2] = [
    "web/generated/wasm/arms.js",
    "web/generated/wasm/arms_bg.wasm",
];

/// In seconds: for the whole run, or for an endless one for a step with a full horde.
struct Timing {
    name: String,
    mean_enemies: String,
    native: f64,
    wasm: f64,
}

fn round(sh: &Shell) -> Result<Vec<Timing>> {
    let scratch = sh.create_temp_dir()?;
    let native = tools::cargo(sh, BENCH).arg("replay");
    let rows = native.env("REPLAYS", scratch.path()).read()?;
    let time = |row: &str| {
        let [name, mean, full, native] = row.split(' ').collect::<Vec<_>>()[..] else {
            bail!("The arena's benchmark printed \"{row}\", which is not a row.");
        };
        let replay = scratch.path().join(format!("{name}.json"));
        let wasm = cmd!(
            sh,
            "node tools/xtask/src/bench/replay.mjs {MODULE...} {replay} {full}"
        );
        Ok(Timing {
            name: name.into(),
            mean_enemies: mean.into(),
            native: native.parse()?,
            wasm: wasm.read()?.parse()?,
        })
    };
    rows.lines().map(time).collect()
}

pub fn run(sh: &Shell) -> Result<()> {
    bindings::wasm(sh, Build::Dist)?;
    let mut best = round(sh)?;
    for _ in 1..ROUNDS {
        for (best, latest) in best.iter_mut().zip(round(sh)?) {
            best.native = best.native.min(latest.native);
            best.wasm = best.wasm.min(latest.wasm);
        }
    }
    for it in best {
        let ratio = it.wasm / it.native;
        if it.name == "endless" {
            let what = "A step with 1,000 enemies, as WebAssembly";
            Row::at_most(1.0, "ms", what, it.wasm * 1000.0)
                .beside(format!("{ratio:.2} times native"))
                .report();
        } else {
            let what = format!("Verifying a {} run natively", it.name);
            Row::at_most(0.15, "s", &what, it.native)
                .beside(format!("{} enemies on average", it.mean_enemies))
                .report();
            Row::at_most(1.5, "times", "The same as WebAssembly", ratio)
                .beside(format!("{:.3} s", it.wasm))
                .report();
        }
    }
    Ok(tools::cargo(sh, BENCH).arg("mods").run()?)
}
