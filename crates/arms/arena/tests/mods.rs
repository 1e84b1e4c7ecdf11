//! A mod through the same interpreter and the same planning bot as any rule game.

use arena::{Battle, Habit, Mod, Recorder, Replay, ReplayError, Setup, Skill, Slot, WeaponId};
use playtest::{Bot, Episode, Game, Lab, Planner, Verdict};
use rng::Dice;

const EXAMPLE: &str = include_str!("../../../../content/arena/demolition.rules");

fn setup(source: &str) -> Setup {
    let mut setup = Setup::default();
    setup.modded = Some(Mod::parse(source).unwrap());
    setup
}

fn one_rule(rule: &str) -> Setup {
    setup(&format!("rules 1 for arena\nmechanic test\n{rule}\nend"))
}

fn experiment<T>(setup: &Setup, seconds: u32, run: impl FnOnce(Lab<Battle>) -> T) -> T {
    run(Lab {
        start: &|seed| Battle::new(setup.clone(), Dice::new(seed)),
        player: Planner::HUMAN,
        dice: Dice::new(1),
        ticks: seconds * 60,
        seeds: 8,
    })
}

#[test]
fn the_planner_plays_the_example_mod_and_every_mechanic_fires() {
    let start = Battle::new(setup(EXAMPLE), Dice::new(1));
    let episode = Bot::Planner(Planner::HUMAN).play(start.clone(), 60 * 60, 1);
    assert_eq!(episode.game.outcome(), None, "it survives the first minute");
    for mechanic in 0..3 {
        assert!(episode.game.fired(mechanic) > 0, "mechanic {mechanic}");
    }
    assert!(episode.game.damage_dealt().modded > 0.0);

    let mut again = start;
    for &input in &episode.inputs {
        again.step(input);
    }
    assert_eq!(again.digest(), episode.game.digest());
}

#[test]
fn the_frozen_mod_opens_whole_and_prints_as_written() {
    let frozen = include_str!("fixtures/mod-v1.rules");
    let read = Mod::parse(frozen).unwrap();
    assert_eq!(rules::print(read.document(), &arena::VOCABULARY), frozen);
}

#[test]
fn the_planner_comes_to_less_harm_than_every_bot_that_does_not_look() {
    experiment(&Setup::default(), 50, |lab| {
        let harm = |bot| -> f32 {
            let episodes: Vec<Episode<Battle>> = lab.episodes(bot);
            episodes.iter().map(|it| it.game.harm()).sum()
        };
        let ours = harm(Bot::Planner(lab.player));
        for bot in Bot::BASELINES {
            let theirs = harm(bot);
            assert!(2.0 * ours < theirs, "{bot:?}: {ours} against {theirs}");
        }
    });
}

#[test]
fn the_planner_uses_a_rule_that_it_has_never_seen() {
    let source = "rules 1 for arena\nmeter warmth up to 4 from 4 drains 1\nmechanic test\n\
        on every 0.5 if warmth = 0 do take 5 from health\non stand do set warmth to 4\nend";
    let finding = experiment(&setup(source), 12, |lab| lab.aware_against_blind(0));
    assert_eq!(finding.verdict, Verdict::Better, "{finding:?}");
}

#[test]
fn only_the_planner_among_the_named_bots_lives_by_a_mods_rules_and_it_takes_the_orbit_asked_for() {
    let source = "rules 1 for arena\nmeter warmth up to 4 from 4 drains 1\nmechanic test\n\
        on every 0.5 if warmth = 0 do take 25 from health\non dash do set warmth to 4\n\
        on every 30 do set health to 0\nend";
    let orbit = WeaponId::named("plunger").ok();
    let play = |name| {
        let mut battle = Battle::new(setup(source), Dice::new(1));
        let bot = arena::Bot::new(Skill::named(name).unwrap(), 1).with_orbit(orbit);
        let seconds = bot.finish(&mut battle).seconds;
        (seconds, battle.weapon(Slot::Orbit).map(|it| it.0))
    };
    assert_eq!(play("planner"), (30.0, orbit));
    assert!(play("skilled").0 < 30.0);
}

#[test]
fn progress_falls_with_harm_and_nothing_that_a_mod_gives_can_raise_it() {
    let progress = |rule: &str| {
        let start = Battle::new(one_rule(rule), Dice::new(1));
        Bot::Idle.play(start, 30, 1).game.progress()
    };
    assert_eq!(progress("on nova do attract crystals"), 60.0);
    assert_eq!(progress("on start do take 7 from health"), 53.0);
    let gifts = "add 7 to health, add 500 to xp, add 99 to streak, spawn crystal at hero, \
        spawn rabbit at hero, damage rabbit by 99";
    let bought = format!("on start do take 7 from health, {gifts}");
    assert_eq!(progress(&bought), 53.0);
}

#[test]
fn a_planner_with_a_habit_sets_its_rule_off_as_soon_as_it_can() {
    for deed in ["dash", "nova", "stand"] {
        let setup = setup(&format!(
            "rules 1 for arena\nmeter wait up to 3 drains 1 hidden\nmechanic test\n\
             on {deed} if wait = 0 do set wait to 3\non tick do set energy to 100\nend"
        ));
        let habit = Habit::of(setup.modded.as_ref().unwrap(), 0).unwrap();
        let mut battle = Battle::new(setup, Dice::new(1));
        battle.force(habit);
        let firings = |ticks| {
            let episode = Bot::Planner(Planner::HUMAN).play(battle.clone(), ticks, 1);
            episode.game.machine().unwrap().firings()[0]
        };
        // The second is due after 3 s, or 2.4 s later if the dash is not ready.
        assert_eq!([firings(60), firings(360)], [1, 2], "{deed}");
    }
}

#[test]
fn a_mod_that_does_nothing_leaves_the_battle_as_it_was() {
    let play = |setup| {
        let mut battle = Battle::new(setup, Dice::new(2));
        let mut summary = arena::Bot::new(Skill::Novice, 2).finish(&mut battle);
        summary.digest.clear();
        (summary, battle.hero().position)
    };
    let idle = one_rule("on hit hazard if chance(0.5) do scale power by 1");
    assert_eq!(play(idle), play(Setup::default()));
}

#[test]
fn a_replay_carries_its_mod_and_fails_under_another() {
    let mut recorder = Recorder::new(setup(EXAMPLE), 3);
    let mut bot = arena::Bot::new(Skill::Novice, 3);
    while recorder.battle().outcome().is_none() {
        recorder.step(bot.input(recorder.battle()));
    }
    let text = recorder.replay().unwrap().to_json();
    let verify = |text: &str| Replay::from_json(text)?.verify();
    assert_eq!(verify(&text).ok(), recorder.battle().summary());

    let stronger = verify(&text.replace("within 4.5", "within 9"));
    assert!(matches!(stronger, Err(ReplayError::Untrue(_))));
    let broken = verify(&text.replace("on dash", "on dahs")).unwrap_err();
    assert!(
        broken.to_string().contains("unknown event `dahs`"),
        "{broken}"
    );
}
