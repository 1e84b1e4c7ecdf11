//! Writes the elements of a drawing, and finishes it for colour or for black and white.

use std::sync::LazyLock;

use rng::{Digest, Vec2};
use world::atlas::SHAPES;
use world::atlas::lettering::{Label, Style};
use world::markup::put;

use crate::land::GLYPHS;

pub const fn style(size: f32, colour: &'static str, face: &'static str) -> Style {
    Style {
        size,
        colour,
        face,
        spacing: 0.0,
        halo: false,
    }
}

pub const BOLD: &str = r#"font-weight="bold""#;
pub const ITALIC: &str = r#"font-style="italic""#;

/// Path data, in steps of a tenth of a unit. A town has tens of thousands of numbers, which
/// `format!` would be slow to write.
pub fn path<L: AsRef<[Vec2]>>(lines: &[L], is_closed: bool) -> String {
    let mut data = String::new();
    for line in lines {
        trace(&mut data, line.as_ref(), is_closed);
    }
    data
}

fn trace(data: &mut String, line: &[Vec2], is_closed: bool) {
    let mut last = Vec2::ZERO;
    for (index, point) in line.iter().map(|it| (*it * 10.0).round()).enumerate() {
        data.push_str(["M", "l"].get(index).unwrap_or(&""));
        for tenths in (point - last).to_array().map(|it| it as i32) {
            if tenths < 0 {
                data.push('-');
            } else if data.ends_with(|it: char| it.is_ascii_digit()) {
                data.push(' ');
            }
            let (whole, tenth) = (tenths.unsigned_abs() / 10, tenths.unsigned_abs() % 10);
            let digit = |value: u32| char::from(b'0' + (value % 10) as u8);
            data.extend(
                (0..=whole.max(1).ilog10())
                    .rev()
                    .map(|it| digit(whole / 10_u32.pow(it))),
            );
            data.extend(['.', digit(tenth)].into_iter().filter(|_| tenth > 0));
        }
        last = point;
    }
    if is_closed && !line.is_empty() {
        data.push('z');
    }
}

#[derive(Default)]
pub struct Pen {
    pub svg: String,
}

impl Pen {
    pub fn path(&mut self, data: &str, attributes: &str) {
        if !data.is_empty() {
            put!(self.svg, r#"<path d="{data}" {attributes}/>"#);
        }
    }

    pub fn fill(&mut self, data: &str, colour: &str) {
        self.path(data, &format!(r#"fill="{colour}""#));
    }

    pub fn stroke(&mut self, data: &str, colour: &str, width: f32) {
        self.dash(data, colour, width, "");
    }

    /// A stroke with more `attributes`.
    pub fn dash(&mut self, data: &str, colour: &str, width: f32, attributes: &str) {
        let own =
            format!(r#"fill="none" stroke="{colour}" stroke-width="{width:.1}" {attributes}"#);
        self.path(data, &own);
    }

    pub fn outline(&mut self, data: &str, fill: &str, colour: &str, width: f32) {
        self.path(
            data,
            &format!(r#"fill="{fill}" stroke="{colour}" stroke-width="{width:.1}""#),
        );
    }

    /// Draws whatever `draw` does inside the shape `data` only.
    pub fn within(&mut self, data: &str, draw: &mut dyn FnMut(&mut Self)) {
        if !data.is_empty() {
            let id = self.svg.len();
            put!(
                self.svg,
                r#"<clipPath id="c{id}"><path d="{data}"/></clipPath><g clip-path="url(#c{id})">"#
            );
            draw(self);
            self.svg.push_str("</g>");
        }
    }

    /// A symbol that looks towards `facing`, whose length is its scale. A kind that has no symbol
    /// draws nothing.
    pub fn symbol(&mut self, kind: &str, at: Vec2, facing: Vec2) {
        if definition(kind).is_some() {
            let Vec2 { x, y } = if GLYPHS.contains(&kind) {
                Vec2::Y * facing.length()
            } else {
                facing
            };
            put!(
                self.svg,
                r##"<use href="#{}" transform="matrix({y:.2} {:.2} {x:.2} {y:.2} {:.1} {:.1})"/>"##,
                id_of(kind),
                0.0 - x,
                at.x,
                at.y
            );
        }
    }

    pub fn text(&mut self, text: &str, style: Style, centre: Vec2) {
        self.svg += &Label::new(text, style).svg(centre, Vec2::X);
    }

    /// The whole file. `opening` is the attributes of its root.
    pub fn finish(self, opening: &str, black_and_white: bool) -> String {
        let mut used: Vec<&str> = Vec::new();
        for id in self
            .svg
            .split(r##"<use href="#"##)
            .skip(1)
            .filter_map(|it| it.split('"').next())
        {
            used.extend(definition(id).filter(|it| !used.contains(it)));
        }
        let body = format!("<defs>{}</defs>{}", used.concat(), self.svg);
        let body = if black_and_white {
            in_greys(&body)
        } else {
            body
        };
        // Two plans on one page must not share an id.
        let own = &Digest::default().bytes(body.as_bytes()).hex()[..5];
        let ids = [r#" id=""#, r##" href="#"##, r##"="url(#"##];
        let body = ids
            .iter()
            .fold(body, |body, it| body.replace(it, &format!("{it}p{own}")));
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" {opening} font-family="{}" stroke-linejoin="round" stroke-linecap="round">{body}</svg>"#,
            world::atlas::FONTS
        )
    }
}

fn id_of(kind: &str) -> &str {
    if kind == "hill" { "hill0" } else { kind }
}

/// Each symbol's id and its definition, which is one line of symbols.svg or of the atlas's.
static SYMBOLS: LazyLock<Vec<(&str, &str)>> = LazyLock::new(|| {
    let with_id = |line: &'static str| Some((line.split('"').nth(1)?, line));
    let is_borrowed = |id| id == "rose" || GLYPHS.iter().any(|it| id_of(it) == id);
    let atlas = SHAPES
        .lines()
        .filter_map(with_id)
        .filter(|it| is_borrowed(it.0));
    atlas
        .chain(include_str!("symbols.svg").lines().filter_map(with_id))
        .collect()
});

fn definition(kind: &str) -> Option<&'static str> {
    SYMBOLS.iter().find(|it| it.0 == id_of(kind)).map(|it| it.1)
}

/// Turns each colour white, black or one of two greys, so that a printer spends little ink.
fn in_greys(svg: &str) -> String {
    let mut pieces = svg.split(r##"="#"##);
    let mut grey = pieces.next().unwrap_or("").to_owned();
    for piece in pieces {
        let hex = piece.get(..6).filter(|_| piece.get(6..7) == Some("\""));
        let light = hex
            .and_then(|it| u32::from_str_radix(it, 16).ok())
            .map(|colour| {
                let [_, red, green, blue] = colour.to_be_bytes().map(u32::from);
                // Leaves are lightened, or a wood would be a black mass.
                let is_leaf = green > red.max(blue) + 8 && green < 160;
                (red * 3 + green * 6 + blue) / 10 + 50 * u32::from(is_leaf)
            });
        grey.push_str(r##"="#"##);
        match light {
            Some(205..) => grey.extend(["ffffff", &piece[6..]]),
            Some(160..) => grey.extend(["dddddd", &piece[6..]]),
            Some(112..) => grey.extend(["999999", &piece[6..]]),
            Some(_) => grey.extend(["000000", &piece[6..]]),
            None => grey.push_str(piece),
        }
    }
    grey
}

#[test]
fn a_path_is_written_in_steps() {
    let line = [
        Vec2::new(120.0, 0.5),
        Vec2::new(118.75, 0.5),
        Vec2::new(119.0, 10.0),
    ];
    assert_eq!(path(&[line], true), "M120 0.5l-1.2 0 0.2 9.5z");
}
