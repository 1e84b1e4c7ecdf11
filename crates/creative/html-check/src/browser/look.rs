//! What the page showed at one moment, and what its words suggest.

use serde::Deserialize;

use super::gesture::Point;

const STARTING: [&str; 10] = [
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
const PRESSING: [&str; 7] = [
    "press",
    "click",
    "tap",
    "hit",
    "touch",
    "clique",
    "pressione",
];
const RESUMING: [&str; 7] = [
    "restart", "retry", "again", "continue", "resume", "next", "ok",
];
const ENDINGS: [&str; 6] = [
    "game over",
    "you died",
    "you lose",
    "you lost",
    "try again",
    "fim de jogo",
];
/// Pressing these stops play instead of trying it.
const INTERRUPTING: [&str; 9] = [
    "pause", "ii", "quit", "exit", "reset", "restart", "menu", "share", "new",
];

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Look {
    pub digest: i32,
    /// The game is played on a canvas, and no canvas shows more than one colour.
    pub blank_stage: bool,
    /// It shows a frame, whose inside is not seen.
    pub framed: bool,
    pub stage: Area,
    pub spots: Vec<Spot>,
    pub devices: Devices,
    /// How many input events have reached a listener of the game's.
    pub heard: u32,
    /// How many timers and animation frames have run.
    pub callbacks: u32,
    /// A timer has repeated, or one callback has asked for another.
    pub looping: bool,
    /// It has drawn with WebGL.
    pub webgl: bool,
    /// The address that the page wants to load next, or nothing.
    pub destination: String,
}

/// The largest canvas, or else the window.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub struct Area {
    x: f32,
    y: f32,
    width: f32,
    height: f32,
}

/// Words or a control, in the document or drawn on a canvas.
#[derive(Clone, Debug, Deserialize)]
pub struct Spot {
    x: f32,
    y: f32,
    pub text: String,
    pub control: bool,
}

/// What the game listens to.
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

impl Spot {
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

    /// "Play", "Start game" or "Press Space to begin", but not "How to play" or "Play again".
    pub fn is_start(&self) -> bool {
        let words = self.words();
        let leads = words
            .first()
            .is_some_and(|it| STARTING.contains(&it.as_str()));
        let invites = self.says(&PRESSING) && self.says(&STARTING);
        ((leads && words.len() <= 3) || (invites && words.len() <= 9)) && !self.says(&RESUMING)
    }

    pub fn is_resume(&self) -> bool {
        self.says(&RESUMING) && self.words().len() <= 6
    }

    pub fn is_interruption(&self) -> bool {
        self.says(&INTERRUPTING)
    }
}

impl Look {
    pub fn prompt(&self) -> Option<&str> {
        self.spots
            .iter()
            .find(|it| it.is_start())
            .map(|it| it.text.as_str())
    }

    pub fn shows(&self, text: &str) -> bool {
        self.spots.iter().any(|it| it.text == text)
    }

    pub fn is_over(&self) -> bool {
        let mut texts = self
            .spots
            .iter()
            .filter(|it| it.text.len() < 40)
            .map(|it| it.text.to_lowercase());
        texts.any(|text| ENDINGS.iter().any(|it| text.contains(it)))
    }

    /// Each text that holds a number: without its digits, and whole.
    pub fn readouts(&self) -> impl Iterator<Item = (String, &str)> {
        let texts = self.spots.iter().map(|it| it.text.as_str());
        let numbered = texts.filter(|it| it.contains(|letter: char| letter.is_ascii_digit()));
        numbered.map(|it| (it.replace(|letter: char| letter.is_ascii_digit(), ""), it))
    }
}
