//! The build script of each stage of the site, and of the binary, which embeds the site.
//!
//! Cargo hides what a build script prints, but names each package as it starts. So each slow stage
//! is an empty package, and a build dependency of the next. The binary comes last. It builds
//! whatever is still out of date, and copies the site to its `OUT_DIR`.

#![allow(clippy::disallowed_methods, reason = "it writes only in OUT_DIR")]

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const WEB_NOT_SOURCE: [&str; 4] = ["node_modules", "generated", "tests", "test-results"];

fn main() -> io::Result<()> {
    let mut folders = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    let root = folders.find(|it| it.join("web/package.json").exists());
    let root = root.expect("the package is in the repository");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let site = out.join("site");
    let stage = env!("CARGO_PKG_NAME").strip_prefix("site-");

    println!("cargo::rerun-if-env-changed=ODDFORGE_SITE");
    let wish = env::var("ODDFORGE_SITE").unwrap_or_default();
    if wish == "keep" && (stage.is_some() || site.exists()) {
        return Ok(());
    }
    let mut inputs = match stage {
        Some("packages") => vec![root.join("web/package-lock.json")],
        Some("models") => vec![root.join("crates/arms/toys")],
        _ => {
            let named = ["Cargo.toml", "Cargo.lock", "content", "tools/xtask"];
            let crates = entries(&root.join("crates"), &["oddforge"])?;
            [named.map(|it| root.join(it)).to_vec(), crates].concat()
        }
    };

    let mut xtask = Command::new(env::var_os("CARGO").expect("cargo sets CARGO"));
    xtask.arg("xtask");
    if let Some(stage) = stage {
        xtask.arg(stage.replace("webassembly", "wasm"));
    } else {
        inputs.extend(entries(&root.join("web"), &WEB_NOT_SOURCE)?);
        // The studio shows these two pages under its editor.
        let shown = ["docs/creative/rules.md", "docs/arms/mods.md", "LICENSE"];
        inputs.extend(shown.map(|it| root.join(it)));
        if site.exists() {
            fs::remove_dir_all(&site)?;
        }
        xtask.arg("site").arg(&site);
    }
    // OUT_DIR is PROFILE/build/PACKAGE/out. Cargo gives a custom profile's name in no other way.
    if wish == "dist"
        || out
            .ancestors()
            .nth(3)
            .is_some_and(|it| it.ends_with("dist"))
    {
        xtask.arg("--dist");
    }
    for input in inputs {
        println!("cargo::rerun-if-changed={}", input.display());
    }
    run(xtask.current_dir(root))
}

/// Runs xtask, and turns its failure into cargo's.
fn run(xtask: &mut Command) -> io::Result<()> {
    let ran = xtask
        // Clippy's wrapper and the native flags are not meant for these builds.
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .env_remove("CARGO_ENCODED_RUSTFLAGS")
        .env_remove("CARGO_BUILD_TARGET")
        .output()?;
    if !ran.status.success() {
        let printed = [ran.stdout, ran.stderr].concat();
        let printed = String::from_utf8_lossy(&printed);
        let mut lines = printed.lines().filter(|line| !line.trim().is_empty());
        let cause = lines.next_back().unwrap_or("the site's build was stopped");
        lines.for_each(|line| println!("cargo::warning={line}"));
        println!("cargo::error={cause}");
    }
    Ok(())
}

fn entries(folder: &Path, except: &[&str]) -> io::Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| !except.iter().any(|name| path.ends_with(name)));
    Ok(paths)
}
