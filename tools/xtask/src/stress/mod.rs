//! Tries the built binary at its limits, kills it as it writes, and watches its memory in long play.

mod desk;
mod endurance;
mod kills;
mod limits;
mod samples;

use anyhow::{Result, ensure};
use xshell::Shell;

use crate::tools;

/// `words` are a part, then a word of the names of the trials to make.
pub fn run(sh: &Shell, words: &[String]) -> Result<()> {
    ensure!(cfg!(target_os = "linux"), "The stress trials need Linux.");
    let wants = |part: &str| words.first().is_none_or(|only| only == part);
    ensure!(
        ["limits", "kills", "memory"].into_iter().any(wants),
        "No such part. These exist: limits, kills, memory."
    );
    let binary = tools::binary(sh)?;
    tools::debian(sh, "time", "time")?;
    let mut faults = 0;
    let mut trial = |name: &str, attempt: &dyn Fn(&desk::Desk) -> Result<String>| {
        if words.get(1).is_none_or(|word| name.contains(word)) {
            match desk::Desk::new(&binary).and_then(|desk| attempt(&desk)) {
                Ok(outcome) => println!("ok      {name}: {outcome}"),
                Err(fault) => {
                    println!("FAILED  {name}: {fault:#}");
                    faults += 1;
                }
            }
        }
    };
    if wants("limits") {
        for limit in limits::LIMITS {
            trial(limit.name, &|desk| limit.try_both_sides(desk));
        }
    }
    if wants("kills") {
        tools::debian(sh, "strace", "strace")?;
        for writer in kills::WRITERS {
            trial(writer.name, &|desk| writer.stop_everywhere(desk));
        }
        trial("browser", &kills::leaves_no_browser);
    }
    if wants("memory") {
        trial("endless play", &endurance::endless);
        trial("the page", &|_| endurance::page(sh));
    }
    ensure!(faults == 0, "Trials that failed: {faults}.");
    Ok(())
}
