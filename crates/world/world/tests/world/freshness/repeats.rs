//! Measures how much of a default world's prose earlier worlds had. The benchmark shares this file.

use std::collections::HashSet;
use std::ops::Range;

use world::model::Quest;
use world::{Language, Lore, Recipe, World};

/// The lore was not tuned on these.
pub const SEEDS: Range<u64> = 9_000..9_024;
const KINDS: [&str; 6] = ["quests", "secrets", "looks", "rumours", "cities", "places"];
/// Words that change with a name or a gender, and so make no sentence new.
const UNTELLING: [&str; 11] = [
    "the", "a", "an", "s", "he", "she", "his", "her", "him", "himself", "herself",
];

fn quest_texts(quest: &Quest) -> impl Iterator<Item = &String> {
    let own = [
        &quest.title,
        &quest.motive,
        &quest.objective,
        &quest.complication,
        &quest.clues,
        &quest.obstacle,
        &quest.reward,
    ];
    let endings = quest.choices.iter().chain(&quest.neglect);
    (own.into_iter()).chain(endings.flat_map(|it| [&it.choice, &it.result]))
}

/// The sentence without its names, numbers and other capitalised words.
pub fn masked(sentence: &str, names: &[&String]) -> String {
    let nameless = (names.iter()).fold(sentence.to_owned(), |text, &it| text.replace(it, " "));
    let words = nameless.split(|it: char| !it.is_alphabetic());
    let telling = words.filter(|it| it.starts_with(char::is_lowercase) && !UNTELLING.contains(it));
    telling.collect::<Vec<_>>().join(" ")
}

/// The masked sentences of each of [`KINDS`].
fn sentences(world: &World) -> [Vec<String>; 6] {
    let names: Vec<&String> = (world.places.iter().map(|it| &it.name))
        .chain(world.factions.iter().map(|it| &it.name))
        .chain(world.kingdoms.iter().map(|it| &it.resource))
        .collect();
    let rumours = world.rumours.iter();
    let texts: [Vec<&String>; 6] = [
        world.quests.iter().flat_map(quest_texts).collect(),
        world.npcs.iter().map(|it| &it.secret).collect(),
        world.npcs.iter().map(|it| &it.look).collect(),
        rumours.flat_map(|it| [&it.text, &it.truth]).collect(),
        world.cities.iter().map(|it| &it.description).collect(),
        world.places.iter().map(|it| &it.description).collect(),
    ];
    texts.map(|texts| {
        let sentences = texts.iter().flat_map(|it| it.split(['.', '!', '?']));
        let sentences = sentences.filter(|it| it.contains(char::is_alphabetic));
        sentences.map(|it| masked(it, &names)).collect()
    })
}

/// For each kind, the percentage of a world's sentences that the world before it had, and that the
/// three before it had. The worlds are in English, where fewer words vary with gender.
pub fn percentages(seeds: Range<u64>) -> [(&'static str, [f64; 2]); 6] {
    let forged = |seed| world::forge(&Recipe::new(seed, Language::English), Lore::built_in());
    let worlds: Vec<_> = (seeds.map(|seed| sentences(&forged(seed).expect("a world")))).collect();
    std::array::from_fn(|kind| {
        let repeated = |earlier: usize| {
            let (mut seen, mut all) = (0, 0);
            for run in worlds.windows(earlier + 1) {
                let known: HashSet<_> = run[..earlier].iter().flat_map(|it| &it[kind]).collect();
                let new = &run[earlier][kind];
                seen += new.iter().filter(|it| known.contains(it)).count();
                all += new.len();
            }
            100.0 * seen as f64 / all as f64
        };
        (KINDS[kind], [1, 3].map(repeated))
    })
}
