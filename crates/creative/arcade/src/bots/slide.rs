//! Bot actions for `controls slide`: staying under a thing, or going to a spot.

use rng::Dice;
use rules::KindSet;

use super::Move;
use crate::vocabulary::EngineEvent;
use crate::{Arcade, Body, Input};

/// The bot steers more gently within this distance of its target.
const SLOWING_DISTANCE: f32 = 12.0;

#[derive(Clone, Copy, Debug)]
pub struct Slide {
    target: Target,
    pub offset: f32,
    /// The tick at which to press the main button.
    press: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
enum Target {
    /// Whichever bouncing shot will arrive first.
    BouncingShot,
    /// A thing, by its id. Once it has gone, the bouncing shot is followed instead.
    Thing(u32),
    Spot(f32),
}

fn next_bouncing_shot(game: &Arcade) -> Option<&Body> {
    let design = game.design();
    let shots = game.world.of_kinds(design.shots);
    let bouncing = shots.filter(|it| design.kinds[usize::from(it.kind)].bounce.is_some());
    let urgency = |it: &Body| it.position.y * it.velocity.y.signum();
    bouncing.max_by(|a, b| urgency(a).total_cmp(&urgency(b)))
}

pub fn add_actions(game: &Arcade, dice: &mut Dice, actions: &mut Vec<Move>) {
    let (design, Some(avatar)) = (game.design(), game.avatar()) else {
        return actions.push(Move::Wait);
    };
    // The lowest things of some kinds that are still above the avatar.
    let coming = |kinds, most| {
        let above = |it: &&Body| (0.0..avatar.position.y).contains(&it.position.y);
        let mut things: Vec<_> = game.world.of_kinds(kinds).filter(above).collect();
        things.sort_by(|a, b| b.position.y.total_cmp(&a.position.y));
        things.into_iter().take(most)
    };
    let mut targets = Vec::new();
    if let Some(shot) = next_bouncing_shot(game) {
        targets.push((Target::BouncingShot, 0.0));
        // Where on the avatar the shot lands matters only once it is coming down.
        if shot.velocity.y > 0.0 {
            let side = |low: f32| (low + dice.within(0.0..0.4)) * avatar.half.x;
            targets.extend(
                [-0.8, -0.4, 0.0, 0.4]
                    .map(side)
                    .map(|it| (Target::BouncingShot, it)),
            );
        }
    } else {
        for thing in coming(KindSet(design.hazards.0 | design.goals.0), 4) {
            let lead = thing.velocity.x * (avatar.position.y - thing.position.y) / 600.0;
            targets.push((Target::Thing(thing.id), lead));
        }
        targets.push((Target::Spot(avatar.position.x), 0.0));
        targets.push((Target::Spot(game.random_point(dice).x), 0.0));
    }
    let prizes = coming(KindSet(design.pickups.0 | design.allies.0), 2);
    targets.extend(prizes.map(|it| (Target::Thing(it.id), 0.0)));
    let slide = |(target, offset), press| {
        Move::Slide(Slide {
            target,
            offset,
            press,
        })
    };
    actions.extend(targets.iter().map(|&it| slide(it, None)));
    if design.listens(EngineEvent::Press) {
        actions.extend(
            targets
                .iter()
                .take(2)
                .map(|&it| slide(it, Some(dice.below(24)))),
        );
    }
}

impl Slide {
    pub fn input(self, game: &Arcade, tick: u32) -> Input {
        let x = |it: &Body| it.position.x;
        let goal = match self.target {
            Target::BouncingShot => next_bouncing_shot(game).map(x),
            Target::Thing(id) => game
                .world
                .body(id)
                .or_else(|| next_bouncing_shot(game))
                .map(x),
            Target::Spot(x) => Some(x),
        };
        let way = goal
            .zip(game.avatar())
            .map_or(0.0, |(goal, it)| goal + self.offset - x(it));
        Input {
            main: self.press == Some(tick),
            steer: [((way / SLOWING_DISTANCE).clamp(-1.0, 1.0) * 127.0) as i8, 0],
            ..Input::default()
        }
    }
}
