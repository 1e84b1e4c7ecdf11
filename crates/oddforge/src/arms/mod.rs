//! `oddforge arms`: ODD ARMS without a screen.

mod balance;
mod models;
mod replay;
mod result;
pub mod sim;
mod toy;

use crate::failure::Failure;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Have a bot play one battle
    Sim(sim::Args),

    /// Play a recorded battle again, and check that it ends as it claims
    Replay(replay::Args),

    /// Have the bots play every loadout, and report win rates by hero and weapon
    Balance(balance::Args),

    /// Write both sets of models, each with its manifest
    Models(models::Args),

    /// Make a toy from a recipe, a seed or a few words
    Toy(toy::Args),
}

pub fn run(args: Args) -> Result<(), Failure> {
    match args.command {
        Command::Sim(args) => sim::run(args),
        Command::Replay(args) => replay::run(args),
        Command::Balance(args) => balance::run(args),
        Command::Models(args) => models::run(args),
        Command::Toy(args) => toy::run(args),
    }
}
