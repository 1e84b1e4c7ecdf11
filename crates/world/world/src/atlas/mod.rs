//! The map as an atlas page, in SVG.

mod chart;
mod frame;
mod glyphs;
mod labels;
pub mod lettering;
mod lines;
#[cfg(feature = "png")]
mod png;
mod sketch;
mod terrain;

use rng::Vec2;

pub use self::chart::{Chart, Pin, Site, Trail, chart, point_at, site, trail};
pub use self::glyphs::SHAPES;
pub use self::lines::{refined, relaxed, scatter};
#[cfg(feature = "png")]
pub use self::png::{PngError, png};
pub use self::sketch::{Patch, patch, sketch, thumbnail};
use crate::View;
use crate::geography::Grid;
use crate::lore::Lore;
use crate::markup::{Escaped, put};
use crate::model::*;

/// The width of a cell, in units of the drawing.
const CELL: f32 = 14.0;
/// The blank paper to the left of the map and above it. `FOOT` is the paper below it.
const MARGIN: Vec2 = Vec2::new(34.0, 92.0);
const FOOT: f32 = 76.0;
pub const FONTS: &str = "'Libertinus Serif','Palatino Linotype',Palatino,P052,Georgia,serif";
pub const PAPER: &str = "#f6eed8";
pub const INK: &str = "#3a2c1f";
pub const WATER_INK: &str = "#3c6a7c";
pub const BORDER_INK: &str = "#7d2a22";
pub const ROAD_INK: &str = "#7a4a22";

/// What every part of the drawing needs.
struct Page<'a> {
    world: &'a World,
    lore: &'a Lore,
    map: &'a Map,
    grid: Grid,
    /// For each cell, the row of its kingdom. The sea takes that of the nearest land, so that
    /// borders run right up to the coast.
    realms: Vec<Option<u32>>,
    /// Which cells to draw, if not all of them.
    window: Option<Vec<bool>>,
}

impl<'a> Page<'a> {
    fn new(world: &'a World, lore: &'a Lore, map: &'a Map) -> Self {
        Self {
            world,
            lore,
            map,
            grid: Grid::of(map),
            realms: realms(world, map),
            window: None,
        }
    }

    fn shows(&self, cell: Cell) -> bool {
        self.window.as_ref().is_none_or(|it| it[cell as usize])
    }

    fn shows_any(&self, cells: &Cells) -> bool {
        cells.0.iter().any(|&cell| self.shows(cell))
    }

    fn point(&self, cell: Cell) -> Vec2 {
        self.grid.point(cell) * CELL
    }

    fn size(&self) -> Vec2 {
        self.grid.size() * CELL
    }

    fn cell_at(&self, point: Vec2) -> Cell {
        self.grid.cell_at(point / CELL)
    }

    fn word<'k>(&'k self, key: &'k str) -> &'k str {
        self.lore.word(self.world.language(), key)
    }
}

/// Converts a point in cells to a city's stored pin, which is in hundredths of a cell.
pub(crate) fn stored(point: Vec2) -> [u32; 2] {
    [point.x, point.y].map(|cells| (cells * 100.0).round() as u32)
}

/// The map as `view` shows it, or `None` if the world has none yet. With `links`, each city, kingdom and lair
/// leads to its entry on the page that holds the drawing.
pub fn svg(view: &View, lore: &Lore, links: bool) -> Option<String> {
    let world = &view.world;
    let map = world.map.as_deref()?;
    let page = Page::new(world, lore, map);
    let (size, paper) = (
        page.size(),
        page.size() + MARGIN + Vec2::new(MARGIN.x, FOOT),
    );
    let title = lore.phrase(world.language(), "map_of", &[&world.metadata.name]);
    let mut svg = String::new();
    put!(
        svg,
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0:.0} {1:.0}" width="{0:.0}" height="{1:.0}" font-family="{FONTS}" stroke-linejoin="round" stroke-linecap="round"><title>{2}</title>"##,
        paper.x,
        paper.y,
        Escaped(&title)
    );
    put!(
        svg,
        r##"<rect width="100%" height="100%" fill="{PAPER}"/>"##
    );
    put!(
        svg,
        r##"<clipPath id="sheet"><rect width="{:.0}" height="{:.0}"/></clipPath>"##,
        size.x,
        size.y
    );
    svg.push_str(glyphs::SHAPES);
    put!(
        svg,
        r##"<g transform="translate({} {})"><g clip-path="url(#sheet)">"##,
        MARGIN.x,
        MARGIN.y
    );
    let lettering = labels::place_labels(&page, links);
    if let Some(picture) = &map.picture {
        put!(
            svg,
            r#"<image width="{:.0}" height="{:.0}" preserveAspectRatio="none" href="{}"/>"#,
            size.x,
            size.y,
            picture.address()
        );
    } else {
        ground(&mut svg, &page, &lettering);
    }
    layer(&mut svg, "lettering", |svg| svg.push_str(&lettering.svg));
    svg.push_str("</g>");
    layer(&mut svg, "frame", |svg| frame::draw(svg, &page));
    svg.push_str("</g></svg>\n");
    Some(svg)
}

/// Draws all that lies under the names.
fn ground(svg: &mut String, page: &Page, lettering: &lettering::Lettering) {
    terrain::draw(svg, page);
    layer(svg, "relief", |svg| glyphs::scatter(svg, page, lettering));
    layer(svg, "roads", |svg| terrain::draw_ways(svg, page));
}

/// A group that a page or a drawing program can hide by its class.
fn layer(svg: &mut String, name: &str, draw: impl FnOnce(&mut String)) {
    put!(svg, r#"<g class="{name}">"#);
    draw(svg);
    svg.push_str("</g>");
}

fn realms(world: &World, map: &Map) -> Vec<Option<u32>> {
    let grid = Grid::of(map);
    let realm = |id| {
        world
            .kingdoms
            .position(&world.cities.get(id)?.kingdom)
            .map(|row| row as u32)
    };
    let seats: Vec<Option<u32>> = map.seats.iter().map(realm).collect();
    let held = grid.cells().filter(|&cell| map.provinces[cell] > 0);
    let reached = grid.spread(
        held.map(|cell| (map.provinces[cell] as u32 - 1, cell)),
        |_, _| Some(1),
    );
    reached
        .into_iter()
        .map(|reach| seats[reach?.source as usize])
        .collect()
}
