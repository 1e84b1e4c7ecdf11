//! Bot motions for `controls tap`: tapping to stay level with something.

use rng::Dice;
use rules::KindSet;

use super::Motion;
use crate::physics::TICK;
use crate::{Arcade, Body, Input};

/// Nobody taps faster than seven times a second.
const MIN_TAP_INTERVAL: f32 = 8.0 * TICK;
/// A slack that the avatar never sinks to, so that it does not tap at all.
const COASTING: f32 = 1e4;

/// Tap whenever the avatar sinks `slack` below its target.
#[derive(Clone, Copy, Debug)]
pub struct Hover {
    /// Whether a pickup is a target, as well as the next goal.
    prize: bool,
    /// Whether to hold the button for as long as the avatar is too low, in place of tapping.
    thrusts: bool,
    pub slack: f32,
}

pub fn motions(game: &Arcade, dice: &mut Dice) -> Vec<Motion> {
    let hover = |prize, thrusts, slack| {
        Motion::Hover(Hover {
            prize,
            thrusts,
            slack,
        })
    };
    let mut motions = vec![hover(false, false, 30.0)];
    for range in [
        10.0..30.0,
        30.0..50.0,
        -25.0..10.0,
        50.0..130.0,
        -120.0..-25.0,
    ] {
        motions.push(hover(false, false, dice.within(range)));
    }
    motions.push(hover(false, false, COASTING));
    if game.noticed(game.design().pickups).next().is_some() {
        motions.extend([10.0, 30.0].map(|low| hover(true, false, low + dice.within(0.0..20.0))));
    }
    if game.habits.known.hold {
        motions.push(hover(false, true, dice.within(-20.0..30.0)));
    }
    motions
}

impl Hover {
    /// A player who `lingers` lets go of the button only to tap it again.
    pub fn input(self, game: &Arcade, lingers: bool) -> Input {
        let is_ready = self.thrusts || game.world.rest >= MIN_TAP_INTERVAL;
        let (wants, is_down) = (
            is_ready && self.has_sunk(game).unwrap_or(true),
            game.world.input.main,
        );
        Input {
            main: match (self.thrusts, lingers) {
                (true, _) => wants,
                (false, true) => wants != is_down,
                (false, false) => wants && !is_down,
            },
            ..Input::default()
        }
    }

    fn has_sunk(self, game: &Arcade) -> Option<bool> {
        let (world, design) = (&game.world, game.design());
        let avatar = world.avatar()?;
        let ahead = |it: &&Body| it.position.x + it.half.x + avatar.half.x > avatar.position.x;
        let prizes = if self.prize { design.pickups.0 } else { 0 };
        // A pickup is preferred to the goal that it sits in.
        let distance = |it: &Body| it.position.x - f32::from(design.pickups.has(it.kind));
        let targets = game.noticed(KindSet(design.goals.0 | prizes)).filter(ahead);
        let target = targets.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let level = target.map_or(design.size.y / 2.0, |it| it.position.y);
        Some((avatar.position.y - level) * (world.down.y * world.gravity).signum() > self.slack)
    }
}
