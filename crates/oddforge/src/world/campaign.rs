//! Running a campaign from the command line: `world why`, `world travel` and `world resolve`.

use std::path::PathBuf;

use world::model::{City, Collection, Event};
use world::{Edit, Ending, Lore, World};

use super::lookup;
use super::store::{self, LoreFiles};
use crate::failure::Failure;
use crate::output::say;

/// How many new events are printed, and how many new quests.
const MAX_PRINTED_RECORDS: usize = 12;

fn city<'w>(world: &'w World, asked: &str) -> Result<&'w City, Failure> {
    Ok(&world.cities[lookup::row(world, Collection::Cities, "city", asked)?])
}

fn headline(world: &World, lore: &Lore, event: &Event) -> String {
    let effects = world::describe(world, lore, &event.effects).join("; ");
    let (turn, date) = (event.start, world.date_of_event(event));
    let headline = format!("{} (turn {turn}, {date})", event.title);
    match effects.is_empty() {
        true => headline,
        false => format!("{headline} [{effects}]"),
    }
}

/// How many events and quests a world had before a command, so that the new ones can be printed.
pub struct RecordCounts {
    events: usize,
    quests: usize,
}

impl RecordCounts {
    pub fn of(world: &World) -> Self {
        Self {
            events: world.events.len(),
            quests: world.quests.len(),
        }
    }

    pub fn print_new_records(&self, world: &World, lore: &Lore) -> Result<(), Failure> {
        let missing = Vec::from_iter(world.missing_lore(lore));
        if !missing.is_empty() {
            eprintln!(
                "warning: these came from a lore file that was not given, and lead nowhere: {}. \
                 Give it once with --conteudo, and the world keeps it.",
                missing.join(", ")
            );
        }
        let untold = (world.events.len() - self.events).saturating_sub(MAX_PRINTED_RECORDS);
        if untold > 0 {
            say(format_args!(
                "{untold} earlier events are in the file. The latest:"
            ))?;
        }
        for event in world.events.iter().skip(self.events + untold) {
            say(format_args!(
                "{}\n  {}",
                headline(world, lore, event),
                event.description
            ))?;
        }
        let open = world
            .quests
            .iter()
            .skip(self.quests)
            .filter(|quest| quest.is_open());
        open.take(MAX_PRINTED_RECORDS)
            .try_for_each(|quest| say(format_args!("New quest {}: {}", quest.id, quest.title)))
    }
}

#[derive(clap::Args)]
pub struct Why {
    file: PathBuf,
    /// A city's name or id
    city: String,
}

impl Why {
    pub fn run(self) -> Result<(), Failure> {
        let lore = Lore::built_in();
        let world = store::open(&self.file, lore)?;
        let city = city(&world, &self.city)?;
        let explanations = world::why(&world, city);
        if explanations.is_empty() {
            say(format_args!(
                "No event is keeping {} from its normal state.",
                city.name
            ))?;
        }
        for each in explanations {
            let stat = lore.word(world.language(), each.stat.key());
            say(format_args!(
                "{stat}: {} (normally {})",
                each.value, each.normal
            ))?;
            for (step, event) in each
                .history
                .iter()
                .filter_map(|step| Some((step, world.events.get(&step.event)?)))
            {
                say(format_args!(
                    "{}← {}",
                    "  ".repeat(step.depth as usize + 1),
                    headline(&world, lore, event)
                ))?;
            }
        }
        let welcome = world.welcome(lore, city);
        if welcome.reputation != 0 || !welcome.deeds.is_empty() {
            let word = |key| lore.word(world.language(), key);
            let (name, standing) = (word("party_name"), word(welcome.standing.key()));
            say(format_args!(
                "{name}: {standing} ({:+}). {}",
                welcome.reputation, welcome.text
            ))?;
        }
        let seated = world.factions.iter().filter(|it| it.city == city.id);
        let theirs = seated.flat_map(|it| world.deeds(it.id.as_ref(), Collection::Factions));
        let deeds = welcome.deeds.into_iter().chain(theirs);
        let mut rows = Vec::from_iter(
            deeds.filter_map(|it| world.row_of(Collection::Events, it.event.as_ref())),
        );
        rows.sort_unstable();
        rows.dedup();
        (rows.iter().rev()).try_for_each(|&row| {
            say(format_args!(
                "  ← {}",
                headline(&world, lore, &world.events[row])
            ))
        })
    }
}

#[derive(clap::Args)]
pub struct Travel {
    file: PathBuf,
    /// A city's name or id
    from: String,
    to: String,
}

impl Travel {
    pub fn run(self) -> Result<(), Failure> {
        let world = store::open(&self.file, Lore::built_in())?;
        let (from, to) = (city(&world, &self.from)?, city(&world, &self.to)?);
        let Some(journey) = world::travel(&world, &from.id, &to.id) else {
            return say(format_args!(
                "No route joins {} and {}.",
                from.name, to.name
            ));
        };
        let stops: Vec<&str> = journey
            .stops
            .iter()
            .filter_map(|id| Some(world.cities.get(id)?.name.as_str()))
            .collect();
        let unit = if journey.days == 1 { "day" } else { "days" };
        let closed = if journey.blocked {
            " (closed for now)"
        } else {
            ""
        };
        say(format_args!(
            "{} {}, {} {unit}: {}{closed}",
            world.distance_unit().count(journey.km),
            world.distance_unit().symbol(),
            journey.days,
            stops.join(" → ")
        ))
    }
}

#[derive(clap::Args)]
pub struct Resolve {
    /// The world, which is changed in place and kept as FILE.bak
    file: PathBuf,
    #[arg(long, visible_alias = "missao", value_name = "ID")]
    quest: String,
    /// What the party chose, numbered from 1 as in the gazetteer
    #[arg(long, visible_alias = "escolha", value_name = "N", required_unless_present = "failed", value_parser = clap::value_parser!(u32).range(1..))]
    choice: Option<u32>,
    /// The party tried and failed
    #[arg(long, visible_alias = "fracasso", conflicts_with = "choice")]
    failed: bool,
    #[command(flatten)]
    lore: LoreFiles,
}

impl Resolve {
    pub fn run(self) -> Result<(), Failure> {
        let lore = self.lore.load()?;
        let (before, locked) = store::open_locked(&self.file, &lore)?;
        let counts_before = RecordCounts::of(&before);
        let ending = self
            .choice
            .map_or(Ending::Failed, |number| Ending::Choice(number - 1));
        let row = lookup::row(&before, Collection::Quests, "quest", &self.quest)?;
        let quest = before.quests[row].id.clone();
        let world = locked.change(before, &lore, Edit::Resolve { quest, ending })?;
        counts_before.print_new_records(&world, &lore)
    }
}
