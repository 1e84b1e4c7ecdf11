//! The chronicle and the recap tell the record, in order, and nothing that leads nowhere.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde_json::json;
use world::model::*;
use world::{Audience, Edit, Ending, World};

use super::party::{BUSY, Campaign};
use crate::worlds::*;

static PLAYED: LazyLock<World> = LazyLock::new(|| {
    let mut campaign = Campaign::new(english(70), BUSY);
    campaign.play(60, |_, _| {});
    campaign.world().clone()
});

fn chronicle(world: &World) -> String {
    let view = world.view(Audience::GameMaster);
    view.chronicle(lore()).to_string()
}

fn paragraph_with<'t>(text: &'t str, words: &str) -> &'t str {
    text.lines().find(|it| it.contains(words)).unwrap()
}

fn resolve(quest: &Quest, ending: Ending) -> Edit {
    let quest = quest.id.clone();
    Edit::Resolve { quest, ending }
}

fn clears(outcome: &Outcome) -> bool {
    (outcome.effects.iter()).any(|it| matches!(it, Change::Lair { .. }))
}

/// An open quest in a lair, and the position of an ending that spares its monster.
fn spared(world: &World) -> (&Quest, usize) {
    let mut quests = world.quests.iter().filter(|it| it.kind == QuestKind::Lair);
    let found = quests.find_map(|it| Some((it, it.choices.iter().position(|it| !clears(it))?)));
    found.unwrap()
}

fn open_step(world: &World) -> Option<(&Scheme, &Quest)> {
    let scheme = world.schemes.iter().next()?;
    let quest = scheme.steps[scheme.present()?].quest.as_ref()?;
    Some((scheme, world.quests.get(quest)?))
}

#[test]
fn no_sentence_comes_three_times_whether_the_party_is_busy_or_idle() {
    for world in [&*PLAYED, &after(english(71), 60)] {
        let text = chronicle(world);
        let mut counts: HashMap<&str, u32> = HashMap::new();
        for sentence in text.split(['.', '\n']).map(str::trim) {
            if !sentence.is_empty() && !sentence.starts_with("Week ") {
                *counts.entry(sentence).or_default() += 1;
            }
        }
        counts.retain(|_, times| *times > 2);
        assert_eq!(counts, HashMap::new());
    }
}

#[test]
fn a_twist_is_told_with_an_ending_that_answers_it_and_not_with_a_failure() {
    let world = english(3);
    let (quest, at) = spared(&world);
    let [done, failed] = [Ending::Choice(at as u32), Ending::Failed]
        .map(|it| chronicle(&edited(&world, [resolve(quest, it)])));
    assert!(done.contains(&quest.complication) && done.contains(&quest.choices[at].result));
    assert!(failed.contains("tries, and fails") && !failed.contains(&quest.complication));
    let before_the_twist = done.split(&quest.complication).next().unwrap();
    assert!(before_the_twist.contains(&quest.threat), "{done}");
}

#[test]
fn a_lair_is_called_empty_only_if_the_party_emptied_it() {
    let world = english(3);
    let (quest, at) = spared(&world);
    let ending = || resolve(quest, Ending::Choice(at as u32));
    let fight = update(Collection::Quests, &quest.id, json!({ "vencida": true }));
    let told = [
        edited(&world, [ending()]),
        edited(&world, [fight, ending()]),
    ];
    let told = told.map(|it| chronicle(&it).contains("it comes to a fight"));
    assert_eq!(told, [false, true]);
}

#[test]
fn a_step_that_goes_ahead_says_where_the_party_was() {
    let early = after(english(3), 1);
    let (scheme, asked) = open_step(&early).unwrap();
    let left = scheme.steps[0].length() - scheme.clock;
    let eve = after(early.clone(), left - 1);
    let mut jobs = eve
        .quests
        .iter()
        .filter(|it| it.is_open() && it.scheme.is_none());
    let job = jobs.find(|it| {
        early.quests.get(&it.id).is_some() && it.giver.is_some() && it.giver != asked.giver
    });
    let job = job.unwrap();
    let [long_ago, lately] = [&early, &eve].map(|it| edited(it, [resolve(job, Ending::Choice(0))]));
    for (start, quest) in [(&early, asked), (&long_ago, asked), (&lately, job)] {
        let text = chronicle(&after(start.clone(), scheme.steps[0].length()));
        let client = early.npcs.get(quest.giver.as_ref().unwrap()).unwrap();
        let told = paragraph_with(&text, &scheme.steps[0].result);
        assert!(told.contains(&client.name), "{told}");
    }
}

#[test]
fn the_name_that_a_crime_buys_is_learnt_after_the_crime() {
    let mut world = english(3);
    let exposes = |it: &Outcome| {
        let is_it = |it: &Change| matches!(it, Change::Scheme { ending, .. } if *ending == StepEnding::Exposed);
        it.effects.iter().any(is_it)
    };
    while open_step(&world).is_none_or(|it| !it.1.choices.iter().any(exposes)) {
        world = after(world, 1);
    }
    let (scheme, quest) = open_step(&world).unwrap();
    let at = quest.choices.iter().position(exposes).unwrap();
    let text = chronicle(&edited(&world, [resolve(quest, Ending::Choice(at as u32))]));
    let crime = &scheme.steps[scheme.present().unwrap()].result;
    let [crime, name] = [crime, &quest.choices[at].result].map(|it| text.find(it).unwrap());
    assert!(crime < name, "{text}");
}

#[test]
fn a_reprisal_is_one_paragraph_with_its_end() {
    let world = after(english(3), 1);
    let foil = resolve(open_step(&world).unwrap().1, Ending::Choice(0));
    let world = after(edited(&world, [foil]), 9);
    let quest = (world.quests.iter()).find(|it| it.template.starts_with("reprisal/"));
    let (quest, text) = (quest.unwrap(), chronicle(&world));
    let told = paragraph_with(&text, &quest.motive);
    assert!(
        told.ends_with(&quest.neglect.as_ref().unwrap().result),
        "{told}"
    );
    assert!(!told.contains(&quest.complication));
}

#[test]
fn no_siege_or_coup_interrupts_a_step_and_a_grudge_from_afar_is_explained() {
    let (mut sieges, mut exiles) = (0, 0);
    for world in (1..=3).map(|seed| after(english(seed), 300)) {
        let steps = || world.schemes.iter().flat_map(|it| &it.steps);
        let is_upheaval = |it: &&Event| matches!(&*it.template, "siege" | "overthrow");
        for siege in world.events.iter().filter(is_upheaval) {
            sieges += 1;
            let signs = steps().filter_map(|it| world.events.get(it.events.first()?));
            let mut signs = signs.filter(|it| it.city == siege.city);
            assert!(!signs.any(|it| (it.start..it.end - 1).contains(&siege.start)));
        }
        for scheme in world.schemes.iter() {
            let villain = world.npcs.get(scheme.villain.as_ref().unwrap()).unwrap();
            let home = world.cities.get(&villain.city).unwrap();
            if scheme.city.as_ref() != Some(&home.id) {
                exiles += 1;
                assert!(scheme.motive.contains(&home.name), "{}", scheme.motive);
            }
        }
    }
    assert!(sieges > 0 && exiles > 0, "{sieges} {exiles}");
}

#[test]
fn the_recap_tells_what_the_party_chose_and_no_sign_of_what_has_since_happened() {
    let world = english(3);
    let job = world.quests.iter().find(|it| it.kind == QuestKind::Heist);
    let job = job.unwrap();
    let recap = edited(&world, [resolve(job, Ending::Choice(0))]).recap(lore());
    assert!(recap[0].contains(&job.choices[0].choice[1..]), "{recap:?}");

    let (mut world, mut told) = (world.clone(), 0);
    for _ in 0..40 {
        world = after(world, 1);
        let recap = world.recap(lore()).join(" ");
        let steps = world.schemes.iter().flat_map(|it| &it.steps);
        for step in steps.filter(|it| it.is_over()) {
            assert!(!recap.contains(&step.sign), "{recap}");
            told += usize::from(recap.contains(&step.result));
        }
    }
    assert!(told > 0);
}

#[test]
fn a_client_is_introduced_once_and_whoever_got_away_is_named() {
    let (world, text) = (&*PLAYED, chronicle(&PLAYED));
    let done = world
        .quests
        .iter()
        .filter(|it| it.state == QuestState::Done);
    let clients = done.filter_map(|it| world.npcs.get(it.giver.as_ref()?));
    let introductions = clients.map(|it| {
        text.matches(&format!("{} ({} in ", it.name, it.trade))
            .count()
    });
    assert_eq!(introductions.max(), Some(1));

    let won = after(english(3), 70);
    let scheme = won.schemes.iter().find(|it| it.is_over()).unwrap();
    let agent = won
        .npcs
        .get(scheme.steps[0].agent.as_ref().unwrap())
        .unwrap();
    assert!(paragraph_with(&chronicle(&won), "to account").contains(&agent.name));
}

#[test]
fn a_tyrants_base_is_no_place_for_another_quest() {
    let (mut world, mut weeks) = (after(english(3), 40), 0);
    for _ in 0..60 {
        let next = after(world.clone(), 1);
        let holds = world.cities.iter().filter_map(|it| world.hold_on(it));
        for scheme in holds.filter_map(|it| world.schemes.get(it.scheme.as_ref()?)) {
            let mut offered = next.quests.iter().skip(world.quests.len());
            assert!(!offered.any(|it| it.scheme.is_none() && it.place == scheme.base));
            weeks += 1;
        }
        world = next;
    }
    assert!(weeks > 0);
}

#[test]
fn a_summary_tells_a_bribe_before_the_victories_and_terms_as_terms() {
    let mut world = english(3);
    let mut finale = String::new();
    while !world.schemes.iter().next().unwrap().is_over() {
        world = after(world, 1);
        let Some((scheme, quest)) = open_step(&world) else {
            continue;
        };
        let at = scheme.present().unwrap();
        finale.clone_from(&scheme.steps[at].deed);
        // The last ending is a bribe in the first step, and the terms in the finale.
        let last = quest.choices.len() as u32 - 1;
        let choice = if at == 0 || scheme.is_finale(at) {
            last
        } else {
            0
        };
        world = edited(&world, [resolve(quest, Ending::Choice(choice))]);
    }
    let (scheme, text) = (world.schemes.iter().next().unwrap(), chronicle(&world));
    let brief = paragraph_with(&text, "took money");
    let [bribe, victory] = ["took money", &scheme.steps[1].deed].map(|it| brief.find(it).unwrap());
    assert!(
        bribe < victory && brief.contains("without blood") && !brief.contains(&finale),
        "{brief}"
    );
}

#[test]
fn news_is_told_only_of_towns_that_the_story_has_been_to() {
    let world = after(english(3), 150);
    let text = chronicle(&world);
    let is_met = |it: &&Event| world.schemes.iter().any(|scheme| scheme.city == it.city);
    let is_treaty = |it: &&Event| it.template == "treaty";
    let is_coup = |it: &&Event| it.template == "overthrow" && !is_met(it);
    let idle = Vec::from_iter(
        world
            .events
            .iter()
            .filter(|it| is_treaty(it) || is_coup(it)),
    );
    assert!(!idle.is_empty() && idle.iter().all(|it| !text.contains(&it.description)));
}

#[test]
fn whoever_a_step_is_aimed_at_offers_no_other_quest_meanwhile() {
    for mut world in (1..=6).map(english) {
        for _ in 0..25 {
            world = after(world, 1);
            for scheme in world.schemes.iter() {
                let mark = scheme.mark.as_ref().and_then(|id| world.npcs.get(id));
                let open = scheme.steps.iter().find(|it| it.state == StepState::Open);
                if mark
                    .zip(open)
                    .is_some_and(|it| it.1.plan.contains(&*it.0.name))
                {
                    assert!(
                        !world
                            .quests
                            .iter()
                            .any(|it| it.is_open() && it.giver == scheme.mark)
                    );
                }
            }
        }
    }
}

#[test]
fn the_recap_tells_every_deed_since_the_last_evening_began_however_long_ago() {
    let world = english(3);
    let open = world.quests.iter().filter(|it| it.is_open());
    let quests = Vec::from_iter(open.filter(|it| it.scheme.is_none()));
    let evening = |hooks: &[&Quest]| Edit::KeepEvening {
        evening: Evening {
            quests: hooks.iter().map(|it| it.id.clone()).collect(),
            ..Evening::default()
        },
    };
    let win = |at: usize| resolve(quests[at], Ending::Choice(0));
    let take = |at: usize| {
        update(
            Collection::Quests,
            &quests[at].id,
            json!({ "estado": QuestState::Taken.token() }),
        )
    };
    let told = |world: &World| {
        let deeds = world.recap_in_parts(lore()).deeds;
        let task = &quests[1].objective[1..12];
        (deeds.len(), deeds.concat().contains(task))
    };
    let first = edited(&world, [evening(&quests[..1]), win(0), evening(&[])]);
    let taken = edited(&first, [1, 2, 3, 4].map(take));
    let (week, weeks) = (Edit::Wait { days: 7 }, Edit::Advance { turns: 12 });
    let second = [evening(&quests[2..3]), win(1), week, win(2), win(3), win(4)];
    let second = edited(&taken, second);
    // Whether it was ticked off or not.
    for put_away in [vec![evening(&[])], vec![]] {
        let next = [
            weeks.clone(),
            evening(&quests[5..6]),
            evening(&quests[5..6]),
        ];
        let end = edited(&second, put_away.into_iter().chain(next));
        assert_eq!(told(&end), (4, true));
    }
    assert_eq!(told(&edited(&world, [0, 1, 2, 3, 4].map(win))), (5, true));
}

#[test]
fn a_quest_that_was_taken_first_is_recapped_as_fully() {
    let world = english(3);
    let job = world.quests.iter().find(|it| it.kind == QuestKind::Heist);
    let job = job.unwrap();
    let deeds = |fields| {
        let edits = [
            update(Collection::Quests, &job.id, fields),
            resolve(job, Ending::Choice(0)),
        ];
        edited(&world, edits).recap_in_parts(lore()).deeds
    };
    assert_eq!(
        deeds(json!({ "estado": QuestState::Taken.token() })),
        deeds(json!({}))
    );
    assert!(!deeds(json!({ "objetivo": "Odo's hat." }))[0].contains("do's hat"));
}

#[test]
fn an_ending_is_dated_its_own_day_for_everyone() {
    let world = english(3);
    let quest = world.quests.iter().find(|it| it.scheme.is_none()).unwrap();
    let end = edited(
        &world,
        [Edit::Wait { days: 5 }, resolve(quest, Ending::Choice(0))],
    );
    let today = format!("\n{}. ", end.date_of_day(5));
    for audience in [Audience::GameMaster, Audience::Players] {
        let text = end.view(audience).chronicle(lore()).to_string();
        assert!(text.contains(&today) && !text.contains("Week 0"), "{text}");
    }
}
