//! Shooters: volleys at the nearest enemy that home, pierce, spread or burst.

use rng::Vec2;
use rng::maths::heading;

use super::Battle;
use super::horde::Mark;
use super::weapon::{Arm, Piece, fan};
use crate::table::{Attack, Fire};
use crate::{Event, TICK, WeaponId};

/// A homing shot looks for the nearest enemy once in this many ticks.
const SEEK_EVERY: u32 = 6;

#[derive(Clone)]
pub(super) struct Shots {
    pub arm: Arm,
    pub fire: Fire,
    flying: Vec<Shot>,
}

#[derive(Clone)]
struct Shot {
    piece: Piece,
    mark: Mark,
    hits_left: u32,
    range_left: f32,
    target: Option<Vec2>,
}

impl Shots {
    pub fn new(weapon: WeaponId) -> Self {
        let Attack::Shooter(fire) = weapon.row().attack else {
            unreachable!("a loadout holds each weapon in its own slot");
        };
        Self {
            arm: Arm::new(weapon),
            fire,
            flying: Vec::new(),
        }
    }

    pub fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.flying.iter().map(|shot| &shot.piece)
    }
}

/// Turns `direction` towards `wanted`, by at most the angle of the unit vector `most`.
fn turn_towards(direction: Vec2, wanted: Vec2, most: Vec2) -> Vec2 {
    if direction.dot(wanted) >= most.x {
        wanted
    } else if direction.perp_dot(wanted) >= 0.0 {
        most.rotate(direction)
    } else {
        Vec2::new(most.x, -most.y).rotate(direction)
    }
}

impl Battle {
    pub(super) fn fly_shots(&mut self) {
        let haste = self.haste();
        if self.shots.arm.reload(haste) {
            self.fire_volley();
        }
        let most = heading(self.shots.fire.homing * TICK);
        let mut flying = std::mem::take(&mut self.shots.flying);
        flying.retain_mut(|shot| self.fly_shot(shot, most));
        self.shots.flying = flying;
    }

    fn fire_volley(&mut self) {
        let (Shots { arm, fire, flying }, origin) = (&mut self.shots, self.hero.position);
        let Some(target) = self.horde.nearest(origin, fire.range) else {
            return;
        };
        let aim = (target - origin).normalize_or(self.hero.facing);
        arm.wait += fire.interval;
        for direction in fan(aim, arm.count, fire.fan) {
            let Some(mark) = self.horde.take_mark() else {
                break;
            };
            flying.push(Shot {
                piece: arm.piece(origin, direction),
                mark,
                hits_left: fire.hits,
                range_left: fire.range,
                target: None,
            });
        }
        self.events.push(Event::Shot {
            weapon: arm.weapon,
            direction: aim,
        });
    }

    /// Says whether the shot is still in the air.
    fn fly_shot(&mut self, shot: &mut Shot, sharpest_turn: Vec2) -> bool {
        let (fire, piece) = (self.shots.fire, &mut shot.piece);
        if fire.homing > 0.0 {
            // The first ticks are flown blind, so that a volley fans out before it closes in.
            if (piece.age + 1).is_multiple_of(SEEK_EVERY) {
                shot.target = self.horde.nearest(piece.position, fire.range);
            }
            if let Some(target) = shot.target {
                let wanted = (target - piece.position).normalize_or(piece.direction);
                piece.direction = turn_towards(piece.direction, wanted, sharpest_turn);
            }
        }
        let stride = fire.shot_speed * TICK;
        piece.move_to(piece.position + piece.direction * stride);
        shot.range_left -= stride;

        let (position, bursts) = (piece.position, fire.splash > 0.0);
        let blow = self.shots.arm.blow_from(position - piece.direction * 2.0);
        self.strike_around(position, piece.size, blow, |enemy| {
            let meets = shot.hits_left > 0 && shot.mark.leave_on(enemy);
            shot.hits_left -= u32::from(meets);
            // The enemy that a shot bursts on is hurt by the burst alone.
            meets && !(bursts && shot.hits_left == 0)
        });
        if shot.hits_left > 0 && shot.range_left > 0.0 {
            return true;
        }
        self.horde.give_back(shot.mark);
        if bursts {
            self.events.push(Event::Splash {
                weapon: piece.weapon,
                position,
                radius: fire.splash,
            });
            self.blast(fire.splash, self.shots.arm.blow_from(position));
        }
        false
    }
}
