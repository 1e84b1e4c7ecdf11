//! `world improvise`: a tavern, a shop, a guard or a name, for a city as it is now.

use std::path::PathBuf;

use evening::Wanted;
use world::model::Collection;

use super::prepare::id_of;
use super::store::{self, LoreFiles};
use crate::failure::Failure;
use crate::output::{self, say};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    #[value(alias = "taverna")]
    Tavern,
    #[value(alias = "loja")]
    Shop,
    #[value(alias = "guarda")]
    Guard,
    #[value(alias = "nome")]
    Name,
}

#[derive(clap::Args)]
pub struct Improvise {
    /// The world. With --keep it is changed in place, and kept as FILE.bak
    file: PathBuf,
    #[arg(ignore_case = true)]
    kind: Kind,
    /// By name or id [default: where the party is]
    #[arg(long, visible_alias = "cidade")]
    city: Option<String>,
    /// Each number gives another
    #[arg(
        long,
        visible_alias = "variante",
        value_name = "N",
        default_value_t = 0
    )]
    variant: u32,
    /// Add its new people and place to the world, known to the players
    #[arg(long, visible_alias = "guardar")]
    keep: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    lore: LoreFiles,
}

impl Improvise {
    pub fn run(self) -> Result<(), Failure> {
        let lore = self.lore.load()?;
        let (world, locked) = store::open_locked_if(self.keep, &self.file, &lore)?;
        let city = id_of(&world, (Collection::Cities, "city"), self.city.as_deref())?;
        let wanted = match self.kind {
            Kind::Tavern => Wanted::Tavern,
            Kind::Shop => Wanted::Shop,
            Kind::Guard => Wanted::Guard,
            Kind::Name => Wanted::Name,
        };
        let made = evening::improvise(&world, &lore, wanted, city.as_ref(), self.variant)?;
        if let Some(locked) = locked {
            let edit = evening::keep(&world, &made.keepsake);
            locked.change(world, &lore, edit)?;
        }
        match self.json {
            true => output::json(&made),
            false => made.topics.iter().try_for_each(say),
        }
    }
}
