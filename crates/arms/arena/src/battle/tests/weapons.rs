//! The twelve weapons, criticals and the frenzy.

use super::*;
use crate::table;

/// The damage of an ordinary hit on a target `distance` away.
pub fn damage(battle: &mut Battle, distance: f32) -> f32 {
    battle.post(distance, 0.0, TOUGH);
    let hits = battle.hits(240, STILL);
    hits.iter().find(|hit| !hit.critical).unwrap().damage
}

/// Radians a second.
fn spin(battle: &mut Battle) -> f32 {
    battle.play(2, STILL);
    let piece = battle.pieces().next().unwrap();
    piece.position.distance(piece.previous) / piece.position.length() * 60.0
}

/// Seconds between throws or volleys.
pub fn interval(battle: &mut Battle, ticks: u32) -> f32 {
    battle.post(0.0, 4.0, TOUGH);
    let attack = |event: &Event| matches!(event, Event::Throw { .. } | Event::Shot { .. });
    period(&battle.times(ticks, STILL, attack))
}

/// How many pieces one attack puts in the air.
pub fn volley(battle: &mut Battle) -> usize {
    battle.post(4.0, 0.0, TOUGH);
    battle.step(STILL);
    battle.pieces().count()
}

fn was_hit(hits: &[Hit], enemy: u32) -> bool {
    hits.iter().any(|hit| hit.enemy == enemy)
}

#[test]
fn there_are_3_orbit_5_returning_and_4_shooter_weapons() {
    let count = |slot| WeaponId::in_slot(slot).count();
    assert_eq!(Slot::ALL.map(count), [3, 5, 4]);
}

#[test]
fn orbit_weapons_have_their_count_radius_damage_and_speed() {
    let slot = &table().slots.orbit;
    for (id, count, radius, times_damage, times_speed) in [
        ("sardine", 3, 2.9, 1.0, 1.2),
        ("cactus", 2, 3.3, 1.65, 0.78),
        ("plunger", 4, 2.25, 0.85, 1.5),
    ] {
        let mut battle = armed(id);
        assert_near(spin(&mut battle), slot.spin * times_speed, id);
        assert_near(damage(&mut battle, radius), slot.damage * times_damage, id);
        battle.play(30, RIGHT);
        assert_eq!(battle.pieces().count(), count, "{id}");
        for piece in battle.pieces() {
            assert_near(piece.position.distance(battle.hero().position), radius, id);
        }
    }
}

#[test]
fn the_cactus_hits_within_1_25_and_knocks_back_1_5_times_as_far() {
    let mut battle = armed("cactus");
    let within = battle.post(3.3 + 1.24, 0.0, TOUGH);
    let beyond = battle.post(-3.3 - 1.26, 0.0, TOUGH);
    let hits = battle.hits(400, STILL);
    assert!(was_hit(&hits, within) && !was_hit(&hits, beyond));

    let mut battle = armed("cactus");
    battle.post(3.3 + 1.2, 0.0, TOUGH);
    battle.horde.enemies[0].weight = 1.0;
    assert_eq!(battle.hits(400, STILL).len(), 1);
    let thrown = battle.enemies()[0].position.x - 4.5;
    assert_near(thrown, table().slots.orbit.knockback * 1.5, "knockback");
}

#[test]
fn returning_weapons_have_their_count_damage_and_speed() {
    let slot = &table().slots.returning;
    for (id, count, times_damage, times_speed) in [
        ("banana", 2, 1.0, 1.25),
        ("pizza", 1, 1.5, 0.82),
        ("croissant", 3, 0.75, 1.45),
        ("boomerang", 1, 1.15, 1.6),
        ("donut-disc", 1, 1.5, 0.9),
    ] {
        assert_eq!(volley(&mut armed(id)), count, "{id}");
        assert_near(damage(&mut armed(id), 1.0), slot.damage * times_damage, id);
        let between_throws = interval(&mut armed(id), 1200);
        assert_near(between_throws, slot.interval / times_speed, id);
    }
}

#[test]
fn every_blade_comes_back_to_a_hero_who_has_moved_on() {
    for weapon in WeaponId::in_slot(Slot::Returning) {
        let mut battle = armed(&weapon.to_string());
        volley(&mut battle);
        battle.horde.enemies.clear();
        let mut distances = Vec::new();
        while let Some(&piece) = { battle.pieces().next() } {
            distances.push(piece.position.distance(battle.hero().position));
            battle.step(Input { y: 127, ..STILL });
        }
        assert!(distances.iter().any(|&far| far > 5.0), "{weapon}");
        assert!(distances[distances.len() - 1] < 1.0, "{weapon}");
    }
}

#[test]
fn every_returning_weapon_hits_what_it_is_thrown_at_however_far() {
    for weapon in WeaponId::in_slot(Slot::Returning) {
        for distance in (3..30).map(|half| half as f32 / 2.0) {
            let mut battle = armed(&weapon.to_string());
            battle.place("spring-rabbit", distance, 0.0, TOUGH);
            battle.horde.enemies[0].speed = 0.0;
            let thrown = battle.hits(1, STILL).is_empty() && battle.pieces().count() > 0;
            let missed = thrown && battle.hits(60, STILL).is_empty();
            assert!(!missed, "{weapon} at {distance}");
        }
    }
}

#[test]
fn the_pizza_cuts_within_1_65_and_the_donut_within_1_3_once_each_way() {
    for (id, radius) in [("pizza", 1.65), ("donut-disc", 1.3)] {
        let mut battle = armed(id);
        battle.post(1.0, 0.0, TOUGH);
        let within = battle.post(3.0, radius - 0.03, TOUGH);
        let beyond = battle.post(3.0, -radius - 0.01, TOUGH);
        battle.step(STILL);
        battle.blades.arm.wait = f32::INFINITY;
        let hits = battle.hits(240, STILL);
        let cuts = |enemy| hits.iter().filter(|hit| hit.enemy == enemy).count();
        assert_eq!((cuts(within), cuts(beyond)), (2, 0), "{id}");
    }
}

#[test]
fn the_donut_grinds_where_it_hovers() {
    let mut battle = armed("donut-disc");
    battle.post(5.5, 0.0, TOUGH);
    assert!(battle.hits(100, STILL).len() >= 4);
}

#[test]
fn shooters_have_their_count_interval_and_damage() {
    for (id, count) in [("toaster", 3), ("teapot", 2), ("bubble-gun", 2)] {
        assert_eq!(volley(&mut armed(id)), count, "{id}");
    }
    for (id, seconds) in [("duck", 0.42), ("teapot", 0.8), ("bubble-gun", 0.3)] {
        assert_near(interval(&mut armed(id), 1200), seconds, id);
    }
    for (id, times) in [("toaster", 0.7), ("bubble-gun", 0.45)] {
        let expected = table().slots.shooter.damage * times;
        assert_near(damage(&mut armed(id), 2.0), expected, id);
    }
}

#[test]
fn weapons_hold_their_fire_with_nothing_to_aim_at() {
    for id in ["banana", "toaster"] {
        assert_eq!(armed(id).play(120, STILL), []);
    }
}

#[test]
fn toast_and_bubbles_spread_and_pierce_each_enemy_once() {
    for (id, count) in [("toaster", 3), ("bubble-gun", 2)] {
        let mut battle = armed(id);
        let row = [1.2, 1.5, 1.8].map(|x| battle.post(x, 0.0, TOUGH));
        battle.step(STILL);
        let sides: Vec<_> = battle.pieces().map(|shot| shot.direction.y).collect();
        assert!(sides[0] < -0.05 && sides[count - 1] > 0.05, "{id}");
        battle.shots.arm.wait = f32::INFINITY;
        let hits = battle.hits(120, STILL);
        for enemy in row {
            let times = hits.iter().filter(|hit| hit.enemy == enemy).count();
            assert_eq!(times, count, "{id}");
        }
    }
}

#[test]
fn the_teapots_shots_are_the_slowest() {
    let speed = |id| {
        let mut battle = armed(id);
        volley(&mut battle);
        battle.pieces().next().unwrap().position.length()
    };
    for other in ["duck", "toaster", "bubble-gun"] {
        assert!(speed("teapot") < speed(other), "{other}");
    }
}

#[test]
fn the_duck_turns_after_a_target_that_has_moved() {
    let mut battle = armed("duck");
    volley(&mut battle);
    battle.shots.arm.wait = f32::INFINITY;
    battle.horde.enemies[0].position = Vec2::new(2.0, 8.0);
    assert_eq!(battle.hits(90, STILL).len(), 1);
}

#[test]
fn the_duck_bursts_within_2_and_the_teapot_within_2_8() {
    for (id, radius) in [("duck", 2.0), ("teapot", 2.8)] {
        let mut battle = armed(id);
        battle.post(1.5, 0.0, TOUGH);
        battle.step(STILL);
        battle.shots.arm.wait = f32::INFINITY;
        let mut log = battle.clone().play(30, STILL).into_iter();
        let burst = log.find_map(|(_, event)| match event {
            Event::Splash { position, .. } => Some(position),
            _ => None,
        });
        let Vec2 { x, y } = burst.unwrap();
        let within = battle.post(x + radius - 0.01, y, TOUGH);
        let beyond = battle.post(x + radius + 0.01, y, TOUGH);
        let hits = battle.hits(30, STILL);
        assert!(was_hit(&hits, within) && !was_hit(&hits, beyond), "{id}");
    }
}

#[test]
fn each_weapons_own_ninth_hit_is_a_critical_of_1_7_times() {
    let mut battle = armed("sardine");
    (battle.blades.arm.wait, battle.shots.arm.wait) = (0.0, 0.0);
    battle.post(2.5, 0.0, TOUGH);
    battle.post(3.0, 0.0, TOUGH);
    let hits = battle.hits(1200, STILL);
    for source in Slot::ALL.map(Source::from) {
        let own: Vec<_> = hits.iter().filter(|hit| hit.source == source).collect();
        assert!(own.len() >= 27, "{source:?}");
        for (number, hit) in (1..).zip(&own) {
            assert_eq!(hit.critical, number % 9 == 0, "{source:?} hit {number}");
            let times = if hit.critical { 1.7 } else { 1.0 };
            assert_near(hit.damage, own[0].damage * times, "damage");
        }
    }
}

#[test]
fn the_25th_kill_starts_a_5_s_frenzy_that_cannot_return_for_13_s() {
    let frenzied = |log: Vec<(u32, Event)>| log.iter().any(|(_, event)| *event == Event::Frenzy);
    let mut battle = quiet("cat");
    assert!(!frenzied(battle.slay(24)));
    assert!(frenzied(battle.slay(1)));
    battle.play(5 * 60 - 1, STILL);
    assert!(battle.frenzy() > 0.0);
    battle.step(STILL);
    assert_eq!(battle.frenzy(), 0.0);
    battle.play(8 * 60 - 2, STILL);
    assert!(!frenzied(battle.slay(25)));
    assert!(frenzied(battle.slay(1)));
}

#[test]
fn a_frenzy_makes_every_weapon_attack_1_65_times_as_fast() {
    let frenzied = |id| {
        let mut battle = armed(id);
        battle.slay(25);
        battle
    };
    let calm = spin(&mut armed("sardine"));
    assert_near(spin(&mut frenzied("sardine")), calm * 1.65, "orbit");
    for id in ["boomerang", "bubble-gun"] {
        let calm = interval(&mut armed(id), 1200);
        assert_near(interval(&mut frenzied(id), 295), calm / 1.65, id);
    }
}

#[test]
fn being_hurt_ends_the_streak_but_not_the_record() {
    let mut battle = quiet("cat");
    battle.slay(20);
    battle.post(0.0, 0.0, TOUGH);
    battle.step(STILL);
    battle.slay(7);
    let seen = (battle.streak(), battle.best_streak(), battle.defeated());
    assert_eq!(seen, (7, 20, 27));
    assert_eq!(battle.frenzy(), 0.0);
}

#[test]
fn damage_dealt_leaves_out_what_a_killing_blow_has_to_spare() {
    let mut battle = quiet("cat");
    battle.post(5.0, 0.0, 30.0);
    battle.post(-5.0, 0.0, TOUGH);
    battle.slay(0);
    assert_eq!(battle.damage_dealt().nova, 230.0);
}
