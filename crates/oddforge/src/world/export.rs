//! `world export`: the world for other tools, for the game master or for players.

use std::path::{Path, PathBuf};

use exchange::{File, export};
use files::Sharing;
use world::{Audience, atlas};

use super::store::{self, LoreFiles};
use crate::failure::Failure;
use crate::{exports, output};

/// The sources on the receipts of exports.
const FOR_MASTER: &str = "a world";
const FOR_PLAYERS: &str = "a world, for players";

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// The map, as a drawing
    Svg,
    /// The map, as a picture
    Png,
    /// The gazetteer, to read or print
    Html,
    /// A vault: a folder, or a .zip
    Obsidian,
    /// A journal entry for Foundry VTT, as .json
    Foundry,
    /// A sheet for each list in a folder or a .zip, or all of them in one .csv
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
        let target = Target::checked(&self.file, &self.out, self.player)?;
        let ends =
            |ending: &str| (self.out.extension()).is_some_and(|it| it.eq_ignore_ascii_case(ending));
        let lore = self.lore.load()?;
        let audience = if self.player {
            Audience::Players
        } else {
            Audience::GameMaster
        };
        let view = store::open(&self.file, &lore)?.view(audience);
        let map = || atlas::svg(&view, &lore, false).unwrap_or_default();
        let one = |bytes: &[u8]| target.write(bytes);
        let many = |files: Vec<File>| {
            let files = files.iter().map(|it| (it.path.as_str(), &it.bytes[..]));
            if ends("zip") {
                return one(&files::zip(files));
            }
            exports::write_folder(&self.out, target.source, Sharing::Alone, files)
        };
        match self.format {
            Format::Svg => one(map().as_ref())?,
            Format::Png => one(&atlas::png(&map())?)?,
            Format::Html => one(export::gazetteer(&view, &lore).as_ref())?,
            Format::Foundry => one(export::journal(&view, &lore).as_ref())?,
            Format::Obsidian => many(export::vault(&view, &lore))?,
            Format::Csv if ends("csv") => one(export::one_sheet(&view, &lore).as_ref())?,
            Format::Csv => many(export::sheets(&view, &lore))?,
        }
        target.report()
    }
}

/// Where an export of a world may be written.
pub struct Target<'a> {
    out: &'a Path,
    source: &'static str,
}

impl<'a> Target<'a> {
    /// Refuses the world's own file, and secrets in place of what players were given.
    pub fn checked(world: &Path, out: &'a Path, for_players: bool) -> Result<Self, Failure> {
        let name = out.display();
        if store::is_same_file(world, out) {
            return Err(Failure::Unusable(format!(
                "{name} is the world itself. Give --out another name."
            )));
        }
        let earlier = exports::receipts().last_source_of(out);
        if !for_players && earlier.is_some_and(|it| it == FOR_PLAYERS) {
            return Err(Failure::Unusable(format!(
                "{name} is an export for players, and this one holds secrets. Add --player, or give --out another name."
            )));
        }
        let source = if for_players { FOR_PLAYERS } else { FOR_MASTER };
        Ok(Self { out, source })
    }

    pub fn write(&self, bytes: &[u8]) -> Result<(), Failure> {
        let is_ours = |earlier: &str| [FOR_MASTER, FOR_PLAYERS].contains(&earlier);
        exports::write_file_over(self.out, self.source, bytes, is_ours)
    }

    pub fn report(&self) -> Result<(), Failure> {
        let whose = match self.source {
            FOR_PLAYERS => "for players",
            _ => "with secrets",
        };
        output::say(format_args!("Wrote {}, {whose}", self.out.display()))
    }
}
