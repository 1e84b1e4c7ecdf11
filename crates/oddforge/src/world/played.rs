//! `world played`: ticking off what happened in the evening that was prepared.

use std::path::PathBuf;

use evening::Tick;
use serde_json::json;

use super::calendar::print_today;
use super::campaign::RecordCounts;
use super::store::{self, LoreFiles};
use crate::failure::Failure;
use crate::output::{self, say};

#[derive(clap::Args)]
pub struct Played {
    /// The world. It is changed in place, and kept as FILE.bak
    file: PathBuf,
    /// What happened, such as A1 journey room3. Without any, lists what can be ticked off
    #[arg(value_name = "TICK")]
    ticks: Vec<String>,
    /// Keep the evening, to go on with it
    #[arg(long, visible_alias = "inacabada", requires = "ticks")]
    unfinished: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    lore: LoreFiles,
}

impl Played {
    pub fn run(self) -> Result<(), Failure> {
        let lore = self.lore.load()?;
        let (world, locked) = store::open_locked_if(!self.ticks.is_empty(), &self.file, &lore)?;
        let Some(locked) = locked else {
            let missing = "no evening is prepared. Run `oddforge world prepare` first.";
            let pack = evening::pack(&world, &lore)?.ok_or(Failure::Unusable(missing.into()))?;
            return match self.json {
                true => output::json(&json!({ "ticks": pack.ticks })),
                false => list(&pack.ticks),
            };
        };
        let edit = evening::played(&world, &lore, &self.ticks, !self.unfinished)?;
        let ticks = evening::pack(&world, &lore)?.map_or(Vec::new(), |it| it.ticks);
        let counts_before = RecordCounts::of(&world);
        let world = locked.change(world, &lore, edit)?;
        if self.json {
            return output::json(&json!({ "ticked": self.ticks, "today": world.today() }));
        }
        counts_before.print_new_records(&world, &lore)?;
        let is_asked = |tick: &&Tick| {
            self.ticks
                .iter()
                .any(|it| it.eq_ignore_ascii_case(&tick.key))
        };
        for tick in ticks.iter().filter(is_asked) {
            say(format_args!("Ticked {}: {}", tick.key, tick.label))?;
        }
        print_today(&world)
    }
}

fn list(ticks: &[Tick]) -> Result<(), Failure> {
    let mut last = String::new();
    for tick in ticks {
        let heading = tick.hook.clone().unwrap_or(format!("{:?}", tick.group));
        if heading != last {
            say(&heading)?;
            last = heading;
        }
        let mark = if tick.is_done { 'x' } else { ' ' };
        say(format_args!("  [{mark}] {:<9} {}", tick.key, tick.label))?;
    }
    Ok(())
}
