//! Finds the tools that a build needs, and installs those that it may.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, Shell, cmd};

use crate::stamp;

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";

/// Cargo, with `words` as its first arguments. It describes xtask to us in variables that ring's
/// build script watches. Passed on, they would rebuild ring and all above it at each change
/// between `cargo` and `cargo xtask`.
pub fn cargo<'a>(sh: &'a Shell, words: &str) -> Cmd<'a> {
    let names = env::vars_os().filter_map(|(name, _)| name.into_string().ok());
    let own = names.filter(|it| it.starts_with("CARGO_PKG_") || it.starts_with("CARGO_MANIFEST_"));
    let command = cmd!(sh, "cargo").args(words.split_whitespace());
    own.fold(command, Cmd::env_remove)
}

/// Builds the debug binary, and gives its path.
pub fn binary(sh: &Shell) -> Result<PathBuf> {
    if env::var_os("ODDFORGE_BUILD").is_none_or(|it| it != "keep") {
        cargo(sh, "build").run()?;
    }
    let folder = sh.var("CARGO_TARGET_DIR").unwrap_or("target".into());
    Ok(sh.current_dir().join(folder).join("debug/oddforge"))
}

/// This machine's platform, as Rust names it.
pub fn host(sh: &Shell) -> Result<String> {
    Ok(cmd!(sh, "rustc --print host-tuple").read()?)
}

/// Adds Rust's WebAssembly target if it is missing.
pub fn wasm_target(sh: &Shell) -> Result<()> {
    let libraries = cmd!(sh, "rustc --print target-libdir --target {WASM_TARGET}").read()?;
    let present =
        Path::new(&libraries).exists() || cmd!(sh, "rustup target add {WASM_TARGET}").run().is_ok();
    ensure!(
        present,
        "Rust's WebAssembly target is missing: install rustup from https://rustup.rs, \
         then run `rustup target add {WASM_TARGET}`."
    );
    Ok(())
}

/// The mesher's meshoptimizer is C++. Windows has that compiler wherever it has Rust's linker.
pub fn cpp_compiler() -> Result<()> {
    let present = cfg!(windows) || env::var_os("CXX").is_some() || which::which("c++").is_ok();
    ensure!(
        present,
        "A C++ compiler is missing: install one (`sudo apt-get install g++` on Debian, \
         `xcode-select --install` on macOS)."
    );
    Ok(())
}

/// Adds rustfmt and clippy if either is missing.
pub fn linters(sh: &Shell) -> Result<()> {
    let answers = |tool| {
        cmd!(sh, "cargo {tool} --version")
            .ignore_stderr()
            .read()
            .is_ok()
    };
    let present = (answers("fmt") && answers("clippy"))
        || cmd!(sh, "rustup component add rustfmt clippy")
            .run()
            .is_ok();
    ensure!(
        present,
        "rustfmt or clippy is missing: run `rustup component add rustfmt clippy`."
    );
    Ok(())
}

/// Installs the npm packages when the lock file has changed.
pub fn packages(sh: &Shell) -> Result<()> {
    const ADVICE: &str =
        "install Node.js 22.12 or newer (or 20.19), with npm, from https://nodejs.org.";
    let version = cmd!(sh, "node --version").read().ok();
    let version = version.with_context(|| format!("Node.js is missing: {ADVICE}"))?;
    ensure!(
        vite_runs_on(&version),
        "Node.js {version} is too old: {ADVICE}"
    );
    ensure!(which::which("npm").is_ok(), "npm is missing: {ADVICE}");

    stamp::unless_fresh(
        sh,
        "web/node_modules/.stamp",
        &["web/package-lock.json"],
        || {
            Ok(npm(sh)?
                .args(["ci", "--include=dev", "--no-audit", "--no-fund"])
                .run()?)
        },
    )
}

/// Vite asks for Node.js `^20.19.0 || >=22.12.0`.
fn vite_runs_on(node_version: &str) -> bool {
    let parts = node_version.trim_start_matches('v').split('.');
    let numbers: Vec<u32> = parts.map_while(|part| part.parse().ok()).collect();
    matches!(
        numbers[..],
        [20, (19..), ..] | [22, (12..), ..] | [(23..), ..]
    )
}

/// `npm run` for a script of web/package.json.
pub fn script<'a>(sh: &'a Shell, name: &str) -> Result<Cmd<'a>> {
    Ok(npm(sh)?.args(["run", "--silent", name, "--"]))
}

fn npm(sh: &Shell) -> Result<Cmd<'_>> {
    // On Windows npm is a .cmd file, which starts only by its full name.
    Ok(sh.cmd(which::which("npm")?).args(["--prefix", "web"]))
}

/// Points `ODDFORGE_CHROMIUM` at a browser: one that is installed, else Debian's where we may
/// install packages, else Playwright's own download.
pub fn chromium(sh: &Shell) -> Result<()> {
    let browser = installed_chromium()
        .or_else(|| debian(sh, "chromium", "chromium").ok())
        .or_else(|| playwright_chromium(sh))
        .context(
            "Chromium is missing: install it (`sudo apt-get install chromium` on Debian), \
             or set ODDFORGE_CHROMIUM to the path of Chrome or Chromium.",
        )?;
    sh.set_var("ODDFORGE_CHROMIUM", browser);
    Ok(())
}

fn installed_chromium() -> Option<PathBuf> {
    let names = [
        "chromium",
        "chromium-browser",
        "google-chrome",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    ];
    let chosen = env::var_os("ODDFORGE_CHROMIUM").map(PathBuf::from);
    chosen.or_else(|| names.iter().find_map(|name| which::which(name).ok()))
}

/// Finds `program`, installing Debian's `packages` for it where we may.
pub fn debian(sh: &Shell, program: &str, packages: &str) -> Result<PathBuf> {
    let may_install = || {
        let is_root = cmd!(sh, "id -u").read().is_ok_and(|it| it == "0");
        is_root && which::which("apt-get").is_ok()
    };
    if which::which(program).is_err() && may_install() {
        cmd!(sh, "apt-get update -qq").run()?;
        let install = cmd!(sh, "apt-get install -y -qq").args(packages.split(' '));
        install.env("DEBIAN_FRONTEND", "noninteractive").run()?;
    }
    which::which(program).with_context(|| {
        format!("{program} is missing: install it (`sudo apt-get install {packages}` on Debian)")
    })
}

fn playwright_chromium(sh: &Shell) -> Option<PathBuf> {
    let _inside = sh.push_dir("web");
    cmd!(
        sh,
        "node node_modules/@playwright/test/cli.js install chromium"
    )
    .run()
    .ok()?;
    let locate = "require('@playwright/test').chromium.executablePath()";
    cmd!(sh, "node --print {locate}")
        .read()
        .ok()
        .map(PathBuf::from)
}

#[test]
fn only_the_node_versions_that_vite_supports_pass() {
    for version in ["v20.19.0", "v20.20.2", "v22.12.0", "v23.0.0", "v24.1.0"] {
        assert!(vite_runs_on(version), "{version}");
    }
    for version in ["v18.20.0", "v20.18.3", "v21.7.3", "v22.0.0", "v22.11.0", ""] {
        assert!(!vite_runs_on(version), "{version}");
    }
}
