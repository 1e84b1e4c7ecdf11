//! A new world does not read like the last, and a campaign does not repeat its plots.

mod repeats;

use std::collections::HashMap;

use world::Language;
use world::model::*;

use crate::worlds::*;

#[test]
fn a_sentence_with_other_names_numbers_and_genders_counts_as_the_same() {
    let tower = "Tower of Odo".to_owned();
    let [first, second] = [
        "Ana owes her 40 coins to the Tower of Odo",
        "Bento Reis owes his 110 coins to Vila",
    ]
    .map(|it| repeats::masked(it, &[&tower]));
    assert_eq!([&*first, &*second], ["owes coins to"; 2]);
}

#[test]
fn few_of_a_worlds_sentences_were_in_the_worlds_before_it() {
    for (kind, [after_one, after_three]) in repeats::percentages(repeats::SEEDS) {
        println!("{kind}: {after_one:.1}% and {after_three:.1}%");
        assert!(after_one <= 15.0 && after_three <= 35.0, "{kind}");
    }
}

#[test]
fn no_plot_comes_up_more_than_twice_in_100_turns_and_few_quests_are_in_lairs() {
    for seed in 0..6 {
        let world = after(usual(seed), 100);
        let mut uses: HashMap<_, u32> = HashMap::new();
        // A scheme's steps have a slash in their keys, and a quest's ending has no key.
        let is_plot = |key: &str| !key.is_empty() && !key.contains('/');
        let quests = world.quests.iter().filter(|it| is_plot(&it.template));
        let events = world.events.iter().filter(|it| is_plot(&it.template));
        let plots = (quests.clone().map(|it| (&it.template, None)))
            .chain(events.map(|it| (&it.template, Some(it.variant))));
        plots.for_each(|plot| *uses.entry(plot).or_default() += 1);
        assert!(uses.len() > 70, "{}", uses.len());
        assert_eq!(uses.iter().find(|it| *it.1 > 2), None, "seed {seed}");
        let lairs = quests.clone().filter(|it| it.kind == QuestKind::Lair);
        assert!(lairs.count() * 5 <= quests.count() * 2, "seed {seed}");
    }
}

#[test]
fn a_government_suits_its_people() {
    let mut admiralties = 0;
    for seed in 0..8 {
        let counts = world::Counts {
            kingdoms: 12,
            cities: 1,
            npcs: 0,
            ..Default::default()
        };
        let recipe = world::Recipe {
            counts,
            ..world::Recipe::new(seed, Language::English)
        };
        let world = world::forge(&recipe, lore()).unwrap();
        for kingdom in (world.kingdoms.iter()).filter(|it| it.government == "admiralty") {
            let seafarers = ["fjord", "vineyard", "tide"];
            assert!(seafarers.contains(&&*kingdom.tongue), "{}", kingdom.culture);
            admiralties += 1;
        }
    }
    assert!(admiralties > 0);
}
