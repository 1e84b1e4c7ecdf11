//! `oddforge arms replay`: plays a recorded battle again and checks its result.

use std::path::PathBuf;

use arena::{Replay, ReplayError};

use super::result;
use crate::failure::Failure;

#[derive(clap::Args)]
pub struct Args {
    /// A replay from `arms sim --record` or from the game
    file: PathBuf,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let name = args.file.display();
    let refuse = |error: ReplayError| match error {
        ReplayError::Untrue(_) => Failure::Check(format!("{name} does not verify: {error}")),
        _ => Failure::Unusable(format!("cannot play {name}: {error}")),
    };
    let replay =
        Replay::from_json(&files::read_text(&args.file, Replay::LIMIT_MB)?).map_err(refuse)?;
    let battle = replay.finish().map_err(refuse)?;
    eprintln!("Verified: the battle ends as {name} claims.");
    result::print(&battle, replay.seed(), args.json)
}
