//! A snapshot of what the page showed at one moment.

use serde::Deserialize;

use crate::run::Point;
use crate::words::Words;

/// A place on the stage, as shares of its width and height.
pub type Share = (f32, f32);

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Snapshot {
    /// A hash of the page's text, attributes and canvas pixels.
    pub digest: i32,
    /// The game is played on a canvas, but no canvas shows more than one colour.
    pub blank_stage: bool,
    /// The page has an iframe, whose contents the snapshot does not cover.
    pub has_frame: bool,
    pub stage: Area,
    pub landmarks: Vec<Landmark>,
    /// The middles of the shapes and pictures on its canvases. Only a replay notes them.
    pub shapes: Vec<Point>,
    pub fields: Vec<Field>,
    /// How far down the page must be scrolled to show the game, and how far it can be.
    pub scroll_of_game: i32,
    pub scroll_range: i32,
    /// How many elements can be seen.
    pub elements: u32,
    /// How many frames this document has run.
    pub frame: u32,
    pub devices: Devices,
    /// How many input events have reached a listener of the game's.
    pub inputs_received: u32,
    /// How many timers and animation frames have run.
    pub callbacks: u32,
    /// A timer has repeated, or one callback has asked for another.
    pub looping: bool,
    /// The game has drawn with WebGL.
    pub webgl: bool,
    /// The address that the page has asked to load next, or an empty string.
    pub destination: String,
}

/// The area where the game is played: the largest canvas, or else the window.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub struct Area {
    x: f32,
    y: f32,
    width: f32,
    height: f32,
}

/// A text or a control, in the document or drawn on a canvas, with the point at its middle.
#[derive(Clone, Debug, Deserialize)]
pub struct Landmark {
    x: f32,
    y: f32,
    pub text: String,
    pub control: bool,
}

/// A form control, with values that it can be given.
#[derive(Clone, Debug, Deserialize)]
pub struct Field {
    pub at: Point,
    pub values: Vec<String>,
}

/// The input devices that the game has listeners for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub struct Devices {
    pub keys: bool,
    pub mouse: bool,
    pub touch: bool,
}

/// Places that cover the stage evenly, however many are taken.
pub fn scattered(number: usize) -> Share {
    let along = |step: f64| (0.04 + 0.92 * (0.5 + step * number as f64).fract()) as f32;
    (along(0.754_877_7), along(0.569_840_3))
}

impl Area {
    pub fn at(&self, (across, down): Share) -> Point {
        let (x, y) = (self.x + self.width * across, self.y + self.height * down);
        (x.round() as i32, y.round() as i32)
    }
}

impl Landmark {
    pub fn point(&self) -> Point {
        (self.x.round() as i32, self.y.round() as i32)
    }

    pub fn words(&self) -> Words {
        Words::of(&self.text)
    }
}

impl Devices {
    pub fn has_pointer(self) -> bool {
        self.mouse || self.touch
    }
}

impl Snapshot {
    pub fn prompt(&self) -> Option<&str> {
        self.landmarks
            .iter()
            .find(|it| it.words().is_start())
            .map(|it| it.text.as_str())
    }

    pub fn shows(&self, text: &str) -> bool {
        self.landmarks.iter().any(|it| it.text == text)
    }

    pub fn is_over(&self) -> bool {
        self.landmarks.iter().any(|it| it.words().is_over())
    }

    /// Whether it shows a game that has not been lost.
    pub fn is_in_play(&self) -> bool {
        !self.blank_stage && !self.is_over()
    }

    /// Each text that contains a number, as a pair: the text without its digits, and the whole
    /// text.
    pub fn readouts(&self) -> impl Iterator<Item = (String, &str)> {
        let texts = self.landmarks.iter().map(|it| it.text.as_str());
        let numbered = texts.filter(|it| it.contains(|letter: char| letter.is_ascii_digit()));
        numbered.map(|it| (it.replace(|letter: char| letter.is_ascii_digit(), ""), it))
    }
}
