//! Puzzles: the bots learn a twist by search, and the composer makes levels that need it.

use arcade::{Arcade, Design};
use composer::survey;
use lineage::language::PORTUGUESE;
use lineage::{Ruleset, Slot};
use playtest::{Bot, Planner};

use crate::{ARCHIVE, GLASS, PLATFORMER, with};

/// The index of the first level that a twist adds to either base game.
const NEW_LEVEL: usize = 5;

/// In how many of four runs the bot solves a level, within three tries.
fn wins(source: &str, level: usize) -> usize {
    let design = Design::read(source).unwrap();
    let is_over = |game: &Arcade| game.level() != level || game.retries() >= 3;
    let play = |seed| {
        Bot::Planner(Planner::HUMAN).play_until(
            Arcade::at_level(&design, 0, level),
            3600,
            seed,
            is_over,
        )
    };
    (0..4)
        .filter(|&seed| play(seed).game.level() > level)
        .count()
}

/// A walker with a gap of six tiles before its door, and whatever `twist` adds.
fn gap(twist: &str) -> String {
    format!(
        "rules 1 for arcade\ngame \"Gap\"\nsize 420 300\ngravity 1600\ncontrols walk\npuzzle
         kind hero is avatar\nbox 16 24\nweight 1\nbounces 0\nkind door is goal\nbox 20 30
         kind stone is wall\nsolid\nmeter uses up to 1 from 1
         level \"Gap\"\ntile \"#\" is stone\nmark \"h\" is hero\nmark \"D\" is door
         row \"\"\nrow \"\"\nrow \"\"\nrow \"\"\nrow \"\"\nrow \"h............D\"\nrow \"####......####\"
         mechanic walking\non tick do set hero.vx to steer_x * 165
         on press if hero.airborne < 0.1 do set hero.vy to -570
         on edge hero bottom do lose\non touch hero door do win
         {twist}\nend"
    )
}

#[test]
fn a_walker_learns_a_twist_on_any_input_and_is_stuck_without_it() {
    assert_eq!(wins(&gap(""), 0), 0);
    for twist in [
        "on press if hero.airborne > 0.2 and uses = 1 do set uses to 0, set hero.vy to -570",
        "on switch if hero.airborne > 0.2 and uses = 1 do set uses to 0, add 120 to hero.x",
        "on tick if held > 0.2 and hero.vy > 60 do set hero.vy to 60",
    ] {
        assert_eq!(wins(&gap(twist), 0), 4, "{twist}");
    }
}

#[test]
fn each_friend_heads_for_its_own_door_whichever_is_placed_first() {
    let exchanged = PLATFORMER.replace("b..c.d", "b..d.c");
    let start = Arcade::new(&Design::read(&exchanged).unwrap(), 0);
    let episode = Bot::Planner(Planner::HUMAN).play_until(start, 3600, 1, |it| it.level() > 0);
    // Trips by the map take a few thousand ticks to find. Hops alone would take ten times as many.
    assert!(
        episode.game.level() == 1 && episode.effort < 15_000,
        "{}",
        episode.effort
    );
}

#[test]
fn a_sketcher_learns_to_store_drops_and_turn_gravity_and_is_stuck_without_that() {
    let twist = include_str!("../twists/good/glass-vessel.rules");
    let (levels, _) = twist.split_once("mechanic").unwrap();
    assert_eq!(wins(&with(GLASS, twist), NEW_LEVEL), 4);
    assert_eq!(wins(&with(GLASS, levels), NEW_LEVEL), 0);
}

#[test]
fn each_pressure_of_a_puzzle_has_a_gentle_and_a_hard_sketch_for_each_answer() {
    let parts = ARCHIVE.parts();
    for pressure in parts
        .in_slot(Slot::Pressure)
        .filter(|it| it.needs.contains("puzzle"))
    {
        for answer in parts
            .in_slot(Slot::Answer)
            .filter(|it| it.needs == pressure.needs && it.meets(pressure))
        {
            let own = pressure
                .levels
                .iter()
                .filter(|it| it.answers.is_empty() || answer.is_any_of(&it.answers));
            let hardness = Vec::from_iter(own.map(|it| it.hard));
            let pair = (pressure.name(), answer.name());
            assert!(
                hardness.contains(&false) && hardness.contains(&true),
                "{pair:?}"
            );
            assert!(
                !pressure.titles.is_empty() && !answer.titles.is_empty(),
                "{pair:?}"
            );
        }
    }
}

#[test]
fn a_twist_comes_with_two_titled_levels_that_differ_by_seed_and_the_old_ones_still_win() {
    let composed = |seed| {
        let (base, mut found) = (Ruleset::read(PLATFORMER).unwrap(), None);
        let is_wanted = |names: &[String]| names[1..] == ["chasm", "blink", "sparkle"];
        survey(&ARCHIVE, base, seed, true, is_wanted, |it| {
            assert_eq!(it.failure, None);
            found = it.design;
        });
        Design::read(&found.unwrap().print()).unwrap()
    };
    let games = [1, 2].map(composed);
    let [first, second] = games.each_ref().map(|it| &it.document.levels[NEW_LEVEL..]);
    assert_eq!((first.len(), second.len()), (2, 2));
    assert_ne!(first[0].settings, second[0].settings);
    assert!(first.iter().all(|it| PORTUGUESE.say(&it.title) != it.title));
    assert!((0..NEW_LEVEL).all(|level| games[0].replayed(level).is_some()));
}
