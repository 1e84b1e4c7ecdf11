//! Platforming: taking one of the avatars to a thing, by the level's atlas.

use rng::Dice;
use rules::KindSet;

use super::Move;
use super::atlas::{Atlas, CLOSE, Chart, soon, steering};
use crate::{Arcade, Body, Input};

/// In points, to the planner: a tick of the way that is left, and a shut gate on it.
const TICK_TO_GO: f32 = 0.0012;
const SHUT_GATE: f32 = 1.6;
/// How many tiles above a footing a thing may be, to be worth jumping for.
const REACH: f32 = 4.0;
const PICKUPS_TRIED: usize = 4;
/// The planner thinks again after this many ticks of a long trip.
const LONGEST_LEG: u32 = 170;

#[derive(Clone, Copy, Debug)]
pub struct Travel {
    /// Which avatar, in order.
    who: usize,
    footing: usize,
    x: f32,
    /// Whether to arrive with a jump.
    leap: bool,
    ticks: u32,
    attempt: u32,
    /// How far from the usual spot it takes off.
    pub takeoff: f32,
}

fn walkers(game: &Arcade) -> impl Iterator<Item = (&Body, &Chart)> {
    game.world
        .of_kinds(game.design().avatars)
        .zip(&Atlas::of(game).charts)
}

/// The first avatar is bound for the first kind of goal, and the second for the second.
fn goal_of(game: &Arcade, who: usize) -> Option<&Body> {
    let goals = game.design().goals;
    let kind = (0..64).filter(|&it| goals.has(it)).take(who + 1).last()?;
    game.world.of_kinds(KindSet(1 << kind)).next()
}

fn is_on_switch(game: &Arcade, avatar: &Body) -> bool {
    let touched = game.world.contacts.iter().filter(|it| it.0 == avatar.id);
    let mut touched = touched.filter_map(|it| game.world.body(it.1));
    touched.any(|it| game.design().allies.has(it.kind))
}

/// Less the further the avatars are from their goals, and the more gates bar their way.
pub fn promise(game: &Arcade) -> f32 {
    let (atlas, mut cost) = (Atlas::of(game), 0.0);
    for (who, (avatar, chart)) in walkers(game).enumerate() {
        let footing = |it: &Body| chart.footing(it.position, REACH * chart.tile.y);
        let ends = footing(avatar).zip(goal_of(game, who).and_then(footing));
        let Some(route) = ends.and_then(|(from, to)| chart.route(from, to)) else {
            cost += 2.0 * SHUT_GATE;
            continue;
        };
        // A gate that it holds open itself will shut as soon as it sets off.
        let holds_alone = route.gates != 0
            && walkers(game).all(|(it, _)| is_on_switch(game, it) == (it.id == avatar.id));
        let mut shut = 0u64;
        for (_, gate) in (0..)
            .zip(&atlas.gates)
            .filter(|it| route.gates >> it.0 & 1 == 1)
        {
            let now = game.bodies().find(|it| it.position == gate.position);
            let is_shut = now.is_some_and(|it| holds_alone || game.design().solids.has(it.kind));
            shut |= u64::from(is_shut) << gate.kind;
        }
        cost += TICK_TO_GO * f32::from(route.ticks) + SHUT_GATE * shut.count_ones() as f32;
    }
    -cost
}

pub fn offer(game: &Arcade, dice: &mut Dice, actions: &mut Vec<Move>) {
    let design = game.design();
    for (who, (avatar, chart)) in walkers(game).enumerate() {
        let trip = |thing: &Body| {
            let reach = REACH * chart.tile.y;
            let from = chart.footing(avatar.position, f32::MAX)?;
            let footing = chart.footing(thing.position, reach)?;
            let leap = chart.footings[footing].y - thing.position.y > avatar.half.y + thing.half.y;
            Some(Travel {
                who,
                footing,
                x: thing.position.x,
                leap,
                ticks: u32::from(chart.route(from, footing)?.ticks) + if leap { 64 } else { 24 },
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
        actions.extend(goal_of(game, who).and_then(trip).map(Move::Travel));
        actions.extend(trips(design.allies).map(Move::Travel));
        actions.extend(trips(design.pickups).map(Move::Travel));
        // Now and then the other way to take the nearest, in case the rules care.
        let nearest = trips(design.pickups)
            .next()
            .filter(|it| !it.leap && dice.chance(0.7));
        actions.extend(nearest.map(|it| {
            let ticks = it.ticks + 40;
            Move::Travel(Travel {
                leap: true,
                ticks,
                ..it
            })
        }));
    }
    if actions.is_empty() {
        actions.push(Move::Wait);
    }
}

impl Travel {
    pub fn duration(self, game: &Arcade) -> u32 {
        match self.attempt == game.attempt {
            true => self.ticks.min(LONGEST_LEG),
            false => 0,
        }
    }

    pub fn is_over(self, game: &Arcade, tick: u32) -> bool {
        tick >= self.ticks || self.attempt != game.attempt
    }

    pub fn input(self, game: &Arcade) -> Option<Input> {
        (self.attempt == game.attempt).then_some(())?;
        let (world, (avatar, chart)) = (&game.world, walkers(game).nth(self.who)?);
        let in_hand = world.avatar()?;
        let stands = in_hand.stood == world.time;
        if in_hand.id != avatar.id {
            // A jump under way is finished first.
            let steer = if stands { [0, 0] } else { world.input.steer };
            let switch = stands && !world.input.switch;
            return Some(Input {
                switch,
                steer,
                ..Input::default()
            });
        }
        let here = chart.footing(world.footing, chart.tile.y / 2.0);
        let leg = here.and_then(|it| Some((chart.footings[it], chart.route(it, self.footing)?)));
        let (x, end) = (soon(avatar), chart.footings[self.footing]);
        let on_last_floor = (world.footing.y - end.y).abs() < 2.0;
        let (aim, jump) = match leg {
            Some((spot, route)) if route.jump => {
                let takeoff = spot.x + self.takeoff.clamp(-8.0, 8.0);
                let is_off = !stands || (x - takeoff).abs() < CLOSE;
                (if is_off { route.aim } else { takeoff }, is_off)
            }
            Some((_, route)) if route.ticks > 0 && !(on_last_floor && self.is_near(x, chart)) => {
                (route.aim, false)
            }
            _ => (self.x, self.leap && self.is_near(x, chart)),
        };
        Some(Input {
            main: jump && stands && !world.input.main,
            steer: steering(aim - x),
            ..Input::default()
        })
    }

    fn is_near(self, x: f32, chart: &Chart) -> bool {
        (x - self.x).abs() < 1.2 * chart.tile.x
    }
}
