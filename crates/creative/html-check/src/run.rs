//! A run: the inputs of one play of a game, by frame. Under the check's clock they give the same
//! play each time.

use serde::{Deserialize, Serialize};

pub const FRAMES_PER_SECOND: u32 = 60;
const FORMAT: u32 = 1;
const WINDOW: (u32, u32) = (1024, 768);
const MAX_FRAMES: u32 = 3600 * FRAMES_PER_SECOND;

/// In the window's pixels, from its top left.
pub type Point = (i32, i32);
/// An input, and how many frames have run before it.
pub type TimedInput = (u32, Input);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Input {
    /// A key, by its `KeyboardEvent.code`. For a key that is already down, this is a repeat.
    KeyDown(String),
    KeyUp(String),
    Move(Point),
    Press(Point),
    Release(Point),
    RightPress(Point),
    RightRelease(Point),
    TouchStart(Point),
    TouchMove(Point),
    TouchEnd(Point),
    /// Scrolls the page to this offset.
    Scroll(Point),
    /// Gives this value to the form control at a point.
    Fill(Point, String),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Run {
    #[serde(rename = "run")]
    format: u32,
    /// Of `Math.random`.
    pub seed: u32,
    pub window: (u32, u32),
    pub frames: u32,
    /// In order.
    pub inputs: Vec<TimedInput>,
}

#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error("it is not a recorded run ({0})")]
    Malformed(#[from] serde_json::Error),
    #[error("it is a run of format {0}, and this release reads format {FORMAT}. Upgrade Oddforge")]
    Newer(u64),
    #[error("it lasts over an hour. Record a shorter run")]
    TooLong,
    #[error("its window is not between 100 and 4096 pixels each way")]
    Window,
    #[error("its inputs are not in order of their frames, or one comes after its last frame")]
    Disordered,
}

impl Run {
    /// A run with no frames yet.
    pub fn new(seed: u32) -> Self {
        Self {
            format: FORMAT,
            seed,
            window: WINDOW,
            frames: 0,
            inputs: Vec::new(),
        }
    }

    pub fn read(text: &str) -> Result<Self, RunError> {
        let document: serde_json::Value = serde_json::from_str(text)?;
        if let Some(format) = document["run"].as_u64().filter(|it| *it > FORMAT.into()) {
            return Err(RunError::Newer(format));
        }
        let run = Self::deserialize(document)?;
        let frames = run.inputs.iter().map(|it| it.0).chain([run.frames]);
        let fits = |side| (100..=4096).contains(&side);
        if run.frames > MAX_FRAMES {
            Err(RunError::TooLong)
        } else if !(fits(run.window.0) && fits(run.window.1)) {
            Err(RunError::Window)
        } else if !frames.is_sorted() {
            Err(RunError::Disordered)
        } else {
            Ok(run)
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }

    pub fn seconds(&self) -> f32 {
        self.frames as f32 / FRAMES_PER_SECOND as f32
    }

    /// The run up to a frame.
    pub fn until(&self, frame: u32) -> Self {
        Self {
            frames: frame.min(self.frames),
            ..self.keeping(|it| it.0 < frame)
        }
    }

    /// A run of the same length with only some of the inputs.
    pub(crate) fn keeping(&self, is_kept: impl Fn(&TimedInput) -> bool) -> Self {
        let inputs = self.inputs.iter().filter(|it| is_kept(it));
        Self {
            inputs: inputs.cloned().collect(),
            ..*self
        }
    }

    /// The inputs that would let go of whatever is down at the run's end.
    pub(crate) fn releases(&self) -> Vec<Input> {
        let mut due: Vec<Input> = Vec::new();
        for (_, input) in &self.inputs {
            due.retain(|it| match it {
                Input::KeyUp(_) => it != input,
                _ => std::mem::discriminant(it) != std::mem::discriminant(input),
            });
            due.extend(input.release());
        }
        due
    }
}

impl Input {
    /// The input that ends this one, if this one holds something down.
    pub fn release(&self) -> Option<Self> {
        match self {
            Self::KeyDown(code) => Some(Self::KeyUp(code.clone())),
            &Self::Press(at) => Some(Self::Release(at)),
            &Self::RightPress(at) => Some(Self::RightRelease(at)),
            &Self::TouchStart(at) => Some(Self::TouchEnd(at)),
            _ => None,
        }
    }

    /// How a finger, or else the mouse, presses, drags and lets go.
    pub(crate) fn pointer(is_finger: bool) -> [fn(Point) -> Self; 3] {
        match is_finger {
            true => [Self::TouchStart, Self::TouchMove, Self::TouchEnd],
            false => [Self::Press, Self::Move, Self::Release],
        }
    }

    /// Whether it only moves the pointer or the page.
    pub(crate) fn is_hover(&self) -> bool {
        matches!(self, Self::Move(_) | Self::Scroll(_))
    }
}
