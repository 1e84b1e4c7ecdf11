//! Measures the native budgets, for `cargo xtask bench world`.

#[path = "../tests/world/freshness/repeats.rs"]
mod repeats;

use bench::{Row, least, median};
use world::{Audience, Counts, Language, Lore, Recipe, World};

const RUNS: usize = 3;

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

fn main() {
    let lore = Lore::built_in();
    let usual = || world::forge(&Recipe::new(1, Language::Portuguese), lore).expect("a world");
    // Asked for alone, it is the baseline of the same work as WebAssembly.
    if std::env::args().any(|argument| argument == "usual") {
        return println!("{}", median(9, usual));
    }

    for (kind, [after_one, after_three]) in repeats::percentages(repeats::SEEDS) {
        let what = format!("Sentences of {kind} that one earlier world had");
        Row::at_most(15.0, "%", &what, after_one).report();
        let what = format!("Sentences of {kind} that three earlier worlds had");
        Row::at_most(35.0, "%", &what, after_three).report();
    }

    let [tenth, whole] = [10, 100].map(|kingdoms| least(RUNS, || forged(kingdoms).to_json()));
    let what = "100 × 50 × 20: forge, validate and serialise";
    Row::at_most(5.0, "s", what, whole).report();
    match peak_megabytes() {
        Some(peak) => Row::at_most(1024.0, "MB", "Its peak memory", peak).report(),
        None => println!("Peak memory is measured on Linux only."),
    }
    Row::at_most(12.0, "times", "Ten times the world", whole / tenth)
        .beside(format!("10 × 50 × 20: {tenth:.2} s"))
        .report();

    let worlds = [1, 10].map(|kingdoms| {
        let mut world = forged(kingdoms);
        world::advance(&mut world, lore, 20).expect("the turns are within the limits");
        world
    });
    for (worlds, known) in [
        (
            worlds.each_ref().map(World::with_all_revealed),
            "all revealed",
        ),
        (worlds, "as forged"),
    ] {
        let [tenth, whole] = worlds.map(|world| least(25, || world.view(Audience::Players)));
        let what = format!("The players' view of 10,000 characters against 1,000, {known}");
        Row::at_most(12.0, "times", &what, whole / tenth)
            .beside(format!(
                "{:.0} ms against {:.1} ms",
                whole * 1e3,
                tenth * 1e3
            ))
            .report();
    }

    let [tenth, whole] = [1, 10].map(|kingdoms| {
        let world = forged(kingdoms * 10);
        least(RUNS, || world::journey::distances(&world))
    });
    let what = "The days to every city and lair, of 5,000 cities against 500";
    Row::at_most(12.0, "times", what, whole / tenth)
        .beside(format!(
            "{:.0} ms against {:.0} ms",
            whole * 1e3,
            tenth * 1e3
        ))
        .report();

    let [tenth, whole] = [1, 10].map(|kingdoms| {
        let world = forged(kingdoms);
        least(9, || world::advance(&mut world.clone(), lore, 100))
    });
    let what = "100 turns of ten times the world";
    Row::at_most(12.0, "times", what, whole / tenth)
        .beside(format!("50 cities: {:.0} ms", tenth * 1e3))
        .report();

    let start = usual();
    let advance = |turns| least(9, || world::advance(&mut start.clone(), lore, turns));
    let [tenth, whole] = [1_000, 10_000].map(advance);
    Row::at_most(12.0, "times", "Ten times the turns", whole / tenth)
        .beside(format!("1,000 turns: {:.0} ms", tenth * 1000.0))
        .report();
}
