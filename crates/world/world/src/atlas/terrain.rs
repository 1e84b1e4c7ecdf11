//! Draws the colours and lines of the map: sea, land, kingdoms, rivers, borders and roads.

use rng::Vec2;

use super::lines::{Side, across, curve, outlines, polygon, refined, relaxed};
use super::{BORDER_INK, CELL, INK, Page, ROAD_INK, WATER_INK, layer};
use crate::geography::Grid;
use crate::markup::put;
use crate::model::*;

pub const SEA: &str = "#a9c6c6";
const SHALLOWS: &str = "#cfe1d8";
pub const LAND: &str = "#efe3bd";
/// The wash of each biome of the lowland, and how opaque it is.
pub const WASHES: [(Biome, &str, f32); 8] = [
    (Biome::Grassland, "#cdd396", 0.5),
    (Biome::Savanna, "#e0cd86", 0.5),
    (Biome::Desert, "#f0cf93", 0.8),
    (Biome::Tundra, "#f4f5f0", 0.95),
    (Biome::Marsh, "#9fb8a0", 0.65),
    (Biome::Taiga, "#9db597", 0.7),
    (Biome::Forest, "#a5bb7e", 0.7),
    (Biome::Jungle, "#86b07a", 0.75),
];
const REALM_COLOURS: [&str; 8] = [
    "#c4452f", "#3f6fb0", "#d9a018", "#83479e", "#2b8f77", "#d06a9b", "#7f8f1f", "#d9731f",
];

pub fn draw(svg: &mut String, page: &Page) {
    let size = page.size();
    let coasts = shores(page, |cell| page.map.biome(cell) != Biome::Sea);
    let coast: String = coasts.iter().map(|shore| polygon(&shore.line)).collect();
    put!(
        svg,
        r##"<defs><path id="coast" d="{coast}"/></defs><clipPath id="land"><use href="#coast"/></clipPath>"##
    );
    put!(
        svg,
        r##"<rect width="{:.0}" height="{:.0}" fill="{SEA}"/><g fill="none">"##,
        size.x,
        size.y
    );
    let rough = |shore: &Shore| {
        curve(
            &shore.line.iter().step_by(4).copied().collect::<Vec<_>>(),
            true,
        )
    };
    put!(
        svg,
        r##"<defs><path id="rough" d="{}"/></defs>"##,
        coasts.iter().map(rough).collect::<String>()
    );
    // Wide strokes of the coast, each inside the last, make the shallows and an engraver's ripples.
    for (width, colour) in [
        (84.0, "#aecac8"),
        (56.0, "#b4cfcb"),
        (35.0, "#9dbcbe"),
        (33.6, "#bbd4ce"),
        (20.0, "#96b6b9"),
        (18.6, "#c4dad3"),
        (9.0, "#8aadb2"),
        (7.6, SHALLOWS),
    ] {
        // A wide stroke hides the detail that makes it slow to draw.
        let line = if width > 10.0 { "rough" } else { "coast" };
        put!(
            svg,
            r##"<use href="#{line}" stroke="{colour}" stroke-width="{width}"/>"##
        );
    }
    put!(
        svg,
        r##"</g><use href="#coast" fill="{LAND}"/><g clip-path="url(#land)">"##
    );
    layer(svg, "biomes", |svg| draw_biomes(svg, page));
    layer(svg, "borders", |svg| kingdoms(svg, page, &coasts));
    layer(svg, "rivers", |svg| rivers(svg, page));
    let lakes = shores(page, |cell| page.map.biome(cell) == Biome::Lake);
    let lakes: String = lakes.iter().map(|shore| polygon(&shore.line)).collect();
    put!(
        svg,
        r##"<path d="{lakes}" fill="#bbd4ce" stroke="{WATER_INK}" stroke-width="1.1"/></g>"##
    );
    put!(
        svg,
        r##"<use href="#coast" fill="none" stroke="{INK}" stroke-width="1.3"/>"##
    );
}

pub fn midline(page: &Page, sides: &[Side]) -> Vec<Vec2> {
    sides.iter().map(|&side| across(page, side, 0.5)).collect()
}

struct Shore {
    sides: Vec<Side>,
    /// Four points for each side.
    line: Vec<Vec2>,
}

fn shores(page: &Page, inside: impl Fn(Cell) -> bool) -> Vec<Shore> {
    let trace = |(_, sides): (u32, Vec<Side>)| {
        let line = relaxed(&midline(page, &sides), true);
        Shore {
            sides,
            line: refined(&refined(&line, true, 0.3), true, 0.2),
        }
    };
    outlines(page, |cell| inside(cell).then_some(0))
        .into_iter()
        .map(trace)
        .collect()
}

/// Soft patches of colour for the biomes, and darker ground as it rises.
fn draw_biomes(svg: &mut String, page: &Page) {
    let map = page.map;
    let mut wash = |colour: &str, opacity: f32, inside: &dyn Fn(Cell) -> bool| {
        let patches = outlines(page, |cell| inside(cell).then_some(0));
        let soft = |(_, sides): &(u32, Vec<Side>)| {
            curve(&relaxed(&relaxed(&midline(page, sides), true), true), true)
        };
        let data: String = patches
            .iter()
            .filter(|patch| patch.1.len() > 10)
            .map(soft)
            .collect();
        // Two faint strokes feather the edge, at far less cost than a filter.
        let id = colour.trim_start_matches('#');
        put!(
            svg,
            r##"<defs><path id="w{id}" d="{data}"/></defs><g stroke="{colour}" stroke-opacity="{:.2}">"##,
            opacity / 4.0
        );
        put!(
            svg,
            r##"<use href="#w{id}" stroke-width="20" fill="{colour}" fill-opacity="{:.2}"/>"##,
            opacity * 0.8
        );
        put!(
            svg,
            r##"<use href="#w{id}" stroke-width="9" fill="none"/></g>"##
        );
    };
    for (biome, colour, opacity) in WASHES {
        wash(colour, opacity, &|cell| map.biome(cell) == biome);
    }
    wash("#d2b98a", 0.55, &|cell| {
        matches!(map.biome(cell), Biome::Hills | Biome::Mountains)
    });
    wash("#b39c7c", 0.5, &|cell| map.biome(cell) == Biome::Mountains);
}

/// Draws a band of colour inside each kingdom's border, and one dashed line along the border.
fn kingdoms(svg: &mut String, page: &Page, coasts: &[Shore]) {
    let count = page.world.kingdoms.len();
    let (mut shapes, mut neighbours) = (vec![String::new(); count], vec![Vec::new(); count]);
    let mut borders = String::new();
    let realm = |cell: Option<Cell>| page.realms[cell? as usize];
    for (own, sides) in outlines(page, |cell| page.realms[cell as usize]) {
        let line = relaxed(&relaxed(&midline(page, &sides), true), true);
        shapes[own as usize] += &curve(&line, true);
        let mut start = 0;
        for run in sides.chunk_by(|a, b| realm(a.1) == realm(b.1)) {
            let other = realm(run[0].1);
            if run[0].1.is_some() && other < Some(own) {
                neighbours[own as usize].extend(other);
                borders += &curve(&line[start..line.len().min(start + run.len() + 1)], false);
            }
            start += run.len();
        }
    }
    let mut beaches = vec![String::new(); count];
    for Shore { sides, line } in coasts {
        let mut start = 0;
        for run in sides.chunk_by(|a, b| realm(Some(a.0)) == realm(Some(b.0))) {
            let end = start + 4 * run.len();
            if let Some(own) = realm(Some(run[0].0)) {
                beaches[own as usize] += &curve(
                    &line[start..end]
                        .iter()
                        .step_by(2)
                        .copied()
                        .collect::<Vec<_>>(),
                    false,
                );
            }
            start = end;
        }
    }
    let mut colours: Vec<usize> = Vec::new();
    for (row, shape) in shapes.iter().enumerate() {
        let unlike = |colour: &usize| {
            neighbours[row]
                .iter()
                .all(|&other| colours[other as usize] != *colour)
        };
        let colour = (row..row + REALM_COLOURS.len())
            .map(|n| n % REALM_COLOURS.len())
            .find(unlike);
        colours.push(colour.unwrap_or(0));
        let colour = REALM_COLOURS[colours[row]];
        put!(
            svg,
            r##"<defs><path id="k{row}" d="{shape}"/></defs><clipPath id="in{row}"><use href="#k{row}"/></clipPath>"##
        );
        put!(
            svg,
            r##"<g clip-path="url(#in{row})" fill="none" stroke="{colour}" stroke-opacity=".13"><use href="#k{row}" stroke-width="26" fill="{colour}" fill-opacity=".05"/>"##
        );
        put!(
            svg,
            r##"<use href="#k{row}" stroke-width="15"/><use href="#k{row}" stroke-width="7" stroke-opacity=".25"/><path d="{}" stroke-width="9" stroke-opacity=".26"/></g>"##,
            beaches[row]
        );
    }
    put!(
        svg,
        r##"<path d="{borders}" fill="none" stroke="{BORDER_INK}" stroke-width="1.5" stroke-dasharray="8 4 .5 4"/>"##
    );
}

/// The line of a river, before its meanders.
pub fn river_line(page: &Page, river: &River) -> Vec<Vec2> {
    relaxed(
        &river
            .cells
            .0
            .iter()
            .map(|&cell| page.point(cell))
            .collect::<Vec<_>>(),
        false,
    )
}

fn rivers(svg: &mut String, page: &Page) {
    let mut drawn = vec![None; page.grid.len()];
    let mut data = String::new();
    for river in page
        .map
        .rivers
        .iter()
        .filter(|it| page.shows_any(&it.cells))
    {
        let mut line = river_line(page, river);
        // A tributary ends on the line that its river really took.
        for (point, &cell) in line.iter_mut().zip(&river.cells.0) {
            *point = *drawn[cell as usize].get_or_insert(*point);
        }
        let line = refined(&refined(&line, false, 0.2), false, 0.05);
        let widest = (0.35 + (river.flow as f32).sqrt() * 0.07).min(2.2);
        let bank = |index: usize, side: f32| {
            let along = line[(index + 1).min(line.len() - 1)] - line[index.saturating_sub(1)];
            let width = 0.2 + widest * index as f32 / line.len() as f32;
            line[index] + along.perp().normalize_or_zero() * width * side
        };
        let (left, right) = (
            (0..line.len()).map(|i| bank(i, 1.0)),
            (0..line.len()).rev().map(|i| bank(i, -1.0)),
        );
        data += &polygon(&left.chain(right).collect::<Vec<_>>());
    }
    put!(svg, r##"<path d="{data}" fill="#4f8296"/>"##);
}

/// The SVG attributes of a sea lane, or else of a road.
pub fn way_style(by_sea: bool) -> String {
    match by_sea {
        false => {
            format!(r#"fill="none" stroke="{ROAD_INK}" stroke-width="1.5" stroke-dasharray="5 4""#)
        }
        true => format!(
            r#"fill="none" stroke="{WATER_INK}" stroke-width="1.7" stroke-dasharray=".1 5.5""#
        ),
    }
}

/// The line of a route, with a point for each of its cells.
pub fn way(grid: Grid, route: &Route) -> Vec<Vec2> {
    let mut line: Vec<Vec2> = route
        .cells
        .0
        .iter()
        .map(|&cell| grid.point(cell) * CELL)
        .collect();
    for _ in 0..if route.kind == RouteKind::Road { 2 } else { 6 } {
        line = relaxed(&line, false);
    }
    line
}

pub fn draw_ways(svg: &mut String, page: &Page) {
    let mut data = [String::new(), String::new()];
    let mut closures = String::new();
    let mut drawn_steps = std::collections::HashSet::new();
    for route in page
        .world
        .routes
        .iter()
        .filter(|it| page.shows_any(&it.cells))
    {
        let cells = &route.cells.0;
        let line = way(page.grid, route);
        // A stretch that two routes share is drawn once, or their dashes would fill each other in.
        let step = |pair: &[Cell]| {
            let afloat = pair.iter().any(|&cell| !page.map.biome(cell).is_land());
            drawn_steps
                .insert((pair[0].min(pair[1]), pair[0].max(pair[1])))
                .then_some(afloat)
        };
        let mut start = 0;
        for run in cells
            .windows(2)
            .map(step)
            .collect::<Vec<_>>()
            .chunk_by(PartialEq::eq)
        {
            if let Some(afloat) = run[0] {
                data[usize::from(afloat)] += &curve(&line[start..=start + run.len()], false);
            }
            start += run.len();
        }
        if route.closed_by.is_some() {
            let middle = line[line.len() / 2];
            put!(
                closures,
                r##"<use href="#closed" x="{:.1}" y="{:.1}"/>"##,
                middle.x,
                middle.y
            );
        }
    }
    put!(
        svg,
        r##"<path d="{}" fill="none" stroke="{LAND}" stroke-width="4" stroke-opacity=".6"/>"##,
        data[0]
    );
    put!(
        svg,
        r##"<path d="{}" {}/><path d="{}" {}/>{closures}"##,
        data[0],
        way_style(false),
        data[1],
        way_style(true)
    );
}
