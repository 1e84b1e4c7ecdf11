//! Pointing: tapping a thing, or building on a plot.

use rng::{Dice, Vec2};

use super::{Move, quantised};
use crate::words::Happening;
use crate::{Arcade, Input};

/// In points, to the planner. What is built keeps the worth of its price, so the planner builds
/// only for a gain that it can see.
const INK: f32 = 0.005;
/// How much an unharmed hazard is feared, once it has crossed the whole field.
const THREAT: f32 = 3.0;
/// How often it saves up, while some tool is beyond its means.
const SAVING: f32 = 0.85;
const PLOTS_TRIED: usize = 3;

#[derive(Clone, Copy, Debug)]
pub struct Tap {
    /// The id of the thing to tap, or zero to tap at `offset` itself.
    thing: u32,
    pub offset: Vec2,
    tool: i8,
}

pub fn promise(game: &Arcade) -> f32 {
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
        let crossed = (it.velocity * ((game.world.time - it.born) / design.size))
            .length()
            .min(1.0);
        crossed * it.health / design.kinds[usize::from(it.kind)].health.max(1.0)
    });
    INK * worth - THREAT * threats.sum::<f32>()
}

pub fn offer(game: &Arcade, dice: &mut Dice, actions: &mut Vec<Move>) {
    let (world, design) = (&game.world, game.design());
    let tap = |thing, offset, tool| {
        Move::Tap(Tap {
            thing,
            offset,
            tool,
        })
    };
    actions.push(Move::Wait);
    let mut things: Vec<_> = world.of_kinds(design.pokeable).collect();
    dice.shuffle(&mut things);
    // A tool that does not exist, so that a tap which misses builds nothing.
    actions.extend(things.iter().take(3).map(|it| tap(it.id, Vec2::ZERO, -1)));
    let hazards: Vec<_> = world.of_kinds(design.hazards).collect();
    // Or it would never get past the cheapest tool.
    let is_saving = design.tools.iter().any(|it| it.cost > world.ink) && dice.chance(SAVING);
    let affordable = (0..i8::MAX)
        .zip(&design.tools)
        .filter(|it| it.1.cost <= world.ink);
    for (index, _) in affordable.filter(|_| !is_saving) {
        let mut plots = Vec::new();
        for _ in 0..4 * PLOTS_TRIED {
            // Mostly in some hazard's way.
            let spot = match dice.pick(&hazards).filter(|_| dice.chance(0.8)) {
                Some(it) => {
                    let ahead = dice.within(0.1..1.0) * design.size;
                    it.position + it.velocity.normalize_or_zero() * ahead
                }
                None => game.spot(dice),
            };
            let plot = world.free_plot(spot).filter(|it| !plots.contains(it));
            plots.extend(plot);
        }
        actions.extend(plots.iter().take(PLOTS_TRIED).map(|&it| tap(0, it, index)));
    }
    if design.listens(Happening::Point) {
        actions.extend((0..32).map(|_| tap(0, game.spot(dice), -1)));
    }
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
