//! Memory in long play: an hour of endless play, natively and in the page, and fifty battles there.

use anyhow::{Result, ensure};
use serde_json::Value;
use xshell::Shell;

use super::desk::Desk;
use crate::test;

/// The replay is all that may grow: four bytes for each change of input, and its text at the end.
const REPLAY_MB: f64 = 4.0;

pub fn endless(desk: &Desk) -> Result<String> {
    let peak = |minutes: u32| {
        let seconds = minutes * 60;
        let shield = format!("on tick if time < {seconds} do shield for 1");
        let rules = format!("rules 1 for arena\nmechanic immortal\n{shield}\nend\n");
        desk.write("a.rules", rules)?;
        let ran = desk.succeed("arms sim --endless --bot novice --seed 1 --mod a.rules --json")?;
        let lasted = serde_json::from_str::<Value>(&ran.stdout)?["seconds"].as_f64();
        ensure!(lasted >= Some(seconds.into()), "it lasted {lasted:?} s");
        Ok(ran.peak_mb)
    };
    let (short, long) = (peak(10)?, peak(60)?);
    let told = format!("{short:.1} MB for ten minutes, and {long:.1} MB for an hour");
    ensure!(long - short < REPLAY_MB, "{told}");
    Ok(told)
}

pub fn page(sh: &Shell) -> Result<String> {
    test::browser_project(sh, "stress", &[])?;
    Ok("as measured above".into())
}
