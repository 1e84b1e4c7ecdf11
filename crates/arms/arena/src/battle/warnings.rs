//! Warning circles: placed under the hero, they explode after a fuse.

use rng::Vec2;

use super::Battle;
use crate::{Cause, Event, table, ticks};

#[derive(Clone, Copy, Debug)]
pub struct Warning {
    pub position: Vec2,
    pub radius: f32,
    /// Ticks until it explodes.
    pub fuse: u32,
    whole_fuse: u32,
}

impl Warning {
    pub(super) fn new(position: Vec2, radius: f32, fuse: u32) -> Self {
        Self {
            position,
            radius,
            fuse,
            whole_fuse: fuse,
        }
    }

    /// 0 when it is placed and 1 as it explodes.
    pub fn progress(&self) -> f32 {
        1.0 - self.fuse as f32 / self.whole_fuse as f32
    }
}

#[derive(Clone)]
pub(super) struct Warnings {
    /// Oldest first. All have the same fuse, so they also explode in this order.
    pub burning: Vec<Warning>,
    pub next_tick: u32,
}

impl Warnings {
    pub fn new() -> Self {
        Self {
            burning: Vec::new(),
            next_tick: ticks(table().warning.first),
        }
    }
}

impl Battle {
    pub(super) fn burn_warnings(&mut self) {
        let numbers = &self.table.warning;
        for warning in &mut self.warnings.burning {
            warning.fuse -= 1;
        }
        while let Some(&Warning {
            position,
            radius,
            fuse: 0,
            ..
        }) = self.warnings.burning.first()
        {
            self.warnings.burning.remove(0);
            self.events
                .push(Event::WarningExploded { position, radius });
            if self.hero.position.distance(position) <= radius {
                self.hurt_hero(numbers.damage, Cause::Warning);
            }
        }
        if self.tick >= self.warnings.next_tick {
            let interval = numbers.interval - self.seconds() / numbers.interval_slope;
            self.warnings.next_tick = self.tick + ticks(interval.max(numbers.interval_floor));
            self.place_warning(self.hero.position, numbers.radius);
        }
    }

    pub(super) fn place_warning(&mut self, position: Vec2, radius: f32) {
        let warning = Warning::new(position, radius, ticks(self.table.warning.fuse));
        self.warnings.burning.push(warning);
        self.events.push(Event::WarningPlaced { position, radius });
    }
}
