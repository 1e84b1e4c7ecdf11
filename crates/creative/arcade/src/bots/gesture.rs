//! A timed use of one input, which a puzzle's search adds to a hop or to a sketch.

use rng::Dice;

use super::extra::{Extra, extras};
use super::normal_noise;
use crate::{Arcade, Input, Inputs};

/// The standard deviation of a person's timing, in ticks.
const TIMING_DEVIATION: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gesture {
    pub extra: Extra,
    pub at: u32,
    /// How long it goes on, if it is a hold or a steering.
    pub ticks: u32,
}

/// The rules that are on and that read a button or the pointer, as one bit for each index. The first
/// to read each button is left out, as its everyday use.
pub fn trick_rules(game: &Arcade) -> u128 {
    let readers = |reads: fn(&Inputs) -> bool| {
        let rules = game.design().rule_inputs.iter().enumerate();
        rules
            .filter(|it| reads(it.1))
            .fold(0u128, |set, it| set | 1 << it.0)
    };
    let but_first = |rules: u128| rules & rules.wrapping_sub(1);
    let tricks = but_first(readers(|it| it.main))
        | but_first(readers(|it| it.second))
        | readers(|it| it.hold || it.pointer || it.steer_y);
    tricks & !game.machine.rules_off()
}

impl Gesture {
    /// One for each input that the rules read, at tick 0.
    pub fn all(game: &Arcade, dice: &mut Dice) -> Vec<Self> {
        // Ids change from one attempt to the next, so a plan names a thing by where it is.
        let placed = |extra| match extra {
            Extra::Point(id @ 1.., _) => Some(Extra::Point(0, game.world.body(id)?.position)),
            other => Some(other),
        };
        let gesture = |extra| Self {
            extra,
            at: 0,
            ticks: u32::MAX,
        };
        let extras = extras(game, 2, dice).into_iter();
        extras.filter_map(placed).map(gesture).collect()
    }

    pub fn lasts(self) -> bool {
        self.extra.carried_on() != Extra::None
    }

    /// Whether it is a button that has only its everyday use, so that a press at an odd moment is
    /// unlikely to do anything new.
    pub fn is_plain(self, game: &Arcade) -> bool {
        let tricks = trick_rules(game);
        let rules = game.design().rule_inputs.iter().enumerate();
        let mut read = rules.filter(|it| tricks >> it.0 & 1 == 1).map(|it| it.1);
        match self.extra {
            Extra::Main(_) => !read.any(|it| it.main && !it.hold),
            Extra::Second(_) => !read.any(|it| it.second),
            _ => false,
        }
    }

    /// With a person's mistake.
    pub fn slipped(self, shake: f32, dice: &mut Dice) -> Self {
        Self {
            extra: self.extra.slipped(1, shake, dice),
            ..self.late(normal_noise(dice) * shake)
        }
    }

    /// Later by this many of a person's standard deviations.
    pub fn late(mut self, deviations: f32) -> Self {
        if self.at > 0 || !self.lasts() {
            self.at = (self.at as f32 + deviations * TIMING_DEVIATION).round() as u32;
        }
        self
    }

    pub fn add_to(self, input: Input, game: &Arcade, tick: u32) -> Input {
        match tick.checked_sub(self.at).filter(|&it| it < self.ticks) {
            Some(since) => self.extra.add_to(input, game, since),
            None => input,
        }
    }
}
