//! Each number of the brief, observed in play. Expected values are the brief's, never the table's.
//!
//! A test sets a scene on a quiet mat and then only sends inputs and watches.

mod enemies;
mod heroes;
mod levels;
mod mod_effects;
mod mods;
mod weapons;

use rng::{Dice, Vec2};

use crate::{Battle, Card, EnemyKind, Event, Input, Loadout, Slot, Source, WeaponId};

const STILL: Input = Input {
    x: 0,
    y: 0,
    dash: false,
    nova: false,
    pick: 0,
};
const RIGHT: Input = Input { x: 127, ..STILL };
const DASH_RIGHT: Input = Input {
    dash: true,
    ..RIGHT
};
const NOVA: Input = Input {
    nova: true,
    ..STILL
};

/// More hit points than any test takes.
const TOUGH: f32 = 1e6;

/// A battle with no packs, no warnings and both weapons held back. Surges still come.
fn quiet_with(hero: &str, returning: &str, shooter: &str) -> Battle {
    let loadout = Loadout::new(hero, returning, shooter).unwrap();
    let mut battle = Battle::new(loadout.into(), Dice::new(1));
    battle.spawner.wait = f32::INFINITY;
    battle.warnings.next_tick = u32::MAX;
    battle.blades.arm.wait = f32::INFINITY;
    battle.shots.arm.wait = f32::INFINITY;
    battle
}

fn quiet(hero: &str) -> Battle {
    quiet_with(hero, "banana", "toaster")
}

/// A quiet battle in which this weapon alone attacks.
fn armed(id: &str) -> Battle {
    let weapon = WeaponId::named(id).unwrap();
    let mut battle;
    match weapon.row().slot() {
        Slot::Orbit => {
            battle = quiet("cat");
            battle.apply(Card::Orbit { weapon });
        }
        Slot::Returning => {
            battle = quiet_with("cat", id, "toaster");
            battle.blades.arm.wait = 0.0;
        }
        Slot::Shooter => {
            battle = quiet_with("cat", "banana", id);
            battle.shots.arm.wait = 0.0;
        }
    }
    battle
}

struct Hit {
    enemy: u32,
    damage: f32,
    critical: bool,
    source: Source,
}

impl Battle {
    /// Places an enemy that behaves as usual, and gives its id.
    fn place(&mut self, kind: &str, x: f32, y: f32, hp: f32) -> u32 {
        let kind = EnemyKind::named(kind).unwrap();
        self.horde.add(kind, Vec2::new(x, y), hp);
        self.enemies().last().unwrap().id
    }

    /// Places a target of no size that neither walks nor is knocked back.
    fn post(&mut self, x: f32, y: f32, hp: f32) -> u32 {
        let id = self.place("red-chomper", x, y, hp);
        let post = self.horde.enemies.last_mut().unwrap();
        (post.speed, post.radius, post.weight) = (0.0, 0.0, 1e9);
        id
    }

    /// Plays `ticks` ticks, and gives each event with the tick it happened in.
    fn play(&mut self, ticks: u32, input: Input) -> Vec<(u32, Event)> {
        let mut log = Vec::new();
        for _ in 0..ticks {
            self.step(input);
            log.extend(self.events().iter().map(|&event| (self.tick(), event)));
        }
        log
    }

    fn hits(&mut self, ticks: u32, input: Input) -> Vec<Hit> {
        let hit = |(_, event)| match event {
            Event::Hit {
                enemy,
                damage,
                critical,
                source,
                ..
            } => Some(Hit {
                enemy,
                damage,
                critical,
                source,
            }),
            _ => None,
        };
        let log = self.play(ticks, input);
        log.into_iter().filter_map(hit).collect()
    }

    /// The ticks in which the wanted events happen.
    fn times(&mut self, ticks: u32, input: Input, wanted: fn(&Event) -> bool) -> Vec<u32> {
        let log = self.play(ticks, input).into_iter();
        log.filter_map(|(tick, event)| wanted(&event).then_some(tick))
            .collect()
    }

    /// Has a nova kill `count` enemies, out of the magnet's reach, in one tick.
    fn slay(&mut self, count: u32) -> Vec<(u32, Event)> {
        for _ in 0..count {
            self.post(self.hero.position.x, 9.0, 1.0);
        }
        self.hero.energy = 100;
        self.play(1, NOVA)
    }

    /// Units a second, over one tick.
    fn speed_with(&mut self, input: Input) -> f32 {
        self.step(input);
        self.hero().position.distance(self.hero().previous) * 60.0
    }
}

/// The mean gap between ticks, in seconds, leaving out the first.
fn period(ticks: &[u32]) -> f32 {
    (ticks[ticks.len() - 1] - ticks[1]) as f32 / (ticks.len() - 2) as f32 / 60.0
}

/// Within half a percent.
#[track_caller]
fn assert_near(seen: f32, expected: f32, what: &str) {
    assert!(
        (seen - expected).abs() <= expected.abs() * 0.005,
        "{what}: saw {seen}, expected {expected}"
    );
}
