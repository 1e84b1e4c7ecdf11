//! `oddforge world`: forges or continues a world, and the commands that work on its file.

mod battle;
mod calendar;
mod campaign;
mod check;
pub mod expand;
mod export;
mod fight;
mod fill;
mod forge;
mod idea;
mod import;
mod improvise;
mod journey;
mod land;
mod lookup;
mod party;
mod pictures;
mod pin;
mod plan;
mod played;
mod prepare;
mod reveal;
mod rooms;
mod schemes;
mod setting;
mod stats;
mod store;
mod undo;

use clap::Subcommand;

use crate::failure::Failure;

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    forge: Box<forge::Forge>,
}

#[derive(Subcommand)]
enum Command {
    /// Report every integrity fault in a world file
    Check(check::Check),
    /// Write a map, a gazetteer, an Obsidian vault, a Foundry journal or CSV
    Export(export::Export),
    /// Write the pack for an evening of play, to print
    Prepare(prepare::Prepare),
    /// List what can be ticked off after that evening, or tick it off
    Played(played::Played),
    /// Give what the players just asked for: a tavern, a shop, a guard or a name
    Improvise(improvise::Improvise),
    /// Give fifth-edition numbers for a monster or a character
    Stats(stats::Stats),
    /// Draw the inside of a lair or the streets of a city, for print or a virtual tabletop
    Plan(plan::Plan),
    /// Print the key to a plan, or keep, edit, reroll or reveal its rooms
    Rooms(rooms::Rooms),
    /// Show the antagonists' schemes, or add, pause, foil or write one
    Schemes(schemes::Schemes),
    /// Show or change the gods, faiths and peoples, and how the kingdoms stand
    Setting(Box<setting::Setting>),
    /// Print “Previously…”, to read aloud
    Recap(schemes::Recap),
    /// Tell the whole campaign as a story
    Chronicle(schemes::Chronicle),
    /// Tell how a city came to be as it is
    Why(campaign::Why),
    /// Give the distance and the days of travel between two cities
    Travel(campaign::Travel),
    /// Preview or make the party's journey, with a log of each day
    Journey(journey::Journey),
    /// Show today's date and weather, let days pass, or change the calendar
    Calendar(calendar::Calendar),
    /// End a quest, and apply its consequences
    Resolve(campaign::Resolve),
    /// Let the players know records, a town, or a secret
    Reveal(reveal::Reveal),
    /// Show the heroes, or change the party
    Party(party::Party),
    /// Show a city's shops, or buy, sell or rest there
    Shop(party::Shop),
    /// Estimate how hard the quests are for the party
    Odds(fight::Estimate),
    /// Fight a quest's monsters, at once or round by round
    Fight(fight::Fight),
    /// Fight a quest in the ODD ARMS arena, with a bot or a player's replay
    Battle(Box<battle::Battle>),
    /// Preview or bring in records from CSV files or Markdown notes
    Import(import::Import),
    /// Preview or add the people, places, quests and antagonists that a world lacks
    Fill(fill::Fill),
    /// Take back the last change to a world file
    Undo(undo::Undo),
    /// Use a picture as the map
    Map(pictures::Map),
    /// Raise or sink land, or paint forest, desert or a border
    Brush(land::Brush),
    /// List the seas, ranges and rivers, or rename one
    Name(land::Name),
    /// Put a city, a lair or any other record at a point of the map
    Pin(pin::Pin),
    /// Give a record a portrait
    Portrait(pictures::Portrait),
    /// Have a language model draft prose from a record's facts
    Expand(Box<expand::Expand>),
    /// Print the JSON Schema of a world file
    Schema,
}

pub fn run(args: Args) -> Result<(), Failure> {
    match args.command {
        None => args.forge.run(),
        Some(Command::Check(check)) => check.run(),
        Some(Command::Export(export)) => export.run(),
        Some(Command::Prepare(prepare)) => prepare.run(),
        Some(Command::Played(played)) => played.run(),
        Some(Command::Improvise(improvise)) => improvise.run(),
        Some(Command::Stats(stats)) => stats.run(),
        Some(Command::Plan(plan)) => plan.run(),
        Some(Command::Rooms(rooms)) => rooms.run(),
        Some(Command::Schemes(schemes)) => schemes.run(),
        Some(Command::Setting(setting)) => setting.run(),
        Some(Command::Recap(recap)) => recap.run(),
        Some(Command::Chronicle(chronicle)) => chronicle.run(),
        Some(Command::Why(why)) => why.run(),
        Some(Command::Travel(travel)) => travel.run(),
        Some(Command::Journey(journey)) => journey.run(),
        Some(Command::Calendar(calendar)) => calendar.run(),
        Some(Command::Resolve(resolve)) => resolve.run(),
        Some(Command::Reveal(reveal)) => reveal.run(),
        Some(Command::Party(party)) => party.run(),
        Some(Command::Shop(shop)) => shop.run(),
        Some(Command::Odds(odds)) => odds.run(),
        Some(Command::Fight(fight)) => fight.run(),
        Some(Command::Battle(battle)) => battle.run(),
        Some(Command::Import(import)) => import.run(),
        Some(Command::Fill(fill)) => fill.run(),
        Some(Command::Undo(undo)) => undo.run(),
        Some(Command::Map(map)) => map.run(),
        Some(Command::Brush(brush)) => brush.run(),
        Some(Command::Name(name)) => name.run(),
        Some(Command::Pin(pin)) => pin.run(),
        Some(Command::Portrait(portrait)) => portrait.run(),
        Some(Command::Expand(expand)) => expand.run(),
        Some(Command::Schema) => crate::output::say(world::schema().trim_end()),
    }
}
