//! Battles fought for a world's quest.

use arena::{Battle, Bot, EnemyKind, Foe, Input, Outcome, Quest, Recorder, Replay, Setup, Skill};
use rng::Dice;

fn battle(level: u32, toy: &str, chief: bool, seed: u64) -> Battle {
    Battle::new(setup(level, toy, chief), Dice::new(seed))
}

fn setup(level: u32, toy: &str, chief: bool) -> Setup {
    let mut setup = Setup::default();
    setup.quest = Some(Quest {
        world: "Aldara".into(),
        id: "missao_001".into(),
        name: "Water for Brume".into(),
        stakes: "Find the spring.".into(),
        level,
        foe: Some(Foe {
            name: "Ash Wolf".into(),
            toy: EnemyKind::named(toy).unwrap(),
            chief,
            look: None,
        }),
        mission: None,
    });
    setup
}

fn play(battle: &mut Battle, seconds: u32) {
    let mut bot = Bot::new(Skill::Skilled, 1);
    while battle.tick() < seconds * 60 {
        battle.step(bot.input(battle));
    }
}

#[test]
fn the_foes_toy_comes_before_its_usual_time() {
    for toy in ["spring-rabbit", "crown-bear"] {
        let mut battle = battle(3, toy, false, 1);
        (0..11 * 60).for_each(|_| _ = battle.step(Input::default()));
        let mut kinds = battle.enemies().iter().map(|it| it.kind.to_string());
        assert!(kinds.any(|kind| kind == toy), "{toy}");
    }
}

#[test]
fn a_chief_comes_with_the_first_surge_and_only_if_the_foe_is_one() {
    for is_chief in [false, true] {
        let mut battle = battle(6, "spring-rabbit", is_chief, 1);
        play(&mut battle, 21);
        assert!(battle.chief().is_none());
        play(&mut battle, 22);
        let size = battle.chief().map(|chief| chief.radius);
        assert_eq!(size, is_chief.then_some(1.9));
    }
}

#[test]
fn a_higher_level_is_won_less_often() {
    let wins = |level| {
        let play = |seed| {
            Bot::new(Skill::Novice, seed).finish(&mut battle(level, "red-chomper", false, seed))
        };
        (0..12)
            .filter(|&seed| play(seed).outcome == Outcome::Won)
            .count()
    };
    let (easy, hard) = (wins(1), wins(15));
    assert!(easy >= 8 && hard <= 3, "{easy} and {hard} of 12");
}

#[test]
fn any_level_can_be_played() {
    for level in [0, u32::MAX] {
        let result = Bot::new(Skill::Novice, 1).finish(&mut battle(level, "crown-bear", true, 1));
        assert!(result.defeated > 0);
    }
}

#[test]
fn a_foes_look_travels_in_the_replay_and_changes_nothing_else() {
    let record = |look: Option<&str>| {
        let mut setup = setup(3, "red-chomper", true);
        let foe = setup.quest.as_mut().and_then(|quest| quest.foe.as_mut());
        foe.unwrap().look = look.map(String::from);
        Bot::new(Skill::Idle, 1).record(Recorder::new(setup, 1))
    };
    let (bare, dressed) = (record(None), record(Some("t1AB")));
    assert_eq!(bare.verify(), dressed.verify());
    assert!(dressed.to_json().contains("t1AB") && !bare.to_json().contains("look"));
    assert_eq!(Replay::from_json(&dressed.to_json()), Ok(dressed));
}
