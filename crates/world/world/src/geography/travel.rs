//! Journeys between cities: along routes on a drawn map, and in straight lines on a picture.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use serde::Serialize;
use ts_rs::TS;

use super::open_ground::between;
use crate::model::*;

/// The quickest way between two cities.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export, export_to = "world/")]
pub struct Journey {
    pub km: u32,
    pub days: u32,
    /// Every city on the way, both ends included.
    pub stops: Vec<CityId>,
    /// True when every way is closed, and this is the one to take once it opens.
    pub blocked: bool,
}

/// The quickest journey. `None` if either city is unknown, or no routes join them.
pub fn travel(world: &World, from: &CityId, to: &CityId) -> Option<Journey> {
    let (from, to) = (world.cities.position(from)?, world.cities.position(to)?);
    if let Some(map) = world.map.as_deref().filter(|map| map.picture.is_some()) {
        return travel_on_picture(world, map, &world.cities[from], &world.cities[to]);
    }
    let reached = search(world, from, Some(to));
    let last = reached[to]?;
    let back = |&city: &usize| Some(reached[city]?.previous).filter(|_| city != from);
    let stops = std::iter::successors(Some(to), back).map(|row| world.cities[row].id.clone());
    let mut stops: Vec<_> = stops.collect();
    stops.reverse();
    Some(Journey {
        km: last.km,
        days: last.days,
        stops,
        blocked: last.closed > 0,
    })
}

/// The way to a city by routes. Of two, the better is the lesser.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Reached {
    /// How many closed routes it takes.
    closed: u32,
    pub days: u32,
    pub km: u32,
    city: usize,
    previous: usize,
}

/// The best way from the city in row `from` to each other, until that to `to` is known.
pub fn search(world: &World, from: usize, to: Option<usize>) -> Vec<Option<Reached>> {
    let mut exits = vec![Vec::new(); world.cities.len()];
    for route in world.routes.iter() {
        if let (Some(a), Some(b)) = (
            world.cities.position(&route.a),
            world.cities.position(&route.b),
        ) {
            exits[a].push((b, route));
            exits[b].push((a, route));
        }
    }
    let mut reached = vec![None; exits.len()];
    let mut open = BinaryHeap::from([Reverse(Reached {
        city: from,
        ..Reached::default()
    })]);
    while let Some(Reverse(here)) = open.pop() {
        if reached[here.city].is_some() {
            continue;
        }
        reached[here.city] = Some(here);
        if Some(here.city) == to {
            break;
        }
        for &(next, route) in &exits[here.city] {
            open.push(Reverse(Reached {
                closed: here.closed + u32::from(route.closed_by.is_some()),
                days: here.days.saturating_add(route.days),
                km: here.km.saturating_add(route.km),
                city: next,
                previous: here.city,
            }));
        }
    }
    reached
}

/// Goes straight there or, while the route between the two is closed, by the best third city.
fn travel_on_picture(world: &World, map: &Map, from: &City, to: &City) -> Option<Journey> {
    let closed = world.routes.iter().filter(|it| it.closed_by.is_some());
    let closed: Vec<[&CityId; 2]> = closed.map(|it| [&it.a, &it.b]).collect();
    let is_closed = |leg: &[&City]| {
        let (a, b) = (&leg[0].id, &leg[1].id);
        closed.contains(&[a, b]) || closed.contains(&[b, a])
    };
    let by = |stops: &[&City]| {
        let mut journey = Journey {
            km: 0,
            days: 0,
            stops: stops.iter().map(|city| city.id.clone()).collect(),
            blocked: stops.windows(2).any(is_closed),
        };
        for leg in stops.windows(2) {
            let (km, days) = between(map, leg[0], leg[1])?;
            journey.km = journey.km.saturating_add(km);
            journey.days = journey.days.saturating_add(days);
        }
        Some(journey)
    };
    if from.id == to.id {
        return by(&[from]);
    }
    let straight = by(&[from, to])?;
    if !straight.blocked {
        return Some(straight);
    }
    let detours = world.cities.iter().filter_map(|via| by(&[from, via, to]));
    let shortest = detours.filter(|it| !it.blocked).min_by_key(|it| it.km);
    Some(shortest.unwrap_or(straight))
}
