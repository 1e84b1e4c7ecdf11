//! The command line: parses it, runs the command, and turns a failure into an exit code.

// First, so that its macros reach the others.
#[macro_use]
mod output;

mod arms;
mod doctor;
mod evolve;
mod exports;
mod failure;
mod help;
mod interrupt;
mod libraries;
mod mcp;
mod own_models;
mod public_url;
mod seed;
mod serve;
mod site;
mod world;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::failure::Failure;

/// With glibc's, allocation and page faults were half of a world's turns and of a static check.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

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

    /// Serve CreativeGame to a coding assistant, over the Model Context Protocol on stdio
    Mcp(mcp::Args),

    /// Try what Oddforge needs of this machine, and say where its data is
    Doctor(doctor::Args),

    /// Print a script with which a shell completes commands and flags
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },

    /// Print the licences of Oddforge, and of the fonts and libraries inside it
    #[command(alias = "licenses")]
    Licences,
}

fn main() -> ExitCode {
    failure::report_panics();
    let matches = help::with_examples(Line::command(), "oddforge").try_get_matches();
    let matches = matches.unwrap_or_else(|error| help::with_tip(error).exit());
    let line = Line::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    // For the test of the commands in the docs.
    if std::env::var_os("ODDFORGE_PARSE_ONLY").is_some() {
        return ExitCode::SUCCESS;
    }
    interrupt::listen();
    let result = match line.command.unwrap_or(Command::Serve(line.serve)) {
        Command::Serve(args) => serve::run(args),
        Command::Site(args) => site::run(args),
        Command::Arms(args) => arms::run(args),
        Command::World(args) => world::run(args),
        Command::Evolve(args) => evolve::run(*args),
        Command::Mcp(args) => mcp::run(args),
        Command::Doctor(args) => doctor::run(args),
        Command::Completions { shell } => help::completions(shell, Line::command()),
        Command::Licences => site::licences(),
    };
    result.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}
