//! Bot motions for `controls point`: tapping a thing, or building on a plot.

use rng::{Dice, Vec2};
use rules::KindSet;

use super::{Motion, quantised};
use crate::{Arcade, Input};

/// What the planner counts for a unit of ink, in points. A built thing is worth its price, so the
/// planner builds only for a gain that it can see.
const INK_VALUE: f32 = 0.005;
/// What the planner subtracts for a hazard at full health that has crossed the whole field.
const HAZARD_COST: f32 = 3.0;
/// The chance that the bot builds nothing, while there is a tool that it cannot afford.
const SAVING_CHANCE: f32 = 0.85;
const PLOTS_TRIED: usize = 2;
/// How many things of each kind the bot thinks of tapping.
const THINGS_TRIED: usize = 2;

#[derive(Clone, Copy, Debug)]
pub struct Tap {
    /// The id of the thing to tap, or zero to tap at `offset` itself.
    thing: u32,
    pub offset: Vec2,
    tool: i8,
}

/// The value of the ink and the buildings, less the threat of the hazards.
pub fn outlook_bonus(game: &Arcade) -> f32 {
    let (design, mut worth) = (game.design(), game.world.ink);
    for body in game.bodies() {
        if let Some(tool) = design.tools.iter().find(|it| it.kind == body.kind) {
            let whole = design.kinds[usize::from(body.kind)].health;
            worth += tool.cost
                * if whole > 0.0 {
                    (body.health / whole).min(1.0)
                } else {
                    1.0
                };
        }
    }
    let threats = game.world.of_kinds(design.hazards).map(|it| {
        let crossed = (it.velocity * ((game.world.time - it.born_at) / design.size))
            .length()
            .min(1.0);
        crossed * it.health / design.kinds[usize::from(it.kind)].health.max(1.0)
    });
    INK_VALUE * worth - HAZARD_COST * threats.sum::<f32>()
}

pub fn motions(game: &Arcade, dice: &mut Dice) -> Vec<Motion> {
    let (world, design, mut actions) = (&game.world, game.design(), Vec::new());
    let tap = |thing, offset, tool| {
        Motion::Tap(Tap {
            thing,
            offset,
            tool,
        })
    };
    actions.push(Motion::Wait);
    // Tool -1 does not exist, so a tap that misses its thing builds nothing.
    for kind in (0..64).filter(|&it| game.habits.known.pokes.has(it)) {
        let mut things: Vec<_> = game.noticed(KindSet(1 << kind)).collect();
        dice.shuffle(&mut things);
        actions.extend(
            things
                .iter()
                .take(THINGS_TRIED)
                .map(|it| tap(it.id, Vec2::ZERO, -1)),
        );
    }
    let hazards: Vec<_> = game.noticed(design.hazards).collect();
    // Without saving, the bot would only ever afford the cheapest tool.
    let is_saving = design.tools.iter().any(|it| it.cost > world.ink) && dice.chance(SAVING_CHANCE);
    let affordable = (0..i8::MAX)
        .zip(&design.tools)
        .filter(|it| it.1.cost <= world.ink);
    for (index, _) in affordable.filter(|_| !is_saving) {
        let mut plots = Vec::new();
        for _ in 0..4 * PLOTS_TRIED {
            // Most of the plots tried lie in the path of a hazard.
            let point = match dice.pick(&hazards).filter(|_| dice.chance(0.8)) {
                Some(it) => {
                    let ahead = dice.within(0.1..1.0) * design.size;
                    it.position + it.velocity.normalize_or_zero() * ahead
                }
                None => game.random_point(dice),
            };
            let plot = world.free_plot(point).filter(|it| !plots.contains(it));
            plots.extend(plot);
        }
        actions.extend(plots.iter().take(PLOTS_TRIED).map(|&it| tap(0, it, index)));
    }
    if game.habits.known.spot {
        let near_hazards = hazards.iter().take(3).map(|it| it.position);
        let spots: Vec<_> = near_hazards
            .chain([(); 5].map(|()| game.random_point(dice)))
            .collect();
        actions.extend(spots.into_iter().map(|it| tap(0, it, -1)));
    }
    actions
}

impl Tap {
    pub fn input(self, game: &Arcade, tick: u32) -> Input {
        let anchor = match self.thing {
            _ if tick > 0 => None,
            0 => Some(Vec2::ZERO),
            id => game.world.body(id).map(|it| it.position),
        };
        anchor.map_or_else(Input::default, |anchor| Input {
            pointer: quantised(anchor + self.offset),
            steer: [self.tool, 0],
            ..Input::default()
        })
    }
}
