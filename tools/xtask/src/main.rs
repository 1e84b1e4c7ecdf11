//! The project's own commands: `cargo xtask help` lists them.

#![allow(
    clippy::disallowed_methods,
    reason = "it writes only what it generates"
)]

mod bench;
mod bindings;
mod dist;
mod engine;
mod examples;
mod fuzz;
mod install;
mod licences;
mod llama;
mod site;
mod smoke;
mod stamp;
mod stress;
mod study;
mod test;
mod tools;

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use xshell::Shell;

use crate::site::Build;

const USAGE: &str = "\
cargo xtask test           formatters, linters, type checker, Rust tests and browser tests
cargo xtask dev            the pages, with hot reload
cargo xtask bench [NAME]   measure against the budgets; --record writes docs/contributing/performance.md
cargo xtask dist [BINARY]  pack a release build, or this binary, into target/dist
cargo xtask install [BINARY]
                           install from git and from that archive, and try both with no sources
cargo xtask long           the layout and accessibility matrices, and more mixed campaigns
cargo xtask stress [PART]  try every limit, kill every writer, and watch memory in long play
cargo xtask smoke [BROWSER]
                           try the pages and an evolved game in Firefox and in WebKit
cargo xtask fuzz [NAME [MINUTES]]
                           fuzz each parser, for ten minutes of CPU time
cargo xtask llama [ARGS]   evolve a game with a small real model in llama.cpp
cargo xtask study [ARGS]   grow lineages of every base, and rewrite the tables of docs/creative/study.md
cargo xtask examples       grow the studio's example lineages again
cargo xtask pictures       remake the pictures of the README and the home page
cargo xtask site [DIR]     build the site, and copy it to DIR; --dist optimises it as for a release
cargo xtask wasm           build the WebAssembly modules and their bindings
cargo xtask models         mesh the ODD ARMS models
cargo xtask packages       install the npm packages, and gather the licences of all that ships
cargo xtask types          write the TypeScript types of the Rust values";

/// Builds started from the binary's build script need their own target folder, or cargo deadlocks.
const SITE_TARGET: &str = "target/site";

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<()> {
    let sh = Shell::new()?;
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2);
    sh.change_dir(root.context("xtask is outside the workspace")?);

    let mut words: Vec<String> = std::env::args().skip(1).collect();
    let build = match words.pop_if(|it| it == "--dist") {
        Some(_) => Build::Dist,
        None => Build::Quick,
    };
    let argument = words.get(1).map(String::as_str);
    match words.first().map_or("help", String::as_str) {
        "test" => test::run(&sh),
        "dev" => site::develop(&sh),
        "bench" => bench::run(&sh, words.get(1..).unwrap_or_default()),
        "dist" => dist::pack(&sh, argument).map(|archive| println!("{}", archive.display())),
        "install" => install::check(&sh, argument),
        "packages" => tools::packages(&sh).and_then(|()| licences::write(&sh)),
        "stress" => stress::run(&sh, words.get(1..).unwrap_or_default()),
        "long" => test::long(&sh),
        "smoke" => smoke::run(&sh, argument),
        "fuzz" => fuzz::run(&sh, argument, words.get(2).map(String::as_str)),
        "llama" => llama::run(&sh, words.get(1..).unwrap_or_default()),
        "study" => study::run(&sh, words.get(1..).unwrap_or_default()),
        "examples" => examples::run(&sh, argument),
        "pictures" => test::browser_project(&sh, "pictures", &[]),
        "site" => site::build(&sh, build, argument.map(Path::new)),
        "wasm" => bindings::wasm(&sh, build),
        "models" => site::models(&sh),
        "types" => bindings::types(&sh),
        "help" | "--help" | "-h" => {
            println!("{USAGE}");
            Ok(())
        }
        other => bail!("There is no command \"{other}\". These exist:\n{USAGE}"),
    }
}
