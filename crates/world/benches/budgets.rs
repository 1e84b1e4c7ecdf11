//! Measures the native budgets, for `cargo xtask bench world`.

use std::time::Instant;

use world::{Counts, Language, Lore, Recipe, World};

const REPEATS: usize = 3;

/// The least of a few runs, in seconds, since other work on the machine only ever adds time.
fn least<T>(mut work: impl FnMut() -> T) -> f64 {
    let run = |_| {
        let start = Instant::now();
        std::hint::black_box(work());
        start.elapsed().as_secs_f64()
    };
    (0..REPEATS).map(run).fold(f64::INFINITY, f64::min)
}

fn forged(kingdoms: u32) -> World {
    let counts = Counts {
        kingdoms,
        cities: 50,
        npcs: 20,
        ..Counts::default()
    };
    let recipe = Recipe {
        counts,
        ..Recipe::new(1, Language::Portuguese)
    };
    world::forge(&recipe, Lore::built_in()).expect("the counts are within the limits")
}

fn peak_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.trim().trim_end_matches(" kB").parse::<f64>().ok()? / 1024.0)
}

fn row(what: &str, measured: f64, budget: f64, unit: &str) {
    let verdict = if measured <= budget { "met" } else { "MISSED" };
    println!("{what:<58} {measured:>8.2} {unit:<2}  budget {budget} {unit}: {verdict}");
}

fn main() {
    let lore = Lore::built_in();
    let [tenth, whole] = [10, 100].map(|kingdoms| least(|| forged(kingdoms).to_json()));
    row(
        "100 × 50 × 20: forge, validate and serialise",
        whole,
        5.0,
        "s",
    );
    match peak_megabytes() {
        Some(peak) => row("100 × 50 × 20: peak resident memory", peak, 1024.0, "MB"),
        None => println!("Peak memory is measured on Linux only."),
    }
    row(
        "ten times the world (100 kingdoms against 10)",
        whole / tenth,
        12.0,
        "×",
    );

    let start = world::forge(&Recipe::new(1, Language::Portuguese), lore).expect("a default world");
    let [tenth, whole] =
        [1_000, 10_000].map(|turns| least(|| world::advance(&mut start.clone(), lore, turns)));
    println!("1,000 turns of a default world: {:.0} ms", tenth * 1000.0);
    row(
        "ten times the turns (10,000 against 1,000)",
        whole / tenth,
        12.0,
        "×",
    );
}
