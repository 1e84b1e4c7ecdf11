//! Measures the composer and its judge: the study of many lineages, and tools for writing twists.

#![allow(
    clippy::disallowed_methods,
    reason = "it writes only what it generates"
)]

mod cell;
mod interval;
mod lineages;
mod parts;
mod tables;
mod twists;

use anyhow::Result;
use clap::{Parser, Subcommand};
use lineage::Ruleset;

#[derive(Parser)]
struct Options {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Grows lineages, and writes tables of them.
    Lineages(lineages::Options),
    /// Tries the archive's parts together in one game.
    Parts(parts::Options),
    /// Puts written twists to the proof.
    Twists(twists::Options),
}

fn main() -> Result<()> {
    match Options::parse().command {
        Command::Lineages(options) => lineages::run(&options),
        Command::Parts(options) => parts::run(&options),
        Command::Twists(options) => twists::run(&options),
    }
}

/// A base game, by the name of its file in `content/games`, or `arena`.
fn base_source(name: &str) -> Result<String> {
    let name = if name == "arena" {
        "arena/odd-arms"
    } else {
        name
    };
    let path = format!("content/games/{name}.rules");
    anyhow::Context::context(std::fs::read_to_string(&path), path)
}

fn base_game(name: &str) -> Result<Ruleset> {
    Ok(Ruleset::read(&base_source(name)?)?)
}

/// The shipped prizes, with the parts as they are now in `content/twists`, so that a change needs no
/// new build.
fn archive() -> Result<lineage::Archive> {
    let mut paths = Vec::from_iter(
        std::fs::read_dir("content/twists")?
            .flatten()
            .map(|it| it.path()),
    );
    paths.sort();
    let texts = paths
        .iter()
        .map(std::fs::read_to_string)
        .collect::<Result<Vec<_>, _>>()?;
    Ok(lineage::Archive::with_parts(lineage::Parts::read(
        texts.iter().map(String::as_str),
    )?))
}
