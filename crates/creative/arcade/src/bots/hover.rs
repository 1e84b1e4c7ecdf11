//! Bot actions for `controls tap`: tapping to stay level with the next goal or pickup.

use rng::Dice;

use super::Move;
use crate::physics::TICK;
use crate::{Arcade, Body, Input};

/// Nobody taps faster than seven times a second.
const MIN_TAP_INTERVAL: f32 = 8.0 * TICK;

/// After `wait` ticks, tap whenever the avatar sinks `slack` below the next goal or pickup.
#[derive(Clone, Copy, Debug)]
pub struct Hover {
    prize: bool,
    pub slack: f32,
    wait: u32,
}

pub fn add_actions(game: &Arcade, dice: &mut Dice, actions: &mut Vec<Move>) {
    let hover = |prize, slack, wait| Move::Hover(Hover { prize, slack, wait });
    actions.push(hover(false, 30.0, 0));
    for low in [20.0, 35.0, 5.0, 50.0, -10.0] {
        actions.push(hover(false, low + dice.within(0.0..15.0), 0));
    }
    actions.push(hover(false, 30.0, dice.between(8..=30)));
    if game.world.of_kinds(game.design().pickups).next().is_some() {
        actions.extend([10.0, 30.0].map(|low| hover(true, low + dice.within(0.0..20.0), 0)));
    }
}

impl Hover {
    pub fn input(self, game: &Arcade, tick: u32) -> Input {
        let ready =
            tick >= self.wait && !game.world.input.main && game.world.rest >= MIN_TAP_INTERVAL;
        Input {
            main: ready && self.has_sunk(game).unwrap_or(true),
            ..Input::default()
        }
    }

    fn has_sunk(self, game: &Arcade) -> Option<bool> {
        let (world, design) = (&game.world, game.design());
        let avatar = world.avatar()?;
        let ahead = |it: &&Body| it.position.x + it.half.x + avatar.half.x > avatar.position.x;
        let mut target: Option<&Body> = None;
        for body in game.bodies().filter(ahead) {
            // A pickup is preferred to the goal that it sits in.
            let (wanted, lead) = match self.prize && design.pickups.has(body.kind) {
                true => (true, 1.0),
                false => (design.goals.has(body.kind), 0.0),
            };
            if wanted && target.is_none_or(|it| body.position.x - lead < it.position.x) {
                target = Some(body);
            }
        }
        let level = target.map_or(design.size.y / 2.0, |it| it.position.y);
        Some((avatar.position.y - level) * (world.down.y * world.gravity).signum() > self.slack)
    }
}
