//! Builds a level's navigation map, by trying steps and jumps under the game's own rules.

use rng::Vec2;
use rules::KindSet;

use crate::navigation::{NavigationMap, Route, RouteGraph};
use crate::physics::TICK;
use crate::{Arcade, Body, Input};

/// Footholds beyond this many in a level are left unexplored.
const MAX_FOOTHOLDS: usize = 250;
const MAX_HOP_TICKS: u16 = 120;
/// Long enough for an avatar to come to rest where it was put.
const FALL_TICKS: u32 = 40;
/// The ticks added to the cost of a jump, so that a slightly longer walk is preferred.
const JUMP_PENALTY: u16 = 12;
/// A jump counts only if it works from this far to either side of its foothold.
const JUMP_TOLERANCE: f32 = 4.0;
/// An avatar within this distance of its target has arrived.
pub const ARRIVAL_DISTANCE: f32 = 2.5;

/// The steering that moves an avatar by `way` along x.
pub fn steering(way: f32) -> [i8; 2] {
    [
        if way.abs() < ARRIVAL_DISTANCE {
            0
        } else {
            127 * way.signum() as i8
        },
        0,
    ]
}

/// The avatar's x on the next tick, when a change of steering takes effect.
pub fn next_x(avatar: &Body) -> f32 {
    avatar.position.x + avatar.velocity.x * TICK
}

impl NavigationMap {
    pub fn of(game: &Arcade) -> &Self {
        let level = game.level.min(game.design().levels.len() - 1);
        game.design().levels[level]
            .navigation
            .get_or_init(|| Self::explore(&Arcade::at_level(&game.world.design, 0, level)))
    }

    fn explore(game: &Arcade) -> Self {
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
        let graphs = game.world.of_kinds(design.avatars).map(|avatar| {
            let mut alone = game.clone();
            alone.world.bodies.retain(|it| {
                let is_fixed = !passing.has(it.kind) && it.velocity == Vec2::ZERO;
                it.id == avatar.id || (is_fixed && !is_gate(it))
            });
            alone.world.controlled = avatar.id;
            // The map also covers the far side of any barrier, which a twist may get an avatar past.
            let wanted = KindSet(design.goals.0 | design.pickups.0);
            let landmarks = game.world.of_kinds(wanted).map(|it| it.position);
            let starts = [avatar.position].into_iter().chain(landmarks);
            RouteGraph::explore(alone, starts, &gates)
        });
        Self {
            graphs: graphs.collect(),
            gates,
        }
    }
}

impl RouteGraph {
    fn explore(mut game: Arcade, starts: impl Iterator<Item = Vec2>, gates: &[Body]) -> Self {
        let tile = game.design().levels[game.level].tile;
        let mut graph = Self::new(tile);
        let centred = |at: Vec2| Vec2::new(((at.x / tile.x).floor() + 0.5) * tile.x, at.y);
        for start in starts
            .filter_map(|it| landing(game.clone(), it))
            .map(centred)
        {
            let is_known = (graph.footholds.iter()).any(|it| it.distance(start) < tile.y / 4.0);
            if !is_known && graph.footholds.len() < MAX_FOOTHOLDS / 4 {
                graph.footholds.push(start);
            }
        }
        (0..FALL_TICKS).for_each(|_| game.tick(Input::default()));
        let (mut hops, mut from) = (Vec::new(), 0);
        while let Some(&start) = graph.footholds.get(from) {
            let jumps = [-1, 1, -2, 2, -3, 3, -4, 4].map(|tiles| (tiles, true));
            for (tiles, jump) in [(-1, false), (1, false)].into_iter().chain(jumps) {
                let aim = start.x + tiles as f32 * tile.x;
                let from_off = |off| hop(game.clone(), start + Vec2::X * off, aim, jump, gates);
                let Some((end, route)) = from_off(-JUMP_TOLERANCE) else {
                    continue;
                };
                if jump
                    && from_off(JUMP_TOLERANCE).is_none_or(|it| it.0.distance(end) > tile.y / 4.0)
                {
                    continue;
                }
                let end = centred(end);
                let known = graph
                    .footholds
                    .iter()
                    .position(|it| it.distance(end) < tile.y / 4.0);
                let to = known.unwrap_or(graph.footholds.len());
                if to < MAX_FOOTHOLDS {
                    graph.footholds.extend(known.is_none().then_some(end));
                    hops.push((from, to, route));
                }
            }
            from += 1;
        }
        graph.join(&hops);
        graph
    }
}

/// Where the avatar comes to rest if it is put at `start`. `None` if that ends the attempt.
fn landing(mut game: Arcade, start: Vec2) -> Option<Vec2> {
    let (id, attempt) = (game.avatar()?.id, game.attempt);
    game.world.body_mut(id)?.position = start;
    (0..FALL_TICKS).for_each(|_| game.tick(Input::default()));
    let avatar = game.world.body(id).filter(|_| game.attempt == attempt)?;
    Some(avatar.position)
}

/// Plays one step or jump, and gives the place where it ends. `None` if it loses the attempt or
/// never arrives.
fn hop(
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
    for tick in 0..MAX_HOP_TICKS {
        let before = *game.world.body(id)?;
        game.tick(Input {
            main: jump && tick == 0,
            steer: steering(aim - next_x(&before)),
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
        if tick > 1 && avatar.stood_at == game.world.time {
            if (avatar.position.x - aim).abs() < ARRIVAL_DISTANCE {
                let ticks = tick + 1 + JUMP_PENALTY * u16::from(jump);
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
