//! `world stats`: a monster's or a character's numbers for fifth edition.

use std::path::PathBuf;

use clap::value_parser;
use evening::{Heroes, MAX_HEROES, MAX_LEVEL};
use world::RecordId;
use world::model::Collection;

use super::lookup;
use super::store::{self, LoreFiles};
use crate::failure::Failure;
use crate::output::{self, say};

#[derive(clap::Args)]
pub struct Stats {
    file: PathBuf,
    /// A monster or a character, by name or id
    record: String,
    /// The heroes' level, for how hard the fight is [default: the party's, or the last evening's]
    #[arg(long, visible_alias = "nivel", value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_LEVEL)))]
    level: Option<u32>,
    /// How many heroes there are [default: the party's, or the last evening's, or 4]
    #[arg(long, visible_alias = "herois", value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_HEROES)))]
    heroes: Option<u32>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    lore: LoreFiles,
}

impl Stats {
    pub fn run(self) -> Result<(), Failure> {
        let lore = self.lore.load()?;
        let world = store::open(&self.file, &lore)?;
        let lists = [Collection::Monsters, Collection::Npcs];
        let (list, row) = lookup::record(&world, &lists, "monster or character", &self.record)?;
        let (id, usual) = (world.record(list, row).id().into(), Heroes::of(&world, 1));
        let heroes = Heroes::new(
            self.heroes.unwrap_or(usual.count),
            self.level.unwrap_or(usual.level),
        );
        let foe = evening::numbers_of(&world, &lore, &RecordId { list, id }, heroes);
        let foe = foe.expect("every monster and character has numbers");
        match self.json {
            true => output::json(&foe),
            false => say(&foe.block),
        }
    }
}
