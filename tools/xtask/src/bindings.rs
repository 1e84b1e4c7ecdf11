//! What the pages get from Rust: WebAssembly modules, and the types of the values that they pass.

use anyhow::Result;
use wasm_bindgen_cli_support::Bindgen;
use xshell::Shell;

use crate::site::Build;
use crate::tools::{self, WASM_TARGET};
use crate::{SITE_TARGET, engine, stamp};

const OUTPUT: &str = "web/generated/wasm";

/// Builds each package `NAME-wasm` to `web/generated/wasm/NAME.js`.
pub fn wasm(sh: &Shell, build: Build) -> Result<()> {
    tools::wasm_target(sh)?;
    let profile = match build {
        Build::Quick => "wasm",
        Build::Dist => "wasm-dist",
    };
    // One invocation, so that the crates that the modules share are compiled once.
    tools::cargo(sh, "build --package *-wasm")
        .args(["--target", WASM_TARGET, "--profile", profile])
        .args(["--target-dir", SITE_TARGET])
        .run()?;

    let output = sh.current_dir().join(OUTPUT);
    for package in wasm_packages(sh)? {
        let name = package.trim_end_matches("-wasm");
        let module = format!("{SITE_TARGET}/{WASM_TARGET}/{profile}/{name}_wasm.wasm");
        let module = sh.current_dir().join(module);
        stamp::unless_fresh(sh, format!("{OUTPUT}/{name}.stamp"), &[&module], || {
            if name != "world" {
                return bindgen(name)?.input_path(&module).generate(&output);
            }
            let core = engine::split(sh, &module, &output)?;
            // The extras import the core's stack pointer and table.
            bindgen(name)?
                .input_path(core)
                .keep_lld_exports(true)
                .generate(&output)?;
            engine::compress(sh, &output)
        })?;
    }
    Ok(())
}

fn bindgen(name: &str) -> Result<Bindgen> {
    let mut bindgen = Bindgen::new();
    bindgen
        .out_name(name)
        .web(true)?
        .omit_default_module_path(true)
        .typescript(true)
        .remove_name_section(true)
        .remove_producers_section(true);
    Ok(bindgen)
}

fn wasm_packages(sh: &Shell) -> Result<Vec<String>> {
    let listed = tools::cargo(sh, "tree --package *-wasm --depth 0").read()?;
    let names = listed.lines().filter_map(|it| it.split_whitespace().next());
    Ok(names.map(String::from).collect())
}

/// ts-rs writes its files from tests named `export_bindings_*`, so `cargo test` does this too.
pub fn types(sh: &Shell) -> Result<()> {
    let tests = "test --workspace --exclude xtask --lib export_bindings";
    Ok(tools::cargo(sh, tests).run()?)
}
