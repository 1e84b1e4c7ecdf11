//! The small drawings that show the ground: mountains, hills, trees, reeds, dunes and waves.

use rng::Vec2;

use super::lettering::Lettering;
use super::lines::scatter as roll;
use super::{CELL, Page};
use crate::markup::put;
use crate::model::*;

pub const SHAPES: &str = include_str!("shapes.svg");

struct Glyph {
    at: Vec2,
    shape: &'static str,
    scale: f32,
}

pub fn scatter(svg: &mut String, page: &Page, lettering: &Lettering) {
    let (map, grid) = (page.map, page.grid);
    let mut clear: Vec<bool> = grid.cells().map(|cell| page.shows(cell)).collect();
    let ways = page.world.routes.iter().map(|route| &route.cells);
    for &cell in ways
        .chain(map.rivers.iter().map(|river| &river.cells))
        .flat_map(|cells| &cells.0)
    {
        clear[cell as usize] = false;
    }
    let offshore = grid.depth(|cell| map.biome(cell) != Biome::Sea);
    let mut glyphs = mountains(page, &mut clear);
    for cell in grid.cells().filter(|&cell| clear[cell as usize]) {
        let centre = page.point(cell);
        let inland = grid.neighbours(cell).all(|next| map.biome(next).is_land());
        // How many of which shape a cell holds, on average.
        let (shape, density) = match map.biome(cell) {
            Biome::Forest => ("tree", 1.5),
            Biome::Taiga => ("pine", 1.6),
            Biome::Jungle => ("canopy", 1.5),
            Biome::Marsh => ("reeds", 0.55),
            Biome::Desert if inland => ("dune", 0.24),
            Biome::Savanna => ("acacia", 0.1),
            Biome::Grassland => ("tuft", 0.17),
            Biome::Tundra => ("drift", 0.25),
            Biome::Sea if offshore[cell as usize] > 4 => ("wave", 0.016),
            _ => continue,
        };
        let count = (density + roll(centre, 1)) as u32;
        for index in 0..if inland { count } else { count.min(1) } {
            let aside = if count > 1 && inland {
                Vec2::new(0.25, 0.17) * (index as f32 * 2.0 - 1.0)
            } else {
                Vec2::ZERO
            };
            let scale = 0.85 + 0.3 * roll(centre, 2 + index);
            glyphs.push(Glyph {
                at: centre + aside * CELL,
                shape,
                scale,
            });
        }
    }
    glyphs.retain(|glyph| {
        !lettering.hides(
            glyph.at,
            if glyph.shape.starts_with("peak") {
                8.0 * glyph.scale
            } else {
                4.0
            },
        )
    });
    draw(svg, glyphs);
}

/// Draws only the peaks and hills, which cost a page far less to paint than its trees.
pub fn scatter_heights(svg: &mut String, page: &Page) {
    draw(svg, mountains(page, &mut vec![true; page.grid.len()]));
}

fn draw(svg: &mut String, mut glyphs: Vec<Glyph>) {
    glyphs.sort_by(|a, b| a.at.y.total_cmp(&b.at.y));
    for Glyph { at, shape, scale } in glyphs {
        put!(
            svg,
            r##"<use href="#{shape}" transform="translate({:.0} {:.0})scale({scale:.2})"/>"##,
            at.x,
            at.y
        );
    }
}

/// Places peaks and hills from the highest down. Each marks the cells that it covers as no longer
/// clear.
fn mountains(page: &Page, clear: &mut [bool]) -> Vec<Glyph> {
    let map = page.map;
    let high = |&cell: &Cell| matches!(map.biome(cell), Biome::Mountains | Biome::Hills);
    let mut cells: Vec<Cell> = page.grid.cells().filter(high).collect();
    cells.sort_by_key(|&cell| std::cmp::Reverse(map.altitude[cell]));
    let mut glyphs = Vec::new();
    for cell in cells {
        let at = page.point(cell);
        let ashore = page
            .grid
            .neighbours(cell)
            .all(|next| map.biome(next).is_land());
        if !clear[cell as usize] || !ashore {
            continue;
        }
        let (shapes, scale): (&[_], _) = match map.biome(cell) {
            Biome::Mountains => (
                &["peak0", "peak1", "peak2"],
                0.5 + f32::from(map.altitude[cell].min(4000)) / 3300.0,
            ),
            _ => (&["hill0", "hill1"], 0.95),
        };
        let shape = shapes[(roll(at, 1) * shapes.len() as f32) as usize];
        glyphs.push(Glyph {
            at,
            shape,
            scale: scale * (0.88 + 0.24 * roll(at, 2)),
        });
        for near in page.grid.disc(cell, (1.15 * scale).max(1.2)) {
            clear[near as usize] = false;
        }
    }
    glyphs
}
