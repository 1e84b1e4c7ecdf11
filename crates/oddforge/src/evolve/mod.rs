//! `oddforge evolve`: grows a lineage of a game, or scores one version against another.

pub mod api;
mod check;
mod grow;
mod model;
mod runtime;
mod score;
mod table;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use arcade::Design;

use crate::failure::Failure;
use crate::site::Site;

pub use model::Options as ModelArgs;

const LIMIT_MB: u64 = 8;

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    grow: grow::Args,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Check that any HTML5 game works: read its code, then play it in a browser
    Check(check::Args),
    /// Score one version against another
    Score(score::Args),
    /// Make a model's lineage again from its stored replies, with no service
    Replay(model::kept::LineageArgs),
    /// Print every prompt and reply of a model's lineage
    Transcript(model::kept::LineageArgs),
    /// Count the store's lineages, archive, successes and tokens
    Stats(model::kept::StoreArgs),
}

#[derive(clap::Args)]
pub struct StoreArg {
    /// The folder of stored lineages [default: oddforge in your data folder]
    #[arg(long, value_name = "DIR")]
    store: Option<PathBuf>,
}

impl StoreArg {
    pub fn folder(&self) -> PathBuf {
        let usual = || dirs::data_dir().unwrap_or_default().join("oddforge");
        self.store.clone().unwrap_or_else(usual)
    }
}

pub fn run(args: Args) -> Result<(), Failure> {
    match args.command {
        Some(Command::Check(args)) => check::run(args),
        Some(Command::Score(args)) => score::run(args),
        Some(Command::Replay(args)) => model::kept::replay(args),
        Some(Command::Transcript(args)) => model::kept::transcript(args),
        Some(Command::Stats(args)) => model::kept::stats(args),
        None => grow::run(args.grow),
    }
}

/// The player's page, with no game in it yet.
fn template() -> Result<String, Failure> {
    let site = Site::embedded();
    let missing = "this build has no player page. Build again without ODDFORGE_SITE=keep.";
    let bytes = site
        .file("studio/player.template")
        .ok_or(Failure::Unusable(missing.into()))?;
    Ok(String::from_utf8_lossy(bytes).into_owned())
}

/// Reads a rules file, or the rules inside one of our pages.
fn read_game(path: &Path) -> Result<Arc<Design>, Failure> {
    let (mut source, name) = (
        files::read_text(path, LIMIT_MB)?,
        path.display().to_string(),
    );
    if source.trim_start().starts_with('<') {
        source = evolve::page::source_of(&source).ok_or_else(|| {
            Failure::Unusable(format!(
                "{name} is not a whole page written by `oddforge evolve`, so its rules cannot be \
                 read. Use one of those or a .rules file, or evolve any page with --model."
            ))
        })?;
    }
    Design::read(&source).map_err(|fault| Failure::Unusable(fault.report(&name, &source)))
}
