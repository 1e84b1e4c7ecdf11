//! The small maps of an evening's pack, as SVG: a town with its scenes, a route, a den, and the
//! ground of a showdown.

use rng::Vec2;
use world::atlas::lettering::{Label, Lettering};
use world::atlas::{BORDER_INK, INK, ROAD_INK, WATER_INK, point_at, relaxed};
use world::journey::Log;
use world::model::{Cell, Figure, Place, Room, SitePlan};
use world::{Grid, World};

pub use super::ground::{den, ground};
use super::lettering::{haloed, keyed_buildings, mark_buildings, spiral};
use super::pen::{BOLD, path};
use super::{FLOOR, SHALLOWS, alone, badge};
use crate::geometry::*;
use crate::land::{GROUNDS, glyph_of, ground_of};
use crate::town::{PAGE, building};

/// A map that is one column wide is drawn this large, so that lettering of 12 units can be read.
const COLUMN: Vec2 = xy(340.0, 170.0);

/// Two numbers that are nearer than this cannot both be read.
const BADGE_GAP: f32 = 15.0;

/// Where a scene is played in a town.
pub struct Pin {
    pub label: String,
    /// One of the city's places by name, or else the name of a building to be found for it.
    pub place: String,
}

/// The part of a city's streets that has `pins` on it. Those on a small map are drawn larger.
pub fn town(
    world: &World,
    mut plan: SitePlan,
    pins: &[Pin],
    is_small: bool,
    is_grey: bool,
) -> String {
    let places = plan.rooms.len();
    for Pin { label, place } in pins {
        // Scenes in one place share a pin.
        let mut pinned = plan.rooms[places..].iter_mut();
        if let Some(room) = pinned.find(|it| it.aloud.eq_ignore_ascii_case(place)) {
            room.name = format!("{} {label}", room.name);
            continue;
        }
        let is_it = |room: &&Room| {
            let own = room.place.as_ref().and_then(|id| world.places.get(id));
            own.is_some_and(|it| it.name.eq_ignore_ascii_case(place))
        };
        let known = plan.rooms.iter().find(is_it).map(|it| it.figures.clone());
        let figures = known.unwrap_or_else(|| {
            let place = Place {
                id: place.clone().into(),
                name: place.clone(),
                ..Place::default()
            };
            vec![Figure::new("keyed", building(world, &plan, &place))]
        });
        plan.rooms.push(Room {
            name: label.clone(),
            aloud: place.clone(),
            figures,
            ..Room::default()
        });
    }
    plan.rooms.drain(..places);
    let (low, high) = bounds(&keyed_buildings(&plan).concat());
    let zoom = ((high - low) / (COLUMN - 70.0)).max_element().max(1.4);
    let size = PAGE.min(COLUMN * if is_small { zoom } else { zoom * 1.15 });
    let corner = (low.midpoint(high) - size / 2.0)
        .min(PAGE - size)
        .max(Vec2::ZERO);
    let extent = (corner.round(), (corner + size).round());
    alone(extent, 1.0, is_grey, &mut |pen| {
        super::town::draw(pen, world, &plan);
        let scale = size.x / if is_small { 400.0 } else { 680.0 };
        mark_buildings(pen, &plan, &mut Lettering::new(PAGE), scale);
    })
}

/// The land that a journey crosses, with the number of each day where it ends. `goal` is named at
/// the last.
pub fn route(world: &World, log: &Log, goal: &str, is_grey: bool) -> Option<String> {
    let map = world.map.as_deref().filter(|_| !log.line.is_empty())?;
    let grid = Grid::of(map);
    let [origin, end] = [0.0, 1.0].map(|it| Vec2::from(point_at(map, [it; 2])));
    let in_cells = |point: [f32; 2]| (Vec2::from(point) - origin) / (end - origin) * grid.size();
    let line: Line = log.line.iter().map(|&it| in_cells(it)).collect();
    let (low, high) = bounds(&line);
    let cell = ((COLUMN - 64.0) / (high - low).max(Vec2::ONE))
        .min_element()
        .min(24.0);
    let drawn = |point: Vec2| (point - low.midpoint(high)) * cell + COLUMN / 2.0;
    let is_shown = |point: Vec2| {
        (point - COLUMN / 2.0)
            .abs()
            .cmplt(COLUMN / 2.0 + cell)
            .all()
    };
    let cells = grid
        .cells()
        .map(|it| (map.biome(it), drawn(grid.point(it))));
    let land: Vec<_> = cells
        .filter(|it| it.0.is_land() && is_shown(it.1))
        .collect();
    let through = |cells: &[Cell]| {
        let line: Line = cells.iter().map(|&it| drawn(grid.point(it))).collect();
        line.iter()
            .any(|&it| is_shown(it))
            .then(|| relaxed(&line, false))
    };
    let way: Line = line.into_iter().map(drawn).collect();
    Some(alone((Vec2::ZERO, COLUMN), 1.0, is_grey, &mut |pen| {
        pen.fill(&path(&[rectangle(Vec2::ZERO, COLUMN)], true), SHALLOWS);
        let patches = GROUNDS.map(|(kind, colour)| {
            let own = land.iter().filter(|it| ground_of(it.0) == kind);
            let discs: Vec<Line> = own.map(|it| regular(it.1, cell * 0.72, 12)).collect();
            (path(&discs, true), colour)
        });
        patches
            .iter()
            .for_each(|it| pen.stroke(&it.0, WATER_INK, 1.6));
        patches.iter().for_each(|it| pen.fill(&it.0, it.1));
        let rivers: Vec<Line> = map
            .rivers
            .iter()
            .filter_map(|it| through(&it.cells.0))
            .collect();
        pen.stroke(&path(&rivers, false), WATER_INK, 1.3);
        let roads: Vec<Line> = world
            .routes
            .iter()
            .filter_map(|it| through(&it.cells.0))
            .collect();
        pen.dash(
            &path(&roads, false),
            ROAD_INK,
            1.0,
            r#"stroke-dasharray="4 3""#,
        );

        let mut names = Lettering::new(COLUMN);
        let camps: Line = log.days.iter().map(|it| drawn(in_cells(it.camp))).collect();
        for &at in divided(&way, 6.0).iter() {
            names.claim(at, Vec2::splat(4.0), Vec2::X);
        }
        camps
            .iter()
            .for_each(|&at| names.claim(at, Vec2::splat(20.0), Vec2::X));
        let cities = world.cities.iter().filter(|it| it.name != goal);
        let cities = cities.filter_map(|it| Some((&*it.name, drawn(grid.city_position(it)?))));
        let cities: Vec<_> = cities.filter(|it| is_shown(it.1)).collect();
        for (name, at) in camps.last().map(|&at| (goal, at)).iter().chain(&cities) {
            let label = Label::new(name, haloed(12.0, INK, BOLD, 0.0));
            let beside =
                [1.0, -1.0].map(|it| (*at + Vec2::X * it * (label.size.x / 2.0 + 15.0), Vec2::X));
            names.claim(*at, Vec2::splat(9.0), Vec2::X);
            names.write(&label, beside.into_iter().chain(spiral(*at, 18.0, 48)));
        }
        let every = (400.0 / cell / cell).ceil().max(2.0) as usize | 1;
        for (biome, at) in land
            .iter()
            .step_by(every)
            .filter(|it| !names.hides(it.1, 7.0))
        {
            pen.symbol(glyph_of(*biome), *at, Vec2::Y * 1.1);
        }
        pen.stroke(&path(&[&way], false), BORDER_INK, 2.4);
        let dots: Vec<Line> = cities.iter().map(|it| regular(it.1, 4.0, 4)).collect();
        pen.outline(&path(&dots, true), INK, FLOOR, 1.0);
        // On a slow way, a day that ends under the next one's number goes without its own.
        for (day, &at) in (1..).zip(&camps) {
            let mut later = camps.iter().skip(day as usize);
            if later.all(|it| it.distance(at) > BADGE_GAP) {
                badge(pen, day, at);
            }
        }
        pen.svg += &names.svg;
    }))
}
