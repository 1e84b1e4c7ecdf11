//! A mission's goal: how far it has got, where it wants the hero, and whether it is won or lost.

use rng::maths::heading;
use rng::{Dice, Vec2};
use serde::Serialize;
use ts_rs::TS;

use super::Battle;
use crate::{Event, Goal, Mission, Outcome, TICK, ticks};

/// The wagon's road, before it is turned for the battle.
const ROAD: [Vec2; 6] = [
    Vec2::new(-7.0, 0.0),
    Vec2::new(-15.0, -13.0),
    Vec2::new(13.0, -16.0),
    Vec2::new(16.0, 13.0),
    Vec2::new(-13.0, 16.0),
    Vec2::new(0.0, 0.0),
];
/// How far from the mat's centre the place to hold is, and each piece of the prize.
const HOLD_DISTANCE: f32 = 10.0;
const PIECE_DISTANCE: f32 = 17.0;
/// The turn from one piece to the next, in radians. It never brings two to the same spot.
const PIECE_TURN: f32 = 2.4;

/// A circle in which the goal wants the hero to be.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
#[ts(export_to = "arena/")]
pub struct Beacon {
    #[ts(as = "[f32; 2]")]
    pub position: Vec2,
    pub radius: f32,
}

#[derive(Clone, Default)]
pub(super) struct Progress {
    /// Quarter turns of the goal's places about the mat's centre.
    turns: u32,
    /// Ticks for which the hero has stood in the beacon.
    pub stood: u32,
    pub pieces: u32,
    /// How long enemies have gnawed at the wagon, in ticks, each counted apart.
    pub gnawed: u32,
}

impl Progress {
    pub fn new(mut dice: Dice) -> Self {
        Self {
            turns: dice.below(4),
            ..Self::default()
        }
    }

    fn turned(&self, place: Vec2) -> Vec2 {
        (0..self.turns).fold(place, |place, _| place.perp())
    }
}

impl Battle {
    pub fn mission(&self) -> Option<&Mission> {
        self.setup.quest.as_ref()?.mission.as_ref()
    }

    fn goal(&self) -> Option<Goal> {
        self.mission().map(|mission| mission.goal)
    }

    /// The share of the goal that is done.
    pub fn goal_done(&self) -> f32 {
        let numbers = &self.table.goal;
        let stood = |seconds| self.progress.stood as f32 / ticks(seconds) as f32;
        match self.goal() {
            None => 0.0,
            Some(Goal::Slay) if self.horde.chief.is_none() => 0.0,
            Some(Goal::Slay) => self.chief().map_or(1.0, |boss| 1.0 - boss.hp / boss.max_hp),
            Some(Goal::Hold) => stood(numbers.hold_for),
            Some(Goal::Escort) => stood(numbers.escort_for),
            Some(Goal::Fetch) => {
                (self.progress.pieces as f32 + stood(numbers.exit_for))
                    / (numbers.pieces + 1) as f32
            }
        }
    }

    /// How many pieces of the prize the hero carries.
    pub fn pieces_carried(&self) -> u32 {
        self.progress.pieces
    }

    /// What the pieces that the hero carries multiply its speed by. With none, exactly 1.
    pub(super) fn burden(&self) -> f32 {
        1.0 - self.progress.pieces as f32 * self.table.goal.piece_weight
    }

    /// The points that the wagon passes, from its start to its end.
    pub fn road(&self) -> [Vec2; ROAD.len()] {
        ROAD.map(|point| self.progress.turned(point))
    }

    /// Where the wagon is, and the share of its health that it has left.
    pub fn wagon(&self) -> Option<(Vec2, f32)> {
        if self.goal() != Some(Goal::Escort) {
            return None;
        }
        let road = self.road();
        let legs = || road.windows(2).map(|leg| (leg[0], leg[1]));
        let length: f32 = legs().map(|(from, to)| from.distance(to)).sum();
        let (mut left, mut position) = (length * self.goal_done(), road[0]);
        for (from, to) in legs() {
            if left > 0.0 {
                position = from.move_towards(to, left);
            }
            left -= from.distance(to);
        }
        let harm = self.progress.gnawed as f32 * TICK * self.might() / self.table.goal.wagon_lasts;
        Some((position, (1.0 - harm).max(0.0)))
    }

    pub fn beacon(&self) -> Option<Beacon> {
        let (numbers, progress) = (&self.table.goal, &self.progress);
        let far = |nth: u32| progress.turned(heading(nth as f32 * PIECE_TURN) * PIECE_DISTANCE);
        let (position, radius) = match self.goal()? {
            Goal::Slay => return None,
            Goal::Hold => (
                progress.turned(Vec2::X * HOLD_DISTANCE),
                numbers.hold_radius,
            ),
            Goal::Escort => (self.wagon()?.0, numbers.escort_radius),
            Goal::Fetch if progress.pieces == numbers.pieces => {
                (far(numbers.pieces), numbers.exit_radius)
            }
            // Each wave brings one piece.
            Goal::Fetch if progress.pieces < self.wave() => {
                (far(progress.pieces), numbers.piece_radius)
            }
            Goal::Fetch => return None,
        };
        Some(Beacon { position, radius })
    }

    /// Where a player would head for: the lure for a boss, else the beacon, else a boss to slay.
    pub(crate) fn objective(&self) -> Option<Beacon> {
        let quarry = || {
            let boss = self.chief().filter(|_| self.goal() == Some(Goal::Slay))?;
            Some(Beacon {
                position: boss.position,
                radius: boss.radius * 5.0,
            })
        };
        self.lure().or_else(|| self.beacon()).or_else(quarry)
    }

    pub(super) fn pursue_goal(&mut self) {
        let Some(Beacon { position, radius }) = self.beacon() else {
            return;
        };
        let numbers = &self.table.goal;
        if self.goal() == Some(Goal::Escort) {
            let gnawed = &mut self.progress.gnawed;
            (self.horde).touching(position, numbers.wagon_radius, |_, _| *gnawed += 1);
        }
        if self.hero.position.distance(position) > radius {
            return;
        }
        if self.goal() == Some(Goal::Fetch) && self.progress.pieces < numbers.pieces {
            self.progress.pieces += 1;
            self.events.push(Event::Claimed { position });
        } else {
            self.progress.stood += 1;
        }
    }

    /// How the mission has ended, for a hero who is alive.
    pub(super) fn mission_outcome(&self) -> Option<Outcome> {
        let is_wrecked = self.wagon().is_some_and(|(_, health)| health <= 0.0);
        if self.goal_done() >= 1.0 {
            Some(Outcome::Won)
        } else {
            (is_wrecked || self.ticks_left() == 0).then_some(Outcome::Lost)
        }
    }
}
