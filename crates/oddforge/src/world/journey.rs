//! `world journey`: how far everything is from the party, a journey's log, and making the journey.

use std::path::PathBuf;

use serde_json::json;
use world::days::{AlmanacChange, Destination};
use world::journey::{self, JourneyOrder, Log};
use world::model::Collection;
use world::{Edit, World};

use super::calendar::print_today;
use super::campaign::RecordCounts;
use super::lookup;
use super::store::{self, LoreFiles};
use crate::failure::Failure;
use crate::output::{self, say};

/// How many of the nearest cities and lairs are printed.
const MAX_PRINTED_DISTANCES: usize = 40;

#[derive(clap::Args)]
pub struct Journey {
    /// The world. With --go or --put it is changed in place, and kept as FILE.bak
    file: PathBuf,
    /// A city or a lair, by its name or id, or a point as X,Y in percent of the map from the left
    /// and the top. Without it, lists how far each city and lair is
    #[arg(value_name = "WHERE")]
    to: Option<String>,
    /// Make the journey: move the party and the clock, and keep the log as a note
    #[arg(long, visible_alias = "ir", requires = "to")]
    go: bool,
    /// Put the party there at once. No time passes
    #[arg(long, visible_alias = "colocar", requires = "to", conflicts_with_all = ["go", "days", "closed_roads", "variant", "player"])]
    put: bool,
    /// Stop after this many days, wherever the party is
    #[arg(long, visible_alias = "dias", value_name = "N", requires = "to", value_parser = clap::value_parser!(u32).range(1..))]
    days: Option<u32>,
    /// Take a closed road, at half the pace, where that is the shortest way
    #[arg(long, visible_alias = "estradas-fechadas", requires = "to")]
    closed_roads: bool,
    /// Each number gives other sights and encounters, on the same way and in the same weather
    #[arg(long, visible_alias = "variante", value_name = "N", requires = "to")]
    variant: Option<u32>,
    /// Print only what is read aloud
    #[arg(
        long,
        visible_alias = "jogador",
        requires = "to",
        conflicts_with = "json"
    )]
    player: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    lore: LoreFiles,
}

fn destination(world: &World, asked: &str) -> Result<Destination, Failure> {
    let percent = |text: &str| text.trim().trim_end_matches('%').parse::<f32>().ok();
    if let Some((x, y)) = (asked.split_once(',')).and_then(|(x, y)| percent(x).zip(percent(y))) {
        return Ok(Destination::Point([x / 100.0, y / 100.0]));
    }
    let lists = [Collection::Cities, Collection::Places];
    let (list, row) = lookup::record(world, &lists, "city or lair", asked)?;
    Ok(match list {
        Collection::Cities => Destination::City(world.cities[row].id.clone()),
        _ => Destination::Place(world.places[row].id.clone()),
    })
}

impl Journey {
    pub fn run(self) -> Result<(), Failure> {
        let lore = self.lore.load()?;
        let (world, locked) = store::open_locked_if(self.go || self.put, &self.file, &lore)?;
        let Some(asked) = &self.to else {
            return self.print_distances(&world);
        };
        let order = JourneyOrder {
            to: destination(&world, asked)?,
            days: self.days,
            closed_roads: self.closed_roads,
            variant: self.variant.unwrap_or(0),
        };
        let (log, edit) = match self.put {
            true => {
                let change = AlmanacChange::Party(order.to);
                (None, Edit::Almanac { change })
            }
            false => {
                let log = journey::preview(&world, &lore, &order)?;
                (Some(log), Edit::Journey { order })
            }
        };
        let is_there = log.as_ref().is_some_and(|log| log.days.is_empty());
        let (counts_before, locked) = (RecordCounts::of(&world), locked.filter(|_| !is_there));
        let is_made = locked.is_some();
        let world = match locked {
            Some(locked) => locked.change(world, &lore, edit)?,
            None => world,
        };
        if self.json {
            return output::json(&json!({ "made": is_made, "log": log, "today": world.today() }));
        }
        if is_there {
            return say("The party is there already.");
        }
        log.iter().try_for_each(|log| self.print_log(log))?;
        if !is_made {
            eprintln!("Nothing has changed. Add --go to make this journey.");
            return Ok(());
        }
        if self.player {
            return Ok(());
        }
        if self.go {
            say("")?;
            counts_before.print_new_records(&world, &lore)?;
        }
        print_today(&world)
    }

    fn print_log(&self, log: &Log) -> Result<(), Failure> {
        let secret = |text: &str| match self.player {
            true => Ok(()),
            false => say(format_args!("  GM | {text}")),
        };
        say(format_args!("{}\n{}", log.title, log.summary))?;
        log.notes.iter().try_for_each(|note| secret(note))?;
        for day in &log.days {
            let (heading, conditions, aloud) = (&day.heading, &day.conditions, &day.aloud);
            say(format_args!("\n{heading} · {conditions}\n  {aloud}"))?;
            if let Some(encounter) = &day.encounter {
                say(format_args!("  {}", encounter.aloud))?;
                secret(&format!("{}. {}", encounter.title, encounter.truth))?;
                (encounter.choices.iter()).try_for_each(|it| secret(&format!("- {it}")))?;
                encounter.facts.iter().try_for_each(|fact| secret(fact))?;
            }
            say(format_args!("  {}", day.evening))?;
            day.notes.iter().try_for_each(|note| secret(note))?;
        }
        Ok(())
    }

    fn print_distances(&self, world: &World) -> Result<(), Failure> {
        let distances = journey::distances(world);
        if self.json {
            return output::json(&json!({ "today": world.today(), "distances": distances }));
        }
        print_today(world)?;
        for each in distances.iter().take(MAX_PRINTED_DISTANCES) {
            let (list, id) = (each.record.list, &each.record.id);
            let name = (world.row_of(list, id)).map_or("", |row| world.record(list, row).label());
            let (days, far) = (each.days, world.distance(each.km));
            let unit = if days == 1 { "day " } else { "days" };
            say(format_args!("{days:>4} {unit} {far:>9}  {name} ({id})"))?;
        }
        match distances.len().saturating_sub(MAX_PRINTED_DISTANCES) {
            0 => Ok(()),
            more => say(format_args!("and {more} further away, which --json lists")),
        }
    }
}
