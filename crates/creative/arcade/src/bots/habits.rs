//! What an experiment has a bot know of, overlook, or do all the time.

use rng::Vec2;
use rules::KindSet;

use super::quantised;
use crate::{Arcade, Body, Controls, Design, Input, Inputs};

/// A forced button goes down once in this many ticks, which is about as fast as a person taps.
const TAP_PERIOD: u32 = 9;
/// A forced hold that must be let go lasts this many ticks.
const HOLD_PERIOD: u32 = 48;
/// A forced tap on a thing, which must be aimed, comes once in this many ticks.
const POKE_PERIOD: u32 = 20;

#[derive(Clone, Copy, Debug, Default)]
pub struct Habits {
    /// The inputs that the rules which are on read. The bot tries no others.
    pub known: Inputs,
    /// The inputs that the bot uses all the time, whatever it plans.
    pub forced: Inputs,
    /// The kinds that the bot does not notice.
    overlooked: KindSet,
}

impl Habits {
    pub fn of(design: &Design) -> Self {
        Self {
            known: design.inputs(),
            ..Self::default()
        }
    }
}

impl Arcade {
    /// Makes any planning bot use these inputs all the time.
    pub fn force(&mut self, inputs: Inputs) {
        self.habits.forced = inputs;
    }

    /// Makes any planning bot play as if things of these kinds were not there.
    pub fn overlook(&mut self, kinds: KindSet) {
        self.habits.overlooked = kinds;
    }

    pub(super) fn notices(&self, body: &Body) -> bool {
        !self.habits.overlooked.has(body.kind) && self.world.is_lit(body)
    }

    /// The things of some kinds that the bot can aim for.
    pub(super) fn noticed(&self, kinds: KindSet) -> impl Iterator<Item = &Body> {
        self.world.of_kinds(kinds).filter(|it| self.notices(it))
    }

    /// `input`, with the forced inputs added.
    pub(super) fn with_forced(&self, mut input: Input) -> Input {
        let forced = self.habits.forced;
        if forced.is_empty() {
            return input;
        }
        let is_beat = |period| self.ticks.is_multiple_of(period);
        input.switch |= forced.second && is_beat(TAP_PERIOD);
        if forced.main {
            input.main = forced.hold || is_beat(TAP_PERIOD);
        }
        input.main &= !(forced.lift && is_beat(HOLD_PERIOD));
        for (steer, is_forced) in input.steer.iter_mut().zip([forced.steer_x, forced.steer_y]) {
            *steer = if is_forced { -127 } else { *steer };
        }
        if is_beat(POKE_PERIOD) && input.pointer.is_none() {
            let on_screen =
                |it: &&Body| it.position.clamp(Vec2::ZERO, self.design().size) == it.position;
            let thing = self
                .noticed(forced.pokes)
                .find(on_screen)
                .map(|it| it.position);
            if let Some(point) = thing.or(forced.spot.then(|| self.design().size / 2.0)) {
                input.pointer = quantised(point);
                // In a game with tools, tool -1 builds nothing.
                input.steer[0] = if self.design().controls == Controls::Point {
                    -1
                } else {
                    input.steer[0]
                };
            }
        }
        input
    }
}
