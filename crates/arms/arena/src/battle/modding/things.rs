//! The handles by which rules hold the hero, enemies, crystals, weapons' pieces and warnings.
//!
//! An enemy's handle is its id. Any other's is its place in its list, which holds for the tick.

use rng::Vec2;
use rules::{KindSet, Thing};

use crate::mods::vocabulary::Kind;
use crate::{Battle, Enemy, EnemyKind, Event, Piece, Slot};

/// Marks a handle as the place of one of the tick's events, for a thing that has just gone.
const OF_EVENT: u32 = 1 << 31;
/// The fastest that a mod can make the hero or an enemy, in units a second.
const TOP_SPEED: f32 = 20.0;
/// How far past the hero's limit a mod can put anything else.
pub const MAX_DISTANCE_OFF_MAT: f32 = 16.0;

pub fn thing(kind: Kind, index: usize) -> Thing {
    Thing {
        id: index as u32,
        kind: kind as u8,
    }
}

pub fn event_thing(kind: Kind, event: usize) -> Thing {
    thing(kind, event | OF_EVENT as usize)
}

pub fn enemy_thing(enemy: &Enemy) -> Thing {
    Thing {
        id: enemy.id,
        kind: Kind::Chomper as u8 + enemy.kind.index() as u8,
    }
}

pub fn enemy_kind(kind: u8) -> Option<EnemyKind> {
    EnemyKind::all().nth(kind.checked_sub(Kind::Chomper as u8)?.into())
}

fn piece_kind(piece: &Piece) -> Kind {
    match piece.weapon.row().slot() {
        Slot::Orbit => Kind::Orbiter,
        Slot::Returning => Kind::Blade,
        Slot::Shooter => Kind::Bullet,
    }
}

impl Battle {
    /// Visits each living thing of these kinds, with its position.
    pub(super) fn things(&self, kinds: KindSet, mut visit: impl FnMut(Thing, Vec2)) {
        let any = |list: &[Kind]| list.iter().any(|&kind| kinds.has(kind as u8));
        let mut offer = |thing: Thing, position| {
            if kinds.has(thing.kind) {
                visit(thing, position);
            }
        };
        offer(thing(Kind::Hero, 0), self.hero.position);
        if any(&[Kind::Chomper, Kind::Rabbit, Kind::Bear]) {
            for enemy in self.enemies().iter().filter(|enemy| enemy.hp > 0.0) {
                offer(enemy_thing(enemy), enemy.position);
            }
        }
        if any(&[Kind::Crystal]) {
            for (index, crystal) in self.crystals.iter().enumerate() {
                if crystal.value > 0 {
                    offer(thing(Kind::Crystal, index), crystal.position);
                }
            }
        }
        if any(&[Kind::Orbiter, Kind::Blade, Kind::Bullet]) {
            for (index, piece) in self.pieces().enumerate() {
                offer(thing(piece_kind(piece), index), piece.position);
            }
        }
        for (index, warning) in self.warnings().iter().enumerate() {
            if warning.radius > 0.0 {
                offer(thing(Kind::Warning, index), warning.position);
            }
        }
    }

    /// The enemy's place in the horde, even if it died in this tick.
    pub(super) fn enemy_index(&self, thing: Thing) -> Option<usize> {
        enemy_kind(thing.kind).and_then(|_| self.horde.find(thing.id))
    }

    pub(super) fn position_of(&self, thing: Thing) -> Option<Vec2> {
        let index = (thing.id & !OF_EVENT) as usize;
        Some(match Kind::at(thing.kind.into()) {
            Kind::Hero => self.hero.position,
            Kind::Chomper | Kind::Rabbit | Kind::Bear => {
                self.enemies()[self.enemy_index(thing)?].position
            }
            Kind::Crystal => self.crystals.get(index)?.position,
            Kind::Orbiter | Kind::Blade | Kind::Bullet => self.pieces().nth(index)?.position,
            Kind::Warning if thing.id & OF_EVENT == 0 => self.warnings().get(index)?.position,
            Kind::Warning => match self.events.get(index)? {
                Event::WarningExploded { position, .. } => *position,
                _ => return None,
            },
        })
    }

    /// Moves anything but a weapon's pieces, which keep to their own paths.
    pub(super) fn move_thing(&mut self, thing: Thing, to: Vec2) -> Option<()> {
        let within = |limit: f32| to.clamp(Vec2::splat(-limit), Vec2::splat(limit));
        let (limit, index) = (self.table.arena.limit, thing.id as usize);
        match Kind::at(thing.kind.into()) {
            Kind::Hero => self.hero.position = within(limit),
            Kind::Crystal => {
                let crystal = self.crystals.get_mut(index)?;
                (crystal.position, crystal.previous) = (within(limit), within(limit));
            }
            Kind::Warning => self.warnings.burning.get_mut(index)?.position = within(limit),
            _ => {
                let index = self.enemy_index(thing)?;
                self.horde
                    .relocate(index, within(limit + MAX_DISTANCE_OFF_MAT));
            }
        }
        Some(())
    }

    pub(super) fn set_speed(&mut self, thing: Thing, speed: f32) {
        if let Some(index) = self.enemy_index(thing) {
            self.horde.enemies[index].speed = speed.clamp(0.0, TOP_SPEED);
        } else if thing.kind == Kind::Hero as u8 {
            self.hero.speed = speed.clamp(1.0, TOP_SPEED);
        }
    }

    /// Drops the crystals and warnings that rules removed. Until now they only had a value or
    /// radius of 0, so that the handles of the others stayed valid.
    pub(super) fn sweep_removed(&mut self) {
        if std::mem::take(&mut self.hero_events.has_removed) {
            self.crystals.retain(|crystal| crystal.value > 0);
            self.warnings.burning.retain(|warning| warning.radius > 0.0);
        }
    }
}
