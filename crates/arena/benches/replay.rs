//! Records two whole runs into a folder, and prints how long each takes to verify natively.
//! `cargo xtask bench replay` runs this, and then the same files as WebAssembly.

use std::path::PathBuf;
use std::time::Instant;

use arena::{Bot, Input, Recorder, Replay, Setup, Skill};

const REPEATS: usize = 8;

/// The skilled bot's first win, and the number of enemies in each of its ticks.
fn record(uses_nova: bool) -> (Replay, Vec<usize>) {
    let mut runs = (0..).map(|seed| {
        let mut recorder = Recorder::new(Setup::default(), seed);
        let (mut bot, mut enemies) = (Bot::new(Skill::Skilled, seed), Vec::new());
        while recorder.battle().outcome().is_none() {
            let input = bot.input(recorder.battle());
            let nova = input.nova && uses_nova;
            recorder.step(Input { nova, ..input });
            enemies.push(recorder.battle().enemies().len());
        }
        let battle = recorder.battle();
        let whole = recorder.replay().filter(|_| battle.ticks_left() == 0);
        whole.map(|replay| (replay, enemies))
    });
    runs.find_map(|run| run).expect("the seeds do not run out")
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = std::env::var_os("REPLAYS").map_or_else(std::env::temp_dir, PathBuf::from);
    for (name, uses_nova) in [("usual", true), ("crowded", false)] {
        let (replay, enemies) = record(uses_nova);
        let text = replay.to_json();
        std::fs::write(folder.join(format!("{name}.json")), &text)?;
        let mut best = f64::INFINITY;
        for _ in 0..REPEATS {
            let start = Instant::now();
            Replay::from_json(&text)?.verify()?;
            best = best.min(start.elapsed().as_secs_f64());
        }
        let mean = enemies.iter().sum::<usize>() / enemies.len();
        let most = enemies.iter().max().unwrap_or(&0);
        println!("{name} {mean} {most} {best}");
    }
    Ok(())
}
