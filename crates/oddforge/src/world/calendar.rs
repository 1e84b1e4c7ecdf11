//! `world calendar`: today, the year, and changes to either.

use std::path::PathBuf;

use serde_json::{Value, json};
use world::days::{AlmanacChange, CalendarPreset};
use world::model::{self, Date, DistanceUnit, fold};
use world::{Edit, Editor, Lore, World};

use super::campaign::RecordCounts;
use super::store::{self, LoreFiles};
use crate::failure::Failure;
use crate::output::{self, say};

const CALENDAR_MB: u64 = 4;

#[derive(clap::Args)]
pub struct Calendar {
    /// The world. A change is made in place, and the file as it was is kept as FILE.bak
    file: PathBuf,
    /// Let this many days pass. A turn is played for each week that ends
    #[arg(long, visible_alias = "esperar", value_name = "DAYS")]
    wait: Option<u32>,
    /// Say what today's date is, such as 412-3-14. No time passes
    #[arg(long, visible_alias = "hoje", value_name = "YEAR-MONTH-DAY", value_parser = date, allow_hyphen_values = true)]
    today: Option<Date>,
    /// Show distances in km or in miles
    #[arg(long, visible_alias = "unidade", value_name = "km|mi", value_parser = unit)]
    unit: Option<DistanceUnit>,
    /// Use the calendar in this JSON file, which has the form that --json prints
    #[arg(long, visible_alias = "substituir", value_name = "FILE", group = "new")]
    replace: Option<PathBuf>,
    /// Use our own months, January to December
    #[arg(long, visible_alias = "terra", group = "new")]
    earth: bool,
    /// Invent another calendar. Each number gives a different one
    #[arg(long, visible_alias = "inventar", value_name = "N", group = "new")]
    invent: Option<u32>,
    /// Also list the year's months and feasts
    #[arg(long, visible_alias = "ano")]
    year: bool,
    /// Print today and the whole calendar as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    lore: LoreFiles,
}

fn date(text: &str) -> Result<Date, &'static str> {
    let mut parts = text.trim().rsplitn(3, '-');
    let mut read = || {
        let (day, month) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
        let year = parts.next()?.parse().ok()?;
        Some(Date { year, month, day })
    };
    read().ok_or("give the year, the month's number and the day, such as 412-3-14")
}

fn unit(text: &str) -> Result<DistanceUnit, &'static str> {
    match fold(text).as_str() {
        "km" | "kilometres" | "kilometers" | "quilometros" => Ok(DistanceUnit::Kilometres),
        "mi" | "miles" | "milhas" => Ok(DistanceUnit::Miles),
        _ => Err("give km or mi"),
    }
}

impl Calendar {
    pub fn run(self) -> Result<(), Failure> {
        let lore = self.lore.load()?;
        let is_replaced = self.replace.is_some() || self.earth || self.invent.is_some();
        let will_change =
            is_replaced || self.wait.is_some() || self.today.is_some() || self.unit.is_some();
        let (mut world, locked) = store::open_locked_if(will_change, &self.file, &lore)?;
        let counts_before = RecordCounts::of(&world);
        if let Some(locked) = locked {
            let edits = self.edits(&world, &lore)?;
            let mut editor = Editor::open(world, &lore)?;
            for edit in edits {
                editor.apply(&lore, edit)?;
            }
            world = editor.world().clone();
            locked.save(&world)?;
        }
        if self.json {
            return output::json(&json!({ "today": world.today(), "calendar": world.calendar() }));
        }
        if self.wait.is_some() {
            counts_before.print_new_records(&world, &lore)?;
        }
        print_today(&world)?;
        match self.year {
            true => print_year(&world),
            false => Ok(()),
        }
    }

    fn edits(&self, world: &World, lore: &Lore) -> Result<Vec<Edit>, Failure> {
        let calendar = match (&self.replace, self.invent) {
            (Some(path), _) => Some(read(path)?),
            (_, Some(number)) => {
                Some(world.calendar_preset(lore, CalendarPreset::Invented(number)))
            }
            _ if self.earth => Some(world.calendar_preset(lore, CalendarPreset::Earth)),
            _ => self.today.and(world.calendar().cloned()),
        };
        let today = self.today;
        let changes = (calendar.map(|calendar| AlmanacChange::Calendar { calendar, today }))
            .into_iter()
            .chain(self.unit.map(AlmanacChange::Unit));
        let edits = changes.map(|change| Edit::Almanac { change });
        Ok((edits.chain(self.wait.map(|days| Edit::Wait { days }))).collect())
    }
}

/// Reads a calendar by itself, or inside what `--json` printed.
fn read(path: &std::path::Path) -> Result<model::Calendar, Failure> {
    let text = files::read_text(path, CALENDAR_MB)?;
    let value: Value =
        serde_json::from_str(&text).map_err(|cause| store::unusable(path, &cause))?;
    let calendar = value.get("calendar").unwrap_or(&value);
    model::Calendar::from_json(&calendar.to_string())
        .map_err(|fault| Failure::Unusable(format!("cannot use {}: {fault}", path.display())))
}

pub fn print_today(world: &World) -> Result<(), Failure> {
    let today = world.today();
    say(&today.dateline)?;
    let lines = [
        ("Season", today.season),
        ("Party", today.place),
        ("Weather", today.weather_text),
        ("Moons", today.moons.join("; ")),
        ("Feast", today.feast),
    ];
    (lines.iter().filter(|line| !line.1.is_empty()))
        .try_for_each(|(label, text)| say(format_args!("  {label}: {text}")))
}

fn print_year(world: &World) -> Result<(), Failure> {
    let Some(year) = world.year(world.today().date.year) else {
        return Ok(());
    };
    say(format_args!("\n{}", year.title))?;
    for (number, month) in (1..).zip(year.months) {
        let mut facts = vec![format!("{} d", month.days), month.season, month.byname];
        facts.retain(|fact| !fact.is_empty());
        say(format_args!(
            "{number:>2}. {} ({})",
            month.name,
            facts.join(", ")
        ))?;
        for feast in month.feasts {
            say(format_args!(
                "      {:>2}  {}: {}",
                feast.day, feast.name, feast.custom
            ))?;
        }
    }
    Ok(())
}
