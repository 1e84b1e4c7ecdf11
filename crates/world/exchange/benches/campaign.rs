//! Measures imports, and the estimate of an encounter, for `cargo xtask bench world`.

use std::path::Path;

use bench::{Row, least};
use exchange::File;
use exchange::import::{Choices, Input, preview};
use party::{Encounter, FoeGroup, PartyAction};
use world::{Editor, Language, Lore, Recipe};

const RUNS: usize = 3;

/// Towns, and people and items that link to them, in notes of about 2 kB.
fn vault(notes: usize) -> Vec<File> {
    let prose = "She keeps the ferry, and owes more than she says. ".repeat(12);
    let note = |n: usize| {
        let (town, friend) = (n / 10 * 10, (n * 7 + 10) % notes / 10 * 10 + 1);
        let (folder, front) = match n % 10 {
            0 => ("Cities", format!("population: {n}")),
            1..7 => (
                "NPCs",
                format!("age: 40\ntags: [npc]\nlocation: \"[[Note {town}]]\""),
            ),
            _ => (
                "Items",
                format!("weight: {n}\nowner: \"[[Note {friend}]]\""),
            ),
        };
        let text = format!(
            "---\n{front}\n---\n{prose}\n\n## Ties\n{prose}[[Note {friend}]]\n\n> [!secret]\n> {prose}"
        );
        File {
            path: format!("Vault/Land {}/{folder}/Note {n}.md", n / 500),
            bytes: text.into(),
        }
    };
    (0..notes).map(note).collect()
}

fn measure_notes(lore: &Lore, recipe: &Recipe) {
    let world = world::blank(recipe, lore).expect("a blank world");
    let seconds = |notes| {
        let files = vault(notes);
        least(RUNS, || {
            let input = Input::from_files(files.clone());
            let seen = preview(&world, lore, &input, &Choices::default(), recipe.language);
            let edit = seen.ok().and_then(|it| it.edit).expect("the vault is fit");
            let mut editor = Editor::open(world.clone(), lore).expect("it is valid");
            editor.apply(lore, edit).expect("the preview tried it");
            editor.world().to_json()
        })
    };
    let (few, many) = (seconds(500), seconds(5000));
    Row::at_most(
        3.0,
        "s",
        "5,000 notes: read, preview, apply and serialise",
        many,
    )
    .report();
    Row::at_most(12.0, "times", "5,000 notes against 500", many / few).report();
}

fn main() {
    let (lore, recipe) = (Lore::built_in(), Recipe::new(1, Language::English));
    measure_notes(lore, &recipe);
    match std::env::var_os("ODDFORGE_SAMPLES") {
        None => println!("The Azgaar import is measured only with ODDFORGE_SAMPLES set."),
        Some(samples) => {
            let path = Path::new(&samples).join("worldforge/azgaar-minimal.json");
            let export = std::fs::read_to_string(path).expect("the sample is there");
            let import = || {
                let map =
                    exchange::azgaar::read(&export, recipe.language).expect("it is an export");
                let recipe = Recipe {
                    counts: map.counts,
                    ..recipe.clone()
                };
                world::outline::forge_on(&map.outline, &recipe, lore).map(|it| it.to_json())
            };
            let what = "Azgaar's 900 burgs: read, people, validate and serialise";
            Row::at_most(2.0, "s", what, least(RUNS, import)).report();
        }
    }

    let world = world::forge(&recipe, lore).expect("a default world");
    let mut editor = Editor::open(world, lore).expect("it is valid");
    let mut with_party = || {
        let done = party::act(
            editor.world(),
            lore,
            &PartyAction::AddReadyParty { level: 3 },
        );
        editor
            .apply(lore, done.expect("a party").edit)
            .expect("it is valid");
        editor.world().clone()
    };
    let four = with_party();
    let largest = (1..6).fold(four.clone(), |_, _| with_party());
    let odds = |world, encounter: &Encounter| {
        1000.0
            * least(RUNS, || {
                party::estimate(world, encounter).expect("it can be fought")
            })
    };
    let of_quest = |quest| odds(&four, &Encounter::of(&four, Some(quest)));
    let slowest = four.quests.iter().map(of_quest).fold(0.0, f64::max);
    Row::at_most(
        100.0,
        "ms",
        "The odds of a quest, the slowest of eight",
        slowest,
    )
    .report();

    let monsters = largest.monsters.iter();
    let monster = monsters
        .min_by_key(|it| it.level.abs_diff(3))
        .expect("it has monsters");
    let foes = vec![FoeGroup {
        monster: monster.id.to_string(),
        count: 24,
        chief: false,
    }];
    let horde = Encounter {
        foes,
        ..Encounter::default()
    };
    let what = "The odds at the limit, 24 heroes against 24 monsters";
    Row::at_most(100.0, "ms", what, odds(&largest, &horde)).report();
}
