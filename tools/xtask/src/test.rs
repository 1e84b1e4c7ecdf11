//! The test command, and the long checks that it leaves out.

use std::env;

use anyhow::Result;
use xshell::{Cmd, Shell};

use crate::site::{self, Build};
use crate::tools::{self, script};

/// The browser tests that draw no WebGL. Software WebGL takes every core, but these can share.
const WITHOUT_WEBGL: &str = "world/|evolve/";

/// Every check, quickest first.
pub fn run(sh: &Shell) -> Result<()> {
    tools::linters(sh)?;
    tools::packages(sh)?;
    tools::chromium(sh)?;

    tools::cargo(sh, "fmt --all --check").run()?;
    script(sh, "lint")?.run()?;
    site::build(sh, Build::Quick, None)?;
    let clippy = "clippy --workspace --all-targets --locked -- -D warnings";
    tools::cargo(sh, clippy).run()?;

    let skipped = rust_tests(sh)?;
    script(sh, "types")?.run()?;
    script(sh, "test:unit")?.run()?;
    for share in [
        ["--grep", WITHOUT_WEBGL, "--workers=2"],
        ["--grep-invert", WITHOUT_WEBGL, "--workers=1"],
    ] {
        script(sh, "test:browser")?.args(share).run()?;
    }
    for line in skipped {
        println!("{line}");
    }
    Ok(())
}

/// Gives a line for each test that this machine cannot run. The tests also build the binary that
/// the browser tests start, and write the types that tsc reads.
fn rust_tests(sh: &Shell) -> Result<Vec<String>> {
    // A test that needs one of these is `#[ignore]`d, and has the word in its name.
    let needs = [
        (
            "sample_files",
            "ODDFORGE_SAMPLES",
            env::var_os("ODDFORGE_SAMPLES").is_some(),
        ),
        (
            "strace",
            "strace",
            tools::debian(sh, "strace", "strace").is_ok(),
        ),
    ];
    let mut tests = workspace_tests(sh, "--no-fail-fast").arg("--include-ignored");
    let mut skipped = Vec::new();
    for (word, need, _) in needs.into_iter().filter(|(.., is_met)| !is_met) {
        tests = tests.args(["--skip", word]);
        let listed = workspace_tests(sh, "--quiet --tests")
            .args(["--list", word])
            .read()?;
        let names = listed.lines().filter_map(|it| it.strip_suffix(": test"));
        skipped.extend(names.map(|name| format!("Skipped, for want of {need}: {name}")));
    }
    sh.remove_path("web/generated/types")?;
    tests.run()?;
    tools::cargo(sh, "test --package xtask --features split --profile xtask").run()?;
    Ok(skipped)
}

/// `cargo test` up to its `--`. Naming one package would change features, and so rebuild much.
fn workspace_tests<'a>(sh: &'a Shell, options: &str) -> Cmd<'a> {
    tools::cargo(
        sh,
        &format!("test --workspace --exclude xtask --locked {options} --"),
    )
}

/// The layout and accessibility matrices, and more of the mixed campaigns.
pub fn long(sh: &Shell) -> Result<()> {
    let campaigns = workspace_tests(sh, "--test campaigns");
    campaigns.env("ODDFORGE_CAMPAIGNS", "16").run()?;
    let stories = workspace_tests(sh, "--test world").arg("story::campaigns::");
    stories.env("ODDFORGE_ALL_STORIES", "1").run()?;
    let twists = workspace_tests(sh, "--test composing").arg("proof::");
    twists.env("ODDFORGE_ALL_TWISTS", "1").run()?;
    let bases = workspace_tests(sh, "--test cli").arg("check::the_page_of_an_evolved");
    bases.env("ODDFORGE_ALL_BASES", "1").run()?;
    let plans = workspace_tests(sh, "--test plans").arg("sweep::");
    plans.env("ODDFORGE_PLAN_SEEDS", "1000").run()?;
    let packs = workspace_tests(sh, "--test evening").arg("adventures::");
    packs.env("ODDFORGE_PACK_SEEDS", "80").run()?;
    let missions = workspace_tests(sh, "--test missions");
    missions.env("ODDFORGE_BATTLES", "20").run()?;
    let toys = workspace_tests(sh, "--test geometry");
    toys.env("ODDFORGE_TOYS", "500").run()?;
    browser_project(sh, "long", &[])
}

/// Runs another project of web/playwright.config.ts against a fresh build.
pub fn browser_project(sh: &Shell, name: &str, filters: &[&str]) -> Result<()> {
    tools::packages(sh)?;
    tools::chromium(sh)?;
    tools::binary(sh)?;
    Ok(script(sh, "playwright")?
        .arg(format!("--project={name}"))
        .args(filters)
        .run()?)
}
