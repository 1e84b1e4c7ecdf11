//! Drawings that are quick to make and to paint: previews of a land, and the part of a map that a
//! brush has just changed.

use rng::Vec2;
use serde::Serialize;
use ts_rs::TS;

use super::lettering::Lettering;
use super::lines::{outlines, polygon};
use super::terrain::{self, LAND, SEA, WASHES};
use super::{CELL, FONTS, INK, MARGIN, Page, glyphs, ground, labels};
use crate::lore::Lore;
use crate::map::Stroke;
use crate::markup::put;
use crate::model::*;

/// How many cells beyond a stroke its patch reaches: the shallows of a new coast are that wide.
const PATCH_MARGIN: f32 = 4.0;

/// A part of the map's ground, with its corner in the units of the whole drawing.
#[derive(Serialize, TS)]
#[ts(export, export_to = "world/")]
pub struct Patch {
    pub svg: String,
    pub corner: [f32; 2],
}

fn picture(corner: Vec2, size: Vec2, draw: impl FnOnce(&mut String)) -> String {
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{:.0} {:.0} {2:.0} {3:.0}" width="{2:.0}" height="{3:.0}" font-family="{FONTS}" stroke-linejoin="round" stroke-linecap="round">"#,
        corner.x, corner.y, size.x, size.y
    );
    draw(&mut svg);
    svg + "</svg>"
}

/// The ground around a stroke, as it is now.
pub fn patch(world: &World, lore: &Lore, stroke: &Stroke) -> Option<Patch> {
    let mut page = Page::new(world, lore, world.map.as_deref()?);
    let (size, reach) = (
        page.size(),
        (stroke.radius as f32 * 1.3 + PATCH_MARGIN) * CELL,
    );
    let points = stroke
        .points
        .iter()
        .map(|&shares| Vec2::from(shares) * size);
    let from = (points.clone().reduce(Vec2::min)? - reach)
        .max(Vec2::ZERO)
        .round();
    let to = (points.reduce(Vec2::max)? + reach).min(size).round();
    // Outlines close at the edge of the window, which must lie far enough out not to show.
    let (least, most) = (from - PATCH_MARGIN * CELL, to + PATCH_MARGIN * CELL);
    let points = page.grid.cells().map(|cell| page.point(cell));
    page.window = Some(points.map(|it| it.clamp(least, most) == it).collect());
    let svg = picture(from, to - from, |svg| {
        svg.push_str(glyphs::SHAPES);
        ground(svg, &page, &Lettering::new(Vec2::ZERO));
    });
    let corner = (from + MARGIN).into();
    Some(Patch { svg, corner })
}

/// The land, kingdoms, routes and cities, to be seen at about a third of the full map's size.
pub fn sketch(world: &World, lore: &Lore) -> Option<String> {
    let page = Page::new(world, lore, world.map.as_deref()?);
    Some(picture(Vec2::ZERO, page.size(), |svg| {
        svg.push_str(glyphs::SHAPES);
        terrain::draw(svg, &page);
        glyphs::scatter_heights(svg, &page);
        terrain::draw_ways(svg, &page);
        let scale = if world.cities.len() > 20 { 1.4 } else { 2.2 };
        svg.push_str(&labels::place_cities(&page, scale).svg);
    }))
}

/// Only the coast and the colours of the land, to be seen as small as a button.
pub fn thumbnail(map: &Map, lore: &Lore) -> String {
    let world = World::default();
    let page = Page::new(&world, lore, map);
    let size = page.size();
    picture(Vec2::ZERO, size, |svg| {
        put!(svg, r#"<rect width="100%" height="100%" fill="{SEA}"/>"#);
        let mut fill = |style: &str, inside: &dyn Fn(Biome) -> bool| {
            let patches = outlines(&page, |cell| inside(map.biome(cell)).then_some(0));
            let line = |it: &(u32, Vec<_>)| polygon(&terrain::midline(&page, &it.1));
            let data: String = patches.iter().map(line).collect();
            put!(svg, r#"<path d="{data}" {style}/>"#);
        };
        let coast =
            format!(r#"fill="{LAND}" stroke="{INK}" stroke-width="16" paint-order="stroke""#);
        fill(&coast, &|it| it != Biome::Sea);
        let heights = [
            (Biome::Hills, "#d2b98a", 1.0),
            (Biome::Mountains, "#a48c6c", 1.0),
        ];
        for (biome, colour, _) in WASHES.into_iter().chain(heights) {
            fill(&format!(r#"fill="{colour}""#), &|it| it == biome);
        }
    })
}
