//! `world export`: the world for other tools, for the game master or for players.

use std::path::{Path, PathBuf};

use ferry::{File, export};
use world::{Audience, atlas};

use super::store::{self, LoreFiles};
use crate::failure::Failure;
use crate::output;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// The map, as a drawing
    Svg,
    /// The map, as a picture
    Png,
    /// The gazetteer, to read or print
    Html,
    /// A vault: a new folder, or a .zip
    Obsidian,
    /// A journal entry for Foundry VTT, as .json
    Foundry,
    /// A sheet for each list in a new folder or a .zip, or all of them in one .csv
    Csv,
}

#[derive(clap::Args)]
pub struct Export {
    file: PathBuf,
    #[arg(long, visible_alias = "formato", ignore_case = true)]
    format: Format,
    #[arg(long, visible_alias = "saida", value_name = "PATH")]
    out: PathBuf,
    /// Leave out everything that is for the game master only
    #[arg(long, visible_alias = "jogador")]
    player: bool,
    #[command(flatten)]
    lore: LoreFiles,
}

impl Export {
    pub fn run(self) -> Result<(), Failure> {
        let out = self.out.display();
        if self
            .out
            .canonicalize()
            .is_ok_and(|out| self.file.canonicalize().is_ok_and(|file| file == out))
        {
            return Err(Failure::Unusable(format!(
                "{out} is the world itself. Give --out another name."
            )));
        }
        let ends =
            |ending: &str| (self.out.extension()).is_some_and(|it| it.eq_ignore_ascii_case(ending));
        let is_journal = || {
            let old = files::read(&self.out, world::limits::FILE_MB).unwrap_or_default();
            serde_json::from_slice(&old).is_ok_and(|old: serde_json::Value| old["pages"].is_array())
        };
        if ends("json")
            && self.out.exists()
            && !(matches!(self.format, Format::Foundry) && is_journal())
        {
            return Err(Failure::Unusable(format!(
                "{out} may be another world, and an export would replace it. Give --out another name."
            )));
        }
        let lore = self.lore.load()?;
        let audience = if self.player {
            Audience::Players
        } else {
            Audience::GameMaster
        };
        let view = store::open(&self.file, &lore)?.view(audience);
        let map = || atlas::svg(&view, &lore, false).unwrap_or_default();
        let many = |files: Vec<File>| match ends("zip") {
            true => Ok(files::write(&self.out, export::zip(&files))?),
            false => write_folder(&self.out, &files),
        };
        match self.format {
            Format::Svg => files::write(&self.out, map())?,
            Format::Png => files::write(&self.out, atlas::png(&map())?)?,
            Format::Html => files::write(&self.out, export::gazetteer(&view, &lore))?,
            Format::Foundry => files::write(&self.out, export::journal(&view, &lore))?,
            Format::Obsidian => many(export::vault(&view, &lore))?,
            Format::Csv if ends("csv") => files::write(&self.out, export::one_sheet(&view, &lore))?,
            Format::Csv => many(export::sheets(&view, &lore))?,
        }
        output::say(format_args!("Wrote {out}"))
    }
}

/// The folder appears whole or not at all. One that has anything in it is refused: it may hold
/// the game master's own notes, or secrets that a players' export would leave in place.
fn write_folder(folder: &Path, files: &[File]) -> Result<(), Failure> {
    let shown = folder.display();
    if folder.exists() && !folder.read_dir().is_ok_and(|mut all| all.next().is_none()) {
        return Err(Failure::Unusable(format!(
            "{shown} is already there, and an export never writes among other files. Give --out a new folder."
        )));
    }
    let files = files.iter().map(|it| (it.path.as_str(), &it.bytes[..]));
    Ok(files::write_folder(folder, files)?)
}
