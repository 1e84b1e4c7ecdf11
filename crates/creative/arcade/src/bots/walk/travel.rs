//! Bot motions for `controls walk`: taking one of the avatars to a thing, by the level's navigation
//! map.

use rng::Dice;
use rules::KindSet;

use super::explore::{ARRIVAL_DISTANCE, next_x, steering};
use super::hop::stands;
use super::situation::mix;
use crate::bots::Motion;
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
/// In a puzzle, a trip is given up once it is this late.
const SPARE_TICKS: u32 = 30;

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

/// An avatar is bound for a goal that a rule has it touch. If there are several kinds, the first avatar
/// takes the first, and the second the second.
fn goal_of<'a>(game: &'a Arcade, avatar: &Body, avatar_index: usize) -> Option<&'a Body> {
    let design = game.design();
    let goals = match design.goals.0 & design.kinds[usize::from(avatar.kind)].touches.0 {
        0 => design.goals,
        touched => KindSet(touched),
    };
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
    let cost =
        |it: &Way| SHUT_GATE_COST * it.barriers as f32 + ROUTE_TICK_COST * f32::from(it.ticks);
    -ways_home(game).iter().map(cost).sum::<f32>()
}

/// An avatar's way to its goal.
pub struct Way {
    /// How many kinds of shut gate lie on it. Having no route counts as two.
    pub barriers: u32,
    ticks: u16,
}

pub fn ways_home(game: &Arcade) -> Vec<Way> {
    let (navigation, mut ways) = (NavigationMap::of(game), Vec::new());
    for (avatar_index, (avatar, graph)) in walkers(game).enumerate() {
        let foothold = |it: &Body| graph.foothold(it.position, JUMP_REACH_TILES * graph.tile.y);
        let ends = foothold(avatar).zip(goal_of(game, avatar, avatar_index).and_then(foothold));
        let Some(route) = ends.and_then(|(from, to)| graph.route(from, to)) else {
            ways.push(Way {
                barriers: 2,
                ticks: 0,
            });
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
        ways.push(Way {
            barriers: shut.count_ones(),
            ticks: route.ticks,
        });
    }
    ways
}

/// The trips that each avatar could make: to the nearest pickups, then to allies, then to its goal,
/// and then perhaps to its friends.
/// Each comes with a hash of where it ends and of the gates on its way.
pub fn trips(game: &Arcade, visits_friends: bool) -> Vec<(Travel, u64)> {
    let (design, mut all) = (game.design(), Vec::new());
    for (avatar_index, (avatar, graph)) in walkers(game).enumerate() {
        let Some(from) = graph.foothold(avatar.position, f32::MAX) else {
            continue;
        };
        let trip = |thing: &Body| {
            let foothold = graph.foothold(thing.position, JUMP_REACH_TILES * graph.tile.y)?;
            let route = graph.route(from, foothold)?;
            let leap =
                graph.footholds[foothold].y - thing.position.y > avatar.half.y + thing.half.y;
            let trip = Travel {
                avatar_index,
                foothold,
                x: thing.position.x,
                leap,
                ticks: u32::from(route.ticks) + if leap { 64 } else { 24 },
                attempt: game.attempt,
                takeoff: 0.0,
            };
            Some((
                trip,
                mix(&[
                    avatar_index as u64,
                    foothold as u64,
                    leap.into(),
                    route.gates,
                ]),
            ))
        };
        let touches = design.kinds[usize::from(avatar.kind)].touches;
        for (rank, kinds) in [design.pickups, design.allies].into_iter().enumerate() {
            let things = game.noticed(KindSet(kinds.0 & touches.0));
            let mut trips: Vec<_> = things.filter_map(trip).collect();
            trips.sort_by_key(|it| it.0.ticks);
            all.extend(trips.into_iter().take(PICKUPS_TRIED).map(|it| (rank, it)));
        }
        all.extend(
            goal_of(game, avatar, avatar_index)
                .and_then(trip)
                .map(|it| (2, it)),
        );
        let friends = walkers(game).filter(|it| visits_friends && it.0.id != avatar.id);
        all.extend(friends.filter_map(|it| trip(it.0)).map(|it| (3, it)));
    }
    all.sort_by_key(|(rank, (trip, _))| (*rank, trip.ticks));
    all.into_iter().map(|it| it.1).collect()
}

pub fn add_actions(game: &Arcade, dice: &mut Dice, actions: &mut Vec<Motion>) {
    let trips = trips(game, false);
    actions.extend(trips.iter().rev().map(|it| Motion::Travel(it.0)));
    // Sometimes also try jumping onto the nearest thing, since a rule may reward taking it in mid-air.
    if let Some(&(nearest, _)) = trips.first().filter(|it| !it.0.leap && dice.chance(0.7)) {
        actions.push(Motion::Travel(Travel {
            leap: true,
            ticks: nearest.ticks + 40,
            ..nearest
        }));
    }
    if actions.is_empty() {
        actions.push(Motion::Wait);
    }
}

impl Travel {
    pub fn duration(self, game: &Arcade) -> u32 {
        match game.has_left(self.attempt) {
            true => 0,
            false => self.ticks.min(MAX_TRAVEL_TICKS),
        }
    }

    pub fn is_over(self, game: &Arcade, tick: u32) -> bool {
        if !game.design().is_puzzle {
            return tick >= self.ticks || game.has_left(self.attempt);
        }
        // In a puzzle the next move follows at once, so a trip ends on the ground.
        let Some((avatar, graph)) = walkers(game).nth(self.avatar_index) else {
            return true;
        };
        let has_arrived = match self.leap {
            true => tick + 24 >= self.ticks,
            false => {
                (next_x(avatar) - self.x).abs() < ARRIVAL_DISTANCE
                    && (avatar.position.y - graph.footholds[self.foothold].y).abs() < 2.0
                    && game.avatar().is_some_and(|it| it.id == avatar.id)
            }
        };
        let is_down = tick > 1 && stands(game, avatar) && avatar.velocity.y == 0.0;
        tick >= self.ticks + 3 * SPARE_TICKS
            || (is_down && (has_arrived || tick >= self.ticks + SPARE_TICKS))
    }

    pub fn input(self, game: &Arcade) -> Option<Input> {
        if game.has_left(self.attempt) {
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
