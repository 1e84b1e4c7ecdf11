//! `world schemes`, `world recap` and `world chronicle`.

use std::path::{Path, PathBuf};

use serde_json::json;
use world::entries::{Entry, EntryWriter};
use world::model::{ClueId, Collection, Extra};
use world::{Audience, Edit, Lore, Reveal, SchemeAction, World};

use super::campaign::RecordCounts;
use super::lookup;
use super::store::{self, LoreFiles};
use crate::failure::Failure;
use crate::output::{self, say};

const SCHEME_MB: u64 = 4;

#[derive(clap::Args)]
pub struct Schemes {
    /// The world. A change is made in place, and the file as it was is kept as FILE.bak
    file: PathBuf,
    /// A scheme's title or id, to show it whole or to change it
    scheme: Option<String>,
    /// Invent one more scheme, aimed at this city or at any
    #[arg(long, visible_alias = "inventar", value_name = "CITY", num_args = 0..=1, group = "change", conflicts_with = "scheme")]
    invent: Option<Option<String>>,
    /// Add the scheme in this JSON file or, given a SCHEME, set those of its fields
    #[arg(
        long,
        visible_alias = "escrever",
        value_name = "FILE",
        group = "change"
    )]
    write: Option<PathBuf>,
    /// The players have found this clue, such as 2.1 for the first clue to the second step
    #[arg(long, visible_alias = "pista", value_name = "STEP.CLUE", value_parser = clue, group = "change", requires = "scheme")]
    clue: Option<(usize, usize)>,
    /// Stop its clock
    #[arg(long, visible_alias = "pausar", group = "change", requires = "scheme")]
    pause: bool,
    /// Start its clock again
    #[arg(long, visible_alias = "retomar", group = "change", requires = "scheme")]
    resume: bool,
    /// The party has foiled its present step
    #[arg(
        long,
        visible_alias = "frustrar",
        group = "change",
        requires = "scheme"
    )]
    foil: bool,
    /// Its present step happens now
    #[arg(long, visible_alias = "cumprir", group = "change", requires = "scheme")]
    carry_out: bool,
    /// The party has stopped the antagonist for good
    #[arg(
        long,
        visible_alias = "derrotar",
        group = "change",
        requires = "scheme"
    )]
    defeat: bool,
    /// Show only what the players have learnt
    #[arg(long, visible_alias = "jogador", conflicts_with = "change")]
    player: bool,
    /// Print the schemes as they are in the file
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    lore: LoreFiles,
}

fn clue(text: &str) -> Result<(usize, usize), &'static str> {
    let position = |number: &str| number.trim().parse::<usize>().ok()?.checked_sub(1);
    let numbers = text.split_once('.');
    let positions = numbers.and_then(|(step, clue)| position(step).zip(position(clue)));
    positions.ok_or("give the numbers of the step and of the clue, such as 2.1")
}

pub fn audience(is_player: bool) -> Audience {
    match is_player {
        true => Audience::Players,
        false => Audience::GameMaster,
    }
}

fn fields(path: &Path) -> Result<Extra, Failure> {
    let text = files::read_text(path, SCHEME_MB)?;
    serde_json::from_str(&text).map_err(|cause| store::unusable(path, &cause))
}

impl Schemes {
    pub fn run(self) -> Result<(), Failure> {
        let lore = self.lore.load()?;
        let will_change = self.invent.is_some()
            || self.write.is_some()
            || self.clue.is_some()
            || self.action().is_some();
        let (mut world, locked) = store::open_locked_if(will_change, &self.file, &lore)?;
        let mut asked = self.scheme.clone();
        if let Some(locked) = locked {
            let (counts_before, schemes) = (RecordCounts::of(&world), world.schemes.len());
            let edit = self.edit(&world)?;
            asked = self.id(&world)?;
            world = locked.change(world, &lore, edit)?;
            if world.schemes.len() > schemes {
                asked = Some(world.schemes[schemes].id.to_string());
            }
            if !self.json {
                counts_before.print_new_records(&world, &lore)?;
            }
        }
        let view = world.view(audience(self.player));
        let (seen, writer) = (view.world(), EntryWriter::new(&view, &lore));
        let row = asked.map(|it| lookup::row(seen, Collection::Schemes, "scheme", &it));
        match (row.transpose()?, self.json) {
            (Some(row), true) => output::json(&seen.schemes[row]),
            (None, true) => {
                output::json(&json!({ "schemes": Vec::from_iter(seen.schemes.iter()) }))
            }
            (Some(row), false) => print_entry(&writer.entry(Collection::Schemes, row)),
            (None, false) => self.list(seen, &writer),
        }
    }

    fn action(&self) -> Option<SchemeAction> {
        let actions = [
            (self.pause, SchemeAction::Pause),
            (self.resume, SchemeAction::Resume),
            (self.foil, SchemeAction::Foil),
            (self.carry_out, SchemeAction::CarryOut),
            (self.defeat, SchemeAction::Defeat),
        ];
        actions
            .into_iter()
            .find_map(|(is_asked, it)| is_asked.then_some(it))
    }

    fn id(&self, world: &World) -> Result<Option<String>, Failure> {
        let row =
            (self.scheme.as_ref()).map(|it| lookup::row(world, Collection::Schemes, "scheme", it));
        Ok(row
            .transpose()?
            .map(|row| world.schemes[row].id.to_string()))
    }

    fn edit(&self, world: &World) -> Result<Edit, Failure> {
        let (list, id) = (Collection::Schemes, self.id(world)?);
        if let Some(path) = &self.write {
            let fields = fields(path)?;
            return Ok(match id {
                Some(id) => Edit::Update { list, id, fields },
                None => Edit::Add { list, fields },
            });
        }
        if let Some(city) = &self.invent {
            let row = city
                .as_ref()
                .map(|it| lookup::row(world, Collection::Cities, "city", it));
            let within = row.transpose()?.map(|row| world.cities[row].id.to_string());
            return Ok(Edit::Invent { list, within });
        }
        let id = id.unwrap_or_default().into();
        if let Some(action) = self.action() {
            return Ok(Edit::Scheme { id, action });
        }
        let (step, clue) = self.clue.expect("some change was asked for");
        let what = Reveal::Clue(ClueId {
            scheme: id,
            step,
            clue,
        });
        Ok(Edit::Reveal { what })
    }

    fn list(&self, world: &World, writer: &EntryWriter) -> Result<(), Failure> {
        for row in writer.reading_order(Collection::Schemes) {
            let (scheme, entry) = (&world.schemes[row], writer.entry(Collection::Schemes, row));
            say(format_args!(
                "{} {} ({})\n  {}",
                scheme.id,
                entry.title,
                entry.tags.join(", "),
                entry.text
            ))?;
            for step in writer.steps(scheme) {
                if let Some(clock) = step.clock {
                    say(format_args!(
                        "  {}/{}, {}: {}",
                        clock.spent, clock.total, clock.due, step.plan
                    ))?;
                }
            }
        }
        match self.player {
            true if world.schemes.is_empty() => say("The players know of no scheme."),
            false if world.lacks_antagonists() => say(offer(&self.file)),
            _ => Ok(()),
        }
    }
}

/// What a world with no antagonists is told.
pub fn offer(file: &Path) -> String {
    format!(
        "This world has no antagonists. To add them, and whatever else it lacks: oddforge world fill {}",
        file.display()
    )
}

pub fn print_entry(entry: &Entry) -> Result<(), Failure> {
    say(format_args!(
        "{} ({})\n{}",
        entry.title,
        entry.tags.join(", "),
        entry.text
    ))?;
    for fact in &entry.facts {
        let lines = fact.lines.iter();
        let lines =
            Vec::from_iter(lines.map(|it| String::from_iter(it.iter().map(|it| &*it.text))));
        let gap = if lines.len() > 1 { "\n" } else { "" };
        say(format_args!("{gap}{}: {}", fact.label, lines.join("\n  ")))?;
    }
    Ok(())
}

#[derive(clap::Args)]
pub struct Recap {
    file: PathBuf,
    /// Print its paragraphs as JSON
    #[arg(long)]
    json: bool,
}

impl Recap {
    pub fn run(self) -> Result<(), Failure> {
        let lore = Lore::built_in();
        let world = store::open(&self.file, lore)?;
        let paragraphs = world.recap(lore);
        match self.json {
            true => output::json(&json!({ "paragraphs": paragraphs })),
            false => {
                let heading = lore.word(world.language(), "recap_heading");
                say(format_args!("{heading}\n\n{}", paragraphs.join("\n\n")))
            }
        }
    }
}

#[derive(clap::Args)]
pub struct Chronicle {
    file: PathBuf,
    /// Tell only what the players know
    #[arg(long, visible_alias = "jogador")]
    player: bool,
    /// Print its chapters as JSON
    #[arg(long)]
    json: bool,
}

impl Chronicle {
    pub fn run(self) -> Result<(), Failure> {
        let lore = Lore::built_in();
        let world = store::open(&self.file, lore)?;
        let chronicle = world.view(audience(self.player)).chronicle(lore);
        match self.json {
            true => output::json(&chronicle),
            false => say(chronicle),
        }
    }
}
