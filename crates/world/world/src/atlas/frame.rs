//! The margins of the page: its frame, title, key and scale, the compass, and the party's flag.

use rng::Vec2;

use super::lettering::{Label, Lettering, Style};
use super::{BORDER_INK, CELL, INK, PAPER, Page, terrain};
use crate::markup::put;
use crate::model::{Biome, Cell};

const SMALL: Style = Style {
    size: 15.0,
    colour: INK,
    face: "",
    spacing: 0.0,
    halo: false,
};

/// The party's marker, with the foot of its pole at the origin.
const FLAG: &str = r##"<path d="M0 0V-36H-23L-17-29-23-22H0" fill="#1f6fd0"/>"##;

pub fn draw(svg: &mut String, page: &Page) {
    let size = page.size();
    let mut border = |out: f32, attributes: &str| {
        let (width, height) = (size.x + 2.0 * out, size.y + 2.0 * out);
        put!(
            svg,
            r#"<rect x="-{out}" y="-{out}" width="{width:.0}" height="{height:.0}" fill="none" stroke="{INK}" stroke-linejoin="miter" stroke-linecap="butt" {attributes}/>"#
        );
    };
    border(0.0, r#"stroke-width="1""#);
    border(2.5, r#"stroke-width="5" stroke-dasharray="42 42""#);
    border(5.0, r#"stroke-width="1""#);
    border(10.0, r#"stroke-width="2""#);

    let name = page.world.metadata.name.to_uppercase();
    let title = Label::new(
        &name,
        Style {
            size: 36.0,
            spacing: 0.18,
            ..SMALL
        },
    );
    *svg += &title.svg(Vec2::new(size.x / 2.0, -48.0), Vec2::X);
    let dateline = page.world.dateline();
    let date = Label::new(
        &dateline,
        Style {
            face: r#"font-style="italic""#,
            size: 17.0,
            ..SMALL
        },
    );
    *svg += &date.svg(Vec2::new(size.x - date.size.x / 2.0, -24.0), Vec2::X);
    if page.map.picture.is_none() {
        key(svg, page, size.y + 44.0);
    }
    scale(svg, page, Vec2::new(size.x - 24.0, size.y + 48.0));
    if let Some(party) = page.world.party_position() {
        let Vec2 { x, y } = party.point * CELL;
        put!(
            svg,
            r##"<g class="party" transform="translate({x:.0} {y:.0})" pointer-events="none" stroke="{PAPER}" stroke-width="5">{FLAG}<g stroke="{INK}" stroke-width="1.6">{FLAG}</g></g>"##
        );
    }
}

fn key(svg: &mut String, page: &Page, y: f32) {
    let shape = |id: &str| (format!(r##"<use href="#{id}" x="12"/>"##), 28.0);
    let line = |style: &str| (format!(r#"<path d="M0 0H32" {style}/>"#), 40.0);
    let border = format!(r#"stroke="{BORDER_INK}" stroke-width="1.5" stroke-dasharray="8 4 .5 4""#);
    let mut items = vec![
        (shape("capital"), "capital"),
        (shape("city"), "cidade"),
        (shape("port"), "porto"),
        (shape("fortress"), "fortaleza"),
        (shape("town"), "vila"),
        (shape("village"), "aldeia"),
        (shape("lair"), "lair"),
        (line(&terrain::way_style(false)), "estrada"),
        (line(&terrain::way_style(true)), "marítima"),
        (line(&border), "border"),
    ];
    items.extend(
        page.world
            .routes
            .iter()
            .any(|route| route.closed_by.is_some())
            .then(|| (shape("closed"), "closed")),
    );
    items.extend(
        page.world
            .cities
            .iter()
            .any(|city| city.ruined)
            .then(|| (shape("ruin"), "ruined")),
    );
    let is_held = |city| page.world.hold_on(city).is_some();
    items.extend((page.world.cities.iter().any(is_held)).then(|| (shape("held"), "held")));
    let mut x = 0.0;
    for ((drawing, width), word) in items {
        let label = Label::new(page.word(word), SMALL);
        put!(
            svg,
            r#"<g transform="translate({x:.0} {y:.0})">{drawing}</g>"#
        );
        *svg += &label.svg(Vec2::new(x + width + label.size.x / 2.0, y), Vec2::X);
        x += width + label.size.x + 16.0;
    }
}

/// Draws the scale as four bars that end at `end`, each a round number of kilometres or miles.
fn scale(svg: &mut String, page: &Page, end: Vec2) {
    let unit = page.world.distance_unit();
    let per_unit = CELL / page.map.km_per_cell as f32 * unit.km() as f32;
    let round = [1, 2, 5, 10, 25, 50, 100, 250, 500, 1000, 2500];
    let count = round
        .into_iter()
        .find(|&count| count as f32 * per_unit >= 32.0)
        .unwrap_or(2500);
    let bar = count as f32 * per_unit;
    for step in 0..=4 {
        let x = end.x - (4 - step) as f32 * bar;
        let figure = if step == 4 {
            format!("{} {}", count * step, unit.symbol())
        } else {
            (count * step).to_string()
        };
        *svg += &Label::new(
            &figure,
            Style {
                size: 13.0,
                ..SMALL
            },
        )
        .svg(Vec2::new(x, end.y - 11.0), Vec2::X);
        if step < 4 {
            let fill = if step % 2 == 0 { INK } else { PAPER };
            put!(
                svg,
                r#"<rect x="{x:.1}" y="{:.1}" width="{bar:.1}" height="6" fill="{fill}" stroke="{INK}"/>"#,
                end.y
            );
        }
    }
}

/// Places the compass in the open water nearest to a corner.
pub fn place_compass(sheet: &mut Lettering, page: &Page) {
    let (grid, size) = (page.grid, Vec2::new(104.0, 132.0));
    let mut busy = vec![false; grid.len()];
    page.world
        .routes
        .iter()
        .flat_map(|route| &route.cells.0)
        .for_each(|&cell| busy[cell as usize] = true);
    let depth = grid.depth(|cell| {
        page.map.biome(cell) != Biome::Sea || grid.is_edge(cell) || busy[cell as usize]
    });
    let mut spots: Vec<Cell> = grid
        .cells()
        .filter(|&cell| depth[cell as usize] >= 4)
        .collect();
    spots.sort_by_cached_key(|&cell| {
        let cornered = (page.point(cell) - page.size() / 2.0).abs().element_sum() as u32;
        std::cmp::Reverse((depth[cell as usize].min(6), cornered))
    });
    if let Some(at) = spots
        .into_iter()
        .map(|cell| page.point(cell))
        .find(|&at| sheet.is_free(at, size, Vec2::X))
    {
        sheet.claim(at, size, Vec2::X);
        put!(
            sheet.svg,
            r##"<use href="#rose" x="{:.0}" y="{:.0}"/>"##,
            at.x,
            at.y + 8.0
        );
        sheet.svg += &Label::new(page.word("north"), SMALL).svg(at - Vec2::Y * 46.0, Vec2::X);
    }
}
