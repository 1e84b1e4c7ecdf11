//! Measures an Azgaar import and the estimate of an encounter, for `cargo xtask bench world`.

use std::path::Path;
use std::time::Instant;

use party::{Band, Deed, Encounter};
use world::{Editor, Language, Lore, Recipe};

/// The least of three runs, in milliseconds, since other work on the machine only ever adds time.
fn least<T>(mut work: impl FnMut() -> T) -> f64 {
    let run = |_| {
        let start = Instant::now();
        std::hint::black_box(work());
        start.elapsed().as_secs_f64() * 1000.0
    };
    (0..3).map(run).fold(f64::INFINITY, f64::min)
}

fn row(what: &str, measured: f64, budget: f64) {
    let verdict = if measured <= budget { "met" } else { "MISSED" };
    println!("{what:<58} {measured:>8.1} ms  budget {budget} ms: {verdict}");
}

fn main() {
    let (lore, recipe) = (Lore::built_in(), Recipe::new(1, Language::English));
    match std::env::var_os("ODDFORGE_SAMPLES") {
        None => println!("The Azgaar import is measured only with ODDFORGE_SAMPLES set."),
        Some(samples) => {
            let path = Path::new(&samples).join("worldforge/azgaar-minimal.json");
            let export = std::fs::read_to_string(path).expect("the sample is there");
            let import = || {
                let map = ferry::azgaar::read(&export, recipe.language).expect("it is an export");
                let recipe = Recipe {
                    counts: map.counts,
                    ..recipe.clone()
                };
                world::outline::forge_on(&map.outline, &recipe, lore).map(|it| it.to_json())
            };
            row(
                "900 burgs: read, people, validate and serialise",
                least(import),
                2000.0,
            );
        }
    }

    let world = world::forge(&recipe, lore).expect("a default world");
    let mut editor = Editor::open(world, lore).expect("it is valid");
    let mut mustered = || {
        let done = party::act(editor.world(), lore, &Deed::Muster { level: 3 });
        editor
            .apply(lore, done.expect("a party").edit)
            .expect("it is valid");
        editor.world().clone()
    };
    let (four, eight) = (mustered(), mustered());
    let of_quest = |quest| least(|| party::estimate(&four, &Encounter::of(&four, Some(quest))));
    let slowest = four.quests.iter().map(of_quest).fold(0.0, f64::max);
    row("The odds of a quest, the slowest of eight", slowest, 100.0);
    let monster = eight
        .monsters
        .iter()
        .min_by_key(|it| it.level)
        .expect("it has monsters");
    let foes = vec![Band {
        monster: monster.id.to_string(),
        count: 24,
        chief: false,
    }];
    let horde = Encounter {
        foes,
        ..Encounter::default()
    };
    row(
        "The odds of 8 heroes against 24 monsters",
        least(|| party::estimate(&eight, &horde)),
        100.0,
    );
}
