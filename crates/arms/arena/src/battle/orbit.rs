//! Orbit weapons: a ring of pieces that circles the hero and keeps the horde off.

use std::f32::consts::TAU;

use rng::Vec2;
use rng::maths::heading;

use super::Battle;
use super::weapon::{Arm, Piece};
use crate::table::{Attack, Orbit};
use crate::{TICK, WeaponId, ticks};

#[derive(Clone)]
pub(super) struct Orbiters {
    pub arm: Arm,
    pub pieces: Vec<Piece>,
    orbit: Orbit,
    angle: f32,
}

impl Orbiters {
    pub fn new(weapon: WeaponId) -> Self {
        let Attack::Orbit(orbit) = weapon.row().attack else {
            unreachable!("only orbit weapons are offered as cards");
        };
        Self {
            arm: Arm::new(weapon),
            pieces: Vec::new(),
            orbit,
            angle: 0.0,
        }
    }

    fn turn(&mut self, centre: Vec2, angle: f32) {
        self.angle += angle;
        if self.angle >= TAU {
            self.angle -= TAU;
        }
        let gap = heading(TAU / self.arm.count as f32);
        let mut outward = heading(self.angle);
        for index in 0..self.arm.count as usize {
            let position = centre + outward * self.orbit.radius;
            if index == self.pieces.len() {
                self.pieces.push(self.arm.piece(position, outward));
            }
            self.pieces[index].move_to(position);
            self.pieces[index].direction = outward.perp();
            outward = gap.rotate(outward);
        }
    }
}

impl Battle {
    pub(super) fn spin_orbiters(&mut self) {
        let Some(mut ring) = self.orbit.take() else {
            return;
        };
        let (slot, haste, now) = (&self.table.slots.orbit, self.haste(), self.tick);
        let centre = self.hero.position;
        let pace = ring.orbit.speed * haste;
        ring.turn(centre, slot.spin * pace * TICK);
        let blow = ring.arm.blow_from(centre);
        let rested = now + ticks(slot.rest / pace);
        for piece in &ring.pieces {
            self.strike_around(piece.position, piece.size, blow, |enemy| {
                let open = now >= enemy.orbit_rest;
                if open {
                    enemy.orbit_rest = rested;
                }
                open
            });
        }
        self.orbit = Some(ring);
    }
}
