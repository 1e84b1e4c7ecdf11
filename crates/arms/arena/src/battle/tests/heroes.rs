//! The ten heroes, the dash, the nova and getting hurt.

use super::*;
use crate::{Cause, HeroId, Outcome, table};

type Stats = (&'static str, f32, f32, Option<f32>, Option<f32>, f32);

/// Id, HP, speed, magnet, dash cooldown and dash damage. `None` is what the brief leaves open.
const HEROES: [Stats; 10] = [
    ("cat", 100.0, 6.8, Some(1.35), Some(2.4), 90.0),
    ("frog", 130.0, 6.8, None, None, 135.0),
    ("shroom", 90.0, 7.6, None, Some(1.8), 90.0),
    ("capybara", 160.0, 5.8, Some(1.15), Some(3.0), 110.0),
    ("ramen", 105.0, 7.2, None, Some(2.2), 120.0),
    ("penguin", 80.0, 7.1, None, Some(1.5), 75.0),
    ("axolotl", 85.0, 7.3, Some(1.6), None, 75.0),
    ("avocado", 120.0, 6.4, None, Some(2.1), 130.0),
    ("robot", 115.0, 6.2, None, Some(2.8), 165.0),
    ("snail", 190.0, 5.2, Some(1.2), Some(3.2), 120.0),
];

fn is_hurt(event: &Event) -> bool {
    matches!(event, Event::Hurt { .. })
}

#[test]
fn the_default_is_astro_cat_with_banana_and_toaster_and_no_orbit() {
    let battle = Battle::new(Default::default(), Dice::new(1));
    assert_eq!(battle.hero().id.row().name, "Astro Cat");
    let name = |slot| Some(battle.weapon(slot)?.0.row().name.as_str());
    assert_eq!(
        Slot::ALL.map(name),
        [None, Some("Banana Blades"), Some("Angry Toaster")]
    );
}

#[test]
fn each_hero_falls_to_the_bite_that_takes_the_last_of_its_hp() {
    assert_eq!(HeroId::all().count(), HEROES.len());
    for (id, hp, ..) in HEROES {
        let mut battle = quiet(id);
        assert_eq!(battle.hero().hp, hp, "{id}");
        battle.place("red-chomper", 1.0, 0.0, TOUGH);
        let bites = battle.times(1300, STILL, is_hurt).len();
        assert_eq!(bites as f32, (hp / 9.0).ceil(), "{id}");
        assert_eq!(battle.outcome(), Some(Outcome::Lost));
        assert_eq!(battle.hero().hp, 0.0);
    }
}

#[test]
fn each_hero_walks_at_its_speed_and_dashes_3_7_times_as_fast() {
    for (id, _, speed, ..) in HEROES {
        let mut battle = quiet(id);
        assert_near(battle.speed_with(RIGHT), speed, id);
        assert_near(battle.speed_with(DASH_RIGHT), speed * 3.7, id);
    }
}

#[test]
fn half_a_tilt_is_half_the_speed_and_a_diagonal_is_no_faster() {
    let mut battle = quiet("cat");
    let half = Input::steer(Vec2::new(0.3, -0.4));
    assert_near(battle.speed_with(half), 3.4, "half tilt");
    let (x, y) = (i8::MIN, i8::MIN);
    assert_near(battle.speed_with(Input { x, y, ..STILL }), 6.8, "diagonal");
}

#[test]
fn the_hero_stops_at_23_on_both_axes() {
    let mut battle = quiet("cat");
    for corner in [Vec2::new(23.0, -23.0), Vec2::new(-23.0, 23.0)] {
        let dash = true;
        let steer = Input::steer(corner);
        battle.play(600, Input { dash, ..steer });
        assert_eq!(battle.hero().position, corner);
    }
}

#[test]
fn each_hero_waits_its_cooldown_between_dashes() {
    for (id, _, _, _, cooldown, _) in HEROES {
        let Some(cooldown) = cooldown else { continue };
        let dashes = quiet(id).times(900, DASH_RIGHT, |event| matches!(event, Event::Dash { .. }));
        assert_near(period(&dashes), cooldown, id);
    }
}

#[test]
fn each_magnet_reaches_its_multiple_of_the_plain_one() {
    for (id, _, _, magnet, ..) in HEROES {
        let Some(magnet) = magnet else { continue };
        let reach = table().crystals.magnet_radius * magnet;
        let mut battle = quiet(id);
        battle.drop_crystal(Vec2::X * (reach - 0.01), 1);
        battle.drop_crystal(Vec2::Y * (reach + 0.01), 3);
        battle.play(60, STILL);
        assert_eq!((battle.xp(), battle.crystals().len()), (1, 1), "{id}");
    }
}

#[test]
fn each_dash_deals_its_heros_damage_once_to_enemies_within_2() {
    for (id, .., damage) in HEROES {
        let mut battle = quiet(id);
        let within = battle.post(2.0, 1.97, TOUGH);
        battle.post(2.0, -2.01, TOUGH);
        let hits = battle.hits(60, DASH_RIGHT);
        let seen: Vec<_> = hits.iter().map(|hit| (hit.enemy, hit.damage)).collect();
        assert_eq!(seen, [(within, damage)], "{id}");
    }
}

#[test]
fn a_dash_holds_its_line_and_passes_through_enemies_unhurt() {
    let mut battle = quiet("cat");
    battle.post(2.0, 0.0, TOUGH);
    battle.step(DASH_RIGHT);
    while battle.hero().dashing() {
        assert_eq!(battle.hero().position.y, 0.0);
        battle.step(Input { y: 127, ..STILL });
    }
    assert!(battle.hero().position.x > 3.0);
    assert_eq!(battle.hero().hp, 100.0);
    battle.play(30, STILL);
    assert!(!battle.hero().invulnerable());
}

#[test]
fn a_bite_takes_9_or_a_bears_18_and_no_other_lands_for_0_85_s() {
    for (kind, damage) in [
        ("red-chomper", 9.0),
        ("spring-rabbit", 9.0),
        ("crown-bear", 18.0),
    ] {
        let mut battle = quiet("snail");
        battle.place(kind, 1.0, 0.0, TOUGH);
        battle.place(kind, -1.0, 0.0, TOUGH);
        assert_eq!(battle.times(120, STILL, is_hurt), [1, 52, 103], "{kind}");
        assert_eq!(battle.hero().hp, 190.0 - 3.0 * damage, "{kind}");
    }
}

#[test]
fn each_kill_gives_2_energy_and_the_nova_fires_only_at_100() {
    let mut battle = quiet("penguin");
    for _ in 0..49 {
        battle.post(1.0, 0.0, 1.0);
    }
    battle.step(DASH_RIGHT);
    assert_eq!(battle.hero().energy, 98);
    let is_nova = |event: &Event| matches!(event, Event::Nova { .. });
    assert_eq!(battle.times(1, NOVA, is_nova), [0; 0]);
    battle.post(2.0, 0.0, 1.0);
    battle.post(2.0, 0.0, 1.0);
    assert!(battle.step(STILL).contains(&Event::NovaReady));
    assert_eq!(battle.hero().energy, 100);
    assert_eq!(battle.times(9, NOVA, is_nova).len(), 1);
    assert_eq!(battle.hero().energy, 0);
}

#[test]
fn a_nova_does_not_pay_for_the_next() {
    let mut battle = quiet("cat");
    battle.slay(60);
    assert_eq!((battle.defeated(), battle.hero().energy), (60, 0));
}

#[test]
fn the_nova_deals_200_within_11_throws_enemies_far_and_draws_every_crystal() {
    let mut battle = quiet("cat");
    let edge = battle.post(0.0, 10.99, TOUGH);
    battle.post(0.0, -11.01, TOUGH);
    let close = battle.place("red-chomper", 3.0, 0.0, TOUGH);
    battle.drop_crystal(Vec2::new(-22.0, 22.0), 1);
    battle.hero.energy = 100;
    let hits = battle.hits(20, NOVA);
    let mut seen: Vec<_> = hits.iter().map(|hit| (hit.enemy, hit.damage)).collect();
    seen.sort_by_key(|&(enemy, _)| enemy);
    assert_eq!(seen, [(edge, 200.0), (close, 200.0)]);
    assert!(battle.enemies()[2].position.x > 7.0);
    battle.play(60, STILL);
    assert_eq!(battle.xp(), 1);
}

#[test]
fn warnings_start_at_28_s_under_the_hero_come_ever_faster_and_explode_after_2_s() {
    let mut battle = quiet("cat");
    battle.warnings = crate::battle::warnings::Warnings::new();
    let (mut placed, mut exploded) = (Vec::new(), Vec::new());
    // The floor of 4.4 s is reached at 230 s, so this battle is kept going past its end.
    while battle.tick() < 260 * 60 {
        let lap = rng::maths::heading(battle.seconds() * 0.5);
        battle.step(Input::steer(lap));
        for event in battle.events() {
            match *event {
                Event::WarningPlaced { position, .. } => {
                    assert_eq!(position, battle.hero().position);
                    placed.push(battle.seconds());
                }
                Event::WarningExploded { .. } => exploded.push(battle.seconds()),
                _ => {}
            }
        }
        battle.horde.enemies.clear();
        battle.outcome = None;
    }
    assert_eq!(placed[0], 28.0);
    for (pair, boom) in placed.windows(2).zip(exploded) {
        let expected = (9.0 - pair[0] / 50.0).max(4.4);
        assert_near(pair[1] - pair[0], expected, "interval");
        assert_near(boom - pair[0], 2.0, "fuse");
    }
    assert_eq!(battle.hero().hp, 100.0, "walking away is enough");
}

#[test]
fn a_warning_hurts_a_hero_who_stays() {
    let mut battle = quiet("cat");
    battle.warnings.next_tick = 1;
    let log = battle.play(121, STILL);
    let cause = Cause::Warning;
    let damage = 100.0 - battle.hero().hp;
    assert_eq!(log.last(), Some(&(121, Event::Hurt { damage, cause })));
}

#[test]
fn surviving_180_s_wins_and_then_nothing_moves() {
    let mut battle = quiet("cat");
    while battle.outcome().is_none() {
        battle.horde.enemies.clear();
        battle.step(STILL);
    }
    let outcome = Outcome::Won;
    assert_eq!(battle.events(), [Event::End { outcome }]);
    let summary = battle.summary().unwrap();
    assert_eq!(summary.seconds, 180.0);
    assert_eq!(battle.step(DASH_RIGHT), []);
    assert_eq!(battle.summary(), Some(summary));
}
