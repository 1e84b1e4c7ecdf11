//! A mod through the same interpreter and the same planning bot as any rule game.

use arena::{Battle, Mod, Recorder, Replay, ReplayError, Setup, Skill};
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
fn the_planner_beats_every_bot_that_does_not_look() {
    experiment(&Setup::default(), 70, |lab| {
        let streaks = |episodes: &[Episode<Battle>]| -> u32 {
            episodes.iter().map(|it| it.game.best_streak()).sum()
        };
        let planned = lab.episodes(Bot::Planner(lab.player));
        let skill = lab.skill(&planned);
        assert_eq!(skill.lead.verdict, Verdict::Better, "{skill:?}");
        // Any hero who lives defeats about as many as appear, so skill shows most in the streak.
        for bot in Bot::BASELINES {
            let (ours, theirs) = (streaks(&planned), streaks(&lab.episodes(bot)));
            assert!(2 * ours > 3 * theirs, "{bot:?}: {ours} against {theirs}");
        }
    });
}

#[test]
fn the_planner_uses_a_rule_that_it_has_never_seen() {
    let rule = "on every 0.25 if moving < 1 do spawn crystal at hero";
    let finding = experiment(&one_rule(rule), 15, |lab| lab.aware_against_blind(0));
    assert_eq!(finding.verdict, Verdict::Better, "{finding:?}");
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
