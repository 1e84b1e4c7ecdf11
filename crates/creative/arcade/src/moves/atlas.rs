//! Where each avatar can stand in a level and how it gets from one footing to another, learnt by
//! trying steps and jumps under the game's own rules.

use rng::Vec2;
use rules::KindSet;

use crate::physics::TICK;
use crate::{Arcade, Body, Input};

/// Any more footings in a level are left unexplored.
const MOST_FOOTINGS: usize = 250;
const LONGEST_STRIDE: u16 = 120;
/// In ticks: a jump is worth avoiding for a slightly longer walk.
const RISK: u16 = 12;
/// A jump must work from this far to either side of its footing.
const LEEWAY: f32 = 4.0;
/// Within this of its mark, an avatar has arrived.
pub const CLOSE: f32 = 2.5;

#[derive(Debug)]
pub struct Atlas {
    /// The solids that rules name, and so may open. Routes are learnt without them.
    pub gates: Vec<Body>,
    /// One for each avatar that the level starts with, in order.
    pub charts: Vec<Chart>,
}

#[derive(Debug)]
pub struct Chart {
    pub footings: Vec<Vec2>,
    pub tile: Vec2,
    /// From each footing to each.
    routes: Vec<Option<Route>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Route {
    pub ticks: u16,
    /// A bit for each gate on the way.
    pub gates: u64,
    /// The first stride: where to steer, and whether to jump.
    pub aim: f32,
    pub jump: bool,
}

pub fn steering(way: f32) -> [i8; 2] {
    [
        if way.abs() < CLOSE {
            0
        } else {
            127 * way.signum() as i8
        },
        0,
    ]
}

/// Where it will be when a change of steering takes hold.
pub fn soon(avatar: &Body) -> f32 {
    avatar.position.x + avatar.velocity.x * TICK
}

impl Atlas {
    pub fn of(game: &Arcade) -> &Self {
        let level = game.level.min(game.design().levels.len() - 1);
        game.design().levels[level]
            .atlas
            .get_or_init(|| Self::learn(&Arcade::at_level(&game.world.design, 0, level)))
    }

    fn learn(game: &Arcade) -> Self {
        let design = game.design();
        let named: Vec<_> = design
            .document
            .rules()
            .flat_map(|it| it.1.mentions())
            .collect();
        let is_gate = |it: &Body| {
            let name = &design.document.kinds[usize::from(it.kind)].name.text;
            design.solids.has(it.kind) && !design.hazards.has(it.kind) && named.contains(name)
        };
        let gates: Vec<_> = game.bodies().copied().filter(is_gate).take(64).collect();
        let passing = KindSet(design.pickups.0 | design.avatars.0);
        let charts = game.world.of_kinds(design.avatars).map(|avatar| {
            let mut alone = game.clone();
            alone.world.bodies.retain(|it| {
                let is_fixed = !passing.has(it.kind) && it.velocity == Vec2::ZERO;
                it.id == avatar.id || (is_fixed && !is_gate(it))
            });
            alone.world.controlled = avatar.id;
            Chart::learn(alone, &gates)
        });
        Self {
            charts: charts.collect(),
            gates,
        }
    }
}

impl Chart {
    fn learn(mut game: Arcade, gates: &[Body]) -> Self {
        let tile = game.design().levels[game.level].tile;
        let mut chart = Self {
            footings: Vec::new(),
            tile,
            routes: Vec::new(),
        };
        (0..40).for_each(|_| game.tick(Input::default()));
        let centred = |at: Vec2| Vec2::new(((at.x / tile.x).floor() + 0.5) * tile.x, at.y);
        chart
            .footings
            .extend(game.avatar().map(|it| centred(it.position)));
        let (mut strides, mut from) = (Vec::new(), 0);
        while let Some(&start) = chart.footings.get(from) {
            let jumps = [-1, 1, -2, 2, -3, 3, -4, 4].map(|tiles| (tiles, true));
            for (tiles, jump) in [(-1, false), (1, false)].into_iter().chain(jumps) {
                let aim = start.x + tiles as f32 * tile.x;
                let from_off = |off| stride(game.clone(), start + Vec2::X * off, aim, jump, gates);
                let Some((end, route)) = from_off(-LEEWAY) else {
                    continue;
                };
                if jump && from_off(LEEWAY).is_none_or(|it| it.0.distance(end) > tile.y / 4.0) {
                    continue;
                }
                let end = centred(end);
                let known = chart
                    .footings
                    .iter()
                    .position(|it| it.distance(end) < tile.y / 4.0);
                let to = known.unwrap_or(chart.footings.len());
                if to < MOST_FOOTINGS {
                    chart.footings.extend(known.is_none().then_some(end));
                    strides.push((from, to, route));
                }
            }
            from += 1;
        }
        chart.join(&strides);
        chart
    }

    /// The quickest route between every two footings, by relaxing strides until none helps.
    fn join(&mut self, strides: &[(usize, usize, Route)]) {
        let count = self.footings.len();
        self.routes = vec![None; count * count];
        for (goal, routes) in self.routes.chunks_mut(count.max(1)).enumerate() {
            routes[goal] = Some(Route {
                ticks: 0,
                gates: 0,
                aim: self.footings[goal].x,
                jump: false,
            });
            let mut improved = true;
            while std::mem::take(&mut improved) {
                for &(from, to, first) in strides {
                    let Some(rest) = routes[to] else { continue };
                    let ticks = rest.ticks.saturating_add(first.ticks);
                    if routes[from].is_none_or(|it| ticks < it.ticks) {
                        let gates = first.gates | rest.gates;
                        (routes[from], improved) = (
                            Some(Route {
                                ticks,
                                gates,
                                ..first
                            }),
                            true,
                        );
                    }
                }
            }
        }
    }

    pub fn route(&self, from: usize, to: usize) -> Option<Route> {
        self.routes[to * self.footings.len() + from]
    }

    /// The footing at a point, or failing that the nearest below it within `reach`.
    pub fn footing(&self, at: Vec2, reach: f32) -> Option<usize> {
        let mut best = (f32::MAX, None);
        for (index, footing) in self.footings.iter().enumerate() {
            let (aside, below) = ((footing.x - at.x).abs(), footing.y - at.y);
            let cost = 3.0 * aside + below.abs();
            if aside < self.tile.x && (-self.tile.y / 2.0..reach).contains(&below) && cost < best.0
            {
                best = (cost, Some(index));
            }
        }
        best.1
    }
}

/// Where one stride ends, unless it costs the attempt or never arrives.
fn stride(
    mut game: Arcade,
    start: Vec2,
    aim: f32,
    jump: bool,
    gates: &[Body],
) -> Option<(Vec2, Route)> {
    let (id, attempt, mut crossed) = (game.avatar()?.id, game.attempt, 0);
    let avatar = game.world.body_mut(id)?;
    (avatar.position, avatar.velocity) = (start, Vec2::ZERO);
    game.tick(Input::default());
    for tick in 0..LONGEST_STRIDE {
        let before = *game.world.body(id)?;
        game.tick(Input {
            main: jump && tick == 0,
            steer: steering(aim - soon(&before)),
            ..Input::default()
        });
        if game.cleared > 0 {
            // It reached a goal that needs no partner.
            let route = Route {
                ticks: tick + 1,
                gates: crossed,
                aim,
                jump,
            };
            return Some((Vec2::new(aim, start.y), route)).filter(|_| !jump);
        }
        let avatar = game.world.body(id).filter(|_| game.attempt == attempt)?;
        for (index, gate) in gates.iter().enumerate() {
            crossed |= u64::from(avatar.clearance(gate).0 < 0.0) << index;
        }
        if tick > 1 && avatar.stood == game.world.time {
            if (avatar.position.x - aim).abs() < CLOSE {
                let ticks = tick + 1 + RISK * u16::from(jump);
                return Some((
                    avatar.position,
                    Route {
                        ticks,
                        gates: crossed,
                        aim,
                        jump,
                    },
                ));
            } else if avatar.position.x == before.position.x {
                break;
            }
        }
    }
    None
}
