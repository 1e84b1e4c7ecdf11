//! Returning weapons: thrown at the nearest enemy, they cut on the way out and on the way back.

use std::f32::consts::FRAC_PI_2;

use rng::Vec2;
use rng::maths::heading;

use super::Battle;
use super::horde::Mark;
use super::weapon::{Arm, Piece, fan};
use crate::table::{Attack, Throw};
use crate::{Event, TICK, WeaponId};

#[derive(Clone)]
pub(super) struct Blades {
    pub arm: Arm,
    pub throw: Throw,
    flying: Vec<Blade>,
}

#[derive(Clone)]
struct Blade {
    piece: Piece,
    mark: Mark,
    /// Where it was thrown from, and from there to the far end of its flight.
    origin: Vec2,
    reach: Vec2,
    /// Its widest swing off that line. It comes back on the other side.
    swing: Vec2,
    /// 0 in the hand, 1 at the far end and 2 back in the hand.
    progress: f32,
    /// Seconds spent at the far end.
    hovered: f32,
}

impl Blades {
    pub fn new(weapon: WeaponId) -> Self {
        let Attack::Returning(throw) = weapon.row().attack else {
            unreachable!("a loadout holds each weapon in its own slot");
        };
        Self {
            arm: Arm::new(weapon),
            throw,
            flying: Vec::new(),
        }
    }

    pub fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.flying.iter().map(|blade| &blade.piece)
    }
}

impl Blade {
    /// Half a sine wave out and back. The way back ends wherever the hand is by then.
    fn follow_path(&mut self, hand: Vec2) {
        let phase = heading(self.progress * FRAC_PI_2);
        let home = if self.progress <= 1.0 {
            self.origin
        } else {
            hand
        };
        let along = home.lerp(self.origin + self.reach, phase.y);
        let piece = &mut self.piece;
        piece.move_to(along + self.swing * (2.0 * phase.x * phase.y));
        piece.direction = (piece.position - piece.previous).normalize_or(piece.direction);
    }
}

impl Battle {
    pub(super) fn fly_blades(&mut self) {
        let haste = self.haste();
        if self.blades.arm.reload(haste) {
            self.throw_blades();
        }
        let mut flying = std::mem::take(&mut self.blades.flying);
        flying.retain_mut(|blade| self.fly_blade(blade, TICK * haste));
        self.blades.flying = flying;
    }

    fn throw_blades(&mut self) {
        let (Blades { arm, throw, flying }, origin) = (&mut self.blades, self.hero.position);
        let Some(target) = self.horde.nearest(origin, throw.range + 1.0) else {
            return;
        };
        let aim = (target - origin).normalize_or(self.hero.facing);
        arm.wait += self.table.slots.returning.interval / throw.speed;
        for (index, direction) in fan(aim, arm.count, throw.fan).enumerate() {
            let Some(mark) = self.horde.take_mark() else {
                break;
            };
            // Blades swing in towards the aim first, so that their paths cross on the target.
            let side = if index % 2 == 0 { 1.0 } else { -1.0 };
            flying.push(Blade {
                piece: arm.piece(origin, direction),
                mark,
                origin,
                reach: direction * throw.range,
                swing: direction.perp() * (side * throw.curve),
                progress: 0.0,
                hovered: 0.0,
            });
        }
        self.events.push(Event::Throw {
            weapon: arm.weapon,
            direction: aim,
        });
    }

    /// Says whether the blade is still in the air.
    fn fly_blade(&mut self, blade: &mut Blade, seconds: f32) -> bool {
        let (slot, throw) = (&self.table.slots.returning, self.blades.throw);
        let stride = seconds * throw.speed / slot.flight;
        let cuts_afresh = if blade.progress < 1.0 {
            blade.progress = (blade.progress + stride).min(1.0);
            false
        } else if blade.hovered < throw.hover {
            let beat = |hovered: f32| (hovered / slot.rest) as u32;
            blade.hovered += seconds;
            beat(blade.hovered) != beat(blade.hovered - seconds)
        } else {
            let turning = blade.progress == 1.0;
            blade.progress += stride;
            turning
        };
        if blade.progress >= 2.0 {
            self.horde.give_back(blade.mark);
            let weapon = blade.piece.weapon;
            self.events.push(Event::Catch { weapon });
            return false;
        }
        if cuts_afresh {
            self.horde.wipe(blade.mark);
        }
        blade.follow_path(self.hero.position);
        // Even on the way back it throws enemies away from the hero, never into the hero's face.
        let blow = self.blades.arm.blow_from(self.hero.position);
        self.strike_around(blade.piece.position, blade.piece.size, blow, |enemy| {
            blade.mark.leave_on(enemy)
        });
        true
    }
}
