//! Builds the site into `OUT_DIR` for the binary to embed, by running `cargo xtask site`.

#![allow(clippy::disallowed_methods, reason = "it writes only in OUT_DIR")]

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let site = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR")).join("site");

    println!("cargo::rerun-if-env-changed=ODDFORGE_SITE");
    if env::var_os("ODDFORGE_SITE").is_some_and(|value| value == "keep") && site.exists() {
        return Ok(());
    }
    for input in [
        "Cargo.toml",
        "Cargo.lock",
        "LICENSE",
        "content",
        "tools/xtask",
    ] {
        println!("cargo::rerun-if-changed={}", root.join(input).display());
    }
    watch(&root.join("crates"), &["oddforge"])?;
    watch(
        &root.join("web"),
        &["node_modules", "generated", "tests", "test-results"],
    )?;

    if site.exists() {
        fs::remove_dir_all(&site)?;
    }
    let xtask = Command::new(env::var_os("CARGO").expect("cargo sets CARGO"))
        .current_dir(&root)
        .args(["xtask", "site"])
        .arg(&site)
        // Clippy's wrapper and the native flags are not meant for these builds.
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .env_remove("CARGO_ENCODED_RUSTFLAGS")
        .env_remove("CARGO_BUILD_TARGET")
        .output()?;
    if !xtask.status.success() {
        let said = [xtask.stdout, xtask.stderr].concat();
        let said = String::from_utf8_lossy(&said);
        let mut lines = said.lines().filter(|line| !line.trim().is_empty());
        let cause = lines.next_back().unwrap_or("the site's build was stopped");
        lines.for_each(|line| println!("cargo::warning={line}"));
        println!("cargo::error={cause}");
    }
    Ok(())
}

/// Asks cargo to build the site again when anything in `folder` changes, but for `except`.
fn watch(folder: &Path, except: &[&str]) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if !except.iter().any(|name| path.ends_with(name)) {
            println!("cargo::rerun-if-changed={}", path.display());
        }
    }
    Ok(())
}
