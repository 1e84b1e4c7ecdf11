//! Crystals: dropped by kills, drawn in by the hero's magnet or by a nova.

use rng::Vec2;

use super::Battle;
use crate::{Event, TICK};

#[derive(Clone, Debug)]
pub struct Crystal {
    /// The XP that it gives.
    pub value: u32,
    pub position: Vec2,
    /// The position a tick ago.
    pub previous: Vec2,
    /// The tick in which it was dropped.
    pub dropped: u32,
    /// Once drawn, it flies to the hero ever faster, however far the hero runs.
    pub drawn: bool,
    speed: f32,
}

impl Battle {
    pub(super) fn drop_crystal(&mut self, position: Vec2, mut value: u32) {
        if self.crystals.len() as u32 >= self.table.crystals.cap {
            value = value.saturating_add(self.crystals.remove(0).value);
        }
        let limit = Vec2::splat(self.table.arena.limit);
        let position = position.clamp(-limit, limit);
        self.crystals.push(Crystal {
            value,
            position,
            previous: position,
            dropped: self.tick,
            drawn: false,
            speed: 0.0,
        });
    }

    pub(super) fn attract_crystals(&mut self) {
        for crystal in &mut self.crystals {
            crystal.drawn = true;
        }
    }

    /// How near a crystal must be for the hero to draw it in.
    pub fn magnet_reach(&self) -> f32 {
        self.table.crystals.magnet_radius * self.hero.id.row().magnet * self.multipliers.magnet
    }

    pub(super) fn gather_crystals(&mut self) {
        let (numbers, hero) = (&self.table.crystals, self.hero.position);
        let magnet = self.magnet_reach();
        let mut xp = 0_u32;
        self.crystals.retain_mut(|crystal| {
            let to_hero = hero - crystal.position;
            crystal.drawn |= to_hero.length_squared() <= magnet * magnet;
            if !crystal.drawn {
                return true;
            }
            crystal.speed += numbers.pull * TICK;
            let (stride, distance) = (crystal.speed * TICK, to_hero.length());
            if distance <= numbers.pickup_radius + stride {
                let value = crystal.value;
                xp = xp.saturating_add(value);
                self.events.push(Event::Pickup { value });
                return false;
            }
            crystal.previous = crystal.position;
            crystal.position += to_hero * (stride / distance);
            true
        });
        self.gain_xp(xp);
    }
}
