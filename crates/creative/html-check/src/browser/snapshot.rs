//! A snapshot of what the page showed at one moment, and what the words on it suggest.

use serde::Deserialize;

use super::gesture::Point;

const START_WORDS: [&str; 10] = [
    "start",
    "begin",
    "play",
    "jogar",
    "iniciar",
    "começar",
    "jugar",
    "empezar",
    "jouer",
    "スタート",
];
const PRESS_WORDS: [&str; 7] = [
    "press",
    "click",
    "tap",
    "hit",
    "touch",
    "clique",
    "pressione",
];
const RESUME_WORDS: [&str; 7] = [
    "restart", "retry", "again", "continue", "resume", "next", "ok",
];
const GAME_OVER_PHRASES: [&str; 6] = [
    "game over",
    "you died",
    "you lose",
    "you lost",
    "try again",
    "fim de jogo",
];
/// Buttons with these words stop play, so the blind player avoids them.
const INTERRUPTION_WORDS: [&str; 9] = [
    "pause", "ii", "quit", "exit", "reset", "restart", "menu", "share", "new",
];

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

/// The input devices that the game has listeners for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub struct Devices {
    pub keys: bool,
    pub mouse: bool,
    pub touch: bool,
}

impl Area {
    pub fn at(&self, (across, down): Point) -> Point {
        (self.x + self.width * across, self.y + self.height * down)
    }
}

impl Landmark {
    pub fn point(&self) -> Point {
        (self.x, self.y)
    }

    fn words(&self) -> Vec<String> {
        let words = self.text.split(|it: char| !it.is_alphanumeric());
        words
            .filter(|it| !it.is_empty())
            .map(str::to_lowercase)
            .collect()
    }

    fn says(&self, list: &[&str]) -> bool {
        self.words().iter().any(|it| list.contains(&it.as_str()))
    }

    /// Whether it starts the game: "Play", "Start game" or "Press Space to begin", but not "How to
    /// play" or "Play again".
    pub fn is_start(&self) -> bool {
        let words = self.words();
        let leads = words
            .first()
            .is_some_and(|it| START_WORDS.contains(&it.as_str()));
        let invites = self.says(&PRESS_WORDS) && self.says(&START_WORDS);
        ((leads && words.len() <= 3) || (invites && words.len() <= 9)) && !self.says(&RESUME_WORDS)
    }

    pub fn is_resume(&self) -> bool {
        self.says(&RESUME_WORDS) && self.words().len() <= 6
    }

    pub fn is_interruption(&self) -> bool {
        self.says(&INTERRUPTION_WORDS)
    }
}

impl Snapshot {
    pub fn prompt(&self) -> Option<&str> {
        self.landmarks
            .iter()
            .find(|it| it.is_start())
            .map(|it| it.text.as_str())
    }

    pub fn shows(&self, text: &str) -> bool {
        self.landmarks.iter().any(|it| it.text == text)
    }

    pub fn is_over(&self) -> bool {
        let mut texts = self
            .landmarks
            .iter()
            .filter(|it| it.text.len() < 40)
            .map(|it| it.text.to_lowercase());
        texts.any(|text| GAME_OVER_PHRASES.iter().any(|it| text.contains(it)))
    }

    /// Each text that contains a number, as a pair: the text without its digits, and the whole
    /// text.
    pub fn readouts(&self) -> impl Iterator<Item = (String, &str)> {
        let texts = self.landmarks.iter().map(|it| it.text.as_str());
        let numbered = texts.filter(|it| it.contains(|letter: char| letter.is_ascii_digit()));
        numbered.map(|it| (it.replace(|letter: char| letter.is_ascii_digit(), ""), it))
    }
}
