//! A part of a plan's drawing, and the short text in which it is stored.

use rng::Vec2;

use super::*;

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// Points are stored in these parts of a unit.
const STEPS: f32 = 4.0;
/// No point is further from the origin, in units.
const REACH: f32 = 4000.0;

/// A word for what it is, and then each of its lines, separated by spaces. A line is the steps in x
/// and y from one point to the next, in quarters of a unit, as the Base64 VLQ of source maps.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(try_from = "String", into = "String")]
pub struct Figure {
    kind: String,
    lines: Vec<Vec<Vec2>>,
}

impl Figure {
    /// Rounds the points as they will be stored, so that a plan is the same once it has been kept.
    /// `kind` is a word of lower-case letters.
    pub fn new(kind: &str, lines: impl IntoIterator<Item = Vec<Vec2>>) -> Self {
        let reach = Vec2::splat(REACH);
        let stored = |point: &Vec2| (point.clamp(-reach, reach) * STEPS).round() / STEPS + 0.0;
        let lines = lines.into_iter().filter(|line| !line.is_empty());
        Self {
            kind: kind.into(),
            lines: lines.map(|it| it.iter().map(stored).collect()).collect(),
        }
    }

    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// No line is empty.
    pub fn lines(&self) -> &[Vec<Vec2>] {
        &self.lines
    }
}

impl From<Figure> for String {
    fn from(figure: Figure) -> Self {
        let (mut text, mut last) = (figure.kind, Vec2::ZERO);
        for line in figure.lines {
            text.push(' ');
            for point in line {
                for step in ((point - last) * STEPS).to_array() {
                    let mut rest = (step.abs() as u32) << 1 | u32::from(step < 0.0);
                    while rest >= 32 {
                        text.push(DIGITS[(rest & 31 | 32) as usize].into());
                        rest >>= 5;
                    }
                    text.push(DIGITS[rest as usize].into());
                }
                last = point;
            }
        }
        text
    }
}

impl TryFrom<String> for Figure {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let damaged = || format!("{text:.20} is not a figure of a plan");
        let (mut words, mut at) = (text.split_whitespace(), Vec2::ZERO);
        let is_word = |it: &&str| it.bytes().all(|letter| letter.is_ascii_lowercase());
        let kind = words.next().filter(is_word).ok_or_else(damaged)?;
        let line = |word: &str| {
            let steps = steps(word).filter(|it| it.len() % 2 == 0)?;
            let point = |step: &[f32]| {
                at += Vec2::new(step[0], step[1]) / STEPS;
                (at.abs().max_element() <= REACH).then_some(at)
            };
            steps.chunks(2).map(point).collect::<Option<Vec<_>>>()
        };
        Ok(Self {
            kind: kind.into(),
            lines: words.map(line).collect::<Option<_>>().ok_or_else(damaged)?,
        })
    }
}

fn steps(word: &str) -> Option<Vec<f32>> {
    let (mut steps, mut value, mut shift) = (Vec::new(), 0_i32, 0);
    for letter in word.bytes() {
        let digit = DIGITS.iter().position(|&it| it == letter)? as i32;
        value |= (digit & 31) << shift;
        shift += 5;
        if digit < 32 {
            steps.push(((value >> 1) * (1 - 2 * (value & 1))) as f32);
            (value, shift) = (0, 0);
        } else if shift > 15 {
            return None;
        }
    }
    (shift == 0).then_some(steps)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_is_stored_as_the_steps_of_a_source_map() {
        let line = vec![Vec2::new(0.0, 0.25), Vec2::new(4.0, -0.01)];
        let figure = Figure::new("floor", [line, vec![Vec2::new(4.0, 0.5)]]);
        // The steps are 0, 1, 16, -1 and 0, 2.
        assert_eq!(String::from(figure.clone()), "floor ACgBD AE");
        assert_eq!(Figure::try_from("floor ACgBD AE".to_owned()), Ok(figure));
    }

    #[test]
    fn a_damaged_figure_is_refused() {
        for text in [
            "",
            "<g> AA",
            "floor A",
            "floor Ag",
            "floor A?",
            "floor ggggggggBA",
            "floor ///fA",
        ] {
            assert!(Figure::try_from(text.to_owned()).is_err(), "{text}");
        }
    }
}
