//! The effects of a mod that are recorded for the screen, and the limits of endless play.

use rng::Vec2;

use super::{STILL, TOUGH, quiet};
use crate::{Battle, EffectKind, EnemyKind, Mod, Outcome, Setup};

const FOE: Vec2 = Vec2::new(5.0, 0.0);

/// A quiet battle whose second mechanic has this rule, with enemies that stand still.
fn modded(rule: &str, enemies: &[Vec2]) -> Battle {
    let source = format!(
        "rules 1 for arena\nmeter spark up to 9\n\
         mechanic idle\non nova do attract crystals\nmechanic tried\n{rule}\nend"
    );
    let setup = Setup {
        modded: Some(Mod::parse(&source).unwrap()),
        ..Setup::default()
    };
    let mut battle = Battle {
        machine: Battle::new(setup.clone(), rng::Dice::new(1)).machine,
        setup,
        ..quiet("cat")
    };
    for &at in enemies {
        battle
            .horde
            .add(EnemyKind::all().next().unwrap(), at, TOUGH);
        battle.horde.enemies.last_mut().unwrap().speed = 0.0;
    }
    battle
}

#[test]
fn each_effect_is_recorded_with_its_mechanic_its_place_and_its_size() {
    let hero = Vec2::ZERO;
    for (action, kind, position, size) in [
        ("blast 5 within 40 of hazard", EffectKind::Blast, FOE, 16.0),
        ("damage hazard by 5", EffectKind::Damage, FOE, 0.0),
        ("push hazard by -3", EffectKind::Push, FOE, -3.0),
        ("shield for 2", EffectKind::Shield, hero, 2.0),
        ("attract crystals", EffectKind::Attract, hero, 0.0),
        ("refresh dash", EffectKind::Refresh, hero, 0.0),
        ("spawn crystal at hazard", EffectKind::Spawn, FOE, 0.0),
        ("spawn warning at hazard", EffectKind::Warn, FOE, 3.2),
        (
            "spawn warning at hero, add 5 to new.x",
            EffectKind::Warn,
            FOE,
            3.2,
        ),
        ("remove hazard", EffectKind::Remove, FOE, 0.0),
        (
            "set hazard.speed to 1",
            EffectKind::ChangeProperty,
            FOE,
            0.0,
        ),
        ("take 7 from health", EffectKind::Heal, hero, -7.0),
        ("boost speed by 2 for 1", EffectKind::Other, hero, 0.0),
        ("add 1 to spark", EffectKind::Meter, hero, 0.0),
    ] {
        let mut battle = modded(&format!("on start do {action}"), &[FOE]);
        battle.step(STILL);
        let [effect] = battle.mod_effects() else {
            panic!("{action}: {:?}", battle.mod_effects());
        };
        assert_eq!(
            (effect.mechanic, effect.kind, effect.position),
            (1, kind, position)
        );
        assert!((effect.size - size).abs() < 1e-3, "{action}: {effect:?}");
        battle.step(STILL);
        assert_eq!(battle.mod_effects(), []);
    }
}

#[test]
fn a_blocked_bite_is_recorded_and_a_rule_on_the_whole_horde_is_recorded_in_part() {
    let mut battle = modded("on hurt do block", &[Vec2::X]);
    battle.step(STILL);
    let last = battle.mod_effects().last().unwrap();
    assert_eq!((last.mechanic, last.kind), (1, EffectKind::Block));

    let mut battle = modded("on tick do each hazard: push hazard by 1", &[FOE; 180]);
    battle.step(STILL);
    assert_eq!(battle.mod_effects().len(), 48);
}

#[test]
fn a_hero_who_cannot_be_hurt_has_won_endless_play_after_an_hour() {
    let mut battle = modded("on tick do shield for 1", &[]);
    battle.plan_to_go_on();
    battle.tick = 3600 * 60 - 2;
    battle.step(STILL);
    assert_eq!(battle.outcome(), None);
    battle.step(STILL);
    battle.go_on();
    assert_eq!(battle.outcome(), Some(Outcome::Won));
}
