//! Where a quest's finale is played, from its script's recipe: a lair's den, or a ground in town.
//!
//! docs/contributing/scripts.md describes the recipes.

use rng::Vec2;
use world::atlas::{BORDER_INK, INK, WATER_INK};
use world::model::{PartKind, Room, SitePlan};

use super::pen::{BOLD, Pen, path, style};
use super::{FLOOR, SHALLOWS, alone, lair, pin};
use crate::geometry::*;
use crate::lair::stations::{STATIONS, radius_of, stations};
use crate::lair::{FLOORS, SQUARE, lines_of};
use crate::land::GROUNDS;

/// In squares, unless a recipe gives its own.
const USUAL_SIZE: Vec2 = xy(16.0, 11.0);
/// The longer side of a small den's map.
const USUAL_DEN: f32 = 8.5 * SQUARE;
/// What is strewn on a floor, which would be taken for a script's props.
const LITTER: [&str; 2] = ["grit", "crack"];
/// The least floor that a station takes, as a radius, so that its letter is clear of the next.
const LETTER_ROOM: f32 = 13.0;

/// The last room of `way`, in a lair. A recipe such as "Y:cage*2 Z" names the letters that are drawn
/// besides X, each with the symbol that stands there, and its scale. T marks the room's treasure.
pub fn den(plan: &SitePlan, way: &[u32], recipe: &str, is_grey: bool) -> Option<String> {
    let (&number, before) = way.split_last()?;
    let mut swept = plan.clone();
    let figures = &mut swept
        .rooms
        .get_mut(number.checked_sub(1)? as usize)?
        .figures;
    figures.retain(|it| !LITTER.contains(&it.kind()));
    let (plan, room) = (&swept, swept.room(number)?);
    let floor = lines_of(&room.figures, &FLOORS).concat();
    let (low, high) = bounds(Some(&floor).filter(|it| it.len() > 2)?);
    let extent = (
        ((low - 14.0) / 10.0).floor() * 10.0,
        ((high + 14.0) / 10.0).ceil() * 10.0,
    );
    let orders = recipe.split(' ').chain(["X"]);
    let orders = Vec::from_iter(orders.map(|it| it.split_once(':').unwrap_or((it, ""))));
    let props = STATIONS.map(|letter| {
        let prop = orders.iter().find(|it| it.0 == letter)?.1;
        let (symbol, scale) = prop.split_once('*').unwrap_or((prop, "1"));
        let scale = scale.parse().unwrap_or(1.0);
        Some((symbol, scale, radius_of(symbol) * scale))
    });
    let from = before.last().copied().unwrap_or(0);
    // The letters stay as large on paper, however large the den is.
    let zoom = ((extent.1 - extent.0).max_element() / USUAL_DEN).clamp(1.0, 1.25);
    let radii = props.map(|it| Some(it?.2.max(LETTER_ROOM)));
    let points = stations(plan, [from, number], radii);
    Some(alone(extent, 1.0, is_grey, &mut |pen| {
        lair::draw(pen, plan, super::extent(plan));
        lair::mark(pen, plan, true);
        let mut pins = Vec::from_iter(hiding_place(room).map(|at| ("T", at, 0.6)));
        for ((letter, prop), at) in STATIONS.into_iter().zip(props).zip(points) {
            match prop {
                None => {}
                Some(("", ..)) => pins.push((letter, at, 0.8)),
                Some((symbol, scale, radius)) => {
                    thing(pen, symbol, at, Vec2::Y * scale);
                    // A letter fits inside a large thing, and would hide a small one.
                    let aside = xy(8.0, -8.0) * zoom * f32::from(radius < 0.9 * SQUARE);
                    pins.push((letter, at + aside, 0.65));
                }
            }
        }
        (pins.into_iter()).for_each(|it| pin(pen, it.0, it.1, it.2 * zoom));
    }))
}

/// Where a room's treasure is, if it has one: at its first piece of furniture.
fn hiding_place(room: &Room) -> Option<Vec2> {
    room.parts.iter().find(|it| it.kind == PartKind::Treasure)?;
    let furniture = room.figures.iter();
    let furniture = furniture.filter(|it| !matches!(it.kind(), "window" | "timber"));
    let first = furniture.flat_map(|it| it.lines()).find(|it| it.len() == 2);
    let floor = || middle(&lines_of(&room.figures, &FLOORS).concat());
    Some(first.map_or_else(floor, |it| it[0]) + xy(7.0, 7.0))
}

/// The ground of a showdown, from a recipe in squares such as "room:5,1,6,4 door:5,2.5 a:7,3".
pub fn ground(recipe: &str, is_grey: bool) -> String {
    let orders = recipe.split(' ').filter_map(|it| it.split_once(':'));
    let numbers = |it: &str| -> Vec<f32> { it.split(',').flat_map(str::parse).collect() };
    let orders: Vec<(&str, Vec<f32>)> = orders.map(|it| (it.0, numbers(it.1))).collect();
    let lines = |kind: &str| -> Vec<Line> {
        let point = |it: &[f32]| xy(it[0], it[1]) * SQUARE;
        let own = orders.iter().filter(|it| it.0 == kind);
        own.map(|it| it.1.chunks_exact(2).map(point).collect())
            .collect()
    };
    let outlines = |kind: &str| {
        let corners = lines(kind).into_iter().filter(|it| it.len() == 2);
        Vec::from_iter(corners.map(|it| closed(&rectangle(it[0], it[0] + it[1]))))
    };
    let areas = |kind: &str| path(&outlines(kind), true);
    let walls = [
        outlines("room"),
        outlines("fence"),
        outlines("block"),
        lines("wall"),
    ]
    .concat();
    // An opening lies along the nearest wall.
    let along = |at: Vec2| {
        let stretches = walls.iter().flat_map(|it| it.windows(2));
        let gap = |it: &&[Vec2]| at.clamp(it[0].min(it[1]), it[0].max(it[1])).distance(at);
        least(stretches, gap).map_or(Vec2::X, |it| (it[1] - it[0]).normalize_or(Vec2::X))
    };
    let size = lines("size").concat().pop().unwrap_or(USUAL_SIZE * SQUARE);
    alone((Vec2::ZERO, size), 1.0, is_grey, &mut |pen| {
        pen.outline(&areas("bank"), GROUNDS[1].1, INK, 0.8);
        pen.fill(&areas("paving"), "#e6dcc2");
        pen.fill(&areas("room"), FLOOR);
        pen.outline(&areas("water"), SHALLOWS, WATER_INK, 1.2);
        pen.outline(&areas("pit"), "#5c4d38", INK, 1.2);
        pen.outline(&areas("planks"), "#e3cd9c", INK, 1.2);
        pen.outline(&areas("block"), "#c9b48a", INK, 1.6);
        grid(pen, size);
        pen.stroke(&areas("fence"), INK, 2.2);
        pen.stroke(&areas("room"), INK, 4.2);
        pen.stroke(&path(&lines("wall"), false), INK, 4.2);
        let dashes = r#"stroke-dasharray="5 5""#;
        pen.dash(&path(&lines("path"), false), BORDER_INK, 2.2, dashes);
        // The letters stay as large on paper, however wide the ground is.
        let scale = (size.x / SQUARE / USUAL_SIZE.x).max(0.85);
        let (letters, things): (Vec<_>, Vec<_>) = orders.iter().partition(|it| it.0.len() == 1);
        for (kind, numbers) in things.into_iter().chain(letters) {
            let (&[x, y] | &[x, y, _]) = &numbers[..] else {
                continue;
            };
            let at = xy(x, y) * SQUARE;
            let leaf = |depth| path(&[turned_box(at, along(at), xy(9.0, depth))], true);
            match *kind {
                "size" => {}
                "door" => pen.outline(&leaf(3.4), "#ecd9ab", INK, 1.2),
                "window" => pen.outline(&leaf(1.8), FLOOR, WATER_INK, 1.0),
                letter if letter.starts_with(char::is_uppercase) => pin(pen, letter, at, scale),
                letter if letter.len() == 1 => {
                    pen.symbol("badge", at, Vec2::Y * scale);
                    pen.text(letter, style(16.0 * scale, BORDER_INK, BOLD), at);
                }
                _ if numbers.len() > 2 => thing(pen, kind, at, Vec2::X),
                _ => thing(pen, kind, at, Vec2::Y),
            }
        }
    })
}

/// Some symbols are drawn for a town's map, where they are far smaller.
fn thing(pen: &mut Pen, kind: &str, at: Vec2, facing: Vec2) {
    let scale = match kind {
        "stall" => 3.2,
        "tree" | "bush" => 2.2,
        _ => 1.0,
    };
    pen.symbol(kind, at, facing * scale);
}

fn grid(pen: &mut Pen, size: Vec2) {
    let steps = |length: f32| (1..(length / SQUARE).ceil() as u32).map(|it| it as f32 * SQUARE);
    let down = steps(size.x).map(|x| [xy(x, 0.0), xy(x, size.y)]);
    let across = steps(size.y).map(|y| [xy(0.0, y), xy(size.x, y)]);
    let lines = path(&Vec::from_iter(down.chain(across)), false);
    pen.dash(&lines, "#8f7f60", 0.5, r#"stroke-opacity=".55""#);
}
