//! The short moves that the planning bot strings together, and the inputs that carry them out.

use std::f32::consts::TAU;

use rng::maths::heading;
use rng::{Dice, Vec2};

use super::habit::Deed;
use crate::bots::safest_tilt;
use crate::{Battle, Input};

/// How long each move lasts.
pub const MOVE_TICKS: u32 = 20;
const HEADINGS: u32 = 3;
/// The most that a person's thumb misses a heading by, in radians.
const MAX_AIM_ERROR: f32 = 0.25;
/// The most ticks by which a person's press comes late.
const MAX_PRESS_DELAY: f32 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Way {
    /// Where a practised player of the plain game would go: clear of danger, and towards crystals.
    Safest,
    Still,
    NearestEnemy,
    NearestCircle,
    Tilt(Vec2),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Button {
    Dash,
    Nova,
}

/// One choice of the planner: a way to go for a third of a second, and perhaps a button.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Move {
    way: Way,
    button: Option<Button>,
    /// The tick of the move in which the button is pressed.
    pressed_at: u32,
}

impl Move {
    const fn new(way: Way, button: Option<Button>) -> Self {
        Self {
            way,
            button,
            pressed_at: 0,
        }
    }

    pub(super) fn without_press(self) -> Self {
        Self::new(self.way, None)
    }
}

impl Battle {
    /// Every way on foot, and then those with a button that is ready.
    pub(super) fn list_moves(&self, dice: &mut Dice, moves: &mut Vec<Move>) {
        let first = dice.within(0.0..TAU);
        let around = |index: u32| Way::Tilt(heading(first + TAU * index as f32 / HEADINGS as f32));
        let mut ways = vec![Way::Safest, Way::Still, Way::NearestEnemy];
        ways.extend((0..HEADINGS).map(around));
        // Only a mod can give a reason to walk into a warning circle.
        if self.machine.is_some() && !self.warnings().is_empty() {
            ways.push(Way::NearestCircle);
        }
        moves.extend(ways.into_iter().map(|way| Move::new(way, None)));
        if self.hero.dash_ready() {
            let ways = [Way::Safest, Way::NearestEnemy, around(0)];
            moves.extend(ways.map(|way| Move::new(way, Some(Button::Dash))));
        }
        if self.hero.nova_ready() {
            moves.push(Move::new(Way::Safest, Some(Button::Nova)));
        }
    }

    /// The moves that a mod is likeliest to give a meaning to, in place of this one.
    pub(super) fn list_deeds(&self, instead_of: &Move, moves: &mut Vec<Move>) {
        let ready = [
            (self.hero.dash_ready(), Button::Dash),
            (self.hero.nova_ready(), Button::Nova),
        ];
        let buttons = ready.into_iter().filter(|it| it.0);
        moves.extend(buttons.map(|it| Move::new(instead_of.way, Some(it.1))));
        if self.machine.is_some() {
            moves.push(Move::new(Way::Still, None));
            if !self.warnings().is_empty() {
                moves.push(Move::new(Way::NearestCircle, None));
            }
        }
    }

    fn tilt_of(&self, way: Way) -> Vec2 {
        let here = self.hero.position;
        let towards = |place: Option<Vec2>| match place {
            Some(place) => (place - here).normalize_or_zero(),
            None => safest_tilt(self),
        };
        match way {
            Way::Safest => safest_tilt(self),
            Way::Still => Vec2::ZERO,
            Way::NearestEnemy => towards(self.horde.nearest(here, self.table.nova.radius)),
            Way::NearestCircle => {
                let circles = self.warnings().iter().map(|it| it.position);
                let distance = |place: &Vec2| place.distance_squared(here);
                towards(circles.min_by(|a, b| distance(a).total_cmp(&distance(b))))
            }
            Way::Tilt(tilt) => tilt,
        }
    }

    /// The move as a person makes it: aimed once, as it begins, a little off and a little late.
    pub(super) fn by_hand(&self, meant: &Move, shake: f32, dice: &mut Dice) -> Move {
        let (way, button) = match self.forced_deed() {
            None => (meant.way, meant.button),
            Some(Deed::Dash) => (meant.way, Some(Button::Dash)),
            Some(Deed::Nova) => (meant.way, Some(Button::Nova)),
            Some(Deed::Stand) => (Way::Still, meant.button),
        };
        let turn = heading(dice.within(-MAX_AIM_ERROR..MAX_AIM_ERROR) * shake);
        Move {
            way: Way::Tilt(turn.rotate(self.tilt_of(way))),
            button,
            pressed_at: (dice.within(0.0..MAX_PRESS_DELAY) * shake) as u32,
        }
    }

    pub(super) fn input_of(&self, chosen: &Move, tick: u32) -> Input {
        let presses = |button| chosen.button == Some(button) && tick == chosen.pressed_at;
        Input {
            dash: presses(Button::Dash),
            nova: presses(Button::Nova),
            // What a card is worth lies beyond the horizon, so the first will do.
            pick: 1,
            ..Input::steer(self.tilt_of(chosen.way))
        }
    }
}
