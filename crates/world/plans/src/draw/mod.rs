//! A plan as a page of the atlas, in SVG: its frame, title, legend, scale and index.

mod ground;
mod lair;
mod lettering;
mod pen;
pub mod sketch;
mod town;
mod walls;

use rng::Vec2;
use world::atlas::lettering::{Label, Style};
use world::atlas::{BORDER_INK, INK, PAPER};
use world::markup::{Escaped, put};
use world::model::{Language, PlanKind, SitePlan};
use world::{Audience, View};

use self::pen::{BOLD, ITALIC, Pen, path, style};
pub use self::walls::walls;
use crate::content::say;
use crate::geometry::*;
use crate::lair::SQUARE;
use crate::{PlanOptions, PlanSheet};

const FLOOR: &str = "#fdf8ea";
const SHALLOWS: &str = "#b4cfcb";
const SMALL: Style = style(14.0, INK, "");
/// The blank paper beside the frame and above it.
const MARGIN: Vec2 = xy(26.0, 84.0);
const SMALLEST: Vec2 = xy(760.0, 300.0);
const INDEX_ROW: f32 = 23.0;

/// The corners of the map, on whole squares. For players they bound only what players have seen.
pub fn extent(plan: &SitePlan) -> (Vec2, Vec2) {
    if plan.kind == PlanKind::Town {
        return (Vec2::ZERO, crate::town::PAGE);
    }
    let figures = lair::figures(plan)
        .into_iter()
        .filter(|it| !["rails", "stream"].contains(&it.kind()));
    let (low, high) = bounds(&figures.flat_map(|it| it.lines().concat()).collect::<Line>());
    (
        ((low - 26.0) / SQUARE).floor() * SQUARE,
        ((high + 26.0) / SQUARE).ceil() * SQUARE,
    )
}

/// The map with no marks or words, at `scale` pixels to a unit.
pub fn bare(view: &View, plan: &SitePlan, scale: f32, black_and_white: bool) -> String {
    let extent = extent(plan);
    alone(extent, scale, black_and_white, &mut |pen| match plan.kind {
        PlanKind::Town => town::draw(pen, view.world(), plan),
        _ => lair::draw(pen, plan, extent),
    })
}

/// A sheet with no margins, that holds what `draw` puts between two corners.
fn alone(
    (low, high): (Vec2, Vec2),
    scale: f32,
    black_and_white: bool,
    draw: &mut dyn FnMut(&mut Pen),
) -> String {
    let mut pen = Pen::default();
    pen.fill(&path(&[rectangle(low, high)], true), PAPER);
    draw(&mut pen);
    let (size, pixels) = (high - low, ((high - low) * scale).round());
    let opening = format!(
        r#"viewBox="{} {} {} {}" width="{}" height="{}""#,
        low.x, low.y, size.x, size.y, pixels.x, pixels.y
    );
    pen.finish(&opening, black_and_white)
}

pub fn page(view: &View, plan: &SitePlan, sheet: &PlanSheet, options: PlanOptions) -> String {
    let (language, is_town) = (view.world().language(), plan.kind == PlanKind::Town);
    let (low, high) = extent(plan);
    let is_keyed = is_town || view.audience() == Audience::GameMaster;
    let mut legend = Vec::new();
    let mut map = |pen: &mut Pen| {
        if is_town {
            town::draw(pen, view.world(), plan);
            lettering::letter_town(pen, view.world(), plan);
        } else {
            lair::draw(pen, plan, (low, high));
            legend = lair::mark(pen, plan, is_keyed);
        }
    };
    if options.without_frame {
        return alone((low, high), 1.0, options.black_and_white, &mut map);
    }
    let size = (high - low).max(SMALLEST);
    let columns = (size.x / 240.0) as usize;
    let listed = if is_keyed { &sheet.rooms[..] } else { &[] };
    let rows = listed.len().div_ceil(columns);
    let paper = size + MARGIN + xy(MARGIN.x, 62.0 + rows as f32 * INDEX_ROW);

    let mut pen = Pen::default();
    let shift = ((size - high - low) / 2.0).round();
    put!(pen.svg, "<title>{}</title>", Escaped(&sheet.title));
    pen.fill(&path(&[rectangle(Vec2::ZERO, paper)], true), PAPER);
    put!(
        pen.svg,
        r#"<g transform="translate({} {})">"#,
        MARGIN.x,
        MARGIN.y
    );
    pen.within(&path(&[rectangle(Vec2::ZERO, size)], true), &mut |pen| {
        put!(
            pen.svg,
            r#"<g transform="translate({} {})">"#,
            shift.x,
            shift.y
        );
        map(pen);
        pen.svg.push_str("</g>");
    });
    frame(&mut pen, size, sheet, language);

    let (mut x, y) = (0.0, size.y + 33.0);
    for kind in legend {
        let label = Label::new(&say(language, &format!("legend_{kind}"), &[]), SMALL);
        pen.symbol(
            kind,
            xy(x + 10.0, y),
            if kind == "arrow" { Vec2::X } else { Vec2::Y },
        );
        pen.svg += &label.svg(xy(x + 25.0 + label.size.x / 2.0, y), Vec2::X);
        x += label.size.x + 42.0;
    }
    scale(&mut pen, plan, xy(size.x, y), language);
    for (index, room) in listed.iter().enumerate() {
        let width = size.x / columns as f32;
        let at = xy(
            (index / rows) as f32 * width,
            y + 31.0 + (index % rows) as f32 * INDEX_ROW,
        );
        badge(&mut pen, room.number, at + Vec2::X * 10.0);
        let label = fitted(&room.name, style(15.0, INK, ""), width - 32.0);
        pen.svg += &label.svg(at + Vec2::X * (26.0 + label.size.x / 2.0), Vec2::X);
    }
    pen.svg.push_str("</g>");
    let opening = format!(
        r#"viewBox="0 0 {0} {1}" width="{0}" height="{1}""#,
        paper.x, paper.y
    );
    pen.finish(&opening, options.black_and_white)
}

/// A label in `style`, or smaller if it would be wider than `width`.
fn fitted(text: &str, style: Style, width: f32) -> Label {
    let size = style.size * (width / Label::new(text, style).size.x).min(1.0);
    Label::new(text, Style { size, ..style })
}

fn badge(pen: &mut Pen, number: u32, at: Vec2) {
    pen.symbol("badge", at, Vec2::Y);
    pen.text(
        &number.to_string(),
        style(if number < 10 { 15.0 } else { 13.0 }, BORDER_INK, BOLD),
        at,
    );
}

/// How much wider than a disc the pin for this label is.
fn pin_stretch(label: &str) -> f32 {
    6.5 * label.chars().count().saturating_sub(2) as f32
}

/// A dark disc with a few letters, which a pack's text refers to.
fn pin(pen: &mut Pen, label: &str, at: Vec2, scale: f32) {
    let half = Vec2::X * (0.1 + pin_stretch(label) / 2.0) * scale;
    let bar = path(&[[at - half, at + half]], false);
    pen.stroke(&bar, PAPER, 22.0 * scale);
    pen.stroke(&bar, BORDER_INK, 20.0 * scale);
    let size = if label.chars().count() > 1 {
        12.0
    } else {
        14.0
    };
    pen.text(label, style(size * scale, PAPER, BOLD), at);
}

fn frame(pen: &mut Pen, size: Vec2, sheet: &PlanSheet, language: Language) {
    for (out, width, dashes) in [
        (0.0, 1.0, "none"),
        (2.0, 4.0, "40 40"),
        (4.0, 1.0, "none"),
        (8.0, 1.8, "none"),
    ] {
        let more =
            format!(r#"stroke-linejoin="miter" stroke-linecap="butt" stroke-dasharray="{dashes}""#);
        pen.dash(
            &path(&[rectangle(Vec2::splat(-out), size + out)], true),
            INK,
            width,
            &more,
        );
    }
    let title = Style {
        spacing: 0.16,
        ..style(29.0, INK, "")
    };
    for (text, style, y) in [
        (&sheet.title.to_uppercase(), title, -54.0),
        (&sheet.subtitle, style(15.0, INK, ITALIC), -24.0),
    ] {
        pen.svg += &fitted(text, style, size.x - 150.0).svg(xy(size.x / 2.0, y), Vec2::X);
    }
    pen.symbol("rose", xy(size.x - 24.0, -38.0), Vec2::Y * 0.55);
    pen.text(
        &say(language, "north", &[]),
        style(12.0, INK, ""),
        xy(size.x - 24.0, -70.0),
    );
}

/// Draws four bars that end at `end`: squares of the grid, or a round number of metres.
fn scale(pen: &mut Pen, plan: &SitePlan, end: Vec2, language: Language) {
    let (bar, words) = match plan.kind {
        PlanKind::Town => {
            let units = |metres: u32| metres as f32 * 100.0 / plan.scale.max(1) as f32;
            let metres = [10, 25, 50, 100]
                .into_iter()
                .find(|&it| units(it) >= 24.0)
                .unwrap_or(250);
            (units(metres).min(80.0), format!("{} m", metres * 4))
        }
        _ => (SQUARE, say(language, "square", &[])),
    };
    for step in 0..4 {
        let corner = end - xy((4 - step) as f32 * bar, 3.0);
        let fill = if step % 2 == 0 { INK } else { PAPER };
        pen.outline(
            &path(&[rectangle(corner, corner + xy(bar, 6.0))], true),
            fill,
            INK,
            1.0,
        );
    }
    let label = Label::new(&words, SMALL);
    pen.svg += &label.svg(
        end - Vec2::X * (4.0 * bar + 8.0 + label.size.x / 2.0),
        Vec2::X,
    );
}
