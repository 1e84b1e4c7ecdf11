//! What the three kinds of weapon share: a level, a reload, an aim and pieces in the air.

use rng::Vec2;
use rng::maths::heading;

use super::combat::Blow;
use crate::{Slot, TICK, WeaponId, table};

/// An orbiter, a returning blade or a shot.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub weapon: WeaponId,
    pub position: Vec2,
    /// The position a tick ago.
    pub previous: Vec2,
    /// A unit vector along its path.
    pub direction: Vec2,
    /// Its hit radius.
    pub size: f32,
    /// Ticks since it appeared.
    pub age: u32,
}

impl Piece {
    pub(super) fn move_to(&mut self, position: Vec2) {
        self.previous = std::mem::replace(&mut self.position, position);
        self.age += 1;
    }
}

/// One of the hero's three weapons, with its upgrades so far.
#[derive(Clone)]
pub(super) struct Arm {
    pub weapon: WeaponId,
    pub level: u32,
    pub count: u32,
    /// This weapon's blow. [`Arm::blow_from`] fills in where it comes from.
    pub blow: Blow,
    /// Seconds until it can attack again.
    pub wait: f32,
}

impl Arm {
    pub fn new(weapon: WeaponId) -> Self {
        let (row, slots) = (weapon.row(), &table().slots);
        let (damage, knockback) = match row.slot() {
            Slot::Orbit => (slots.orbit.damage, slots.orbit.knockback),
            Slot::Returning => (slots.returning.damage, slots.returning.knockback),
            Slot::Shooter => (slots.shooter.damage, slots.shooter.knockback),
        };
        Self {
            weapon,
            level: 1,
            count: row.count,
            blow: Blow {
                source: row.slot().into(),
                damage: damage * row.damage,
                knockback: knockback * row.knockback,
                from: Vec2::ZERO,
            },
            wait: 0.0,
        }
    }

    pub fn blow_from(&self, from: Vec2) -> Blow {
        Blow { from, ..self.blow }
    }

    /// Reloads for a tick, and says whether the weapon is ready. What is left of the tick is
    /// carried over, so that an interval need not be a whole number of ticks.
    pub fn reload(&mut self, haste: f32) -> bool {
        self.wait = self.wait.max(0.0) - TICK * haste;
        self.wait <= 0.0
    }

    pub fn piece(&self, position: Vec2, direction: Vec2) -> Piece {
        Piece {
            weapon: self.weapon,
            position,
            previous: position,
            direction,
            size: self.weapon.row().hit_radius,
            age: 0,
        }
    }
}

/// `count` directions, `gap` radians apart and centred on `aim`.
pub(super) fn fan(aim: Vec2, count: u32, gap: f32) -> impl Iterator<Item = Vec2> {
    let middle = (count - 1) as f32 / 2.0;
    (0..count).map(move |index| heading((index as f32 - middle) * gap).rotate(aim))
}
