//! The ways of playing that the search tries, none of them written for one game.

use rng::Dice;

use super::hands::Hands;
use crate::browser::snapshot::Snapshot;
use crate::keys::ARROWS;
use crate::run::Point;

const WASD: [&str; 4] = ["KeyD", "KeyW", "KeyA", "KeyS"];

#[derive(Clone, Debug, PartialEq)]
pub enum Button {
    Key(String),
    Pointer(Point),
}

/// What a pointer goes for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    Controls,
    /// The shapes, pictures and words on the screen.
    Things,
    Anywhere,
}

/// Every time is in frames.
#[derive(Clone, Debug, PartialEq)]
pub enum Tactic {
    Wait,
    /// One press, in answer to words on the screen.
    Answer(Button),
    /// One button, again and again, as for flapping, jumping or charging a shot.
    Rhythm {
        button: Button,
        period: u32,
        /// The share of the period for which it is down.
        held: f32,
        /// How far each period may be from the mean, as a share of it.
        jitter: f32,
        /// A key that is held all the while.
        lean: Option<String>,
    },
    /// Directions at random, and perhaps an action.
    Wander {
        /// Each is held as one, and one that is listed twice is twice as likely.
        directions: Vec<Vec<String>>,
        pace: u32,
        /// Keys are tapped, as on a grid, and not held.
        taps: bool,
        action: Option<Button>,
    },
    /// Any key at all.
    Keys {
        pace: u32,
    },
    /// Types words that are on the screen.
    Type,
    Taps {
        aim: Aim,
        pause: u32,
    },
    Drags {
        aim: Aim,
        length: u32,
        pause: u32,
    },
    /// Moves the pointer about, or keeps it on a thing.
    Sweep {
        aim: Aim,
        pace: u32,
        is_down: bool,
    },
    Forms,
}

/// From `least` to `most`, with each doubling about as likely as the next.
fn any_scale(dice: &mut Dice, least: u32, most: u32) -> u32 {
    let doublings = dice.between(0..=(most / least).ilog2() - 1);
    dice.between(least << doublings..=most.min(least << (doublings + 1)))
}

fn directions(hands: &Hands, dice: &mut Dice) -> Vec<Vec<String>> {
    let names = |set: [&str; 4]| set.iter().filter(|it| hands.is_named(it)).count() >= 2;
    let sets = [
        (&[ARROWS][..], if names(ARROWS) { 6.0 } else { 3.0 }),
        (&[WASD], if names(WASD) { 5.0 } else { 0.7 }),
        (&[ARROWS, WASD], 1.0),
    ];
    let sets = dice
        .pick_weighted(&sets, |it| it.1)
        .map_or(&[][..], |it| it.0);
    // Right, up, left and down are 0 to 3.
    let shapes: [&[&[usize]]; 6] = [
        &[&[0], &[1], &[2], &[3]],
        &[&[0], &[1], &[2], &[3]],
        &[&[0], &[2]],
        &[&[1], &[3]],
        &[&[0], &[0], &[0, 1], &[0, 1], &[2], &[2, 1], &[1]],
        &[&[0], &[1], &[2], &[3], &[0, 1], &[1, 2], &[2, 3], &[3, 0]],
    ];
    let shape = shapes[dice.below(6) as usize].iter();
    let keys = |ways: &[usize]| {
        let keys = sets.iter().flat_map(|set| ways.iter().map(|it| set[*it]));
        keys.map(Into::into).collect()
    };
    shape.map(|it| keys(it)).collect()
}

fn button(view: &Snapshot, hands: &Hands, dice: &mut Dice) -> Button {
    let devices = view.devices;
    if devices.has_pointer() && (!devices.keys || dice.chance(0.3)) {
        let at = (dice.within(0.25..0.75), dice.within(0.3..0.8));
        return Button::Pointer(view.stage.at(at));
    }
    Button::Key(hands.action_key(dice))
}

impl Tactic {
    /// A tactic at random, for the devices that the page listens to.
    pub fn draw(view: &Snapshot, hands: &Hands, is_in_danger: bool, dice: &mut Dice) -> Self {
        let controls = view.landmarks.iter().filter(|it| it.control).count();
        let aims = [
            (Aim::Controls, controls.min(12) as f32),
            (Aim::Things, if view.shapes.is_empty() { 0.5 } else { 3.0 }),
            (Aim::Anywhere, 2.0),
        ];
        let aim = dice
            .pick_weighted(&aims, |it| it.1)
            .map_or(Aim::Anywhere, |it| it.0);
        let rhythm = Self::Rhythm {
            button: button(view, hands, dice),
            period: match dice.chance(0.6) {
                true => dice.between(18..=50),
                false => any_scale(dice, 6, 120),
            },
            held: if dice.chance(0.6) {
                0.1
            } else {
                dice.within(0.3..0.9)
            },
            jitter: dice.within(0.05..0.35),
            lean: (view.devices.keys && dice.chance(0.25))
                .then(|| directions(hands, dice)[0][0].clone()),
        };
        let wander = Self::Wander {
            directions: directions(hands, dice),
            pace: any_scale(dice, 6, 96),
            taps: dice.chance(0.25),
            action: dice.chance(0.6).then(|| button(view, hands, dice)),
        };
        let (pace, pause) = (any_scale(dice, 5, 40), any_scale(dice, 5, 80));
        let (length, is_down) = (any_scale(dice, 40, 400), dice.chance(0.4));
        // Most games that have both are played with the keys, unless they are made of controls.
        let pointer = if view.devices.keys && controls < 8 {
            0.5
        } else {
            1.5
        };
        let steers = ["ArrowLeft", "KeyA", "ArrowDown"]
            .iter()
            .any(|it| hands.is_named(it));
        let is_one_button = !steers && hands.is_named("Space");
        let reflex = if is_in_danger { 2.5 } else { 1.0 };
        let tactics = [
            (Self::Wait, 0.3),
            (rhythm, reflex * if is_one_button { 10.0 } else { 4.0 }),
            (wander, reflex * if is_one_button { 2.0 } else { 6.0 }),
            (Self::Keys { pace }, 1.0),
            (Self::Type, 0.3),
            (Self::Taps { aim, pause }, 6.0 * pointer),
            (Self::Drags { aim, length, pause }, 2.5 * pointer),
            (Self::Sweep { aim, pace, is_down }, 1.5 * pointer),
            (Self::Forms, 5.0),
        ];
        let chosen = dice.pick_weighted(&tactics, |it| it.1 * f32::from(it.0.suits(view)));
        chosen.map_or(Self::Wait, |it| it.0.clone())
    }

    pub fn suits(&self, view: &Snapshot) -> bool {
        let (keys, pointer) = (view.devices.keys, view.devices.has_pointer());
        match self {
            Self::Wait => keys || pointer,
            Self::Answer(button) | Self::Rhythm { button, .. } => match button {
                Button::Key(_) => keys,
                Button::Pointer(_) => pointer,
            },
            Self::Wander { .. } | Self::Keys { .. } | Self::Type => keys,
            Self::Taps { .. } | Self::Drags { .. } | Self::Sweep { .. } => pointer,
            Self::Forms => !view.fields.is_empty(),
        }
    }

    /// The same, at a slightly different pace.
    pub fn varied(&self, dice: &mut Dice) -> Self {
        let mut varied = self.clone();
        if let Self::Rhythm { period: time, .. }
        | Self::Wander { pace: time, .. }
        | Self::Taps { pause: time, .. }
        | Self::Drags { pause: time, .. }
        | Self::Sweep { pace: time, .. } = &mut varied
        {
            *time = ((*time as f32 * dice.within(0.88..1.14)).round() as u32).clamp(5, 150);
        }
        varied
    }
}
