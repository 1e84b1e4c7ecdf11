//! Bot motions for `controls walk`: taking one of the avatars to a thing, by the level's navigation
//! map.

use rng::Dice;
use rules::KindSet;

use super::Motion;
use super::explore::{ARRIVAL_DISTANCE, next_x, steering};
use crate::navigation::{NavigationMap, RouteGraph};
use crate::{Arcade, Body, Input};

/// What the planner subtracts, in points, for each tick of the route that is left, and for each
/// shut gate on it.
const ROUTE_TICK_COST: f32 = 0.0012;
const SHUT_GATE_COST: f32 = 1.6;
/// How many tiles above a foothold a thing may be, to be worth jumping for.
const JUMP_REACH_TILES: f32 = 4.0;
const PICKUPS_TRIED: usize = 4;
/// The planner thinks again after this many ticks of a long trip.
const MAX_TRAVEL_TICKS: u32 = 170;

#[derive(Clone, Copy, Debug)]
pub struct Travel {
    /// The index of the avatar that travels.
    avatar_index: usize,
    foothold: usize,
    x: f32,
    /// Whether to arrive with a jump.
    leap: bool,
    ticks: u32,
    attempt: u32,
    /// The bot's mistake: how far from the usual spot it jumps.
    pub takeoff: f32,
}

fn walkers(game: &Arcade) -> impl Iterator<Item = (&Body, &RouteGraph)> {
    game.world
        .of_kinds(game.design().avatars)
        .zip(&NavigationMap::of(game).graphs)
}

/// The first avatar is bound for the first kind of goal, and the second for the second.
fn goal_of(game: &Arcade, avatar_index: usize) -> Option<&Body> {
    let goals = game.design().goals;
    let kind = (0..64)
        .filter(|&it| goals.has(it))
        .take(avatar_index + 1)
        .last()?;
    game.world.of_kinds(KindSet(1 << kind)).next()
}

fn is_on_switch(game: &Arcade, avatar: &Body) -> bool {
    let touched = game.world.contacts.iter().filter(|it| it.0 == avatar.id);
    let mut touched = touched.filter_map(|it| game.world.body(it.1));
    touched.any(|it| game.design().allies.has(it.kind))
}

/// A negative value, which falls with the avatars' distance from their goals and with each gate in
/// their way.
pub fn outlook_bonus(game: &Arcade) -> f32 {
    let (navigation, mut cost) = (NavigationMap::of(game), 0.0);
    for (avatar_index, (avatar, graph)) in walkers(game).enumerate() {
        let foothold = |it: &Body| graph.foothold(it.position, JUMP_REACH_TILES * graph.tile.y);
        let ends = foothold(avatar).zip(goal_of(game, avatar_index).and_then(foothold));
        let Some(route) = ends.and_then(|(from, to)| graph.route(from, to)) else {
            cost += 2.0 * SHUT_GATE_COST;
            continue;
        };
        // A gate that it holds open itself will shut as soon as it sets off.
        let holds_alone = route.gates != 0
            && walkers(game).all(|(it, _)| is_on_switch(game, it) == (it.id == avatar.id));
        let mut shut = 0u64;
        for (_, gate) in (0..)
            .zip(&navigation.gates)
            .filter(|it| route.gates >> it.0 & 1 == 1)
        {
            let now = game.bodies().find(|it| it.position == gate.position);
            let is_shut = now.is_some_and(|it| holds_alone || game.design().solids.has(it.kind));
            shut |= u64::from(is_shut) << gate.kind;
        }
        cost +=
            ROUTE_TICK_COST * f32::from(route.ticks) + SHUT_GATE_COST * shut.count_ones() as f32;
    }
    -cost
}

pub fn add_actions(game: &Arcade, dice: &mut Dice, actions: &mut Vec<Motion>) {
    let design = game.design();
    for (avatar_index, (avatar, graph)) in walkers(game).enumerate() {
        let trip = |thing: &Body| {
            let reach = JUMP_REACH_TILES * graph.tile.y;
            let from = graph.foothold(avatar.position, f32::MAX)?;
            let foothold = graph.foothold(thing.position, reach)?;
            let leap =
                graph.footholds[foothold].y - thing.position.y > avatar.half.y + thing.half.y;
            Some(Travel {
                avatar_index,
                foothold,
                x: thing.position.x,
                leap,
                ticks: u32::from(graph.route(from, foothold)?.ticks) + if leap { 64 } else { 24 },
                attempt: game.attempt,
                takeoff: 0.0,
            })
        };
        let touches = design.kinds[usize::from(avatar.kind)].touches;
        let trips = |kinds: KindSet| {
            let things = game.world.of_kinds(KindSet(kinds.0 & touches.0));
            let mut trips: Vec<_> = things.filter_map(trip).collect();
            trips.sort_by_key(|it| it.ticks);
            trips.into_iter().take(PICKUPS_TRIED)
        };
        actions.extend(
            goal_of(game, avatar_index)
                .and_then(trip)
                .map(Motion::Travel),
        );
        actions.extend(trips(design.allies).map(Motion::Travel));
        actions.extend(trips(design.pickups).map(Motion::Travel));
        // Sometimes also try jumping onto the nearest pickup, since a rule may reward taking it in
        // mid-air.
        let nearest = trips(design.pickups)
            .next()
            .filter(|it| !it.leap && dice.chance(0.7));
        actions.extend(nearest.map(|it| {
            let ticks = it.ticks + 40;
            Motion::Travel(Travel {
                leap: true,
                ticks,
                ..it
            })
        }));
    }
    if actions.is_empty() {
        actions.push(Motion::Wait);
    }
}

impl Travel {
    pub fn duration(self, game: &Arcade) -> u32 {
        match self.attempt == game.attempt {
            true => self.ticks.min(MAX_TRAVEL_TICKS),
            false => 0,
        }
    }

    pub fn is_over(self, game: &Arcade, tick: u32) -> bool {
        tick >= self.ticks || self.attempt != game.attempt
    }

    pub fn input(self, game: &Arcade) -> Option<Input> {
        if self.attempt != game.attempt {
            return None;
        }
        let (world, (avatar, graph)) = (&game.world, walkers(game).nth(self.avatar_index)?);
        let controlled = world.avatar()?;
        let stands = controlled.stood_at == world.time;
        if controlled.id != avatar.id {
            // The avatar in control finishes its jump before the bot switches to the other.
            let steer = if stands { [0, 0] } else { world.input.steer };
            let switch = stands && !world.input.switch;
            return Some(Input {
                switch,
                steer,
                ..Input::default()
            });
        }
        let here = graph.foothold(world.foothold, graph.tile.y / 2.0);
        let leg = here.and_then(|it| Some((graph.footholds[it], graph.route(it, self.foothold)?)));
        let (x, end) = (next_x(avatar), graph.footholds[self.foothold]);
        let on_last_floor = (world.foothold.y - end.y).abs() < 2.0;
        let (aim, jump) = match leg {
            Some((start, route)) if route.jump => {
                let takeoff = start.x + self.takeoff.clamp(-8.0, 8.0);
                let is_off = !stands || (x - takeoff).abs() < ARRIVAL_DISTANCE;
                (if is_off { route.aim } else { takeoff }, is_off)
            }
            Some((_, route)) if route.ticks > 0 && !(on_last_floor && self.is_near(x, graph)) => {
                (route.aim, false)
            }
            _ => (self.x, self.leap && self.is_near(x, graph)),
        };
        Some(Input {
            main: jump && stands && !world.input.main,
            steer: steering(aim - x),
            ..Input::default()
        })
    }

    fn is_near(self, x: f32, graph: &RouteGraph) -> bool {
        (x - self.x).abs() < 1.2 * graph.tile.x
    }
}
