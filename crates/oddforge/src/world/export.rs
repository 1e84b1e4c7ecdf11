//! `world export`: the map and the gazetteer, for the game master or for players.

use std::path::PathBuf;

use world::almanac::Almanac;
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
        let is_json = (self.out.extension()).is_some_and(|kind| kind.eq_ignore_ascii_case("json"));
        if is_json && self.out.exists() {
            return Err(Failure::Unusable(format!(
                "{out} may be another world, and an export is not JSON. Give --out another name."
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
        let bytes = match self.format {
            Format::Svg => map().into_bytes(),
            Format::Png => atlas::png(&map())?,
            Format::Html => Almanac::new(&view, &lore).gazetteer().into_bytes(),
        };
        files::write(&self.out, bytes)?;
        output::say(format_args!("Wrote {out}"))
    }
}
