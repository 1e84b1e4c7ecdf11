//! `oddforge world`: forges or continues a world, and the commands that work on its file.

mod campaign;
mod check;
mod export;
mod forge;
mod store;

use clap::Subcommand;

use crate::failure::Failure;

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    forge: forge::Forge,
}

#[derive(Subcommand)]
enum Command {
    /// Report every integrity fault in a world file
    Check(check::Check),
    /// Write a map or a gazetteer
    Export(export::Export),
    /// Tell how a city came to be as it is
    Why(campaign::Why),
    /// Give the distance and the days of travel between two cities
    Travel(campaign::Travel),
    /// End a quest, and apply its consequences
    Resolve(campaign::Resolve),
    /// Print the JSON Schema of a world file
    Schema,
}

pub fn run(args: Args) -> Result<(), Failure> {
    match args.command {
        None => args.forge.run(),
        Some(Command::Check(check)) => check.run(),
        Some(Command::Export(export)) => export.run(),
        Some(Command::Why(why)) => why.run(),
        Some(Command::Travel(travel)) => travel.run(),
        Some(Command::Resolve(resolve)) => resolve.run(),
        Some(Command::Schema) => crate::output::say(world::schema().trim_end()),
    }
}
