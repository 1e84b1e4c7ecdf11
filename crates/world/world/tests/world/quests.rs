//! Quests of every kind, and that their hooks, twists and endings agree.

use std::collections::{HashMap, HashSet};

use world::model::*;
use world::{Audience, Counts, Edit, Ending, Language, Recipe};

use crate::worlds::*;

/// A world with enough quests for nearly every hook and twist of the lore.
fn busy(language: Language) -> World {
    let counts = Counts {
        kingdoms: 8,
        cities: 6,
        npcs: 8,
        quests: 400,
        events: 120,
    };
    let recipe = Recipe {
        counts,
        ..Recipe::new(4, language)
    };
    world::forge(&recipe, lore()).unwrap()
}

#[test]
fn a_default_world_has_every_kind_of_quest_and_three_lairs() {
    for world in (0..8).map(usual) {
        let kinds: HashSet<_> = world.quests.iter().map(|it| &it.kind).collect();
        let lairs = world.quests.iter().filter(|it| it.kind == QuestKind::Lair);
        assert_eq!((kinds.len(), lairs.count()), (6, 3));
    }
}

#[test]
fn every_quest_has_a_threat_and_what_its_kind_needs() {
    let world = busy(Language::English);
    for quest in world.quests.iter() {
        let threat = world.monsters.iter().find(|it| it.name == quest.threat);
        let is_human = threat.unwrap().nature == Nature::Human;
        let place = quest.place.as_ref().and_then(|id| world.places.get(id));
        let is_lair = quest.kind == QuestKind::Lair;
        assert_eq!(place.is_some_and(Place::is_lair), is_lair, "{quest:?}");
        assert_eq!(is_human, !is_lair, "{quest:?}");
        assert!(!place.is_some_and(|it| it.outdoors), "{quest:?}");
        assert!((2..=3).contains(&quest.choices.len()) && !quest.complication.is_empty());
        let clues = quest.clues.split_inclusive(". ").count();
        match quest.kind {
            QuestKind::Mystery => assert!(clues >= 3, "{quest:?}"),
            QuestKind::Lair => assert!(clues >= 2, "{quest:?}"),
            _ => assert!(!quest.obstacle.is_empty(), "{quest:?}"),
        }
        // A monster is either said to have company, or fought alone.
        assert!(!is_lair || quest.alone != quest.obstacle.contains(&quest.threat));
    }
}

#[test]
fn a_quest_that_speaks_of_days_does_not_wait_for_weeks() {
    let world = busy(Language::English);
    let is_urgent = |it: &&Quest| {
        ["air fails", "third night"]
            .iter()
            .any(|words| it.objective.contains(words))
    };
    let deadlines = Vec::from_iter(world.quests.iter().filter(is_urgent).map(|it| it.deadline));
    assert!(!deadlines.is_empty() && deadlines.iter().all(|&it| it == Some(1)));
}

#[test]
fn hooks_twists_and_endings_vary_apart() {
    let world = busy(Language::English);
    let mut tellings: HashMap<_, HashSet<_>> = HashMap::new();
    for quest in world
        .quests
        .iter()
        .filter(|it| it.template == "mystery.theft")
    {
        let twist = quest.complication.contains("never left");
        let ending = quest.choices[1].choice.starts_with("Repeat the trick");
        tellings.entry(twist).or_default().insert(ending);
    }
    assert_eq!(tellings.values().map(HashSet::len).sum::<usize>(), 4);
}

#[test]
fn a_want_gives_a_quest_to_whoever_has_it_and_only_once() {
    let world = busy(Language::English);
    let mut givers = HashSet::new();
    let wants = [
        ("The horse with no rider", "horse that turned up saddled"),
        ("Under the floor", "noise under"),
        ("Six years late", "carried for six years"),
        ("A family lunch", "whole family to one table"),
        ("Loaded dice", "lost in a bet"),
    ];
    for (title, want) in wants {
        for quest in world.quests.iter().filter(|it| it.title == title) {
            let giver = world.npcs.get(quest.giver.as_ref().unwrap()).unwrap();
            assert!(
                giver.want.contains(want) && givers.insert(&giver.id),
                "{quest:?}"
            );
        }
    }
    assert!(givers.len() >= 3, "{givers:?}");
}

#[test]
fn a_sequel_keeps_the_name_of_its_recurring_figure() {
    let own = r#"[[quest]]
        key = "first"
        kind = "intriga"
        weight = 1e9
        title = ["A carta", "The letter"]
        motive = ["{stranger} sabe.", "{stranger} knows."]
        objective = ["Calar.", "Hush it up."]
        complication = ["Tarde.", "Too late."]
        reward = ["nada", "nothing"]
        choice = [{ result = ["Foge.", "Flees."], effects = "", sequel = "forgery" }]
        ignored = { result = ["Fala.", "Talks."], effects = "" }"#;
    let lore = lore().extended([("own.toml", own)]).unwrap();
    let world = world::forge(&Recipe::new(1, Language::English), &lore).unwrap();
    let first = world.quests.iter().find(|it| it.template == "first");
    let first = first.unwrap().clone();
    let ending = Edit::Resolve {
        quest: first.id.clone(),
        ending: Ending::Choice(0),
    };
    let world = edited(&world, [ending]);
    let mut quests = world.quests.iter();
    let sequel = quests.find(|it| it.previous.as_ref() == Some(&first.id));
    let name = first.motive.strip_suffix(" knows.").unwrap();
    assert_eq!(sequel.unwrap().title, format!("{name} checks the copy"));
}

#[test]
fn players_get_no_clue_obstacle_or_stranger_even_when_all_is_revealed() {
    let world = usual(1).with_all_revealed();
    let view = world.view(Audience::Players);
    assert_eq!(view.world().quests.len(), 8);
    for (seen, whole) in view.world().quests.iter().zip(world.quests.iter()) {
        assert!(seen.clues.is_empty() && seen.obstacle.is_empty() && seen.strangers.is_empty());
        assert_eq!((&seen.kind, &seen.motive), (&whole.kind, &whole.motive));
    }
}

#[test]
fn a_quest_that_lacks_what_its_kind_needs_is_refused() {
    let own = r#"[[quest]]
        key = "own"
        kind = "mistério"
        foes = "thugs"
        title = ["a", "a"]
        objective = ["a", "a"]
        reward = ["a", "a"]
        hook = [{ motive = ["a", "a"] }]
        twist = [{ complication = ["a", "a"], clues = ["a", "a"] }]
        ignored = { result = ["a", "a"], effects = "" }"#;
    assert!(lore().extended([("own.toml", own)]).is_ok());
    for (right, wrong, cause) in [
        (", clues =", ", obstacle =", "has no `clues`"),
        ("{ motive", "{ title", "has no `motive`"),
        ("mistério", "roubo", "has no `obstacle`"),
        ("mistério", "picnic", "The kinds are covil"),
        ("thugs", "geese", "no `monster` has the key \"geese\""),
    ] {
        let file = own.replace(right, wrong);
        let error = lore().extended([("own.toml", &*file)]).err().unwrap();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
