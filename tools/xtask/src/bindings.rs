//! What the pages get from Rust: WebAssembly modules, and the types of the values that they pass.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use wasm_bindgen_cli_support::Bindgen;
use xshell::Shell;

use crate::tools::{self, WASM_TARGET};
use crate::{SITE_TARGET, stamp};

const OUTPUT: &str = "web/generated/wasm";

const MODULES: [&str; 5] = ["annex", "arms", "player", "studio", "world"];

/// Builds each package `NAME-wasm` to `web/generated/wasm/NAME.js`.
pub fn wasm(sh: &Shell, only: Option<&str>) -> Result<()> {
    tools::wasm_target(sh)?;
    let mut pages = MODULES.to_vec();
    pages.retain(|page| only.is_none_or(|only| only == *page));
    ensure!(
        !pages.is_empty(),
        "No such page: name a folder of crates/wasm."
    );

    for page in pages {
        // One build for each, so that no module carries features that only another needs.
        let build = tools::cargo(
            sh,
            &format!("build --package {page}-wasm --target {WASM_TARGET}"),
        );
        build
            .args(["--profile", "wasm", "--target-dir", SITE_TARGET])
            .run()?;

        let module = PathBuf::from(format!("{SITE_TARGET}/{WASM_TARGET}/wasm/{page}_wasm.wasm"));
        stamp::unless_fresh(sh, format!("{OUTPUT}/{page}.stamp"), &[&module], || {
            Bindgen::new()
                .input_path(sh.current_dir().join(&module))
                .out_name(page)
                .web(true)?
                .omit_default_module_path(true)
                .typescript(true)
                .remove_name_section(true)
                .remove_producers_section(true)
                .generate(sh.current_dir().join(OUTPUT))
        })?;
    }
    Ok(())
}

/// ts-rs writes its files from tests named `export_bindings_*`, so `cargo test` does this too.
pub fn types(sh: &Shell, only: Option<&str>) -> Result<()> {
    let scope = only.map_or(vec!["--workspace", "--exclude", "xtask"], |name| {
        vec!["--package", name]
    });
    Ok(tools::cargo(sh, "test --lib export_bindings")
        .args(scope)
        .run()?)
}
