//! `world plan`: the plan of a lair or a city, as a file.

use std::path::PathBuf;

use plans::PlanOptions;
use serde_json::json;
use world::model::Collection;
use world::{RecordId, World, atlas};

use super::export::Target;
use super::lookup;
use super::store::{self, LoreFiles};
use crate::failure::Failure;
use crate::output;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A drawing
    Svg,
    /// A picture
    Png,
    /// Universal VTT, with walls, doors and lights. Name it .dd2vtt or .uvtt
    Uvtt,
}

#[derive(clap::Args)]
pub struct Plan {
    /// The world, which is not changed
    file: PathBuf,
    /// A lair or a city, by its name or id. A quest stands for the place where it leads
    record: String,
    #[arg(long, visible_alias = "formato", ignore_case = true)]
    format: Format,
    #[arg(long, visible_alias = "saida", value_name = "PATH")]
    out: PathBuf,
    /// Only what players have seen, with no secret door, trap or key
    #[arg(long, visible_alias = "jogador")]
    player: bool,
    /// With --player: every room that is not secret, whether or not it was revealed
    #[arg(long, visible_alias = "todas-as-salas", requires = "player")]
    all_rooms: bool,
    /// For a printer with no colour
    #[arg(long, visible_alias = "preto-e-branco")]
    black_and_white: bool,
    /// Print what was written, and the plan's key, as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    lore: LoreFiles,
}

/// The lair or the city that `asked` names. A quest or a place in town leads to one.
pub fn record(world: &World, asked: &str) -> Result<RecordId, Failure> {
    use Collection::*;
    let lists = match lookup::has(world, Quests, asked) {
        true => &[Quests][..],
        false => &[Places, Cities],
    };
    let (place, city) = match lookup::record(world, lists, "lair or city", asked)? {
        (Quests, row) => (world.quests[row].place.as_ref(), &world.quests[row].city),
        (Places, row) => (Some(&world.places[row].id), &world.places[row].city),
        (_, row) => (None, &world.cities[row].id),
    };
    let (list, id) = match place.and_then(|id| world.places.get(id)) {
        Some(place) if place.is_lair() => (Places, place.id.to_string()),
        Some(place) => (Cities, place.city.to_string()),
        None => (Cities, city.to_string()),
    };
    Ok(RecordId { list, id })
}

impl Plan {
    pub fn run(self) -> Result<(), Failure> {
        let target = Target::checked(&self.file, &self.out, self.player)?;
        let lore = self.lore.load()?;
        let world = store::open(&self.file, &lore)?;
        let record = record(&world, &self.record)?;
        let options = PlanOptions {
            for_players: self.player,
            all_rooms: self.all_rooms,
            black_and_white: self.black_and_white,
            without_frame: false,
        };
        let mut sheet = plans::sheet(&world, &lore, &record, options)?;
        let svg = std::mem::take(&mut sheet.svg);
        match self.format {
            Format::Svg => target.write(svg.as_ref())?,
            Format::Png => target.write(&atlas::png(&svg)?)?,
            Format::Uvtt => {
                let tabletop = plans::tabletop(&world, &lore, &record, options)?;
                let picture = atlas::png(&tabletop.svg)?;
                target.write(tabletop.file(&picture).as_ref())?;
            }
        }
        if record.list == Collection::Places && sheet.rooms.is_empty() {
            eprintln!(
                "note: players have seen no room yet, so this shows only the way in. Add --all-rooms, or reveal rooms with `oddforge world rooms`."
            );
        }
        match self.json {
            true => {
                output::json(&json!({ "out": self.out, "for_players": self.player, "plan": sheet }))
            }
            false => target.report(),
        }
    }
}
