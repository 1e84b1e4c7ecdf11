//! The enemies: how they walk, jostle and are found.

use rng::Vec2;

use super::Battle;
use super::grid::Grid;
use crate::table::Quests;
use crate::{EnemyKind, TICK};

/// The share of a knockback's remaining distance that is covered in each tick.
const SLIDE: f32 = 0.16;
/// Overlaps are the costliest thing to find, so they are found only once in this many ticks.
const JOSTLE_EVERY: u32 = 4;
/// The share of an overlap that is undone before the next search.
const JOSTLE_FIRMNESS: f32 = 0.8;
/// The farthest that jostling moves an enemy in a tick. Only a mod can pile up enough to reach it.
const MAX_JOSTLE: Vec2 = Vec2::ONE;
/// An enemy stops at this share of the distance at which it touches the hero.
const CLOSEST: f32 = 0.85;

#[derive(Clone, Debug)]
pub struct Enemy {
    /// Never reused within a battle.
    pub id: u32,
    pub kind: EnemyKind,
    pub position: Vec2,
    /// The position a tick ago.
    pub previous: Vec2,
    pub hp: f32,
    pub max_hp: f32,
    pub radius: f32,
    /// Ticks since it appeared.
    pub age: u32,
    /// Ticks since it was last hit; `u32::MAX` if it never was.
    pub since_hit: u32,
    pub(crate) speed: f32,
    pub(super) weight: f32,
    /// The part of its knockbacks that it has yet to slide.
    pub(super) knocked: Vec2,
    /// How far its neighbours push it in each tick.
    jostled: Vec2,
    pub(super) last_hit_by_dash: u32,
    /// The first tick at which an orbiter may hit it again.
    pub(super) orbit_rest: u32,
    /// The [`Mark`]s of the blades and shots that have already cut it.
    marks: u128,
}

/// One bit that a piercing blade or shot leaves on each enemy it cuts, so as to cut it only once.
#[derive(Clone, Copy)]
pub(super) struct Mark(u8);

impl Mark {
    fn bit(self) -> u128 {
        1 << self.0
    }

    /// Marks the enemy, and says whether it was unmarked.
    pub fn leave_on(self, enemy: &mut Enemy) -> bool {
        let fresh = enemy.marks & self.bit() == 0;
        enemy.marks |= self.bit();
        fresh
    }
}

#[derive(Clone, Default)]
pub(super) struct Horde {
    /// Between a killing blow and [`Horde::remove_dead`], this also holds the dead.
    pub enemies: Vec<Enemy>,
    grid: Grid,
    /// Whether the grid holds each enemy where it now is.
    indexed: bool,
    /// The largest radius of any enemy so far.
    widest: f32,
    /// The id of the newest enemy.
    last_id: u32,
    /// The id of the latest chief.
    pub chief: Option<u32>,
    marks_in_use: u128,
    pub has_dead: bool,
    /// Spare room for the results of a search, kept so that a tick allocates nothing.
    pub found: Vec<u16>,
}

impl Horde {
    pub fn add(&mut self, kind: EnemyKind, position: Vec2, hp: f32) {
        let row = kind.row();
        self.last_id += 1;
        self.indexed = false;
        self.widest = self.widest.max(row.radius);
        self.enemies.push(Enemy {
            id: self.last_id,
            kind,
            position,
            previous: position,
            hp,
            max_hp: hp,
            radius: row.radius,
            age: 0,
            since_hit: u32::MAX,
            speed: row.speed,
            weight: row.weight,
            knocked: Vec2::ZERO,
            jostled: Vec2::ZERO,
            last_hit_by_dash: 0,
            orbit_rest: 0,
            marks: 0,
        });
    }

    /// Makes the newest enemy a quest's chief.
    pub fn make_chief(&mut self, numbers: &Quests) {
        if let Some(enemy) = self.enemies.last_mut() {
            (enemy.radius, enemy.weight) = (numbers.chief_radius, numbers.chief_weight);
            self.widest = self.widest.max(enemy.radius);
            self.chief = Some(enemy.id);
        }
    }

    pub fn find(&self, id: u32) -> Option<usize> {
        (self.enemies.binary_search_by_key(&id, |enemy| enemy.id)).ok()
    }

    pub fn relocate(&mut self, index: usize, position: Vec2) {
        self.enemies[index].position = position;
        self.indexed = false;
    }

    fn index(&mut self) {
        self.indexed = true;
        self.grid.clear();
        for enemy in &self.enemies {
            self.grid.push(enemy.position);
        }
    }

    pub fn remove_dead(&mut self) {
        if std::mem::take(&mut self.has_dead) {
            self.indexed = false;
            self.enemies.retain(|enemy| enemy.hp > 0.0);
        }
    }

    /// Visits each living enemy whose body overlaps the circle.
    pub fn touching(&mut self, centre: Vec2, radius: f32, mut visit: impl FnMut(usize, &Enemy)) {
        if !self.indexed {
            self.index();
        }
        self.grid.near(centre, radius + self.widest, |index| {
            let enemy = &self.enemies[index];
            let reach = radius + enemy.radius;
            if enemy.position.distance_squared(centre) <= reach * reach && enemy.hp > 0.0 {
                visit(index, enemy);
            }
        });
    }

    /// The position of the nearest living enemy within `range`.
    pub fn nearest(&self, from: Vec2, range: f32) -> Option<Vec2> {
        let mut best = (range * range, None);
        for enemy in &self.enemies {
            let distance = enemy.position.distance_squared(from);
            if distance < best.0 && enemy.hp > 0.0 {
                best = (distance, Some(enemy.position));
            }
        }
        best.1
    }

    /// A mark that no enemy bears; `None` while 128 things are in the air.
    pub fn take_mark(&mut self) -> Option<Mark> {
        let free = self.marks_in_use.trailing_ones();
        if free == u128::BITS {
            return None;
        }
        let mark = Mark(free as u8);
        self.marks_in_use |= mark.bit();
        self.wipe(mark);
        Some(mark)
    }

    pub fn give_back(&mut self, mark: Mark) {
        self.marks_in_use &= !mark.bit();
    }

    pub fn wipe(&mut self, mark: Mark) {
        let others = !mark.bit();
        for enemy in &mut self.enemies {
            enemy.marks &= others;
        }
    }

    /// Sets overlapping enemies drifting apart, the lighter one faster.
    fn jostle(&mut self) {
        let enemies = &mut self.enemies;
        // Each enemy meets only those put in the grid before it, so each pair meets once.
        self.grid.clear();
        for index in 0..enemies.len() {
            let Enemy {
                position,
                radius,
                weight,
                ..
            } = enemies[index];
            let mut drift = Vec2::ZERO;
            self.grid.near(position, radius + self.widest, |other| {
                let other = &mut enemies[other];
                let (apart, reach) = (position - other.position, radius + other.radius);
                if apart.length_squared() < reach * reach {
                    let (away, distance) = apart.normalize_and_length();
                    let rate = JOSTLE_FIRMNESS / JOSTLE_EVERY as f32;
                    let push = away * ((reach - distance) * rate / (weight + other.weight));
                    drift += push * other.weight;
                    other.jostled -= push * weight;
                }
            });
            enemies[index].jostled = drift;
            self.grid.push(position);
        }
        for enemy in enemies {
            enemy.jostled = enemy.jostled.clamp(-MAX_JOSTLE, MAX_JOSTLE);
        }
    }
}

impl Battle {
    pub(super) fn move_horde(&mut self) {
        self.horde.indexed = false;
        if self.tick.is_multiple_of(JOSTLE_EVERY) {
            self.horde.jostle();
        }
        let (hero, body) = (self.hero.position, self.table.body.radius);
        let (wagon, raiders) = (self.wagon(), self.table.goal.raider_every);
        let pace = self.multipliers.pace * TICK;
        for enemy in &mut self.horde.enemies {
            let target = match wagon {
                Some((wagon, _)) if enemy.id.is_multiple_of(raiders) => wagon,
                _ => hero,
            };
            let ahead = target - enemy.position;
            // As WebAssembly, `clamp` is two comparisons where `min` and `max` are calls.
            let distance = ahead.length().clamp(1e-3, f32::INFINITY);
            let room = distance - (body + enemy.radius) * CLOSEST;
            let stride = room.clamp(0.0, enemy.speed * pace);
            // Left to fade for ever, a knockback would become a subnormal number, and slow.
            if enemy.knocked.length_squared() < 1e-6 {
                enemy.knocked = Vec2::ZERO;
            }
            let slide = enemy.knocked * SLIDE;
            enemy.knocked -= slide;
            enemy.previous = enemy.position;
            enemy.position += ahead * (stride / distance) + slide + enemy.jostled;
            enemy.age += 1;
            enemy.since_hit = enemy.since_hit.saturating_add(1);
        }
    }
}
