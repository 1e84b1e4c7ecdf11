//! Whole runs: every loadout, the bots' ranking, and the same bits each time.

use arena::{Battle, Bot, Input, Loadout, Outcome, RULES_VERSION, Setup, Skill, Summary};
use rng::Dice;

fn play(loadout: Loadout, skill: Skill, seed: u64) -> Summary {
    Bot::new(skill, seed).finish(&mut Battle::new(loadout.into(), Dice::new(seed)))
}

#[test]
fn all_200_loadouts_can_be_played_to_a_win() {
    assert_eq!(Loadout::all().count(), 200);
    for (seed, loadout) in (0..).zip(Loadout::all()) {
        let mut runs = (seed..seed + 3).map(|seed| play(loadout, Skill::Skilled, seed));
        let win = runs.find(|run| run.outcome == Outcome::Won);
        let win = win.unwrap_or_else(|| panic!("no win with {loadout:?}"));
        assert_eq!(win.seconds, 180.0);
        let dealt = win.damage;
        for damage in [dealt.orbit, dealt.returning, dealt.shooter, dealt.nova] {
            assert!(damage > 0.0 && damage.is_finite(), "{loadout:?}: {win:?}");
        }
    }
}

#[test]
fn no_loadout_wins_by_standing_still() {
    for (seed, loadout) in (0..).zip(Loadout::all()) {
        let outcome = play(loadout, Skill::Idle, seed).outcome;
        assert_eq!(outcome, Outcome::Lost, "{loadout:?}");
    }
}

#[test]
fn the_novice_wins_some_battles_and_loses_others_late() {
    let runs = (0..20).map(|seed| play(Loadout::default(), Skill::Novice, seed));
    let mut losses: Vec<_> = runs.filter(|run| run.outcome == Outcome::Lost).collect();
    assert!((8..=16).contains(&losses.len()), "{}", losses.len());
    losses.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    assert!(losses[losses.len() / 2].seconds > 90.0);
}

/// If this fails, stored replays no longer play as they did: raise `RULES_VERSION`.
#[test]
fn a_seed_gives_the_golden_digest() {
    let digest = play(Loadout::default(), Skill::Skilled, 7).digest;
    assert_eq!((RULES_VERSION, digest.as_str()), (1, "588cd0f915baf993"));
}

#[test]
fn a_restored_clone_ends_as_an_unbroken_run_does() {
    let mut battle = Battle::new(Setup::default(), Dice::new(3));
    let mut bot = Bot::new(Skill::Skilled, 3);
    let unbroken = bot.clone().finish(&mut battle.clone());
    while battle.outcome().is_none() {
        if battle.tick().is_multiple_of(997) {
            let saved = battle.clone();
            for _ in 0..100 {
                battle.step(Input::default());
            }
            assert_ne!(battle.digest(), saved.digest());
            battle = saved;
        }
        battle.step(bot.input(&battle));
    }
    assert_eq!(battle.summary(), Some(unbroken));
}

#[test]
fn mashing_every_control_breaks_no_bound() {
    for (seed, loadout) in (0..).zip(Loadout::all().step_by(23)) {
        let mut battle = Battle::new(loadout.into(), Dice::new(seed));
        let (mut dice, mut input) = (Dice::new(seed), Input::default());
        while battle.outcome().is_none() {
            if dice.chance(0.05) {
                let [x, y, buttons, pick] = dice.next_u32().to_le_bytes();
                input = Input {
                    x: x.cast_signed(),
                    y: y.cast_signed(),
                    dash: buttons & 1 == 1,
                    nova: buttons & 2 == 2,
                    pick: pick % 6,
                };
            }
            battle.step(input);
            let (hero, enemies) = (battle.hero(), battle.enemies());
            assert!(hero.position.abs().max_element() <= 23.0);
            assert!((0.0..=hero.max_hp).contains(&hero.hp) && hero.energy <= 100);
            assert!(enemies.len() <= 180 && enemies.is_sorted_by_key(|enemy| enemy.id));
            for enemy in enemies {
                let stride = enemy.position.distance(enemy.previous);
                assert!(enemy.hp > 0.0 && stride < 2.0, "{enemy:?}");
            }
            assert!(battle.pieces().all(|piece| piece.position.is_finite()));
        }
    }
}
