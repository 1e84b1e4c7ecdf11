//! The XP curve, the queue of cards, and what each upgrade does.

use super::weapons::{damage, interval, volley};
use super::*;

const UPGRADES: [Card; 4] = [
    Card::OrbitOverload,
    Card::AnotherRound,
    Card::FullBlast,
    Card::LiveALittle,
];

impl Battle {
    fn collect(&mut self, xp: u32) {
        self.drop_crystal(self.hero.position, xp);
        self.step(STILL);
    }

    fn take(&mut self, number: usize) {
        let pick = number as u8;
        self.step(Input { pick, ..STILL });
    }

    /// Levels up and takes `card`, trying other dice until it is among those offered.
    fn upgraded(self, card: Card) -> Self {
        let mut tries = (0..).map(|seed| {
            let mut battle = self.clone();
            battle.levelling.dice = Dice::new(seed);
            if battle.weapon(Slot::Orbit).is_none() {
                let weapon = WeaponId::named("plunger").unwrap();
                battle.apply(Card::Orbit { weapon });
                battle.collect(battle.need());
                battle.orbit = None;
            } else {
                battle.collect(battle.need());
            }
            let index = battle.cards().iter().position(|&offered| offered == card)?;
            battle.take(index + 1);
            Some(battle)
        });
        tries.find_map(|battle| battle).unwrap()
    }
}

#[test]
fn levels_take_20_xp_and_then_1_4_times_as_much_plus_10() {
    let mut battle = quiet("cat");
    for (level, need) in (1..).zip([20, 38, 63, 98, 147, 216, 312, 447, 636, 900, 1270, 1788]) {
        battle.collect(need - 1);
        assert_eq!((battle.level(), battle.need()), (level, need));
        battle.collect(1);
        assert_eq!((battle.level(), battle.xp()), (level + 1, 0));
    }
}

#[test]
fn cards_queue_up_while_play_goes_on_and_the_orbit_weapons_come_first() {
    let mut battle = quiet("cat");
    battle.collect(20 + 38 + 63 + 5);
    assert_eq!((battle.level(), battle.xp(), battle.queued()), (4, 5, 2));
    let orbit = |id| Card::Orbit {
        weapon: WeaponId::named(id).unwrap(),
    };
    assert_eq!(battle.cards(), ["sardine", "cactus", "plunger"].map(orbit));
    assert_near(battle.speed_with(RIGHT), 6.8, "walking with cards up");

    battle.take(4);
    assert_eq!(battle.queued(), 2);
    battle.take(2);
    let cactus = WeaponId::named("cactus").unwrap();
    assert_eq!(battle.weapon(Slot::Orbit), Some((cactus, 1)));
    assert_eq!((battle.cards().len(), battle.queued()), (3, 1));
    battle.take(1);
    battle.take(3);
    assert_eq!((battle.cards().len(), battle.queued()), (0, 0));
}

#[test]
fn later_offers_are_three_of_the_four_upgrades_and_each_can_be_the_one_left_out() {
    let mut left_out = Vec::new();
    for seed in 0..30 {
        let mut battle = armed("sardine");
        battle.levelling.dice = Dice::new(seed);
        battle.collect(20);
        let mut missing = UPGRADES.to_vec();
        missing.retain(|card| !battle.cards().contains(card));
        assert_eq!((battle.cards().len(), missing.len()), (3, 1));
        left_out.extend(missing);
    }
    assert!(UPGRADES.iter().all(|card| left_out.contains(card)));
}

#[test]
fn each_pick_heals_8_up_to_the_maximum() {
    for (before, after) in [(50.0, 58.0), (95.0, 100.0)] {
        let mut battle = quiet("cat");
        battle.hero.hp = before;
        battle.collect(20);
        battle.take(1);
        assert_eq!(battle.hero().hp, after);
    }
}

#[test]
fn orbit_overload_adds_an_orbiter_up_to_7_and_22_percent_damage() {
    let mut battle = armed("plunger");
    for count in [5, 6, 7, 7] {
        let before = damage(&mut battle.clone(), 2.25);
        battle = battle.upgraded(Card::OrbitOverload);
        assert_eq!(battle.pieces().count(), count);
        assert_near(damage(&mut battle.clone(), 2.25), before * 1.22, "damage");
    }
    assert_eq!(battle.weapon(Slot::Orbit).unwrap().1, 5);
}

#[test]
fn another_round_makes_returns_faster_longer_and_stronger() {
    let flight = |mut battle: Battle| {
        volley(&mut battle);
        battle.horde.enemies.clear();
        let (mut ticks, mut farthest) = (0, 0.0_f32);
        while let Some(&piece) = { battle.pieces().next() } {
            farthest = farthest.max(piece.position.length());
            ticks += 1;
            battle.step(STILL);
        }
        (ticks, farthest)
    };
    let mut before = armed("pizza");
    let mut after = before.clone().upgraded(Card::AnotherRound);
    let (old, new) = (flight(before.clone()), flight(after.clone()));
    assert!(new.0 < old.0 && new.1 > old.1, "{old:?} became {new:?}");
    assert!(damage(&mut after, 2.0) > damage(&mut before, 2.0));
}

#[test]
fn full_blast_makes_shots_faster_more_and_20_percent_stronger() {
    for weapon in WeaponId::in_slot(Slot::Shooter) {
        let before = armed(&weapon.to_string());
        let after = before.clone().upgraded(Card::FullBlast);
        let [old, new] = [before, after].map(|battle| {
            (
                interval(&mut battle.clone(), 600),
                volley(&mut battle.clone()),
                damage(&mut battle.clone(), 1.0),
            )
        });
        assert!(new.0 < old.0 && new.1 > old.1, "{weapon}: {old:?}, {new:?}");
        assert_near(new.2, old.2 * 1.2, "damage");
    }
}

#[test]
fn every_shooter_still_hits_what_it_aims_at_when_its_volley_has_grown() {
    for weapon in WeaponId::in_slot(Slot::Shooter) {
        let mut battle = armed(&weapon.to_string());
        for level in 1..=6 {
            for distance in [2.0, 5.0, 8.5] {
                let mut battle = battle.clone();
                battle.place("spring-rabbit", distance, 0.0, TOUGH);
                battle.horde.enemies[0].speed = 0.0;
                let hits = battle.hits(90, STILL);
                assert!(!hits.is_empty(), "{weapon} {level} at {distance}");
            }
            battle = battle.upgraded(Card::FullBlast);
        }
    }
}

#[test]
fn live_a_little_adds_10_percent_speed_and_30_hp() {
    let mut battle = quiet("cat");
    battle.hero.hp = 50.0;
    let mut battle = battle.upgraded(Card::LiveALittle);
    assert_near(battle.speed_with(RIGHT), 7.48, "speed");
    assert_eq!((battle.hero().hp, battle.hero().max_hp), (88.0, 130.0));
}
