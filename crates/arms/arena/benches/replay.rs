//! Records whole runs into a folder, and prints how long each takes natively.
//! `cargo xtask bench replay` runs this, and then the same files as WebAssembly.

#![allow(clippy::disallowed_methods, reason = "it writes only scratch files")]

use std::path::PathBuf;
use std::time::Instant;

use arena::{Bot, Input, Playback, Recorder, Replay, Setup, Skill};

const REPEATS: usize = 8;
/// Enemies. A full horde loses a few between two packs.
const FULL: usize = 980;

/// The skilled bot's first win, and the number of enemies in each of its ticks.
fn record(uses_nova: bool, is_endless: bool) -> (Replay, Vec<usize>) {
    let mut runs = (0..).map(|seed| {
        let mut recorder = Recorder::new(Setup::default(), seed);
        let (mut bot, mut enemies) = (Bot::new(Skill::Skilled, seed), Vec::new());
        while recorder.battle().outcome().is_none() {
            let input = bot.input(recorder.battle());
            let nova = input.nova && uses_nova;
            recorder.step(Input { nova, ..input });
            enemies.push(recorder.battle().enemies().len());
            if is_endless {
                recorder.go_on();
            }
        }
        let is_whole = match is_endless {
            true => enemies.iter().filter(|&&it| it >= FULL).count() >= 300,
            false => recorder.battle().ticks_left() == 0,
        };
        let whole = recorder.replay().filter(|_| is_whole);
        whole.map(|replay| (replay, enemies))
    });
    runs.find_map(|run| run).expect("the seeds do not run out")
}

/// The mean seconds of a step that begins with a full horde.
fn full_step(mut playback: Playback) -> f64 {
    let (mut seconds, mut steps) = (0.0, 0.0);
    while playback.verdict().is_none() {
        let (is_full, start) = (playback.battle().enemies().len() >= FULL, Instant::now());
        playback.step();
        if is_full {
            (seconds, steps) = (seconds + start.elapsed().as_secs_f64(), steps + 1.0);
        }
    }
    seconds / steps
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = std::env::var_os("REPLAYS").map_or_else(std::env::temp_dir, PathBuf::from);
    for (name, uses_nova) in [("usual", true), ("crowded", false), ("endless", true)] {
        let is_endless = name == "endless";
        let (replay, enemies) = record(uses_nova, is_endless);
        let text = replay.to_json();
        std::fs::write(folder.join(format!("{name}.json")), &text)?;
        let verify = || Replay::from_json(&text).and_then(|it| it.verify());
        verify()?;
        let (seconds, full) = match is_endless {
            true => (full_step(Playback::new(&replay)?), FULL),
            false => (bench::least(REPEATS, verify), 0),
        };
        let mean = enemies.iter().sum::<usize>() / enemies.len();
        println!("{name} {mean} {full} {seconds}");
    }
    Ok(())
}
