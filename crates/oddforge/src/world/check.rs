//! `world check`, which checks a file, and `--testar`, which checks this program.

use std::path::PathBuf;

use serde_json::json;
use world::model::{Collection, Doubt, DoubtCause};
use world::{Lore, World, selftest};

use super::store;
use crate::failure::Failure;
use crate::output;

#[derive(clap::Args)]
pub struct Check {
    file: PathBuf,
    /// Print the faults as JSON
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(self) -> Result<(), Failure> {
        let (world, file) = (store::read(&self.file)?, self.file.display());
        let (faults, doubts) = (world::validate(&world), doubts(&world));
        if self.json {
            output::json(
                &json!({ "ok": faults.is_empty(), "faults": faults, "text_to_check": doubts }),
            )?;
        } else {
            faults.iter().try_for_each(output::say)?;
            if faults.is_empty() {
                output::say(format_args!("{file} is valid."))?;
            }
            (doubts.iter()).try_for_each(|it| output::say(format_args!("Text to check: {it}")))?;
        }
        match faults.len() {
            0 => Ok(()),
            1 => Err(Failure::Check(format!(
                "{file} has 1 fault. Correct it and check again."
            ))),
            count => Err(Failure::Check(format!(
                "{file} has {count} faults. Correct them and check again."
            ))),
        }
    }
}

/// Where a change may have made the game master's own text wrong. These are no faults.
pub fn doubts(world: &World) -> Vec<String> {
    let mut lines = Vec::new();
    for &list in Collection::ALL {
        for row in 0..world.count(list) {
            let record = world.record(list, row);
            for Doubt {
                field,
                cause,
                words,
            } in &record.marks().doubts
            {
                let problem = match cause {
                    DoubtCause::Name => {
                        format!("{words:?} may mean a record that now has another name")
                    }
                    DoubtCause::Gender => format!("the gender of {words} has changed"),
                    DoubtCause::Trade => format!("the trade of {words} has changed"),
                    DoubtCause::Deleted => format!("it mentions {words}, which was deleted"),
                    _ => format!("it is about {words}, and that link has changed"),
                };
                lines.push(format!(
                    "{} ({}), {field}: {problem}.",
                    record.label(),
                    record.id()
                ));
            }
        }
    }
    lines
}

pub fn self_test(lore: &Lore, as_json: bool) -> Result<(), Failure> {
    let mut checks = selftest::run(lore);
    checks.push(selftest::Check {
        name: "a world goes to disk and back",
        result: round_trip(lore),
    });
    let failed = checks.iter().filter(|check| check.result.is_err()).count();
    if as_json {
        let checks = checks
            .iter()
            .map(|check| json!({ "name": check.name, "failure": check.result.as_ref().err() }));
        output::json(&json!({ "ok": failed == 0, "checks": checks.collect::<Vec<_>>() }))?;
    } else {
        for check in &checks {
            match &check.result {
                Ok(()) => output::say(format_args!("ok      {}", check.name))?,
                Err(cause) => output::say(format_args!("FAILED  {}: {cause}", check.name))?,
            }
        }
    }
    match failed {
        0 => Ok(()),
        _ => Err(Failure::Check(format!(
            "{failed} of {} checks failed. Correct what they name, or install Oddforge again.",
            checks.len()
        ))),
    }
}

fn round_trip(lore: &Lore) -> Result<(), String> {
    let attempt = || -> Result<bool, Failure> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("new folder").join("mundo.json");
        let world = world::forge(&world::Recipe::new(1, world::Language::Portuguese), lore)?;
        store::save_as(&world, None, &path)?;
        Ok(store::read_valid(&path)? == world
            && store::save_as(&world, None, &path.join("below a file")).is_err())
    };
    match attempt() {
        Ok(true) => Ok(()),
        Ok(false) => Err("it came back changed, or an impossible path was accepted".into()),
        Err(Failure::Check(cause) | Failure::Unusable(cause)) => Err(cause),
    }
}
