//! Gives each of a city's places a building on its plan, where such a place would be.

use rng::Vec2;
use world::World;
use world::model::{Figure, Place, Room, SitePlan};

use super::PAGE;
use crate::content::table;
use crate::geometry::*;
use crate::lair::lines_of;

/// More numbers than this would bury the streets.
const MAX_KEYED_PLACES: usize = 99;
/// Keyed buildings are this far apart where they can be, so that their numbers are.
const ELBOW_ROOM: f32 = 52.0;

/// Keys the places that have none yet, and drops the keys of those that are gone. No other moves.
pub fn key_places(world: &World, row: usize, plan: &mut SitePlan) {
    let is_here = |it: &&Place| it.city == world.cities[row].id && !it.is_lair();
    plan.rooms.retain(|room| {
        room.place
            .as_ref()
            .and_then(|id| world.places.get(id))
            .filter(is_here)
            .is_some()
    });
    for place in world.places.iter().filter(is_here) {
        if plan.rooms.len() < MAX_KEYED_PLACES
            && plan
                .rooms
                .iter()
                .all(|it| it.place.as_ref() != Some(&place.id))
        {
            let figure = Figure::new("keyed", building(world, plan, place));
            plan.rooms.push(Room {
                place: Some(place.id.clone()),
                figures: vec![figure],
                ..Room::default()
            });
        }
    }
}

pub fn building(world: &World, plan: &SitePlan, place: &Place) -> Vec<Line> {
    let of = |kinds: &[&str]| lines_of(&plan.figures, kinds);
    let taken: Line = plan
        .rooms
        .iter()
        .flat_map(|it| lines_of(&it.figures, &["keyed"]))
        .map(mean)
        .collect();
    let crowding = |at: Vec2| {
        taken
            .iter()
            .map(|it| (ELBOW_ROOM - it.distance(at)).max(0.0))
            .sum::<f32>()
            * 8.0
    };
    let market = of(&["market"]).first().map_or(PAGE / 2.0, |it| mean(it));
    let quarter = table("quarter")
        .iter()
        .find(|it| it.is_named_in(&place.name));
    let wish = quarter.map_or("road lane", |it| &it.with).split(' ');
    let (manner, wish): (Vec<&str>, Vec<&str>) =
        wish.partition(|it| ["open", "outside"].contains(it));
    let mut dice = world.dice().stream("buildings").stream(place.id.as_ref());

    let landmark = of(&wish[..1])
        .first()
        .map(|it| it[0])
        .filter(|_| ["temple", "castle"].contains(&wish[0]));
    if let Some(at) = landmark.filter(|&at| crowding(at) < ELBOW_ROOM * 5.0) {
        let other = of(&["temple", "castle"])
            .concat()
            .into_iter()
            .find(|&it| it != at);
        let halls = of(&["hall"]).into_iter();
        let own = halls.filter(|it| {
            other.is_none_or(|other| mean(it).distance(at) < mean(it).distance(other))
        });
        return own.map(<[_]>::to_vec).collect();
    }
    // It stands by the first thing of its wish that the city has.
    let near = wish
        .iter()
        .map(|&it| of(&[it]))
        .find(|it| !it.is_empty())
        .unwrap_or_default();
    let marker = |at: Vec2| regular(at, 3.0, 8);
    let spots: Line = match (manner.contains(&"open"), wish[0]) {
        (false, _) => Vec::new(),
        (true, "market") => [&[market][..], &regular(market, 14.0, 6)].concat(),
        (true, "graveyard") if !of(&["graveyard"]).is_empty() => vec![mean(near[0])],
        (true, _) => near.iter().flat_map(|it| divided(it, 20.0)).collect(),
    };
    let markers: Vec<Line> = spots.into_iter().map(marker).collect();
    let (mut houses, is_outside) = (of(&["house"]), manner.contains(&"outside"));
    for mill in of(&["mill"]).into_iter().filter(|_| wish[0] != "mill") {
        houses.retain(|it| !contains(it, mill[0]));
    }
    let is_village = markers.is_empty() && !of(&["bounds"]).is_empty();
    let sites = match markers.is_empty() {
        true => houses.clone(),
        false => markers.iter().map(Vec::as_slice).collect(),
    };
    let limits = of(&["paving", "bounds"]).concat();
    let cost = |site: &&[Vec2]| {
        let at = mean(site);
        let gap = near.iter().map(|it| distance(it, at)).fold(300.0, f32::min);
        let is_cut_off = (at - PAGE / 2.0).abs().cmpgt(PAGE / 2.0 - 40.0).any();
        // However crowded the town is, what belongs in it stays in it.
        let astray = match (is_outside, contains(&limits, at)) {
            (true, true) => 200.0,
            (false, false) => 1e6,
            _ => 0.0,
        };
        // In a village, a house that has no neighbours is a farm.
        let is_near = |it: &&&[Vec2]| it[0].distance(at) < 55.0;
        let is_lone = is_village && !is_outside && houses.iter().filter(is_near).count() < 3;
        gap + 300.0 * f32::from(is_lone) + at.distance(market) * 0.12 - area(site).sqrt() * 2.0
            + dice.within(0.0..22.0)
            + crowding(at)
            + 900.0 * f32::from(is_cut_off)
            + astray
    };
    vec![least(sites, cost).map_or_else(|| marker(market), <[_]>::to_vec)]
}
