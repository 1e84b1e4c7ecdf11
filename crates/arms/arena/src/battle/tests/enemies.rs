//! The three enemies, and where and when they appear.

use std::f32::consts::TAU;

use rng::maths::angle_of;

use super::*;
use crate::Enemy;

/// Enemies that appeared in one tick.
struct Arrival {
    seconds: f32,
    surge: bool,
    hero: Vec2,
    enemies: Vec<Enemy>,
}

fn unarmed(seed: u64) -> Battle {
    let mut battle = quiet("cat");
    battle.spawner.wait = 0.0;
    battle.spawner.dice = Dice::new(seed);
    battle
}

/// Every arrival until `until` seconds, on a mat that is swept clean after each tick.
fn arrivals(seed: u64, until: u32, input: Input) -> Vec<Arrival> {
    let mut battle = unarmed(seed);
    assert!(battle.enemies().is_empty());
    let mut arrivals = Vec::new();
    for _ in 0..until * 60 {
        let is_surge = |event: &Event| matches!(event, Event::Surge { .. });
        let surge = battle.step(input).iter().any(is_surge);
        if !battle.enemies().is_empty() {
            arrivals.push(Arrival {
                seconds: battle.seconds(),
                surge,
                hero: battle.hero().position,
                enemies: std::mem::take(&mut battle.horde.enemies),
            });
        }
        battle.outcome = None;
    }
    arrivals
}

#[test]
fn each_enemy_walks_straight_at_the_hero_at_its_speed() {
    for (kind, speed) in [
        ("red-chomper", 2.35),
        ("spring-rabbit", 3.5),
        ("crown-bear", 1.7),
    ] {
        let mut battle = quiet("cat");
        battle.place(kind, 6.0, -8.0, TOUGH);
        battle.play(60, STILL);
        let expected = Vec2::new(0.6, -0.8) * (10.0 - speed);
        let position = battle.enemies()[0].position;
        assert!(position.abs_diff_eq(expected, 1e-3), "{kind}: {position}");
    }
}

#[test]
fn enemies_on_one_spot_spread_out() {
    let mut battle = quiet("cat");
    for _ in 0..6 {
        battle.place("red-chomper", 0.0, 20.0, TOUGH);
    }
    battle.play(120, STILL);
    for (index, one) in battle.enemies().iter().enumerate() {
        for other in &battle.enemies()[..index] {
            assert!(one.position.distance(other.position) > one.radius);
        }
    }
}

#[test]
fn enemies_appear_12_to_16_away_and_8_to_11_in_the_first_second() {
    let (mut opening, mut later) = (Vec::new(), Vec::new());
    for seed in 0..60 {
        for arrival in arrivals(seed, 21, Input::steer(Vec2::ONE)) {
            let ring = if arrival.seconds < 1.0 {
                &mut opening
            } else {
                &mut later
            };
            for enemy in arrival.enemies {
                ring.push(enemy.position.distance(arrival.hero));
                assert!(enemy.position.abs().max_element() < 25.0, "off the mat");
            }
        }
    }
    for (mut ring, near, far) in [(opening, 8.0, 11.0), (later, 12.0, 16.0)] {
        ring.sort_by(f32::total_cmp);
        assert_near(ring[0], near, "nearest");
        assert_near(ring[ring.len() - 1], far, "farthest");
    }
}

#[test]
fn spawns_come_every_0_52_s_less_0_0016_t_down_to_0_18() {
    // The floor is reached at 212.5 s, so this battle is kept going past its end.
    let all = arrivals(1, 240, STILL);
    let mut due = 0.0;
    for arrival in &all {
        let late = arrival.seconds - due;
        if arrival.surge && late < -0.01 {
            continue;
        }
        assert!((-0.01..0.03).contains(&late), "{late} s late at {due} s");
        due += (0.52 - 0.0016 * arrival.seconds).max(0.18);
    }
    assert!(due > 239.9);
}

#[test]
fn hp_is_base_times_1_plus_t_over_260_times_1_3() {
    for arrival in arrivals(1, 180, STILL) {
        for enemy in arrival.enemies {
            let base = match enemy.kind.row().id.as_str() {
                "red-chomper" => 30.0,
                "spring-rabbit" => 23.0,
                _ => 130.0,
            };
            let expected = base * (1.0 + arrival.seconds / 260.0) * 1.3;
            assert!((enemy.hp - expected).abs() < 1e-3, "{enemy:?}");
        }
    }
}

#[test]
fn bears_come_only_after_60_s_and_are_then_17_in_100() {
    let bear = EnemyKind::named("crown-bear").unwrap();
    let (mut bears, mut all, mut first) = (0, 0, f32::MAX);
    for arrival in (0..8).flat_map(|seed| arrivals(seed, 180, STILL)) {
        for enemy in arrival.enemies {
            all += u32::from(arrival.seconds > 60.0);
            if enemy.kind == bear {
                bears += 1;
                first = first.min(arrival.seconds);
            }
        }
    }
    assert!((60.0..61.0).contains(&first), "{first}");
    let share = bears as f32 / all as f32;
    assert!((0.163..0.177).contains(&share), "{bears} of {all}");
}

#[test]
fn every_22_s_a_surge_makes_a_full_circle_of_radius_13() {
    let mut surges = arrivals(1, 180, RIGHT);
    surges.retain(|arrival| arrival.surge);
    let times: Vec<_> = surges.iter().map(|surge| surge.seconds).collect();
    assert_eq!(times, [22.0, 44.0, 66.0, 88.0, 110.0, 132.0, 154.0, 176.0]);
    for surge in surges {
        let offsets = surge.enemies.iter().map(|one| one.position - surge.hero);
        let on_circle = offsets.filter(|offset| (offset.length() - 13.0).abs() < 1e-3);
        let mut angles: Vec<_> = on_circle.map(angle_of).collect();
        angles.sort_by(f32::total_cmp);
        angles.push(angles[0] + TAU);
        assert!(angles.windows(2).all(|pair| pair[1] - pair[0] < TAU / 12.0));
    }
}

#[test]
fn the_horde_grows_to_180_and_no_further() {
    let mut battle = unarmed(1);
    battle.hero.hp = TOUGH;
    let mut most = 0;
    for _ in 0..70 * 60 {
        battle.step(STILL);
        most = most.max(battle.enemies().len());
    }
    assert_eq!((most, battle.wave()), (180, 4));
}

#[test]
fn each_kill_leaves_a_crystal_and_a_bears_is_worth_3() {
    let mut battle = quiet("cat");
    battle.place("red-chomper", 9.0, 0.0, 1.0);
    battle.place("crown-bear", -9.0, 0.0, 1.0);
    battle.slay(0);
    let value_at = |x: f32| {
        let mut crystals = battle.crystals().iter();
        let crystal = crystals.find(|crystal| (crystal.position.x - x).abs() < 0.1);
        crystal.map(|crystal| crystal.value)
    };
    assert_eq!((value_at(9.0), value_at(-9.0)), (Some(1), Some(3)));
}

#[test]
fn a_mat_full_of_crystals_loses_no_xp() {
    let mut battle = quiet("cat");
    for _ in 0..1000 {
        battle.drop_crystal(Vec2::splat(20.0), 1);
    }
    let values = battle.crystals().iter().map(|crystal| crystal.value);
    assert!(values.len() < 1000);
    assert_eq!(values.sum::<u32>(), 1000);
}
