//! What a bot's other hand does while it moves: any input that the rules read, and that the game's
//! controls do not already use for moving.

use rng::{Dice, Vec2};

use super::{aim_error, normal_noise, quantised};
use crate::{Arcade, Controls, Input};

/// The standard deviation of a person's timing, in ticks.
const TIMING_DEVIATION: f32 = 2.0;
const THINGS_TRIED: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Extra {
    None,
    /// Presses the main button at this tick.
    Main(u32),
    /// Presses the second button at this tick.
    Second(u32),
    /// Holds the main button down.
    Hold,
    /// Keeps the main button down after each tap, until it is needed for the next.
    Linger,
    /// Taps a thing, by its id, at an offset. With id zero, it taps the offset itself.
    Point(u32, Vec2),
    /// Steers along each axis that is not zero.
    Steer([i8; 2]),
}

/// The extras that could do something now, with presses timed within `ticks`.
pub fn extras(game: &Arcade, ticks: u32, dice: &mut Dice) -> Vec<Extra> {
    let (known, controls) = (game.habits.known, game.design().controls);
    let moves_by = |any: &[Controls]| any.contains(&controls);
    let mut extras = Vec::new();
    if known.main && controls != Controls::Tap {
        extras.push(Extra::Main(dice.below(ticks - 1)));
    }
    if known.second {
        extras.push(Extra::Second(dice.below(ticks - 1)));
    }
    if known.hold {
        extras.push(Extra::Hold);
        extras.extend((controls == Controls::Tap).then_some(Extra::Linger));
    }
    if controls != Controls::Point {
        let things = game.noticed(known.pokes).take(THINGS_TRIED);
        extras.extend(things.map(|it| Extra::Point(it.id, Vec2::ZERO)));
        extras.extend(known.spot.then(|| Extra::Point(0, game.random_point(dice))));
    }
    if known.steer_x && moves_by(&[Controls::Tap, Controls::Draw]) {
        extras.extend([-127, 127].map(|it| Extra::Steer([it, 0])));
    }
    if known.steer_y && controls != Controls::Steer {
        extras.extend([-127, 127].map(|it| Extra::Steer([0, it])));
    }
    extras
}

impl Extra {
    /// What is left of it once any press is over.
    pub fn carried_on(self) -> Self {
        match self {
            Self::Main(_) | Self::Second(_) | Self::Point(..) => Self::None,
            lasting => lasting,
        }
    }

    /// With a person's mistake. A press stays within the first `ticks`.
    pub fn slipped(mut self, ticks: u32, shake: f32, dice: &mut Dice) -> Self {
        match &mut self {
            Self::Main(at) | Self::Second(at) => {
                let late = normal_noise(dice) * TIMING_DEVIATION * shake;
                *at = ((*at as f32 + late).round() as u32).min(ticks - 1);
            }
            Self::Point(_, offset) => *offset += aim_error(shake, dice),
            Self::None | Self::Hold | Self::Linger | Self::Steer(_) => {}
        }
        self
    }

    /// Adds itself to the input of the moving hand.
    pub fn add_to(self, mut input: Input, game: &Arcade, tick: u32) -> Input {
        match self {
            Self::None | Self::Linger => {}
            Self::Main(at) => input.main |= tick == at,
            Self::Second(at) => input.switch |= tick == at,
            Self::Hold => input.main = true,
            Self::Point(0, spot) if tick == 0 => input.pointer = quantised(spot),
            Self::Point(id, offset) if tick == 0 => {
                let thing = game.world.body(id);
                input.pointer = thing.and_then(|it| quantised(it.position + offset));
            }
            Self::Point(..) => {}
            Self::Steer(steer) => {
                let axes = input.steer.iter_mut().zip(steer);
                axes.filter(|it| it.1 != 0)
                    .for_each(|(axis, way)| *axis = way);
            }
        }
        input
    }
}
