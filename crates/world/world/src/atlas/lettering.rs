//! Puts words on the map where nothing else has been put.

use rng::Vec2;

use super::PAPER;
use crate::markup::{Escaped, put};

/// Occupied space is tracked in squares of this side.
const SQUARE_SIDE: f32 = 4.0;
/// Nothing is written this close to the frame.
const EDGE: f32 = 12.0;
/// A longer name is cut short on the map.
const MAX_LABEL_LETTERS: usize = 40;

#[derive(Clone, Copy)]
pub struct Style {
    pub size: f32,
    pub colour: &'static str,
    /// Further attributes, such as a weight.
    pub face: &'static str,
    /// Extra space after each letter, in ems.
    pub spacing: f32,
    pub halo: bool,
}

pub struct Label {
    text: String,
    style: Style,
    pub size: Vec2,
}

impl Label {
    pub fn new(name: &str, style: Style) -> Self {
        let mut text: String = name.chars().take(MAX_LABEL_LETTERS).collect();
        if text.len() < name.len() {
            text.push('…');
        }
        let weight = if style.face.contains("bold") {
            1.08
        } else if style.face.contains("italic") {
            0.93
        } else {
            1.0
        };
        let ems: f32 = text
            .chars()
            .map(|letter| advance(letter) * weight + style.spacing)
            .sum();
        Self {
            size: Vec2::new((ems - style.spacing).max(0.1), 1.2) * style.size,
            text,
            style,
        }
    }

    /// The label as SVG. `textLength` keeps it to the measured width in whichever serif font the
    /// reader has.
    pub fn svg(&self, centre: Vec2, slope: Vec2) -> String {
        let Style {
            size,
            colour,
            face,
            spacing,
            halo,
        } = self.style;
        let mut svg = String::from("<text");
        if slope != Vec2::X {
            let degrees = rng::maths::angle_of(slope).to_degrees();
            put!(
                svg,
                r#" transform="rotate({degrees:.0} {:.1} {:.1})""#,
                centre.x,
                centre.y
            );
        }
        if halo {
            put!(
                svg,
                r#" stroke="{PAPER}" stroke-width="{:.1}" stroke-opacity=".88" paint-order="stroke""#,
                2.6 + size / 12.0
            );
        }
        let adjust = if spacing > 0.0 {
            "spacing"
        } else {
            "spacingAndGlyphs"
        };
        let (x, y) = (centre.x - self.size.x / 2.0, centre.y + size * 0.3);
        put!(
            svg,
            r#" x="{x:.1}" y="{y:.1}" font-size="{size:.1}" fill="{colour}" {face} textLength="{:.1}" lengthAdjust="{adjust}">{}</text>"#,
            self.size.x,
            Escaped(&self.text)
        );
        svg
    }
}

/// A letter's approximate width in a serif font, in ems.
fn advance(letter: char) -> f32 {
    match letter {
        ' ' | 'i' | 'í' | 'l' | 'j' | '\'' | '.' | ',' => 0.27,
        'I' | 'Í' | 'J' | 'f' | 't' | '-' => 0.32,
        'r' | 's' => 0.38,
        'a' | 'ã' | 'á' | 'â' | 'c' | 'ç' | 'e' | 'é' | 'ê' | 'z' => 0.45,
        'm' | 'w' => 0.77,
        'M' | 'W' => 0.89,
        'B' | 'E' | 'F' | 'L' | 'P' | 'R' | 'S' | 'T' => 0.56,
        '\u{2E80}'.. => 1.0,
        _ if letter.is_uppercase() => 0.69,
        _ => 0.51,
    }
}

pub struct Lettering {
    pub svg: String,
    size: Vec2,
    columns: usize,
    taken: Vec<bool>,
}

impl Lettering {
    pub fn new(size: Vec2) -> Self {
        let (columns, rows) = (
            (size.x / SQUARE_SIDE) as usize + 1,
            (size.y / SQUARE_SIDE) as usize + 1,
        );
        Self {
            svg: String::new(),
            size,
            columns,
            taken: vec![false; columns * rows],
        }
    }

    fn square(&self, point: Vec2) -> Option<usize> {
        let within = point.min(self.size - point).min_element() >= EDGE;
        within.then(|| {
            (point.y / SQUARE_SIDE) as usize * self.columns + (point.x / SQUARE_SIDE) as usize
        })
    }

    /// Points that cover a box of `size` about `centre`, turned to `slope`.
    pub fn cover(centre: Vec2, size: Vec2, slope: Vec2) -> impl Iterator<Item = Vec2> {
        let steps = (size / (SQUARE_SIDE * 0.7)).ceil();
        (0..=steps.y as u32).flat_map(move |row| {
            (0..=steps.x as u32).map(move |column| {
                let offset = (Vec2::new(column as f32, row as f32) / steps - 0.5) * size;
                centre + slope * offset.x + slope.perp() * offset.y
            })
        })
    }

    pub fn is_free(&self, centre: Vec2, size: Vec2, slope: Vec2) -> bool {
        Self::cover(centre, size, slope)
            .all(|point| self.square(point).is_some_and(|at| !self.taken[at]))
    }

    pub fn claim(&mut self, centre: Vec2, size: Vec2, slope: Vec2) {
        for point in Self::cover(centre, size, slope) {
            if let Some(at) = self.square(point) {
                self.taken[at] = true;
            }
        }
    }

    /// Whether a glyph that stands at `foot` would overlap a label or a symbol.
    pub fn hides(&self, foot: Vec2, reach: f32) -> bool {
        let body = [Vec2::ZERO, Vec2::NEG_Y, Vec2::X, Vec2::NEG_X].map(|side| foot + side * reach);
        body.into_iter()
            .filter_map(|point| self.square(point))
            .any(|at| self.taken[at])
    }

    /// Writes `label` at the first free one of `spots`, each a centre and a slope.
    pub fn write(&mut self, label: &Label, spots: impl IntoIterator<Item = (Vec2, Vec2)>) -> bool {
        let spot = spots
            .into_iter()
            .find(|&(centre, slope)| self.is_free(centre, label.size, slope));
        if let Some((centre, slope)) = spot {
            self.claim(centre, label.size + Vec2::new(6.0, 1.0), slope);
            self.svg += &label.svg(centre, slope);
        }
        spot.is_some()
    }
}
