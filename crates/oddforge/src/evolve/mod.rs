//! `oddforge evolve`: grows a lineage of a game, and keeps, compares and exchanges what it grew.

mod archive;
mod card;
mod check;
mod grow;
mod lineages;
mod model;
mod progress;
mod score;
mod table;

use std::path::{Path, PathBuf};

use agents::ModelSettings;
use lineage::{Cause, Host, Refusal, Ruleset, page};
use runner::Runner;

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
    libraries: crate::libraries::Args,
    #[command(flatten)]
    grow: grow::Args,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List the stored lineages
    List(lineages::ListArgs),
    /// Print a lineage, or one version with its changes
    Show(lineages::NamedArgs),
    /// Write a lineage to a file for another store, or a version as a game to share
    Export(lineages::ExportArgs),
    /// Write one mechanic as a one-page card, with its rule, numbers, evidence and film
    Card(card::Args),
    /// Add an exported lineage to the store
    Import(lineages::ImportArgs),
    /// Remove a lineage and its pages from the store
    Delete(lineages::DeleteArgs),
    /// Search the archive of mechanics, export it, or merge another into it
    Archive(archive::Args),
    /// Check that any HTML5 game works: read its code, then play it in a browser
    Check(check::Args),
    /// Score one version against another
    Score(score::Args),
    /// Make a model's lineage again from its stored replies, with no service
    Replay(model::history::LineageArgs),
    /// Print every prompt and reply of a model's lineage
    Transcript(model::history::LineageArgs),
    /// Count the store's lineages, archive, successes and tokens
    Stats(model::history::StoreArgs),
}

#[derive(clap::Args)]
pub struct StoreArg {
    /// The folder of stored lineages [default: oddforge in your data folder]
    #[arg(long, value_name = "DIR")]
    store: Option<PathBuf>,
}

fn usual_folder() -> PathBuf {
    dirs::data_dir().unwrap_or_default().join("oddforge")
}

/// The `--store` flag that a suggested command needs, if `folder` is not the default.
fn store_flag(folder: &Path) -> String {
    match folder == usual_folder() {
        true => String::new(),
        false => format!(" --store {folder:?}"),
    }
}

impl StoreArg {
    pub fn folder(&self) -> PathBuf {
        self.store.clone().unwrap_or_else(usual_folder)
    }

    /// Has Ctrl-C say how to carry on. `words` follow `--resume`.
    fn advise_resuming(&self, words: &str) {
        let command = format!(
            "oddforge evolve --resume {words}{}",
            store_flag(&self.folder())
        );
        crate::interrupt::advise(format!("To carry on, run: {command}"));
    }
}

pub fn run(args: Args) -> Result<(), Failure> {
    args.libraries.install();
    match args.command {
        Some(Command::List(args)) => lineages::list(args),
        Some(Command::Show(args)) => lineages::show(args),
        Some(Command::Export(args)) => lineages::export(args),
        Some(Command::Card(args)) => card::run(args),
        Some(Command::Import(args)) => lineages::import(args),
        Some(Command::Delete(args)) => lineages::delete(args),
        Some(Command::Archive(args)) => archive::run(args),
        Some(Command::Check(args)) => check::run(args),
        Some(Command::Score(args)) => score::run(args),
        Some(Command::Replay(args)) => model::history::replay(args),
        Some(Command::Transcript(args)) => model::history::transcript(args),
        Some(Command::Stats(args)) => model::history::stats(args),
        None => grow::run(args.grow),
    }
}

/// A runner that writes games into the pages that are built into this program.
pub fn runner(uses_browser: bool, model: Option<ModelSettings>) -> Runner {
    Runner {
        template,
        uses_browser,
        model,
        warn: |warning| eprintln!("{warning}"),
    }
}

fn template(host: Host) -> Result<String, Refusal> {
    match Site::embedded().text(&format!("studio/{}", page::template_name(host))) {
        Ok(template) => Ok(template.into()),
        Err(Failure::Check(cause) | Failure::Unusable(cause)) => Err(Cause::Failed.because(cause)),
    }
}

/// Reads a rules file, or the rules inside one of our pages.
fn read_game(path: &Path) -> Result<Ruleset, Failure> {
    Ok(read_game_and_text(path)?.0)
}

/// As [`read_game`], with the rules as they were typed.
fn read_game_and_text(path: &Path) -> Result<(Ruleset, String), Failure> {
    let (mut source, name) = (
        files::read_text(path, LIMIT_MB)?,
        path.display().to_string(),
    );
    if source.trim_start().starts_with('<') {
        source = page::source_of(&source).ok_or_else(|| {
            Failure::Unusable(format!(
                "{name} is not a whole page written by `oddforge evolve`, so its rules cannot be \
                 read. Use one of those or a .rules file, or evolve any page with --model."
            ))
        })?;
    }
    match Ruleset::read(&source) {
        Ok(game) => Ok((game, source)),
        Err(fault) => Err(Failure::Unusable(fault.report(&name, &source))),
    }
}
