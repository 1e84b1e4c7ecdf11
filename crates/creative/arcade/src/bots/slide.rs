//! Bot motions for `controls slide`: staying under a thing, or going to a spot.

use rng::Dice;
use rules::KindSet;

use super::Motion;
use crate::{Arcade, Body, Input};

/// The bot steers more gently within this distance of its target.
const SLOWING_DISTANCE: f32 = 12.0;
/// The speed that the bot assumes of a shot, when it aims ahead of a moving thing.
const SHOT_SPEED: f32 = 600.0;

#[derive(Clone, Copy, Debug)]
pub struct Slide {
    target: Target,
    pub offset: f32,
}

#[derive(Clone, Copy, Debug)]
enum Target {
    /// Whichever bouncing shot will arrive first, or else the lowest hazard.
    MostUrgent,
    /// A thing, by its id. Once it has gone, the most urgent one is followed instead.
    Thing(u32),
    Spot(f32),
}

fn next_bouncing_shot(game: &Arcade) -> Option<&Body> {
    let shots = game.noticed(game.design().bouncing_shots);
    let urgency = |it: &Body| it.position.y * it.velocity.y.signum();
    shots.max_by(|a, b| urgency(a).total_cmp(&urgency(b)))
}

/// The things of some kinds that are on screen, and still above the avatar.
fn coming<'a>(
    game: &'a Arcade,
    avatar: &Body,
    kinds: KindSet,
) -> impl Iterator<Item = &'a Body> + use<'a> {
    let heights = 0.0..avatar.position.y;
    game.noticed(kinds)
        .filter(move |it| heights.contains(&it.position.y))
}

/// Where to stand so that a shot meets a thing.
fn aim_at(thing: &Body, avatar: &Body) -> f32 {
    thing.position.x + thing.velocity.x * (avatar.position.y - thing.position.y) / SHOT_SPEED
}

fn most_urgent(game: &Arcade, avatar: &Body) -> Option<f32> {
    let design = game.design();
    if design.bouncing_shots.0 != 0 {
        return next_bouncing_shot(game).map(|it| it.position.x);
    }
    // A hazard that cannot be hit is only something to keep away from.
    let targets = coming(game, avatar, design.hazards).filter(|it| it.health > 0.0);
    let lowest = targets.max_by(|a, b| a.position.y.total_cmp(&b.position.y));
    lowest.map(|it| aim_at(it, avatar))
}

pub fn motions(game: &Arcade, dice: &mut Dice) -> Vec<Motion> {
    let design = game.design();
    let mut targets = vec![(Target::MostUrgent, 0.0)];
    if let Some(avatar) = game.avatar() {
        let lowest = |kinds, most| {
            let mut things: Vec<_> = coming(game, avatar, kinds).collect();
            things.sort_by(|a, b| b.position.y.total_cmp(&a.position.y));
            things
                .into_iter()
                .take(most)
                .map(|it| (Target::Thing(it.id), 0.0))
        };
        if design.bouncing_shots.0 != 0 {
            let side = |low: f32| (low + dice.within(0.0..0.4)) * avatar.half.x;
            targets.extend(
                [-0.8, -0.4, 0.0, 0.4]
                    .map(side)
                    .map(|it| (Target::MostUrgent, it)),
            );
        } else {
            targets.extend(lowest(KindSet(design.hazards.0 | design.goals.0), 4));
        }
        targets.extend(lowest(KindSet(design.pickups.0 | design.allies.0), 2));
        let step = dice.within(30.0..100.0);
        targets.extend([0.0, -step, step].map(|it| (Target::Spot(avatar.position.x + it), 0.0)));
        targets.push((Target::Spot(game.random_point(dice).x), 0.0));
    }
    let slide = |(target, offset)| Motion::Slide(Slide { target, offset });
    targets.into_iter().map(slide).collect()
}

impl Slide {
    pub fn input(self, game: &Arcade) -> Input {
        let way = game.avatar().and_then(|avatar| {
            let goal = match self.target {
                Target::MostUrgent => most_urgent(game, avatar),
                Target::Thing(id) => (game.world.body(id).map(|it| aim_at(it, avatar)))
                    .or_else(|| most_urgent(game, avatar)),
                Target::Spot(x) => Some(x),
            };
            Some(goal? + self.offset - avatar.position.x)
        });
        let steer = (way.unwrap_or(0.0) / SLOWING_DISTANCE).clamp(-1.0, 1.0) * 127.0;
        Input {
            steer: [steer as i8, 0],
            ..Input::default()
        }
    }
}
