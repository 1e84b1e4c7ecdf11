//! `oddforge evolve`: grows a lineage of a game, and keeps, compares and exchanges what it grew.

pub mod api;
mod archive;
mod check;
mod course;
mod grow;
mod model;
mod runtime;
mod score;
mod shelf;
mod table;

use std::path::{Path, PathBuf};

use evolve::{Host, Ruleset, Store, Version};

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
    /// List the stored lineages
    List(shelf::ListArgs),
    /// Print a lineage, or one version with its changes
    Show(shelf::NamedArgs),
    /// Write a lineage to a file for another store, or a version as a game to share
    Export(shelf::ExportArgs),
    /// Add an exported lineage to the store
    Import(shelf::ImportArgs),
    /// Remove a lineage and its pages from the store
    Delete(shelf::DeleteArgs),
    /// Search the archive of mechanics, export it, or merge another into it
    Archive(archive::Args),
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

fn usual_folder() -> PathBuf {
    dirs::data_dir().unwrap_or_default().join("oddforge")
}

/// What a suggested command needs to find the store in `folder`.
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

    /// The store that should hold `id`. Looking makes none.
    fn holding(&self, id: &str) -> Result<Store, Failure> {
        let folder = self.folder();
        Ok(Store::open(&folder)?.ok_or_else(|| Store::lacks(&folder, id))?)
    }
}

pub fn run(args: Args) -> Result<(), Failure> {
    match args.command {
        Some(Command::List(args)) => shelf::list(args),
        Some(Command::Show(args)) => shelf::show(args),
        Some(Command::Export(args)) => shelf::export(args),
        Some(Command::Import(args)) => shelf::import(args),
        Some(Command::Delete(args)) => shelf::delete(args),
        Some(Command::Archive(args)) => archive::run(args),
        Some(Command::Check(args)) => check::run(args),
        Some(Command::Score(args)) => score::run(args),
        Some(Command::Replay(args)) => model::kept::replay(args),
        Some(Command::Transcript(args)) => model::kept::transcript(args),
        Some(Command::Stats(args)) => model::kept::stats(args),
        None => grow::run(args.grow),
    }
}

/// The page that a host's games are written into, with none in it yet.
fn template(host: Host) -> Result<String, Failure> {
    let path = format!("studio/{}", evolve::page::template_name(host));
    Ok(Site::embedded().text(&path)?.into())
}

/// The one file that plays a version, or for a mod opens it in ODD ARMS.
fn page_of(version: &Version) -> Result<String, Failure> {
    let template = template(Host::of(&version.source))?;
    Ok(evolve::studio::package::page(&template, version)?)
}

/// Reads a rules file, or the rules inside one of our pages.
fn read_game(path: &Path) -> Result<Ruleset, Failure> {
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
    Ruleset::read(&source).map_err(|fault| Failure::Unusable(fault.report(&name, &source)))
}
