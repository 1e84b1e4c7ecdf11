//! Builds the fuzzer with stable Rust's coverage counters, and runs its targets one at a time.

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::tools;

const FOLDER: &str = "target/fuzz";

/// There is no sanitizer, since the workspace has no unsafe code.
const COVERAGE: &str = "-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=3 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cllvm-args=-sanitizer-coverage-trace-compares";

pub fn run(sh: &Shell, only: Option<&str>, minutes: Option<&str>) -> Result<()> {
    let files = sh.read_dir("tools/fuzz/src/targets")?;
    let mut targets: Vec<_> = (files.iter().filter_map(|it| it.file_stem()?.to_str())).collect();
    targets.retain(|name| *name != "mod");
    let known = targets.join(", ");
    targets.retain(|name| only.is_none_or(|only| only == *name));
    ensure!(!targets.is_empty(), "No such target. These exist: {known}.");
    let minutes: u32 = (minutes.unwrap_or("10").parse()).context("Give a number of minutes")?;

    tools::cpp_compiler()?;
    // Naming the platform keeps the flags from build scripts and macros.
    let host = tools::host(sh)?;
    tools::cargo(sh, "build --package fuzz --features engine --target-dir")
        .args([FOLDER, "--target", &host])
        .env("RUSTFLAGS", COVERAGE)
        .run()?;

    let mut faulty = Vec::new();
    for name in targets {
        let folder = format!("{FOLDER}/runs/{name}");
        // Last time's findings are tried again.
        let findings = sh.create_dir(format!("{folder}/findings"))?;
        let corpus = sh.create_dir(format!("{folder}/corpus"))?;
        for old in sh.read_dir(&findings)? {
            sh.copy_file(&old, &corpus)?;
            sh.remove_path(old)?;
        }
        let ended = cmd!(sh, "{FOLDER}/{host}/debug/fuzzer {corpus} -max_len=65536")
            .arg(format!("-dict={folder}/words"))
            .arg(format!("-artifact_prefix={folder}/findings/"))
            .args(["-timeout=600", "-report_slow_units=600"])
            .env("FUZZ_FOLDER", &folder)
            .env("FUZZ_SECONDS", (minutes * 60).to_string())
            .ignore_status()
            .output()?;
        sh.write_file(format!("{folder}/log"), ended.stderr)?;
        println!("{name}: {}", String::from_utf8_lossy(&ended.stdout).trim());
        if !ended.status.success() || !sh.read_dir(&findings)?.is_empty() {
            faulty.push(folder);
        }
    }
    let faulty = faulty.join(", ");
    ensure!(faulty.is_empty(), "See findings/ and log in {faulty}.");
    Ok(())
}
