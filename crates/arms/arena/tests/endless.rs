//! Endless play, from the win to the fall, and its replays.

use arena::{Bot, Input, Outcome, Playback, Recorder, Replay, ReplayError, Setup, Skill};

/// Recorded by the novice bot in format 2 under rules 1. It is never written again.
const FROZEN: &str = include_str!("fixtures/replay-v2.json");

/// Plays to the next ending, and gives the most enemies that there were.
fn play(recorder: &mut Recorder, bot: &mut Bot) -> usize {
    let mut most = 0;
    while recorder.battle().outcome().is_none() {
        recorder.step(bot.input(recorder.battle()));
        most = most.max(recorder.battle().enemies().len());
    }
    most
}

#[test]
fn a_skilled_run_meets_1000_enemies_and_falls_and_its_replay_passes_through_the_win() {
    let (mut recorder, mut bot) = (
        Recorder::new(Setup::default(), 2),
        Bot::new(Skill::Skilled, 2),
    );
    assert_eq!(play(&mut recorder, &mut bot), 180);
    let (won, digest) = (
        recorder.replay().unwrap().to_json(),
        recorder.battle().digest(),
    );
    assert!(won.contains("\"version\": 1") && !won.contains("endless"));

    recorder.go_on();
    assert_eq!(play(&mut recorder, &mut bot), 1000);
    assert!(!recorder.battle().can_go_on());
    let text = recorder.replay().unwrap().to_json();
    assert!(text.contains("\"version\": 2"));

    let mut playback = Playback::new(&Replay::from_json(&text).unwrap()).unwrap();
    while playback.verdict().is_none() {
        playback.step();
        if playback.battle().tick() == 180 * 60 {
            assert_eq!(playback.battle().digest(), digest);
        }
    }
    assert_eq!(playback.verdict(), Some(Ok(())));
    let end = playback.battle().summary().unwrap();
    assert!(end.endless && end.outcome == Outcome::Lost, "{end:?}");
}

#[test]
fn only_endless_play_can_be_ended_by_the_player_and_its_replay_verifies() {
    let mut recorder = Recorder::new(Setup::default(), 2);
    let mut bot = Bot::new(Skill::Skilled, 2);
    recorder.retire();
    assert_eq!(recorder.battle().outcome(), None);
    play(&mut recorder, &mut bot);
    recorder.go_on();
    for _ in 0..300 {
        recorder.step(bot.input(recorder.battle()));
    }
    recorder.retire();
    assert!(!recorder.battle().can_go_on());

    let text = recorder.replay().unwrap().to_json();
    assert!(text.contains("\"version\": 3"));
    let end = Replay::from_json(&text).unwrap().verify().unwrap();
    assert_eq!(
        (end.outcome, end.seconds, end.endless),
        (Outcome::Won, 185.0, true)
    );
    let longer = Replay::from_json(&text.replace("185.0", "186.0")).unwrap();
    assert!(matches!(longer.verify(), Err(ReplayError::Untrue(_))));
}

#[test]
fn neither_a_loss_nor_a_quest_goes_on() {
    let quest = r#"{"world": "W", "id": "q1", "name": "N", "stakes": "S", "level": 1}"#;
    let mut questing = Setup::default();
    questing.quest = Some(serde_json::from_str(quest).unwrap());
    for (setup, skill, outcome) in [
        (Setup::default(), Skill::Idle, Outcome::Lost),
        (questing, Skill::Skilled, Outcome::Won),
    ] {
        let mut recorder = Recorder::new(setup, 1);
        play(&mut recorder, &mut Bot::new(skill, 1));
        recorder.go_on();
        assert_eq!(recorder.step(Input::default()), []);
        assert_eq!(recorder.battle().outcome(), Some(outcome));
    }
}

#[test]
fn the_frozen_endless_replay_opens_whole_and_is_untrue_as_a_plain_one() {
    let replay = Replay::from_json(FROZEN).unwrap();
    assert_eq!(replay.to_json(), FROZEN);
    assert!(replay.verify().unwrap().endless);
    let with = |value: &str| Replay::from_json(&FROZEN.replace("true", value)).unwrap();
    assert_eq!(with("\"TRUE\""), replay);
    assert!(matches!(
        with("false").verify(),
        Err(ReplayError::Untrue(_))
    ));
}
