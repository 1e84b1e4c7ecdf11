//! The command line: parses it, runs the command, and turns a failure into an exit code.

mod arms;
mod evolve;
mod failure;
mod output;
mod own_models;
mod seed;
mod serve;
mod site;
mod world;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::failure::Failure;

/// A game workshop: forge a world, fight its quests, evolve the rules.
///
/// With no command, serves the workshop on this machine and opens it.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Line {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the workshop on this machine and open it
    Serve(serve::Args),

    /// Write the static site, which works under any base path
    Site(site::Args),

    /// ODD ARMS: have bots play battles, verify replays and measure balance
    Arms(arms::Args),

    /// WorldForge: forge an RPG world, advance it, check it and export it
    World(world::Args),

    /// CreativeGame: evolve a game's mechanics, and prove them by play
    Evolve(Box<evolve::Args>),
}

fn main() -> ExitCode {
    failure::report_panics();
    let line = Line::parse();
    let result = match line.command.unwrap_or(Command::Serve(line.serve)) {
        Command::Serve(args) => serve::run(args),
        Command::Site(args) => site::run(args),
        Command::Arms(args) => arms::run(args),
        Command::World(args) => world::run(args),
        Command::Evolve(args) => evolve::run(*args),
    };
    result.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
