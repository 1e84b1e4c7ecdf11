//! Quests with a goal and a boss.

use arena::{Attack, Battle, Bot, Cause, Event, Input, Outcome, Recorder, Replay, Setup, Skill};
use rng::Dice;
use serde_json::{Value, json};

const GOALS: [&str; 4] = ["slay", "hold", "escort", "fetch"];

fn setup(goal: &str, level: u32, boss: Value) -> Setup {
    let quest = json!({
        "world": "Aldara", "id": "missao-001", "name": "Water for Brume", "stakes": "", "level": level,
        "foe": { "name": "Ash Wolf", "toy": "red-chomper", "chief": !boss.is_null() },
        "mission": { "goal": goal, "land": "forest", "boss": boss },
    });
    let mut setup = Setup::default();
    setup.quest = Some(serde_json::from_value(quest).unwrap());
    setup
}

/// As a world gives it: there is a boss in a hunt, and from level 5.
fn usual(goal: &str, level: u32) -> Setup {
    let boss = json!({ "attacks": ["charge", "volley", "stomp"] });
    setup(
        goal,
        level,
        if goal == "slay" || level >= 5 {
            boss
        } else {
            Value::Null
        },
    )
}

fn wins(setup: &Setup, skill: Skill, seeds: u64) -> usize {
    let play =
        |seed| Bot::new(skill, seed).finish(&mut Battle::new(setup.clone(), Dice::new(seed)));
    (0..seeds)
        .filter(|&seed| play(seed).outcome == Outcome::Won)
        .count()
}

fn until_the_boss(setup: Setup) -> (Battle, Bot) {
    let (mut battle, mut bot) = (
        Battle::new(setup, Dice::new(1)),
        Bot::new(Skill::Skilled, 1),
    );
    while battle.chief().is_none() {
        assert_eq!(battle.outcome(), None);
        battle.step(bot.input(&battle));
    }
    (battle, bot)
}

/// `ODDFORGE_BATTLES` sets how many battles each figure is from, and prints the figures.
#[test]
fn no_goal_is_won_idly_and_each_gets_harder_with_the_level() {
    let asked = std::env::var("ODDFORGE_BATTLES").map(|it| it.parse().unwrap());
    let seeds = asked.clone().unwrap_or(4);
    let mut skilled_losses = Vec::new();
    for goal in GOALS {
        let won = |skill, level| wins(&usual(goal, level), skill, seeds);
        if asked.is_ok() {
            let row = |skill| [1, 5, 10, 15, 20].map(|level| won(skill, level));
            println!(
                "{goal}: novice {:?}, skilled {:?}",
                row(Skill::Novice),
                row(Skill::Skilled)
            );
        }
        assert_eq!(won(Skill::Idle, 1), 0, "{goal}");
        assert!(won(Skill::Novice, 1) > won(Skill::Novice, 10), "{goal}");
        skilled_losses.push(seeds as usize - won(Skill::Skilled, 20));
    }
    // The skilled bot loses seldom, so only many battles show that it does at every goal.
    let goals_lost = skilled_losses.iter().filter(|&&losses| losses > 0).count();
    assert!(
        goals_lost >= if seeds >= 20 { 4 } else { 1 },
        "{skilled_losses:?}"
    );
}

#[test]
fn each_goal_is_won_before_the_time_is_up_and_its_replay_verifies() {
    for goal in GOALS {
        let replay = Bot::new(Skill::Skilled, 3).record(Recorder::new(usual(goal, 5), 3));
        let text = replay.to_json();
        assert!(text.contains("\"version\": 3"));
        let result = Replay::from_json(&text).unwrap().verify().unwrap();
        assert_eq!(result.outcome, Outcome::Won, "{goal}");
        assert!(
            (90.0..180.0).contains(&result.seconds),
            "{goal}: {result:?}"
        );
    }
}

#[test]
fn the_planner_pursues_a_goal_too() {
    for goal in ["hold", "fetch"] {
        assert_eq!(wins(&usual(goal, 2), Skill::Planner, 1), 1, "{goal}");
    }
}

/// Recorded by the novice bot in format 3 under rules 1. They are never written again.
#[test]
fn the_frozen_missions_open_whole_and_verify() {
    for frozen in [
        include_str!("fixtures/replay-v3-slay.json"),
        include_str!("fixtures/replay-v3-fetch.json"),
    ] {
        let replay = Replay::from_json(frozen).unwrap();
        assert_eq!(replay.to_json(), frozen);
        replay.verify().unwrap();
    }
}

#[test]
fn staying_alive_is_not_enough() {
    let mut setup = usual("hold", 1);
    let unhurt = "rules 1 for arena\nmechanic m\non tick do shield for 1\nend\n";
    setup.modded = Some(arena::Mod::parse(unhurt).unwrap());
    let result = Bot::new(Skill::Idle, 1).finish(&mut Battle::new(setup, Dice::new(1)));
    assert_eq!((result.outcome, result.seconds), (Outcome::Lost, 180.0));
}

#[test]
fn every_attack_is_signalled_for_a_second_before_it_strikes() {
    for attack in ["charge", "leap", "stomp", "volley", "ring", "snare"] {
        let (mut battle, mut bot) =
            until_the_boss(setup("slay", 10, json!({ "attacks": [attack] })));
        while battle.boss_attack().is_none() {
            assert_eq!(battle.outcome(), None, "{attack}");
            battle.step(bot.input(&battle));
        }
        let signals = battle.dangers().skip(battle.warnings().len());
        assert!(signals.map(|it| it.fuse).min().unwrap() >= 60, "{attack}");
    }
}

#[test]
fn a_leap_lands_on_a_hero_who_stands_still() {
    let (mut battle, mut bot) = until_the_boss(setup("slay", 1, json!({ "attacks": ["leap"] })));
    while battle.boss_attack() != Some(Attack::Leap) {
        battle.step(bot.input(&battle));
    }
    let mut is_hurt = false;
    while battle.boss_attack().is_some() {
        let hurts = |it: &Event| {
            matches!(
                it,
                Event::Hurt {
                    cause: Cause::Warning | Cause::Contact,
                    ..
                }
            )
        };
        is_hurt |= battle.step(Input::default()).iter().any(hurts);
    }
    assert!(is_hurt);
    assert!(
        battle
            .chief()
            .unwrap()
            .position
            .distance(battle.hero().position)
            < 2.5
    );
}

#[test]
fn a_known_weakness_brings_a_lure_that_stuns_the_boss_and_shortens_the_fight() {
    let seconds = |weakness: Value| {
        let boss = json!({ "attacks": ["charge"], "weakness": weakness });
        let (mut battle, mut bot) = until_the_boss(setup("slay", 10, boss));
        let mut was_stunned = false;
        while battle.outcome().is_none() {
            battle.step(bot.input(&battle));
            was_stunned |= battle.is_boss_stunned();
        }
        assert_eq!(was_stunned, !weakness.is_null());
        battle.seconds()
    };
    assert!(seconds(json!("It fears fire.")) + 10.0 < seconds(Value::Null));
}
